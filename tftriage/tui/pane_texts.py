"""What each pane says about a row. It needs the session, and may be slow."""

from collections import Counter
from collections.abc import Callable
from enum import StrEnum

import msgspec
from msgspec.structs import replace

from tftriage.loading.role import Role
from tftriage.model.address import Address
from tftriage.reports import wording
from tftriage.reports.apply_steps import step_lines
from tftriage.reports.cautions import suggestion_warnings
from tftriage.reports.diff import diff_lines, state_lines
from tftriage.reports.lines import BLANK, Line, Tone, dim, line, strong
from tftriage.reports.origins import ShownEdits, notice_lines, origin_lines
from tftriage.reports.source import source_lines
from tftriage.reports.text import reach_text
from tftriage.reports.tree import TreeItem
from tftriage.reports.why import mark_lines, note_line, risk_lines, suggestion_lines, suggestion_title, why_lines
from tftriage.session.views import (
    CauseView,
    ChangeView,
    InstanceView,
    SecretHandle,
    SourceLine,
    SuggestionView,
    Survival,
    UnitView,
    ValuesView,
    counts_text,
)
from tftriage.tui import keys
from tftriage.tui.labels import marked_head, notes_for
from tftriage.tui.outcomes import action_outcome, data_outcome
from tftriage.tui.pane import Button
from tftriage.tui.patch_steps import patch_lines

# Trying out a fix takes as long as its reach. In a larger plan that is too long to do unasked.
_MOST_TO_TRY_OUT = 1000
_OTHER_WAYS = ("hold", "try_edit", "ignore", "pin", "state_edit")


class Tab(StrEnum):
    WHY = "Why"
    DIFF = "Diff"
    SOURCE = "Source"
    STATE = "State"
    FIXES = "Fixes"
    PATCH = "Patch"
    APPLY = "Apply"


class FixButton(Button, frozen=True):
    """A suggestion that can be taken."""

    item: TreeItem
    suggestion: SuggestionView


class Advice(FixButton, frozen=True):
    """The best fix, as Why names it. Its costs are not all there, so a click on it only lists the fixes."""


class PaneSubject(msgspec.Struct, frozen=True):
    """What a person is looking at."""

    item: TreeItem | None = None
    tab: Tab = Tab.WHY
    jumped_to: SourceLine | None = None
    revealed: SecretHandle | None = None
    unfolded: bool = False

    @property
    def place(self) -> SourceLine | None:
        """The file and line that the row is about."""
        if self.jumped_to:
            return self.jumped_to
        item = self.item
        if item and item.cause:
            return item.cause.place
        if item is None or item.subject is None:
            return None
        return (item.change and _own_line(item.change, item)) or item.subject.declared_at

    def values(self, instance: InstanceView) -> ValuesView:
        values = instance.values()
        return values.reveal(self.revealed) if self.revealed else values


def _own_line(change: ChangeView, item: TreeItem) -> SourceLine | None:
    """For a root, its origin. A follower has its own argument, unless that is in a downloaded module."""
    first, blames = change.chain(item.root)[0], change.origins
    if blames and (change.address in change.roots or first.is_downloaded):
        return blames[0].origin.place
    return first.place


def _fix_button(title: Line, button: FixButton, *, as_menu: bool) -> Line:
    """Only in a menu does a digit choose it. In the pane, a digit is the key of another pane."""
    is_taken = button.item.unit.marks.has_all(button.suggestion.marks)
    number, *rest = title.spans
    taken = [("✓ Taken: ", Tone.GOOD)] if is_taken else []
    if as_menu:
        return replace(title, spans=[number, *taken, *rest], target=button)
    return replace(title, spans=[*(taken or [("○ ", Tone.KEYWORD)]), *rest], target=button)


def fix_lines(item: TreeItem, role: Role, *, as_menu: bool = False) -> list[Line]:
    """The fixes for all that a row stands for, and then the other ways to decide about it."""
    offers = item.offers()
    if offers is None:
        return [line(dim("Nothing changes here, so there is nothing to fix."))]
    lines = suggestion_lines(offers.fixes())
    for position, each in enumerate(lines):
        if isinstance(each.target, SuggestionView):
            lines[position] = _fix_button(each, FixButton(item, each.target), as_menu=as_menu)
    has_marks = item.unit.marks.count and item.unit.marks.decisions_on(each.address for each in item.instances)
    names = ("unmark", *_OTHER_WAYS) if has_marks else _OTHER_WAYS
    commands = [command for command in map(keys.BY_NAME.__getitem__, names) if command.needs <= role]
    if commands:
        lines += [BLANK, line(dim("Other ways")), *map(keys.command_line, commands)]
    return lines


class PaneTexts:
    """Gives the lines of each pane, and remembers each row's best fix once it has been tried out."""

    def __init__(self, role: Role, no_match_lines: Callable[[], list[Line]]) -> None:
        self._role, self._no_match_lines = role, no_match_lines
        self._advice: dict[TreeItem, SuggestionView | None] = {}

    def lacks_advice(self, pane: PaneSubject) -> bool:
        item = pane.item
        return pane.tab is Tab.WHY and item is not None and _gets_advice(item) and item not in self._advice

    def find_advice(self, item: TreeItem) -> None:
        """It is what `space` lists first."""
        self._advice[item] = None  # if the search fails, it is not tried at each visit
        if isinstance(item.instance, ChangeView):
            self._advice[item] = item.unit.best_suggestion(item.instance)
        elif offers := item.offers():
            self._advice[item] = next(iter(offers.fixes()), None)

    def lines(self, pane: PaneSubject) -> list[Line]:
        item, tab = pane.item, pane.tab
        if item is None:
            return self._no_match_lines()
        subject = item.lead or item.subject
        if tab is Tab.PATCH:
            return patch_lines(item.unit.marks, self._role)
        if tab is Tab.APPLY:
            lines = step_lines(item.unit, {each.address for each in item.instances})
            return [*lines, BLANK, keys.command_line(keys.BY_NAME["what_if"])] if item.unit.apply.is_ahead else lines
        if tab is Tab.FIXES:
            return fix_lines(item, self._role)
        if item.cause and tab is Tab.WHY:
            return self._cause_lines(item, item.cause)
        if subject is None:
            counts = counts_text(Counter(member.action.value for member in item.members))
            heading = line(strong(item.title), f"  {counts}")
            return [*notice_lines(item.unit), heading, BLANK, *_note_lines(item)]
        if tab is Tab.DIFF:
            return _diff_heading(item) + diff_lines(subject, pane.values(subject), unfolded=pane.unfolded)
        if tab is Tab.STATE:
            return state_lines(subject, pane.values(subject))
        if tab is Tab.SOURCE:
            return source_lines(item.unit, pane.place)
        return self._why_lines(item, subject)

    def _cause_lines(self, item: TreeItem, cause: CauseView) -> list[Line]:
        unit, worst = item.unit, cause.victim
        shown_edits = ShownEdits()
        lines = [
            *notice_lines(unit),
            *self._decided_lines(item, marked_head(item)),
            *origin_lines(cause.origins, shown_edits),
            line(f"Blast radius: {reach_text(item)}."),
        ]
        return [*lines, *self._advice_lines(item), BLANK, *_reason_lines(unit, worst, shown_edits)]

    def _decided_lines(self, item: TreeItem, subject: InstanceView) -> list[Line]:
        """The marks and notes, and what the marks come to. The lines after these are about the plan itself."""
        marks, data = item.unit.marks, data_outcome(item)
        lines = mark_lines(marks, subject.address)
        is_saved = data is not None and not data.is_lost
        if data and (lines or is_saved):
            lines.append(data.line)
        if self._role >= Role.GUEST and marks.decisions_on([subject.address]):
            lines.append(keys.command_line(keys.BY_NAME["unmark"]))
        lines += _note_lines(item)
        if is_saved or action_outcome(item):
            return [*lines, BLANK, line(dim("Without the marks:"))]
        return [*lines, BLANK] if lines else []

    def _why_lines(self, item: TreeItem, subject: InstanceView) -> list[Line]:
        lines = notice_lines(item.unit) if item.groups else []
        if lines:
            lines.append(BLANK)
        lines += self._decided_lines(item, subject)
        if item.is_run:
            lines += [line(dim(f"The first of {len(item.members):,} like it. Marks made here cover them all.")), BLANK]
        if not isinstance(subject, ChangeView):
            return [*lines, line(strong(subject.address), f" {wording.VERBS[subject.action]}.")]
        lines += _reason_lines(item.unit, subject, ShownEdits(), item.root)
        if item.groups and (reach := reach_text(item)):
            lines.append(line(f"Blast radius: {reach}."))
        return lines + self._advice_lines(item)

    def _advice_lines(self, item: TreeItem) -> list[Line]:
        """While the best fix is being looked for, a line keeps its place."""
        if item.lead is None or item.unit.marks.is_reviewed(item.lead):
            return []
        lines = [BLANK]
        if self._role >= Role.GUEST and (data := data_outcome(item)) and data.survival is Survival.LOST:
            rescue = keys.BY_NAME["rescue"]
            lines.append(line(("r ", Tone.KEYWORD), strong("Rescue"), " all that holds data", target=rescue))
        best = self._advice.get(item)
        if best is None:
            return [*lines, line(("space ", Tone.KEYWORD), "List the fixes", target=keys.BY_NAME["fix"])]
        lines.append(replace(suggestion_title("space", best), target=Advice(item, best)))
        if remarks := best.steps or suggestion_warnings(best):
            lines.append(line(dim(remarks[0]), indent=2))
        return lines


def _diff_heading(item: TreeItem) -> list[Line]:
    if outcome := action_outcome(item):
        return [line("With the marks: ", (outcome.words, outcome.tone), ". ", dim("Without them:")), BLANK]
    return []


def _gets_advice(item: TreeItem) -> bool:
    unit = item.unit
    return item.lead is not None and unit.change_count <= _MOST_TO_TRY_OUT and not unit.marks.is_reviewed(item.lead)


def _reason_lines(
    unit: UnitView, change: ChangeView, shown_edits: ShownEdits, root: Address | None = None
) -> list[Line]:
    """The risks of a destroy are left out once the marks prevent it."""
    lines = why_lines(unit, change, shown_edits, root)
    if unit.marks.outcome.survival(change.address) is not Survival.KEPT:
        return lines
    risks = risk_lines(unit, change, in_full=True)
    return [each for each in lines if each not in risks]


def _note_lines(item: TreeItem) -> list[Line]:
    return [note_line(note, item.name) for note in notes_for(item)]
