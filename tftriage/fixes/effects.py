"""What a set of marks does to the next plan's inputs."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tftriage.hcl.config import Configuration
from tftriage.model.address import Address, BlockId
from tftriage.model.change import Action, Change
from tftriage.model.plan import Plan
from tftriage.values.path import AttrPath


class Pinned(NamedTuple):
    block: BlockId
    path: AttrPath
    only: Address | None  # None if every instance of the block holds the same value


@dataclass
class Effects:
    config: Configuration | None = None  # with its expressions rewritten, if any are
    rewritten: set[BlockId] = field(default_factory=set)
    ignored: set[tuple[BlockId, AttrPath]] = field(default_factory=set)
    pinned: set[Pinned] = field(default_factory=set)
    stated: set[tuple[Address, AttrPath]] = field(default_factory=set)  # state edits that outlive a refresh
    untainted: set[Change] = field(default_factory=set)
    imported: set[Address] = field(default_factory=set)
    # Where marks have moved objects: for an address, the change whose old object is now there.
    occupants: dict[Address, Change | None] = field(default_factory=dict)

    def occupant(self, plan: Plan, address: Address) -> Change | None:
        if address in self.occupants:
            return self.occupants[address]
        change = plan.changes.get(address)
        return change if change and change.action is not Action.CREATE else None

    @property
    def key(self) -> object:
        parts: list[Iterable[object]] = [self.rewritten, self.ignored, self.pinned, self.stated, self.untainted]
        return self.config, *(frozenset(part) for part in (*parts, self.imported, self.occupants.items()))
