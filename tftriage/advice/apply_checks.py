"""What some marks mean for the apply: whether it must fail, or destroys what a live object still uses.

Only the changes that the marks touch are judged, so a check costs as much as they reach.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, partial
from itertools import chain

from tftriage.apply.hazard import Hazard
from tftriage.apply.live_uses import LiveUses
from tftriage.causes.explanation import Explanation
from tftriage.marks.caution import Caution, CautionCode
from tftriage.marks.fix import Fix
from tftriage.marks.kinds.table import kind_of
from tftriage.marks.leftovers import stranded
from tftriage.marks.traits import Remedy
from tftriage.marks.trials import Trials
from tftriage.model.address import Address
from tftriage.model.apply import Likelihood, NoteKind, StepKind
from tftriage.model.change import Action, Change, Values
from tftriage.planning.outcome import PlannedChange
from tftriage.planning.prediction import Prediction
from tftriage.planning.scenario import Scenario

_STAYING = (Action.NOOP, Action.UPDATE)
_KEPT_CHECKS = 256  # a report takes turns among the marks on all the blocks of a repeated module


@dataclass(frozen=True)
class _Marked:
    """A fix, equal to the others that come to the same."""

    fix: Fix = field(compare=False)
    scenario: Scenario
    prediction: Prediction
    moved: tuple[tuple[Address, Change], ...]  # each new address, with the change whose old object goes there
    accepted: tuple[Address, ...]
    same_action: tuple[Address, ...]  # marked, but predicted to fare as in the real plan


class ApplyChecks:
    """Of one explained plan."""

    def __init__(self, trials: Trials) -> None:
        self._trials, explanation = trials, trials.explanation
        self.live_uses = LiveUses(explanation.plan, explanation.facts)
        self.given_up_by = cache(self._given_up_by)
        self.unprotected_by = cache(self._unprotected_by)  # each accepted root asks again for all its followers
        self._check = lru_cache(maxsize=_KEPT_CHECKS)(partial(ApplyCheck, explanation, self))

    def of(self, fix: Fix) -> "ApplyCheck":
        """The same mark on each of a block's N instances gives one prediction, which is checked once."""
        prediction = self._trials.predict(fix)
        marks = [step.decision.mark for step in fix.steps]
        accepted = tuple(mark.address for mark in marks if kind_of(mark).remedy is Remedy.ACCEPTS)
        edited = (mark.address for mark in marks if kind_of(mark).remedy is not Remedy.ACCEPTS)
        same_action = tuple(address for address in edited if address not in prediction.differs)
        return self._check(_Marked(fix, fix.scenario, prediction, tuple(fix.moved.items()), accepted, same_action))

    @cached_property
    def containers(self) -> dict[Change, list[Change]]:
        """For each object that lies in any, the containers that the real plan destroys."""
        found: dict[Change, list[Change]] = {}
        for finding in self._trials.explanation.findings.values():
            for inner in finding.destroy_risk.contents:
                found.setdefault(inner, []).append(finding.change)
        return found

    def _unprotected_by(self, change: Change) -> list[Address]:
        notes = self._trials.explanation.forecast.notes_on(change)
        return [note.address for note in notes if note.kind is NoteKind.PROTECTION_LIFTED]

    def _given_up_by(self, user: Change) -> list[Change]:
        """The destroyed objects that the real plan takes a user off. A fix may keep it on them."""
        explanation = self._trials.explanation
        finding = explanation.findings.get(user.address)
        if finding is None or explanation.facts.of(user.address.type).state_only:
            return []
        changing = user.before if user.action is Action.DELETE else [each.difference.before for each in finding.traces]
        return self.live_uses.destroyed_among(changing)


def _values(outcome: PlannedChange) -> Values:
    return Values(outcome.before, outcome.after)


class ApplyCheck:
    """One fix, put to the forecast. An object goes by the address that it has in the real plan."""

    def __init__(self, explanation: Explanation, checks: ApplyChecks, marked: _Marked) -> None:
        self._explanation, self._checks, self._fix = explanation, checks, marked.fix
        self._plan, self._forecast, self._prediction = explanation.plan, explanation.forecast, marked.prediction
        self._places, taken = {change.address: place for place, change in marked.moved}, dict(marked.moved)
        self._touched = touched = dict.fromkeys([*self._prediction.differs, *self._places, *marked.same_action])
        accepted = set(marked.accepted)
        real = filter(None, map(self._plan.changes.get, touched))
        reached = [each.change for each in self._explanation.groups.reached_by(accepted)] if accepted else []
        self._accepted = [each for each in reached if each.address not in touched]
        # An object whose place another is moved to is destroyed or moved on, and is judged there.
        self._edited = [each for each in real if each.address in self._places or each.address not in taken]
        self._judged = [*self._accepted, *filter(None, map(self._if_ruled, self._edited))]

    def _action(self, address: Address) -> Action:
        return self._prediction.action(self._places.get(address, address))

    def predicted(self, real: Change) -> Change:
        """The change that the fix leaves for an object, with its values."""
        address, action = real.address, self._action(real.address)
        if address not in self._touched:
            return real
        if action is Action.NOOP:
            return Change(address, action, partial(Values, real.before, real.before))
        planner, place = self._explanation.scenarios.planner(self._fix.scenario), self._places.get(address, address)
        outcome = planner.outcome(place)
        change = Change(address, action, partial(_values, outcome), forcing=outcome.forcing, is_damaged=real.is_damaged)
        if action is Action.REPLACE:
            change.create_first = real.create_first or place.block in planner.graph.creating_first
            change.keeps_old_object = planner.keeps_objects(place.block)
        return change

    def _if_ruled(self, real: Change) -> Change | None:
        """Planning an instance costs more than predicting its action, so it is done only where a rule applies."""
        kind, facts = real.address.type, self._explanation.facts
        if self._action(real.address) in (Action.NOOP, Action.FORGET) or real.address.mode != "managed":
            return None
        is_ruled = facts.hazards(kind).has_any or facts.catalogue.risk_of(kind).unique_name
        return self.predicted(real) if is_ruled else None

    def _still_stands(self, change: Change, hazard: Hazard) -> bool:
        """The forecast saw the other objects as the real plan has them, and the fix may have changed their fate."""
        stop = hazard.stop
        if stop.likelihood is not Likelihood.MUST:
            return False
        if not stop.others or any(other not in self._touched for other in stop.others):
            return True
        holding = (Action.NOOP,) if change.create_first else _STAYING
        return stop.step.kind is not StepKind.CREATE and any(self._action(each) in holding for each in stop.others)

    @cached_property
    def failing(self) -> list[Address]:
        """The changes that the marks accept or leave altered, and whose apply must fail."""
        hazards_of = self._forecast.hazards_of
        return [
            change.address
            for change in self._judged
            if any(self._still_stands(change, hazard) for hazard in hazards_of(change))
        ]

    def _all_left_in_use(self) -> Iterator[tuple[Address, Address]]:
        """Each object that is destroyed although one that stays still holds its id, with that user."""
        for user in self._edited:
            given_up = self._checks.given_up_by(user)
            yield from ((used.address, user.address) for used in given_up if self._dangles(used, user))
        newly_destroyed = (each for each in self._edited if not each.destroys and self._is_destroyed(each))
        deleted = (each for each in self._accepted if each.action is Action.DELETE)
        for used in chain(newly_destroyed, deleted):
            users = self._checks.live_uses.users_of(used)
            yield from ((used.address, user.address) for user in users if self._dangles(used, user))

    @cached_property
    def left_in_use(self) -> tuple[Address, Address] | None:
        """The first such object and its user, if there is one."""
        return next(self._all_left_in_use(), None)

    @cached_property
    def lost_with_container(self) -> list[Address]:
        """The objects that the marks seem to save where they are, and that go with the container which holds them."""
        in_place = (each for each in self._edited if each.destroys and each.address not in self._places)
        saved = (each for each in in_place if self._action(each.address) in _STAYING)
        return [each.address for each in saved if any(map(self._is_destroyed, self._checks.containers.get(each, ())))]

    def _is_destroyed(self, change: Change) -> bool:
        is_left_in_place = self._explanation.facts.leaving_setting
        return self._prediction.destroys(change.address, self._action(change.address)) and not is_left_in_place(change)

    def _dangles(self, used: Change, user: Change) -> bool:
        if used is user or self._action(user.address) not in _STAYING or not self._is_destroyed(used):
            return False
        return self._checks.live_uses.dangles(self.predicted(user).after, used, self.predicted(used).after)

    @cached_property
    def needed_deposed(self) -> list[Address]:
        return stranded(self._explanation.leftovers.in_use, self._fix, self._prediction)

    @property
    def new_obstacles(self) -> set[Address]:
        """The objects at which the apply fails only because of the marks, and those that go while in use."""
        fails_anyway = self._forecast.must_fail
        failing = {each for each in self.failing if not fails_anyway(self._plan.changes[each])}
        # Whoever asks to keep a tainted object says that it works. A caution tells that the deposed one still goes.
        deposed = [use._replace(has_no_successor=False) for use in self._explanation.leftovers.in_use]
        in_use = {used for used, _ in self._all_left_in_use()} | set(self.lost_with_container)
        return failing | in_use | self._newly_deleted | set(stranded(deposed, self._fix, self._prediction))

    @property
    def _newly_deleted(self) -> set[Address]:
        """The objects that the marks make first under their old name, so that the old one's destroy deletes them."""
        takeovers_of, real = self._forecast.takeovers_of, self._plan.changes
        replaced = (change for change in self._judged if change.action is Action.REPLACE)
        return {each.address for each in replaced if takeovers_of(each) and not takeovers_of(real[each.address])}

    def with_cautions(self, of_marks: list[Caution]) -> Iterator[Caution]:
        """Those about the apply, and then the marks' own. Nothing is said twice."""
        if failing := self.failing:
            yield Caution(CautionCode.APPLY_FAILS).naming(failing)
        is_said = any(each.code is CautionCode.REFERS_TO_DESTROYED for each in of_marks)
        if self.left_in_use and not is_said:
            used, user = self.left_in_use
            yield Caution(CautionCode.STILL_USED, address=used).naming([user])
        yield from self._side_effects
        yield from of_marks

    @cached_property
    def _side_effects(self) -> list[Caution]:
        forecast, found = self._forecast, []
        if interrupted := [change.address for change in self._judged if forecast.interruption_of(change)]:
            found.append(Caution(CautionCode.INTERRUPTS).naming(interrupted))
        if self.unprotected:
            found.append(Caution(CautionCode.LIFTS_PROTECTION).naming(self.unprotected))
        return found

    @cached_property
    def unprotected(self) -> list[Address]:
        """The objects whose protection is turned off by a change that the marks leave or accept."""
        return list(dict.fromkeys(chain.from_iterable(map(self._checks.unprotected_by, self._judged))))
