"""One open triage: its units, and the journal of what people decide about them."""

import gc
import getpass
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from tftriage.common.errors import TriageError
from tftriage.common.text import listing, plural
from tftriage.engine.process import Progress
from tftriage.export.bundle import Bundle, BundleWriter
from tftriage.export.commands import state_commands
from tftriage.export.verification import Verification, Verifier
from tftriage.fixes.cautions import Cautions
from tftriage.fixes.marks import Decision, Kind, Mark, parse_mark
from tftriage.journal.entry import Entry, in_force, new_id, redoable
from tftriage.journal.store import Journal
from tftriage.masking.secrets import Secrets
from tftriage.model.address import Address
from tftriage.model.change import COUNTED
from tftriage.model.plan import Plan
from tftriage.triage.discovery import find_config, with_state
from tftriage.triage.inputs import Inputs
from tftriage.triage.ledger import Bookkeeper, Ledger, basis
from tftriage.triage.unit import Unit


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Loading makes millions of objects that all stay; collecting among them would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _login() -> str:
    try:
        return os.environ.get("TFTRIAGE_AUTHOR") or os.environ.get("SUDO_USER") or getpass.getuser()
    except (OSError, KeyError):
        return "someone"


def _chosen(plans: list[Plan], name: str | None) -> list[Plan]:
    chosen = [plan for plan in plans if name in (None, plan.unit)]
    if not chosen:
        raise TriageError(
            f"There is no unit {name}. Choose among {listing([plan.unit or '(one plan)' for plan in plans], 20)}."
        )
    return chosen


class Session:
    def __init__(self, inputs: Inputs, progress: Progress | None = None, before: "Session | None" = None) -> None:
        """`before` is the session that this one reloads, and whose journal it carries on."""
        self.inputs = inputs
        self.secrets: Secrets = before.secrets if before else Secrets()
        self.author: str = inputs.author or _login()
        self.id: str = before.id if before else new_id()
        with _collector_paused():
            self.units = self._load(progress or Progress())
        self.journal: Journal = before.journal if before else Journal(inputs.journal_file)
        self._bookkeepers = {unit: Bookkeeper(unit) for unit in self.units}
        self._given: list[Entry] = before._given if before else self._entries_for(inputs.marks)
        self.ledgers: dict[Unit, Ledger] = {}
        self._settle()

    def _load(self, progress: Progress) -> list[Unit]:
        inputs = self.inputs
        plans = _chosen(inputs.read_plans(progress), inputs.unit)
        earlier = inputs.reader(progress).read_path(inputs.previous) if inputs.previous else []
        for plan in earlier:
            self.secrets.collect(plan)
        units = []
        for plan in plans:
            progress.step(f"Tracing {plural(len(plan.pending), 'change')}" + (f" in {plan.unit}" if plan.unit else ""))
            alone = len(plans) == 1
            previous = next(
                (each for each in earlier if each.unit == plan.unit or len(earlier) == 1 == len(plans)), None
            )
            config = find_config(plan, inputs, only_plan=alone)
            units.append(Unit(with_state(plan, inputs, config, only_plan=alone), config, previous, self.secrets))
        return units

    def unit_with(self, *addresses: Address) -> Unit:
        if len(self.units) == 1:
            return self.units[0]
        holding = [unit for unit in self.units if any(map(unit.bench.change_at, addresses))]
        changing = [unit for unit in holding if any(address in unit.findings for address in addresses)]
        if len(changing or holding) != 1:
            where = (
                f"in {listing([unit.name for unit in holding])}. Choose one with --unit" if holding else "in no unit"
            )
            raise TriageError(f"{addresses[0]} is {where}.")
        return (changing or holding)[0]

    def by_unit(self, texts: Sequence[str]) -> dict[Unit, list[Mark]]:
        found: dict[Unit, list[Mark]] = {}
        for mark in map(parse_mark, texts):
            found.setdefault(self.unit_with(*filter(None, (mark.address, mark.target))), []).append(mark)
        return found

    def _entries_for(self, texts: Sequence[str]) -> list[Entry]:
        return [self._mark_entry(unit, marks, "") for unit, marks in self.by_unit(texts).items()]

    def _mark_entry(self, unit: Unit, marks: list[Mark], note: str) -> Entry:
        bases = tuple(basis(unit, mark) for mark in marks)
        return replace(
            self._entry("mark", unit), marks=tuple(map(str, marks)), bases=bases, note=self.secrets.scrub(note)
        )

    def _entry(self, kind: str, unit: Unit | None = None) -> Entry:
        return Entry(kind, self.author, self.id, unit.name if unit else "")

    def _settle(self) -> None:
        entries = [*self._given, *in_force(self.journal.entries)]
        for unit in self.units:
            own = [entry for entry in entries if entry.unit == unit.name]
            self.ledgers[unit] = self._bookkeepers[unit].ledger(own)
            if self.ledgers[unit].holding != unit.decisions:
                unit.decide(self.ledgers[unit].holding)

    def refresh(self) -> bool:
        """Take in what others have written. Returns whether there was any."""
        if changed := self.journal.refresh():
            self._settle()
        return changed

    def _record(self, entry: Entry) -> None:
        self.journal.append(entry)
        self._settle()

    def check_given_marks(self) -> None:
        for unit, marks in self.by_unit(self.inputs.marks).items():
            self._check(unit, marks, unit.decisions)

    def _check(self, unit: Unit, marks: list[Mark], standing: list[Decision]) -> None:
        """Refuse what cannot be written. Without the configuration, an edit of it can still be predicted."""
        new, addresses = set(marks), {mark.address for mark in marks}
        # Someone else's mark on the same instance makes a conflict to show, not a reason to refuse.
        kept = [
            d for d in standing if d.mark not in new and (d.author == self.author or d.mark.address not in addresses)
        ]
        for step in unit.bench.work_out([*kept, *map(Decision, marks)]).steps:
            mark = step.decision.mark
            is_foreseeable = not unit.config.has_source and mark.kind in (Kind.IGNORE, Kind.PIN)
            if step.refusal and mark in new and not (is_foreseeable and unit.bench.change_at(mark.address)):
                raise TriageError(f"{mark} cannot be written: {step.refusal}.")

    def mark(self, unit: Unit, marks: list[Mark], note: str = "") -> None:
        self.refresh()
        self._check(unit, marks, unit.decisions)
        self._record(self._mark_entry(unit, marks, note))

    def unmark(self, unit: Unit, marks: list[Mark]) -> None:
        self._record(replace(self._entry("unmark", unit), marks=tuple(map(str, marks))))

    def note(self, unit: Unit, row: str, text: str) -> None:
        self._record(replace(self._entry("note", unit), address=row, note=self.secrets.scrub(text)))

    def _own(self, entries: list[Entry], present: set[str]) -> list[Entry]:
        """Two people may share a login; while the other is `present`, their entries are not ours."""
        return [entry for entry in entries if entry.author == self.author and entry.session not in present]

    def undo(self, present: set[str]) -> Entry | None:
        self.refresh()
        last = next(reversed(self._own(in_force(self.journal.entries), present)), None)
        if last:
            self._record(replace(self._entry("undo"), target=last.id))
        return last

    def redo(self, present: set[str]) -> Entry | None:
        self.refresh()
        target = redoable(self._own(self.journal.entries, present))
        if target:
            self._record(replace(self._entry("redo"), target=target))
        return next((entry for entry in self.journal.entries if entry.id == target), None)

    @property
    def has_marks(self) -> bool:
        return any(unit.decisions for unit in self.units)

    def summary(self, *, predicted: bool = False) -> dict[str, int]:
        counts = [(unit.prediction if predicted else unit.plan).summary() for unit in self.units]
        return {str(action): sum(each[action] for each in counts) for action in COUNTED}

    def warnings(self, *, of_marks: bool = True) -> list[str]:
        found = []
        for unit in self.units:
            texts = [*unit.warnings, *self.ledgers[unit].warnings(), *unit.remedy.refusals]
            texts += Cautions(unit.bench, unit.remedy, unit.prediction).all() if of_marks else []
            found += [f"{unit.name}: {text}" if len(self.units) > 1 else text for text in texts]
        if self.journal.damaged_lines:
            found.append(f"Skipped {plural(self.journal.damaged_lines, 'damaged line')} of {self.journal.path}.")
        return [self.secrets.scrub(text) for text in found]

    def command_for(self, unit: Unit, marks: list[Mark]) -> str:
        """One shell line for a fix: the engine's own commands if they are all that it takes, else an export."""
        remedy = unit.bench.work_out(list(map(Decision, marks)))
        if remedy.state_edits and not remedy.config.edited and all(edit.kind != "set" for edit in remedy.state_edits):
            return " && ".join(state_commands(remedy, unit.plan.engine))
        words = ["tftriage", "export", str(self.inputs.plan or "PLAN"), "--out", "tftriage-bundle"]
        words += ["--config", str(unit.config.root)] if unit.config.root else []
        words += ["--unit", unit.name] if len(self.units) > 1 else []
        return shlex.join(words + [word for mark in marks for word in ("--mark", str(mark))])

    def verify(
        self, progress: Progress, arguments: Sequence[str] = (), *, refresh: bool = True
    ) -> dict[Unit, Verification]:
        if not self.has_marks:
            raise TriageError("There are no marks to verify. Make some in the app, or give --mark.")
        arguments = arguments or self.inputs.plan_arguments or ()
        return {
            unit: Verifier(unit.bench, unit.remedy, progress).verify(self.inputs.engine, arguments, refresh=refresh)
            for unit in self.units
            if unit.decisions
        }

    def export(self, folder: Path) -> list[Bundle]:
        """With several units, each gets a bundle in a folder of its own."""
        if not self.has_marks:
            raise TriageError("There are no marks to export. Make some in the app, or give --mark.")
        bundles, taken = [], set()
        for unit in filter(lambda unit: unit.decisions, self.units):
            name = "/".join(re.sub(r"[^\w.@-]|^\.", "_", part) for part in unit.name.split("/") if part) or "_"
            while name in taken:
                name += "_"
            taken.add(name)
            notes = [
                f"{row} ({entry.author}, {entry.time}): {self.secrets.scrub(entry.note)}"
                for row, entries in self.ledgers[unit].notes.items()
                for entry in entries
            ]
            target = folder / name if len(self.units) > 1 else folder
            plan_file = Path(unit.plan.name) if self.inputs.plan else None
            bundles.append(BundleWriter(unit.bench, unit.remedy, target, plan_file).write(notes))
        return bundles
