"""What each instance looks like to the expressions that read it.

Explaining evaluates the configuration in the planned world, and again in worlds where less changes.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from tftriage.model.address import Address, Key, ModulePath
from tftriage.model.change import LEAVING, Action, Change
from tftriage.model.plan import Plan
from tftriage.values.plain import ELIDED, OPAQUE, UNKNOWN, Plain

UNSEEN = {ELIDED: OPAQUE}


class Outcome(NamedTuple):
    action: Action
    before: Plain
    after: Plain


class World:
    """Everything happens as the plan says."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        # Whether a data source that was read during the plan was given changed arguments.
        self.is_reread: Callable[[Change], bool] = lambda change: False

    @cached_property
    def module_instances(self) -> dict[tuple[ModulePath, str], dict[Key, list[Change]]]:
        """For each module call, its instances and the changes within each."""
        found: dict[tuple[ModulePath, str], dict[Key, list[Change]]] = {}
        for resource, changes in self.plan.by_resource.items():
            for depth, (name, key) in enumerate(resource.module):
                found.setdefault((resource.module[:depth], name), {}).setdefault(key, []).extend(changes)
        return found

    def comes_or_goes(self, change: Change) -> bool:
        return change.action in LEAVING or (change.action is Action.CREATE and change.address not in self.plan.drift)

    def exists(self, change: Change) -> bool:
        return change.action not in LEAVING

    def action(self, change: Change) -> Action:
        return change.action

    def outcome(self, change: Change) -> Outcome:
        if change.address.mode == "data":
            return self._data_outcome(change)
        if change.action is Action.CREATE and (vanished := self.plan.drift.get(change.address)):
            return Outcome(change.action, vanished.before, change.after)
        return Outcome(change.action, change.before, change.after)

    def _data_outcome(self, change: Change) -> Outcome:
        stored = self.plan.state.objects.get(change.address) if self.plan.state else None
        if change.action is Action.READ:
            known = {name: OPAQUE if value is UNKNOWN else value for name, value in (change.after or {}).items()}
            shown = {name: value for name, value in (change.before or {}).items() if value}  # old engines print it
            return Outcome(Action.READ, stored.attributes if stored else known | shown, change.after)
        if self.is_reread(change):
            is_older = stored is not None and stored.attributes != change.after
            return Outcome(Action.READ, stored.attributes if stored and is_older else UNSEEN, change.after)
        return Outcome(change.action, change.before, change.after)


class PriorWorld(World):
    """Nothing changes, except perhaps one instance. `stand_ins` says which old object a new address really is."""

    def __init__(self, planned: World, only: Address | None = None, stand_ins: dict[Address, Change] | None = None):
        super().__init__(planned.plan)
        self._planned, self._only, self._stand_ins = planned, only, stand_ins or {}
        self._replaced = {change.address for change in self._stand_ins.values()}

    @cached_property
    def module_instances(self) -> dict[tuple[ModulePath, str], dict[Key, list[Change]]]:
        return self._planned.module_instances

    def comes_or_goes(self, change: Change) -> bool:
        return change.address == self._only and self._planned.comes_or_goes(change)

    def exists(self, change: Change) -> bool:
        if change.address == self._only or change.address in self._stand_ins or change.address in self._replaced:
            return self._planned.exists(change)
        return change.action is not Action.CREATE or change.address in self.plan.drift

    def outcome(self, change: Change) -> Outcome:
        planned = self._planned.outcome(self._stand_ins.get(change.address, change))
        if change.address == self._only:
            return planned
        return Outcome(Action.NOOP, planned.before or UNSEEN, planned.before or UNSEEN)
