"""Changes grouped under what brings them about."""

from dataclasses import dataclass
from typing import NamedTuple

from tftriage.causes.finding import Finding
from tftriage.causes.groups import Group
from tftriage.model.address import Address
from tftriage.triage.unit import Unit
from tftriage.triage.views.change import ChangeView, Instances

# In a larger group, finding each member's way to a root that is not its first would stall a key press.
_MOST_TO_WALK = 500


class Reach(NamedTuple):
    """A group's blast radius, its head included. Ordered by how bad it is."""

    data_lost: int
    destroyed: int
    changed: int


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class GroupView:
    """One top-level cause, and every change that it reaches."""

    _unit: Unit
    _instances: Instances
    _group: Group

    @property
    def head(self) -> ChangeView:
        """The change that stands for the group: its root."""
        return self._instances.changing(self._group.root)

    @property
    def reach(self) -> Reach:
        return Reach(*self._group.reach)

    def cascade(self) -> dict[Address, list[ChangeView]]:
        """The group as a tree below its head: for each member, those that follow it directly."""
        root = self._group.root
        members = self._unit.explanation.groups.reached_by({root.address})
        addresses = {member.address for member in members}
        below: dict[Address, list[ChangeView]] = {}
        for member in members:
            if member is not root:
                below.setdefault(self._parent(member, addresses), []).append(self._instances.changing(member))
        _adopt_rings(below, root.address)
        return below

    def _parent(self, member: Finding, members: set[Address]) -> Address:
        root = self._group.root.address
        if len(members) > _MOST_TO_WALK and member.roots.first != root:
            return root
        parent = self._unit.explanation.graph.parent(member.traced, root)
        if parent is None or parent not in members or parent == member.address:
            return root
        return parent


def _adopt_rings(below: dict[Address, list[ChangeView]], root: Address) -> None:
    """Links that were inferred from values can form a ring, which hangs from nothing. Hang it from the root."""
    reachable, pending = {root}, [root]
    while pending:
        parents = [change.address for change in below.get(pending.pop(), ()) if change.address in below]
        reachable.update(parents)
        pending += parents
    for orphan in [parent for parent in below if parent not in reachable]:
        below.setdefault(root, []).extend(below.pop(orphan))


def ranked_groups(unit: Unit, instances: Instances) -> list[GroupView]:
    return [GroupView(unit, instances, group) for group in unit.explanation.groups.ranked]


def like_groups(unit: Unit, instances: Instances) -> list[list[GroupView]]:
    return [[GroupView(unit, instances, group) for group in alike] for alike in unit.explanation.groups.folded]


def plain_creates(unit: Unit, instances: Instances) -> list[ChangeView]:
    return [instances.changing(group.root) for group in unit.explanation.groups.ranked if group.is_plain_create]
