"""Predicting from traces alone, for a scenario that only cancels changes. It gives what the planner would.

A value that is known in a plan stays the same whatever its unknowns turn out to be. So if all that a scenario takes
away from other instances is unknowns, no unchanged instance can start to change, and no new difference can appear. What
is left of each change can then be read from its traces, a cohort at a time. Wherever that does not hold, we decline.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

from tftriage.hcl.syntax import Literal
from tftriage.model.address import Address, BlockId
from tftriage.model.change import Action, Change
from tftriage.planning.cohorts import Cohort, Cohorts
from tftriage.planning.differences import Forcing
from tftriage.planning.edited import edited_resources
from tftriage.planning.ignoring import ignored_paths
from tftriage.planning.objects import StateObject
from tftriage.planning.planner import Planner
from tftriage.planning.prediction import Prediction
from tftriage.planning.scenario import Scenario
from tftriage.planning.scenarios import Scenarios
from tftriage.planning.traced import Traced, TracedDifference
from tftriage.values.diff import differences
from tftriage.values.path import AttrPath, covers, overlap
from tftriage.values.plain import UNKNOWN, lookup
from tftriage.values.trail import Trail


class _NeedsPlanning(Exception):
    """The traces do not settle it."""


def _has_known_change(change: Change, names: Collection[str] | None) -> bool:
    """In these attributes, or with None in any."""
    before, after = change.before or {}, change.after or {}
    if names is not None:
        before, after = ({name: side.get(name) for name in names} for side in (before, after))
    return any(each.after is not UNKNOWN for each in differences(before, after))


class QuickPrediction:
    """The shortcut for one plan."""

    def __init__(self, scenarios: Scenarios, changes: Iterable[Traced]) -> None:
        """`changes` include the data sources that are read late."""
        self.scenarios, self.cohorts = scenarios, Cohorts(changes)
        self._recorded = scenarios.recorded
        self._shows_known: dict[Cohort, bool] = {}

    @cached_property
    def _applies(self) -> bool:
        """A new object has no traces, so it is not known what its arguments pass on to their readers."""
        plan, config = self._recorded.plan, self._recorded.config
        for source in self.cohorts.all_sources():
            if source.path and self._recorded.action(source.address) is Action.CREATE:
                declaration = config.declaration(source.address.block)
                if source.path != ("id",) and (declaration is None or declaration.arguments):
                    return False
        return plan.lists_everything and config.has_source

    def prepare(self) -> None:
        """Work out ahead of time what the cohorts of repeated blocks show and follow: one mark may reach thousands."""
        for block, cohorts in self.cohorts.in_block.items():
            for cohort in cohorts if len(self._recorded.plan.by_block.get(block, ())) > 1 else ():
                self.shows_known_change(cohort)
                self.cohorts.trails_from(cohort)
                for trace in cohort.first.traces:
                    self.cohorts.followed(trace.trail)

    def shows_known_change(self, cohort: Cohort) -> bool:
        """Whether anything may read a value of its members that changes to a known one."""
        if cohort not in self._shows_known:
            names = self._recorded.readers.attributes_read(cohort.block)
            is_read = names is None or bool(names)
            self._shows_known[cohort] = is_read and any(_has_known_change(m.change, names) for m in cohort.members)
        return self._shows_known[cohort]

    def predict(self, scenario: Scenario) -> Prediction | None:
        """None if the scenario has to be planned."""
        planned = self._recorded.scenario
        has_other_inputs = scenario.variables is not planned.variables or scenario.reads or scenario.imports
        if scenario.options != planned.options or scenario.workspace != planned.workspace:
            return None
        if has_other_inputs or scenario.kept or scenario.links.by_reader or not self._applies:
            return None
        try:
            return _Run(self, scenario).prediction()
        except _NeedsPlanning:
            return None


class _Run:
    """One scenario, from what it touches down to the last follower."""

    def __init__(self, shortcut: QuickPrediction, scenario: Scenario) -> None:
        self._shortcut, self._scenario, self._cohorts = shortcut, scenario, shortcut.cohorts
        self._recorded = shortcut.scenarios.recorded
        self._ignored: dict[BlockId, list[AttrPath]] = {}  # what the scenario adds to `ignore_changes`
        self._cancelled: set[Cohort] = set()

    @cached_property
    def _planner(self) -> Planner:
        return self._shortcut.scenarios.planner(self._scenario)

    def prediction(self) -> Prediction:
        reached = dict.fromkeys([*self._untainted(), *self._edited()])
        waiting, spread = list(reached), set[Cohort]()
        while waiting:
            self._cancelled.update(each for each in waiting if self._is_cancelled(each))
            fresh = [each for each in waiting if each in self._cancelled and each not in spread]
            spread.update(fresh)
            waiting = self._cohorts.following(fresh)
            reached |= dict.fromkeys(waiting)
        differs: dict[Address, Action] = {}
        revalued: list[Address] = []
        for cohort in reached:
            if self._recorded.unknown_settings(cohort.block):
                raise _NeedsPlanning
            action = self._final_action(cohort)
            if action is not cohort.first.change.action:
                for member in cohort.members:
                    differs[member.address] = action
            else:
                revalued += [member.address for member in cohort.members]
        return Prediction(self._recorded.plan, differs, revalued=revalued)

    # What the scenario touches

    def _untainted(self) -> Iterable[Cohort]:
        for address, stored in self._scenario.state.edits.items():
            change = stored.origin if stored else None
            if change is None or change.state_address != address or stored != StateObject(change, tainted=False):
                raise _NeedsPlanning
            if not change.tainted or change.action is not Action.REPLACE:
                raise _NeedsPlanning
            yield self._cohorts.of[change.address]

    def _edited(self) -> Iterable[Cohort]:
        edits = edited_resources(self._recorded.config, self._scenario.config)
        if edits is None:
            raise _NeedsPlanning
        for block, arguments in edits.items():
            cohorts = self._cohorts.in_block.get(block, [])
            if arguments == {"lifecycle"}:
                self._ignored[block] = self._newly_ignored(block, cohorts)
            else:
                self._check_all_are_cancelled(block, arguments)
                self._cancelled.update(cohorts)
            yield from cohorts

    def _newly_ignored(self, block: BlockId, cohorts: list[Cohort]) -> list[AttrPath]:
        old, new = (each.declaration(block) for each in (self._recorded.config, self._scenario.config))
        assert old and new
        triggers = {each.text if each else "" for each in (it.lifecycle("replace_triggered_by") for it in (old, new))}
        if (
            len(triggers) > 1
            or new.unknown_lifecycle_settings
            or old.lifecycle("destroy")
            or new.lifecycle("destroy")
            or old.lifecycle("enabled")
            or new.lifecycle("enabled")
            or not {*old.ignored} < {*new.ignored}
        ):
            raise _NeedsPlanning
        if not cohorts:
            return []
        change = cohorts[0].first.change
        written = self._recorded.written(self._planner.evaluator, change.address, change.before)
        return list(ignored_paths(self._recorded.facts, change.address.type, written))

    def _check_all_are_cancelled(self, block: BlockId, arguments: set[str]) -> None:
        """An argument is edited, so the block's own instances are planned."""
        if any(self._planner.action(each.address) is not Action.NOOP for each in self._unlike(block, arguments)):
            raise _NeedsPlanning
        if self._planner.assumptions.count:
            raise _NeedsPlanning

    def _unlike(self, block: BlockId, arguments: set[str]) -> Iterable[Change]:
        """Where one constant gives way to another, one instance stands for those of its cohort with the same values."""
        changes = self._recorded.plan.by_block.get(block, [])
        declarations = (each.declaration(block) for each in (self._recorded.config, self._scenario.config))
        written = (each and each.body.value(name) for each in declarations for name in arguments)
        if not all(isinstance(expr, Literal) for expr in written):
            return changes
        found = {}
        for change in changes:
            values = [lookup(side, (name,)) for side in (change.before, change.after) for name in arguments]
            found[self._cohorts.of.get(change.address), repr(values)] = change
        return found.values()

    # What is left of a cohort

    def _is_gone(self, trail: Trail | None) -> bool:
        followed = self._cohorts.followed(trail)
        return bool(followed) and self._cancelled.issuperset(followed)

    def _is_touched(self, trail: Trail | None) -> bool:
        return not self._cancelled.isdisjoint(self._cohorts.followed(trail))

    def _not_ignored(self, cohort: Cohort) -> Sequence[TracedDifference]:
        traces = cohort.first.traces
        if cohort.block not in self._ignored:
            return traces
        return [trace for trace in traces if not self._is_ignored(cohort.block, trace)]

    def _is_ignored(self, block: BlockId, trace: TracedDifference) -> bool:
        ignored = [path for path in self._ignored[block] if overlap(path, trace.path)]
        is_map = trace.difference.after is UNKNOWN and isinstance(trace.difference.before, dict)
        if ignored and (is_map or not any(covers(path, trace.path) for path in ignored)):
            raise _NeedsPlanning
        return bool(ignored)

    def _left(self, cohort: Cohort) -> list[TracedDifference]:
        return [trace for trace in self._not_ignored(cohort) if trace.is_own or not self._is_gone(trace.trail)]

    def _has_other_reason(self, traced: Traced) -> bool:
        """For its action, than a difference."""
        if traced.trigger:
            if not self._is_gone(traced.trigger):
                return True
        elif traced.change.reason == "replace_by_triggers":
            return True
        return traced.is_root and traced.change.state_address not in self._scenario.state.edits

    def _is_cancelled(self, cohort: Cohort) -> bool:
        if cohort.first.address.mode == "data":
            raise _NeedsPlanning
        return not self._has_other_reason(cohort.first) and not self._left(cohort)

    def _final_action(self, cohort: Cohort) -> Action:
        traced = cohort.first
        for trace in self._not_ignored(cohort):
            if self._is_touched(trace.trail) and not (trace.is_exact and self._is_gone(trace.trail)):
                raise _NeedsPlanning
        if self._shortcut.shows_known_change(cohort):
            raise _NeedsPlanning
        if cohort in self._cancelled:
            return Action.NOOP
        left = self._left(cohort)
        if self._cohorts.trails_from(cohort) or any(trace.difference.forcing is Forcing.UNTOLD for trace in left):
            raise _NeedsPlanning  # it changes still, but perhaps otherwise
        if self._has_other_reason(traced):
            return traced.change.action
        return Action.REPLACE if any(trace.difference.forces for trace in left) else Action.UPDATE
