"""The six panes beside the tree."""

from collections import Counter

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from tftriage.causes.chain import chain_of
from tftriage.common.text import visible
from tftriage.fixes.cautions import Cautions
from tftriage.model.change import Change
from tftriage.model.plan import counts_text
from tftriage.reports import wording
from tftriage.reports.diff import Values, state_lines
from tftriage.reports.lines import BLANK, Line, Tone, dim, line, strong
from tftriage.reports.source import patch_lines, source_lines
from tftriage.reports.text import reach_text
from tftriage.reports.tree import Node
from tftriage.reports.why import decision_lines, suggestion_lines, suggestion_title, why_lines
from tftriage.triage.ledger import Ledger
from tftriage.tui.painting import Bar
from tftriage.tui.pane import Pane
from tftriage.values.path import AttrPath

PANES = ("Why", "Diff", "Source", "State", "Fixes", "Patch")
# Trying out a fix takes as long as its reach, which in a larger plan is too long for a key press.
_MOST_TO_TRY_OUT = 1000


class Details(Vertical):
    def __init__(self) -> None:
        super().__init__()
        self.pane, self._tabs = Pane(), Bar()
        self.name_shown = PANES[0]
        self._subject: tuple[Node, Ledger] | None = None
        self.jumped_to: tuple[str, int] | None = None
        self.revealed: AttrPath | None = None
        self.unfolded = False

    def compose(self) -> ComposeResult:
        yield self._tabs
        yield self.pane

    def on_click(self, event: events.Click) -> None:
        column = 0
        for name in PANES if event.widget is self._tabs else ():
            column += len(name) + 4
            if event.x < column:
                self.switch(name)
                return

    def switch(self, name: str) -> None:
        self.name_shown, self.revealed = name, None
        self.redraw(keep_place=False)

    def show(self, node: Node | None, ledger: Ledger | None) -> None:
        is_same = self._subject is not None and self._subject[0] is node
        self._subject = (node, ledger) if node and ledger else None
        if not is_same:
            self.jumped_to, self.revealed, self.unfolded = None, None, False
        self.redraw(keep_place=is_same)

    def redraw(self, *, keep_place: bool = True) -> None:
        tabs = (
            (f"[{number} {name}]", Tone.KEYWORD) if name == self.name_shown else dim(f" {number} {name} ")
            for number, name in enumerate(PANES, 1)
        )
        self._tabs.show(line(*tabs))
        place = self.place if self.name_shown == "Source" else None
        if place or self.border_title:
            self.border_title = Content(visible(f"{place[0]}:{place[1]}")) if place else None
        self.pane.show(
            self._lines(*self._subject) if self._subject else [line(dim("Nothing matches."))], keep_place=keep_place
        )

    @property
    def place(self) -> tuple[str, int] | None:
        """The file and line that the row is about."""
        if self.jumped_to or self._subject is None:
            return self.jumped_to
        node = self._subject[0]
        source = chain_of(node.unit.explanation, node.finding, node.root)[0].source if node.finding else None
        declaration = node.unit.config.declaration(node.subject.address.block) if node.subject else None
        source = source or (declaration.written[0] if declaration and declaration.has_source else None)
        return (source.file.name, source.line) if source else None

    def _lines(self, node: Node, ledger: Ledger) -> list[Line]:
        unit, subject, finding = node.unit, node.subject, node.finding
        if self.name_shown == "Patch":
            cautions = Cautions(unit.bench, unit.remedy, unit.prediction).all()
            return patch_lines(unit, [*ledger.warnings(), *unit.remedy.refusals, *cautions])
        if subject is None:
            counts = counts_text(dict(Counter(change.action.value for change in node.members)))
            return [line(strong(node.title), f"  {counts}"), BLANK, *decision_lines(unit, ledger, None, node.name)]
        if self.name_shown == "Diff":
            return Values(unit, subject, self.revealed).diff(unfolded=self.unfolded)
        if self.name_shown == "State":
            return state_lines(unit, subject, self.revealed)
        if self.name_shown == "Source":
            return source_lines(unit, *(self.place or ("", 0)))
        if self.name_shown == "Fixes" and finding:
            return suggestion_lines(unit, unit.suggester.suggest(finding))
        return self._why(node, subject, ledger)

    def _why(self, node: Node, subject: Change, ledger: Ledger) -> list[Line]:
        unit, finding = node.unit, node.finding
        said = decision_lines(unit, ledger, subject.address, node.name)
        lines = [*said, BLANK] if said else []
        if node.is_run:
            lines += [line(dim(f"The first of {len(node.members):,} like it. Marks made here cover them all.")), BLANK]
        if finding is None:
            return [*lines, line(strong(subject.address), f" {wording.VERBS[subject.action]}.")]
        lines += why_lines(unit, finding, node.root)
        lines += [line(f"Blast radius: {reach}.")] if node.groups and (reach := reach_text(node)) else []
        return lines + self._best(node)

    def _best(self, node: Node) -> list[Line]:
        unit, finding = node.unit, node.finding
        if finding is None or unit.is_reviewed(finding):
            return []
        if len(unit.findings) > _MOST_TO_TRY_OUT:
            return [BLANK, line(("space", Tone.KEYWORD), dim(" lists the fixes."))]
        lines = []
        for best in unit.suggester.best(finding):
            lines += [BLANK, suggestion_title("space", best)]
            lines += [line(dim(unit.secrets.scrub(text)), indent=2) for text in (*best.steps, *best.warnings)[:1]]
        return lines
