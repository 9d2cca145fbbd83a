"""The changes of a plan, sorted into cohorts whose members stand or fall together."""

from collections.abc import Hashable, Iterable
from itertools import chain

import msgspec

from tftriage.evaluation.provenance import ChangedAttribute, source_nodes
from tftriage.model.address import Address, BlockId
from tftriage.planning.traced import Traced, likeness
from tftriage.values.trail import Trail


class Cohort(msgspec.Struct, eq=False):
    """Instances of one block with the same differences, each of which follows the same changes upstream."""

    first: Traced
    block: BlockId
    members: list[Traced] = msgspec.field(default_factory=list)


def _core(trail: Trail | None) -> Trail | None:
    return trail.core if trail else None


def _cohort_key(traced: Traced) -> Hashable:
    """Like changes fare alike if they also follow the same changes upstream."""
    change = traced.change
    if change.tainted or change.address.deposed:
        return change.address
    followed = [(each.is_exact, each.is_unknown_map, _core(each.trail)) for each in traced.traces]
    return likeness(change, traced.traces), traced.is_root, _core(traced.trigger), *followed


class Cohorts:
    """Finds the cohort of an instance, those of a block, and those that follow others."""

    def __init__(self, changes: Iterable[Traced]) -> None:
        self.of: dict[Address, Cohort] = {}
        self.in_block: dict[BlockId, list[Cohort]] = {}
        self._sources: dict[Trail, list[ChangedAttribute]] = {}
        self._followed: dict[Trail, set[Cohort | None]] = {}
        self._readers: dict[Trail, list[Cohort]] = {}
        self._trails_from: dict[Address, list[Trail]] = {}
        self._outgoing: dict[Cohort, list[Trail]] = {}
        found: dict[Hashable, Cohort] = {}
        for traced in changes:
            key = _cohort_key(traced)
            cohort = found.get(key)
            if cohort is None:
                cohort = found[key] = self._new(traced)
            self.of[traced.address] = cohort
            cohort.members.append(traced)

    def _new(self, first: Traced) -> Cohort:
        cohort = Cohort(first, first.address.block)
        self.in_block.setdefault(cohort.block, []).append(cohort)
        trails = [first.trigger, *[trace.trail for trace in first.traces]]
        for core in [trail.core for trail in trails if trail]:
            if core not in self._sources:
                self._sources[core] = source_nodes(core)
                for source in self._sources[core]:
                    self._trails_from.setdefault(source.address, []).append(core)
            self._readers.setdefault(core, []).append(cohort)
        return cohort

    def followed(self, trail: Trail | None) -> set[Cohort | None]:
        """Those that a trail of some cohort's first member starts at. None stands for an instance that is in none."""
        if trail is None:
            return set()
        core = trail.core
        if core not in self._followed:
            self._followed[core] = {self.of.get(source.address) for source in self._sources[core]}
        return self._followed[core]

    def all_sources(self) -> Iterable[ChangedAttribute]:
        return (source for sources in self._sources.values() for source in sources)

    def trails_from(self, cohort: Cohort) -> list[Trail]:
        """Those that start at its members, and that another cohort reads."""
        if cohort not in self._outgoing:
            found = (self._trails_from.get(member.address, ()) for member in cohort.members)
            self._outgoing[cohort] = list(dict.fromkeys(chain.from_iterable(found)))
        return self._outgoing[cohort]

    def following(self, cohorts: Iterable[Cohort]) -> list[Cohort]:
        trails = dict.fromkeys(chain.from_iterable(map(self.trails_from, cohorts)))
        return list(dict.fromkeys([cohort for trail in trails for cohort in self._readers[trail]]))
