"""Explaining a whole plan: trace each difference, find the roots, and name each cause."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from tftriage.apply.forecast import ApplyForecast
from tftriage.apply.order import ApplyOrder
from tftriage.causes.classification import Classifier
from tftriage.causes.finding import Finding, TracedChange
from tftriage.causes.groups import Groups
from tftriage.causes.inputs import InputTracer
from tftriage.causes.leftovers import Leftovers
from tftriage.causes.renames import Renames, find_renames
from tftriage.causes.roots import RootGraph
from tftriage.causes.shifts import Shifts
from tftriage.causes.tracer import Tracer
from tftriage.causes.unexplained import untraced_change
from tftriage.common.bugs import Bug, contained
from tftriage.model.address import Address
from tftriage.model.change import LEAVING, Action
from tftriage.model.plan import Plan
from tftriage.planning.prediction import Prediction
from tftriage.planning.predictor import Predictor
from tftriage.planning.recorded import RecordedPlan
from tftriage.planning.scenario import Links, Scenario
from tftriage.planning.scenarios import Scenarios
from tftriage.values.path import AttrPath
from tftriage.values.trail import Trail, Via, passes


def _is_counted(address: Address) -> bool:
    return isinstance(address.key, int) or any(isinstance(key, int) for _, key in address.module)


class Explanation:
    """Why each instance of one plan changes."""

    def __init__(
        self, recorded: RecordedPlan, previous: Plan | None = None, is_own_source: Callable[[], bool] = lambda: True
    ) -> None:
        """`is_own_source` says whether the configuration is the plan's. It is asked once the modules are loaded."""
        self.plan, self.config, self.facts, self.previous = recorded.plan, recorded.config, recorded.facts, previous
        self.scenarios = Scenarios(recorded)
        self.inputs = InputTracer(recorded)
        self.leftovers = Leftovers(recorded, previous)
        self._tracer = Tracer(self.scenarios)
        self._is_own_source = is_own_source
        self.bugs: dict[Address, Bug] = {}  # what stopped the explanation of each change that has none
        self.findings: dict[Address, Finding] = {}
        self._traced: dict[Address, TracedChange] = {}
        bugs = {}
        for change in self.plan.pending_by_block:
            traced = contained(self._tracer.of_change, change)
            if isinstance(traced, Bug):
                bugs[change.address], traced = traced, untraced_change(change)
            self._traced[change.address] = traced
        self.leave_unexplained(bugs)

    def leave_unexplained(self, bugs: dict[Address, Bug]) -> None:
        """Explains all changes but these. What follows one of them is explained again, and is no longer certain."""
        while True:
            self.bugs |= bugs
            for address in bugs:
                self._traced[address] = untraced_change(self._traced[address].change)
            bugs = self._classify()
            if not bugs:
                break
        for name in ("scenario", "predictor", "groups", "forecast"):  # cached from the old findings
            vars(self).pop(name, None)

    def _classify(self) -> dict[Address, Bug]:
        """Makes every finding. Returns the bugs that it newly meets."""
        recorded = self.scenarios.recorded
        self._managed = [self._traced[change.address] for change in self.plan.pending]
        self.graph = RootGraph(self._traced_at, self.facts)
        renames, bugs = self._pair_addresses()
        self.renames = renames.found
        classifier = Classifier(
            recorded, self.previous, self.inputs, self.shifts, renames, self.leftovers, self._is_own_source()
        )

        def explained(traced: TracedChange) -> Finding:
            return classifier.finding(traced, self.graph.resolve(traced))

        findings = {}
        for traced in (self._traced[change.address] for change in self.plan.pending_by_block):
            if self.bugs and traced.address in self.bugs:
                finding: Finding | Bug = classifier.unexplained(traced, self.bugs[traced.address])
            else:
                finding = contained(explained, traced)
            if isinstance(finding, Bug):
                bugs[traced.address] = finding
            else:
                findings[traced.address] = finding
        for change in self.plan.pending:  # in the plan's order
            if change.address in findings:
                self.findings[change.address] = findings[change.address]
        return {address: bug for address, bug in bugs.items() if address not in self.bugs}

    def _pair_addresses(self) -> tuple[Renames, dict[Address, Bug]]:
        """Finds the shifts and the renames. A bug there concerns every change that could be part of one."""
        bugs, pending = {}, self.plan.pending
        shifts = contained(Shifts, self._managed)
        if isinstance(shifts, Bug):
            bugs = {change.address: shifts for change in pending if _is_counted(change.address)}
            shifts = Shifts([])
        self.shifts = shifts
        renames = contained(lambda: find_renames(self.scenarios, excluded={*self.shifts.addresses, *self.bugs}))
        if isinstance(renames, Bug):
            bugs |= {change.address: renames for change in pending if change.action in (Action.CREATE, *LEAVING)}
            renames = Renames({}, set())
        return renames, bugs

    def _traced_at(self, address: Address) -> TracedChange | None:
        """A data source is traced only when something turns out to read it."""
        if address.mode == "data" and address not in self._traced and address in self.plan.changes:
            self._traced[address] = self._tracer.of_data_source(self.plan.changes[address], self._managed)
        return self._traced.get(address)

    @cached_property
    def scenario(self) -> Scenario:
        """What the plan was made from, with the links that had to be inferred. Marks start from this."""
        links: dict[Address, dict[AttrPath, Trail]] = {}
        for address, change in self.plan.changes.items():
            if change.action is not Action.NOOP and (traced := self._traced_at(address)):
                if traced.trigger and passes(traced.trigger, Via.RESEMBLANCE):
                    links[address] = {(): traced.trigger}
                for trace in traced.traces:
                    if trace.trail and passes(trace.trail, Via.RESEMBLANCE):
                        links.setdefault(address, {})[trace.path] = trace.trail
        return replace(self.scenarios.recorded.scenario, links=Links(links))

    @cached_property
    def predictor(self) -> Predictor:
        if self.bugs:  # some traces are missing
            return Predictor(self.scenarios)
        deferred = (
            self._traced_at(address) for address, each in self.plan.changes.items() if each.action is Action.READ
        )
        return Predictor(self.scenarios, [*self._managed, *filter(None, deferred)])

    def predict(self, scenario: Scenario) -> Prediction:
        return self.predictor.predict(scenario)

    @cached_property
    def forecast(self) -> ApplyForecast:
        recorded = self.scenarios.recorded
        return ApplyForecast(recorded, ApplyOrder(recorded, self.scenario.links))

    @cached_property
    def groups(self) -> Groups:
        return Groups(self.findings)
