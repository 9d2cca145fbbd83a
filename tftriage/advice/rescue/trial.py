"""What becomes of each object with some marks. A rescue is about objects, which marks can move between addresses."""

from functools import cached_property, lru_cache
from itertools import chain

import msgspec

from tftriage.advice.rescue.going_back import GoingBack
from tftriage.causes.finding import Cause, Finding
from tftriage.marks.fix import Fix
from tftriage.marks.kinds.table import kind_of
from tftriage.marks.mark import Decision, Mark
from tftriage.marks.traits import Remedy
from tftriage.marks.trials import Trials
from tftriage.model.address import Address
from tftriage.model.change import Action, Change
from tftriage.planning.prediction import Prediction
from tftriage.providers.successors import predecessors
from tftriage.values.plain import lookup

_KEPT_TRIALS = 64


class RescueTrial(msgspec.Struct, frozen=True, eq=False):
    """Some marks, tried out. An object goes by the address that it has in the real plan.

    An object is lost if it is destroyed, or forgotten and made a second time. That is told by how it differs from the
    real plan, so that a trial costs as much as its marks reach, and not as much as the plan is long.
    """

    marks: tuple[Mark, ...]
    fix: Fix
    prediction: Prediction
    lost_in_plan: frozenset[Address]
    saved: frozenset[Address]  # of those
    newly_lost: frozenset[Address]
    doubtful: frozenset[Address]  # predicted to survive, though that is uncertain
    undone: frozenset[Address]  # a failed apply made them, so it is no loss that the marks destroy them

    @property
    def cancelled(self) -> list[Address]:
        """The real plan's changes that no longer happen."""
        return [address for address, action in self.prediction.differs.items() if action is Action.NOOP]

    def loses(self, address: Address) -> bool:
        return address in self.newly_lost or (address in self.lost_in_plan and address not in self.saved)

    def may_lose(self, address: Address) -> bool:
        return self.loses(address) or address in self.doubtful

    def lost_unlike(self, other: "RescueTrial") -> frozenset[Address]:
        """The objects that it loses and the other does not."""
        return (self.newly_lost - other.newly_lost) | (other.saved - self.saved)


class RescueTrials:
    """Tells which objects the plan loses after some marks."""

    def __init__(self, trials: Trials) -> None:
        self._trials, self._going_back = trials, GoingBack(trials)
        destroys = Prediction(trials.plan).destroys
        self._lost = frozenset(each.address for each in trials.plan.pending if destroys(each.address, each.action))
        self.try_marks = lru_cache(maxsize=_KEPT_TRIALS)(self._try_marks)

    def _try_marks(self, marks: tuple[Mark, ...]) -> RescueTrial:
        fix = self._trials.work_out(list(map(Decision, marks)))
        return self.judge(marks, fix, self._trials.predict(fix))

    def judge(self, marks: tuple[Mark, ...], fix: Fix, prediction: Prediction) -> RescueTrial:
        """For marks that have been worked out and predicted."""
        trials = self._trials

        def occupant(address: Address) -> Address:
            """The real plan's address for the object that the marks leave at this one."""
            change = fix.moved.get(address) or trials.change_at(address)
            return change.address if change else address

        destroys, touched = prediction.destroys, {*prediction.differs, *fix.moved}
        actions = {address: prediction.action(address) for address in fix.moved} | dict(prediction.differs)
        acting = ((address, action) for address, action in actions.items() if action is not Action.NOOP)
        lost = {occupant(address) for address, action in acting if destroys(address, action)}
        for address in (mark.address for mark in marks if kind_of(mark).remedy is Remedy.ABANDONS):
            finding = trials.explanation.findings.get(occupant(address))
            if finding and self._is_made_again(finding, address, prediction):
                lost.add(finding.address)
        undone = frozenset(each for each in lost - self._lost if self._going_back.may_go(each, marks))
        lost -= undone
        saved = (self._lost & touched) - lost
        at_risk = {occupant(address) for address, worst in prediction.uncertain.items() if destroys(address, worst)}
        doubtful = frozenset(each for each in at_risk - lost - undone if each in saved or each not in self._lost)
        return RescueTrial(marks, fix, prediction, self._lost, saved, frozenset(lost - self._lost), doubtful, undone)

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], list[Address]]:
        """The changing instances, by their type and each string argument. Any of those may be the object's name."""
        found: dict[tuple[str, str], list[Address]] = {}
        for change in self._trials.plan.pending:
            for value in (change.after or {}).values():
                if value and isinstance(value, str):
                    found.setdefault((change.address.type, value), []).append(change.address)
        return found

    @cached_property
    def _of_newer_types(self) -> list[Change]:
        """The creates that may be an old object under another type."""
        creates = (each for each in self._trials.plan.pending if each.action is Action.CREATE)
        return [each for each in creates if self._trials.explanation.facts.hazards(each.address.type).successors]

    def _is_made_again(self, finding: Finding, address: Address, prediction: Prediction) -> bool:
        """Whether the configuration still asks for a forgotten object: here, or under a new name, type or index."""
        if finding.cause is Cause.INDEX_SHIFT and address == finding.address:
            return True
        names = (lookup(finding.change.before, (key,)) for key in ("id", "name"))
        namesakes = (self._by_name.get((address.type, name), ()) for name in names if isinstance(name, str))
        facts = self._trials.explanation.facts
        successors = (new.address for new in self._of_newer_types if any(predecessors(facts, new, [finding.change])))
        places = chain((address, finding.partner), *namesakes, successors)
        return any(prediction.action(each) is Action.CREATE for each in places if each)
