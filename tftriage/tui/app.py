"""The app: it loads the plan, hands over to the main screen, and gives every key and click its turn."""

import asyncio
import os
import traceback
import weakref
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.actions import ActionParseResult
from textual.app import App, SystemCommand
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widgets import Input

from tftriage.common.caches import clear_plan_caches
from tftriage.common.errors import TriageError
from tftriage.common.text import plural
from tftriage.loading.inputs import Inputs
from tftriage.loading.role import Role
from tftriage.reports.lines import Line, Tone, line
from tftriage.session.session import Session
from tftriage.session.views import Cancelled, Progress, UnitView
from tftriage.tui import keys
from tftriage.tui.collector import Collector
from tftriage.tui.context import copy_selection, say, work_in_dialog
from tftriage.tui.cursor_view import MOVING_KEYS, CursorView
from tftriage.tui.dialogs import Menu, Working
from tftriage.tui.failures import failure_text
from tftriage.tui.loaded import Loaded
from tftriage.tui.main_screen import MainScreen
from tftriage.tui.painting import DARK, LIGHT
from tftriage.tui.pointer import Pointer
from tftriage.tui.preparing import prepare_causes
from tftriage.tui.status import reload_lines
from tftriage.tui.turns import Act, Turns

_SECONDS_BETWEEN_COLLECTIONS = (0.5, 2.0, 5.0)
_SECONDS_BETWEEN_CHORES = 0.3
_SECONDS_BETWEEN_LOOKS_FOR_SERVER = 1.0
_URGENT_KEYS = ("ctrl+c", "ctrl+q")
_UNSEEN = "That click was ignored: the button is new. Move the mouse and click again."


def _wants_light_theme() -> bool:
    """COLORFGBG ends in the terminal's background colour, and 7 and 15 are its whites."""
    return os.environ.get("TFTRIAGE_THEME") == "light" or os.environ.get("COLORFGBG", "").endswith((";7", ";15"))


class TriageApp(App[None]):
    """When it has ended, `failure` holds the error that ended it, if one did, and `farewell` what to print."""

    TITLE = "tftriage"
    # A dialog leaves the screen's last row free, so a message there covers none of it.
    CSS = """
    Toast { width: auto; max-width: 90%; padding: 0 1; margin: 0 1 0 0; }
    ToastRack { margin-bottom: 3; }
    Dialog ToastRack, CommandPalette ToastRack { margin-bottom: 0; }
    Dialog Toast, CommandPalette Toast { max-width: 100%; height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("colon", "command_palette", show=False),
        Binding("ctrl+c,super+c", "copy_or_quit", show=False, priority=True),
    ]

    def __init__(
        self,
        inputs: Inputs,
        collector: Collector | None = None,
        before_load: Callable[[Progress], None] = lambda progress: None,
    ) -> None:
        super().__init__()
        self._inputs, self._role, self._collector = inputs, inputs.role, collector or Collector()
        self._before_load = before_load
        self.animation_level = "none"
        self.turns = Turns(self, self._on_failed_action)
        self._pointer = Pointer(self._on_clicked, partial(say, self, _UNSEEN))
        self._exported: list[Path] = []
        self.main: MainScreen | None = None
        self.failure: TriageError | None = None

    def on_mount(self) -> None:
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = LIGHT.name if _wants_light_theme() else DARK.name
        self.run_worker(self.turns.run())
        self.turns.add(self._open)
        if self.is_web:
            self.set_interval(_SECONDS_BETWEEN_LOOKS_FOR_SERVER, partial(self._leave_if_orphaned, os.getppid()))

    def _leave_if_orphaned(self, server: int) -> None:
        """A server that is killed cannot end its guests' apps."""
        if os.getppid() != server:
            self.exit()

    def on_unmount(self) -> None:
        if self.main:
            self.main.pairing.leave()

    # Keys and clicks

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self._pointer.forget()
            key = event.key if isinstance(event, events.Key) else "paste"
            if not self._needs_no_turn(key):
                self.turns.add(partial(super().on_event, event), key)
                return
        elif isinstance(event, events.MouseDown) and not event.is_forwarded:
            self._pointer.press(event, self.screen)
        elif isinstance(event, events.MouseUp) and not event.is_forwarded:
            self._pointer.release(event)
        elif isinstance(event, events.MouseMove) and not event.is_forwarded:
            self._pointer.move(event)
        await super().on_event(event)

    def _needs_no_turn(self, key: str) -> bool:
        """Cancelling and quitting wait for no work, and the cursor does not wait for background work."""
        if isinstance(self.screen, Working) or (key in _URGENT_KEYS and self.turns.job):
            return True
        return key in MOVING_KEYS and isinstance(self.focused, CursorView) and self.turns.has_only_background

    def _on_clicked(self, act: Act) -> None:
        if isinstance(self.screen, Working):
            act()
        else:
            self.turns.add(act)

    def pop_screen(self) -> AwaitComplete:
        """At a double click beside it, Textual's palette closes itself twice."""
        if self.screen is self.main:
            return AwaitComplete()
        return super().pop_screen()

    def on_app_blur(self, event: events.AppBlur) -> None:
        """Textual would take the focus from every widget, and in a browser it starts out that way."""
        event.prevent_default()

    def on_app_focus(self) -> None:
        """A browser that has reconnected has an empty screen."""
        self.screen.refresh()

    def action_copy_or_quit(self) -> None:
        focused = self.focused
        text = self.screen.get_selected_text() or (focused.selected_text if isinstance(focused, Input) else "")
        if text:
            copy_selection(self, text)
        elif self._role is Role.HOST:
            self.exit()
        else:
            say(self, "Nothing is selected. Drag over text to select it; y copies the row's address.")

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """The keys that widgets handle themselves, such as a fold, must not end the app either."""
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except Exception as error:
            self._on_failed_action(error)
            return True

    def _on_failed_action(self, error: Exception) -> None:
        if isinstance(error, Cancelled):
            say(self, "Cancelled. Nothing was changed.")
        else:
            say(self, failure_text(error), is_error=True)

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        """Ours alone: Textual's own include one that writes a screenshot to disk."""
        if not isinstance(screen, MainScreen):
            return
        for command in keys.COMMANDS:
            if command.needs <= self._role:
                run = partial(self.turns.add, partial(screen.run, command))
                yield SystemCommand(command.title, f"key: {command.shown}".replace("[", "\\["), run)

    # Loading

    def _load(self, progress: Progress) -> Loaded:
        self._before_load(progress)
        with self._collector.paused():
            loaded = Loaded.of(self._inputs, partial(Session, self._inputs, progress))
            loaded.session.check_given_marks()
            self._collector.keep_all()
        return loaded

    async def _open(self) -> None:
        try:
            loaded = await work_in_dialog(self, self.turns, Working("tftriage"), self._load)
            self.push_screen(self._main_screen(loaded))
            self.turns.start(self._fetch_schemas)
        except Cancelled:
            self.exit()
        except (TriageError, OSError) as error:
            self.failure = TriageError(failure_text(error))
            self.exit()
        except Exception as error:  # with no plan there is nothing to stay open for
            self._handle_exception(error)

    async def _fetch_schemas(self) -> None:
        """The engine takes seconds over it, and it reads nothing of the session that changes. So it takes no turn."""
        main, progress = self.main, Progress()
        assert main
        try:
            main.bottom.has_new_schemas = await asyncio.to_thread(main.session.fetch_schemas, progress)
        finally:
            progress.cancelled.set()

    def _main_screen(self, loaded: Loaded) -> MainScreen:
        main = self.main = MainScreen(self, self.turns, loaded, self._role, self._reload, self._exported)
        # These are done while the first screen is being read.
        chores: tuple[Act, ...] = (
            main.browsing.prepare_search,
            partial(main.context.work, "Preparing for marks", main.session.units[0].prepare_for_marks),
            partial(main.context.work, "Preparing the causes", partial(prepare_causes, main.session.units[0])),
            self._collector.keep_all,
        )
        for position, chore in enumerate(chores, 1):
            main.set_timer(_SECONDS_BETWEEN_CHORES * position, partial(self.turns.add_background, chore))
        return main

    async def _reload(self, colleague: str) -> None:
        """The new screen keeps the old one's row, and whom it followed."""
        old = self.main
        assert old
        if self._role is not Role.HOST and not old.context.plan_watch.is_outdated:
            raise TriageError("You have the newest plan already.")

        def load(progress: Progress) -> tuple[Loaded, list[Line]]:
            self._before_load(progress)
            with self._collector.paused():
                loaded = Loaded.of(self._inputs, partial(old.session.reload, progress))
            return loaded, reload_lines(old.session, loaded.session)

        title = f"{colleague} has loaded a new plan" if colleague else ""
        try:
            loaded, lines = await old.context.work_in_dialog(Working(title or "Reloading"), load)
        except TriageError as error:
            if self._inputs.is_preview:  # a dialog would stop it from following the next save
                say(self, str(error), is_error=True)
            else:
                self.push_screen(Menu("Not reloaded", [line((str(error), Tone.WARNING))]))
            return
        old.retire()
        self._pointer.forget()  # it would keep the old screen, and with it the old plan
        new = self._main_screen(loaded)
        new.pairing.leader, place = old.pairing.leader, old.pairing.whereabouts()
        self.switch_screen(new)
        if self._inputs.is_preview:
            new.call_later(say, self, f"Previewed again: {lines[0].text}")
        else:
            self.push_screen(Menu(f"Reloaded: {title}" if title else "Reloaded", lines))
        new.call_later(self.turns.add_background, partial(new.browsing.go_beside, place))
        self._free_old_plan(weakref.ref(old.session.units[0]), *_SECONDS_BETWEEN_COLLECTIONS)

    def _free_old_plan(self, unit: weakref.ref[UnitView], delay: float, *later: float) -> None:
        """Free a replaced plan. Textual's messages and timers may name its screen for a while, so try again."""

        def collect() -> None:
            clear_plan_caches()
            self._collector.free_unused()
            if unit() and later:
                self._free_old_plan(unit, *later)

        self.set_timer(delay, collect)

    def _fatal_error(self) -> None:
        """Textual would print every local variable, and those hold the plan's secrets."""
        frames = "".join(traceback.format_tb(self._exception.__traceback__)[-3:]) if self._exception else ""
        kind = type(self._exception).__name__
        self.failure = TriageError(
            f"The app stopped on a bug ({kind}); the journal has your marks. Please report it: {frames}"
        )
        self._close_messages_no_wait()

    @property
    def farewell(self) -> list[str]:
        if self.main is None:
            return []
        session = self.main.session
        messages = [f"Exported to {folder}." for folder in dict.fromkeys(self._exported)]
        marks = sum(unit.marks.count for unit in session.units)
        if marks and session.journal_file:
            messages.append(f"The journal {session.journal_file} holds {plural(marks, 'mark')}.")
        return messages
