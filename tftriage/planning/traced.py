"""Changes whose differences have been traced, as far as planning needs them, and when two of those are alike."""

from collections.abc import Hashable, Sequence
from typing import Protocol

from tftriage.model.address import Address
from tftriage.model.change import Change
from tftriage.planning.differences import Difference
from tftriage.values.path import AttrPath
from tftriage.values.trail import Trail


class TracedDifference(Protocol):
    """What `causes.finding.Trace` tells of one difference."""

    @property
    def difference(self) -> Difference: ...
    @property
    def path(self) -> AttrPath: ...
    @property
    def trail(self) -> Trail | None: ...
    @property
    def is_own(self) -> bool: ...
    @property
    def is_exact(self) -> bool: ...
    @property
    def is_unknown_map(self) -> bool: ...


class Traced(Protocol):
    """What `causes.finding.TracedChange` tells of one change."""

    @property
    def change(self) -> Change: ...
    @property
    def address(self) -> Address: ...
    @property
    def traces(self) -> Sequence[TracedDifference]: ...
    @property
    def trigger(self) -> Trail | None: ...
    @property
    def is_root(self) -> bool: ...


def likeness(change: Change, traces: Sequence[TracedDifference]) -> Hashable:
    """Equal for changes that are alike: one block, one action for one reason, and differences at the same places.

    Like changes can be described together, and what helps one is worth trying for the others. Their values and what
    they follow may still differ. So whoever copies an answer from one to another must check it there.
    """
    places = [(each.path, each.difference.forcing, each.is_own) for each in traces]
    return change.address.block, change.action, change.reason, *places
