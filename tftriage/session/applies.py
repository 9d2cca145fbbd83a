"""What applying one unit's plan comes to: as it is, with the marks, and if the steps that a person names fail."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tftriage.apply.forecast import ApplyForecast
from tftriage.apply.order import ApplyOrder
from tftriage.common.bugs import Bug, contained
from tftriage.marks.fix import Fix
from tftriage.model.address import Address
from tftriage.model.apply import (
    ApplyNote,
    ApplyOutcome,
    ApplyStep,
    Likelihood,
    NoteKind,
    StepKind,
    Stop,
    StopKind,
    steps_of,
)
from tftriage.model.change import Action, Change
from tftriage.model.plan import Plan
from tftriage.origins.guards import lifted_guards
from tftriage.origins.origins import Origins
from tftriage.planning.applying import old_values
from tftriage.planning.objects import Objects
from tftriage.planning.planned import plan_of, quickly_revised
from tftriage.planning.recorded import RecordedPlan
from tftriage.planning.scenario import Scenario
from tftriage.values.plain import Plain

if TYPE_CHECKING:
    from tftriage.apply.aftermath import Aftermath
    from tftriage.marks.hold import Hold

_ABOUT_RECOVERY = (NoteKind.RECOVERABLE, NoteKind.UNRECOVERABLE)
_SUPPOSED = "It is assumed to fail."


class PlanApply:
    """The apply of one plan, real or predicted."""

    def __init__(self, forecast: ApplyForecast, origins: Origins, logged: ApplyOutcome | None = None) -> None:
        """`logged` is what a log shows that it did. Then nothing is forecast."""
        self.order, self.logged = forecast.order, logged
        self._forecast, self._origins = forecast, origins
        self._outcomes: dict[tuple[ApplyStep, ...], ApplyOutcome | Bug] = {}
        self._may_lack_guards = True

    def take_over(self, earlier: PlanApply, revised: Sequence[Address]) -> None:
        """Judge only what the `revised` changes touch. The plans start from the same objects, and differ only there."""
        self._forecast.take_over(earlier._forecast, revised)
        changes = filter(None, map(self.order.plan.changes.get, revised))
        self._may_lack_guards = bool(earlier._lifted_guards) or any(lifted_guards(self._origins, changes))

    @cached_property
    def _lifted_guards(self) -> list[ApplyNote]:
        return list(lifted_guards(self._origins, self.order.plan.pending)) if self._may_lack_guards else []

    def has_step(self, step: ApplyStep) -> bool:
        change = self.order.plan.changes.get(step.address)
        return change is not None and step in steps_of(change)

    def outcome(self, supposed: Sequence[ApplyStep] = ()) -> ApplyOutcome | Bug:
        """A supposed step that this plan lacks is left out."""
        if self.logged:
            return self._logged_with_notes(self.logged)
        failing = tuple(filter(self.has_step, supposed))
        if failing not in self._outcomes:
            self._outcomes[failing] = contained(self._work_out, failing)
        return self._outcomes[failing]

    def _logged_with_notes(self, logged: ApplyOutcome) -> ApplyOutcome:
        """They say whether the data of what the log shows destroyed can come back."""
        destroyed = [self.order.plan.changes[address] for address, kind in logged.done if kind is StepKind.DESTROY]
        notes = contained(lambda: [note for change in destroyed for note in self._forecast.notes_on(change)])
        if isinstance(notes, Bug):
            return logged
        return replace(logged, notes=tuple(note for note in notes if note.kind in _ABOUT_RECOVERY))

    def _work_out(self, failing: tuple[ApplyStep, ...]) -> ApplyOutcome:
        supposed = [Stop(step, StopKind.OTHER, Likelihood.MUST, _SUPPOSED, is_supposed=True) for step in failing]
        return self._forecast.outcome(supposed, self._lifted_guards)


class UnitApply:
    """Gives the apply of a unit's plan, and that of the plan which its marks predict."""

    def __init__(self, origins: Origins, aftermath: Aftermath | None) -> None:
        self._origins, self._explanation = origins, origins.explanation
        self._logged = aftermath.outcome if aftermath else None
        self.supposed: tuple[ApplyStep, ...] = ()
        self._marked: tuple[Fix, PlanApply | Bug] | None = None

    def suppose(self, steps: Iterable[ApplyStep]) -> None:
        self.supposed = tuple(dict.fromkeys(steps))

    @cached_property
    def planned(self) -> PlanApply:
        return PlanApply(self._explanation.forecast, self._origins, self._logged)

    def with_marks(self, fix: Fix) -> PlanApply | Bug:
        if not fix.steps or self._logged:
            return self.planned
        if self._marked is None or self._marked[0] is not fix:
            self._marked = fix, contained(self._predicted, fix)
        return self._marked[1]

    def _predicted(self, fix: Fix) -> PlanApply:
        scenario, is_edited = fix.scenario, fix.scenario != self._explanation.scenario
        if not is_edited and fix.hold is None:
            return self.planned
        plan, revised = self._planned(scenario) if is_edited else (self._explanation.plan, [])
        if fix.hold:
            plan = _without_held(plan, fix.hold)
        made_from = Scenario(scenario.config, scenario.variables, Objects(plan), scenario.options, scenario.workspace)
        recorded = RecordedPlan(plan, made_from, self._explanation.facts)
        predicted = PlanApply(ApplyForecast(recorded, ApplyOrder(recorded, scenario.links)), self._origins)
        if revised is not None:
            held = (*fix.hold.held, *fix.hold.waiting) if fix.hold else ()
            predicted.take_over(self.planned, [*revised, *held])
        return predicted

    def _planned(self, scenario: Scenario) -> tuple[Plan, list[Address] | None]:
        """The plan, and where it differs from the real one. None in place of that if it starts from other objects."""
        real, planner = self._explanation.plan, self._explanation.scenarios.planner(scenario)
        prediction = self._explanation.predict(scenario)
        if prediction.revalued is not None:
            revised = quickly_revised(planner, prediction)
            return real.with_revised(revised), list(revised)
        plan, reached = plan_of(planner), planner.addresses()
        has_same_objects = all(_object_at(plan, address) == _object_at(real, address) for address in reached)
        return plan, reached if has_same_objects else None


def _object_at(plan: Plan, address: Address) -> Plain:
    change = plan.changes.get(address)
    return change.before if change and change.action is not Action.CREATE else None


def _without_held(plan: Plan, hold: Hold) -> Plan:
    """What is held stays as it is, and so still uses what it uses now."""
    changes = dict(plan.changes)
    for address in (*hold.held, *hold.waiting):
        change = changes.get(address)
        if change and change.action is Action.CREATE:
            del changes[address]
        elif change:
            changes[address] = Change(address, Action.NOOP, partial(old_values, change), tainted=change.tainted)
    return replace(plan, changes=changes)
