"""The differences between two values, down to the changed key."""

from collections import Counter
from typing import NamedTuple

from tftriage.values.path import AttrPath
from tftriage.values.plain import ELIDED, Plain, canonical

_MOST_COMPARISONS = 2500


class Diff(NamedTuple):
    path: AttrPath
    before: Plain
    after: Plain


def differences(before: Plain, after: Plain, path: AttrPath = ()) -> list[Diff]:
    """Maps differ key by key and blocks attribute by attribute. A list of scalars differs as a whole."""
    found: list[Diff] = []
    if before != after:
        _compare(before, after, path, found)
    return found


def _compare(before: Plain, after: Plain, path: AttrPath, found: list[Diff]) -> None:
    if isinstance(before, dict) and isinstance(after, dict):
        for key, old in before.items():
            new = after.get(key)
            if old != new and key != ELIDED:
                if isinstance(old, dict | list):
                    _compare(old, new, (*path, key), found)
                else:
                    found.append(Diff((*path, key), old, new))
        found.extend(Diff((*path, key), None, new) for key, new in after.items() if key not in before and key != ELIDED)
        if path:
            found.extend(Diff((*path, key), None, None) for key in before if before[key] is None and key not in after)
    elif _are_blocks(before) and _are_blocks(after) and len(before) == len(after):
        pairs = _pair_blocks(before, after)
        for old_index, new_index in pairs:
            _compare(before[old_index], after[new_index], (*path, new_index), found)
        if not pairs:
            found.append(Diff(path, before, after))
    else:
        found.append(Diff(path, before, after))


def _are_blocks(value: Plain) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _pair_blocks(before: list[Plain], after: list[Plain]) -> list[tuple[int, int]]:
    """Pair the blocks that differ. JSON does not tell sets from lists, so content decides, then position."""
    if len(before) == 1:
        return [(0, 0)]
    gone, come = unmatched(before, after), unmatched(after, before)
    if len(gone) * len(come) > _MOST_COMPARISONS:
        return list(zip(gone, come, strict=True))

    def distance(pair: tuple[int, int]) -> tuple[int, int]:
        old, new = before[pair[0]], after[pair[1]]
        return -sum(new.get(key) == value for key, value in old.items() if value), abs(pair[0] - pair[1])

    pairs: dict[int, int] = {}
    for old_index, new_index in sorted(((old, new) for old in gone for new in come), key=distance):
        if old_index not in pairs and new_index not in pairs.values():
            pairs[old_index] = new_index
    return sorted(pairs.items(), key=lambda pair: pair[1])


def unmatched(items: list[Plain], others: list[Plain]) -> list[int]:
    """The positions in `items` that `others` has no equal left for."""
    available = Counter(map(canonical, others))
    positions = []
    for position, item in enumerate(map(canonical, items)):
        available[item] -= 1
        if available[item] < 0:
            positions.append(position)
    return positions
