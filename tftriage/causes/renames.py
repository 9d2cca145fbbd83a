"""An object that is destroyed at one address and created at another."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, partial
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from tftriage.causes.likeness import CLOSE_KINSHIP, Closeness, Likeness, Newcomer, kinship
from tftriage.evaluation.evaluator import Evaluator
from tftriage.hcl.config import Calls
from tftriage.model.address import Address, ModulePath
from tftriage.model.change import Action, Change
from tftriage.planning.scenarios import Scenarios
from tftriage.providers.facts import ProviderFacts
from tftriage.providers.identity import IdentityRole, family, role_of
from tftriage.providers.successors import predecessors
from tftriage.values.path import AttrPath
from tftriage.values.plain import UNKNOWN, Blank, Plain, canonical, leaves, lookup

_MOST_COMPARISONS = 40_000
_MOST_OUTLINES = 64
_MOST_NAMESAKES = 50
_MOST_TARGETS = 8  # a module that is split into more says nothing about where the rest of it goes

Pair: TypeAlias = tuple[Change, Newcomer]


class Rename(NamedTuple):
    old: Change
    new: Change
    # Every known value is equal, and they or the addresses name it. Two bare volumes of one size are not that close.
    is_close: bool

    def other_than(self, address: Address) -> Address:
        return self.new.address if address == self.old.address else self.old.address


class ModuleMove(NamedTuple):
    """The two module calls at which the addresses of a rename part. Renames that share them are one refactoring."""

    source: Calls
    target: Calls

    @classmethod
    def of(cls, old: Address, new: Address) -> "ModuleMove | None":
        if old.module == new.module:
            return None
        shared = next(n for n, (one, other) in enumerate(zip_longest(old.module, new.module)) if one != other)
        return cls(old.block.calls[: shared + 1], new.block.calls[: shared + 1])


class Renames(NamedTuple):
    found: dict[Address, Rename]  # by both addresses
    conceivable: set[Address]  # the deletions and creations that are left over, and may still be halves of one
    uncompared: Collection[Address] = ()  # those of them that were too many to compare


class _Unpaired(NamedTuple):
    """The unpaired deletions and creations of one kind of object."""

    gone: list[Change]
    come: list[Newcomer]

    @property
    def is_too_large(self) -> bool:
        return len(self.gone) * len(self.come) > _MOST_COMPARISONS

    def comparisons(self) -> Iterator[tuple[Pair, Likeness]]:
        if not self.is_too_large:
            yield from (((old, new), Likeness(old, new)) for old in self.gone for new in self.come)


class _DeletionIndex:
    """Finds deletions by their values. Hashing lets thousands of renames cost little."""

    def __init__(self, gone: list[Change]) -> None:
        self._gone = gone
        self._by_outline: dict[tuple[AttrPath, ...], dict[object, list[Change]]] = {}

    def holding(self, values: dict[AttrPath, Plain]) -> list[Change]:
        paths = tuple(values)
        if paths not in self._by_outline and len(self._by_outline) < _MOST_OUTLINES:
            index = self._by_outline[paths] = {}
            for old in self._gone:
                index.setdefault(tuple(canonical(lookup(old.before, path)) for path in paths), []).append(old)
        return self._by_outline.get(paths, {}).get(tuple(map(canonical, values.values())), [])

    def may_hold(self, values: dict[AttrPath, Plain]) -> bool:
        return bool(self.holding(values)) or tuple(values) not in self._by_outline


def _unambiguous(pairs: Iterable[Pair]) -> list[Pair]:
    distinct = list(dict.fromkeys(pairs))
    uses = Counter(half for pair in distinct for half in pair)
    return [(old, new) for old, new in distinct if uses[old] == uses[new] == 1]


def _by_name(left: _Unpaired) -> list[Pair]:
    """The same name in the same scope, whatever else differs."""
    index, pairs = _DeletionIndex(left.gone), []
    for new in left.come:
        if new.names and len(namesakes := index.holding(new.names)) <= _MOST_NAMESAKES:
            pairs += [(old, new) for old in namesakes if not Likeness(old, new).is_another_object]
    return _unambiguous(pairs)


def _by_successor_rule(facts: ProviderFacts, left: _Unpaired) -> list[Pair]:
    """The same object under a newer type, whose attributes have other names."""
    if left.is_too_large:
        return []
    return _unambiguous((old, new) for new in left.come for old, _ in predecessors(facts, new.change, left.gone))


def _by_all_values(left: _Unpaired) -> list[Pair]:
    index = _DeletionIndex(left.gone)
    matches = ((index.holding(new.values), new) for new in left.come if new.is_telling)
    return _unambiguous((olds[0], new) for olds, new in matches if len(olds) == 1)


def _by_closeness(left: _Unpaired) -> list[Pair]:
    """Pairs in which each is the other's one best match."""
    scores = {pair: score for pair, likeness in left.comparisons() if (score := likeness.closeness)}
    rivals: dict[Change | Newcomer, list[Closeness]] = {}
    for pair, score in scores.items():
        for half in pair:
            rivals.setdefault(half, []).append(score)
    best = {half: max(each) for half, each in rivals.items() if each.count(max(each)) == 1}
    return [(old, new) for (old, new), score in scores.items() if best.get(old) == score == best.get(new)]


def _module_move(old: ModulePath, new: ModulePath) -> tuple[ModulePath, ModulePath]:
    """The two paths without the submodules that both end in."""
    while old and new and old[-1] == new[-1]:
        old, new = old[:-1], new[:-1]
    return old, new


def _by_module(moves: dict[ModulePath, set[ModulePath]], left: _Unpaired) -> list[Pair]:
    """The same place in a module instance that is known to have moved. A place may have changed its key."""
    by_resource: dict[tuple[ModulePath, str], list[Newcomer]] = {}
    for new in left.come:
        by_resource.setdefault((new.change.address.module, new.change.address.name), []).append(new)
    by_key = {(place, new.change.address.key): [new] for place, news in by_resource.items() for new in news}
    pairs: list[Pair] = []
    for old in left.gone:
        module = old.address.module
        for depth in range(1, len(module) + 1):
            targets = moves.get(module[:depth], ())
            if len(targets) > _MOST_TARGETS:
                continue
            for target in targets:
                place = (*target, *module[depth:]), old.address.name
                news = by_key.get((place, old.address.key)) or by_resource.get(place, [])
                if len(news) == 1 and not Likeness(old, news[0]).is_another_object:
                    pairs.append((old, news[0]))
    return _unambiguous(pairs)


def _is_identical(old: Change, new: Newcomer) -> bool:
    return all(canonical(lookup(old.before, path)) == canonical(value) for path, value in new.values.items())


class _Matching:
    """Pairs the plan's deletions with its creations, in rounds, from the strongest evidence to the weakest."""

    def __init__(self, scenarios: Scenarios, excluded: set[Address]) -> None:
        self._scenarios, self._recorded = scenarios, scenarios.recorded
        self._role = cache(partial(role_of, self._recorded.facts.catalogue))
        self._renames: dict[Address, Rename] = {}
        self._module_moves: dict[ModulePath, set[ModulePath]] = {}
        self._gone: dict[str, list[Change]] = {}
        self._come: dict[str, list[Change]] = {}
        for change in self._recorded.plan.pending:
            if change.address in excluded or change.address.deposed:
                continue
            if change.action is Action.DELETE:
                self._gone.setdefault(family(change.address.type), []).append(change)
            elif change.action is Action.CREATE and self._recorded.comes_or_goes(change):
                self._come.setdefault(family(change.address.type), []).append(change)

    def _newcomer(self, change: Change, evaluator: Evaluator | None) -> Newcomer:
        """With `evaluator`, it also has the values that it reads from other renamed objects."""
        written = self._recorded.written(evaluator, change.address, change.after) if evaluator else None
        found: dict[AttrPath, Plain] = {}
        for path, planned in leaves(change.after):
            value = written.at(path).value.plain if written and planned is UNKNOWN else planned
            found |= {inner: leaf for inner, leaf in leaves(value, path) if not isinstance(leaf, Blank) and leaf != ""}
        return Newcomer(change, found, {path: self._role(change.address.type, path) for path in found})

    def _with_renames_made(self) -> Evaluator | None:
        if not self._renames:
            return None
        scenario = self._recorded.scenario.with_only()
        moves = {old.address: new.address for old, new, _ in self._renames.values()}
        return self._scenarios.evaluator(replace(scenario, state=scenario.state.with_moves(moves)))

    def _unpaired(self) -> list[_Unpaired]:
        evaluator, families = self._with_renames_made(), []
        for kind in sorted(self._gone.keys() & self._come.keys()):
            if gone := [old for old in self._gone[kind] if old.address not in self._renames]:
                come = [self._newcomer(new, evaluator) for new in self._come[kind] if new.address not in self._renames]
                families.append(_Unpaired(gone, come))
        return families

    def _next_pairs(self, families: list[_Unpaired]) -> list[Pair]:
        finders: list[Callable[[_Unpaired], list[Pair]]] = [
            partial(_by_successor_rule, self._recorded.facts),
            _by_name,
            _by_all_values,
            partial(_by_module, self._module_moves),
            _by_closeness,
        ]
        for find in finders:
            if pairs := [pair for left in families for pair in find(left)]:
                return pairs
        return []

    def _add(self, old: Change, new: Newcomer) -> None:
        source, target = old.address, new.change.address
        is_named = kinship(source, target) >= CLOSE_KINSHIP or bool(
            new.paths(IdentityRole.NAME, IdentityRole.NICKNAME, IdentityRole.PART_NAME)
        )
        is_identified = new.is_telling and (is_named or self._recorded.facts.of(source.type).state_only)
        is_successor = any(predecessors(self._recorded.facts, new.change, [old]))
        rename = Rename(old, new.change, is_close=is_successor or (is_identified and _is_identical(old, new)))
        self._renames[source] = self._renames[target] = rename
        if source.module != target.module:
            moved, to = _module_move(source.module, target.module)
            self._module_moves.setdefault(moved, set()).add(to)

    def result(self) -> Renames:
        families = self._unpaired()
        while pairs := self._next_pairs(families):
            for old, new in pairs:
                self._add(old, new)
            families = self._unpaired()
        uncompared = {address for left in families if left.is_too_large for address in _conceivable(left)}
        compared = {address for left in families if not left.is_too_large for address in _conceivable(left)}
        return Renames(self._renames, compared | uncompared, uncompared)


def _conceivable(left: _Unpaired) -> Iterator[Address]:
    """Where there are too many to compare, only a name that no deletion has rules a creation out."""
    if left.is_too_large:
        index = _DeletionIndex(left.gone)
        if come := [new.change for new in left.come if not new.names or index.may_hold(new.names)]:
            yield from (change.address for change in (*left.gone, *come))
    for (old, new), likeness in left.comparisons():
        if likeness.is_conceivable:
            yield from (old.address, new.change.address)


def find_renames(scenarios: Scenarios, excluded: set[Address]) -> Renames:
    """Each rename that is found can reveal those of its readers, and of the rest of its module."""
    return _Matching(scenarios, excluded).result()
