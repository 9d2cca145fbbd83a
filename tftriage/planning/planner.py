"""Planning a scenario: which instances there are, and what becomes of each."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, partial

from tftriage.evaluation.evaluator import Evaluator, Expansion
from tftriage.graph.dependencies import DependencyGraph
from tftriage.hcl.config import Configuration
from tftriage.hcl.module import Declaration
from tftriage.model.address import Address, BlockId, Key, ModulePath, call_names
from tftriage.model.change import Action, Change
from tftriage.planning.affected import Affected, Within
from tftriage.planning.affected_keys import AffectedKeys
from tftriage.planning.edited import REPETITION
from tftriage.planning.imports import Imports, with_edited_imports
from tftriage.planning.instance_outcomes import InstanceOutcomes
from tftriage.planning.objects import StateObject
from tftriage.planning.outcome import UNSEEN_OUTCOME, PlannedChange
from tftriage.planning.placement import Placement
from tftriage.planning.recorded import RecordedPlan
from tftriage.planning.removals import Removals
from tftriage.planning.revised_argument import AssumptionRefused, Assumptions
from tftriage.planning.scenario import Scenario
from tftriage.planning.unseen_modules import UnseenModules
from tftriage.values.plain import Plain
from tftriage.values.value import Unknown, Value, same


def _twin(address: Address) -> Address:
    return Address(address.module, *address.resource_key, 0 if address.key is None else None, address.deposed)


def _stand_in_key(declaration: Declaration) -> Key:
    if "for_each" in declaration.body.attributes:
        return "*"
    return 0 if "count" in declaration.body.attributes else None


class Planner:
    """The plan of one scenario, worked out as far as it is asked for.

    An instance is planned when something reads it, after all that it reads itself, so a cascade is followed to its end.
    """

    def __init__(
        self,
        recorded: RecordedPlan,
        scenario: Scenario,
        undisturbed: Evaluator,
        *,
        assumptions: Assumptions | None = None,
        takes_shortcut: bool = True,
    ) -> None:
        self.recorded, self._plan, self.scenario, self._undisturbed = recorded, recorded.plan, scenario, undisturbed
        self._takes_shortcut = takes_shortcut
        self.assumptions = assumptions or Assumptions()
        self.evaluator = scenario.evaluator(self)
        is_edited = scenario.config is not recorded.config
        self.graph = DependencyGraph(scenario.config) if is_edited else recorded.graph
        self._removals = Removals(self._plan, scenario.config) if is_edited else recorded.removals
        self._imports = Imports(self.graph, self.evaluator)
        # No engine has carried out the moves of an assumed plan's configuration, so all of them may be pending.
        with_moves_done = Configuration() if self._plan.is_assumed else recorded.config
        self._placement = Placement(scenario.state, with_moves_done, scenario.config)
        self.unseen_modules = UnseenModules(recorded.config, scenario.config, has_state=self._plan.state is not None)
        # Objects that no engine has compared with the configuration may differ from it anywhere.
        is_like_real = not self._plan.is_assumed and scenario.options == recorded.scenario.options
        self._plans_everything = not (takes_shortcut and is_like_real)
        if self._plans_everything:
            self._reach = Affected.everything(recorded, scenario, self._touched())
        else:
            self._reach = self._spread(Affected(recorded, scenario))
        self._work_out = InstanceOutcomes(self, self._reach, self._placement, self._removals, undisturbed).of
        self._outcomes: dict[Address, PlannedChange] = {}
        self._disturbed: dict[ModulePath, bool] = {}
        self._expansions: dict[Address | tuple[ModulePath, str], Expansion | None] = {}

    def _spread(self, affected: Affected) -> Affected:
        return affected.by(self._touched(), with_edited_imports(self.recorded.graph, self.graph))

    @cached_property
    def _to_plan(self) -> Affected:
        """As much of its reach as may differ, going by values. That takes a plan and source with nothing left out."""
        if self._plans_everything or not self._plan.lists_everything or self.scenario.links.by_reader:
            return self._reach
        return self._spread(AffectedKeys(self, self._reach))

    def _touched(self) -> Iterator[Address]:
        """The instances that the scenario alters by other means than an expression."""
        for address in self._placement.objects:
            yield address
            if address.key in (None, 0) and _twin(address) in self._plan.changes:
                yield _twin(address)
        yield from (*self.scenario.imports, *self.scenario.reads, *self._kept_instances())
        yield from self._removals.unlike(self.recorded.removals)
        if self._plan.preview and self.assumptions.is_worst_case:
            yield from (at for at, doubt in self._plan.preview.doubts.items() if doubt.kind.is_planned_again)

    def _kept_instances(self) -> Iterator[Address]:
        for where, _ in self.scenario.kept:
            if isinstance(where, BlockId):
                yield from (change.address for change in self._plan.by_block.get(where, ()))
            else:
                yield where

    def addresses(self, *, with_data: bool = False) -> list[Address]:
        """The managed instances whose outcome may not be the real plan's."""
        found = dict.fromkeys(sorted(self._to_plan.instances, key=str))
        for within, (mode, kind, name) in sorted(self._to_plan.resources, key=str):
            if mode != "managed" and not with_data:
                continue
            for module in self.module_instances(within):
                resource = Address(module, mode, kind, name)
                found |= dict.fromkeys(change.address for change in self._plan.by_resource.get(resource, ()))
                if self.has_module(module) and (expansion := self.of_resource(resource)):
                    found |= dict.fromkeys(map(resource.with_key, expansion.keys))
        return [address for address in found if with_data or address.mode == "managed"]

    def reaches(self, address: Address) -> bool:
        """Whether an instance is planned afresh, and not taken from the real plan."""
        if address.deposed and address not in self._placement.objects and not self._plan.is_assumed:
            return False
        return self._reach.arguments(address) is not None

    def disturbs_nothing_more(self) -> bool:
        """Whether it leaves alone every instance that the real plan leaves alone."""
        idle = (address for address in self.addresses() if self.recorded.action(address) is Action.NOOP)
        return all(self.action(address) is Action.NOOP for address in idle)

    def module_instances(self, within: Within) -> list[ModulePath]:
        """Those of the real plan, and those of the scenario."""
        paths = [within.prefix]
        for name in within.calls[len(within.prefix) :]:
            below = []
            for path in paths:
                keys = dict.fromkeys(self.recorded.module_instances.get((path, name), ()))
                if self.has_module(path) and (expansion := self.of_call(path, name)):
                    keys |= dict.fromkeys(expansion.keys)
                below += [(*path, (name, key)) for key in keys]
            paths = below
        return paths

    def unaffected(self, module: ModulePath, kind: str, name: str) -> Value | None:
        if kind == "output" and self.is_disturbed_unseen(module) and not self.assumptions.hope():
            return Value(Unknown())
        if self._reach.has_name(module, (kind, name)):
            return None
        return self.recorded.evaluator.module(module).named(kind, name)

    def is_disturbed_unseen(self, module: ModulePath) -> bool:
        """Whether, with no engine's word on it, a module whose code is not here is another or is given other values."""
        missing = self.unseen_modules.hiding(call_names(module)) if self._plan.is_assumed else None
        if missing is None:
            return False
        instance = module[: len(missing)]
        return self.evaluator.memo.get(self._disturbed, instance, partial(self._is_call_edited, instance), True)

    def _is_call_edited(self, module: ModulePath) -> bool:
        calls = call_names(module)
        old, new = self.recorded.config.call(calls), self.scenario.config.call(calls)
        if old is None or new is None or self.unseen_modules.upgraded(calls) or not self.recorded.has_module(module):
            return True
        if any(old.texts.get(meta) != new.texts.get(meta) for meta in ("providers", "depends_on")):
            return True
        before, now = self.recorded.evaluator.module(module), self.evaluator.module(module)
        names = sorted(old.arguments | new.arguments)
        return not all(same(before.named("var", name), now.named("var", name)) for name in names)

    def attributes(self, address: Address) -> Value:
        if address.mode == "managed" and not self.reaches(address):
            return self.recorded.as_planned(address)
        return self.recorded.instance_value(address, partial(self.outcome, address))

    def of_resource(self, resource: Address) -> Expansion | None:
        if resource not in self._expansions:
            affected = self._reach.arguments(resource)
            planned = self.recorded.of_resource(resource) if self.recorded.has_module(resource.module) else None
            if affected is not None and any(meta in affected for meta in ("count", "for_each", "lifecycle")):
                old, new = (each.declaration(resource.block) for each in (self.recorded.config, self.scenario.config))
                planned = self._expansion(resource.module, old, new, planned)
            self._expansions[resource] = planned
        return self._expansions[resource]

    def of_call(self, module: ModulePath, name: str) -> Expansion | None:
        if (module, name) not in self._expansions:
            planned = self.recorded.of_call(module, name) if self.recorded.has_module(module) else None
            if self._reach.has_name(module, ("module", name)):
                calls = (*call_names(module), name)
                planned = self._expansion(
                    module, self.recorded.config.call(calls), self.scenario.config.call(calls), planned
                )
            self._expansions[module, name] = planned
        return self._expansions[module, name]

    def _expansion(
        self, module: ModulePath, old: Declaration | None, new: Declaration | None, planned: Expansion | None
    ) -> Expansion | None:
        """The real plan's instances stand unless the block asks for others than it did there."""
        if new is None:
            is_seen_gone = self._plan.is_assumed and not self.unseen_modules.missing(call_names(module))
            return Expansion(()) if old or (is_seen_gone and self.scenario.config.has_source) else planned
        here = self.evaluator.module(module)
        keys = here.declared_keys(new)
        if keys is not None and self._plan.is_assumed:
            return Expansion(dict.fromkeys(keys))
        if old and self.recorded.has_module(module):
            there = self.recorded.evaluator.module(module)
            if keys is not None and keys == there.declared_keys(old):
                return planned
            was, now = there.repetition(old), here.repetition(new)
            if was and now and same(was, now):
                return planned
        if keys is None and self._plan.is_assumed and not (planned and planned.keys):
            return Expansion({_stand_in_key(new)})  # one instance stands for however many there are
        if keys is None:
            return planned if self.assumptions.hope() else Expansion(())
        return Expansion(dict.fromkeys(keys))

    def has_module(self, module: ModulePath) -> bool:
        config = self.scenario.config
        for depth, (name, key) in enumerate(module):
            expansion = self.of_call(module[:depth], name)
            if expansion and key not in expansion.keys:
                return False
            if expansion is None and config.has_source and config.call(call_names(module[: depth + 1])) is None:
                return False
        return True

    def is_declared(self, address: Address) -> bool:
        if self.scenario.options.is_destroy or not self.has_module(address.module):
            return False
        expansion = self.of_resource(address.resource)
        return expansion is None or address.key in expansion.keys

    def object_for(self, address: Address) -> StateObject | None:
        """The object that is planned at an address, unless it is imported there.

        When a block gains or loses `count`, the engine moves its object between no key and index 0 by itself.
        """
        placement, stored = self._placement, self._placement.at(address)
        if address.key not in (None, 0):
            return stored
        is_declared, twin = self.is_declared(address), _twin(address)
        declaration = self.scenario.config.declaration(address.block)
        if (stored is not None) == is_declared or declaration is None or "for_each" in declaration.body.attributes:
            return stored
        if is_declared:
            return placement.at(twin) if placement.may_pass_to_twin(twin) else None
        is_passed_on = self.is_declared(twin) and placement.at(twin) is None and placement.may_pass_to_twin(address)
        return None if is_passed_on else stored

    def leaves_alone(self, address: Address, argument: str) -> bool:
        """Whether the instance is sure to differ at that argument as in the real plan, whatever else becomes of it."""
        if address in self._reach.instances or address in self.scenario.links.by_reader:
            return False
        affected, deciding = self._reach.arguments(address), (argument, "lifecycle", "provider", *REPETITION)
        return affected is None or not any(name in affected for name in deciding)

    def action(self, address: Address) -> Action:
        return self.outcome(address).action

    def outcome(self, address: Address) -> PlannedChange:
        return self.evaluator.memo.get(self._outcomes, address, partial(self._work_out, address), UNSEEN_OUTCOME)

    def rests_on_assumption(self, address: Address) -> bool:
        """Whether planning the instance, or anything that it reads, takes an assumption."""
        self.outcome(address)
        if not self.assumptions.count:
            return False
        try:
            self._unassuming.outcome(address)
        except AssumptionRefused:
            return True
        return False

    @cached_property
    def _unassuming(self) -> Planner:
        """A second run that stops at each assumption, so that nothing which it has memoised can hide one."""
        return self._again(Assumptions(are_refused=True))

    def assuming_the_worst(self) -> Planner:
        return self._again(Assumptions(is_worst_case=True))

    def assuming_calm(self) -> Planner:
        return self._again(Assumptions(is_calm=True))

    def _again(self, assumptions: Assumptions) -> Planner:
        shortcut = self._takes_shortcut
        return Planner(
            self.recorded, self.scenario, self._undisturbed, assumptions=assumptions, takes_shortcut=shortcut
        )

    def import_id(self, address: Address) -> Plain:
        """The id by which an instance is imported if it has no object. None if it is not."""
        return self.scenario.imports.get(address) or self._imports.id_for(address)

    def is_imported(self, address: Address) -> bool:
        change = self._plan.changes.get(address)
        return self.import_id(address) is not None or (change is not None and self.is_imported_as_planned(change))

    def keeps_objects(self, block: BlockId) -> bool:
        return bool(self._removals.keeps(block))

    def is_imported_as_planned(self, change: Change) -> bool:
        return change.importing and self.import_id(change.address) == self.recorded.imports.id_for(change.address)
