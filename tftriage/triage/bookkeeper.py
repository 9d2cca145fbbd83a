"""Writing marks and notes to the journal, and keeping each unit's ledger in step with it."""

import getpass
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from tftriage.common.errors import TriageError
from tftriage.common.text import listing
from tftriage.fixes.kinds.table import parse_mark
from tftriage.fixes.marks import Decision, Kind, Mark
from tftriage.journal.entry import EntryKind, JournalEntry, in_force, new_id, redoable
from tftriage.journal.store import Journal
from tftriage.model.address import Address
from tftriage.triage.fingerprint import fingerprint
from tftriage.triage.inputs import Inputs
from tftriage.triage.ledger import LedgerReader
from tftriage.triage.own_edit import patch_mark, reads_a_file
from tftriage.triage.unit import Unit


def _login() -> str:
    try:
        return os.environ.get("TFTRIAGE_AUTHOR") or os.environ.get("SUDO_USER") or getpass.getuser()
    except (OSError, KeyError):
        return "someone"


def unit_holding(units: list[Unit], addresses: list[Address]) -> Unit:
    """The one unit that changes any of these instances or, failing that, the one that has any."""
    if len(units) == 1:
        return units[0]
    holding = [unit for unit in units if any(map(unit.fixer.change_at, addresses))]
    if not holding:
        raise TriageError(f"{addresses[0]} is in no unit.")
    changing = [unit for unit in holding if any(address in unit.findings for address in addresses)]
    candidates = changing or holding
    if len(candidates) > 1:
        raise TriageError(f"{addresses[0]} is in {listing([unit.name for unit in holding])}. Choose one with --unit.")
    return candidates[0]


def _patch_marks(units: list[Unit], patch: Path | None) -> list[str]:
    """A mark needs an instance, so a patch is filed under the plan's first change."""
    if patch is None:
        return []
    if len(units) > 1:
        raise TriageError("--try takes one plan. Choose it with --unit.")
    if not units[0].findings:
        raise TriageError("The plan changes nothing, so there is nothing for --try to fix.")
    return [str(patch_mark(next(iter(units[0].findings)), patch))]


class Bookkeeper:
    """The only writer of the journal. After each read or write it gives every unit its new ledger."""

    def __init__(self, units: list[Unit], inputs: Inputs, earlier: "Bookkeeper | None" = None) -> None:
        """After a reload, `earlier` is the bookkeeper whose journal this one carries on."""
        self._readers = {unit: LedgerReader(partial(fingerprint, unit)) for unit in units}
        self._units, self._given_marks = units, [*inputs.marks, *_patch_marks(units, inputs.patch)]
        self._is_host = inputs.may_run_engine
        self.author = inputs.author or _login()
        self._supposed: list[JournalEntry] = []
        if earlier is None:
            self.session_id = new_id()
            self.journal = Journal(inputs.journal_file)
            # Marks given with --mark count as entries, but are never written.
            self._given = [self._mark_entry(unit, marks, "") for unit, marks in self.by_unit(self._given_marks).items()]
        else:
            self.session_id, self.journal, self._given = earlier.carried_over()
        self._update_ledgers()

    def carried_over(self) -> tuple[str, Journal, list[JournalEntry]]:
        """What outlives a reload: the session's id, the journal, and the marks given with --mark."""
        return self.session_id, self.journal, self._given

    def by_unit(self, texts: Sequence[str]) -> dict[Unit, list[Mark]]:
        """Parse marks, and find the unit that each is about."""
        found: dict[Unit, list[Mark]] = {}
        for mark in map(parse_mark, texts):
            addresses = [mark.address, mark.target] if mark.target else [mark.address]
            addresses += [address for unit in self._units for address in unit.fixer.instances_of(mark)]
            found.setdefault(unit_holding(self._units, addresses), []).append(mark)
        return found

    def refresh(self) -> bool:
        """Take in what others have written. Returns whether there was any."""
        has_news = self.journal.refresh()
        if has_news:
            self._update_ledgers()
        return has_news

    def check_given_marks(self) -> None:
        for unit, marks in self.by_unit(self._given_marks).items():
            self._check(unit, marks)

    def mark(self, unit: Unit, marks: list[Mark], note: str) -> None:
        self.refresh()
        if not self._is_host and any(map(reads_a_file, marks)):
            raise TriageError("Only the host can try a patch, since it is read from their machine.")
        self._check(unit, marks)
        self._record(self._mark_entry(unit, marks, note))

    def suppose(self, unit: Unit, marks: list[Mark]) -> None:
        """Let marks count after all the others, without writing them."""
        self._supposed.append(self._mark_entry(unit, marks, ""))
        self._update_ledgers()

    def unmark(self, unit: Unit, marks: list[Mark]) -> list[Mark]:
        """Returns the marks that came off: a move takes its whole batch with it."""
        marks = unit.ledger.with_their_batches(marks)
        self._record(replace(self._entry(EntryKind.UNMARK, unit.name), marks=tuple(map(str, marks))))
        return marks

    def note(self, unit: Unit, row: str, text: str) -> None:
        self._record(replace(self._entry(EntryKind.NOTE, unit.name), address=row, note=unit.masker.text(text)))

    def undo(self, other_sessions: set[str]) -> JournalEntry | None:
        """Returns the entry that was undone, if one of ours was left."""
        self.refresh()
        own = self._own(in_force(self.journal.entries), other_sessions)
        if not own:
            return None
        self._record(replace(self._entry(EntryKind.UNDO), target=own[-1].id))
        return own[-1]

    def redo(self, other_sessions: set[str]) -> JournalEntry | None:
        """Returns the entry that stands again, if there was one to redo."""
        self.refresh()
        target = redoable(self._own(self.journal.entries, other_sessions))
        if not target:
            return None
        self._record(replace(self._entry(EntryKind.REDO), target=target))
        return next((entry for entry in self.journal.entries if entry.id == target), None)

    def _own(self, entries: list[JournalEntry], other_sessions: set[str]) -> list[JournalEntry]:
        """Two people may share a login. While the other's session is open, its entries are not ours."""
        return [entry for entry in entries if entry.author == self.author and entry.session not in other_sessions]

    def _check(self, unit: Unit, marks: list[Mark]) -> None:
        """Refuse marks that cannot be written on top of those that hold."""
        new, addresses = set(marks), {mark.address for mark in marks}
        kept = []
        for decision in unit.ledger.holding:
            # Someone else's mark on the same instance makes a conflict to show, not a reason to refuse.
            is_rival = decision.author != self.author and decision.mark.address in addresses
            if decision.mark not in new and not is_rival:
                kept.append(decision)
        for mark, refusal in unit.fixer.work_out([*kept, *map(Decision, marks)]).refusals():
            if mark in new and not _only_lacks_source(unit, mark):
                raise TriageError(refusal)

    def _entry(self, kind: EntryKind, unit_name: str = "") -> JournalEntry:
        return JournalEntry(kind.value, self.author, self.session_id, unit_name)

    def _mark_entry(self, unit: Unit, marks: list[Mark], note: str) -> JournalEntry:
        return replace(
            self._entry(EntryKind.MARK, unit.name),
            marks=tuple(map(str, marks)),
            fingerprints=tuple(fingerprint(unit, mark) for mark in marks),
            note=unit.masker.text(note) if note else "",
        )

    def _record(self, entry: JournalEntry) -> None:
        self.journal.append(entry)
        self._update_ledgers()

    def _update_ledgers(self) -> None:
        entries = [*self._given, *in_force(self.journal.entries), *self._supposed]
        for unit, reader in self._readers.items():
            unit.set_ledger(reader.read([entry for entry in entries if entry.unit == unit.name]))


def _only_lacks_source(unit: Unit, mark: Mark) -> bool:
    """Without the configuration an edit of it cannot be written, but what it would do can still be predicted."""
    if unit.config.has_source or mark.kind not in (Kind.IGNORE, Kind.PIN):
        return False
    return unit.fixer.change_at(mark.address) is not None
