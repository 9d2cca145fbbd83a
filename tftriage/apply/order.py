"""The order of a plan's apply, and what follows if some of its steps fail."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from tftriage.apply.waits import Waits
from tftriage.model.address import Address
from tftriage.model.apply import ApplyNote, ApplyOutcome, ApplyStep, Interruption, Likelihood, StepKind, Stop
from tftriage.model.change import Action, Change
from tftriage.planning.recorded import RecordedPlan
from tftriage.planning.scenario import Links

if TYPE_CHECKING:
    from tftriage.apply.edges import ApplyEdges


class ApplyOrder:
    """Which steps wait for which. Nothing is built until a question needs it."""

    def __init__(self, recorded: RecordedPlan, links: Links | None = None) -> None:
        """`links` stand in for source that is missing."""
        self.plan, self._config = recorded.plan, recorded.config
        self._waits = Waits(recorded, links or recorded.scenario.links)

    @cached_property
    def _edges(self) -> ApplyEdges:
        from tftriage.apply.edges import ApplyEdges

        return ApplyEdges(self.plan, self._waits)

    @property
    def is_exact(self) -> bool:
        """False if source or stored dependencies are missing. Then more steps may wait than we know of."""
        has_steps = bool(self._edges.steps)
        return not (has_steps and (self._waits.lacks_source or self._waits.lacks_state))

    @cached_property
    def rounds(self) -> dict[ApplyStep, int]:
        """Every step, in an order that the engine may take, with the length of the longest chain of steps before it."""
        steps = self._edges.steps
        rounds = self._edges.graph.rounds(steps)
        return {step: rounds[step] for step in sorted(steps, key=rounds.__getitem__)}

    def guesses_when_destroyed(self, change: Change) -> bool:
        """Whether it is a plain destroy whose `create_before_destroy` only the state, which we lack, could tell."""
        return change.action is Action.DELETE and not change.address.deposed and self.plan.state is None

    @cached_property
    def rests_on_no_guess(self) -> bool:
        """Whether it is exact, and no make waits for a destroy whose block is gone and whose place is guessed."""
        guessed = [
            ApplyStep(change.address, StepKind.DESTROY)
            for change in self.plan.pending
            if self.guesses_when_destroyed(change) and self._config.declaration(change.address.block) is None
        ]
        return self.is_exact and all(step.kind in (StepKind.DESTROY, StepKind.FORGET) for step in self.after(guessed))

    def precedes(self, first: ApplyStep, then: ApplyStep) -> bool:
        """Whether `then` cannot start until `first` has ended."""
        return self._edges.graph.precedes(first, then)

    def before(self, steps: Iterable[ApplyStep]) -> set[ApplyStep]:
        """The steps that any of these waits for, in one walk."""
        return {node for node in self._edges.graph.before(steps) if isinstance(node, ApplyStep)}

    def after(self, steps: Iterable[ApplyStep]) -> set[ApplyStep]:
        """The steps that wait for any of these, in one walk."""
        return {node for node in self._edges.graph.after(steps) if isinstance(node, ApplyStep)}

    def in_line_with(self, steps: Sequence[ApplyStep], most: int) -> dict[ApplyStep, list[Address]]:
        """For each step, the objects of a few of these that come before it, and of a few that come after it."""
        found = self._edges.graph.in_line_with(steps, most)
        return {
            node: [each.address for each in others if isinstance(each, ApplyStep)]
            for node, others in found.items()
            if isinstance(node, ApplyStep)
        }

    def outcome(
        self, stops: Iterable[Stop], interrupts: Iterable[Interruption] = (), notes: Iterable[ApplyNote] = ()
    ) -> ApplyOutcome:
        """Only what waits for a failed step is skipped. Every other step still runs, and nothing is rolled back."""
        stops = tuple(stops)
        if not stops:
            return ApplyOutcome(interrupts=tuple(interrupts), notes=tuple(notes))
        failing = {stop.step for stop in stops}
        sure = {stop.step for stop in stops if stop.likelihood is not Likelihood.MAY}
        skipped = self.after(failing)
        done = self._all_but(failing | skipped)
        left = _left_destroyed(done, self.rounds)
        left_if_sure = left if sure == failing else _left_destroyed(self._all_but(sure | self.after(sure)), self.rounds)
        in_doubt = left.keys() ^ left_if_sure.keys()
        started = {step.address for step in self.rounds if step not in skipped}
        return ApplyOutcome(
            stops=tuple(sorted(stops, key=lambda stop: self.rounds.get(stop.step, 0))),
            done=tuple(done),
            left_destroyed=tuple(left),
            not_reached=tuple(dict.fromkeys(step.address for step in self.rounds if step.address not in started)),
            interrupts=tuple(interrupts),
            notes=tuple(notes),
            may_be_left_destroyed=tuple(each for each in left | left_if_sure if each in in_doubt),
            is_order_exact=self.rests_on_no_guess,
        )

    def _all_but(self, left_out: set[ApplyStep]) -> dict[ApplyStep, None]:
        return {step: None for step in self.rounds if step not in left_out}


def _left_destroyed(done: Collection[ApplyStep], steps: Collection[ApplyStep]) -> dict[Address, None]:
    creates = (ApplyStep(step.address, StepKind.CREATE) for step in done if step.kind is StepKind.DESTROY)
    return {create.address: None for create in creates if create in steps and create not in done}
