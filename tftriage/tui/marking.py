"""The keys that write to the journal."""

from collections.abc import Callable
from functools import partial

from tftriage.common.errors import TriageError
from tftriage.common.text import listing, plural
from tftriage.fixes.marks import Kind, Mark, parse_mark
from tftriage.fixes.options import Option
from tftriage.fixes.suggestions import Suggestion
from tftriage.journal.entry import Entry
from tftriage.model.change import Change
from tftriage.model.plan import counts_text
from tftriage.reports import wording
from tftriage.reports.lines import Line, Tone, dim, line
from tftriage.reports.tree import Node
from tftriage.reports.why import caution_lines, driver_line, suggestion_lines
from tftriage.triage.unit import Unit
from tftriage.tui.browsing import Browsing
from tftriage.tui.dialogs import Menu, Prompt, choices
from tftriage.tui.role import Role

_MOST_CHOICES = 30


def _covered(node: Node) -> list[Change]:
    """What a mark on the row is for: its instance, or all that it stands for."""
    return [
        change for change in ([node.change] if node.change else node.members) if change.address in node.unit.findings
    ]


class Marking(Browsing):
    def _write(self, act: Callable[[], str]) -> None:
        """Every write to the journal passes here."""
        if self.role < Role.GUEST:
            self.say("This link is read-only.", is_error=True)
            return
        try:
            self.say(act())
        except TriageError as error:
            self.say(str(error), is_error=True)
        self.draw_marks()

    def make(self, unit: Unit, marks: list[Mark]) -> None:
        def act() -> str:
            self.session.mark(unit, marks)
            what = f"{marks[0].kind} {marks[0].address.local}" if len(marks) == 1 else plural(len(marks), "instance")
            return f"Marked {what}. Left: {counts_text(self.session.summary(predicted=True))}."

        self._write(act)

    def take(self, unit: Unit, choice: object) -> None:
        if isinstance(choice, Suggestion) and choice.marks:
            self.make(unit, list(choice.marks))
        elif isinstance(choice, Suggestion):
            self.say("That one is done by hand, so there is nothing to mark.")
        elif isinstance(choice, str):
            self.action_type_mark(choice)

    def _changing_node(self) -> Node | None:
        if self.node and _covered(self.node):
            return self.node
        self.say("Nothing changes here. Move to a change, or type a mark with M.")
        return None

    def action_fix(self) -> None:
        if node := self._changing_node():
            unit = node.unit
            findings = [unit.findings[change.address] for change in _covered(node)]
            suggestions = unit.suggester.suggest(findings[0]) if node.change else unit.suggester.for_all(findings)
            title = f"Fixes for {node.name}" + (f" ×{len(findings):,}" if len(findings) > 1 else "")
            self.app.push_screen(Menu(title, suggestion_lines(unit, suggestions)), partial(self.take, unit))

    def _offer(self, node: Node, title: str, options: list[tuple[Line, list[Mark] | str]]) -> None:
        """Each choice is shown with what it saves and what it costs."""
        unit, lines = node.unit, []
        options = options[:_MOST_CHOICES]
        targets = [
            marks if isinstance(marks, str) else unit.suggester.try_out(Option("", tuple(marks)))
            for _, marks in options
        ]
        for choice in choices([(text, target) for (text, _), target in zip(options, targets, strict=True)]):
            lines.append(choice)
            if isinstance(choice.target, Suggestion):
                choice.spans += line(
                    (f"  {wording.saving(choice.target)}", Tone.GOOD if choice.target.helps else Tone.DIM)
                ).spans
                lines += caution_lines(unit, choice.target.warnings, 2, most=3)
        if lines:
            self.app.push_screen(Menu(f"{title}: {node.name}", lines), partial(self.take, unit))
        else:
            self.say("No attribute that the configuration sets differs here. Space lists the fixes that do work.")

    def _attribute_options(self, node: Node, kind: Kind, prefix: str = "") -> list[tuple[Line, list[Mark] | str]]:
        unit, finding = node.unit, node.finding
        changes = _covered(node)[: 1 if kind is Kind.IGNORE else None]  # ignore_changes belongs to the block
        options: list[tuple[Line, list[Mark] | str]] = []
        for driver in sorted(finding.drivers, key=lambda driver: not driver.forces) if finding else ():
            assert finding
            path = unit.suggester.options.ignorable(finding, driver.path) if kind is Kind.IGNORE else driver.path
            text = line(prefix, *driver_line(unit, finding, driver).spans)
            options.append((text, [Mark(kind, change.address, path) for change in changes]))
        return options

    def action_ignore(self) -> None:
        if node := self._changing_node():
            self._offer(node, "Ignore changes", self._attribute_options(node, Kind.IGNORE))

    def action_pin(self) -> None:
        if node := self._changing_node():
            self._offer(node, "Pin the real value", self._attribute_options(node, Kind.PIN))

    def action_state_edit(self) -> None:
        if node := self._changing_node():
            changes = _covered(node)
            untaints = [Mark(Kind.UNTAINT, change.address) for change in changes if change.tainted]
            options: list[tuple[Line, list[Mark] | str]] = [(line("Untaint"), untaints)] if untaints else []
            options += self._attribute_options(node, Kind.SET, "Set ")
            options.append(
                (line("Forget: stop managing it, and keep it"), [Mark(Kind.FORGET, c.address) for c in changes])
            )
            if node.change:
                options.append((line("Move to another address…"), f"move:{node.name}:{node.name}"))
                options.append((line("Reimport…"), f"reimport:{node.name}"))
            self._offer(node, "Edit the state", options)

    def action_accept(self) -> None:
        if node := self._changing_node():
            self.make(node.unit, [Mark(Kind.ACCEPT, change.address) for change in _covered(node)])

    def action_type_mark(self, start: str = "") -> None:
        node = self.node

        def typed(text: str | None) -> None:
            try:
                if text:
                    self.make(node.unit if node else self.session.units[0], [parse_mark(text)])
            except TriageError as error:
                self.say(str(error), is_error=True)

        start = start or (f"ignore:{node.change.address}:" if node and node.change else "")
        self.app.push_screen(Prompt("Mark: KIND:ADDRESS[:ARGUMENT]", start), typed)

    def action_note(self) -> None:
        if (node := self.node) is None:
            return

        def act(text: str) -> str:
            self.session.note(node.unit, node.name, text)
            return "Noted."

        self.app.push_screen(
            Prompt(f"Note on {node.name}"), lambda text: self._write(partial(act, text)) if text else None
        )

    def action_unmark(self) -> None:
        if (node := self.node) is None:
            return
        ledger = self.session.ledgers[node.unit]
        found = ledger.on(*(change.address for change in ([node.change] if node.change else node.members)))
        # Moves that were made together only work together.
        moves = {(each.author, each.time) for each, _ in found if each.mark.kind is Kind.MOVE}
        batch = [
            each.mark for each in ledger.holding if each.mark.kind is Kind.MOVE and (each.author, each.time) in moves
        ]

        def act(marks: list[Mark]) -> str:
            marks = list(dict.fromkeys(marks + batch)) if any(mark.kind is Kind.MOVE for mark in marks) else marks
            self.session.unmark(node.unit, marks)
            return f"Took off {plural(len(marks), 'mark')}."

        options: list[tuple[Line, object]] = [
            (line(str(d.mark), dim(f"  {d.author} {trouble}")), [d.mark]) for d, trouble in found
        ]
        options = ([(line(f"All {len(found):,}"), [d.mark for d, _ in found])] if found[1:] else []) + options[
            :_MOST_CHOICES
        ]
        if options:
            menu = Menu("Take off", choices(options))
            self.app.push_screen(
                menu, lambda marks: self._write(partial(act, marks)) if isinstance(marks, list) else None
            )
        else:
            self.say("There is no mark on this row.")

    def _history(self, step: Callable[[set[str]], Entry | None], done: str) -> str:
        entry = step({visitor.session for visitor in self.visitors})
        return (
            f"{done}: {entry.kind} {listing(entry.marks, 1) or entry.address}"
            if entry
            else "Nothing of yours is left for that."
        )

    def action_undo(self) -> None:
        self._write(partial(self._history, self.session.undo, "Undone"))

    def action_redo(self) -> None:
        self._write(partial(self._history, self.session.redo, "Redone"))
