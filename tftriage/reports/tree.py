"""The three trees. Children are worked out when a node is first opened."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial

from tftriage.causes.finding import Finding
from tftriage.causes.groups import Group
from tftriage.model.address import Address, ModulePath, key_order, key_text
from tftriage.model.change import Action, Change
from tftriage.triage.unit import Unit

_LONG_RUN = 6
_MOST_TO_WALK = 500
_PAGE = 500
_WORST_FIRST = [
    Action.REPLACE,
    Action.DELETE,
    Action.OTHER,
    Action.UPDATE,
    Action.FORGET,
    Action.CREATE,
    Action.READ,
    Action.NOOP,
]
_RANK = {action: rank for rank, action in enumerate(_WORST_FIRST)}


class View(StrEnum):
    CAUSE = "cause"
    MODULE = "module"
    ACTION = "action"


@dataclass(slots=True, eq=False)
class Node:
    """An instance, or a heading over several."""

    unit: Unit
    change: Change | None = None
    title: str = ""
    members: list[Change] = field(default_factory=list)  # of a heading
    groups: list[Group] = field(default_factory=list)  # those that it is the head of
    root: Address | None = None  # the cause that it is listed under
    is_run: bool = False  # a heading over like instances, which its first member can stand for
    grow: Callable[[], list[Node]] | None = None
    _children: list[Node] | None = None

    @property
    def children(self) -> list[Node]:
        if self._children is None:
            self._children = self.grow() if self.grow else []
        return self._children

    @property
    def subject(self) -> Change | None:
        return self.change or (self.members[0] if self.is_run else None)

    @property
    def finding(self) -> Finding | None:
        return self.unit.findings.get(self.subject.address) if self.subject else None

    @property
    def first(self) -> Node:
        """The instance that stands for a run."""
        return self.children[0].first if self.is_run else self

    @property
    def name(self) -> str:
        """What a note on it is filed under."""
        return str(self.change.address) if self.change else self.title


def _run_title(changes: list[Change]) -> str:
    first, last = changes[0].address, changes[-1].address
    steps = zip(first.module, last.module, strict=True)
    modules = "".join(f"module.{name}{key_text(key) if key == other else '[*]'}." for (name, key), (_, other) in steps)
    return modules + first.with_key(None).local + (key_text(first.key) if first.key == last.key else "[*]")


def _folded(
    unit: Unit, changes: Iterable[Change], make: Callable[[Change], Node], root: Address | None = None
) -> list[Node]:
    """Long runs of siblings become one row."""
    runs: dict[object, list[Change]] = {}
    for change in changes:
        address = change.address
        runs.setdefault((address.type, address.name, change.action, address.block.calls), []).append(change)
    nodes: list[Node] = []
    for run in sorted(runs.values(), key=lambda run: _RANK[run[0].action]):
        if len(run) < _LONG_RUN:
            nodes += map(make, run)
        else:
            nodes.append(_run(Node(unit, None, _run_title(run), run, root=root), make))
    return nodes


def _run(node: Node, make: Callable[[Change], Node]) -> Node:
    """A very long run opens into pages."""

    def page(start: int) -> Node:
        members, groups = node.members[start : start + _PAGE], node.groups[start : start + _PAGE]
        title = f"{node.title} {start + 1:,}–{start + len(members):,}"
        return _run(Node(node.unit, None, title, members, groups, node.root), make)

    def grow() -> list[Node]:
        is_long = len(node.members) > _PAGE
        return list(map(page, range(0, len(node.members), _PAGE)) if is_long else map(make, node.members))

    node.is_run, node.grow = True, grow
    return node


def cascade(unit: Unit, root: Finding) -> dict[Address, list[Change]]:
    """For each instance that a root reaches, those that follow it directly."""
    members = unit.explanation.groups.reached_by({root.address})
    inside = {member.address for member in members}
    below: dict[Address, list[Change]] = {}
    for member in members:
        if member is not root:
            is_cheap = len(members) <= _MOST_TO_WALK or member.roots.first == root.address
            parent = unit.explanation.graph.parent(member, root.address) if is_cheap else None
            below.setdefault(
                parent if parent and parent in inside and parent != member.address else root.address, []
            ).append(member.change)
    # Links that were inferred from values can form a ring, which hangs from nothing.
    reachable, pending = {root.address}, [root.address]
    while pending:
        parents = [change.address for change in below.get(pending.pop(), ()) if change.address in below]
        reachable.update(parents)
        pending += parents
    for orphan in [parent for parent in below if parent not in reachable]:
        below.setdefault(root.address, []).extend(below.pop(orphan))
    return below


def _followers(unit: Unit, root: Address, below: dict[Address, list[Change]], parent: Address) -> list[Node]:
    def make(change: Change) -> Node:
        grow = partial(_followers, unit, root, below, change.address) if change.address in below else None
        return Node(unit, change, root=root, grow=grow)

    return _folded(unit, below.get(parent, ()), make, root)


def _group_node(unit: Unit, group: Group) -> Node:
    root = group.root.address

    def grow() -> list[Node]:
        return _followers(unit, root, cascade(unit, group.root), root)

    return Node(unit, group.root.change, groups=[group], root=root, grow=grow if group.reach.changed > 1 else None)


def _like_causes(unit: Unit, groups: list[Group]) -> Node:
    by_root = {group.root.change: group for group in groups}
    roots = list(by_root)
    return _run(Node(unit, None, _run_title(roots), roots, groups), lambda root: _group_node(unit, by_root[root]))


def _heading(unit: Unit, title: str, changes: list[Change]) -> list[Node]:
    grow = partial(_folded, unit, changes, partial(Node, unit))
    return [Node(unit, None, title, changes, grow=grow)] if changes else []


def cause_nodes(unit: Unit, shortest_run: int = _LONG_RUN) -> list[Node]:
    nodes = []
    for alike in unit.explanation.groups.folded:
        nodes += [_like_causes(unit, alike)] if len(alike) >= shortest_run else [_group_node(unit, g) for g in alike]
    return nodes


def _by_cause(unit: Unit, unchanged: list[Change]) -> list[Node]:
    created = [group.root.change for group in unit.explanation.groups.ranked if group.is_plain_create]
    return [*cause_nodes(unit), *_heading(unit, "new", created), *_heading(unit, "unchanged", unchanged)]


def _by_module(unit: Unit, changes: list[Change], depth: int = 0) -> list[Node]:
    inner: dict[str, dict[ModulePath, list[Change]]] = {}
    here = []
    for change in changes:
        module = change.address.module
        if len(module) > depth:
            inner.setdefault(module[depth][0], {}).setdefault(module[: depth + 1], []).append(change)
        else:
            here.append(change)

    def instances(by_path: dict[ModulePath, list[Change]]) -> list[Node]:
        return [
            Node(
                unit,
                None,
                f"module.{path[-1][0]}{key_text(path[-1][1])}",
                each,
                grow=partial(_by_module, unit, each, depth + 1),
            )
            for path, each in sorted(by_path.items(), key=lambda item: key_order(item[0][-1][1]))
        ]

    nodes = _folded(unit, here, partial(Node, unit))
    for name, by_path in sorted(inner.items()):
        if len(by_path) < _LONG_RUN:
            nodes += instances(by_path)
        else:
            members = [change for each in by_path.values() for change in each]
            nodes.append(Node(unit, None, f"module.{name}[*]", members, grow=partial(instances, by_path)))
    return nodes


def _by_action(unit: Unit, changes: list[Change]) -> list[Node]:
    by_action: dict[Action, list[Change]] = {action: [] for action in _WORST_FIRST}
    for change in changes:
        by_action[change.action].append(change)
    titles = {Action.NOOP: "unchanged"}
    return [node for action, each in by_action.items() for node in _heading(unit, titles.get(action, action), each)]


def unchanged_in(unit: Unit) -> list[Change]:
    return [change for address, change in unit.plan.changes.items() if address not in unit.findings]


def _unit_nodes(unit: Unit, view: View, with_unchanged: bool) -> list[Node]:
    unchanged = unchanged_in(unit) if with_unchanged else []
    if view is View.CAUSE:
        return _by_cause(unit, unchanged)
    return (_by_module if view is View.MODULE else _by_action)(unit, unit.plan.pending + unchanged)


def worst_first(units: list[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: [g.reach for g in unit.explanation.groups.ranked[:1]], reverse=True)


def top_nodes(units: list[Unit], view: View, *, with_unchanged: bool = False) -> list[Node]:
    if len(units) == 1:
        return _unit_nodes(units[0], view, with_unchanged)
    return [
        Node(unit, None, unit.name, unit.plan.pending, grow=partial(_unit_nodes, unit, view, with_unchanged))
        for unit in worst_first(units)
    ]
