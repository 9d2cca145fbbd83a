"""`moved` blocks: what each one names, and the order in which the engine applies them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from msgspec.structs import replace

from tftriage.common.errors import TriageError
from tftriage.hcl import syntax as s
from tftriage.hcl.config import Calls, Configuration, PlacedBlock
from tftriage.hcl.edited_config import blocks_unlike_original
from tftriage.hcl.module import Module
from tftriage.model.address import (
    Address,
    BlockPath,
    Key,
    ModulePath,
    call_names,
    parse_address,
    parse_module,
    prefixes,
)

_EVERY = -1  # in place of an instance key


class Endpoint(NamedTuple):
    """What `from` or `to` names, relative to its block's module."""

    module: ModulePath
    resource: Address | None  # None for a module

    @property
    def key(self) -> Key:
        return self.resource.key if self.resource else self.module[-1][1]

    def path_from(self, calls: Calls) -> BlockPath:
        names = (*calls, *call_names(self.module))
        return (*names, self.resource.resource_key) if self.resource else names


def endpoint_of(block: s.Block, name: str) -> Endpoint | None:
    attribute = block.attributes.get(name)
    if attribute is None:
        return None
    # A refactoring may have thousands of these, and an address needs no grammar.
    text = str(block.constant(name)) if block.file.is_json else attribute.text.partition("=")[2].strip()
    try:
        return Endpoint(parse_module(text), None) if text else None
    except TriageError:
        pass
    try:
        address = parse_address(text.removeprefix("resource."))
    except TriageError:
        return None
    return Endpoint(address.module, replace(address, module=()))


class MovedBlock(NamedTuple):
    """A `moved` block, at one call of its module."""

    calls: Calls
    source: Endpoint
    target: Endpoint

    @property
    def is_whole(self) -> bool:
        """With no key on either side, every instance moves and keeps its own."""
        return self.source.key is None and self.target.key is None

    @property
    def paths(self) -> tuple[BlockPath, BlockPath]:
        return self.source.path_from(self.calls), self.target.path_from(self.calls)

    def keys(self, endpoint: Endpoint) -> tuple[Key, ...]:
        """The instance key at each step of an endpoint's path."""
        keys = [*(_EVERY for _ in self.calls), *(key for _, key in endpoint.module)]
        if endpoint.resource:
            keys.append(endpoint.resource.key)
        return (*keys[:-1], _EVERY) if self.is_whole else tuple(keys)

    def applied_to(self, address: Address) -> Address | None:
        """Where it takes that address, if anywhere."""
        depth, source, target = len(self.calls), self.source, self.target
        if call_names(address.module[:depth]) != self.calls:
            return None
        above, below = address.module[:depth], address.module[depth:]
        if source.resource and target.resource:
            here = replace(address, module=(), key=None if self.is_whole else address.key)
            if below != source.module or here != source.resource:
                return None
            key = address.key if self.is_whole else target.key
            return replace(target.resource, module=above + target.module, key=key)
        length = len(source.module)
        if len(below) < length or below[: length - 1] != source.module[:-1]:
            return None
        name, key = below[length - 1]
        if name != source.module[-1][0] or not (self.is_whole or key == source.key):
            return None
        last = (target.module[-1][0], key if self.is_whole else target.key)
        return replace(address, module=(*above, *target.module[:-1], last, *below[length:]))


def _moves_among(blocks: Iterable[PlacedBlock]) -> Iterator[MovedBlock]:
    for calls, block in blocks:
        source, target = endpoint_of(block, "from"), endpoint_of(block, "to")
        if source and target and (source.resource is None) == (target.resource is None):
            yield MovedBlock(calls, source, target)


@lru_cache(maxsize=1024)
def _moves_in(module: Module, calls: Calls) -> tuple[MovedBlock, ...]:
    return tuple(_moves_among((calls, block) for block in module.top_blocks("moved")))


@lru_cache(maxsize=16)
def _targets_in(root: Module) -> frozenset[Endpoint]:
    return frozenset(move.target for move in _moves_in(root, ()))


class _MoveIndex:
    """Some moves, by the blocks that they take from or bring to."""

    def __init__(self, moves: Iterable[MovedBlock]) -> None:
        self.counts = Counter(moves)
        self.places = {move: place for place, move in enumerate(self.counts)}
        self.at: dict[BlockPath, list[MovedBlock]] = {}
        self.inside: dict[BlockPath, set[BlockPath]] = {}
        for move in self.counts:
            for path in move.paths:
                self.at.setdefault(path, []).append(move)
                for prefix in prefixes(path):
                    self.inside.setdefault(prefix, set()).add(path)


@lru_cache(maxsize=16)
def _index_of(unedited: Configuration) -> _MoveIndex:
    return _MoveIndex(_moves_among(unedited.blocks_everywhere("moved")))


class Moves:
    """All the `moved` blocks of a configuration. Those of the unedited one are read once, for all its edits."""

    def __init__(self, config: Configuration) -> None:
        self._unedited = _index_of(config.original or config)
        gone, added = (Counter(_moves_among(blocks)) for blocks in blocks_unlike_original(config, "moved"))
        counts = self._unedited.counts
        self._gone = {move for move in gone if gone[move] >= counts[move] + added[move]}
        self._added = _MoveIndex(move for move in added if move not in counts)

    def __contains__(self, move: MovedBlock) -> bool:
        return move in self._added.counts or (move in self._unedited.counts and move not in self._gone)

    def unlike(self, other: "Moves") -> list[MovedBlock]:
        """Those that only one of the two has."""
        suspects = [*self._gone, *self._added.counts, *other._gone, *other._added.counts]
        if self._unedited is not other._unedited:
            suspects += [*self._unedited.counts, *other._unedited.counts]
        return [move for move in suspects if (move in self) != (move in other)]

    def names(self, path: BlockPath) -> bool:
        """Whether any takes from or brings to just that block."""
        return path in self._added.at or any(move in self for move in self._unedited.at.get(path, ()))

    def among(self, moves: Iterable[MovedBlock]) -> list[MovedBlock]:
        """Those of some moves that it has, as they are written. New ones come last."""
        old, new = self._unedited.places, self._added.places
        return sorted(filter(self.__contains__, moves), key=lambda move: (new.get(move, -1), old.get(move, -1)))

    def bearing_on(self, paths: Iterable[BlockPath], other: "Moves") -> set[MovedBlock]:
        """The moves of either that take from or bring to these blocks, those that do so for their blocks, and so on."""
        indexes = {self._unedited, self._added, other._unedited, other._added}
        found, followed, searched, pending = set[MovedBlock](), set[BlockPath](), set[BlockPath](), list(paths)
        while pending:
            if (path := pending.pop()) in followed:
                continue
            followed.add(path)
            related = {*prefixes(path), *(each for index in indexes for each in index.inside.get(path, ()))} - searched
            searched |= related
            for move in (move for index in indexes for each in related for move in index.at.get(each, ())):
                if move in self or move in other:
                    found.add(move)
                    pending += move.paths
        return found


class _End(NamedTuple):
    move: MovedBlock
    keys: tuple[Key, ...]
    is_target: bool


class _Ends:
    """The endpoints of some moves, by their block and their last key."""

    def __init__(self, moves: Iterable[MovedBlock]) -> None:
        self.all: list[tuple[BlockPath, _End]] = []
        self._index: dict[BlockPath, dict[Key, list[_End]]] = {}
        for move in moves:
            for endpoint, is_target in ((move.source, False), (move.target, True)):
                path, end = endpoint.path_from(move.calls), _End(move, move.keys(endpoint), is_target)
                self.all.append((path, end))
                self._index.setdefault(path, {}).setdefault(end.keys[-1], []).append(end)

    def covering(self, path: BlockPath, keys: tuple[Key, ...]) -> Iterator[_End]:
        """Those that name the same instances, or something around them."""
        for prefix in prefixes(path):
            by_key, key = self._index.get(prefix, {}), keys[len(prefix) - 1]
            is_any_module = key == _EVERY and prefix != path
            for last in by_key if is_any_module else dict.fromkeys((key, _EVERY)):
                for end in by_key.get(last, ()):
                    if all(_EVERY in pair or pair[0] == pair[1] for pair in zip(end.keys, keys, strict=False)):
                        yield end


def in_order(moves: list[MovedBlock]) -> list[MovedBlock] | None:
    """Each move after those that bring its objects, and before those that take them further. None for a cycle."""
    ends, order = _Ends(moves), TopologicalSorter[MovedBlock](dict.fromkeys(moves, ()))
    for path, inner in ends.all:
        for outer in ends.covering(path, inner.keys):
            is_nested = len(outer.keys) < len(inner.keys) or outer.keys[-1] != inner.keys[-1]
            if outer.move == inner.move or (not is_nested and inner.is_target):
                continue
            if outer.is_target:
                order.add(inner.move, outer.move)
            elif is_nested and not _gives_new_key_to(outer.move, inner.move):
                order.add(outer.move, inner.move)
    try:
        return list(order.static_order())
    except CycleError:
        return None


def _gives_new_key_to(outer: MovedBlock, inner: MovedBlock) -> bool:
    """Whether a move only changes the key of the module that has another. Both its ends then hold that other."""
    source, target = outer.paths
    return source == target and len(outer.calls) < len(inner.calls)


class DeclaredMoves:
    """The `moved` blocks that a configuration has already."""

    def __init__(self, config: Configuration) -> None:
        self._config = config

    def _in(self, calls: Calls) -> tuple[MovedBlock, ...]:
        module = self._config.module(calls)
        return _moves_in(module, calls) if module else ()

    def has_one_to(self, target: Address) -> bool:
        """Whether a block of the root module leads there. The engine refuses a second one as ambiguous."""
        resource = None if target.is_module else replace(target, module=())
        root = self._config.module(())
        return root is not None and Endpoint(target.module, resource) in _targets_in(root)

    def onward(self, address: Address) -> Address:
        """Where the blocks inside its modules take an object that has just been brought to `address`."""
        visited = set()
        while address not in visited:
            visited.add(address)
            calls = call_names(address.module)
            moves = (move for depth in range(len(calls)) for move in self._in(calls[: depth + 1]))
            address = next(filter(None, (move.applied_to(address) for move in moves)), address)
        return address
