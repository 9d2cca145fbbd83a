"""What becomes of one instance in a scenario: it is read, leaves, is imported, or is planned as it is declared."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property, partial
from typing import TYPE_CHECKING

from tftriage.evaluation.arguments import Arguments
from tftriage.evaluation.evaluator import Evaluator
from tftriage.evaluation.provenance import ChangedAttribute
from tftriage.model.address import Address, BlockId, ModulePath
from tftriage.model.change import LEAVING, Action, Change
from tftriage.planning.affected import ALL_ARGUMENTS, Affected
from tftriage.planning.differences import Difference
from tftriage.planning.imports import is_updated_after_import
from tftriage.planning.instance import InstancePlan
from tftriage.planning.objects import StateObject
from tftriage.planning.outcome import UNSEEN_OBJECT, UNSEEN_OUTCOME, PlannedChange
from tftriage.planning.placement import Placement
from tftriage.planning.reading import DataRead
from tftriage.planning.recorded import RecordedPlan
from tftriage.planning.removals import Removals
from tftriage.planning.triggers import Triggers
from tftriage.planning.unknown_settings import unknown_blocks_and_lifecycles
from tftriage.planning.unseen_inputs import UnseenInputs
from tftriage.values.path import AttrPath
from tftriage.values.plain import ELIDED, UNKNOWN, Plain, lookup
from tftriage.values.trail import Trail, Via, walk
from tftriage.values.value import same

if TYPE_CHECKING:
    from tftriage.planning.planner import Planner

_GONE = PlannedChange(Action.NOOP, None, None)


class InstanceOutcomes:
    """Works out outcomes for a planner, which keeps them and knows which instances there are."""

    def __init__(
        self, planner: Planner, reach: Affected, placement: Placement, removals: Removals, undisturbed: Evaluator
    ) -> None:
        self._planner, self._reach, self._placement = planner, reach, placement
        self._removals, self._undisturbed = removals, undisturbed
        self._recorded, self._plan, self._scenario = planner.recorded, planner.recorded.plan, planner.scenario
        self._evaluator, self._assumptions = planner.evaluator, planner.assumptions
        self._triggers = Triggers(self._plan, self._evaluator, planner.graph, planner)
        self._unseen_inputs: dict[ModulePath, UnseenInputs | None] = {}

    def of(self, address: Address) -> PlannedChange:
        affected = self._reach.arguments(address)
        if affected is None or (address.deposed and not self._planner.reaches(address)):
            return self._recorded.outcome(address)
        change = self._plan.changes.get(address)
        if address.mode == "data":
            return self._read(address, change)
        is_in_doubt = self._placement.is_refused or self._has_unknown_settings(address.block)
        if is_in_doubt and not self._assumptions.hope():
            return PlannedChange(Action.REPLACE, UNSEEN_OBJECT, UNSEEN_OBJECT)
        stored = self._planner.object_for(address)
        if stored and self._plan.is_assumed:
            if self._planner.is_disturbed_unseen(address.module) and not self._assumptions.hope():
                return PlannedChange(Action.REPLACE, stored.attributes, {ELIDED: UNKNOWN})
            if self._is_in_missing_module(address) and not address.deposed and not stored.tainted:
                return PlannedChange(Action.NOOP, stored.attributes, stored.attributes)
        if address.deposed or not self._planner.is_declared(address):
            return self._leaving(address, change, stored)
        if stored is None and change and self._planner.is_imported_as_planned(change):
            stored = StateObject(change, tainted=False)
        elif stored is None and (import_id := self._planner.import_id(address)) is not None:
            return self._imported(import_id, change)
        if change is None and stored is None and self._is_unlisted(address):
            return self._unlisted(address, affected)
        return self._declared(address, change, stored, affected)

    def _is_in_missing_module(self, address: Address) -> bool:
        missing = self._planner.unseen_modules.missing(address.block.calls)
        return missing is not None and self._planner.has_module(address.module[: len(missing)])

    def _leaving(self, address: Address, change: Change | None, stored: StateObject | None) -> PlannedChange:
        if stored is None:
            return _GONE
        is_kept = self._removals.keeps(address.block)
        if is_kept is None and change and change.action is Action.FORGET:
            # It is still kept for a reason that we cannot see, but not for one that the scenario has taken out.
            is_kept = not self._recorded.removals.keeps(address.block)
        return PlannedChange(Action.FORGET if is_kept else Action.DELETE, stored.attributes, None)

    def _has_unknown_settings(self, block: BlockId) -> bool:
        return bool(self._recorded.unknown_settings(block)) or any(
            unknown_blocks_and_lifecycles(self._scenario.config, block)
        )

    def _imported(self, import_id: Plain, change: Change | None) -> PlannedChange:
        """An import brings back what the API returns, which we cannot see. At best it fits the configuration."""
        is_same = change is not None and lookup(change.before, ("id",)) == import_id
        attributes = change.before if change and is_same else UNSEEN_OBJECT
        if self._assumptions.hope():
            is_updated = is_updated_after_import(self._recorded, change, import_id)
            return PlannedChange(Action.UPDATE if is_updated else Action.NOOP, attributes, attributes)
        if change is None:
            return PlannedChange(Action.REPLACE, attributes, attributes)
        return PlannedChange(
            Action.REPLACE if change.action is Action.CREATE else change.action, attributes, change.after
        )

    def _is_unlisted(self, address: Address) -> bool:
        """Whether it is an instance that the real plan leaves out only because it does not change."""
        if self._plan.lists_everything or address in self._placement.objects:
            return False
        if not self._recorded.has_module(address.module):
            return False
        expansion = self._recorded.of_resource(address.resource)
        return expansion is None or address.key in expansion.keys

    def _unlisted(self, address: Address, affected: Collection[str]) -> PlannedChange:
        old, new = (Arguments(evaluator, address) for evaluator in (self._recorded.evaluator, self._evaluator))
        names = [name for name in new.declaration.arguments if name in affected] if new.declaration else []
        if all(same(old.value(name), new.value(name)) for name in names) or self._assumptions.hope():
            return UNSEEN_OUTCOME
        return PlannedChange(Action.REPLACE, UNSEEN_OBJECT, UNSEEN_OBJECT)

    def _declared(
        self, address: Address, change: Change | None, stored: StateObject | None, affected: Collection[str]
    ) -> PlannedChange:
        asked = change if change and change.action not in LEAVING else None
        if stored and (asked is None or self._plan.is_assumed) and stored.origin.action not in LEAVING:
            asked = stored.origin  # what is known of the object still holds at its new address
        elif self._plan.is_assumed:
            asked = None
        return InstancePlan(
            self._recorded,
            self._evaluator,
            self._undisturbed,
            self._assumptions,
            address,
            asked,
            stored,
            affected if asked and asked is change else ALL_ARGUMENTS,
            kept=[*self._kept.get(address, ()), *self._kept.get(address.block, ())],
            is_cancelled=partial(self._is_inferred_gone, address),
            is_triggered=self._triggers.replacement(address) is not None,
            is_requested=address in self._requested,
            applied=self._applied,
            has_past=not (self._plan.is_assumed and stored) or self._has_past(stored.origin.address),
        ).outcome()

    @cached_property
    def _kept(self) -> dict[BlockId | Address, list[AttrPath]]:
        found: dict[BlockId | Address, list[AttrPath]] = {}
        for where, path in self._scenario.kept:
            found.setdefault(where, []).append(path)
        return found

    @cached_property
    def _applied(self) -> list[RecordedPlan]:
        return [self._recorded.as_applied(config) for config in self._scenario.applied]

    def _has_past(self, stored_at: Address) -> bool:
        """Whether the configuration that is taken as applied declares an object, in code that we have."""
        declaration = self._recorded.config.declaration(stored_at.block)
        if declaration is None or not self._recorded.has_module(stored_at.module):
            return False
        if self._planner.unseen_modules.upgraded(stored_at.block.calls) and self._plan.state:
            return False
        keys = self._recorded.declared_keys(stored_at.resource)
        return keys is None or stored_at.key in keys

    @cached_property
    def _requested(self) -> frozenset[Address]:
        return frozenset(self._scenario.options.replace)

    def _is_inferred_gone(self, address: Address, difference: Difference) -> bool:
        if link := self._scenario.links.by_reader.get(address, {}).get(difference.path):
            return self._is_cancelled(link)
        is_kept = address in self._kept or address.block in self._kept
        if is_kept and difference.is_set is None and difference.is_noise and not difference.forces:
            # The provider plans such values only along with a real difference, which the scenario may have ended.
            return self._assumptions.hope()
        missing = self._planner.unseen_modules.missing(address.block.calls)
        if missing is None or self._scenario.config is self._recorded.config:
            return False
        module = address.module[: len(missing)]
        inputs = partial(UnseenInputs, self._recorded.evaluator, self._evaluator, module)
        found = self._evaluator.memo.get(self._unseen_inputs, module, inputs, None)
        return found is not None and found.undo(difference) and self._assumptions.hope()

    def _is_cancelled(self, link: Trail) -> bool:
        """Whether all that an inferred link starts at has stopped changing."""
        for node in walk(link, Via.CHANGE):
            if isinstance(node, ChangedAttribute):
                outcome = self._planner.outcome(node.address)
                if lookup(outcome.before, node.path) != lookup(outcome.after, node.path):
                    return False
            elif not node.parts:
                return False  # it follows something that has no name
        return Via.CHANGE in link.kinds and self._assumptions.hope()

    def _read(self, address: Address, change: Change | None) -> PlannedChange:
        link = self._scenario.links.by_reader.get(address, {}).get(())
        read = DataRead(
            self._recorded, self._evaluator, self._undisturbed, self._triggers, address, change, self._applied
        )
        return read.outcome(
            self._scenario.reads.get(address), is_released=link is not None and self._is_cancelled(link)
        )
