"""A value that pasted text has lost, since it was cut off or masked."""

from tftriage.causes.finding import Cause, Reason, Trace, Verdict
from tftriage.causes.grounds import NextStep, inferred
from tftriage.causes.rules.subject import JudgedChange
from tftriage.model.change import Change
from tftriage.model.plan import Plan
from tftriage.planning.differences import Forcing
from tftriage.providers.patterns import holds_mask, is_placeholder
from tftriage.values.path import AttrPath
from tftriage.values.plain import ELIDED, OPAQUE, Plain, is_empty, lookup


def _is_lost(value: Plain) -> bool:
    return value is OPAQUE or value == ELIDED or (isinstance(value, str) and is_placeholder(value))


def may_be_masked(plan: Plan, change: Change, path: AttrPath, value: Plain) -> bool:
    """Whether somebody may have written over a part of a value in this text. The state can show that nobody has."""
    if not plan.capabilities.may_be_damaged or not holds_mask(value):
        return False
    stored = plan.state.objects.get(change.state_address) if plan.state else None
    return stored is None or lookup(stored.attributes, path) != value


def may_hide_difference(plan: Plan, change: Change) -> bool:
    """Whether lines of a change are lost, or a mask may have made two of its values alike."""
    return change.is_cut or may_be_masked(plan, change, (), change.after)


def unread(subject: JudgedChange, trace: Trace) -> Verdict | None:
    """Nothing can be said of two values if one is missing, or of a replacement whose marked line is."""
    change, difference = subject.change, trace.difference
    if not subject.plan.capabilities.may_be_damaged or difference.is_set is not None:
        return None
    if change.is_cut and difference.forcing is Forcing.GUESSED:
        return Verdict(Cause.UNKNOWN, inferred(NextStep.WHOLE_PLAN), Reason.FORCING_CUT)
    if is_empty(difference.before):
        return None  # a value arrives, whatever it is
    if _is_lost(difference.after) or (_is_lost(difference.before) and (change.is_damaged or difference.after)):
        return Verdict(Cause.UNKNOWN, inferred(NextStep.WHOLE_PLAN), Reason.VALUE_LOST)
    return None
