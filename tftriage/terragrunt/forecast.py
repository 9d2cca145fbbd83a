"""A unit's outputs after its plan, and its plan once the units that it reads have been applied."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from tftriage.evaluation.evaluator import Evaluator
from tftriage.model.address import Address
from tftriage.model.plan import OutputValues
from tftriage.planning.scenario import Scenario
from tftriage.planning.scenarios import Scenarios
from tftriage.terragrunt.dependencies import Outputs
from tftriage.terragrunt.layout import UnitLayout
from tftriage.values.plain import Plain
from tftriage.values.value import Value, same


def _evaluated(evaluator: Evaluator) -> dict[str, Value]:
    root = evaluator.module(())
    return {name: root.named("output", name) for name in root.module.outputs} if root.module else {}


def _plain(values: dict[str, Value]) -> dict[str, Plain]:
    return {name: value.plain for name, value in values.items()}


def evaluated_outputs(scenarios: Scenarios) -> OutputValues | None:
    """The outputs before and after, from the source. It is for a plan that records none, such as plan text."""
    before, after = _evaluated(scenarios.undisturbed), _evaluated(scenarios.recorded.evaluator)
    if not after:
        return None
    return OutputValues(_plain(before), _plain(after))


def outputs_in(scenario: Scenario, scenarios: Scenarios, planned: OutputValues) -> dict[str, Plain]:
    """The outputs in a scenario. The plan's own values stand, but for those that it evaluates otherwise."""
    as_planned, as_before = _evaluated(scenarios.recorded.evaluator), _evaluated(scenarios.undisturbed)
    outputs = dict(planned.after)
    for name, value in _evaluated(scenarios.evaluator(scenario)).items():
        if name in as_planned and same(value, as_planned[name]):
            continue
        is_as_before = name in planned.before and name in as_before and same(value, as_before[name])
        outputs[name] = planned.before[name] if is_as_before else value.plain
    return outputs


def with_outputs(
    scenario: Scenario, by_unit: Mapping[Path, Mapping[str, Plain]], reads: Mapping[Address, Plain]
) -> Scenario:
    """The scenario in which dependencies have these outputs, and remote states return those."""
    config = scenario.config
    if by_unit and isinstance(config.layout, UnitLayout):
        layout = replace(config.layout, outputs=Outputs({**config.layout.outputs.by_unit, **by_unit}))
        config = replace(config, layout=layout, original=config.original or config)
    return replace(scenario, config=config, reads={**scenario.reads, **reads})
