"""The six panes beside the tree."""

from collections import Counter
from enum import StrEnum

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from tftriage.common.text import visible
from tftriage.reports import wording
from tftriage.reports.diff import diff_lines, state_lines
from tftriage.reports.lines import BLANK, Line, Span, Tone, dim, line, strong
from tftriage.reports.origins import notice_lines, origin_lines
from tftriage.reports.source import patch_lines, source_lines
from tftriage.reports.text import reach_text
from tftriage.reports.tree import TreeItem
from tftriage.reports.why import decision_lines, note_lines, suggestion_lines, suggestion_title, why_lines
from tftriage.triage.views import (
    CauseView,
    ChangeView,
    InstanceView,
    Place,
    SecretHandle,
    UnitView,
    ValuesView,
    counts_text,
)
from tftriage.tui.painting import Bar
from tftriage.tui.pane import Pane

# Trying out a fix takes as long as its reach, which in a larger plan is too long for a key press.
_MOST_TO_TRY_OUT = 1000


class Tab(StrEnum):
    WHY = "Why"
    DIFF = "Diff"
    SOURCE = "Source"
    STATE = "State"
    FIXES = "Fixes"
    PATCH = "Patch"


class Details(Vertical):
    """A row of tabs, and the pane that says about the tree's row what the chosen tab names."""

    def __init__(self) -> None:
        super().__init__()
        self.pane, self._tabs = Pane(), Bar()
        self.tab = Tab.WHY
        self._item: TreeItem | None = None
        self.jumped_to: Place | None = None
        self.revealed: SecretHandle | None = None
        self.unfolded = False

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield self.pane

    def _tab_labels(self) -> dict[Tab, Span]:
        return {
            tab: (f"[{number} {tab}]", Tone.KEYWORD) if tab is self.tab else dim(f" {number} {tab} ")
            for number, tab in enumerate(Tab, 1)
        }

    def on_click(self, event: events.Click) -> None:
        if event.widget is not self._tabs:
            return
        column = 0
        for tab, (label, _) in self._tab_labels().items():
            column += len(label)
            if event.x < column:
                self.switch(tab)
                return

    def switch(self, tab: Tab) -> None:
        self.tab, self.revealed = tab, None
        self.redraw(keep_place=False)

    def show(self, item: TreeItem | None) -> None:
        is_same = item is not None and item is self._item
        self._item = item
        if not is_same:
            self.jumped_to, self.revealed, self.unfolded = None, None, False
        self.redraw(keep_place=is_same)

    def redraw(self, *, keep_place: bool = True) -> None:
        self._tabs.show(line(*self._tab_labels().values()))
        if self.tab is Tab.SOURCE and (place := self.place):
            self.border_title = Content(visible(str(place)))
        elif self.border_title:
            self.border_title = None
        lines = self._lines(self._item) if self._item else [line(dim("Nothing matches."))]
        self.pane.show(lines, keep_place=keep_place)

    @property
    def place(self) -> Place | None:
        """The file and line that the row is about."""
        if self.jumped_to:
            return self.jumped_to
        item = self._item
        if item and item.cause:
            return item.cause.origins[0].place
        if item is None or item.subject is None:
            return None
        return (item.change and _own_line(item.change, item)) or item.subject.declared_at

    def _values(self, instance: InstanceView) -> ValuesView:
        values = instance.values()
        return values.reveal(self.revealed) if self.revealed else values

    def _lines(self, item: TreeItem) -> list[Line]:
        subject = item.lead or item.subject
        if self.tab is Tab.PATCH:
            return patch_lines(item.unit.marks)
        if item.cause and self.tab is Tab.WHY:
            return _cause_lines(item, item.cause)
        if subject is None:
            return _heading_lines(item)
        if self.tab is Tab.DIFF:
            return diff_lines(subject, self._values(subject), unfolded=self.unfolded)
        if self.tab is Tab.STATE:
            return state_lines(subject, self._values(subject))
        if self.tab is Tab.SOURCE:
            return source_lines(item.unit, self.place)
        if self.tab is Tab.FIXES and item.lead:
            return suggestion_lines(item.unit.suggestions(item.lead))
        return _why_lines(item, subject)


def _own_line(change: ChangeView, item: TreeItem) -> Place | None:
    """For a root, its origin. A follower has its own argument, unless that is in a downloaded module."""
    first, blames = change.chain(item.root)[0], change.origins
    if blames and (change.address in change.roots or first.is_downloaded):
        return blames[0].origin.place
    return first.place


def _cause_lines(item: TreeItem, cause: CauseView) -> list[Line]:
    unit, worst = item.unit, cause.heads[0]
    lines = [*notice_lines(unit), *note_lines(unit.marks, item.name), *origin_lines(cause.origins)]
    lines += [BLANK, line(f"Blast radius: {reach_text(item)}.")]
    lines += _advice_lines(unit, worst)
    return [*lines, BLANK, *why_lines(unit, worst)]


def _heading_lines(item: TreeItem) -> list[Line]:
    counts = counts_text(Counter(member.action.value for member in item.members))
    return [line(strong(item.title), f"  {counts}"), BLANK, *note_lines(item.unit.marks, item.name)]


def _why_lines(item: TreeItem, subject: InstanceView) -> list[Line]:
    lines = notice_lines(item.unit) if item.groups else []
    lines += decision_lines(item.unit.marks, subject.address, item.name)
    if lines:
        lines.append(BLANK)
    if item.is_run:
        lines += [line(dim(f"The first of {len(item.members):,} like it. Marks made here cover them all.")), BLANK]
    if not isinstance(subject, ChangeView):
        return [*lines, line(strong(subject.address), f" {wording.VERBS[subject.action]}.")]
    lines += why_lines(item.unit, subject, item.root)
    if item.groups and (reach := reach_text(item)):
        lines.append(line(f"Blast radius: {reach}."))
    return lines + _advice_lines(item.unit, subject)


def _advice_lines(unit: UnitView, change: ChangeView) -> list[Line]:
    if unit.marks.is_reviewed(change):
        return []
    if unit.change_count > _MOST_TO_TRY_OUT:
        return [BLANK, line(("space", Tone.KEYWORD), dim(" lists the fixes."))]
    best = unit.best_suggestion(change)
    if best is None:
        return []
    lines = [BLANK, suggestion_title("space", best)]
    if remarks := best.steps or best.warnings:
        lines.append(line(dim(remarks[0]), indent=2))
    return lines
