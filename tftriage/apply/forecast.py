"""Where the apply of a plan will stop, what it will interrupt, and what cannot be restored afterwards."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from tftriage.apply.backup_first import ENOUGH_OTHERS, backup_of_object, with_backup_first
from tftriage.apply.evidence import HazardEvidence
from tftriage.apply.hazard import Hazard, sentences
from tftriage.apply.interruptions import Interruptions
from tftriage.apply.names import NameClashes
from tftriage.apply.notes import notes_on
from tftriage.apply.order import ApplyOrder
from tftriage.apply.refusals import Refusals
from tftriage.apply.uses import Uses
from tftriage.model.address import Address
from tftriage.model.apply import ApplyNote, ApplyOutcome, ApplyStep, Interruption, Likelihood, NoteKind, StepKind, Stop
from tftriage.model.change import Action, Change
from tftriage.planning.recorded import RecordedPlan
from tftriage.providers.destroy_risk import DestroyRisk

_HIDDEN_SWITCH = "This input does not show the setting that decides whether this update interrupts."


class _Judgement(NamedTuple):
    """All that the forecast finds for one change."""

    hazards: list[Hazard]
    interruption: Interruption | None
    notes: list[ApplyNote]


class ApplyForecast:
    """Of a real plan or a scenario's. Each change is judged when it is first asked about."""

    def __init__(self, recorded: RecordedPlan, order: ApplyOrder | None = None) -> None:
        self.plan, self.order = recorded.plan, order or ApplyOrder(recorded)
        self._evidence = evidence = HazardEvidence(recorded, self.order)
        self._interruptions, self._names = Interruptions(evidence), NameClashes(evidence)
        self._finders = Refusals(evidence), Uses(evidence), self._names, self._interruptions
        self._hazards: dict[Change, list[Hazard]] = {}
        self._judged: dict[Change, _Judgement | None] = {}  # None if there is nothing to tell

    def take_over(self, earlier: ApplyForecast, revised: Collection[Address]) -> None:
        """Keep what still holds of another forecast, so that only what the `revised` changes touch is judged again.

        The two plans must start from the same objects, and have the very same changes at all other addresses.
        """
        if self._evidence.take_over(earlier._evidence):
            self._judged = dict(earlier._judged)
            for change in filter(None, earlier._evidence.resting_on(revised)):
                self._judged.pop(change, None)

    def hazards_of(self, change: Change) -> list[Hazard]:
        """All that is in the way of a change's steps, whether or not the apply gets that far. The surest come first."""
        if change not in self._hazards:
            self._evidence.judged = change
            found = (hazard for finder in self._finders for hazard in finder.of(change))
            self._hazards[change] = sorted(found, key=lambda hazard: hazard.stop.likelihood is Likelihood.MAY)
        return self._hazards[change]

    def must_fail(self, change: Change) -> bool:
        return any(hazard.stop.likelihood is Likelihood.MUST for hazard in self.hazards_of(change))

    def interruption_of(self, change: Change) -> Interruption | None:
        return self._interruptions.interruption(change)

    def takeovers_of(self, change: Change) -> list[ApplyNote]:
        """Why the change's new object may be gone when the apply ends."""
        return list(self._names.takeovers(change))

    def notes_on(self, change: Change) -> list[ApplyNote]:
        notes = self.takeovers_of(change)
        if change.action is Action.CREATE:
            return notes
        notes += notes_on(self._evidence, change)
        is_unclear = not self.plan.capabilities.has_exact_values or self.plan.preview
        if is_unclear and self._interruptions.is_undecided(change) and not self.interruption_of(change):
            notes.append(ApplyNote(change.address, NoteKind.UNCHECKED, _HIDDEN_SWITCH))
        return notes

    def _judge(self, change: Change) -> _Judgement | None:
        self._evidence.judged = change
        found = _Judgement(self.hazards_of(change), self.interruption_of(change), self.notes_on(change))
        return found if any(found) else None

    @cached_property
    def _judgements(self) -> list[_Judgement]:
        judged, pending = self._judged, self.plan.pending
        judged.update({change: self._judge(change) for change in pending if change not in judged})
        return list(filter(None, map(judged.get, pending)))

    @cached_property
    def hazards(self) -> list[Hazard]:
        return [hazard for each in self._judgements for hazard in each.hazards]

    @cached_property
    def _data_lost_in_line(self) -> dict[ApplyStep, list[Address]]:
        """For each step, some objects with data whose destroys wait for it, or are done so that it can run."""
        facts, config = self._evidence.facts, self._evidence.config
        destroyed = filter(self._evidence.is_removed, self.plan.pending)
        lost = (
            each for each in destroyed if DestroyRisk(facts, each, config.declaration(each.address.block)).holds_data
        )
        return self.order.in_line_with([ApplyStep(each.address, StepKind.DESTROY) for each in lost], ENOUGH_OTHERS)

    def _with_backup_first(self, stop: Stop) -> Stop:
        of_object = backup_of_object(self._evidence.facts, self.plan.changes[stop.step.address])
        return with_backup_first(stop, of_object, self._data_lost_in_line.get(stop.step, ()))

    def outcome(self, supposed: Iterable[Stop] = (), notes: Iterable[ApplyNote] = ()) -> ApplyOutcome:
        """With the `supposed` steps failing too. A stop or an interruption that the apply cannot reach is left out."""
        by_step: dict[ApplyStep, list[Stop]] = {}
        for hazard in self.hazards:
            by_step.setdefault(hazard.stop.step, []).append(hazard.stop)
        stops = {step: self._with_backup_first(_as_one(each)) for step, each in by_step.items()}
        for stop in supposed:
            if stop.step not in stops or stops[stop.step].likelihood is Likelihood.MAY:
                stops[stop.step] = stop
        failing = {step for step, stop in stops.items() if stop.likelihood is not Likelihood.MAY}
        unreached = self.order.after(failing) if failing else set()
        undone = failing | unreached
        interruptions = (each.interruption for each in self._judgements if each.interruption)
        return self.order.outcome(
            (stop for step, stop in stops.items() if step not in unreached or stop.is_supposed),
            (each for each in interruptions if ApplyStep(each.address, StepKind.UPDATE) not in undone),
            [*(note for each in self._judgements for note in each.notes), *notes],
        )


def _each_once(texts: Iterable[str]) -> str:
    return sentences(*dict.fromkeys(each for text in texts for each in re.split(r"(?<=\.) (?=[A-Z])", text)))


def _as_one(stops: list[Stop]) -> Stop:
    """The first stop of a step, with the sentences of the others that are as sure, since each must be lifted."""
    alike = [stop for stop in stops if stop.likelihood is stops[0].likelihood]
    return replace(
        stops[0],
        reason=_each_once(stop.reason for stop in alike),
        remedy=_each_once(stop.remedy for stop in alike),
        attributes=tuple(dict.fromkeys(path for stop in alike for path in stop.attributes)),
        others=tuple(dict.fromkeys(other for stop in alike for other in stop.others)),
    )
