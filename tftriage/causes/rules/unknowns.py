"""A value that turns unknown although nothing upstream changes."""

from tftriage.causes.finding import Cause, Reason, Trace, Verdict
from tftriage.causes.grounds import TRACED, Settle, inferred
from tftriage.causes.rules.subject import Subject
from tftriage.hcl.syntax import Call, Mentions
from tftriage.values.plain import UNKNOWN, holds


def volatile(subject: Subject, trace: Trace) -> Verdict | None:
    if not isinstance(trace.volatile, Call):
        return None
    return Verdict(Cause.CONFIG, TRACED, Reason.VOLATILE, (trace.volatile.name,))


def untraced(subject: Subject, trace: Trace) -> Verdict | None:
    node = trace.difference.node
    if trace.trail or not holds(trace.difference.after, UNKNOWN):
        return None
    if isinstance(node, Mentions) and not node.references:
        return Verdict(Cause.CONFIG, inferred(Settle.SOURCE), Reason.PROBABLY_VOLATILE)
    return Verdict(
        Cause.UNKNOWN, inferred(Settle.VERIFY if node and node.file.name else Settle.SOURCE), Reason.UNTRACED
    )
