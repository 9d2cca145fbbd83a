"""A graph of what comes before what, that knows nothing of Terraform."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

Node = TypeVar("Node", bound=Hashable)

_WIDELY_SHARED = 8  # what comes before a node that this many wait for is worth keeping
_KEPT_WALKS = 256


class Precedence(Generic[Node]):
    """Every walk is linear, and ends even if the edges form a cycle."""

    def __init__(self) -> None:
        self._later: dict[Node, list[Node]] = {}
        self._earlier: dict[Node, list[Node]] = {}
        self._kept_before = lru_cache(maxsize=_KEPT_WALKS)(lambda node: self.before([node]))

    def __len__(self) -> int:
        """The number of edges."""
        return sum(map(len, self._later.values()))

    def add(self, first: Node, then: Node) -> None:
        self._later.setdefault(first, []).append(then)
        self._earlier.setdefault(then, []).append(first)

    def after(self, nodes: Iterable[Node]) -> set[Node]:
        """All that waits for any of these, directly or not."""
        return _reached(self._later, nodes)

    def before(self, nodes: Iterable[Node]) -> set[Node]:
        """All that any of these waits for, directly or not."""
        return _reached(self._earlier, nodes)

    def in_line_with(self, sources: Sequence[Node], most: int) -> dict[Node, list[Node]]:
        """For each node, the first few of the `sources` that it waits for, and of those that wait for it."""
        found = _reached_from(self._later, sources, most)
        for node, later in _reached_from(self._earlier, sources, most).items():
            found.setdefault(node, []).extend(later)
        return found

    def precedes(self, first: Node, then: Node) -> bool:
        """Only for a finished graph: questions about nodes that wait for the same thing share one walk."""
        seen, pending = {then}, [then]
        while pending:
            for node in self._earlier.get(pending.pop(), ()):
                if node == first:
                    return True
                if node in seen:
                    continue
                seen.add(node)
                if len(self._later[node]) < _WIDELY_SHARED:
                    pending.append(node)
                elif first in self._kept_before(node):
                    return True
        return False

    def rounds(self, counted: Iterable[Node]) -> dict[Node, int]:
        """For each counted node, the most counted nodes on any way to it. Those in or behind a cycle come last."""
        rounds = dict.fromkeys(counted, 0)
        depths = Counter[Node]()
        waiting = {node: len(earlier) for node, earlier in self._earlier.items()}
        ready = [node for node in self._later if node not in waiting]
        while ready:
            node = ready.pop()
            depth = depths[node] + (node in rounds)
            for later in self._later.get(node, ()):
                depths[later] = max(depths[later], depth)
                waiting[later] -= 1
                if not waiting[later]:
                    ready.append(later)
        last = max(depths.values(), default=0) + 1
        return {node: last if waiting.get(node) else depths[node] for node in rounds}


def _reached_from(edges: Mapping[Node, Sequence[Node]], sources: Sequence[Node], most: int) -> dict[Node, list[Node]]:
    """A walk ends at a node that has `most` sources, since all behind it has as many."""
    found: dict[Node, list[Node]] = {}
    for source in sources:
        pending = [source]
        while pending:
            for node in edges.get(pending.pop(), ()):
                reaching = found.setdefault(node, [])
                if len(reaching) < most and source not in reaching:
                    reaching.append(source)
                    pending.append(node)
    return found


def _reached(edges: Mapping[Node, Sequence[Node]], starts: Iterable[Node]) -> set[Node]:
    found: set[Node] = set()
    pending = list(starts)
    while pending:
        for node in edges.get(pending.pop(), ()):
            if node not in found:
                found.add(node)
                pending.append(node)
    return found
