"""The marks and notes on one unit, and what they come to."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from tftriage.fixes.marks import Decision, Kind, Mark
from tftriage.model.address import Address
from tftriage.triage.ledger import Trouble
from tftriage.triage.unit import Unit
from tftriage.triage.views.change import ChangeView
from tftriage.triage.views.fixes import HoldingView, PredictionView


class DecisionView(NamedTuple):
    """A mark, with who made it, when and why."""

    mark: Mark
    author: str
    time: str
    note: str
    trouble: Trouble | None  # why it is left out, if it is


class NoteView(NamedTuple):
    row: str
    author: str
    time: str
    text: str


class MarksView:
    """A unit's marks and notes at one moment. After a write to the journal, `UnitView.marks` gives a new one."""

    def __init__(self, unit: Unit) -> None:
        self._masker, self._ledger, self._fix = unit.masker, unit.ledger, unit.fix
        self._prediction = PredictionView(unit.prediction)
        self._places = {each.mark: unit.fixer.instances_of(each.mark) for each in unit.ledger.standing}
        self._troubles = {
            place: trouble for each, trouble in unit.ledger.troubles.items() for place in self._places[each.mark]
        }
        self._last_kinds: dict[Address, Kind] = {}
        for decision in unit.ledger.holding:
            for place in self._places[decision.mark]:
                change = unit.fixer.change_at(place)
                self._last_kinds[change.address if change else place] = decision.mark.kind

    @property
    def count(self) -> int:
        """How many marks hold."""
        return len(self._ledger.holding)

    @property
    def stale_count(self) -> int:
        return len(self._ledger.stale)

    @property
    def prediction(self) -> PredictionView:
        return self._prediction

    @property
    def holding(self) -> HoldingView | None:
        """None unless a `hold` mark leaves a change out."""
        holding = self._fix.holding
        if holding is None:
            return None
        return HoldingView(holding.held, holding.waiting, holding.arguments, self._fix.plan_command())

    @cached_property
    def _left_out(self) -> frozenset[Address]:
        holding = self._fix.holding
        return frozenset((*holding.held, *holding.waiting) if holding else ())

    def is_held(self, address: Address) -> bool:
        """Whether a `hold` mark leaves it out of the next plan, by name or because it must wait."""
        return address in self._left_out

    def decisions(self) -> list[DecisionView]:
        """The marks that hold, in order."""
        return [self._decision(each, None) for each in self._ledger.holding]

    def decisions_on(self, addresses: Iterable[Address]) -> list[DecisionView]:
        """The marks on these instances: those that hold, then those that are stale or in conflict."""
        # A mark names a deposed object without its key.
        wanted = {address._replace(deposed="deposed") if address.deposed else address for address in addresses}
        marks = {mark for mark, places in self._places.items() if not wanted.isdisjoint(places)}
        found = [self._decision(each, None) for each in self._ledger.holding if each.mark in marks]
        for decision, trouble in self._ledger.troubles.items():
            if decision.mark in marks:
                found.append(self._decision(decision, trouble))
        return found

    def _decision(self, decision: Decision, trouble: Trouble | None) -> DecisionView:
        return DecisionView(decision.mark, decision.author, decision.time, self._masker.text(decision.note), trouble)

    def last_kind_on(self, address: Address) -> Kind | None:
        """The kind of the last mark that holds on this instance."""
        return self._last_kinds.get(address)

    def trouble_on(self, address: Address) -> Trouble | None:
        return self._troubles.get(address)

    def notes(self) -> list[NoteView]:
        return [note for row in self._ledger.notes for note in self.notes_on(row)]

    def notes_on(self, row: str) -> list[NoteView]:
        entries = self._ledger.notes.get(row, [])
        return [NoteView(row, entry.author, entry.time, self._masker.text(entry.note)) for entry in entries]

    def is_reviewed(self, change: ChangeView) -> bool:
        """Whether someone has decided about it or about all its roots, or the marks change what happens to it."""
        marked = self._last_kinds
        if not marked:
            return False
        if change.address in marked or self.prediction.differs_at(change.address):
            return True
        roots = change.roots
        return 0 < len(roots) <= len(marked) and all(root in marked for root in roots)

    def warnings(self, *, refusals: bool = True, cautions: bool = True) -> list[str]:
        """About marks that are left out. `refusals` adds those that cannot be written, `cautions` what marks cost."""
        texts = self._ledger.warnings()
        if refusals:
            texts += [text for _, text in self._fix.refusals()]
        if cautions:
            texts += self._fix.cautions()
        return list(map(self._masker.text, texts))

    def state_commands(self) -> list[str]:
        """The engine's own commands for the state edits that an export would write."""
        return list(map(self._masker.text, self._fix.state_commands()))

    def patch(self) -> str:
        """The patch that an export would write, to read and not to apply."""
        return self._masker.source(self._fix.patch())
