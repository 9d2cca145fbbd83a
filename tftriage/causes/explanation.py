"""Explaining a whole plan: trace each difference, find the roots, and name each cause."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from tftriage.causes.calling_off import CallingOff
from tftriage.causes.classification import Classifier
from tftriage.causes.finding import Finding, TracedChange
from tftriage.causes.groups import Groups
from tftriage.causes.inputs import InputTracer
from tftriage.causes.recurrence import Comparison, compare
from tftriage.causes.renames import find_renames
from tftriage.causes.roots import RootGraph
from tftriage.causes.shifts import Shifts
from tftriage.causes.tracer import Tracer
from tftriage.model.address import Address
from tftriage.model.change import Action
from tftriage.model.plan import Plan
from tftriage.planning.prediction import Prediction
from tftriage.planning.recorded import RecordedPlan
from tftriage.planning.scenario import Links, Scenario
from tftriage.planning.scenarios import Scenarios
from tftriage.values.path import AttrPath
from tftriage.values.trail import Trail, Via, passes


class Explanation:
    """Why each instance of one plan changes."""

    def __init__(
        self, recorded: RecordedPlan, previous: Plan | None = None, is_own_source: Callable[[], bool] = lambda: True
    ) -> None:
        """`is_own_source` says whether the configuration is the plan's. It is asked once the modules are loaded."""
        self.plan, self.config, self.facts, self.previous = recorded.plan, recorded.config, recorded.facts, previous
        self.scenarios = Scenarios(recorded)
        self.inputs = InputTracer(recorded)
        self._tracer = Tracer(self.scenarios)
        self._traced = {change.address: self._tracer.of_change(change) for change in self.plan.pending}
        self._managed = list(self._traced.values())
        self.graph = RootGraph(self._traced_at, self.facts)
        self.shifts = Shifts(self._managed)
        renames = find_renames(self.scenarios, excluded=self.shifts.addresses)
        self.renames = renames.found
        classifier = Classifier(recorded, previous, self.inputs, self.shifts, renames, is_own_source())
        self.findings: dict[Address, Finding] = {
            traced.address: classifier.finding(traced, self.graph.resolve(traced)) for traced in self._managed
        }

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
    def calling_off(self) -> CallingOff:
        deferred = (
            self._traced_at(address) for address, each in self.plan.changes.items() if each.action is Action.READ
        )
        return CallingOff(self.scenarios, [*self._managed, *filter(None, deferred)])

    def predict(self, scenario: Scenario) -> Prediction:
        return self.calling_off.predict(scenario) or self.scenarios.predict(scenario)

    @cached_property
    def groups(self) -> Groups:
        return Groups(self.findings)

    @cached_property
    def since_previous(self) -> Comparison | None:
        return compare(self.plan, self.previous) if self.previous else None
