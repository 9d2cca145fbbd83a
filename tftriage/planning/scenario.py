"""What a plan is made from."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tftriage.evaluation.provenance import sources
from tftriage.evaluation.variables import Variables
from tftriage.hcl.config import Configuration
from tftriage.model.address import Address, BlockId
from tftriage.model.change import Action, Change
from tftriage.model.plan import Plan
from tftriage.values.path import AttrPath
from tftriage.values.plain import Plain, assign, lookup
from tftriage.values.trail import Trail


class StateObject(msgspec.Struct, frozen=True):
    """An object in the state, after the refresh."""

    origin: Change  # the change whose old object it is in the real plan
    tainted: bool
    edits: tuple[AttrPath, ...] = ()  # the attributes that are set in the state
    values: Change | None = None  # to the values that this change plans

    @property
    def attributes(self) -> Plain:
        attributes = self.origin.before
        for path in self.edits:
            attributes = assign(attributes, path, lookup(self.values and self.values.after, path))
        return attributes


def object_in_plan(plan: Plan, address: Address) -> StateObject | None:
    change = plan.changes.get(address)
    if change is None or change.action is Action.CREATE:
        return None
    return StateObject(change, change.tainted)


class Links(msgspec.Struct, frozen=True, eq=False, dict=True):
    """Where source is missing: what each difference is inferred to follow. The empty path defers a data source."""

    by_reader: Mapping[Address, Mapping[AttrPath, Trail]] = msgspec.field(default_factory=dict)

    @cached_property
    def readers(self) -> dict[Address, set[Address]]:
        """For each resource, the instances that follow it."""
        found: dict[Address, set[Address]] = {}
        for reader, trails in self.by_reader.items():
            for source in (source for trail in trails.values() for source in sources(trail)):
                found.setdefault(source.resource, set()).add(reader)
        return found


class Kept(NamedTuple):
    """A value that an edit would keep as it is, in a block whose source is not at hand."""

    where: BlockId | Address
    path: AttrPath


class Scenario(msgspec.Struct, frozen=True, eq=False):
    """A configuration, its variables and the objects in the state. A mark turns one scenario into another."""

    config: Configuration
    variables: Variables
    # Only where the state differs from the real plan's. None: nothing is at that address.
    objects: Mapping[Address, StateObject | None] = msgspec.field(default_factory=dict)
    imports: Mapping[Address, str] = msgspec.field(default_factory=dict)  # by command, as against by an `import` block
    reads: Mapping[Address, Plain] = msgspec.field(
        default_factory=dict
    )  # what data sources answer to the plan's arguments
    # If given, these changes go ahead as planned and every other object stays as it is.
    only: frozenset[Address] | None = None
    # These two stand in for source that is missing.
    links: Links = msgspec.field(default_factory=Links)
    kept: frozenset[Kept] = frozenset()

    def with_only(self, *addresses: Address) -> Scenario:
        return replace(self, only=frozenset(addresses))
