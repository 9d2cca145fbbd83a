"""The main screen's layout, and moving about in it."""

import gc
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.screen import Screen

from tftriage.common.text import visible
from tftriage.journal.presence import Visitor
from tftriage.model.change import Change
from tftriage.reports.lines import Span, dim, line
from tftriage.reports.tree import Node, View, top_nodes
from tftriage.triage.session import Session
from tftriage.triage.unit import Unit
from tftriage.tui import keys
from tftriage.tui.details import PANES, Details
from tftriage.tui.dialogs import Menu, choices
from tftriage.tui.labels import label
from tftriage.tui.painting import Bar
from tftriage.tui.pane import Pane
from tftriage.tui.query_bar import QueryBar
from tftriage.tui.role import Role
from tftriage.tui.rows import Row, Rows
from tftriage.tui.search import Search
from tftriage.tui.status import Status, no_changes_lines, overview_lines
from tftriage.tui.tree_view import TreeView

_NARROW = 120
_ROWS_OPEN_AT_FIRST = 40


class Browsing(Screen[None]):
    DEFAULT_CSS = """
    Browsing #body { layout: horizontal; height: 1fr; }
    Browsing TreeView, Browsing Details, Browsing #calm { border: round $foreground 30%; background: $background; }
    Browsing TreeView { width: 47%; height: 1fr; border-title-color: $foreground; &:focus { border: round $primary; } }
    Browsing Details { width: 1fr; height: 1fr; border-title-color: $foreground; }
    Browsing Details:focus-within { border: round $primary; }
    Browsing Pane { height: 1fr; padding: 0 0 0 1; background: $background; }
    Browsing #calm { padding: 1 2; display: none; }
    Browsing.calm #calm { display: block; }
    Browsing.calm #body { display: none; }
    Browsing.narrow #body { layout: vertical; }
    Browsing.narrow TreeView { width: 1fr; height: 40%; }
    Browsing.narrow.reading TreeView { height: 3; }
    Browsing #query { display: none; }
    Browsing.searching #query { display: block; }
    Browsing.searching #hints { display: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", show=False),
        *(Binding(str(number), f"pane('{name}')", show=False) for number, name in enumerate(PANES, 1)),
    ]

    def __init__(self, session: Session, role: Role) -> None:
        super().__init__()
        self.session, self.role = session, role
        self.status, self.visitors = Status(session), list[Visitor]()
        self.tree_view, self.details = TreeView(self._label), Details()
        self._top_bar, self._hints = Bar(), Bar(id="hints")
        self._query = QueryBar(id="query")
        self._search, self._last_query = Search(session.units), ""
        self._view, self._with_unchanged = View.CAUSE, False
        self._trees: dict[tuple[View, bool], Rows] = {}

    def compose(self) -> ComposeResult:
        yield self._top_bar
        calm = Pane(no_changes_lines(self.session) if self._is_calm else [])
        calm.id = "calm"
        yield calm
        with Container(id="body"):
            yield self.tree_view
            yield self.details
        yield self._hints
        yield self._query

    @property
    def _is_calm(self) -> bool:
        return not self._with_unchanged and not any(unit.findings for unit in self.session.units)

    def on_mount(self) -> None:
        self._hints.show(keys.hint_line(self.role))
        self._show_rows()
        # While the first screen is being read. Freezing keeps the collector from pausing over what they build.
        for turn, chore in enumerate((self._search.prepare, self.session.units[0].bench.prepare, gc.freeze), 1):
            self.set_timer(0.3 * turn, chore)

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width < _NARROW, "narrow")
        self.draw_top()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """On a small screen, a pane that is being read gets the tree's room."""
        self.set_class(event.widget is self.details.pane, "reading")
        self.tree_view.move_to(self.tree_view.cursor)

    def draw_top(self) -> None:
        self._top_bar.show(self.status.top_line(self.size.width, self.visitors))

    def draw_marks(self) -> None:
        self.status.recount()
        self.draw_top()
        self.tree_view.refresh()
        self.on_tree_view_moved()

    def _label(self, row: Row, width: int) -> list[Span]:
        node, rows = row.node, self.tree_view.rows
        here = [each.name for each in self.visitors if (each.unit, each.address) == (node.unit.name, node.name)]
        unit_name = node.unit.name if rows.is_flat and len(self.session.units) > 1 else ""
        return label(
            row, self.session.ledgers[node.unit], width, is_open=rows.is_open(node), visitors=here, unit_name=unit_name
        )

    @property
    def node(self) -> Node | None:
        return self.tree_view.node

    def on_tree_view_moved(self) -> None:
        self.details.show(self.node, self.session.ledgers[self.node.unit] if self.node else None)

    def say(self, message: str, *, is_error: bool = False) -> None:
        text = visible(self.session.secrets.scrub(message))
        self.app.clear_notifications()
        self.notify(text, severity="error" if is_error else "information", timeout=8 if is_error else 3, markup=False)

    def _show_rows(self) -> None:
        query, before = self._query.value.strip(), self.node
        if query:
            rows = Rows([], self._search.matching(query, with_unchanged=self._with_unchanged))
            title = f"{len(rows.visible):,} match {query}"
        else:
            key = (self._view, self._with_unchanged)
            if key not in self._trees:
                self._trees[key] = Rows(top_nodes(self.session.units, self._view, with_unchanged=self._with_unchanged))
                self._trees[key].unfold_to_fill(_ROWS_OPEN_AT_FIRST)
            rows, title = self._trees[key], f"By {self._view}" + ", with unchanged" * self._with_unchanged
        self.set_class(self._is_calm, "calm")
        self.tree_view.border_title = Content(visible(title))
        self.tree_view.show(
            rows, (rows.reveal(before.unit, before.change) if before and before.change and not query else 0) or 0
        )
        if self.focused is not self._query:
            (self.query_one("#calm") if self._is_calm else self.tree_view).focus()

    def go_to(self, unit: Unit, change: Change) -> None:
        index = self.tree_view.rows.reveal(unit, change)
        if index is None and (self.tree_view.rows.is_flat or not self._with_unchanged):
            self._with_unchanged |= change.address not in unit.findings
            self._set_query("")
            index = self.tree_view.rows.reveal(unit, change)
        self.tree_view.move_to(self.tree_view.cursor if index is None else index)

    def _set_query(self, query: str) -> None:
        self._last_query = self._query.value.strip() or self._last_query
        self._query.set_value(query)
        self._show_rows()

    def action_search(self) -> None:
        self.add_class("searching")
        self._query.set_value(self._query.value)
        self.set_focus(self._query)

    def on_query_bar_changed(self) -> None:
        self._show_rows()

    def on_query_bar_submitted(self) -> None:
        self.remove_class("searching")
        self.set_focus(self.query_one("#calm") if self._is_calm else self.tree_view)

    def action_back(self) -> None:
        is_reading = self.details.pane.has_focus
        self.on_query_bar_submitted()
        if self._query.value and not is_reading:
            self._set_query("")

    def action_match(self, by: int) -> None:
        if self.tree_view.rows.is_flat:
            self.tree_view.move_to((self.tree_view.cursor + by) % max(1, self.tree_view.count))
            return
        nodes = [row.node for row in self._search.matching(self._last_query, with_unchanged=self._with_unchanged)]
        if not self._last_query or not nodes:
            self.say("Nothing to go to. Search with / first.")
            return
        here = next((n for n, node in enumerate(nodes) if self.node and node.change is self.node.change), min(0, -by))
        node = nodes[(here + by) % len(nodes)]
        assert node.change
        self.go_to(node.unit, node.change)

    def action_filter(self) -> None:
        terms = self._query.value.split()

        def toggle(term: object) -> None:
            if isinstance(term, str):
                self._set_query(" ".join([each for each in terms if each != term] if term in terms else [*terms, term]))

        options = [
            (line("✓ " if term in terms else "  ", term, dim(f"  {count:,}")), term)
            for term, count in self._search.filters()
        ]
        self.app.push_screen(Menu("Filter", choices(list(options))), toggle)

    def action_next_view(self) -> None:
        views = list(View)
        self._view = views[(views.index(self._view) + 1) % len(views)]
        self._set_query("")

    def action_toggle_unchanged(self) -> None:
        self._with_unchanged = not self._with_unchanged
        self._show_rows()

    def action_next_cause(self) -> None:
        roots = [
            (unit, group.root)
            for unit in self.session.units
            for alike in unit.explanation.groups.folded
            for group in alike
        ]
        node = self.node
        current = node and (node.groups[-1].root.address if node.groups else node.root)
        here = next(
            (n for n, (unit, root) in enumerate(roots) if node and unit is node.unit and root.address == current), -1
        )
        for unit, root in roots[here + 1 :] + roots[: here + 1]:
            if not unit.is_reviewed(root):
                self.go_to(unit, root.change)
                return
        self.say("Every cause has been reviewed.")

    def action_pane(self, name: str) -> None:
        self.details.switch(name)

    def action_step_pane(self, by: int) -> None:
        self.details.switch(PANES[(PANES.index(self.details.name_shown) + by) % len(PANES)])

    def action_warnings(self) -> None:
        self.app.push_screen(Menu("Inputs and warnings", overview_lines(self.session)))

    def action_help(self) -> None:
        self.app.push_screen(Menu("Keys", keys.help_lines(self.role)))
