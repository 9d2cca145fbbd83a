"""The app: it loads the plan, and hands over to the main screen."""

import gc
import os
import traceback
from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from tftriage.common.errors import TriageError
from tftriage.common.text import plural
from tftriage.engine.process import Cancelled, Progress
from tftriage.triage.inputs import Inputs
from tftriage.triage.session import Session
from tftriage.tui import keys
from tftriage.tui.dialogs import Menu, Working
from tftriage.tui.main_screen import MainScreen
from tftriage.tui.painting import DARK, LIGHT
from tftriage.tui.role import Role
from tftriage.tui.status import reload_lines


class TriageApp(App[None]):
    TITLE = "tftriage"
    CSS = "Toast { width: auto; max-width: 90%; padding: 0 1; margin: 0 1 0 0; } ToastRack { margin-bottom: 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("colon", "command_palette", show=False),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]

    def __init__(self, inputs: Inputs, role: Role = Role.HOST) -> None:
        super().__init__()
        self._inputs, self._role = inputs, role
        self.main: MainScreen | None = None
        self.failure: TriageError | None = None

    def on_mount(self) -> None:
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        is_light = os.environ.get("TFTRIAGE_THEME") == "light" or os.environ.get("COLORFGBG", "").endswith(
            (";7", ";15")
        )
        self.theme = (LIGHT if is_light else DARK).name
        self.push_screen(Working("tftriage", self._load), self._loaded)

    def _load(self, progress: Progress) -> Session:
        session = Session(self._inputs, progress)
        session.check_given_marks()
        gc.freeze()  # a collection over a large plan would stall a key press for a second
        return session

    def _loaded(self, result: object) -> None:
        if isinstance(result, Session):
            self.main = MainScreen(result, self._role)
            self.push_screen(self.main)
        elif isinstance(result, TriageError):
            self.failure = None if isinstance(result, Cancelled) else result
            self.exit()
        elif isinstance(result, Exception):
            raise result

    async def on_main_screen_reloaded(self, message: MainScreen.Reloaded) -> None:
        self.main = MainScreen(message.new, self._role)
        await self.switch_screen(self.main)
        self.push_screen(Menu("Reloaded", reload_lines(message.old, message.new)))

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        """Ours alone: Textual's own include one that writes a screenshot to disk."""
        for command in keys.COMMANDS if isinstance(screen, MainScreen) else ():
            if command.needs <= self._role:
                yield SystemCommand(
                    command.title,
                    f"key: {command.shown}".replace("[", "\\["),
                    partial(screen.run_action, command.action),
                )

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
        marks = sum(len(unit.decisions) for unit in session.units)
        kept = (
            [f"The journal {session.journal.path} holds {plural(marks, 'mark')}."]
            if marks and session.journal.path
            else []
        )
        return [*(f"Exported to {folder}." for folder in dict.fromkeys(self.main.exported)), *kept]
