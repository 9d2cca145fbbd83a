"""The main screen's layout, and moving about in it."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.content import Content
from textual.screen import Screen

from tftriage.common.text import visible
from tftriage.journal.presence import Visitor
from tftriage.model.address import Address
from tftriage.reports.lines import Span, dim, line
from tftriage.reports.tree import Grouping, TreeItem, top_items
from tftriage.triage.session import Session
from tftriage.triage.views import ChangeView, InstanceView, UnitView
from tftriage.tui import keys
from tftriage.tui.collector import Collector
from tftriage.tui.details import Details, Tab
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


def _last_root(item: TreeItem) -> Address | None:
    """The last cause that the item stands for, or else the one that it is listed under."""
    return item.groups[-1].head.address if item.groups else item.root


class Browsing(Screen[None]):
    """The part of the main screen that lays it out, and moves through the trees, the search and the panes."""

    DEFAULT_CSS = """
    Browsing #body { layout: horizontal; height: 1fr; }
    Browsing TreeView, Browsing Details, Browsing #no-changes {
        border: round $foreground 30%; background: $background;
    }
    Browsing TreeView { width: 47%; height: 1fr; border-title-color: $foreground; &:focus { border: round $primary; } }
    Browsing Details { width: 1fr; height: 1fr; border-title-color: $foreground; }
    Browsing Details:focus-within { border: round $primary; }
    Browsing Pane { height: 1fr; padding: 0 0 0 1; background: $background; }
    Browsing #no-changes { padding: 1 2; display: none; }
    Browsing.empty #no-changes { display: block; }
    Browsing.empty #body { display: none; }
    Browsing.narrow #body { layout: vertical; }
    Browsing.narrow TreeView { width: 1fr; height: 40%; }
    Browsing.narrow.reading TreeView { height: 3; }
    Browsing #query { display: none; }
    Browsing.searching #query { display: block; }
    Browsing.searching #hints { display: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", show=False),
        *(Binding(str(number), f"pane('{name}')", show=False) for number, name in enumerate(Tab, 1)),
    ]

    def __init__(self, session: Session, role: Role, collector: Collector) -> None:
        super().__init__()
        self.session, self.role, self.collector = session, role, collector
        self.status, self.visitors = Status(session), list[Visitor]()
        self.tree_view, self.details = TreeView(self._label), Details()
        self._top_bar, self._hints = Bar(), Bar(id="hints")
        self._has_changes = any(unit.change_count for unit in session.units)
        self._no_changes = Pane([] if self._has_changes else no_changes_lines(session))
        self._no_changes.id = "no-changes"
        self._query = QueryBar(id="query")
        self._search, self._last_query = Search(session.units), ""
        self._grouping, self._with_unchanged = Grouping.CAUSE, False
        self._trees: dict[tuple[Grouping, bool], Rows] = {}

    def compose(self) -> ComposeResult:
        yield self._top_bar
        yield self._no_changes
        with Container(id="body"):
            yield self.tree_view
            yield self.details
        yield self._hints
        yield self._query

    @property
    def _is_empty(self) -> bool:
        return not self._has_changes and not self._with_unchanged

    @property
    def _body(self) -> Pane | TreeView:
        return self._no_changes if self._is_empty else self.tree_view

    def on_mount(self) -> None:
        self._hints.show(keys.hint_line(self.role))
        self._show_rows()
        # These are done while the first screen is being read.
        chores = (self._search.prepare, self.session.units[0].prepare_for_marks, self.collector.keep_all)
        for turn, chore in enumerate(chores, 1):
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
        item, rows = row.item, self.tree_view.rows
        here = [each.name for each in self.visitors if (each.unit, each.address) == (item.unit.name, item.name)]
        with_unit = rows.is_flat and self.session.has_several_units
        return label(row, width, is_open=rows.is_open(item), visitors=here, with_unit=with_unit)

    @property
    def item(self) -> TreeItem | None:
        return self.tree_view.item

    def on_tree_view_moved(self) -> None:
        self.details.show(self.item)

    def say(self, message: str, *, is_error: bool = False) -> None:
        text = visible(message)
        self.app.clear_notifications()
        if is_error:
            self.notify(text, severity="error", timeout=8, markup=False)
        else:
            self.notify(text, timeout=3, markup=False)

    def _tree(self) -> Rows:
        """Each tree is kept, so that it stays unfolded as it was left."""
        key = (self._grouping, self._with_unchanged)
        if key not in self._trees:
            self._trees[key] = Rows(top_items(self.session.units, self._grouping, with_unchanged=self._with_unchanged))
            self._trees[key].unfold_to_fill(_ROWS_OPEN_AT_FIRST)
        return self._trees[key]

    def _show_rows(self) -> None:
        query, before, cursor = self._query.value.strip(), self.item, 0
        if query:
            rows = Rows([], self._search.matching(query, with_unchanged=self._with_unchanged))
            title = f"{len(rows.visible):,} match {query}"
        else:
            rows, title = self._tree(), f"By {self._grouping}"
            if self._with_unchanged:
                title += ", with unchanged"
            if before and before.instance:
                cursor = rows.reveal(before.unit, before.instance) or 0
        self.set_class(self._is_empty, "empty")
        self.tree_view.border_title = Content(visible(title))
        self.tree_view.show(rows, cursor)
        if self.focused is not self._query:
            self._body.focus()

    def go_to(self, unit: UnitView, instance: InstanceView) -> None:
        """If the rows lack the instance, drops the search, and shows what is unchanged if it has to."""
        index = self.tree_view.rows.reveal(unit, instance)
        if index is None and (self.tree_view.rows.is_flat or not self._with_unchanged):
            if not isinstance(instance, ChangeView):
                self._with_unchanged = True
            self._set_query("")
            index = self.tree_view.rows.reveal(unit, instance)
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
        self.set_focus(self._body)

    def action_back(self) -> None:
        is_reading = self.details.pane.has_focus
        self.on_query_bar_submitted()
        if self._query.value and not is_reading:
            self._set_query("")

    def action_match(self, by: int) -> None:
        if self.tree_view.rows.is_flat:
            self.tree_view.move_to((self.tree_view.cursor + by) % max(1, self.tree_view.count))
            return
        items = [row.item for row in self._search.matching(self._last_query, with_unchanged=self._with_unchanged)]
        if not self._last_query or not items:
            self.say("Nothing to go to. Search with / first.")
            return
        instances = [item.instance for item in items]
        if self.item and self.item.instance in instances:
            position = (instances.index(self.item.instance) + by) % len(items)
        else:
            position = 0 if by > 0 else -1
        match = items[position]
        assert match.instance
        self.go_to(match.unit, match.instance)

    def action_filter(self) -> None:
        terms = self._query.value.split()

        def toggle(term: object) -> None:
            if term in terms:
                self._set_query(" ".join(each for each in terms if each != term))
            elif isinstance(term, str):
                self._set_query(" ".join([*terms, term]))

        options = [
            (line("✓ " if term in terms else "  ", term, dim(f"  {count:,}")), term)
            for term, count in self._search.filters()
        ]
        self.app.push_screen(Menu("Filter", choices(options)), toggle)

    def action_next_view(self) -> None:
        groupings = list(Grouping)
        self._grouping = groupings[(groupings.index(self._grouping) + 1) % len(groupings)]
        self._set_query("")

    def action_toggle_unchanged(self) -> None:
        self._with_unchanged = not self._with_unchanged
        self._show_rows()

    def action_next_cause(self) -> None:
        heads = [(unit, head) for unit in self.session.units for cause in unit.causes for head in cause.heads]
        current = (self.item.unit, _last_root(self.item)) if self.item else None
        start = next((n + 1 for n, (unit, head) in enumerate(heads) if (unit, head.address) == current), 0)
        for unit, head in heads[start:] + heads[:start]:
            if not unit.marks.is_reviewed(head):
                self.go_to(unit, head)
                return
        self.say("Every cause has been reviewed.")

    def action_pane(self, name: str) -> None:
        self.details.switch(Tab(name))

    def action_step_pane(self, by: int) -> None:
        tabs = list(Tab)
        self.details.switch(tabs[(tabs.index(self.details.tab) + by) % len(tabs)])

    def action_warnings(self) -> None:
        self.app.push_screen(Menu("Inputs and warnings", overview_lines(self.session)))

    def action_help(self) -> None:
        self.app.push_screen(Menu("Keys", keys.help_lines(self.role)))
