"""Old and new are one value in two spellings."""

from tftriage.causes.finding import Cause, Reason, Trace, Verdict
from tftriage.causes.grounds import STATED, NextStep, inferred
from tftriage.causes.rules.subject import JudgedChange
from tftriage.causes.rules.unread import may_be_masked
from tftriage.causes.suspects import with_suspects
from tftriage.providers.spelling import MEANINGLESS, spelling_difference
from tftriage.providers.upkeep import quantity
from tftriage.values.plain import NUMBERS


def equivalent(subject: JudgedChange, trace: Trace) -> Verdict | None:
    before, after = trace.difference.before, trace.difference.after
    old, new = (quantity(subject.change.address.type, trace.path, value) for value in (before, after))
    if old is not None and new is not None and old != new:
        return None  # 1M and 1m differ in more than case
    if way := spelling_difference(before, after, (subject.change.before or {}).values()):
        if may_be_masked(subject.plan, subject.change, trace.path, before):
            return Verdict(Cause.EQUIVALENT, inferred(NextStep.WHOLE_PLAN), Reason.SPELLING_BESIDE_MASK, (way,))
        grounds = STATED if way in MEANINGLESS else inferred(NextStep.PROVIDER)
        verdict = Verdict(Cause.EQUIVALENT, grounds, Reason.SPELLING, (way,))
        is_new_setting = before is None and trace.difference.is_set is None and isinstance(after, NUMBERS)
        return with_suspects(subject, trace, verdict) if is_new_setting else verdict
    if old is not None and old == new:
        return Verdict(Cause.EQUIVALENT, inferred(NextStep.PROVIDER), Reason.SAME_QUANTITY)
    return None
