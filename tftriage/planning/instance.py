"""Planning one managed instance in a scenario. The real plan is trusted wherever its inputs are the same."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tftriage.evaluation.arguments import Arguments
from tftriage.evaluation.evaluator import Evaluator
from tftriage.model.address import Address
from tftriage.model.change import Action, Change
from tftriage.planning.differences import Difference, Forcing, Selection
from tftriage.planning.edited_argument import EditedArgument
from tftriage.planning.forcing import forces_in_scenario
from tftriage.planning.ignoring import ignored_paths
from tftriage.planning.inherited import inherited_values, revised_settings
from tftriage.planning.new_object import NewObject
from tftriage.planning.objects import StateObject
from tftriage.planning.outcome import PlannedChange
from tftriage.planning.recorded import RecordedPlan
from tftriage.planning.revised_argument import Assumptions, RevisedArgument
from tftriage.planning.storage import Storage
from tftriage.planning.written import WrittenValues
from tftriage.providers.conditions import BeforeAndAfter
from tftriage.values.diff import aligned, differences
from tftriage.values.path import AttrPath, covers, is_map_key, overlap
from tftriage.values.plain import UNKNOWN, Plain, alike, assign, lookup
from tftriage.values.value import Value, same


class _Remaining(NamedTuple):
    """A difference that is left in the scenario."""

    path: AttrPath
    after: Plain
    forcing: Forcing


class InstancePlan(msgspec.Struct, dict=True):
    """One declared instance, and what the planner knows about it."""

    recorded: RecordedPlan
    evaluator: Evaluator  # the scenario's
    undisturbed: Evaluator  # of the scenario in which nothing changes
    assumptions: Assumptions
    address: Address
    change: Change | None  # what the real plan asks for at this address, or else of this object at another
    object: StateObject | None
    affected: Collection[str]  # the arguments that may differ from the real plan's
    kept: list[AttrPath]  # see `Scenario.kept`
    is_cancelled: Callable[[Difference], bool]  # whether, for want of source, it is inferred to be gone
    is_triggered: bool
    is_requested: bool  # by -replace
    applied: list[RecordedPlan]  # see `Scenario.applied`
    has_past: bool  # where no engine has planned: whether we see the code that the object was applied with
    unsure: list[AttrPath] = msgspec.field(default_factory=list)

    def outcome(self) -> PlannedChange:
        if self.object is None:
            # Whatever was here before shows the types of the new object's unknowns.
            return PlannedChange(Action.CREATE, self.change.before if self.change else None, self._new_object())
        before, change = self.object.attributes, self.change
        remaining = [each for each in self._remaining() if not self._is_ignored(each)]
        left = tuple((each.path, each.after) for each in remaining)
        kept = PlannedChange(Action.NOOP, before, before, str(self.object.origin.state_address), left)
        reason = self._reason_to_replace()
        forcing = self._forcing_paths(remaining, is_replaced=bool(reason))
        if reason or forcing:
            unsure = () if reason else self._unsure_among(forcing)
            reason, after = reason or "replace_because_cannot_update", self._new_object()
            return replace(kept, action=Action.REPLACE, after=after, reason=reason, forcing=forcing, unsure=unsure)
        if remaining:
            unsure = self._unsure_among([each.path for each in remaining])
            return replace(kept, action=Action.UPDATE, after=self._updated(before, remaining), unsure=unsure)
        is_own_update = change and self.object.origin is change and change.action in (Action.UPDATE, Action.OTHER)
        if change and is_own_update and not self.recorded.differences(change):
            return replace(kept, action=change.action, after=change.after, differences=None)  # we never knew why
        return kept

    def _unsure_among(self, deciding: Sequence[AttrPath]) -> tuple[AttrPath, ...]:
        """The differences that decide the action, unless one of them is sure."""
        if self.unsure and all(any(overlap(path, each) for each in self.unsure) for path in deciding):
            return tuple(deciding)
        return ()

    @cached_property
    def _arguments(self) -> Arguments:
        return Arguments(self.evaluator, self.address)

    @cached_property
    def _planned(self) -> WrittenValues:
        address = self.change.address if self.change else self.address
        return self.recorded.written(self.recorded.evaluator, address, self.change and self.change.after)

    @cached_property
    def _held(self) -> Plain:
        """The object, with its blocks in the order of the plan's."""
        attributes = self.object.attributes if self.object else None
        return aligned(attributes, self.change.after) if self.change else attributes

    @cached_property
    def _ignored(self) -> tuple[AttrPath, ...]:
        written = self.recorded.written(self.evaluator, self.address, self._held)
        return (*ignored_paths(self.recorded.facts, self.address.type, written), *self.kept)

    @cached_property
    def _ignored_in_plan(self) -> tuple[AttrPath, ...]:
        return tuple(ignored_paths(self.recorded.facts, self.address.type, self._planned)) if self.change else ()

    @cached_property
    def _asked(self) -> tuple[dict[str, Plain], set[AttrPath]]:
        """The instance as the scenario asks for it, and the paths at which that is not the plan's word."""
        after: dict[str, Plain] = dict((self.change and self.change.after) or {})
        revised: set[AttrPath] = set()
        facts, is_assumed = self.recorded.facts.of(self.address.type), self.recorded.plan.is_assumed
        for name in self._arguments_to_revise():
            value, paths = self._edited(name) if is_assumed and self.object else self._revised(name, after)
            if paths:
                after[name] = value
                revised.update(paths)
        if self.change and "provider" in self.affected:
            planned = self.recorded.evaluator, self.change.address
            for path, setting in list(revised_settings(planned, (self.evaluator, self.address), facts, after)):
                after = assign(after, path, setting)
                revised.add(path)
        return after, revised

    def _storage(self, name: str) -> Storage:
        return self._planned.storage((name,))

    def _revised(self, name: str, planned: dict[str, Plain]) -> tuple[Plain, list[AttrPath]]:
        """An argument against the engine's word on it, with the paths at which the result is another."""
        path, old, new = (name,), self._planned.arguments.value(name), self._arguments.value(name)
        revision = RevisedArgument(self._storage(name), self.assumptions, self._undisturbed_at, self._is_as_applied)
        held = lookup(self._held, path)
        # At an ignored path the plan shows the object's value, and so does not tell the configuration's.
        if self.change and not any(overlap(each, path) for each in self._no_longer_ignored):
            return revision.revised(path, old, new, held, lookup(planned, path)), revision.paths
        is_hidden = new.has_opaque and new.blank is not UNKNOWN and self.object is not None
        if revision.fits_as_applied(path, new, held) or (is_hidden and self.assumptions.hope()):
            return held, [path]
        return revision.as_stored(new, held, is_attribute=True), [path]

    def _edited(self, name: str) -> tuple[Plain, list[AttrPath]]:
        """An argument against the configuration that was applied, where no engine has planned."""
        path, old, new = (name,), self._planned.arguments.value(name), self._arguments.value(name)
        held, shape = lookup(self._held, path), partial(self.recorded.facts.shape, self.address.type)
        edit = EditedArgument(
            self._storage(name), self.assumptions, self._undisturbed_at, shape=shape, unsure=self.unsure
        )
        if not self.has_past or any(overlap(each, path) for each in self._no_longer_ignored):
            value = edit.without_past(path, new, held)
        else:
            value = edit.revised(path, old, new, held, held)
        if self.assumptions.is_calm:
            for unsure in (each for each in self.unsure if each[0] == name):
                value = assign(value, unsure[1:], lookup(self._held, unsure))
        return value, edit.paths

    @cached_property
    def _no_longer_ignored(self) -> list[AttrPath]:
        return [path for path in self._ignored_in_plan if path not in self._ignored]

    def _arguments_to_revise(self) -> list[str]:
        declarations = [self._arguments.declaration, self._planned.arguments.declaration if self.change else None]
        names = {name for declaration in declarations if declaration for name in declaration.arguments}
        if not self.has_past and self._arguments.declaration:
            names.update(self._held or ())  # an argument may have been removed
        is_all = self.change is None or bool(self._no_longer_ignored)
        return sorted(name for name in names if is_all or name in self.affected)

    def _undisturbed_at(self, path: AttrPath) -> Value:
        return self._undisturbed.at(path).value

    @cached_property
    def _as_applied(self) -> list[WrittenValues]:
        """The object's arguments in each configuration that it may have been applied with. Empty if one lacks it."""
        if self.object is None or self.object.edits:
            return []
        address = self.object.origin.state_address
        found = [each.written(each.evaluator, address, self._held) for each in self.applied]
        return found if all(each.arguments.declaration for each in found) else []

    def _is_as_applied(self, path: AttrPath, value: Value) -> bool:
        if not self._as_applied or not all(same(each.at(path).value, value) for each in self._as_applied):
            return False
        drift = self.recorded.plan.drift.get(self.object.origin.address) if self.object else None
        return drift is None or alike(lookup(drift.before, path), lookup(drift.after, path))

    def _is_noise_of_replacement(self, difference: Difference) -> bool:
        """A new object lacks much that the provider fills in, so this may differ only while it is replaced."""
        if not self.applied or self.change is None or self.change.action is not Action.REPLACE or difference.forces:
            return False
        if self.recorded.facts.hazards(self.address.type).protects(difference.path):
            return False
        written = self.recorded.written(self.evaluator, self.address, self._held).at(difference.path).value
        return written.is_null and not is_map_key(difference.path) and self._is_as_applied(difference.path, written)

    @cached_property
    def _undisturbed(self) -> WrittenValues:
        return self.recorded.written(self.undisturbed, self.address, self._held)

    def _planned_differences(self) -> Iterable[Difference]:
        if self.change is None or self.object is None:
            return ()
        if self.object.origin is not self.change:
            return Selection(self.change, self._planned, self.recorded.facts).against(self.object.attributes)
        return self.recorded.differences(self.change, self._planned)

    def _remaining(self) -> list[_Remaining]:
        assert self.object
        after, revised = self._asked
        # These paths are compared afresh. Elsewhere the plan's differences stand.
        reopened = revised | set(self.object.edits)
        above_reopened = {path[:depth] for path in reopened for depth in range(1, len(path))}
        forcing: dict[AttrPath, Forcing] = {}
        found: list[_Remaining] = []
        # What else differs in an object that is still replaced is noise, whose inferred links may run in a circle.
        is_forced = False
        for each in sorted(self._planned_differences(), key=lambda each: not each.forces):
            if each.path in above_reopened:
                reopened.add(each.path)
            if any(each.path[:depth] in reopened for depth in range(1, len(each.path) + 1)):
                forcing[each.path] = each.forcing
                continue
            is_left = (is_forced and not each.forces) or not self.is_cancelled(each)
            if is_left and not self._is_noise_of_replacement(each):
                found.append(_Remaining(each.path, each.after, each.forcing))
                is_forced = is_forced or (each.forces and not self._is_ignored(found[-1]))
        for outer in sorted(reopened, key=str):
            if not any(outer[:depth] in reopened for depth in range(1, len(outer))):
                for diff in differences(lookup(self._held, outer), lookup(after, outer), outer):
                    found.append(_Remaining(diff.path, diff.after, _forcing_at(diff.path, forcing)))
        return found

    def _is_ignored(self, difference: _Remaining) -> bool:
        path, value = difference.path, difference.after
        ignored = [each for each in self._ignored if overlap(each, path)]
        if not ignored:
            return False
        held = lookup(self._held, path)
        if value is UNKNOWN and isinstance(held, dict):
            # Old providers turn a whole map unknown for one element, but the engine ignores by the configured value.
            value = self.recorded.written(self.evaluator, self.address, self._held).at(path).value.plain
            if value is UNKNOWN and () not in ignored and not self._ignores_unknown_map(path):
                return False
        if any(covers(each, path) for each in ignored):
            return True
        for each in ignored:
            value = assign(value, each[len(path) :], lookup(self._held, each))
        return alike(value, held)

    def _ignores_unknown_map(self, path: AttrPath) -> bool:
        return self.recorded.plan.engine.legacy or path[0] in self.recorded.facts.of(self.address.type).dynamic

    def _forcing_paths(self, remaining: list[_Remaining], *, is_replaced: bool) -> tuple[AttrPath, ...]:
        """Those that may or may not force are an assumption, unless the object is replaced anyway."""
        answers = self._whether_each_forces(remaining)
        known = tuple(path for path, forces in answers if forces)
        doubtful = tuple(path for path, forces in answers if forces is None)
        return known if known or is_replaced or not doubtful or self.assumptions.hope() else doubtful

    def _whether_each_forces(self, remaining: list[_Remaining]) -> list[tuple[AttrPath, bool | None]]:
        """None where it is not known."""
        facts, kind, change = self.recorded.facts, self.address.type, self.change
        if not remaining:
            return []
        values = BeforeAndAfter(self._held, self._updated(self._held, remaining))
        planned = BeforeAndAfter(aligned(change.before, change.after), change.after) if change else values
        if self.recorded.plan.preview:  # it has only our own word for what forces
            remaining = [each._replace(forcing=Forcing.UNTOLD) for each in remaining]
        return [(path, forces_in_scenario(facts, kind, path, told, values, planned)) for path, _, told in remaining]

    def _reason_to_replace(self) -> str:
        """The engine's word for a reason other than a difference. Empty if there is none."""
        assert self.object
        change = self.change
        if self.object.tainted:
            return "replace_because_tainted"
        if self.is_triggered:
            return "replace_by_triggers"
        if self.is_requested:
            return "replace_by_request"
        if change is None or change.action is not Action.REPLACE or change.tainted or self.object.origin is not change:
            return ""
        if change.reason == "replace_by_request" or self.recorded.triggers.replacement(self.address):
            return ""
        # We never knew why it is replaced, so it still is.
        is_forced = any(each.forces for each in self.recorded.differences(change, self._planned))
        if change.reason == "replace_by_triggers" or not is_forced:
            return change.reason or "replace_because_cannot_update"
        return ""

    def _new_object(self) -> Plain:
        """What the configuration does not give is unknown."""
        after, revised = self._asked
        facts, kind = self.recorded.facts, self.address.type
        if self.change and self.change.action in (Action.CREATE, Action.REPLACE):
            # The provider fills in an argument that has been taken out, and not with the old object's value.
            names = (str(path[0]) for path in revised if len(path) == 1)
            shapes = {name: facts.shape(kind, (name,)) for name in names if self._arguments.value(name).is_null}
            return after | {name: UNKNOWN for name, shape in shapes.items() if shape and shape.is_optional_and_computed}
        if self.change is None:
            inherited = inherited_values(self.evaluator, self.address, facts.of(kind), after)
            after = after | {name: value for name, value in inherited.items() if facts.shape(kind, (name,))}
        written = self.recorded.written(self.evaluator, self.address, after)
        return NewObject(facts, kind, written, has_forerunner=self.change is not None).of(after)

    def _updated(self, before: Plain, remaining: list[_Remaining]) -> Plain:
        after = dict(self._held or {})
        if self.change and self.change.action is Action.UPDATE:
            asked = {each.path[0] for each in self.recorded.differences(self.change, self._planned)}
            recomputed = [name for name, value in self.change.after.items() if value is UNKNOWN and name not in asked]
            after |= dict.fromkeys(recomputed, UNKNOWN)
        for path, value, _ in remaining:
            after = assign(after, path, value)
        changed = {each.path[0] for each in remaining}
        facts = self.recorded.facts.of(self.address.type)
        if not all(self.recorded.facts.catalogue.is_tags(str(name)) for name in changed):
            after |= {name: UNKNOWN for name in facts.recomputed if name not in changed}
        for copy, original in facts.copies.items():
            after[copy] = UNKNOWN if original in changed else lookup(before, (copy,))
        return after


def _forcing_at(path: AttrPath, planned: dict[AttrPath, Forcing]) -> Forcing:
    """What the plan says of a difference at or above this path."""
    return next((planned[path[:depth]] for depth in range(len(path), 0, -1) if path[:depth] in planned), Forcing.UNTOLD)
