"""Naming each change's cause: the first that applies."""

from functools import cached_property

from msgspec.structs import replace

from tftriage.causes.asking import next_step_to_ask_for
from tftriage.causes.attachments import Attachments
from tftriage.causes.caps import Cap
from tftriage.causes.finding import Cause, Finding, Reason, Trace, TracedChange, Verdict
from tftriage.causes.grounds import STATED, TRACED, NextStep, inferred, weakest
from tftriage.causes.inputs import InputTracer
from tftriage.causes.leftovers import Leftovers
from tftriage.causes.neighbours import Neighbours
from tftriage.causes.recurrence import may_be_same_plan, recurs
from tftriage.causes.renames import Renames
from tftriage.causes.roots import Resolved
from tftriage.causes.rootset import only
from tftriage.causes.rules.capped import cap_reached
from tftriage.causes.rules.conflict import undone_by_another
from tftriage.causes.rules.expired import lapsed
from tftriage.causes.rules.leaving import why_leaving
from tftriage.causes.rules.order import judge
from tftriage.causes.rules.subject import JudgedChange
from tftriage.causes.rules.unread import may_hide_difference
from tftriage.causes.shifts import Shift, Shifts
from tftriage.common.bugs import Bug, contained
from tftriage.model.address import Address
from tftriage.model.change import LEAVING, Action
from tftriage.model.plan import Plan
from tftriage.planning.recorded import RecordedPlan
from tftriage.providers.destroy_risk import DestroyRisk
from tftriage.providers.upkeep import lapses
from tftriage.values.trail import Via, passes

# Each of these says "nothing really changes", which is only true if it holds for every difference.
_HARMLESS = (Cause.EQUIVALENT, Cause.REMOTE_DEFAULT)
_ORDER = list(Cause)
# These recur whatever anybody does, so another difference of the same cause says more.
_ROUTINE = (Reason.AUTOSCALED, Reason.PERHAPS_AUTOSCALED, Reason.STAMPED)
# A change's own heading states these, whatever else of the plan is missing.
_IN_HEADING = (Cause.DEPOSED, Cause.TAINTED, Cause.REQUESTED)


def _is_incomplete(plan: Plan) -> bool:
    """Whether its text or log lacks something that the engine printed. A root or a rename may be in that part."""
    if not plan.capabilities.may_be_damaged:
        return False
    return plan.partial or any(change.is_damaged for change in (*plan.changes.values(), *plan.drift.values()))


class Classifier:
    """Turns a traced change and its roots into a finding."""

    def __init__(
        self,
        recorded: RecordedPlan,
        previous: Plan | None,
        inputs: InputTracer,
        shifts: Shifts,
        renames: Renames,
        leftovers: Leftovers,
        is_own_source: bool,
    ) -> None:
        if previous and may_be_same_plan(recorded.plan, previous):
            previous = None  # it cannot show that a change has come back
        self._recorded, self._plan, self._config = recorded, recorded.plan, recorded.config
        self._previous, self._inputs, self._shifts, self._renames = previous, inputs, shifts, renames
        self._is_own_source, self._neighbours = is_own_source, Neighbours(recorded)
        self._attachments, self._leftovers = Attachments(self._plan), leftovers
        self._is_incomplete = _is_incomplete(self._plan)

    def finding(self, traced: TracedChange, resolved: Resolved) -> Finding:
        address, change = traced.address, traced.change
        recurring = self._previous is not None and recurs(traced, self._previous)
        subject = JudgedChange(
            self._recorded, self._previous, self._inputs, self._neighbours, self._attachments, change, recurring
        )
        own = {trace: judge(subject, trace) for trace in traced.deciding if trace.is_own}
        verdict = self._verdict(subject, traced, resolved, own)
        grounds = weakest(verdict.grounds, resolved.grounds)
        if traced.traces and not change.tainted and not self._is_own_source:
            grounds = weakest(inferred(NextStep.OWN_SOURCE), grounds)
        follows_another = verdict.cause in (Cause.UPSTREAM, Cause.TRIGGERED)
        # A follower's chain may pass through any other change.
        is_in_doubt = self._has_unknown_settings if follows_another else self._recorded.unknown_settings(address.block)
        if is_in_doubt and verdict.cause not in _IN_HEADING:
            grounds = weakest(grounds, inferred(NextStep.VERIFY))
        if own and verdict.cause not in _IN_HEADING and (cap := cap_reached(subject, own)):
            grounds = weakest(grounds, inferred(NextStep.VERIFY, cap))
        if verdict.reason is Reason.ONLY_LOGGED:
            grounds = verdict.grounds
        elif change.is_damaged:
            grounds = inferred(NextStep.WHOLE_PLAN)
        elif self._is_incomplete and verdict.cause not in _IN_HEADING:
            grounds = weakest(grounds, inferred(NextStep.WHOLE_PLAN))
        if grounds.next_step:
            grounds = replace(grounds, next_step=next_step_to_ask_for(subject, replace(verdict, grounds=grounds)))
        rename = self._renames.found.get(address)
        risk = DestroyRisk(self._recorded.facts, change, self._config.declaration(address.block))
        return Finding(
            traced,
            verdict if grounds is verdict.grounds else replace(verdict, grounds=grounds),
            own,
            roots=resolved.roots if resolved.roots or follows_another else only(address),
            via=resolved.via,
            follows=resolved.nearest,
            partner=rename.other_than(address) if rename else None,
            recurring=recurring,
            destroy_risk=risk,
            holds_data=risk.holds_data,
            protected=change.destroys and self._prevents_destroy(address),
        )

    @cached_property
    def _has_unknown_settings(self) -> bool:
        return any(map(self._recorded.unknown_settings, {change.address.block for change in self._plan.pending}))

    def unexplained(self, traced: TracedChange, bug: Bug) -> Finding:
        """For a change whose explanation met a bug. Its risk is that of any other, since the gates rest on it."""
        address, change = traced.address, traced.change
        risk = DestroyRisk(self._recorded.facts, change)
        return Finding(
            traced,
            Verdict(Cause.UNKNOWN, inferred(NextStep.BUG), Reason.BUG, (str(bug),)),
            own_verdicts={},
            roots=only(address),
            via=frozenset(),
            follows=None,
            partner=None,
            recurring=False,
            destroy_risk=risk,
            holds_data=risk.holds_data,
            protected=change.destroys and contained(self._prevents_destroy, address) is True,
        )

    def _prevents_destroy(self, address: Address) -> bool:
        """OpenTofu takes an expression. Where we cannot evaluate it, the plan's error tells."""
        declaration = self._config.declaration(address.block)
        expr = declaration.lifecycle("prevent_destroy") if declaration else None
        if expr is None:
            return False
        value = self._recorded.evaluator.module(address.module).evaluate(expr)
        return self._plan.errored if value.is_blank else value.data is True or value.data == "true"

    def _verdict(
        self, subject: JudgedChange, traced: TracedChange, resolved: Resolved, own: dict[Trace, Verdict]
    ) -> Verdict:
        address, change = traced.address, traced.change
        if self._plan.applied and address in self._plan.applied.unplanned:
            return Verdict(Cause.UNKNOWN, inferred(NextStep.APPLIED_PLAN), Reason.ONLY_LOGGED)
        if address in self._renames.found:
            return Verdict(Cause.RENAMED, inferred(NextStep.IDENTITY))  # only a person can say that they are one object
        if verdict := self._leftovers.verdict(change):
            return verdict
        if change.action is Action.REPLACE and change.tainted:
            return Verdict(Cause.TAINTED, STATED)
        if change.reason == "replace_by_request":
            return Verdict(Cause.REQUESTED, STATED)
        if change.reason == "replace_by_triggers" or (traced.trigger and not change.reason and not change.forcing):
            return self._follows(Cause.TRIGGERED, traced, resolved, own)
        if any(passes(trace.trail, Via.CHANGE) for trace in traced.deciding):
            return self._follows(Cause.UPSTREAM, traced, resolved, own)
        shift = self._shifts.of(address)
        if shift and (shift.leader is None or change.action in (Action.CREATE, Action.DELETE)):
            return self._shifted(traced, shift)
        if change.action in LEAVING:
            return self._unless_renamed(subject, why_leaving(self._recorded, change))
        if change.action is Action.CREATE:
            return self._created(subject)
        return self._by_differences(traced, own)

    def _unless_renamed(self, subject: JudgedChange, verdict: Verdict) -> Verdict:
        """The plan states that an address comes or goes. It does not state that the object is meant to."""
        if subject.change.address in self._renames.conceivable:
            cap = Cap.RENAMES if subject.change.address in self._renames.uncompared else None
            return replace(verdict, grounds=weakest(verdict.grounds, inferred(NextStep.IDENTITY, cap)))
        return verdict

    def _created(self, subject: JudgedChange) -> Verdict:
        if verdict := lapsed(subject):
            return verdict
        address, state = subject.change.address, self._plan.state
        if address in self._plan.drift and self._has_all_vanished:
            return Verdict(Cause.DRIFT, inferred(NextStep.ACCOUNT), Reason.ALL_VANISHED)
        if address in self._plan.drift:
            return undone_by_another(subject) or Verdict(Cause.DRIFT, STATED, Reason.DELETED_OUTSIDE)
        if state and address in state.objects and not self._plan.capabilities.shows_drift:
            # Plan text reports a deletion only if something else depends on it.
            deleted = Verdict(Cause.DRIFT, inferred(NextStep.SAVED_PLAN), Reason.DELETED_OUTSIDE)
            return undone_by_another(subject) or deleted
        if lapses(address.type) and not subject.shows_drift:
            return Verdict(Cause.CONFIG, inferred(NextStep.SAVED_PLAN), Reason.NEW_BLOCK)
        return self._unless_renamed(subject, Verdict(Cause.CONFIG, STATED, Reason.NEW_BLOCK))

    @cached_property
    def _has_all_vanished(self) -> bool:
        """Whether objects of several types are gone and none is seen to be left, as in another region or account."""
        plan = self._plan
        looked_for = plan.refreshed
        if plan.capabilities.lists_unchanged:
            existing = {address for address, change in plan.changes.items() if change.action is not Action.CREATE}
            looked_for = existing | plan.drift.keys()
        facts = self._recorded.facts
        remote = [each for each in looked_for if each.mode == "managed" and not facts.of(each.type).state_only]
        is_gone = (each in plan.drift and plan.drift[each].action is Action.DELETE for each in remote)
        return all(is_gone) and len({each.type for each in remote}) > 1

    def _follows(self, cause: Cause, traced: TracedChange, resolved: Resolved, own: dict[Trace, Verdict]) -> Verdict:
        if resolved.roots:
            unexplained = [verdict.grounds for verdict in own.values() if verdict.cause is Cause.UNKNOWN]
            return Verdict(cause, weakest(TRACED, *unexplained))
        declaration = self._config.declaration(traced.address.block)
        return Verdict(cause, inferred(NextStep.VERIFY if declaration and declaration.has_source else NextStep.SOURCE))

    def _shifted(self, traced: TracedChange, shift: Shift) -> Verdict:
        """With source, each changed value is seen to come from a list. Without, they only look as if they had moved."""
        declaration = self._config.declaration(traced.address.block)
        if declaration is None or not declaration.has_source:
            return Verdict(Cause.INDEX_SHIFT, inferred(NextStep.SOURCE))
        return Verdict(Cause.INDEX_SHIFT, TRACED if shift.is_exact else inferred(NextStep.IDENTITY))

    def _by_differences(self, traced: TracedChange, own: dict[Trace, Verdict]) -> Verdict:
        change = traced.change
        verdicts = [verdict for verdict in own.values() if verdict.cause not in _HARMLESS] or list(own.values())
        if verdicts:
            chosen = min(verdicts, key=lambda verdict: (_ORDER.index(verdict.cause), verdict.reason in _ROUTINE))
            if chosen.cause in _HARMLESS:
                return replace(chosen, grounds=weakest(chosen.grounds, *(verdict.grounds for verdict in verdicts)))
            return chosen
        if change.action is Action.UPDATE and change.values.sensitive and not traced.traces and not change.is_cut:
            grounds = STATED if change.before == change.after else inferred(NextStep.SAVED_PLAN)
            return Verdict(Cause.EQUIVALENT, grounds, Reason.SENSITIVITY)
        reason = Reason.DIFFERENCE_LOST if may_hide_difference(self._plan, change) else Reason.NO_DIFFERENCE
        if change.action is Action.OTHER:
            reason = Reason.UNKNOWN_ACTION
        return Verdict(Cause.UNKNOWN, inferred(NextStep.SAVED_PLAN), reason)
