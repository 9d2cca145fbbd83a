"""The main screen: browsing and marking, plus pairing and what only the host may do."""

import shlex
from pathlib import Path
from typing import ClassVar

from textual.app import SuspendNotSupported
from textual.binding import BindingType
from textual.message import Message

from tftriage.common.errors import TriageError
from tftriage.common.text import visible
from tftriage.engine.process import Cancelled
from tftriage.export.verification import NOTICE
from tftriage.journal.presence import Presence, Visitor
from tftriage.model.address import scan_address
from tftriage.reports.diff import Secret, Unfold
from tftriage.reports.lines import BLANK, Line, Tone, dim, line, strong
from tftriage.reports.verification import verification_lines
from tftriage.reports.why import Jump, caution_lines
from tftriage.triage.session import Session
from tftriage.tui import keys
from tftriage.tui.dialogs import Menu, Prompt, Working, choices
from tftriage.tui.editor import editor_command, run_editor
from tftriage.tui.marking import Marking
from tftriage.tui.pane import Pane
from tftriage.tui.role import Role

_SECONDS_BETWEEN_LOOKS = 0.15


class MainScreen(Marking):
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings()

    class Reloaded(Message):
        def __init__(self, old: Session, new: Session) -> None:
            super().__init__()
            self.old, self.new = old, new

    def __init__(self, session: Session, role: Role) -> None:
        super().__init__(session, role)
        self._presence = Presence(session.journal.path, session.id) if session.journal.path else None
        self._following: tuple[str, Visitor | None] = ("", None)  # whose session, and where they were last
        self.exported: list[Path] = []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Keys and the palette both come through here."""
        return keys.NEEDS.get(action, Role.VIEWER) <= self.role

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._look_for_others)

    def on_unmount(self) -> None:
        if self._presence:
            self._presence.leave()

    def _look_for_others(self) -> None:
        if self._presence is None:
            return
        node = self.node
        self._presence.announce(
            Visitor(self.session.id, self.session.author, *((node.unit.name, node.name) if node else ()))
        )
        try:
            # A worker may be reading the marks, so they wait while one runs.
            if not isinstance(self.app.screen, Working) and self.session.refresh():
                self.draw_marks()
        except TriageError as error:
            self._presence = None
            self.say(str(error), is_error=True)
            return
        if (visitors := self._presence.others()) != self.visitors:
            self.visitors = visitors
            self.draw_top()
            self.tree_view.refresh()
            self._catch_up()

    def _catch_up(self) -> None:
        leader = next((each for each in self.visitors if each.session == self._following[0]), None)
        if leader is None or leader == self._following[1]:
            return
        self._following = (leader.session, leader)
        address = scan_address(leader.address.replace("[*]", "[0]"))
        for unit in self.session.units:
            if address and unit.name == leader.unit and (change := unit.bench.change_at(address[0])):
                self.go_to(unit, change)

    def action_follow(self) -> None:
        def follow(visitor: object) -> None:
            if isinstance(visitor, Visitor):
                self._following = (visitor.session, None)
                self.say(f"Following {visitor.name}. F stops.")
                self._catch_up()

        if self._following[0] or not self.visitors:
            self.say("No longer following." if self._following[0] else "Nobody else has this journal open.")
            self._following = ("", None)
        elif len(self.visitors) == 1:
            follow(self.visitors[0])
        else:
            self.app.push_screen(
                Menu("Follow", choices([(line(v.name, dim(f"  {v.address}")), v) for v in self.visitors])), follow
            )

    def on_pane_chosen(self, message: Pane.Chosen) -> None:
        target, node = message.target, self.node
        if node is None or target is None:
            return
        if isinstance(target, Jump) and target.instance:
            self.go_to(node.unit, node.unit.plan.changes[target.instance])
        elif isinstance(target, Jump):
            self.details.jumped_to = (target.file, target.line)
            self.details.switch("Source")
        elif isinstance(target, Unfold):
            self.details.unfolded = not self.details.unfolded
            self.details.redraw()
        elif isinstance(target, Secret):
            self.say("* reveals this value." if self.role is Role.HOST else "Only the host can reveal a secret.")
        else:
            self.take(node.unit, target)

    def action_reveal(self) -> None:
        details = self.details
        hidden = [each.target for each in details.pane.lines if isinstance(each.target, Secret)]
        chosen = details.pane.target if details.pane.has_focus else hidden[0] if len(hidden) == 1 else None
        if not isinstance(chosen, Secret):
            self.say("In Diff or State, Tab to a masked value and press * again.")
            return
        details.revealed = None if details.revealed == chosen.path else chosen.path
        details.redraw()

    def _copy(self, text: str) -> None:
        self.app.copy_to_clipboard(visible(text))
        self.say(f"Copied {text}")

    def action_copy_address(self) -> None:
        if self.node:
            self._copy(self.node.change.address.instance if self.node.change else self.node.name)

    def action_copy_command(self) -> None:
        node = self.node
        suggestions = node.unit.suggester.suggest(node.finding) if node and node.finding else []
        best = next((each for each in suggestions if each.is_fix), None)
        if node is None or best is None:
            self.say("There is no fix to copy here.")
            return
        self._copy(self.session.secrets.scrub(self.session.command_for(node.unit, list(best.marks))))

    def action_edit(self) -> None:
        place, root = self.details.place, self.node.unit.config.root if self.node else None
        if place is None or root is None:
            self.say("There is no file for this row. Give the configuration with --config.")
            return
        try:
            command = editor_command(root / place[0], place[1])
            with self.app.suspend():
                started = run_editor(command)
        except (TriageError, SuspendNotSupported) as error:
            self.say(str(error), is_error=True)
            return
        self.say(
            "After an edit, plan again and reload with R."
            if started
            else f"{shlex.join(command)} did not start. Set $EDITOR.",
            is_error=not started,
        )

    def _failed(self, title: str, result: object) -> bool:
        if isinstance(result, Cancelled):
            self.say("Cancelled. Nothing was changed.")
        elif isinstance(result, TriageError):
            self.app.push_screen(Menu(title, [line((self.session.secrets.scrub(str(result)), Tone.WARNING))]))
        elif isinstance(result, Exception):
            raise result
        return isinstance(result, Exception)

    def _lacks_marks(self) -> bool:
        if not self.session.has_marks:
            self.say("There are no marks yet. Space lists the fixes for a row.")
        return not self.session.has_marks

    def action_export(self) -> None:
        if not self._lacks_marks():
            self.app.push_screen(Prompt("Export the bundle to this folder", "tftriage-bundle"), self._export)

    def _export(self, folder: str | None) -> None:
        try:
            bundles = self.session.export(Path(folder).expanduser()) if folder else []
        except TriageError as error:
            self._failed("Not exported", error)
            return
        lines: list[Line] = []
        for bundle in bundles:
            self.exported.append(bundle.folder)
            lines += [line(("✓ ", Tone.GOOD), strong(bundle.folder), f": {', '.join(bundle.files)}"), BLANK]
            lines += [line("Nothing of yours has changed. To apply it, in the configuration's folder:")]
            lines += [line((command, Tone.CODE), indent=2, hang=4) for command in bundle.commands]
            lines += [BLANK, *caution_lines(self.session.units[0], bundle.warnings, 0)] if bundle.warnings else []
        if lines:
            self.app.push_screen(Menu("Exported", lines))

    def action_verify(self) -> None:
        def show(results: object) -> None:
            if not self._failed("Not verified", results) and isinstance(results, dict):
                parts = (
                    [line(strong(unit.name))] * bool(unit.name) + verification_lines(each)
                    for unit, each in results.items()
                )
                self.app.push_screen(Menu("Verification", [each for part in parts for each in part]))

        if not self._lacks_marks():
            self.app.push_screen(Working("Verifying", self.session.verify, NOTICE), show)

    def action_reload(self) -> None:
        def show(result: object) -> None:
            if not self._failed("Not reloaded", result) and isinstance(result, Session):
                self.post_message(self.Reloaded(self.session, result))

        self.app.push_screen(
            Working("Reloading", lambda progress: Session(self.session.inputs, progress, self.session)), show
        )

    def action_switch_theme(self) -> None:
        self.app.theme = "tftriage-light" if self.app.current_theme.dark else "tftriage-dark"

    def action_leave(self) -> None:
        self.app.exit()
