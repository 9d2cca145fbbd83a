"""A `count` list that lost, gained or reordered an element: objects that now belong at another index."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tftriage.causes.finding import Finding
from tftriage.model.address import Address
from tftriage.model.change import Action
from tftriage.values.path import AttrPath
from tftriage.values.plain import Plain, canonical, holds, lookup


class Series(NamedTuple):
    """The instances that differ only in one index: the resource's own, or that of the module at `depth`."""

    first: Address
    depth: int | None

    def at(self, index: int) -> Address:
        return reindexed(self.first, self.depth, index)


def reindexed(address: Address, depth: int | None, index: int) -> Address:
    if depth is None:
        return address.with_key(index)
    module = address.module
    return address._replace(module=(*module[:depth], (module[depth][0], index), *module[depth + 1 :]))


def series_of(address: Address) -> list[tuple[Series, int]]:
    """Each series that an instance belongs to, innermost first, with its index there."""
    keys = [(None, address.key), *reversed([(depth, key) for depth, (_, key) in enumerate(address.module)])]
    return [(Series(reindexed(address, depth, 0), depth), key) for depth, key in keys if isinstance(key, int)]


@dataclass(eq=False)
class Shift:
    series: Series
    moves: dict[int, int] = field(default_factory=dict)  # the index that an object has, and the one it belongs at
    members: list[Finding] = field(default_factory=list)
    exact: bool = True  # whether every changed value is accounted for
    leader: "Shift | None" = None  # the shift that this one merely follows


def _signature(value: Plain, paths: list[AttrPath]) -> object:
    parts = [lookup(value, path) for path in paths]
    return None if value is None or holds(parts) or not any(parts) else tuple(map(canonical, parts))


def _moves(members: dict[int, Finding], paths: list[AttrPath]) -> dict[int, int]:
    """Pair each index with the one whose old values it takes on. Values that several share identify nothing."""
    old: dict[object, list[int]] = {}
    new: dict[object, list[int]] = {}
    for index, finding in members.items():
        before, after = (_signature(value, paths) for value in finding.change.values[:2])
        if before != after:
            old.setdefault(before, []).append(index)
            new.setdefault(after, []).append(index)
    return {
        had[0]: new[values][0] for values, had in old.items() if values and len(had) == len(new.get(values, ())) == 1
    }


def _find(series: Series, members: dict[int, Finding]) -> Shift | None:
    own = [driver for finding in members.values() for driver in finding.drivers if driver.own and not driver.trail]
    paths = list(dict.fromkeys(driver.path for driver in own if not holds(driver.diff.after)))
    moves = _moves(members, paths) if paths else {}
    # A value that is built from the index, or edited at the same time, stays behind. The others still tell.
    sliding = [
        path
        for path in paths[:16]
        if any(isinstance(driver.diff.before, str) for driver in own if driver.path == path) and _moves(members, [path])
    ]
    loose = _moves(members, sliding) if sliding else {}
    if not moves and not loose:
        return None
    shift = Shift(series, loose if len(loose) > len(moves) else moves, exact=len(moves) >= len(loose))
    touched = {*shift.moves, *shift.moves.values()}
    shift.members = [
        finding for index, finding in members.items() if index in touched or finding.change.action is Action.DELETE
    ]
    return shift


def find_shifts(findings: list[Finding]) -> dict[Address, Shift]:
    groups: dict[Series, dict[int, Finding]] = {}
    for finding in findings:
        for series, index in () if finding.address.deposed else series_of(finding.address):
            groups.setdefault(series, {})[index] = finding
    found: dict[Address, Shift] = {}
    for series, members in groups.items():
        if len(members) > 1 and (shift := _find(series, members)):
            for finding in shift.members:
                found.setdefault(finding.address, shift)
    return found
