"""What is known about why one instance changes."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from tftriage.causes.evaluation.trail import Trail
from tftriage.causes.rootset import NO_ROOTS, RootSet
from tftriage.hcl.syntax import Node
from tftriage.model.address import Address
from tftriage.model.change import Action, Change
from tftriage.values.diff import Diff
from tftriage.values.path import AttrPath


class Cause(StrEnum):
    """An instance gets the first that applies."""

    DEPOSED = "deposed"
    TAINTED = "tainted"
    REQUESTED = "requested"
    TRIGGERED = "triggered"
    UPSTREAM = "upstream"
    INDEX_SHIFT = "index_shift"
    RENAMED = "renamed"
    MIGRATION = "migration"
    EQUIVALENT = "equivalent"
    REMOTE_DEFAULT = "remote_default"
    DRIFT = "drift"
    CONFIG = "config"
    REMOVED = "removed"
    UNKNOWN = "unknown"


class Confidence(StrEnum):
    CERTAIN = "certain"
    LIKELY = "likely"
    UNKNOWN = "unknown"


class Settle(StrEnum):
    """What would turn a likely answer into a certain one."""

    SOURCE = "Give the configuration with --config."
    OWN_SOURCE = "Give the configuration that this plan was made from."
    SAVED_PLAN = "Open the saved plan or its JSON, which holds every value."
    PREVIOUS = "Give the plan before the last apply with --previous, or look at the history of the configuration."
    VERIFY = "Mark the root's fix and run verify: the engine will show whether this goes quiet."
    PROVIDER = "Check in the provider's documentation that the API treats the two values alike."
    IDENTITY = "Compare the two objects' attributes, and confirm that they are meant to be the same."


@dataclass(slots=True, eq=False)
class Driver:
    """One difference that the configuration asks for, as against one that the provider computes."""

    owner: Address
    diff: Diff
    forces: bool
    node: Node | None = None  # where it is written
    is_set: bool | None = None  # whether the configuration gives it a value; None without the configuration
    trail: Trail | None = None  # the changes upstream that it follows
    own: bool = True  # whether it would differ even if nothing upstream changed
    is_stale: bool = False  # it still points at an object that an interrupted replacement left behind
    volatile: Node | None = None  # a call such as timestamp()
    whole_list: bool = False
    unknown_map: bool = False
    doubt: Settle | None = None
    cause: Cause = Cause.UNKNOWN  # of its own part
    evidence: str = ""
    counterpart: AttrPath | None = None  # the other half of a migration

    @property
    def path(self) -> AttrPath:
        return self.diff.path


@dataclass(slots=True, eq=False)
class Finding:
    change: Change
    drivers: list[Driver] = field(default_factory=list)
    trigger: Trail | None = None  # what sets off replace_triggered_by, or defers a data source
    cause: Cause = Cause.UNKNOWN
    doubt: Settle | None = None
    evidence: str = ""
    is_root: bool = True
    roots: RootSet = NO_ROOTS
    via: int = 0
    follows: Address | None = None  # the next instance on the way to `roots.first`
    partner: Address | None = None  # the other address of a renamed or shifted object
    recurring: bool = False
    holds_data: bool = False
    protected: bool = False  # by prevent_destroy

    @property
    def address(self) -> Address:
        return self.change.address

    @property
    def decisive(self) -> list[Driver]:
        """The differences that account for the action."""
        if self.change.action is Action.REPLACE:
            return [driver for driver in self.drivers if driver.forces]
        return self.drivers

    @property
    def confidence(self) -> Confidence:
        if self.cause is Cause.UNKNOWN:
            return Confidence.UNKNOWN
        return Confidence.LIKELY if self.doubt else Confidence.CERTAIN

    @property
    def loses_data(self) -> bool:
        return self.holds_data and self.change.destroys

    @property
    def has_downtime(self) -> bool:
        return self.change.action is Action.REPLACE and self.change.destroys and not self.change.create_first
