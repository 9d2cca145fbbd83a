"""A plan, whatever it was read from."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import msgspec

from tftriage.model.address import Address, BlockId, BlockPath, ResourceKey, prefixes, scan_address
from tftriage.model.apply_log import ApplyLog
from tftriage.model.capabilities import OF_JSON, OF_LOG, OF_STREAM, OF_TEXT, Capabilities
from tftriage.model.change import COUNTED, Action, Change
from tftriage.model.checks import FailedCheck
from tftriage.model.extent import Extent, extents_around
from tftriage.model.gap import Gap
from tftriage.model.invocation import Invocation
from tftriage.model.options import PlanOptions
from tftriage.model.preview import Preview
from tftriage.model.state import State
from tftriage.values.path import AttrPath
from tftriage.values.plain import Plain, lookup


class Form(StrEnum):
    """What a plan was read from. `Plan.capabilities` has what follows from that."""

    JSON = "plan JSON"
    TEXT = "plan text"
    STREAM = "plan -json stream"
    LOG = "apply log"  # with no plan in it, so its changes are made up from its steps


_CAPABILITIES = {Form.JSON: OF_JSON, Form.TEXT: OF_TEXT, Form.STREAM: OF_STREAM, Form.LOG: OF_LOG}


class EngineId(msgspec.Struct, frozen=True):
    """Which engine made a plan."""

    name: str = ""  # "terraform", "tofu", or empty if the plan does not tell
    version: tuple[int, ...] = ()

    @property
    def command(self) -> str:
        return self.name or "terraform"

    @property
    def legacy(self) -> bool:
        return bool(self.version) and self.version < (0, 12)

    def at_least(self, *version: int) -> bool:
        return self.version >= version

    def __str__(self) -> str:
        return f"{self.command} {'.'.join(map(str, self.version))}".strip()


def parse_version(text: object) -> tuple[int, ...]:
    match = re.search(r"([0-9]{1,6})\.([0-9]{1,6})(?:\.([0-9]{1,6}))?", text) if isinstance(text, str) else None
    return tuple(int(part) for part in match.groups() if part) if match else ()


class OutputValues(NamedTuple):
    """The root module's outputs by name, before the plan and after it."""

    before: dict[str, Plain]
    after: dict[str, Plain]


class Plan(msgspec.Struct, dict=True, weakref=True):
    """What one run of the engine would do to one root module, whatever form it was read from."""

    name: str
    form: Form
    changes: dict[Address, Change]  # unchanged instances and data sources too, where known
    engine: EngineId = msgspec.field(default_factory=EngineId)
    drift: dict[Address, Change] = msgspec.field(default_factory=dict)
    invocations: list[Invocation] = msgspec.field(default_factory=list)
    failed_checks: list[FailedCheck] = msgspec.field(default_factory=list)
    variables: dict[str, Plain] = msgspec.field(default_factory=dict)
    outputs: OutputValues | None = None  # None unless the plan records them all
    plan_config: dict[str, Plain] | None = None  # the root module in the plan JSON's `configuration`
    secrets: list[Plain] = msgspec.field(default_factory=list)  # those outside any instance
    marks_secrets: bool = True
    errored: bool = False
    partial: bool = False
    noted_gaps: set[Gap] = msgspec.field(default_factory=set)  # those that the other fields do not tell
    planned: set[Address] = msgspec.field(default_factory=set)  # of an errored plan: the instances that it got to
    refreshed: set[Address] = msgspec.field(default_factory=set)  # of plan text: the objects that were looked for
    data_ids: dict[str, Address] = msgspec.field(default_factory=dict)  # of plan text: what each data source found
    unit: str = ""
    warnings: list[str] = msgspec.field(default_factory=list)
    state: State | None = None
    sources: dict[str, bytes] = msgspec.field(default_factory=dict)  # a saved plan's own copy of the configuration
    module_folders: dict[str, str] = msgspec.field(default_factory=dict)
    # Plan text hides what is unchanged; this reads it again with the state to fill the gaps.
    reread: Callable[[State], "Plan"] | None = None
    # For each object, the resources that it depends on, if the plan has its own record of that.
    read_dependencies: Callable[[], Mapping[Address, Sequence[str]]] | None = None
    recorded_options: PlanOptions | None = None  # by a saved plan; none records `-replace`
    workspace: str = ""  # empty if it is not known
    # No engine has compared these objects with the configuration: they are only taken to have been applied with it.
    is_assumed: bool = False
    preview: Preview | None = None  # if we have worked it out ourselves
    applied: ApplyLog | None = None  # if the input shows the apply of this plan

    @cached_property
    def capabilities(self) -> Capabilities:
        return _CAPABILITIES[self.form]

    @property
    def unit_path(self) -> str:
        """Atlantis heads a plan with a folder and a workspace, which give a unit `folder@workspace`."""
        return self.unit.partition("@")[0]

    @property
    def unit_workspace(self) -> str:
        """Empty if the unit's name has none."""
        return self.unit.partition("@")[2]

    @cached_property
    def options(self) -> PlanOptions:
        """Those that the plan records, and those that its changes show."""
        options = self.recorded_options or PlanOptions(is_destroy=self._looks_like_destroy())
        requested = tuple(change.address for change in self.pending if change.reason == "replace_by_request")
        return msgspec.structs.replace(options, replace=requested)

    def _looks_like_destroy(self) -> bool:
        """From 1.1 on, any other plan gives a reason for each deletion. Pasted text may have lost those."""
        if not self.capabilities.keeps_reasons or not self.engine.at_least(1, 1) or self.errored:
            return False
        if any(change.action is not Action.DELETE or change.reason for change in self.pending):
            return False
        spares_some = len(self.pending) < sum(address.mode == "managed" for address in self.changes)
        has_current_object = any(not change.address.deposed for change in self.pending)
        return has_current_object and (not spares_some or Gap.TARGETED in self.noted_gaps)

    @cached_property
    def stored_dependencies(self) -> dict[Address, tuple[BlockId, ...]] | None:
        """For each object, the blocks that it depended on at its last apply. None if neither plan nor state tells."""
        if self.read_dependencies:
            named = self.read_dependencies()
        elif self.state:
            moved = {old: change.address for old, change in self.by_old_address.items()}
            named = {moved.get(at, at): stored.dependencies for at, stored in self.state.objects.items()}
        else:
            return None
        scanned = {name: scan_address(name) for name in {name for names in named.values() for name in names}}
        blocks = {name: found[0].block for name, found in scanned.items() if found}
        return {address: tuple(blocks[name] for name in names if name in blocks) for address, names in named.items()}

    @property
    def lists_everything(self) -> bool:
        return self.capabilities.lists_unchanged and not self.errored and not self.partial

    def add_gap(self, gap: Gap, warning: str) -> None:
        self.noted_gaps.add(gap)
        self.warnings.append(warning)

    @property
    def gaps(self) -> list[Gap]:
        """Each reason to believe that a whole plan would have more changes."""
        found = set(self.noted_gaps)
        if self.errored:
            found.add(Gap.ERRORED)
        is_explained = Gap.DEFERRED in found or (self.capabilities.lists_unchanged and Gap.TARGETED in found)
        if self.partial and not is_explained:
            found.add(Gap.CUT)
        if any(change.action is Action.OTHER for change in self.pending):
            found.add(Gap.UNKNOWN_ACTION)
        return [gap for gap in Gap if gap in found]

    @cached_property
    def pending(self) -> list[Change]:
        """The managed instances that are not a no-op."""
        return [c for c in self.changes.values() if c.action is not Action.NOOP and c.address.mode == "managed"]

    @cached_property
    def pending_by_block(self) -> list[Change]:
        """The same, with each block's instances together: like work takes less time when it is done in a row."""
        found: dict[ResourceKey, list[Change]] = {}
        for change in self.pending:
            found.setdefault(change.address.resource_key, []).append(change)
        return list(chain.from_iterable(found.values()))

    def with_revised(self, revised: dict[Address, Change]) -> "Plan":
        """With other changes in place of some that are pending. The unchanged instances are not gone through."""
        plan = msgspec.structs.replace(self, changes=self.changes | revised)
        changes = (revised.get(change.address, change) for change in self.pending)
        plan.pending = [change for change in changes if change.action is not Action.NOOP]
        return plan

    @cached_property
    def created(self) -> list[Change]:
        return [change for change in self.pending if change.action is Action.CREATE]

    @cached_property
    def by_resource(self) -> dict[Address, list[Change]]:
        found: dict[Address, list[Change]] = {}
        for address, change in self.changes.items():
            found.setdefault(address.resource, []).append(change)
        return found

    @cached_property
    def by_block(self) -> dict[BlockId, list[Change]]:
        found: dict[BlockId, list[Change]] = {}
        for resource, changes in self.by_resource.items():
            found.setdefault(resource.block, []).extend(changes)
        return found

    @cached_property
    def by_block_path(self) -> dict[BlockPath, list[Change]]:
        """Like `by_block`, but also for each module: all the changes in it and below it."""
        found: dict[BlockPath, list[Change]] = {}
        for block, changes in self.by_block.items():
            for path in prefixes(block.path):
                found.setdefault(path, []).extend(changes)
        return found

    @cached_property
    def by_old_address(self) -> dict[Address, Change]:
        """The changes of the objects that the plan moves, by where the state has them."""
        return {change.moved_from: change for change in self.changes.values() if change.moved_from}

    @cached_property
    def _by_module(self) -> dict[Extent, list[Change]]:
        found: dict[Extent, list[Change]] = {}
        for resource, changes in self.by_resource.items():
            for extent in extents_around(resource):
                if extent.address.is_module:
                    found.setdefault(extent, []).extend(changes)
        return found

    def data_within(self, module: Extent) -> list[Address]:
        return [change.address for change in self._by_module.get(module, ()) if change.address.mode == "data"]

    def within(self, extent: Extent) -> list[Change]:
        """The managed instances of a module or a resource, without deposed objects."""
        address = extent.address
        if address.is_module:
            changes = self._by_module.get(extent, [])
        elif extent.is_whole:
            changes = self.by_resource.get(address, [])
        else:
            changes = [self.changes[address]] if address in self.changes else []
        return [change for change in changes if change.address.mode == "managed" and not change.address.deposed]

    @cached_property
    def _counts(self) -> Counter[Action]:
        return Counter(change.action for change in self.pending)

    def summary(self) -> dict[str, int]:
        return {str(action): self._counts[action] for action in COUNTED}

    def stored(self, change: Change, path: AttrPath) -> Plain:
        """The value as the state held it before this plan's refresh."""
        if change.address in self.drift and self.capabilities.shows_drift:
            return lookup(self.drift[change.address].before, path)
        if self.capabilities.hides_unchanged_values:
            drift = self.drift.get(change.address)
            if drift and lookup(drift.before, path) != lookup(drift.after, path):
                return lookup(drift.before, path)
            if self.state and (stored := self.state.objects.get(change.state_address)):
                return lookup(stored.attributes, path)
        return lookup(change.before, path)


def counts_text(summary: dict[str, int], separator: str = ", ") -> str:
    """The worst actions first."""
    order = (Action.REPLACE, Action.DELETE, Action.UPDATE, Action.CREATE, Action.FORGET)
    return separator.join(f"{summary[action]:,} {action}" for action in order if summary.get(action)) or "no changes"
