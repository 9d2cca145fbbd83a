"""Which input would keep a value as it is, and what that input must be. An answer counts once a trial confirms it."""

from collections.abc import Iterator
from typing import NamedTuple

from tftriage.causes.explanation import Explanation
from tftriage.causes.finding import Finding, Trace
from tftriage.causes.rules.unread import may_be_masked
from tftriage.evaluation.provenance import Input, InputKind
from tftriage.origins.runs import shared_length
from tftriage.values.path import AttrPath
from tftriage.values.plain import Plain, alike, holds, lookup, scalar_text


class Solution(NamedTuple):
    input: Input
    old: Plain


def _changed_span(before: str, after: str) -> tuple[int, int]:
    """The part of `after` that lies between what the two start and end with."""
    start = shared_length(before, after)
    return start, len(after) - shared_length(before[start:][::-1], after[start:][::-1])


def lost_part(before: str, after: str) -> str:
    """The part of `before` that lies between what the two start and end with."""
    start, end = _changed_span(after, before)
    return before[start:end]


class PartOfText(NamedTuple):
    """Where an input stands in a string, at or beside what has changed. Case is ignored, as `lower` may be between."""

    start: int
    end: int
    changed_start: int
    changed_end: int

    @classmethod
    def find(cls, value: Plain, before: str, after: str) -> "PartOfText | None":
        part, (start, end) = scalar_text(value).lower(), _changed_span(before, after)
        position = after.lower().find(part, max(0, start - len(part)))
        return cls(position, position + len(part), start, end) if part and 0 <= position <= end else None

    @property
    def covers_change(self) -> bool:
        return self.start <= self.changed_start and self.changed_end <= self.end

    @property
    def overlaps_change(self) -> bool:
        return min(self.end, self.changed_end) > max(self.start, self.changed_start)


def old_values(value: Plain, before: Plain, after: Plain) -> Iterator[Plain]:
    """What `value` must have been, if it is all of `after`, or the part of that string which has changed."""
    if value is None or holds(value):
        return
    if alike(value, after):
        yield before
    elif isinstance(before, str) and isinstance(after, str) and not isinstance(value, (dict, list)):
        part = PartOfText.find(value, before, after)
        if part and part.covers_change:
            yield before[part.start : len(before) - (len(after) - part.end)]


def solutions(explanation: Explanation, finding: Finding, trace: Trace) -> Iterator[Solution]:
    """The inputs of a difference, each with the value that may undo it."""
    if may_be_masked(explanation.plan, finding.change, trace.path, trace.difference.before):
        return
    for each in explanation.inputs.of(finding.change, trace.path):
        stored = None
        if each.kind is InputKind.DATA and each.instance:
            stored = lookup(explanation.scenarios.recorded.last_read(each.instance), (each.name,))
        if stored not in (None, each.value):
            yield Solution(each, stored)
        elif isinstance(each.value, bool):
            yield Solution(each, not each.value)
        elif each.value in (None, ""):  # a value in its place may turn off a fallback
            yield Solution(each, trace.difference.before)
        else:
            yield from (Solution(each, old) for old in _of_same_type(each.value, trace))


def solutions_inside(value: Plain, finding: Finding, trace: Trace) -> Iterator[tuple[AttrPath, Plain]]:
    """The places in one input's value that may make a difference, each with the value that may undo it."""
    holder = lookup(finding.change.after, trace.path[:-1]) if len(trace.path) > 1 else None
    shortened = holder if trace.difference.after is None and isinstance(holder, dict) else None  # a map without the key
    for path, part in _parts(value):
        yield from ((path, old) for old in _of_same_type(part, trace))
        if shortened is not None and isinstance(part, dict) and part.keys() <= shortened.keys():
            yield (*path, trace.path[-1]), trace.difference.before


def _of_same_type(value: Plain, trace: Trace) -> Iterator[Plain]:
    """A number that stands inside a string would come back as a string."""
    if isinstance(value, str) or alike(value, trace.difference.after):
        yield from old_values(value, trace.difference.before, trace.difference.after)


def _parts(value: Plain, path: AttrPath = ()) -> Iterator[tuple[AttrPath, Plain]]:
    """A value and all that is nested in it, each with its path."""
    yield path, value
    if isinstance(value, (dict, list)):
        members = value.items() if isinstance(value, dict) else enumerate(value)
        for step, item in members:
            yield from _parts(item, (*path, step))
