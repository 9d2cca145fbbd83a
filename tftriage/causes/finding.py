"""What is known about why one instance changes. Each stage gives a frozen result: traces, verdicts, the finding."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import Enum, StrEnum, auto

import msgspec

from tftriage.causes.grounds import Basis, Confidence, Grounds, NextStep
from tftriage.causes.rootset import RootSet
from tftriage.hcl.syntax import Node
from tftriage.model.address import Address
from tftriage.model.change import Action, Change
from tftriage.planning.differences import Difference
from tftriage.providers.destroy_risk import DestroyRisk
from tftriage.providers.known_diffs import DiffKind, KnownDiff
from tftriage.values.path import AttrPath
from tftriage.values.trail import Trail, Via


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
    EXPIRED = "expired"
    CONFLICT = "conflict"
    DRIFT = "drift"
    CONFIG = "config"
    REMOVED = "removed"
    UNKNOWN = "unknown"


class Reason(Enum):
    """The evidence for a cause. `reports/reasons.py` has the words for each, with a gap for each subject."""

    NONE = auto()
    NEW_BLOCK = auto()
    LEFT_DESTROYED = auto()
    PROBABLY_LEFT_DESTROYED = auto()
    HALF_MADE = auto()
    STILL_USED = auto()
    PERHAPS_STILL_USED = auto()
    STILL_SERVES = auto()
    ONLY_LOGGED = auto()
    DELETED_OUTSIDE = auto()
    ALL_VANISHED = auto()
    BLOCK_GONE = auto()
    MODULE_GONE = auto()
    INDEX_GONE = auto()
    KEY_GONE = auto()
    REPETITION_CHANGED = auto()
    MOVED_TO_NOWHERE = auto()
    DISABLED = auto()
    DESTROY_PLAN = auto()
    GONE_OR_DESTROY_PLAN = auto()
    FORGOTTEN = auto()
    LIST_SHRANK = auto()
    SENSITIVITY = auto()
    PERHAPS_SENSITIVITY = auto()
    NO_DIFFERENCE = auto()
    UNKNOWN_ACTION = auto()
    BUG = auto()
    VOLATILE = auto()
    PROBABLY_VOLATILE = auto()
    HELD_A_TIME = auto()
    UNTRACED = auto()
    VALUE_MOVES = auto()
    REPORTED_ELSEWHERE = auto()
    SPELLING = auto()
    SPELLING_BESIDE_MASK = auto()
    SAME_QUANTITY = auto()
    OTHER_FORM = auto()
    DEFAULT_RETURNS = auto()
    DEFAULT_IMPORTED = auto()
    DEFAULT_APPEARED = auto()
    DEFAULT_RECURS = auto()
    DEFAULT_BY_LOOK = auto()
    DEFAULT_REMOVED = auto()
    DEFAULT_IN_DOCUMENT = auto()
    ROTATION_DUE = auto()
    RENEWAL_DUE = auto()
    REMOVES_SEPARATE = auto()
    REMOVED_BY_INLINE = auto()
    BOTH_EXCLUSIVE = auto()
    OVERWRITTEN = auto()
    AUTOSCALED = auto()
    PERHAPS_AUTOSCALED = auto()
    STAMPED = auto()
    DEPLOYED = auto()
    SECRET_PUT_BACK = auto()
    SECRET_DIFFERS = auto()
    PUT_BACK = auto()
    READS_DRIFT = auto()
    UPGRADED = auto()
    API_KEEPS_IT = auto()
    NO_LONGER_SET = auto()
    NOT_SET = auto()
    NEWLY_SET = auto()
    IMPORT_DIFFERS = auto()
    READS_DATA = auto()
    DID_NOT_STAY = auto()
    SECRET_RETURNS = auto()
    STATE_LACKS_IT = auto()
    MOVES_TO_DEFAULTS = auto()
    DEFAULTS_CHANGED = auto()
    PROVIDER_VALUE = auto()
    NEW_VALUE = auto()
    OTHER_VALUE = auto()
    NO_EDIT_FOUND = auto()
    ONLY_OBJECT_HAS_IT = auto()
    SEVERAL_SUSPECTS = auto()
    ONE_SUSPECT = auto()
    KNOWN_DIFF = auto()
    COMPUTED = auto()
    REPEATS_DEFAULT = auto()
    DATA_RESULT = auto()
    DIFFERENCE_LOST = auto()
    FORCING_CUT = auto()
    VALUE_LOST = auto()


class Suspect(StrEnum):
    """What may be behind a difference. The value is how a report names it."""

    EDIT = "an edit"
    NEW_DEFAULT = "a new default of the provider"
    API_VALUE = "a value that the API sets by itself"
    NOT_READ_BACK = "a value that the provider does not read back"
    NOT_STORED = "an empty block that the API does not store"
    IMPORT = "an import, which stores only defaults"
    RIVAL = "a separate resource that manages it too"
    AUTOSCALER = "an autoscaler"
    PIPELINE = "a deployment outside Terraform"
    OUTSIDE = "a change outside Terraform"


class Verdict(msgspec.Struct, frozen=True):
    """A rule's answer."""

    cause: Cause
    grounds: Grounds
    reason: Reason = Reason.NONE
    subjects: tuple[str, ...] = ()  # the attributes, variables or instances that the reason is about
    counterpart: AttrPath | None = None  # the other half of a migration
    rival: Address | None = None  # the other resource of a conflict
    suspects: tuple[Suspect, ...] = ()  # where the inputs do not show the cause
    known: KnownDiff | None = None  # the provider fact that it rests on

    @property
    def may_be_no_edit(self) -> bool:
        return self.known is not None or len(self.suspects) > 1 or self.reason is Reason.STATE_LACKS_IT

    @property
    def may_undo_deployment(self) -> bool:
        return self.reason is Reason.DEPLOYED or Suspect.PIPELINE in self.suspects

    @property
    def is_about_no_argument(self) -> bool:
        """Whether the provider computes the value, or the text has lost the argument that matters."""
        return self.reason is Reason.FORCING_CUT or (self.known is not None and self.known.kind is DiffKind.COMPUTED)


class Trace(msgspec.Struct, frozen=True, eq=False):
    """One difference, followed back to the changing instances that it comes from."""

    owner: Address
    difference: Difference
    grounds: Grounds
    trail: Trail | None = None  # the changes upstream that it follows
    is_own: bool = True  # whether it would differ even if nothing upstream changed
    volatile: Node | None = None  # a call such as timestamp()
    is_whole_list: bool = False
    is_unknown_map: bool = False
    is_exact: bool = False  # whether its value is known to the letter, were nothing upstream to change

    @property
    def path(self) -> AttrPath:
        return self.difference.path


class TracedChange(msgspec.Struct, frozen=True, eq=False):
    """A change with each of its differences traced."""

    change: Change
    grounds: Grounds  # for knowing all of its reasons
    traces: Sequence[Trace] = ()
    deciding: Sequence[Trace] = ()  # those that account for the action
    trigger: Trail | None = None  # what sets off replace_triggered_by, or defers a data source
    is_root: bool = True  # whether it has a reason of its own that is no difference

    @property
    def address(self) -> Address:
        return self.change.address


def deciding_among(traces: Sequence[Trace], change: Change) -> Sequence[Trace]:
    """The differences that account for the action."""
    if change.action is Action.REPLACE:
        return [trace for trace in traces if trace.difference.forces]
    return traces


class Finding(msgspec.Struct, frozen=True, eq=False):
    """The explanation of one change."""

    traced: TracedChange
    verdict: Verdict
    own_verdicts: Mapping[Trace, Verdict]  # for each deciding difference that is the instance's own
    roots: RootSet
    via: frozenset[Via]
    follows: Address | None  # the next instance on the way to `roots.first`
    partner: Address | None  # the other address of a renamed object
    recurring: bool
    destroy_risk: DestroyRisk
    holds_data: bool
    protected: bool  # by prevent_destroy

    @property
    def change(self) -> Change:
        return self.traced.change

    @property
    def address(self) -> Address:
        return self.traced.change.address

    @property
    def traces(self) -> Sequence[Trace]:
        return self.traced.traces

    @property
    def deciding(self) -> Sequence[Trace]:
        return self.traced.deciding

    @property
    def cause(self) -> Cause:
        return self.verdict.cause

    def cause_of(self, trace: Trace) -> Cause | None:
        """The cause of a difference's own part, if it has one."""
        return self.own_verdicts[trace].cause if trace in self.own_verdicts else None

    def counterpart_of(self, trace: Trace) -> AttrPath | None:
        return self.own_verdicts[trace].counterpart if trace in self.own_verdicts else None

    @property
    def next_step(self) -> NextStep | None:
        return self.verdict.grounds.next_step

    @property
    def confidence(self) -> Confidence:
        if self.cause is Cause.UNKNOWN:
            return Confidence.UNKNOWN
        return Confidence.LIKELY if self.verdict.grounds.basis is Basis.INFERRED else Confidence.CERTAIN

    @property
    def loses_data(self) -> bool:
        return self.holds_data and self.change.destroys and not self.destroy_risk.leaving_setting

    @property
    def has_unknown_risk(self) -> bool:
        return self.destroy_risk.is_unknown
