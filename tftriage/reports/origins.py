"""Origins in words: an edit with its diff and commit, the history that was searched, and mistakes of a whole plan."""

from collections.abc import Sequence

from tftriage.common.text import plural, shorten
from tftriage.reports.caps import cap_texts
from tftriage.reports.lines import Jump, Line, Tone, dim, line, more_lines, strong
from tftriage.reports.outlook import outlook_texts
from tftriage.session.views import Cause, CauseView, Commit, MistakeKind, OriginKind, OriginView, Shortfall, UnitView

_LONGEST_IN_TITLE = 32
_MOST_DIFF_LINES = 6
_MOST_ORIGINS = 4
_LONGEST_LINE = 200

KIND_WORDS = {
    OriginKind.EDIT: "edit",
    OriginKind.VARIABLE: "variable",
    OriginKind.MODULE_VERSION: "module version",
    OriginKind.PROVIDER_VERSION: "provider version",
    OriginKind.DATA: "data source",
    OriginKind.UNIT_OUTPUT: "unit output",
}
_MISTAKES = {
    MistakeKind.OTHER_VARIABLES: (
        "This plan seems to mix two environments: its values are those of {0}, but the state (workspace {2}) "
        "matches {1}. Check -var-file, the workspace and the backend before anything else."
    ),
    MistakeKind.BEHIND: (
        "This branch is behind {0}, and the state already has changes from there. This plan would undo them. "
        "Merge or rebase first, and then plan again."
    ),
    MistakeKind.EMPTY_STATE: (
        "The state is empty, so everything is new. If these objects exist, do not apply: check the workspace "
        "(it is {0}) and the backend's key."
    ),
    MistakeKind.ALL_VANISHED: (
        "The refresh found none of {0} objects that the state has. They are probably still there: check the "
        "provider's region, account or project before anything else."
    ),
}
_SHORTFALLS = {
    Shortfall.SHALLOW: "This clone is shallow, and ends before what was last applied. Run: git fetch --unshallow",
    Shortfall.LIMIT: "No revision within the search limit matches the state. Name the last applied one with --since.",
    Shortfall.GIT_FAILED: "History was not searched: {0}",
}


def _is_short(text: str | None) -> bool:
    return text is not None and len(text) <= _LONGEST_IN_TITLE and "\n" not in text


def _what_happened(origin: OriginView) -> str:
    before, after = origin.before, origin.after
    if origin.kind is OriginKind.DATA:
        return "may return something new" if origin.is_guess else "returns something new"
    if origin.kind is OriginKind.UNIT_OUTPUT and (before is None or after is None):
        return "may have changed" if origin.is_guess else "changed"
    if before is None and (origin.is_guess or origin.kind is OriginKind.VARIABLE):
        return f"is now {after}" if _is_short(after) else "may have changed"
    if before is None:
        return f"gains {after}" if _is_short(after) and "=" not in str(after) else "added"
    if after is None:
        return f"loses {before}" if _is_short(before) and "=" not in before else "removed"
    return f"{before} → {after}" if _is_short(before) and _is_short(after) and before != after else "changed"


def title(origins: Sequence[OriginView]) -> str:
    text = f"{origins[0].subject} {_what_happened(origins[0])}"
    noun = "more value" if origins[0].kind is OriginKind.UNIT_OUTPUT else "more edit"
    return text if len(origins) == 1 else f"{text}, and {plural(len(origins) - 1, noun)}"


def kind_text(origin: OriginView) -> str:
    word = KIND_WORDS[origin.kind]
    if origin.subject.startswith(f"{word} "):  # as "variable file" does
        word = "other"
    return f"likely {word}" if origin.is_guess else word


def cause_kind(cause: CauseView) -> str:
    """The word before the title of a cause that has a heading."""
    return kind_text(cause.origins[0]) if cause.origins else Cause.RENAMED


def cause_title(cause: CauseView) -> str:
    if cause.move is None:
        return title(cause.origins)
    source, target = (".".join(f"module.{name}" for name in calls) for calls in cause.move)
    if source == target:
        return f"instances of {source}"
    return f"from {source or 'the root module'} to {target or 'the root module'}"


def _short_id(commit: Commit) -> str:
    return commit.id[:7]


def commit_text(origin: OriginView) -> str:
    commit = origin.commit
    if commit:
        return f'"{shorten(commit.subject, 72)}"  {_short_id(commit)}, {commit.author}, {commit.date[:10]}'
    if origin.kind is OriginKind.UNIT_OUTPUT:
        return f"now the id of {origin.instance} in {origin.unit}" if origin.instance else f"from {origin.unit}"
    if origin.is_guess:
        return "inferred from the values"
    if origin.kind is OriginKind.VARIABLE:
        return "given to the plan from outside"
    return "" if origin.kind is OriginKind.DATA else "in no commit"


def _side(sign: str, texts: list[str], tone: Tone) -> list[Line]:
    shown = [shorten(text.expandtabs(2), _LONGEST_LINE) for text in texts[:_MOST_DIFF_LINES]]
    return [line((f"{sign} {text}", tone), hang=4) for text in shown] + more_lines(
        len(texts) - len(shown), "more lines"
    )


class ShownEdits:
    """The commits and diffs that one report or pane has shown, so that it shows each only once."""

    def __init__(self) -> None:
        self._commits: set[str] = set()
        self._diffs: set[object] = set()

    def commit_text(self, origin: OriginView) -> str:
        commit = origin.commit
        if commit and commit.id in self._commits:
            return f"{_short_id(commit)}, as above"
        if commit:
            self._commits.add(commit.id)
        return commit_text(origin)

    def diff_lines(self, origin: OriginView) -> list[Line]:
        old, new = origin.lines
        diff = (origin.place, tuple(old), tuple(new))
        if diff in self._diffs:
            return []
        self._diffs.add(diff)
        return _side("-", old, Tone.REMOVED) + _side("+", new, Tone.ADDED)


def origin_lines(origins: Sequence[OriginView], shown_edits: ShownEdits) -> list[Line]:
    """Each one's place, commit and diff."""
    lines = []
    for origin in origins[:_MOST_ORIGINS]:
        diff = shown_edits.diff_lines(origin)
        about = "" if diff else f"  {title([origin])}"
        commit = dim(f"  {shown_edits.commit_text(origin)}")
        lines += [line(strong(origin.place), about, commit, hang=2, target=Jump(None, origin.place)), *diff]
    return lines + more_lines(len(origins) - _MOST_ORIGINS, "more edits")


def since_text(unit: UnitView) -> str:
    """The revision that the state was found to match, if any."""
    history = unit.history
    if history.since is None:
        return ""
    text = f"since {_short_id(history.since)} of {history.since.date[:10]}"
    return f"{text}, with later commits applied in part" if history.is_mixed else text


def history_text(unit: UnitView) -> str:
    history = unit.history
    if not history.searched:
        return ""
    searched = f"{plural(history.searched, 'earlier revision')} searched"
    return f"history: {since_text(unit)} ({searched})" if history.since else f"history: {searched}"


def mistake_texts(unit: UnitView) -> list[str]:
    return [_MISTAKES[mistake.kind].format(*mistake.subjects) for mistake in unit.mistakes]


def notices(unit: UnitView) -> list[str]:
    """What to read before any single cause."""
    history = unit.history
    shortfalls = [_SHORTFALLS[history.shortfall].format(history.detail)] if history.shortfall else []
    return mistake_texts(unit) + outlook_texts(unit) + shortfalls + cap_texts(unit)


def notice_lines(unit: UnitView) -> list[Line]:
    return [line(("! ", Tone.WARNING), strong(text), hang=2) for text in notices(unit)]
