"""The tree as a flat list of visible rows, so that only those on screen are ever drawn."""

from collections.abc import Iterator
from typing import NamedTuple

from tftriage.model.address import Address
from tftriage.reports.tree import TreeItem
from tftriage.triage.views import ChangeView, InstanceView, UnitView

_DEEPEST_GUIDE = 24


class Row(NamedTuple):
    """An item, and where in the tree it stands."""

    item: TreeItem
    depth: int = 0
    guides: str = ""  # the lines that pass its left side
    is_last: bool = True


def _rows_of(items: list[TreeItem], parent: Row | None) -> list[Row]:
    depth, guides = 0, ""
    if parent:
        depth = parent.depth + 1
    if parent and parent.depth > 0:  # no line joins the top rows
        guides = (parent.guides + ("  " if parent.is_last else "│ "))[:_DEEPEST_GUIDE]
    return [Row(item, depth, guides, item is items[-1]) for item in items]


def _root_of(instance: InstanceView) -> Address:
    """The head of the first group that lists it."""
    if isinstance(instance, ChangeView) and instance.address not in instance.roots:
        return instance.roots.first or instance.address
    return instance.address


def _may_hold(item: TreeItem, instance: InstanceView, root: Address) -> bool:
    """Spares a search from opening items that cannot lead to the instance."""
    if item.cause:
        return instance in item.members
    if item.groups:
        return any(group.head.address == root for group in item.groups)
    return item.root is not None or instance in item.members or not item.members


class Rows:
    """The visible rows of one tree, and which of its items are open."""

    def __init__(self, top: list[TreeItem], rows: list[Row] | None = None) -> None:
        """`rows`, if given, are shown as they are: the matches of a search."""
        self.top, self.is_flat = top, rows is not None
        self.visible = _rows_of(top, None) if rows is None else rows
        self._open: set[TreeItem] = set()

    def is_open(self, item: TreeItem) -> bool:
        return item in self._open

    def _below(self, parent: Row) -> Iterator[Row]:
        pending = _rows_of(parent.item.children, parent)[::-1]
        while pending:
            yield (row := pending.pop())
            if row.item in self._open:
                pending += _rows_of(row.item.children, row)[::-1]

    def unfold(self, index: int) -> None:
        row = self.visible[index]
        if row.item.can_open and row.item not in self._open:
            self._open.add(row.item)
            self.visible[index + 1 : index + 1] = list(self._below(row))

    def fold(self, index: int) -> None:
        visible, depth = self.visible, self.visible[index].depth
        self._open.discard(visible[index].item)
        end = next((n for n in range(index + 1, len(visible)) if visible[n].depth <= depth), len(visible))
        del visible[index + 1 : end]

    def unfold_to_fill(self, most: int) -> None:
        """From the top, while there is room. Runs of like rows stay folded."""
        index = 0
        while index < min(len(self.visible), most):
            item = self.visible[index].item
            has_room = index == 0 or len(self.visible) < most
            if has_room and not item.is_run and len(item.members) <= most * 10:
                self.unfold(index)
            index += 1

    def parent(self, index: int) -> int:
        depth = self.visible[index].depth
        return next((n for n in range(index, -1, -1) if self.visible[n].depth < depth), index)

    def reveal(self, unit: UnitView, instance: InstanceView) -> int | None:
        """Unfold the way to an instance, and return its row."""
        if self.is_flat:
            return next((n for n, row in enumerate(self.visible) if row.item.instance is instance), None)
        index = None
        for item in self._path_to(unit, instance):
            if index is not None:
                self.unfold(index)
            index = next(n for n in range(index or 0, len(self.visible)) if self.visible[n].item is item)
        return index

    def _path_to(self, unit: UnitView, instance: InstanceView) -> list[TreeItem]:
        """The items from the top down to the instance's own, or none if the tree lacks it."""
        root = _root_of(instance)
        parents: dict[TreeItem, TreeItem] = {}
        pending = [item for item in reversed(self.top) if item.unit is unit]
        while pending:
            item = pending.pop()
            if item.instance is instance:
                path = [item]
                while path[-1] in parents:
                    path.append(parents[path[-1]])
                return path[::-1]
            if _may_hold(item, instance, root):
                parents |= dict.fromkeys(item.children, item)
                pending += reversed(item.children)
        return []
