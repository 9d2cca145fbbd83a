"""From inputs to explained units."""

from tftriage.common.errors import TriageError
from tftriage.common.text import listing, plural
from tftriage.engine.process import Progress
from tftriage.masking.secrets import Secrets
from tftriage.model.plan import Plan
from tftriage.triage.discovery import find_config, with_state
from tftriage.triage.inputs import Inputs
from tftriage.triage.unit import Unit


def load_units(inputs: Inputs, secrets: Secrets, progress: Progress) -> list[Unit]:
    """Read the plans, find what each was made from, and explain it. `secrets` learns all that they hold."""
    plans = _chosen(inputs.read_plans(progress), inputs.unit)
    previous_plans = inputs.reader(progress).read_path(inputs.previous) if inputs.previous else []
    for plan in previous_plans:
        secrets.collect(plan)
    only_plan = len(plans) == 1
    units = []
    for plan in plans:
        where = f" in {plan.unit}" if plan.unit else ""
        progress.step(f"Tracing {plural(len(plan.pending), 'change')}{where}")
        previous = _previous(plan, previous_plans, only_plan=only_plan)
        config = find_config(plan, inputs, only_plan=only_plan)
        plan = with_state(plan, inputs, config, only_plan=only_plan)
        units.append(Unit(plan, config, previous, inputs, secrets, progress))
    return units


def _chosen(plans: list[Plan], unit: str | None) -> list[Plan]:
    chosen = [plan for plan in plans if unit in (None, plan.unit)]
    if not chosen:
        names = [plan.unit or "(one plan)" for plan in plans]
        raise TriageError(f"There is no unit {unit}. Choose among {listing(names, 20)}.")
    return chosen


def _previous(plan: Plan, previous_plans: list[Plan], *, only_plan: bool) -> Plan | None:
    if only_plan and len(previous_plans) == 1:  # a pair, whatever their units are called
        return previous_plans[0]
    return next((each for each in previous_plans if each.unit == plan.unit), None)
