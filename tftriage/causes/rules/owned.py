"""A value that an autoscaler, a pipeline or a platform owns. Putting it back does not last."""

from msgspec.structs import replace

from tftriage.causes.finding import Cause, Reason, Suspect, Trace, Verdict
from tftriage.causes.grounds import NextStep, inferred
from tftriage.causes.rules.drift import put_back
from tftriage.causes.rules.subject import JudgedChange
from tftriage.causes.suspects import among
from tftriage.providers.rivalry import Rivalry, scaled_in
from tftriage.providers.tables import fits, without_indexes
from tftriage.providers.upkeep import Stamp, is_deployed, is_later_version, stamp_of
from tftriage.values.path import is_map_key
from tftriage.values.plain import ELIDED, Blank, is_empty, leaves


def _scaler(subject: JudgedChange, rivalry: Rivalry) -> str | None:
    """The resource, or the instance's own setting, that scales it."""
    address = subject.change.address
    own = subject.neighbours.at(address)
    for name in dict.fromkeys(switch.partition(".")[0] for switch in rivalry.switches):
        for path, value in leaves(own.value(name), (name,)):
            if value and not isinstance(value, Blank) and fits(without_indexes(path), rivalry.switches):
                return f"its {without_indexes(path)}"
    if not rivalry.others:
        return None
    matches = subject.neighbours.linked(address, rivalry.others, rivalry.link)
    return next((str(match.neighbour.address) for match in matches if match.is_shown), None)


def autoscaled(subject: JudgedChange, trace: Trace) -> Verdict | None:
    for rivalry in scaled_in(subject.change.address.type):
        if not fits(without_indexes(trace.path), rivalry.attributes):
            continue
        drifted = put_back(subject, trace)
        if drifted is None and subject.shows_drift:
            return None
        if scaler := _scaler(subject, rivalry):
            grounds = drifted.grounds if drifted else inferred(NextStep.SAVED_PLAN)
            return Verdict(Cause.DRIFT, grounds, Reason.AUTOSCALED, (scaler,))
        if drifted:
            return replace(drifted, reason=Reason.PERHAPS_AUTOSCALED)
    return None


def deployed(subject: JudgedChange, trace: Trace) -> Verdict | None:
    """The version of the code that runs. To put it back is a rollback, and a pin lasts until the next deployment."""
    before, after = trace.difference.before, trace.difference.after
    if not (before and after and isinstance(before, str) and isinstance(after, str)):
        return None
    if not is_deployed(subject.change.address.type, trace.path):
        return None
    if drifted := put_back(subject, trace):
        return replace(drifted, reason=Reason.DEPLOYED)
    if is_later_version(before, after) or (subject.shows_drift and not subject.is_recurring):
        return None
    reason = Reason.OTHER_VALUE if subject.has_source else Reason.SEVERAL_SUSPECTS
    return among((Suspect.PIPELINE,), Verdict(Cause.CONFIG, inferred(NextStep.SAVED_PLAN), reason))


def _removed_keys(trace: Trace) -> list[str]:
    difference = trace.difference
    if not is_empty(difference.after):
        return []
    if isinstance(difference.before, dict):
        return [key for key in difference.before if key != ELIDED]
    return [str(trace.path[-1])] if is_map_key(trace.path) else []


def stamped(subject: JudgedChange, trace: Trace) -> Verdict | None:
    """The plan removes keys that a platform writes. One that came with the object never drifted."""
    stamps = {stamp_of(key) for key in _removed_keys(trace)}
    if not stamps or None in stamps or subject.facts.state_only:
        return None
    if drifted := put_back(subject, trace):
        return replace(drifted, reason=Reason.STAMPED)
    if stamps == {Stamp.AT_CREATION}:
        return Verdict(Cause.REMOTE_DEFAULT, inferred(NextStep.PREVIOUS), Reason.STAMPED)
    if not subject.shows_drift:
        return Verdict(Cause.DRIFT, inferred(NextStep.SAVED_PLAN), Reason.STAMPED)
    return None
