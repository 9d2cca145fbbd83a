"""Changes grouped under what brings them about."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from tftriage.causes.finding import Finding
from tftriage.causes.groups import RootGroup
from tftriage.model.address import Address
from tftriage.origins.top_causes import TopCause, top_causes
from tftriage.providers.noise import muting_reason
from tftriage.session.unit import Unit
from tftriage.session.views.base import View
from tftriage.session.views.chain import SourceLine
from tftriage.session.views.change import ChangeView, ChangeViews
from tftriage.session.views.origins import OriginView

# In a larger group, finding each member's way to a root that is not its first would stall a key press.
_MOST_TO_WALK = 500


class BlastRadiusView(NamedTuple):
    """A group's blast radius, its head included. Ordered by how bad it is."""

    data_lost: int
    destroyed: int
    changed: int


class GroupView(View, frozen=True, dict=True):
    """One root, and every change that it reaches."""

    _unit: Unit
    _instances: ChangeViews
    _group: RootGroup
    _within: frozenset[Finding] | None = None  # the changes of the cause that it is listed under

    @property
    def head(self) -> ChangeView:
        """The change that stands for the group: its root."""
        return self._instances.changing(self._group.root)

    @property
    def reach(self) -> BlastRadiusView:
        return BlastRadiusView(*self._group.reach)

    @cached_property
    def losing_data(self) -> list[Address]:
        members = self._unit.explanation.groups.reached_by({self._group.root.address})
        return [self._unit.masker.address(member.address) for member in members if member.loses_data]

    def cascade(self) -> dict[Address, list[ChangeView]]:
        """The group as a tree below its head: for each member, those that follow it directly."""
        root = self._group.root
        members = self._unit.explanation.groups.reached_by({root.address})
        if self._within is not None:
            members = [member for member in members if member in self._within]
        addresses = {member.address for member in members}
        below: dict[Address, list[ChangeView]] = {}
        for member in members:
            if member is not root:
                parent = self._unit.masker.address(self._parent(member, addresses))
                below.setdefault(parent, []).append(self._instances.changing(member))
        _adopt_rings(below, self.head.address)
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


def ranked_groups(unit: Unit, instances: ChangeViews) -> list[GroupView]:
    return [GroupView(unit, instances, group) for group in unit.explanation.groups.ranked]


class CauseView(View, frozen=True, dict=True):
    """One thing to decide about: an edit with all that it brings about, or roots that one sentence describes."""

    _unit: Unit
    _instances: ChangeViews
    _cause: TopCause

    @cached_property
    def origins(self) -> list[OriginView]:
        return [OriginView(self._unit, origin) for origin in self._cause.origins]

    @cached_property
    def alike(self) -> list[list[GroupView]]:
        """Its groups, worst first. Those that one sentence describes are kept together."""
        within = frozenset(self._cause.members) if self._cause.origins else None
        found: dict[object, list[GroupView]] = {}
        for group in self._cause.groups:
            found.setdefault(group.likeness, []).append(GroupView(self._unit, self._instances, group, within))
        return list(found.values())

    @property
    def is_headed(self) -> bool:
        """Whether its origins or move say more than its first root does. A guess about a single block does not."""
        origins = self._cause.origins
        if self._cause.move:
            return True
        return bool(origins) and (not origins[0].is_guess or len(self.alike) != 1)

    @property
    def move(self) -> tuple[tuple[str, ...], tuple[str, ...]] | None:
        """The module calls that its objects leave and arrive at, if that is all that is known of it."""
        return self._cause.move

    @property
    def place(self) -> SourceLine | None:
        return self.origins[0].place if self.origins else None

    @cached_property
    def members(self) -> list[ChangeView]:
        """Every change that it reaches."""
        roots = {group.root.address for group in self._cause.groups}
        findings = self._cause.members or self._unit.explanation.groups.reached_by(roots)
        return list(map(self._instances.changing, findings))

    @cached_property
    def losing_data(self) -> list[Address]:
        return [member.address for member in self.members if member.loses_data]

    @cached_property
    def muting_reason(self) -> str:
        """Why the project mutes it. Empty unless every change that it reaches is known noise."""
        rules = self._unit.catalogue.noise
        if not rules:
            return ""
        findings = (self._unit.finding_at(member.address) for member in self.members)
        reasons = [muting_reason(rules, each.change, [trace.path for trace in each.traces]) for each in findings]
        return self._unit.masker.text("; ".join(dict.fromkeys(reasons))) if all(reasons) else ""

    def loose_members(self) -> list[ChangeView]:
        """Those that follow none of its roots: it only lets another cause reach them."""
        roots = {group.root.address for group in self._cause.groups}
        held = set(self._unit.explanation.groups.reached_by(roots)) if roots else set()
        return [self._instances.changing(each) for each in self._cause.members if each not in held]

    @cached_property
    def heads(self) -> list[ChangeView]:
        """The changes to decide about, worst first."""
        heads = [group.head for groups in self.alike for group in groups]
        return heads or sorted(self.members, key=lambda each: (each.loses_data, each.destroys), reverse=True)

    @property
    def victim(self) -> ChangeView:
        """The change that explains it: its first head, or a follower that is destroyed or loses data unlike that."""
        worst, head = self._cause.worst, self.heads[0]
        if worst and (worst.loses_data, True) > (head.loses_data, head.destroys):
            return self._instances.changing(worst)
        return head

    @property
    def reach(self) -> BlastRadiusView:
        return BlastRadiusView(*self._cause.reach)


def cause_views(unit: Unit, instances: ChangeViews) -> list[CauseView]:
    return [CauseView(unit, instances, cause) for cause in top_causes(unit.origins)]


def plain_creates(unit: Unit, instances: ChangeViews, causes: Sequence[CauseView]) -> list[ChangeView]:
    """Without those that an edit's cause lists."""
    listed = {member for cause in causes if cause.origins or cause.move for member in cause.members}
    heads = (instances.changing(group.root) for group in unit.explanation.groups.ranked if group.is_plain_create)
    return [head for head in heads if head not in listed]
