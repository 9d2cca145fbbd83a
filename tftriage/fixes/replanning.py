"""Planning one instance again, with the marks applied. The real plan is trusted wherever its inputs are the same."""

from enum import Enum
from functools import cached_property, partial
from typing import NamedTuple

from tftriage.causes.evaluation.arguments import Arguments, agrees
from tftriage.causes.evaluation.evaluator import Evaluator
from tftriage.causes.evaluation.trail import Source, Trail, Via, has
from tftriage.causes.evaluation.world import Outcome, World
from tftriage.causes.explanation import Explanation
from tftriage.causes.finding import Driver, Finding
from tftriage.causes.selection import STATED_REASONS
from tftriage.causes.triggers import Triggers
from tftriage.fixes.effects import Effects
from tftriage.hcl.syntax import Literal
from tftriage.model.address import Address, BlockId, Key, ModulePath
from tftriage.model.change import LEAVING, Action, Change
from tftriage.values.diff import differences
from tftriage.values.path import AttrPath, covers, overlap
from tftriage.values.plain import ELIDED, OPAQUE, UNKNOWN, Plain, alike, assign, holds, is_zero, lookup
from tftriage.values.spelling import spelling_difference


class Inputs(Enum):
    """What has become of the changes that a value follows."""

    QUIET = 1
    AS_PLANNED = 2
    OTHER = 3


class Wanted(NamedTuple):
    path: AttrPath
    value: Plain
    forces: bool
    unknown_map: bool = False


class MarkedWorld(World):
    def __init__(
        self,
        explanation: Explanation,
        effects: Effects,
        candidates: set[Address],
        touched: set[Address],
        thorough: set[Address],
    ) -> None:
        super().__init__(explanation.plan)
        self._explanation, self._effects, self._planned = explanation, effects, explanation.tracer.world
        self._candidates, self._touched, self._thorough = candidates, touched, thorough
        self._evaluator = Evaluator(effects.config or explanation.config, self)
        self._triggers = Triggers(self._evaluator, explanation.tracer.references)
        self._outcomes: dict[Address, Outcome] = {}
        self._inputs: dict[Trail, Inputs] = {}
        self._ignored: dict[BlockId, list[AttrPath]] = {}
        for block, path in effects.ignored:
            self._ignored.setdefault(block, []).append(path)
        self._pinned: dict[BlockId | Address, list[AttrPath]] = {}
        for pin in effects.pinned:
            self._pinned.setdefault(pin.only or pin.block, []).append(pin.path)
        self._stated: dict[Address, list[AttrPath]] = {}
        for address, path in effects.stated:
            self._stated.setdefault(address, []).append(path)
        self.reconsidered: list[Change] = []

    @cached_property
    def module_instances(self) -> dict[tuple[ModulePath, str], dict[Key, list[Change]]]:
        return self._planned.module_instances

    def _is_open(self, change: Change) -> bool:
        return change.address in self._candidates or change.address.mode == "data"

    def action(self, change: Change) -> Action:
        """Cheaper than the outcome: what changes for a reason of its own needs no evaluating."""
        address = change.address
        if not self._is_open(change):
            return change.action
        finding = self._explanation.findings.get(address)
        if finding and address not in self._thorough:
            if address not in self._touched:
                if any(driver.own for driver in finding.decisive):
                    return change.action
            elif self._is_all_ignored(finding):
                self.reconsidered.append(change)
                return Action.NOOP
        return self.outcome(change).action

    def _is_all_ignored(self, finding: Finding) -> bool:
        """One mark on a block can reach thousands of instances, and most have nothing else wrong."""
        change, ignored = finding.change, self._ignored.get(finding.address.block)
        if not ignored or not finding.drivers or finding.is_root or finding.trigger or change.reason in STATED_REASONS:
            return False
        for driver in finding.drivers:
            if driver.unknown_map or not any(covers(path, driver.path) for path in ignored):
                return False
        return change.address not in self._effects.occupants

    def outcome(self, change: Change) -> Outcome:
        known = self._outcomes.get(change.address)
        if isinstance(known, Outcome):
            return known
        if not self._is_open(change):
            return self._planned.outcome(change)
        in_cycle = Outcome(change.action, change.before, change.after)
        return self._evaluator.memo.get(self._outcomes, change.address, partial(self._replan, change), in_cycle)

    def _state_of(self, trail: Trail) -> Inputs:
        while len(parts := trail.parts) == 1:
            trail = parts[0]
        if isinstance(trail, Source):
            return self._work_out(trail)
        known = self._inputs.get(trail)
        if isinstance(known, Inputs):
            return known
        return self._evaluator.memo.get(self._inputs, trail, partial(self._work_out, trail), Inputs.OTHER)

    def _work_out(self, trail: Trail) -> Inputs:
        if not isinstance(trail, Source):
            states = {self._state_of(part) for part in trail.parts if part.flags & Via.SOURCE}
            return states.pop() if len(states) == 1 else Inputs.OTHER
        change = self.plan.changes[trail.address]
        planned, now = self._planned.outcome(change), self.outcome(change)
        if now.after is planned.after or change.action in LEAVING:
            return Inputs.AS_PLANNED
        if change.action is Action.CREATE:
            return Inputs.OTHER
        return Inputs.QUIET if lookup(now.after, trail.path) == lookup(planned.before, trail.path) else Inputs.OTHER

    def _replan(self, change: Change) -> Outcome:
        address = change.address
        if address.mode == "data":
            return self._reread(change)
        finding = self._explanation.findings.get(address) or Finding(change)
        if address not in self._touched and address not in self._thorough and (quick := self._at_a_glance(finding)):
            return quick
        self.reconsidered.append(change)
        if address not in self._thorough and self._is_all_ignored(finding):
            return Outcome(Action.NOOP, change.before, change.before)
        origin = self._effects.occupant(self.plan, address)
        if change.action in LEAVING:
            return Outcome(change.action if origin else Action.NOOP, origin.before if origin else None, None)
        if origin is None and address not in self._effects.imported:
            is_planned = change.action is Action.CREATE
            return self._planned.outcome(change) if is_planned else Outcome(Action.CREATE, None, self._fresh(change))
        return self._compare(finding, origin) if origin else Outcome(Action.NOOP, *[{ELIDED: OPAQUE}] * 2)

    def _at_a_glance(self, finding: Finding) -> Outcome | None:
        """Most followers either go quiet with their root or stay as they are, and need no evaluating."""
        change = finding.change
        if finding.trigger:
            return None
        states = {self._state_of(driver.trail) for driver in finding.drivers if driver.trail}
        if states <= {Inputs.AS_PLANNED}:
            return self._planned.outcome(change)
        if states != {Inputs.QUIET} or finding.is_root or any(d.own or d.is_stale for d in finding.drivers):
            return None
        return None if change.reason == "replace_by_triggers" else Outcome(Action.NOOP, change.before, change.before)

    def _reread(self, change: Change) -> Outcome:
        planned = self._planned.outcome(change)
        finding = self._explanation.finding_at(change.address) if planned.action is Action.READ else None
        if finding is None or finding.trigger is None or self._state_of(finding.trigger) is Inputs.AS_PLANNED:
            return planned
        is_inferred = has(finding.trigger, Via.INFERRED) and change.action is Action.READ
        still = self._state_of(finding.trigger) is not Inputs.QUIET if is_inferred else self._triggers.deferral(change)
        return planned if still else Outcome(Action.NOOP, planned.before, planned.before)

    def _fresh(self, change: Change) -> Plain:
        """The instance as a new object: what the configuration does not give is unknown."""
        if change.action in (Action.CREATE, Action.REPLACE):
            return change.after
        declaration = self._evaluator.config.declaration(change.address.block)
        given = declaration.arguments if declaration else frozenset()
        return {
            name: value if name in given or value is None else UNKNOWN for name, value in (change.after or {}).items()
        }

    def _compare(self, finding: Finding, origin: Change) -> Outcome:
        change, before = finding.change, origin.before
        address = change.address
        for path in self._stated.get(address, ()):
            before = assign(before, path, lookup(change.after, path))
        arguments = Arguments(self._evaluator, address)
        drivers = finding.drivers if origin is change else self._against(change, before, arguments)
        wanted = [self._wanted(change, driver, before, arguments, moved=origin is not change) for driver in drivers]
        if address in self._thorough or origin is not change:
            wanted += self._surprises(change, before, arguments, [each.path for each in wanted])
        remaining = [each for each in wanted if self._still_differs(each, address, before, arguments)]
        if any(each.forces for each in remaining) or self._must_replace(finding, origin):
            after = self._fresh(change)
            for each in wanted:
                after = after if each.value == lookup(after, each.path) else assign(after, each.path, each.value)
            return Outcome(Action.REPLACE, before, after)
        if not remaining:
            is_unexplained = change.action in (Action.UPDATE, Action.OTHER) and not drivers and origin is change
            return self._planned.outcome(change) if is_unexplained else Outcome(Action.NOOP, before, before)
        return Outcome(Action.UPDATE, before, self._updated(change, before, remaining))

    def _must_replace(self, finding: Finding, origin: Change) -> bool:
        change = finding.change
        if (origin.tainted and origin not in self._effects.untainted) or change.reason == "replace_by_request":
            return True
        is_unexplained = not finding.trigger and (change.reason == "replace_by_triggers" or not finding.decisive)
        if change.action is Action.REPLACE and origin is change and not change.tainted and is_unexplained:
            return True
        return self._triggers.replacement(change.address) is not None

    def _updated(self, change: Change, before: Plain, remaining: list[Wanted]) -> Plain:
        after = dict(before or {})
        if change.action is Action.UPDATE:
            driven = {driver.path[0] for driver in self._explanation.findings[change.address].drivers}
            after |= {
                name: UNKNOWN for name, value in (change.after or {}).items() if value is UNKNOWN and name not in driven
            }
        for each in remaining:
            after = assign(after, each.path, each.value)
        for copy, original in self._explanation.catalogue.of(change.address.type).copies.items():
            after[copy] = UNKNOWN if any(each.path[0] == original for each in remaining) else before.get(copy)
        return after

    def _forces(self, change: Change, path: AttrPath) -> bool:
        return self._explanation.forcing.is_known_to(change.address.type, path)

    def _against(self, change: Change, before: Plain, arguments: Arguments) -> list[Driver]:
        """The differences between what an address asks for and another object that was moved there."""
        has_source = self._evaluator.config.declaration(change.address.block) is not None
        drivers = []
        for diff in differences(before or {}, change.after or {}):
            written = arguments.at(diff.path, change.after)
            if has_source:
                is_asked = written.is_set or written.in_map
            else:
                is_asked = change.action is not Action.NOOP and not holds(diff.after) and diff.after is not None
            if is_asked and not spelling_difference(*diff[1:]) and not (is_zero(diff.before) and is_zero(diff.after)):
                drivers.append(Driver(change.address, diff, self._forces(change, diff.path), written.node, own=False))
        return drivers

    def _wanted(self, change: Change, driver: Driver, before: Plain, arguments: Arguments, *, moved: bool) -> Wanted:
        path, held = driver.path, lookup(before, driver.path)
        as_planned = Wanted(path, driver.diff.after, driver.forces, driver.unknown_map)
        pins = (*self._pinned.get(change.address, ()), *self._pinned.get(change.address.block, ()))
        if any(covers(pin, path) for pin in pins) and not moved:
            return Wanted(path, driver.diff.before, driver.forces)
        if not (driver.trail or moved or change.address in self._thorough):
            return as_planned
        val = arguments.at(path, change.after).val
        planned = Arguments(self._explanation.tracer.planned, change.address).at(path, change.after).val
        if driver.trail and (driver.node is None or has(val.deep, Via.UNSEEN) or not planned.deep):
            state = self._state_of(driver.trail)  # the link was inferred, or leaves no trail
            if val.blank or driver.node is None:
                return (
                    as_planned
                    if state is Inputs.AS_PLANNED or self._is_pending(driver.trail)
                    else as_planned._replace(value=held)
                )
        if val.blank is OPAQUE:
            follows = has(val.deep, Via.SOURCE | Via.VOLATILE) or driver.own or not planned.deep
            return as_planned if follows else as_planned._replace(value=held)
        if val.plain == planned.plain or (val.data is planned.data):
            return as_planned
        value = held if not val.blank and agrees(val, held) else val.plain
        return Wanted(path, value, driver.forces, val.data is UNKNOWN and isinstance(held, dict))

    def _is_pending(self, trail: Trail) -> bool:
        """Whether any source of an inferred link still changes."""
        if isinstance(trail, Source):
            _, before, after = self.outcome(self.plan.changes[trail.address])
            return bool(lookup(before, trail.path) != lookup(after, trail.path))
        is_nameless = not trail.parts and has(trail, Via.SOURCE)
        return is_nameless or any(self._is_pending(part) for part in trail.parts)

    def _surprises(self, change: Change, before: Plain, arguments: Arguments, seen: list[AttrPath]) -> list[Wanted]:
        """Arguments that the plan left alone, and that now get another value."""
        declaration = self._evaluator.config.declaration(change.address.block)
        if declaration is None:
            return []
        planned, found = Arguments(self._explanation.tracer.planned, change.address), []
        for name in sorted(declaration.arguments):
            if (
                isinstance(declaration.body.value(name), Literal)
                and change.address.block not in self._effects.rewritten
            ):
                continue
            old, new = (given[0].plain if (given := side.argument(name)) else None for side in (planned, arguments))
            for path, _, value in differences(old, new, (name,)):
                is_new = not any(overlap(path, other) for other in (*seen, *declaration.ignored))
                if (
                    is_new
                    and not holds(value, OPAQUE)
                    and not agrees(arguments.at(path, before).val, lookup(before, path))
                ):
                    found.append(Wanted(path, value, self._forces(change, path)))
        return found

    def _still_differs(self, wanted: Wanted, address: Address, before: Plain, arguments: Arguments) -> bool:
        path, value, held = wanted.path, wanted.value, lookup(before, wanted.path)
        ignored = [each for each in self._ignored.get(address.block, ()) if overlap(each, path)]
        if ignored and not (wanted.unknown_map and not self._ignores_unknown_maps(address)):
            if any(covers(each, path) for each in ignored):
                return False
            # Old providers turn a whole map unknown for one element, but the engine ignores by the configured value.
            value = arguments.at(path, before).val.plain if value is UNKNOWN else value
            for each in ignored:
                value = assign(value, each[len(path) :], lookup(before, each))
            return not alike(value, held)
        is_null_against_missing = value is None and held is None and address not in self._stated
        return bool(value != held) or (is_null_against_missing and not self._pinned)

    def _ignores_unknown_maps(self, address: Address) -> bool:
        return self.plan.engine.legacy or address.type == "terraform_data"
