"""An object that is destroyed at one address and created at another."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from tftriage.evaluation.evaluator import Evaluator
from tftriage.model.address import Address
from tftriage.model.change import Action, Change
from tftriage.planning.scenario import StateObject
from tftriage.planning.scenarios import Scenarios
from tftriage.providers.spelling import could_be_stored_as
from tftriage.values.path import AttrPath
from tftriage.values.plain import UNKNOWN, Blank, Plain, canonical, leaves, lookup

_MOST_COMPARISONS = 40_000
_MOST_OUTLINES = 64

Stated: TypeAlias = dict[AttrPath, Plain]  # the values that a new object is known to get
Pair: TypeAlias = tuple[Change, Change]


class Rename(NamedTuple):
    old: Change
    new: Change
    # Every known value is equal, and they or the addresses name it. Two bare volumes of one size are not that close.
    is_close: bool

    def other_than(self, address: Address) -> Address:
        return self.new.address if address == self.old.address else self.old.address


def _kinship(old: Address, new: Address) -> int:
    """How much of the address has stayed."""
    return 2 * (old.name == new.name) + (old.key == new.key and old.key is not None) + (old.module == new.module)


def _exact_pairs(gone: list[Change], come: dict[Change, Stated]) -> list[Pair]:
    """By hashing, so that thousands of renames cost little."""
    indexes: dict[tuple[AttrPath, ...], dict[object, list[Change]]] = {}
    claims: dict[Change, list[Change]] = {}
    for new, stated in come.items():
        paths = tuple(stated)
        if paths not in indexes and len(indexes) < _MOST_OUTLINES:
            indexes[paths] = {}
            for old in gone:
                indexes[paths].setdefault(tuple(canonical(lookup(old.before, path)) for path in paths), []).append(old)
        matches = indexes.get(paths, {}).get(tuple(map(canonical, stated.values())), [])
        if len(matches) == 1 and any(isinstance(value, str) for value in stated.values()):
            claims.setdefault(matches[0], []).append(new)
    return [(old, news[0]) for old, news in claims.items() if len(news) == 1]


class _Matching:
    """Pairs the plan's deletions with its creations, by type."""

    def __init__(self, scenarios: Scenarios, excluded: set[Address]) -> None:
        self._scenarios, self._recorded = scenarios, scenarios.recorded
        self.renames: dict[Address, Rename] = {}
        self._gone: dict[str, list[Change]] = {}
        self._come: dict[str, list[Change]] = {}
        for change in self._recorded.plan.pending:
            if change.address in excluded or change.address.deposed:
                continue
            if change.action is Action.DELETE:
                self._gone.setdefault(change.address.type, []).append(change)
            elif change.action is Action.CREATE and self._recorded.comes_or_goes(change):
                self._come.setdefault(change.address.type, []).append(change)

    def _is_naming(self, path: AttrPath) -> bool:
        return self._recorded.facts.catalogue.is_naming(str(path[-1]))

    def _stated(self, change: Change, evaluator: Evaluator | None) -> Stated:
        """With `evaluator`, also the values that it reads from other renamed objects."""
        written = self._recorded.written(evaluator, change.address, change.after) if evaluator else None
        found: Stated = {}
        for path, planned in leaves(change.after):
            value = written.at(path).value.plain if written and planned is UNKNOWN else planned
            found |= {inner: leaf for inner, leaf in leaves(value, path) if not isinstance(leaf, Blank) and leaf != ""}
        return found

    def _closeness(self, old: Change, new: Change, stated: Stated) -> tuple[float, int] | None:
        same = {path for path, value in stated.items() if could_be_stored_as(value, lookup(old.before, path))}
        kinship = _kinship(old.address, new.address)
        if len(same) == len(stated):
            is_telling = any(isinstance(value, str) for value in stated.values())
            return (1, kinship) if is_telling or kinship else None
        naming, share = {path for path in stated if self._is_naming(path)}, len(same) / len(stated)
        if naming:
            return (share, kinship) if naming <= same and share >= 0.5 else None
        return (share, kinship) if share >= 0.75 and kinship > 1 else None

    def likely_pairs(self, gone: list[Change], come: dict[Change, Stated]) -> list[Pair]:
        """Pairs in which each is the other's one best match."""
        if len(gone) * len(come) > _MOST_COMPARISONS:
            return []
        scores = {(old, new): score for old in gone for new in come if (score := self._closeness(old, new, come[new]))}
        rivals: dict[Change, list[tuple[float, int]]] = {}
        for pair, score in scores.items():
            for change in pair:
                rivals.setdefault(change, []).append(score)
        best = {change: max(each) for change, each in rivals.items() if each.count(max(each)) == 1}
        return [(old, new) for (old, new), score in scores.items() if best.get(old) == score == best.get(new)]

    def _with_renames_made(self) -> Evaluator | None:
        if not self.renames:
            return None
        objects: dict[Address, StateObject | None] = {}
        for old, new, _ in self.renames.values():
            objects[old.address], objects[new.address] = None, StateObject(old, old.tainted)
        return self._scenarios.evaluator(replace(self._recorded.scenario.with_only(), objects=objects))

    def add(self, find_pairs: Callable[[list[Change], dict[Change, Stated]], list[Pair]]) -> bool:
        """One round among those that are left. Returns whether it found any."""
        count, evaluator = len(self.renames), self._with_renames_made()
        for kind in sorted(self._gone.keys() & self._come.keys()):
            gone = [old for old in self._gone[kind] if old.address not in self.renames]
            come = {new: self._stated(new, evaluator) for new in self._come[kind] if new.address not in self.renames}
            for old, new in find_pairs(gone, come):
                is_named = _kinship(old.address, new.address) > 1 or any(map(self._is_naming, come[new]))
                is_identified = is_named or self._recorded.facts.of(kind).state_only
                rename = Rename(old, new, is_close=find_pairs is _exact_pairs and is_identified)
                self.renames[old.address] = self.renames[new.address] = rename
        return len(self.renames) > count


def find_renames(scenarios: Scenarios, excluded: set[Address]) -> dict[Address, Rename]:
    """By both addresses. Each rename that is found can reveal those of its readers."""
    matching = _Matching(scenarios, excluded)
    while matching.add(_exact_pairs) or matching.add(matching.likely_pairs):
        pass
    return matching.renames
