"""The three trees. Children are worked out when an item is first opened."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import partial

import msgspec

from tftriage.model.address import Address, Key, ModulePath, key_order, key_text
from tftriage.reports import origins
from tftriage.session.views import (
    Action,
    Cause,
    CauseView,
    ChangeView,
    GroupView,
    InstanceView,
    Offers,
    SuggestionView,
    UnitView,
)

_LONG_RUN = 6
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


class Grouping(StrEnum):
    CAUSE = "cause"
    MODULE = "module"
    ACTION = "action"


class TreeItem(msgspec.Struct, eq=False):
    """An instance, or a heading over several."""

    unit: UnitView
    instance: InstanceView | None = None
    title: str = ""  # of a heading
    members: Sequence[InstanceView] = ()  # of a heading
    groups: Sequence[GroupView] = ()  # those that it is the head of
    cause: CauseView | None = None  # of a heading that stands for origins
    root: Address | None = None  # the cause that it is listed under
    is_run: bool = False  # a heading over like instances, which its first member can stand for
    is_unit: bool = False  # a heading over everything of one unit, of which `members` lists the changes
    make_children: Callable[[], list[TreeItem]] | None = None
    _children: list[TreeItem] | None = None

    @property
    def can_open(self) -> bool:
        return self.make_children is not None

    @property
    def children(self) -> list[TreeItem]:
        if self._children is None:
            self._children = self.make_children() if self.make_children else []
        return self._children

    @property
    def instances(self) -> Sequence[InstanceView]:
        """Its instance, or all those under it."""
        return [self.instance] if self.instance else self.members

    @property
    def subject(self) -> InstanceView | None:
        """Its instance, or the one that stands for a run."""
        return self.members[0] if self.is_run else self.instance

    @property
    def change(self) -> ChangeView | None:
        """Its subject, if the plan changes that."""
        subject = self.subject
        return subject if isinstance(subject, ChangeView) else None

    @property
    def lead(self) -> ChangeView | None:
        """The change that advice is asked for: its own, or the first root under an origin."""
        return self.cause.heads[0] if self.cause else self.change

    @property
    def victim(self) -> ChangeView | None:
        """The change that a report explains: its own, or the worst under an origin."""
        return self.cause.victim if self.cause else self.change

    @property
    def first(self) -> TreeItem:
        """The item of its subject. An origin's heading stands for its one root if that is its victim, or for itself."""
        if self.cause and len(self.children) == 1 and self.children[0].groups and not self.children[0].is_run:
            return self.children[0] if self.cause.victim is self.cause.heads[0] else self
        return self.children[0].first if self.is_run else self

    @property
    def name(self) -> str:
        """What a note on it is filed under."""
        return str(self.instance.address) if self.instance else self.title

    def offers(self) -> Offers | None:
        """None if nothing changes here."""
        if isinstance(self.instance, ChangeView):
            return self.unit.offers(self.instance)
        if self.cause:
            return self.unit.offers_for_all(self.cause.heads, are_alike=len(self.cause.alike) == 1)
        return self.unit.offers_for_all(self.members, are_alike=self.is_run)

    def advice(self) -> list[SuggestionView]:
        """For a report: the best fix for all of it, and perhaps the next best."""
        offers = self.offers()
        return offers.in_short() if offers else []


def descendants(item: TreeItem) -> Iterator[tuple[int, TreeItem]]:
    """Each with its depth below the children. Depth first. Of a run, only what follows its first member is given."""
    pending = [(0, child) for child in reversed(item.children)]
    while pending:
        depth, each = pending.pop()
        yield depth, each
        pending += [(depth + 1, child) for child in reversed(each.first.children)]


def _shared_key_text(keys: set[Key]) -> str:
    return key_text(keys.pop()) if len(keys) == 1 else "[*]"


def _run_title(instances: Sequence[InstanceView]) -> str:
    """The address of like instances, with `[*]` for each key that varies."""
    addresses = [instance.address for instance in instances]
    modules = {address.module for address in addresses}
    title = ""
    for depth, (name, _) in enumerate(addresses[0].module):
        title += f"module.{name}{_shared_key_text({module[depth][1] for module in modules})}."
    return title + addresses[0].with_key(None).local + _shared_key_text({address.key for address in addresses})


def _folded(
    unit: UnitView,
    instances: Iterable[InstanceView],
    make: Callable[[InstanceView], TreeItem],
    root: Address | None = None,
) -> list[TreeItem]:
    """Long runs of siblings become one row."""
    runs: dict[object, list[InstanceView]] = {}
    for instance in instances:
        address = instance.address
        runs.setdefault((address.type, address.name, instance.action, address.block.calls), []).append(instance)
    items: list[TreeItem] = []
    for run in sorted(runs.values(), key=lambda run: _RANK[run[0].action]):
        if len(run) < _LONG_RUN:
            items += map(make, run)
        else:
            items.append(_as_run(TreeItem(unit, title=_run_title(run), members=run, root=root), make))
    return items


def _as_run(heading: TreeItem, make: Callable[[InstanceView], TreeItem]) -> TreeItem:
    """A run opens into its members or, if it is very long, into pages of them."""

    def page(start: int) -> TreeItem:
        members, groups = heading.members[start : start + _PAGE], heading.groups[start : start + _PAGE]
        title = f"{heading.title} {start + 1:,}–{start + len(members):,}"
        return _as_run(TreeItem(heading.unit, title=title, members=members, groups=groups, root=heading.root), make)

    def children() -> list[TreeItem]:
        if len(heading.members) > _PAGE:
            return [page(start) for start in range(0, len(heading.members), _PAGE)]
        return list(map(make, heading.members))

    heading.is_run, heading.make_children = True, children
    return heading


def _followers(
    unit: UnitView, root: Address, cascade: dict[Address, list[ChangeView]], parent: Address
) -> list[TreeItem]:
    def make(instance: InstanceView) -> TreeItem:
        item = TreeItem(unit, instance, root=root)
        if instance.address in cascade:
            item.make_children = partial(_followers, unit, root, cascade, instance.address)
        return item

    return _folded(unit, cascade.get(parent, ()), make, root)


def _group_item(unit: UnitView, group: GroupView) -> TreeItem:
    root = group.head.address
    item = TreeItem(unit, group.head, groups=[group], root=root)
    if group.reach.changed > 1:
        item.make_children = lambda: _followers(unit, root, group.cascade(), root)
    return item


def _like_groups_item(unit: UnitView, groups: Sequence[GroupView]) -> TreeItem:
    by_head: dict[InstanceView, GroupView] = {group.head: group for group in groups}
    heads = list(by_head)
    heading = TreeItem(unit, title=_run_title(heads), members=heads, groups=groups)
    return _as_run(heading, lambda head: _group_item(unit, by_head[head]))


def _headings(unit: UnitView, sections: dict[str, Sequence[InstanceView]]) -> list[TreeItem]:
    """One for each section that is not empty."""
    make = partial(TreeItem, unit)
    return [
        TreeItem(unit, title=title, members=members, make_children=partial(_folded, unit, members, make))
        for title, members in sections.items()
        if members
    ]


def _group_items(unit: UnitView, cause: CauseView, shortest_run: int) -> list[TreeItem]:
    items = []
    for alike in cause.alike:
        if len(alike) >= shortest_run:
            items.append(_like_groups_item(unit, alike))
        else:
            items += [_group_item(unit, group) for group in alike]
    return items


def _origin_item(unit: UnitView, cause: CauseView, shortest_run: int) -> TreeItem:
    def children() -> list[TreeItem]:
        return _group_items(unit, cause, shortest_run) + _folded(unit, cause.loose_members(), partial(TreeItem, unit))

    return TreeItem(unit, title=origins.cause_title(cause), members=cause.members, cause=cause, make_children=children)


def cause_items(unit: UnitView, shortest_run: int = _LONG_RUN) -> list[TreeItem]:
    items = []
    for cause in unit.causes:
        if cause.is_headed:
            items.append(_origin_item(unit, cause, shortest_run))
        else:
            items += _group_items(unit, cause, shortest_run)
    return items


def reported_causes(unit: UnitView) -> list[TreeItem]:
    """For a written report. A log without values knows no cause, and the report's head has all that it does know."""
    items = cause_items(unit, shortest_run=2)
    if unit.aftermath is None:
        return items
    return [item for item in items if item.lead and (item.lead.deciding or item.lead.cause is not Cause.UNKNOWN)]


def _module_instances(unit: UnitView, by_path: dict[ModulePath, list[InstanceView]]) -> list[TreeItem]:
    """A heading for each instance of one module call."""
    items = []
    for path in sorted(by_path, key=lambda path: key_order(path[-1][1])):
        name, key = path[-1]
        inside = partial(_by_module, unit, by_path[path], len(path))
        items.append(TreeItem(unit, title=f"module.{name}{key_text(key)}", members=by_path[path], make_children=inside))
    return items


def _by_module(unit: UnitView, instances: list[InstanceView], depth: int = 0) -> list[TreeItem]:
    """The contents of one module instance, which lies `depth` calls below the root."""
    calls: dict[str, dict[ModulePath, list[InstanceView]]] = {}
    own = []
    for instance in instances:
        module = instance.address.module
        if len(module) > depth:
            call, _ = module[depth]
            calls.setdefault(call, {}).setdefault(module[: depth + 1], []).append(instance)
        else:
            own.append(instance)
    items = _folded(unit, own, partial(TreeItem, unit))
    for call, by_path in sorted(calls.items()):
        if len(by_path) < _LONG_RUN:
            items += _module_instances(unit, by_path)
        else:
            members = [instance for each in by_path.values() for instance in each]
            inside = partial(_module_instances, unit, by_path)
            items.append(TreeItem(unit, title=f"module.{call}[*]", members=members, make_children=inside))
    return items


def _by_action(unit: UnitView, instances: list[InstanceView]) -> list[TreeItem]:
    by_action: dict[Action, list[InstanceView]] = {action: [] for action in _WORST_FIRST}
    for instance in instances:
        by_action[instance.action].append(instance)
    titles = {Action.NOOP: "unchanged"}
    return _headings(unit, {titles.get(action, action): members for action, members in by_action.items()})


def _unit_items(unit: UnitView, grouping: Grouping, with_unchanged: bool) -> list[TreeItem]:
    unchanged = unit.unchanged() if with_unchanged else []
    if grouping is Grouping.CAUSE:
        muted = {f"muted: {reason}": changes for reason, changes in unit.muted().items()}
        return cause_items(unit) + _headings(unit, {"new": unit.plain_creates(), **muted, "unchanged": unchanged})
    if grouping is Grouping.MODULE:
        return _by_module(unit, [*unit.changes(), *unchanged])
    return _by_action(unit, [*unit.changes(), *unchanged])


def worst_first(units: list[UnitView]) -> list[UnitView]:
    """By the reach of each one's worst group."""
    if len(units) == 1:
        return units
    return sorted(units, key=lambda unit: [group.reach for group in unit.groups[:1]], reverse=True)


def top_items(units: list[UnitView], grouping: Grouping, *, with_unchanged: bool = False) -> list[TreeItem]:
    if len(units) == 1:
        return _unit_items(units[0], grouping, with_unchanged)
    items = []
    for unit in worst_first(units):
        item = TreeItem(unit, title=unit.name, members=unit.changes(), is_unit=True)
        if item.members or (with_unchanged and unit.unchanged()):
            item.make_children = partial(_unit_items, unit, grouping, with_unchanged)
        items.append(item)
    return items
