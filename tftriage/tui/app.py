"""The app: it loads the plan, and hands over to the main screen."""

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
from tftriage.triage.inputs import Inputs
from tftriage.triage.session import Session
from tftriage.triage.views import Cancelled, Progress
from tftriage.tui import keys
from tftriage.tui.collector import Collector
from tftriage.tui.dialogs import Menu, Working
from tftriage.tui.main_screen import MainScreen
from tftriage.tui.painting import DARK, LIGHT
from tftriage.tui.role import Role
from tftriage.tui.status import reload_lines

_SECONDS_TO_LET_GO = 0.5  # by then Textual has dropped the replaced screen, and the messages that name it


def _wants_light_theme() -> bool:
    """COLORFGBG ends in the terminal's background colour, and 7 and 15 are its whites."""
    return os.environ.get("TFTRIAGE_THEME") == "light" or os.environ.get("COLORFGBG", "").endswith((";7", ";15"))


class TriageApp(App[None]):
    """When it has ended, `failure` holds the error that ended it, if one did, and `farewell` what to print."""

    TITLE = "tftriage"
    CSS = "Toast { width: auto; max-width: 90%; padding: 0 1; margin: 0 1 0 0; } ToastRack { margin-bottom: 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("colon", "command_palette", show=False),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]

    def __init__(self, inputs: Inputs, role: Role = Role.HOST, collector: Collector | None = None) -> None:
        super().__init__()
        self._inputs, self._role, self._collector = inputs, role, collector or Collector()
        self.main: MainScreen | None = None
        self.failure: TriageError | None = None

    def on_mount(self) -> None:
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = LIGHT.name if _wants_light_theme() else DARK.name
        self.push_screen(Working("tftriage", self._load), self._loaded)

    def _load(self, progress: Progress) -> Session:
        with self._collector.paused():
            session = Session(self._inputs, progress)
            session.check_given_marks()
            self._collector.keep_all()
        return session

    def _loaded(self, result: object) -> None:
        if isinstance(result, Session):
            self.main = MainScreen(result, self._role, self._collector)
            self.push_screen(self.main)
        elif isinstance(result, Cancelled):
            self.exit()
        elif isinstance(result, TriageError):
            self.failure = result
            self.exit()
        elif isinstance(result, Exception):
            raise result

    async def on_main_screen_reloaded(self, message: MainScreen.Reloaded) -> None:
        self.main = MainScreen(message.new, self._role, self._collector)
        await self.switch_screen(self.main)
        self.push_screen(Menu("Reloaded", reload_lines(message.old, message.new)))
        self.set_timer(_SECONDS_TO_LET_GO, self._collector.free_unused)

    def get_system_commands(self, screen: Screen[object]) -> Iterable[SystemCommand]:
        """Ours alone: Textual's own include one that writes a screenshot to disk."""
        if not isinstance(screen, MainScreen):
            return
        for command in keys.COMMANDS:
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
        messages = [f"Exported to {folder}." for folder in dict.fromkeys(self.main.exported)]
        marks = sum(unit.marks.count for unit in session.units)
        if marks and session.journal_file:
            messages.append(f"The journal {session.journal_file} holds {plural(marks, 'mark')}.")
        return messages
