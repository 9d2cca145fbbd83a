"""The tree as a flat list of visible rows, so that only those on screen are ever drawn."""

from collections.abc import Iterator
from typing import NamedTuple

from tftriage.model.change import Change
from tftriage.reports.tree import Node
from tftriage.triage.unit import Unit

_DEEPEST_GUIDE = 24


class Row(NamedTuple):
    node: Node
    depth: int = 0
    guides: str = ""  # the lines that pass its left side
    is_last: bool = True


def _rows_of(nodes: list[Node], parent: Row | None) -> list[Row]:
    depth = parent.depth + 1 if parent else 0
    guides = (parent.guides + ("  " if parent.is_last else "│ "))[:_DEEPEST_GUIDE] if parent and parent.depth else ""
    last = nodes[-1] if nodes else None
    return [Row(node, depth, guides, node is last) for node in nodes]


class Rows:
    def __init__(self, top: list[Node], rows: list[Row] | None = None) -> None:
        """`rows`, if given, are shown as they are: the matches of a search."""
        self.top, self.is_flat = top, rows is not None
        self.visible = _rows_of(top, None) if rows is None else rows
        self._open: set[Node] = set()

    def is_open(self, node: Node) -> bool:
        return node in self._open

    def _below(self, parent: Row) -> Iterator[Row]:
        pending = _rows_of(parent.node.children, parent)[::-1]
        while pending:
            yield (row := pending.pop())
            if row.node in self._open:
                pending += _rows_of(row.node.children, row)[::-1]

    def unfold(self, index: int) -> None:
        row = self.visible[index]
        if row.node.grow and row.node not in self._open:
            self._open.add(row.node)
            self.visible[index + 1 : index + 1] = list(self._below(row))

    def fold(self, index: int) -> None:
        visible, depth = self.visible, self.visible[index].depth
        self._open.discard(visible[index].node)
        end = next((n for n in range(index + 1, len(visible)) if visible[n].depth <= depth), len(visible))
        del visible[index + 1 : end]

    def unfold_to_fill(self, most: int) -> None:
        """From the top, while there is room. Runs of like rows stay folded."""
        index = 0
        while index < min(len(self.visible), most):
            node = self.visible[index].node
            if not node.is_run and len(node.members) <= most * 10 and (len(self.visible) < most or index == 0):
                self.unfold(index)
            index += 1

    def parent(self, index: int) -> int:
        depth = self.visible[index].depth
        return next((n for n in range(index, -1, -1) if self.visible[n].depth < depth), index)

    def reveal(self, unit: Unit, change: Change) -> int | None:
        """Unfold the way to an instance, and return its row."""
        if self.is_flat:
            return next((n for n, row in enumerate(self.visible) if row.node.change is change), None)
        index = None
        for node in self._path_to(unit, change):
            if index is not None:
                self.unfold(index)
            index = next(n for n in range(index or 0, len(self.visible)) if self.visible[n].node is node)
        return index

    def _path_to(self, unit: Unit, change: Change) -> list[Node]:
        finding = unit.findings.get(change.address)
        root = finding.roots.first if finding and change.address not in finding.roots else None
        root = root or change.address
        parents: dict[Node, Node | None] = dict.fromkeys(node for node in self.top if node.unit is unit)
        pending = list(parents)[::-1]
        while pending:
            node: Node | None = pending.pop()
            assert node
            if node.change is change:
                path = []
                while node:
                    path.append(node)
                    node = parents[node]
                return path[::-1]
            if node.groups:
                may_hold = any(group.root.address == root for group in node.groups)
            else:
                may_hold = node.root is not None or change in node.members or not node.members
            if may_hold:
                parents |= dict.fromkeys(node.children, node)
                pending += node.children[::-1]
        return []
