"""The top-level causes of a plan: one for each edit, however many roots it has."""

from collections.abc import Hashable, Iterator

import msgspec

from tftriage.causes.finding import Cause, Finding, Reason
from tftriage.causes.groups import BlastRadius, RootGroup, reach_of
from tftriage.causes.renames import ModuleMove
from tftriage.common.union_find import UnionFind
from tftriage.model.change import Action
from tftriage.origins.origin import Origin, OriginKind
from tftriage.origins.origins import Origins
from tftriage.values.plain import UNKNOWN

_OWN_REASONS = (Cause.TAINTED, Cause.REQUESTED)


class TopCause(msgspec.Struct, frozen=True, eq=False):
    """One thing to decide about: an edit, or roots that have no origin and that one sentence describes."""

    origins: list[Origin]
    groups: list[RootGroup]  # the roots that it brings about, worst first
    members: list[Finding]  # of a cause with origins or a move: every change that it reaches
    reach: BlastRadius
    worst: Finding | None = None  # of a cause with origins: the worst of the changes that destroy
    move: ModuleMove | None = None  # of a cause with no origins, whose objects all go to another module


def _has_own_reason(root: Finding) -> bool:
    """Whether it would be replaced with no edit. The taint of a create that failed is a part of that create's edit."""
    return root.cause in _OWN_REASONS and root.verdict.reason is not Reason.HALF_MADE


def _only_follows(group: RootGroup) -> bool:
    """Whether it is an update whose own differences are all unknowns, as computed values look without the source."""
    root = group.root
    own = (trace.difference for trace in root.deciding if trace.is_own and not trace.trail)
    if not root.follows or group.reach.destroyed:
        return False
    return all(each.after is UNKNOWN and not (each.node and each.node.file.name) for each in own)


def _ties(origins: Origins, origin: Origin, groups: dict[Finding, RootGroup]) -> Iterator[Hashable]:
    """Origins that share one of these are pieces of one cause."""
    members = origins.reached[origin]
    if origin.is_guess:
        yield from (groups[each].likeness for each in members if each in groups and origin in origins.own(each))
    elif origin.kind is OriginKind.UNIT_OUTPUT:
        yield origin.file, origin.line  # one apply of that unit
    elif edit := origin.edit:
        # One commit, and one change or one block. In a variable file, each variable is a block.
        yield from ((origin.commit, each.partner) for each in members if each.partner)
        yield from ((origin.commit, each.address) for each in members)
        yield origin.commit, edit.scope, () if edit.scope.block else edit.path[:1]


def _clusters(origins: Origins, groups: dict[Finding, RootGroup]) -> list[list[Origin]]:
    linked: UnionFind[Origin] = UnionFind()
    first_with: dict[Hashable, Origin] = {}
    for origin in origins.reached:
        for tie in _ties(origins, origin, groups):
            linked.link(first_with.setdefault(tie, origin), origin)
    clusters: dict[Origin, list[Origin]] = {}
    for origin in origins.reached:
        clusters.setdefault(linked.leader(origin), []).append(origin)
    return list(clusters.values())


def _worst_victim(origins: Origins, pieces: set[Origin], members: list[Finding]) -> Finding | None:
    """It stands for the cause, so one that has no other cause is preferred."""
    destroyed = [each for each in members if each.change.destroys]
    own = [each for each in destroyed if pieces.issuperset(origins.leading(each))]
    return next(iter(origins.explanation.groups.worst_first(own or destroyed)), None)


def _with_origins(origins: Origins) -> Iterator[TopCause]:
    groups = {group.root: group for group in origins.explanation.groups.ranked} if origins.reached else {}
    rank = {root: position for position, root in enumerate(groups)}
    for cluster in _clusters(origins, groups):
        members = list(dict.fromkeys(each for origin in cluster for each in origins.reached[origin]))
        if all(each in groups and groups[each].is_plain_create for each in members):
            continue
        pieces = set(cluster)
        roots = [each for each in members if each in groups]
        roots = [each for each in roots if pieces & {*origins.own(each), *origins.letting_through(each)}]
        roots.sort(key=lambda root: (root.change.action is Action.CREATE, len(root.roots) > 1, rank[root]))
        if worst := _worst_victim(origins, pieces, list(dict.fromkeys([*roots, *members]))):
            roots.sort(key=lambda root: (root is not worst, root.address not in worst.roots))
        yield TopCause(cluster, [groups[root] for root in roots], members, reach_of(members), worst)


def _joined(origins: Origins, cause: TopCause, groups: list[RootGroup]) -> TopCause:
    reached = origins.explanation.groups.reached_by({group.root.address for group in groups})
    members = list(dict.fromkeys([*cause.members, *reached]))
    return TopCause(cause.origins, [*cause.groups, *groups], members, reach_of(members), cause.worst)


def _move_of(root: Finding) -> ModuleMove | None:
    if root.cause is not Cause.RENAMED or root.partner is None:
        return None
    if root.change.action is Action.DELETE:
        return ModuleMove.of(root.address, root.partner)
    return ModuleMove.of(root.partner, root.address)


def _with_moves_joined(origins: Origins, causes: list[TopCause]) -> Iterator[TopCause]:
    """With no edit to tie them, the blocks that go to one module are still one thing to decide about."""
    by_move: dict[ModuleMove, list[TopCause]] = {}
    for cause in causes:
        move = None if cause.origins else _move_of(cause.groups[0].root)
        if move and all(_move_of(group.root) == move for group in cause.groups):
            by_move.setdefault(move, []).append(cause)
        else:
            yield cause
    explanation = origins.explanation
    for move, parts in by_move.items():
        groups = [group for part in parts for group in part.groups]
        if len({group.root.address.block for group in groups if group.root.change.destroys}) < 2:
            yield from parts
            continue
        groups.sort(key=lambda group: not group.root.change.destroys)
        halves = {address for group in groups for address in (group.root.address, group.root.partner) if address}
        reached = set(explanation.groups.reached_by(halves))
        members = [each for each in explanation.findings.values() if each in reached]
        yield TopCause([], groups, members, reach_of(members), move=move)


def top_causes(origins: Origins) -> list[TopCause]:
    """Worst first. What only adds new objects is left out."""
    found = list(_with_origins(origins))
    headed = {group for cause in found for group in cause.groups if not _has_own_reason(group.root)}
    listed = {member for cause in found for member in cause.members}
    guessed = {
        group.likeness: n for n, cause in enumerate(found) if cause.origins[0].is_guess for group in cause.groups
    }
    for alike in origins.explanation.groups.folded:
        rest = [each for each in alike if each not in headed and not (each.root in listed and _only_follows(each))]
        if rest and rest[0].likeness in guessed and rest[0].root.cause not in _OWN_REASONS:
            # Guessing stops short in a large plan, which is no reason to tell like roots apart.
            position = guessed[rest[0].likeness]
            found[position] = _joined(origins, found[position], rest)
        elif rest:
            found.append(TopCause([], rest, [], rest[0].reach))
    return sorted(_with_moves_joined(origins, found), key=lambda cause: cause.reach, reverse=True)
