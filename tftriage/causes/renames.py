"""An object that is destroyed at one address and created at another."""

from collections.abc import Callable
from typing import NamedTuple

from tftriage.causes.evaluation.arguments import Arguments
from tftriage.causes.evaluation.evaluator import Evaluator
from tftriage.causes.evaluation.world import PriorWorld
from tftriage.causes.tracer import Tracer
from tftriage.model.address import Address
from tftriage.model.change import Action, Change
from tftriage.values.path import AttrPath
from tftriage.values.plain import UNKNOWN, Blank, Plain, canonical, leaves, lookup
from tftriage.values.spelling import could_be_stored_as

_NAMING = frozenset({"name", "bucket", "identifier", "hostname", "filename", "cidr_block", "key", "display_name"})
_MOST_COMPARISONS = 40_000
_MOST_ROUNDS = 6


class Rename(NamedTuple):
    old: Change
    new: Change
    exact: bool


def _is_naming(path: AttrPath) -> bool:
    last = str(path[-1]).lower()
    return last in _NAMING or last.endswith(("_identifier", "function_name", "table_name"))


def _kinship(old: Address, new: Address) -> int:
    """How much of the address has stayed."""
    return 2 * (old.name == new.name) + (old.key == new.key and old.key is not None) + (old.module == new.module)


def _stated(change: Change, evaluator: Evaluator | None) -> dict[AttrPath, Plain]:
    """The values that the new object is known to get, counting those read from other renamed objects."""
    found: dict[AttrPath, Plain] = {}
    for path, value in leaves(change.after):
        if value is UNKNOWN and evaluator:
            value = Arguments(evaluator, change.address).at(path, change.after).val.plain
        found |= {inner: leaf for inner, leaf in leaves(value, path) if not isinstance(leaf, Blank) and leaf != ""}
    return found


def _closeness(old: Change, new: Change, stated: dict[AttrPath, Plain]) -> tuple[float, int] | None:
    same = {path for path, value in stated.items() if could_be_stored_as(value, lookup(old.before, path))}
    kinship = _kinship(old.address, new.address)
    if len(same) == len(stated):
        is_telling = any(isinstance(value, str) for value in stated.values())
        return (1, kinship) if is_telling or kinship else None
    naming = [path in same for path in stated if _is_naming(path)]
    share = len(same) / len(stated)
    return (share, kinship) if all(naming) and share >= (0.5 if naming else 0.75) and (naming or kinship > 1) else None


def _exact_pairs(gone: list[Change], come: dict[Change, dict[AttrPath, Plain]]) -> list[Rename]:
    """By hashing, so that thousands of renames cost little."""
    indexes: dict[tuple[AttrPath, ...], dict[object, list[Change]]] = {}
    claims: dict[Change, list[Change]] = {}
    for new, stated in come.items():
        paths = tuple(stated)
        if paths not in indexes and len(indexes) < 64:
            indexes[paths] = {}
            for old in gone:
                indexes[paths].setdefault(tuple(canonical(lookup(old.before, path)) for path in paths), []).append(old)
        matches = indexes.get(paths, {}).get(tuple(map(canonical, stated.values())), [])
        if len(matches) == 1 and any(isinstance(value, str) for value in stated.values()):
            claims.setdefault(matches[0], []).append(new)
    return [Rename(old, news[0], True) for old, news in claims.items() if len(news) == 1]


def _likely_pairs(gone: list[Change], come: dict[Change, dict[AttrPath, Plain]]) -> list[Rename]:
    """Pairs in which each is the other's one best match."""
    if len(gone) * len(come) > _MOST_COMPARISONS:
        return []
    scores = {
        (old, new): score for old in gone for new, stated in come.items() if (score := _closeness(old, new, stated))
    }
    rivals: dict[Change, list[tuple[float, int]]] = {}
    for pair, score in scores.items():
        for change in pair:
            rivals.setdefault(change, []).append(score)
    sole_best = {change: max(each) for change, each in rivals.items() if each.count(max(each)) == 1}
    return [
        Rename(old, new, False) for (old, new), s in scores.items() if sole_best.get(old) == s == sole_best.get(new)
    ]


def find_renames(tracer: Tracer, excluded: set[Address]) -> list[Rename]:
    gone: dict[str, list[Change]] = {}
    come: dict[str, list[Change]] = {}
    for change in tracer.plan.pending:
        if change.address not in excluded and not change.address.deposed:
            if change.action is Action.DELETE:
                gone.setdefault(change.address.type, []).append(change)
            elif change.action is Action.CREATE and change.address not in tracer.plan.drift:
                come.setdefault(change.address.type, []).append(change)
    renames: list[Rename] = []

    def match(pair: Callable[[list[Change], dict[Change, dict[AttrPath, Plain]]], list[Rename]]) -> bool:
        world = PriorWorld(tracer.world, stand_ins={rename.new.address: rename.old for rename in renames})
        evaluator = Evaluator(tracer.config, world) if renames else None
        taken = {change for rename in renames for change in rename[:2]}
        count = len(renames)
        for kind in sorted(gone.keys() & come.keys()):
            stated = {new: _stated(new, evaluator) for new in come[kind] if new not in taken}
            renames.extend(pair([old for old in gone[kind] if old not in taken], stated))
        return len(renames) > count

    for _ in range(_MOST_ROUNDS):
        if not match(_exact_pairs) and not match(_likely_pairs):
            break
    return renames
