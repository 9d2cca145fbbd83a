"""The way in to this package: evaluating and planning scenarios against one real plan."""

from functools import cached_property

from tftriage.evaluation.evaluator import Evaluator
from tftriage.model.address import Address
from tftriage.model.change import DESTRUCTIVE, Action
from tftriage.planning.partial import PartialPlan
from tftriage.planning.planner import Planner
from tftriage.planning.prediction import Prediction
from tftriage.planning.recorded import RecordedPlan
from tftriage.planning.scenario import Scenario


def _harm(action: Action) -> int:
    if action in DESTRUCTIVE:
        return 2
    return 0 if action is Action.NOOP else 1


class Scenarios:
    """Evaluates variations of the scenario that a real plan was made from."""

    def __init__(self, recorded: RecordedPlan) -> None:
        self.recorded = recorded

    @cached_property
    def undisturbed(self) -> Evaluator:
        """The same source with every object as it was before the plan."""
        return self.evaluator(self.recorded.scenario.with_only())

    def evaluator(self, scenario: Scenario) -> Evaluator:
        if scenario.only is not None:
            return PartialPlan(self.recorded, scenario).evaluator
        return self.planner(scenario).evaluator

    def planner(self, scenario: Scenario, *, is_worst_case: bool = False, takes_shortcut: bool = True) -> Planner:
        undisturbed = self.undisturbed
        return Planner(self.recorded, scenario, undisturbed, is_worst_case=is_worst_case, takes_shortcut=takes_shortcut)

    def predict(self, scenario: Scenario, *, takes_shortcut: bool = True) -> Prediction:
        """If the plan rests on any assumption, a second one that assumes the worst shows what is uncertain."""
        planner = self.planner(scenario, takes_shortcut=takes_shortcut)
        actions = {address: planner.action(address) for address in planner.addresses()}
        differs = {
            address: action for address, action in actions.items() if action is not self.recorded.action(address)
        }
        uncertain = dict.fromkeys(self._unreached, Action.REPLACE)
        if planner.assumptions.count:
            worst = self.planner(scenario, is_worst_case=True, takes_shortcut=takes_shortcut)
            for address in worst.addresses():
                if _harm(worst.action(address)) > _harm(actions.get(address, Action.NOOP)):
                    uncertain[address] = worst.action(address)
        return Prediction(self.recorded.plan, differs, uncertain)

    @cached_property
    def _unreached(self) -> list[Address]:
        """The instances that an errored plan never came to."""
        plan = self.recorded.plan
        if not plan.errored:
            return []
        idle = (address for address, change in plan.changes.items() if change.action is Action.NOOP)
        return [address for address in idle if address.mode == "managed" and address not in plan.planned]
