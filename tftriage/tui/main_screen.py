"""The main screen: its layout, and which controller each command goes to."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.screen import Screen
from textual.widgets import Label

from tftriage.loading.role import Role
from tftriage.reports.diff import Unfold
from tftriage.reports.lines import Jump, Span, Tone
from tftriage.reports.tree import TreeItem
from tftriage.session.views import SecretHandle
from tftriage.tui import keys
from tftriage.tui.bar import Bar, Part, hint
from tftriage.tui.bottom_bars import BottomBars
from tftriage.tui.browsing import Browsing
from tftriage.tui.context import AppContext
from tftriage.tui.details import Details
from tftriage.tui.dialogs import Menu
from tftriage.tui.filter_hints import QueryButton
from tftriage.tui.heights import is_narrow, tree_height, tree_width
from tftriage.tui.labels import label
from tftriage.tui.loaded import Loaded
from tftriage.tui.marking import Marking
from tftriage.tui.output_commands import OutputCommands
from tftriage.tui.painting import DARK, LIGHT
from tftriage.tui.pairing import Pairing
from tftriage.tui.pane import Pane
from tftriage.tui.pane_texts import Advice, FixButton, Tab
from tftriage.tui.patch_steps import CopyButton
from tftriage.tui.proceeding import Proceeding
from tftriage.tui.rescuing import Rescuing
from tftriage.tui.rows import Row
from tftriage.tui.status import no_changes_lines, overview_lines
from tftriage.tui.text_input import TextInput
from tftriage.tui.tree_view import TreeView
from tftriage.tui.turns import Act, Turns
from tftriage.tui.what_if import WhatIf

_SECONDS_BETWEEN_LOOKS = 0.15
_SEARCH_HELP = "an address, a file, or a filter such as is:data-loss"


class MainScreen(Screen[None]):
    """The screen of one session. A reload replaces it with a new one."""

    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    MainScreen { overflow: hidden; }
    MainScreen #body { layout: horizontal; height: 1fr; }
    MainScreen TreeView, MainScreen Details, MainScreen #no-changes {
        border: round $foreground 30%; border-title-color: $foreground; background: $background; height: 1fr;
    }
    MainScreen Details { width: 1fr; }
    MainScreen TreeView:focus, MainScreen Details:focus-within { border: round $primary; }
    MainScreen.narrow #body { layout: vertical; }
    MainScreen.narrow #body > * { border-left: none; border-right: none; border-bottom: none; }
    MainScreen #no-changes { padding: 1 2; }
    MainScreen #search { height: 1; background: $panel; }
    MainScreen #search Label { color: $primary; text-style: bold; padding: 0 1; }
    MainScreen #search TextInput { width: 1fr; }
    MainScreen #search Bar { width: 19; }
    MainScreen #search, MainScreen #next, MainScreen #colleagues, MainScreen #reload { display: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *keys.bindings(),
        *(Binding(str(number), f"pane('{name}')", show=False) for number, name in enumerate(Tab, 1)),
        Binding("escape", "back", show=False),
        Binding("tab,shift+tab", "switch_focus", show=False),
        Binding("enter", "enter_pane", show=False),
        Binding("down", "leave_search", show=False),
    ]

    def __init__(
        self,
        app: App[None],
        turns: Turns,
        loaded: Loaded,
        role: Role,
        reload: Callable[[str], Awaitable[None]],
        exported: list[Path],
    ) -> None:
        """`reload` is given the name of the colleague who has loaded a new plan, if that is the reason."""
        super().__init__()
        session = self.session = loaded.session
        self._role, self._turns = role, turns
        self.tree_view = TreeView(self._label, self._on_cursor_moved, self._choose_view)
        self.context = AppContext(app, turns, loaded, role, self.tree_view, self._draw_marks)
        self.browsing = Browsing(self.context, self._on_rows_shown)
        self.details = Details(self.context, self._choose, self._choose_by_click, self.browsing.no_match_lines)
        self.pairing = Pairing(self.context, self.browsing, self._is_searching, reload)
        self.marking = Marking(self.context, self.pairing.check_plan, self.run)
        self._handlers = self._make_handlers(OutputCommands(self.context, self.details, self.marking, exported), reload)
        self._has_changes = any(unit.change_count for unit in session.units)
        self._no_changes = Pane([] if self._has_changes else no_changes_lines(session))
        self._no_changes.id = "no-changes"
        self._body = Container(self.tree_view, self.details, id="body")
        self._query = TextInput(placeholder=_SEARCH_HELP)
        buttons = Bar([Part([("Filter", Tone.KEYWORD)], act=self._filter), hint("Esc", "clear", self._clear_search)])
        self._search_bar = Horizontal(Label("/"), self._query, buttons, id="search")
        self._top_bar = Bar(self.context.status.parts)
        self.bottom = BottomBars(self.context, self.browsing, self.details, self.pairing, self.run, self._clear_search)
        self._tree_size: tuple[int | None, int | None] = (0, 0)
        self._widest_label, self._measured_rows = 0, 0
        self._is_reading = False  # on a narrow screen, a pane that was entered by key gets the tree's room

    def _make_handlers(
        self, output_commands: OutputCommands, reload: Callable[[str], Awaitable[None]]
    ) -> dict[str, Act]:
        browsing, marking = self.browsing, self.marking
        rescue = Rescuing(self.context, marking, output_commands.export).rescue
        proceeding = Proceeding(self.context, output_commands.export_stages, output_commands.verify_stage, rescue)
        return {
            "fix": marking.fix,
            "rescue": rescue,
            "proceed": proceeding.show,
            "ignore": marking.ignore,
            "pin": marking.pin,
            "state_edit": marking.state_edit,
            "accept": marking.accept,
            "hold": marking.hold,
            "type_mark": marking.type_mark,
            "note": marking.note,
            "unmark": marking.unmark,
            "undo": marking.undo,
            "redo": marking.redo,
            "verify": output_commands.verify,
            "export": output_commands.export,
            "reload": partial(reload, ""),
            "edit": output_commands.edit,
            "try_edit": output_commands.try_edit,
            "reveal": output_commands.reveal,
            "copy_address": output_commands.copy_address,
            "copy_command": output_commands.copy_command,
            "next_cause": browsing.next_cause,
            "what_if": WhatIf(self.context, self.details).ask,
            "search": self._open_search,
            "next_match": partial(browsing.match, 1),
            "previous_match": partial(browsing.match, -1),
            "filter": browsing.filter,
            "next_view": browsing.next_view,
            "toggle_unchanged": browsing.toggle_unchanged,
            "next_pane": partial(self.details.step, 1),
            "previous_pane": partial(self.details.step, -1),
            "warnings": self._show_overview,
            "follow": self.pairing.follow,
            "switch_theme": self._switch_theme,
            "actions": self._show_actions,
            "help": lambda: self.context.ask(Menu("Help", keys.help_lines(self._role))),
            "leave": self.context.app.exit,
        }

    def compose(self) -> ComposeResult:
        yield from (self._top_bar, self._no_changes, self._body, *self.bottom.widgets, self._search_bar)

    def on_mount(self) -> None:
        self.browsing.show()
        self.bottom.draw()
        self._looks = self.set_interval(_SECONDS_BETWEEN_LOOKS, self._look)

    def retire(self) -> None:
        """Another screen carries the journal on, and must be the only one to read it."""
        self._looks.stop()
        self._turns.drop_all()

    def _look(self) -> None:
        self.pairing.look()
        self.bottom.draw()

    @property
    def item(self) -> TreeItem | None:
        return self.tree_view.item

    # Commands

    def run(self, command: keys.Command) -> None:
        """Keys, hints, buttons and the palette all come through here."""
        if refusal := keys.refusal(command, self._role):
            self.context.say(refusal, is_error=True)
        else:
            self._turns.start(self._handlers[command.name])

    def action_command(self, name: str) -> None:
        self.run(keys.BY_NAME[name])

    def action_pane(self, name: str) -> None:
        self.details.switch(Tab(name))

    def _choose(self, target: object) -> None:
        item = self.item
        if isinstance(target, keys.Command):
            self.run(target)
        elif isinstance(target, FixButton):
            self._turns.start(partial(self.marking.take, target.item, target.suggestion))
        elif isinstance(target, CopyButton):
            self.app.copy_to_clipboard(target.text)
            self.context.say(f"Copied {target.what}.")
        elif isinstance(target, QueryButton):
            self._focus_tree()
            self._turns.start(partial(self.browsing.show, target.query))
        elif isinstance(target, Jump) and item:
            if target.instance and (change := item.unit.change(target.instance)):
                self._turns.start(partial(self.browsing.go_to, item.unit, change))
            else:
                self.details.jump_to(target.place)
        elif isinstance(target, Unfold):
            self.details.set_subject(replace(self.details.subject, unfolded=not self.details.subject.unfolded))
        elif isinstance(target, SecretHandle):
            self.context.say(
                "* reveals this value." if self._role is Role.HOST else "Only the host can reveal a secret."
            )

    def _choose_by_click(self, target: object) -> None:
        self._choose(keys.BY_NAME["fix"] if isinstance(target, Advice) else target)

    async def _show_actions(self) -> None:
        self._choose(await self.context.ask(Menu("Actions", keys.action_lines(self._role))))

    async def _choose_view(self) -> None:
        self._choose(await self.browsing.choose_view())

    async def _show_overview(self) -> None:
        lines = await self.context.work("Gathering the warnings", partial(overview_lines, self.session))
        await self.context.ask(Menu("Inputs and warnings", lines))

    def _switch_theme(self) -> None:
        self.app.theme = LIGHT.name if self.app.current_theme.dark else DARK.name

    # The search and the focus

    def _is_searching(self) -> bool:
        return bool(self._search_bar.display or self.browsing.query)

    def _open_search(self) -> None:
        self._search_bar.display, self.bottom.hints.display = True, False
        self._query.value = self.browsing.query
        self._query.action_end()
        self.set_focus(self._query)
        self._share_room()

    def on_input_changed(self) -> None:
        self._turns.start(self._search)

    def _search(self) -> None:
        if self._search_bar.display and self._query.value != self.browsing.query:
            self.browsing.show(self._query.value)

    def _filter(self) -> None:
        self._focus_tree()
        self.run(keys.BY_NAME["filter"])

    def _clear_search(self) -> None:
        self._focus_tree()
        self.browsing.show()

    def on_input_submitted(self) -> None:
        self._focus_tree()

    def action_leave_search(self) -> None:
        self._focus_tree()

    def _focus_tree(self) -> None:
        self.set_focus(self.tree_view if self._body.display else self._no_changes)
        self._fit_to_focus()

    def on_descendant_focus(self) -> None:
        self._fit_to_focus()

    def _fit_to_focus(self) -> None:
        """The search bar shows only while letters go to it."""
        if self.focused is not self._query:
            self._search_bar.display, self.bottom.hints.display = False, True
        if self.focused is not self.details.pane:
            self._is_reading = False
        self._share_room()

    def action_back(self) -> None:
        was_in_pane = self.focused is self.details.pane
        self._focus_tree()
        if self.browsing.query and not was_in_pane:
            self._turns.start(self.browsing.show)

    def action_enter_pane(self) -> None:
        self._is_reading = True
        self.set_focus(self.details.pane)
        self._fit_to_focus()

    def action_switch_focus(self) -> None:
        if self.focused is self.tree_view:
            self.action_enter_pane()
        else:
            self._focus_tree()

    def on_paste(self) -> None:
        self.context.say("There is nowhere to paste here. Press / to search, or m to write a note.")

    # Drawing

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(is_narrow(event.size), "narrow")
        self._share_room()

    def _share_room(self) -> None:
        """It depends on the tree's rows alone, so that nothing shifts as the cursor moves or a search is typed."""
        size, width, height = self.app.size, None, None
        if is_narrow(size):
            row_count = size.height if self._is_searching() else self.tree_view.count
            height = tree_height(size, 1 if self._is_reading else row_count, self.browsing.rows_for_causes)
        else:
            width = tree_width(size, self._widest_label)
        if (width, height) != self._tree_size:  # setting it lays out the whole screen, even if it stays the same
            self._tree_size = width, height
            self.tree_view.styles.width, self.tree_view.styles.height = width, height

    def _measure_labels(self) -> None:
        """Whenever rows come or go. The tree only grows, so that folding does not move the pane."""
        tree = self.tree_view
        if tree.count != self._measured_rows and not tree.rows.is_flat:
            self._measured_rows = tree.count
            self._widest_label = max(self._widest_label, tree.widest_label(self.app.size.height))

    def _on_rows_shown(self) -> None:
        self._body.display = self._has_changes or self.browsing.with_unchanged
        self._no_changes.display = not self._body.display
        if self.focused is not self._query:
            self._focus_tree()

    def _on_cursor_moved(self) -> None:
        self._measure_labels()
        self._share_room()
        self.details.show(self.item)

    def _label(self, row: Row, width: int) -> list[Span]:
        item, rows = row.item, self.tree_view.rows
        here = [each.name for each in self.pairing.visitors if (each.unit, each.address) == (item.unit.name, item.name)]
        with_unit = row.is_match and self.session.has_several_units
        return label(row, width, is_open=rows.is_open(item), visitors=here, with_unit=with_unit)

    def _draw_marks(self) -> None:
        self._top_bar.show(self.context.status.parts)
        self.tree_view.relabel()
        self._widest_label = max(self._widest_label, self.tree_view.widest_cut_label())
        self._share_room()
        self.details.redraw()
        self.bottom.draw()
