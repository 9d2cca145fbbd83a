"""The plans of one input as a stack: who reads whose outputs, and what each will do once the others are applied."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from tftriage.common.files import short_path
from tftriage.common.folders import relative_name
from tftriage.hcl.config import Configuration
from tftriage.loading.inputs import Inputs
from tftriage.model.address import Address
from tftriage.model.change import DESTRUCTIVE, Change
from tftriage.model.plan import OutputValues, Plan
from tftriage.origins.unit_outputs import Supplier, Suppliers
from tftriage.planning.prediction import Prediction
from tftriage.planning.predictor import Predictor
from tftriage.planning.scenario import Scenario
from tftriage.planning.scenarios import Scenarios
from tftriage.providers.destroy_risk import DestroyRisk
from tftriage.session.outlook import Forecast, Outlook, UnplannedReader
from tftriage.session.unit import Unit, recorded_plan
from tftriage.terragrunt.folder import unit_folder
from tftriage.values.plain import Plain

if TYPE_CHECKING:
    from tftriage.terragrunt.neighbours import NearbyUnits


class Member:
    """One plan of the stack. It has a `unit` unless --unit leaves it out."""

    def __init__(self, plan: Plan, config: Configuration, inputs: Inputs, neighbours: NearbyUnits | None) -> None:
        self.plan, self._found_config, self.inputs = plan, config, inputs
        self.unit: Unit | None = None
        self.reads: dict[str | Address, Member] = {}  # keyed as `Suppliers` is
        self._neighbours = neighbours
        folder = unit_folder(config)
        self.folder = folder.unit if folder else None
        self.dependencies = (
            {label: each.unit for label, each in folder.tree.main.dependencies.items()} if folder else {}
        )

    @property
    def name(self) -> str:
        return self.plan.unit or short_path(self.folder or Path(self.plan.name))

    @cached_property
    def config(self) -> Configuration:
        """With the outputs that its dependencies had when it was planned."""
        config = self._found_config
        if self.folder is None:
            return config
        from tftriage.terragrunt.dependencies import Outputs
        from tftriage.terragrunt.layout import UnitLayout

        assert isinstance(config.layout, UnitLayout) and self._neighbours
        by_unit = {each.folder: each.outputs.before for each in self.reads.values() if each.folder and each.outputs}
        return replace(config, layout=replace(config.layout, outputs=Outputs(by_unit), neighbours=self._neighbours))

    @property
    def suppliers(self) -> Suppliers:
        found: dict[str | Address, Supplier] = {
            label: Supplier(short_path(folder) if folder else label, None)
            for label, folder in self.dependencies.items()
        }
        return found | {key: Supplier(each.name, each.plan) for key, each in self.reads.items()}

    @cached_property
    def scenarios(self) -> Scenarios:
        if self.unit:
            return self.unit.explanation.scenarios
        # Options such as --var are about the unit that was chosen.
        inputs = self.inputs if self.plan.preview else replace(self.inputs, var_files=(), variables=())
        return Scenarios(recorded_plan(self.plan, self.config, inputs))

    @cached_property
    def outputs(self) -> OutputValues | None:
        from tftriage.terragrunt.forecast import evaluated_outputs

        return self.plan.outputs or evaluated_outputs(self.scenarios)

    def may_supply(self, remote_state: Change) -> bool:
        from tftriage.terragrunt.remote_state import may_read

        return may_read(remote_state, self.plan, self._found_config)


class _Next(NamedTuple):
    """A member's next plan, after those of all that it reads."""

    scenario: Scenario
    forecast: Forecast | None


class Stack:
    """Links the plans, and foresees them in the order in which they would be applied."""

    def __init__(self) -> None:
        self._neighbours: NearbyUnits | None = None  # all units share those of the first, so each is read once
        self.members: list[Member] = []
        self._fixes: list[object] = []  # the marks that the results below are for
        self._next: dict[Member, _Next] = {}
        self._outputs: dict[Member, dict[str, Plain]] = {}

    def add(self, plan: Plan, config: Configuration, inputs: Inputs) -> None:
        if self._neighbours is None and (folder := unit_folder(config)):
            self._neighbours = folder.neighbours
        self.members.append(Member(plan, config, inputs, self._neighbours))

    def in_order(self) -> list[Member]:
        """Each after those whose outputs it reads. Call it once, when all have been added."""
        by_folder = {member.folder: member for member in self.members if member.folder}
        for member in self.members:
            member.reads = {label: by_folder[each] for label, each in member.dependencies.items() if each in by_folder}
            if len(self.members) > 1:
                member.reads |= self._behind_remote_states(member)
        while True:
            try:
                graph = {member: member.reads.values() for member in self.members}
                return list(TopologicalSorter(graph).static_order())
            except CycleError as error:  # remote states can read each other
                supplier, reader = error.args[1][:2]
                reader.reads = {key: each for key, each in reader.reads.items() if each is not supplier}

    def _behind_remote_states(self, member: Member) -> dict[str | Address, Member]:
        from tftriage.terragrunt.remote_state import remote_states

        found: dict[str | Address, Member] = {}
        for state in remote_states(member.plan):
            fitting = [other for other in self.members if other is not member and other.may_supply(state)]
            if len(fitting) == 1:
                found[state.address] = fitting[0]
        return found

    def outlook(self, member: Member) -> Outlook:
        fixes: list[object] = [each.unit and each.unit.fix for each in self.members]
        if fixes != self._fixes:
            self._fixes, self._next, self._outputs = fixes, {}, {}
        # A dependent that --unit leaves out has no report of its own.
        left_out = [each for each in self.members if each.unit is None and member in each.reads.values()]
        forecasts = (self._next_plan(each).forecast for each in (member, *left_out))
        return Outlook(list(filter(None, forecasts)), list(self._unplanned_readers(member)))

    def _unplanned_readers(self, member: Member) -> Iterator[UnplannedReader]:
        folder = unit_folder(member.config)
        if folder is None or not (changing := self._changed_names(member)):
            return
        planned = {each.folder for each in self.members}
        for reader, names in folder.neighbours.readers(folder.tree, changing).items():
            if reader not in planned:
                yield UnplannedReader(relative_name(reader, folder.unit), names)

    def _outputs_after(self, member: Member) -> dict[str, Plain]:
        if member not in self._outputs:
            from tftriage.terragrunt.forecast import outputs_in

            assert member.outputs
            self._outputs[member] = outputs_in(self._next_plan(member).scenario, member.scenarios, member.outputs)
        return self._outputs[member]

    def _changed_names(self, member: Member) -> list[str]:
        """Its outputs that will have other values. One that is new has replaced no value."""
        if member.outputs is None:
            return []
        after = self._outputs_after(member)
        return [name for name, value in member.outputs.before.items() if after.get(name) != value]

    def _next_plan(self, member: Member) -> _Next:
        if member not in self._next:
            self._next[member] = self._foreseen(member)
        return self._next[member]

    def _foreseen(self, member: Member) -> _Next:
        unit = member.unit
        scenario = unit.fix.scenario if unit else member.scenarios.recorded.scenario
        changed = {each: names for each in member.reads.values() if (names := self._changed_names(each))}
        if not changed:
            return _Next(scenario, None)
        by_unit = {each.folder: self._outputs_after(each) for each in changed if each.folder}
        reads = {
            key: {**member.plan.changes[key].after, "outputs": self._outputs_after(each)}
            for key, each in member.reads.items()
            if isinstance(key, Address) and each in changed
        }
        from tftriage.terragrunt.forecast import with_outputs

        later = with_outputs(scenario, by_unit, reads)
        predictor = Predictor(member.scenarios)
        now = predictor.predict(scenario) if unit and unit.fix.steps else Prediction(member.plan)
        return _Next(later, _forecast(member, changed, now, predictor.predict(later)))


def _forecast(member: Member, changed: dict[Member, list[str]], now: Prediction, later: Prediction) -> Forecast | None:
    """None unless more is destroyed."""
    spared = [address for address in {**later.differs, **later.uncertain} if now.action(address) not in DESTRUCTIVE]
    destroyed = {address: later.action(address) for address in spared if later.action(address) in DESTRUCTIVE}
    doubtful = [each for each in spared if each not in destroyed and later.uncertain.get(each) in DESTRUCTIVE]
    if not destroyed and not doubtful:
        return None
    facts, changes = member.scenarios.recorded.facts, member.plan.changes
    worst = destroyed | {each: later.uncertain[each] for each in doubtful}
    risks = {
        each: DestroyRisk(facts, changes[each], member.config.declaration(each.block))
        for each in worst
        if each in changes
    }
    with_data = [address for address, each in risks.items() if each.would_lose_data(worst[address])]
    unknown = [address for address, each in risks.items() if each.would_be_unknown]
    already = sum(action in DESTRUCTIVE for action in now.remaining().values())
    outputs = {each.name: names for each, names in changed.items()}
    return Forecast(member.name, outputs, destroyed, doubtful, with_data, unknown, already)
