"""What the journal's entries mean for one plan: which marks hold, which are stale, and which conflict."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

from tftriage.common.errors import TriageError
from tftriage.fixes.marks import Decision, Kind, Mark, parse_mark
from tftriage.journal.entry import Entry
from tftriage.model.address import Address
from tftriage.triage.unit import Unit
from tftriage.values.path import overlap
from tftriage.values.plain import lookup, render

_WHOLE_OBJECT = (Kind.FORGET, Kind.MOVE, Kind.REIMPORT)


def basis(unit: Unit, mark: Mark) -> str:
    """A digest of what a mark was made for. A new plan that gives another digest makes the mark stale."""
    change = unit.bench.change_at(mark.address)
    facts: list[object] = []
    if change and mark.kind in (Kind.IGNORE, Kind.INDEX):
        facts = [lookup(change.before, mark.path) != lookup(change.after, mark.path)]
    elif change:
        finding = unit.findings.get(change.address)
        paths = [mark.path] if mark.path else [driver.path for driver in (finding.decisive if finding else ())]
        shown = [(path, side) for path in paths for side in (change.before, change.after)]
        shown += [] if mark.kind is Kind.PIN else [(("id",), change.before)]
        facts = [change.action.value, change.tainted]
        facts += [render(unit.secrets.mask(change, path, lookup(side, path))) for path, side in shown]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]


def _contradict(one: Mark, other: Mark) -> bool:
    if Kind.ACCEPT in (one.kind, other.kind):
        return True
    if one.kind in _WHOLE_OBJECT and other.kind in _WHOLE_OBJECT:
        return True
    return Kind.FORGET in (one.kind, other.kind) or (bool(one.path and other.path) and overlap(one.path, other.path))


@dataclass
class Ledger:
    holding: list[Decision] = field(default_factory=list)
    stale: list[Decision] = field(default_factory=list)
    conflicts: list[tuple[Decision, Decision]] = field(default_factory=list)
    notes: dict[str, list[Entry]] = field(default_factory=dict)  # by the row that they are on

    def warnings(self) -> list[str]:
        found = [f"{each.mark} was made for another plan. It is stale, and is left out." for each in self.stale]
        return found + [
            f"{one.mark} ({one.author}) conflicts with {other.mark} ({other.author}). Both are left out until one goes."
            for one, other in self.conflicts
        ]

    @cached_property
    def _left_out(self) -> dict[Decision, str]:
        return dict.fromkeys(self.stale, "stale") | {each: "conflict" for pair in self.conflicts for each in pair}

    @cached_property
    def troubled(self) -> dict[Address, str]:
        return {decision.mark.address: trouble for decision, trouble in self._left_out.items()}

    def on(self, *addresses: Address) -> list[tuple[Decision, str]]:
        """Every mark on those instances, with what is wrong with it."""
        wanted = {address._replace(deposed=address.deposed and "deposed") for address in addresses}
        marks = [*((each, "") for each in self.holding), *self._left_out.items()]
        return [pair for pair in marks if pair[0].mark.address in wanted]


class Bookkeeper:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._read: dict[str, list[tuple[Decision, bool]]] = {}

    def _decisions(self, entry: Entry) -> list[tuple[Decision, bool]]:
        """An entry's marks, and whether each still fits. Its moves depend on each other, so they go stale together."""
        if entry.id not in self._read:
            try:
                marks = [parse_mark(text) for text in entry.marks]
            except TriageError:
                marks = []  # a kind of mark from a later version
            bases = [*entry.bases, *[""] * len(marks)]
            fits = [
                not made_for or made_for == basis(self._unit, mark)
                for mark, made_for in zip(marks, bases, strict=False)
            ]
            moves_fit = all(fit for mark, fit in zip(marks, fits, strict=True) if mark.kind is Kind.MOVE)
            self._read[entry.id] = [
                (Decision(mark, entry.author, entry.time, entry.note), moves_fit if mark.kind is Kind.MOVE else fit)
                for mark, fit in zip(marks, fits, strict=True)
            ]
        return self._read[entry.id]

    def ledger(self, entries: list[Entry]) -> Ledger:
        ledger = Ledger()
        standing: list[tuple[Decision, bool]] = []
        for entry in entries:
            if entry.kind == "note":
                ledger.notes.setdefault(entry.address, []).append(entry)
            elif entry.kind in ("mark", "unmark"):
                named = {decision.mark for decision, _ in self._decisions(entry)}
                standing = [each for each in standing if each[0].mark not in named]  # made again, or taken off
                standing += self._decisions(entry) if entry.kind == "mark" else []
        ledger.stale = [decision for decision, fits in standing if not fits]
        by_address: dict[Address, list[Decision]] = {}
        for decision in (decision for decision, fits in standing if fits):
            by_address.setdefault(decision.mark.address, []).append(decision)
        ledger.conflicts = [
            (one, other)
            for decisions in by_address.values()
            for one, other in combinations(decisions, 2)
            if one.author != other.author and _contradict(one.mark, other.mark)
        ]
        disputed = {decision for pair in ledger.conflicts for decision in pair}
        # Half of an ordered set of moves would do harm.
        halted = {(each.author, each.time) for each in disputed if each.mark.kind is Kind.MOVE}
        ledger.holding = [
            decision
            for decision, fits in standing
            if fits and decision not in disputed
            if not (decision.mark.kind is Kind.MOVE and (decision.author, decision.time) in halted)
        ]
        # A note on a row explains the marks on it that were made without one.
        ledger.holding = [self._with_note(decision, ledger) for decision in ledger.holding]
        return ledger

    @staticmethod
    def _with_note(decision: Decision, ledger: Ledger) -> Decision:
        notes = ledger.notes.get(str(decision.mark.address)) if ledger.notes and not decision.note else None
        own = [entry.note for entry in notes or () if entry.author == decision.author]
        return Decision(decision.mark, decision.author, decision.time, own[-1]) if own else decision
