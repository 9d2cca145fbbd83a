"""What one row of the tree says. Every state has a word or a sign, not only a colour."""

from tftriage.common.text import shorten, visible
from tftriage.reports import wording
from tftriage.reports.apply import tag
from tftriage.reports.lines import Span, Tone, dim, line
from tftriage.reports.origins import cause_kind
from tftriage.reports.tree import TreeItem
from tftriage.reports.wrapping import cells, fitting
from tftriage.session.views import KINDS, Action, Cause, ChangeView, Confidence, Kind, MarkSubject, NoteView, Survival
from tftriage.tui.outcomes import ActionOutcome, action_outcome, data_outcome, row_survival
from tftriage.tui.rows import Row

_SHORTEST_NAME = 8
_GAP = "  "
_MOST_TO_COUNT = 2000
_MOST_TO_LOOK_UNDER = 200  # of a heading's instances, for their marks and notes


def _branch(row: Row, *, is_open: bool) -> list[Span]:
    """The tree's lines, and the arrow."""
    arrow = " "
    if row.item.can_open:
        arrow = "▾" if is_open else "▸"
    if row.depth == 0:
        return [dim(f"{arrow} ")]
    return [dim(f"  {row.guides}{'└' if row.is_last else '├'}"), dim(arrow)]


def bare_label(row: Row, *, is_open: bool) -> list[Span]:
    """What can be said without the session."""
    return line(*_branch(row, is_open=is_open), row.item.name).spans


def notes_for(item: TreeItem) -> list[NoteView]:
    return item.unit.marks.notes_about(item.name, (each.address for each in item.instances[:_MOST_TO_LOOK_UNDER]))


def marked_head(item: TreeItem) -> ChangeView:
    """Of an edit's heading: the root that carries the mark, which may be any of them, or else the worst."""
    assert item.cause
    marks, heads = item.unit.marks, item.cause.heads[:_MOST_TO_LOOK_UNDER]
    for head in heads:
        if marks.kinds_on(head.address) or marks.trouble_on(head.address) or marks.removals_on(head.address):
            return head
    return heads[0]


def _is_under_its_edit(row: Row) -> bool:
    return bool(row.parent and row.parent.item.cause and row.item.change and row.item.change.cause is Cause.CONFIG)


def _left_of_name(row: Row, outcome: ActionOutcome | None, *, is_open: bool) -> list[Span]:
    """The branch, the action with the marks and, at the head of a group, the cause."""
    item, spans = row.item, _branch(row, is_open=is_open)
    if item.subject:
        spans += [wording.SYMBOLS[(outcome and outcome.action) or item.subject.action], (" ", Tone.PLAIN)]
    if item.cause:
        spans.append((f"{cause_kind(item.cause)} ", Tone.WARNING))
    elif item.change and item.groups and not _is_under_its_edit(row):
        spans.append((f"{item.change.cause} ", Tone.WARNING))
    return spans


def _counts(item: TreeItem, *, is_open: bool) -> list[Span]:
    """How many changes the row stands for. An open cause shows them as rows."""
    spans = []
    if item.members and not (is_open and item.cause):
        spans.append(dim(f" ×{len(item.members):,}"))
    if item.groups and not is_open and (followers := item.groups[0].reach.changed - 1):
        spans.append(dim(f" +{followers:,}"))
    return spans


def _badges(item: TreeItem) -> list[Span]:
    change, spans = item.change, []
    if data := data_outcome(item):
        spans.append(data.tag)
    elif change and change.has_unknown_risk and row_survival(item) is not Survival.KEPT:
        spans.append((" DATA?", Tone.WARNING))
    if change and change.is_recurring:
        spans.append((" ↻", Tone.WARNING))
    if change and change.confidence is not Confidence.CERTAIN:
        spans.append((" ?", Tone.WARNING))
    return spans


def _fate(item: TreeItem, *, is_open: bool) -> list[Span]:
    """What the apply means for it, with the marks. A closed heading tells the worst of what it hides."""
    apply = item.unit.apply
    if not apply.fates or (is_open and item.instance is None):
        return []
    return [tag(apply, (each.address for each in item.instances))]


def _share_marked(item: TreeItem, kinds: list[Kind]) -> str:
    """Under a heading, a mark that is not about all of it may be on only some of the instances."""
    subjects = {KINDS[kind].subject for kind in kinds}
    if item.instance or MarkSubject.EDIT in subjects or (item.is_run and MarkSubject.ARGUMENT in subjects):
        return ""
    heads = item.cause.heads if item.cause else item.members
    if len(heads) > _MOST_TO_COUNT:
        return ""
    count = sum(bool(item.unit.marks.kinds_on(head.address)) for head in heads)
    return f" {count:,}/{len(heads):,}" if count < len(heads) else ""


def _marks(item: TreeItem) -> list[Span]:
    marks = item.unit.marks
    spans: list[Span] = []
    if notes_for(item):
        spans.append((" ✎", Tone.KEYWORD))
    subject = marked_head(item) if item.cause else item.subject
    if subject is None:
        return spans
    address = subject.address
    if trouble := marks.trouble_on(address):
        spans.append((f" {trouble.upper()}", Tone.DANGER))
    elif kinds := marks.kinds_on(address):
        spans.append((f" ✓{'+'.join(kinds)}{_share_marked(item, kinds)}", Tone.GOOD))
    elif removals := marks.removals_on(address):
        spans.append((f" ✗{removals[-1].mark.kind}", Tone.WARNING))
    return spans


def _reason(row: Row) -> str:
    item = row.item
    if item.cause:
        return str(item.cause.place or "")
    if item.change is None:
        return ""
    if item.groups:  # its cause stands before its name
        return wording.names(item.change.deciding)
    if item.root and item.change.cause is Cause.UPSTREAM:  # the row above is its reason
        return ""
    return wording.brief(item.change)


def _name_tone(item: TreeItem, outcome: ActionOutcome | None) -> Tone:
    if (outcome and outcome.action is Action.NOOP) or (item.subject and item.subject.action is Action.NOOP):
        return Tone.DIM
    if item.groups or item.subject is None:
        return Tone.STRONG
    return Tone.PLAIN


def _squeezed(name: str, width: int) -> str:
    """The end of an address tells most, so its start gives way."""
    if cells(name) > width:
        name = name.replace("module.", "")
    if cells(name) <= width:
        return name
    kept = fitting(name[::-1], width - 1)
    return "…" + name[len(name) - kept :]


def _squeezed_edit(title: str, width: int) -> str:
    """What was edited tells most, so the start of its address gives way, and then its values."""
    subject, space, rest = title.partition(" ")
    shortest = cells(".".join(subject.split(".")[-2:])) + len("…")
    title = _squeezed(subject, max(shortest, width - cells(space + rest))) + space + rest
    return title if cells(title) <= width else title[: fitting(title, width - 1)] + "…"


def label(row: Row, width: int, *, is_open: bool, visitors: list[str], with_unit: bool) -> list[Span]:
    """`visitors` names the colleagues whose cursor is on the row. The reason is shown whole, or not at all."""
    item, outcome = row.item, action_outcome(row.item)
    left = _left_of_name(row, outcome, is_open=is_open)
    right = _counts(item, is_open=is_open) + _badges(item) + _fate(item, is_open=is_open) + _marks(item)
    if outcome:
        right.append(outcome.tag)
    right += [(f" @{shorten(name, 12)}", Tone.KEYWORD) for name in visitors]
    room = width - sum(cells(text) for text, _ in left + right)
    name = visible(f"{item.unit.name}: {item.name}" if with_unit and item.unit.name else item.name)
    squeeze = _squeezed_edit if item.cause else _squeezed
    name = squeeze(name, max(_SHORTEST_NAME, room))
    reason = "" if outcome else visible(_reason(row))
    if reason and cells(name + _GAP + reason) <= room:
        right.append(dim(_GAP + reason))
    return line(*left, (name, _name_tone(item, outcome)), *right).spans
