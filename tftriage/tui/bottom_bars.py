"""The lines at the bottom of the main screen: a reason to reload, who is here, the next step, and the keys."""

import time
from collections.abc import Callable, Iterable
from functools import partial

from tftriage.reports.lines import Tone
from tftriage.tui import keys
from tftriage.tui.bar import Bar, Part, hint
from tftriage.tui.browsing import Browsing
from tftriage.tui.context import AppContext, copy_selection
from tftriage.tui.details import Details
from tftriage.tui.pairing import Pairing
from tftriage.tui.pane_texts import Tab
from tftriage.tui.turns import Act

_SECONDS_BEFORE_PROGRESS = 0.2
_OUTDATED = "The plan on disk is newer than this one."
_NEW_SCHEMAS = "Provider schemas were fetched, and may make answers surer."
_PANES_BY_NAME = {"show_patch": Tab.PATCH, "show_apply": Tab.APPLY}


class BottomBars:
    """Each line but the keys shows only while it has something to say."""

    def __init__(
        self,
        context: AppContext,
        browsing: Browsing,
        details: Details,
        pairing: Pairing,
        run: Callable[[keys.Command], None],
        clear_search: Act,
    ) -> None:
        self._context, self._browsing, self._details, self._pairing = context, browsing, details, pairing
        self._run, self._clear_search = run, clear_search
        self._reason_to_reload, self._colleagues, self._next_step = (
            Bar(id="reload"),
            Bar(id="colleagues"),
            Bar(id="next"),
        )
        self.hints = Bar()
        self.has_new_schemas = False

    @property
    def widgets(self) -> tuple[Bar, ...]:
        return self._reason_to_reload, self._colleagues, self._next_step, self.hints

    def _hint(self, name: str, word: str, importance: int = 0) -> Part:
        """For a command, or for a pane."""
        if tab := _PANES_BY_NAME.get(name):
            return hint(str(list(Tab).index(tab) + 1), word, partial(self._details.switch, tab), importance)
        command = keys.BY_NAME[name]
        return hint(command.shown, word, partial(self._run, command), importance)

    def _hints_for(self, commands: Iterable[tuple[str, str, int]]) -> list[Part]:
        """Without those that this person may not use."""
        return [
            self._hint(name, word, importance)
            for name, word, importance in commands
            if name in _PANES_BY_NAME or keys.BY_NAME[name].needs <= self._context.role
        ]

    def _hint_parts(self) -> list[Part]:
        """Only what fits the moment. The list of actions has the rest."""
        status, parts, commands = self._context.status, [], []
        if selected := self.hints.screen.get_selected_text():
            parts.append(hint("Ctrl+C", "copy", partial(copy_selection, self._context.app, selected), 10))
        if self._browsing.query:
            parts += [hint("Esc", "clear search", self._clear_search, 10), self._hint("filter", "filter", 8)]
        if status.destroys and not status.has_marks:
            commands.append(("rescue", "rescue", 8))
        commands.append(("fix", "fix", 7))
        if status.has_marks:
            commands.append(("undo", "undo", 6))
            if status.to_review:
                commands.append(("next_cause", "next cause", 4))
        elif status.needs_stages:
            commands.append(("proceed", "proceed", 6))
        commands += [("search", "search", 3), ("actions", "actions", 9), ("help", "help", 9), ("leave", "quit", 9)]
        return parts + self._hints_for(commands)

    def _next_step_parts(self) -> list[Part]:
        step = self._context.status.next_step
        if step is None:
            return []
        hints = self._hints_for((name, word, -position) for position, (name, word) in enumerate(step.commands))
        lead = [Part([f"Next: {step.text}".strip()], 1)] if hints or step.text else []
        return [Part([step.verdict], 2), *lead, *hints]

    def draw(self) -> None:
        job = self._context.turns.job
        if job and job.title and (seconds := time.monotonic() - job.started) > _SECONDS_BEFORE_PROGRESS:
            self.hints.show([Part([(f"{job.title}… {seconds:.0f} s", Tone.WARNING)])])
        else:
            self.hints.show(self._hint_parts())
        colleagues = self._pairing.parts()
        self._colleagues.show(colleagues)
        self._colleagues.display = bool(colleagues)
        self._next_step.show(self._next_step_parts())
        self._next_step.display = self._context.status.next_step is not None
        self._reason_to_reload.display = self._pairing.is_outdated or self.has_new_schemas
        if self._reason_to_reload.display:
            reason = _OUTDATED if self._pairing.is_outdated else _NEW_SCHEMAS
            self._reason_to_reload.show([Part([(reason, Tone.WARNING)]), self._hint("reload", "reload", 1)])
