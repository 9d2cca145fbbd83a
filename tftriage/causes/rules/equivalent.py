"""Old and new are one value in two spellings."""

from tftriage.causes.finding import Cause, Reason, Trace, Verdict
from tftriage.causes.grounds import STATED, Settle, inferred
from tftriage.causes.rules.subject import Subject
from tftriage.providers.spelling import MEANINGLESS, spelling_difference


def equivalent(subject: Subject, trace: Trace) -> Verdict | None:
    siblings = (subject.change.before or {}).values()
    way = spelling_difference(trace.difference.before, trace.difference.after, siblings)
    if way is None:
        return None
    grounds = STATED if way in MEANINGLESS else inferred(Settle.PROVIDER)
    return Verdict(Cause.EQUIVALENT, grounds, Reason.SPELLING, (way,))
