"""What is left when no other rule applies: the configuration, or what it is given, has changed."""

from msgspec.structs import replace

from tftriage.causes.finding import Cause, Reason, Trace, Verdict
from tftriage.causes.grounds import TRACED, NextStep, inferred
from tftriage.causes.rules.subject import JudgedChange
from tftriage.causes.suspects import with_suspects
from tftriage.common.text import listing
from tftriage.model.address import Address
from tftriage.model.change import Action
from tftriage.values.path import is_map_key
from tftriage.values.plain import CONCEALED_NEW, Blank, holds, is_empty


def data_result(subject: JudgedChange, trace: Trace) -> Verdict | None:
    """The log above a plan's text has the id that each data source has found."""
    difference = trace.difference
    if difference.is_set is not None or not isinstance(difference.after, str) or is_empty(difference.before):
        return None
    data = subject.plan.data_ids.get(difference.after)
    return Verdict(Cause.CONFIG, inferred(NextStep.SOURCE), Reason.DATA_RESULT, (str(data),)) if data else None


def no_longer_set(subject: JudgedChange, trace: Trace) -> Verdict | None:
    difference = trace.difference
    if not is_empty(difference.after) or difference.is_set:
        return None
    if subject.is_recurring:
        return Verdict(Cause.CONFIG, inferred(NextStep.VERIFY), Reason.API_KEEPS_IT)
    was_set = difference.is_set is False and (subject.facts.state_only or subject.was_written_before(trace.path))
    if not (was_set or subject.shows_drift or subject.facts.state_only):
        next_step = NextStep.SOURCE if difference.is_set is None else NextStep.PREVIOUS
        return with_suspects(subject, trace, Verdict(Cause.CONFIG, inferred(next_step), Reason.NOT_SET))
    # Plan JSON would show a key that was added outside as drift.
    is_dropped_key = (
        is_map_key(trace.path) and subject.plan.capabilities.shows_drift and subject.change.action is Action.UPDATE
    )
    grounds = TRACED if was_set or is_dropped_key else inferred(NextStep.PREVIOUS)
    return Verdict(Cause.CONFIG, grounds, Reason.NO_LONGER_SET if was_set else Reason.ONLY_OBJECT_HAS_IT)


def new_value(subject: JudgedChange, trace: Trace) -> Verdict:
    difference, mentioned = trace.difference, subject.mentions(trace)
    if data := [Address((), *block.resource_key) for block in mentioned if block.mode == "data"]:
        return Verdict(Cause.CONFIG, inferred(NextStep.PREVIOUS), Reason.READS_DATA, (listing(data),))
    if subject.is_recurring:
        reason = Reason.SECRET_RETURNS if holds(difference.after, CONCEALED_NEW) else Reason.DID_NOT_STAY
        return Verdict(Cause.CONFIG, inferred(NextStep.PREVIOUS), reason)
    may_be_write_only = subject.change.importing or isinstance(difference.after, Blank)
    if difference.before is None and may_be_write_only and not subject.facts.state_only:
        return Verdict(Cause.CONFIG, inferred(NextStep.PREVIOUS), Reason.STATE_LACKS_IT)
    if difference.is_set is False:
        return Verdict(Cause.CONFIG, inferred(NextStep.PREVIOUS), Reason.PROVIDER_VALUE)
    if subject.change.importing:
        return Verdict(Cause.CONFIG, TRACED if difference.is_set else inferred(NextStep.SOURCE), Reason.IMPORT_DIFFERS)
    if difference.is_set is None and is_empty(difference.before) and not subject.facts.state_only:
        return with_suspects(subject, trace, Verdict(Cause.CONFIG, inferred(NextStep.SOURCE), Reason.NEWLY_SET))
    if difference.is_set is None:
        grounds = inferred(NextStep.SOURCE)
    elif subject.shows_drift or subject.facts.state_only:
        grounds = TRACED
    else:
        grounds = inferred(NextStep.SAVED_PLAN)  # plan text hides most drift, so an edit cannot be told from it
    if subject.has_source:
        return Verdict(Cause.CONFIG, grounds, Reason.OTHER_VALUE)
    verdict = with_suspects(subject, trace, Verdict(Cause.CONFIG, grounds))
    return replace(verdict, reason=Reason.SEVERAL_SUSPECTS if len(verdict.suspects) > 1 else Reason.ONE_SUSPECT)
