"""What may be behind a difference, where neither source nor drift tells. The provider facts rule some out."""

from collections.abc import Sequence

from msgspec.structs import replace

from tftriage.causes.finding import Suspect, Trace, Verdict
from tftriage.causes.rules.subject import JudgedChange
from tftriage.providers.patterns import looks_like_default
from tftriage.providers.rivalry import is_scaled, rivals_for
from tftriage.values.diff import only_loses
from tftriage.values.path import is_map_key
from tftriage.values.plain import CONCEALED_NEW, NUMBERS, Plain, holds, is_empty, is_zero, leaves


def _may_be_default(subject: JudgedChange, trace: Trace) -> bool:
    """Providers have defaults for plain settings. They have none for a name, a required argument or a map's key."""
    facts, after = subject.recorded.facts, trace.difference.after
    if trace.difference.is_set or not (isinstance(after, NUMBERS) or looks_like_default(after)):
        return False
    shape = facts.shape(subject.change.address.type, trace.path)
    if is_map_key(trace.path) or facts.catalogue.is_naming(str(trace.path[-1])):
        return False
    return shape is None or not shape.is_required


def _is_rewritten(before: Plain, after: Plain) -> bool:
    """Whether the object holds the configured text with more around it, as when an API completes a name."""
    old, new = (" ".join(str(leaf) for _, leaf in leaves(each)).lower() for each in (before, after))
    return new in old


def _of_stored_only(subject: JudgedChange, trace: Trace) -> list[Suspect]:
    """For a type with no API. Its import knows only the result, and takes the defaults for all else."""
    if len(trace.path) > 1 or not _may_be_default(subject, trace):
        return []
    found = [Suspect.NEW_DEFAULT] if trace.difference.before is None else []
    return [*found, Suspect.IMPORT] if subject.facts.importable else found


def _of_remote(subject: JudgedChange, trace: Trace) -> list[Suspect]:
    difference = trace.difference
    before, after = difference.before, difference.after
    # What forces a replacement cannot be changed on the object, by anyone.
    outside = [] if difference.forces or subject.shows_drift else [Suspect.OUTSIDE]
    default = [Suspect.NEW_DEFAULT] if _may_be_default(subject, trace) else []
    if outside and is_scaled(subject.change.address.type, trace.path):
        return [Suspect.AUTOSCALER]
    if is_empty(before) and isinstance(after, list) and after and is_zero(after):
        return [Suspect.NOT_STORED]
    if is_empty(before):
        return [*default, Suspect.NOT_READ_BACK, *outside]
    if only_loses(before, after):
        has_rivals = bool(rivals_for(subject.change.address.type, trace.path))
        return [Suspect.RIVAL if has_rivals else Suspect.API_VALUE, *outside]
    if holds(after, CONCEALED_NEW):
        return [Suspect.NOT_READ_BACK, *outside]
    return [*default, *([Suspect.API_VALUE] if _is_rewritten(before, after) else []), *outside]


def with_suspects(subject: JudgedChange, trace: Trace, verdict: Verdict) -> Verdict:
    """The verdict, with all that may be behind it."""
    return among(_of_stored_only(subject, trace) if subject.facts.state_only else _of_remote(subject, trace), verdict)


def among(others: Sequence[Suspect], verdict: Verdict) -> Verdict:
    """The verdict, with an edit and the `others` as its suspects."""
    suspects = (Suspect.EDIT, *others)
    named = f"{', '.join(suspects[:-1])}, or {suspects[-1]}" if others else str(Suspect.EDIT)
    return replace(verdict, suspects=suspects, subjects=(*verdict.subjects, named))
