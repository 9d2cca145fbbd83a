"""Which variable files a plan was made with, when nobody says."""

import os
from contextlib import suppress
from pathlib import Path

from tftriage.evaluation.variables import Variables
from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.hcl.module import parse_file
from tftriage.model.plan import Form, Plan
from tftriage.planning.recorded import RecordedPlan
from tftriage.planning.scenario import Scenario
from tftriage.planning.storage import Agreement
from tftriage.providers.facts import ProviderFacts
from tftriage.values.plain import leaves

_MOST_FILES = 40
_DEEPEST = 3
_MOST_SAMPLED = 30
_NEIGHBOURS = ("envs", "env", "environments", "vars", "tfvars", "variables")


def candidate_files(config: Configuration) -> list[str]:
    """The variable files that the engine does not load by itself: below the root, or in a folder for them beside it."""
    if config.root is None:
        return []
    found: list[str] = []
    for top in (config.root, *(config.root / ".." / name for name in _NEIGHBOURS)):
        for parent, folders, names in os.walk(top):
            is_deep = len(Path(parent).relative_to(top).parts) >= _DEEPEST
            folders[:] = [] if is_deep else sorted(name for name in folders if not name.startswith("."))
            files = (Path(parent, name) for name in sorted(names) if name.endswith((".tfvars", ".tfvars.json")))
            found += [Path(os.path.relpath(file, config.root)).as_posix() for file in files]
    return [name for name in dict.fromkeys(found) if name not in config.automatic_variable_files()][:_MOST_FILES]


def assigned_in(config: Configuration, name: str) -> dict[str, s.Attribute]:
    """Its assignments to variables that the root module declares."""
    root = config.module(())
    with suppress(s.SyntaxProblem):
        attributes = parse_file(name, config.read(name) or "").attributes
        return {each: value for each, value in attributes.items() if root and each in root.variables}
    return {}


def matching_var_files(plan: Plan, variables: Variables, facts: ProviderFacts) -> tuple[str, ...]:
    """Adds the best file for as long as one accounts for more of the plan."""
    config, chosen = variables.planned_config, tuple[str, ...]()
    candidates = [name for name in candidate_files(config) if assigned_in(config, name)]
    if not candidates:
        return ()

    def score(files: tuple[str, ...]) -> int:
        with_files = Variables(config, variables.recorded, files, variables.given)
        recorded = RecordedPlan(plan, Scenario(config, with_files), facts)
        return _variables_explained(recorded) if plan.form is Form.JSON else _values_explained(recorded)

    best = score(chosen)
    while candidates:
        # A file of common values comes before an environment's own, though it may be found after it.
        orders = [order for name in candidates for order in {(*chosen, name), (name, *chosen)}]
        scores = {order: score(order) for order in sorted(orders)}
        winner = max(scores, key=scores.__getitem__)
        if scores[winner] <= best:
            break
        best, chosen = scores[winner], winner
        candidates = [name for name in candidates if name not in chosen]
    return chosen


def _variables_explained(recorded: RecordedPlan) -> int:
    """A file that the plan was made with has all of its values in the plan, but for a few that -var overrides."""
    variables, evaluate = recorded.scenario.variables, recorded.evaluator.module(()).evaluate
    written = {name: variables.is_written(name, evaluate) for name in variables.recorded or ()}
    assigned = recorded.config.assignments(variables.files)
    return sum(written.values()) * 2 - sum(name in assigned and not is_written for name, is_written in written.items())


def _values_explained(recorded: RecordedPlan) -> int:
    """Plan text records no variables, so the arguments that they give are compared."""
    count = 0
    for change in recorded.plan.pending[:_MOST_SAMPLED]:
        written = recorded.written(recorded.evaluator, change.address, change.after)
        for path, value in leaves(change.after or {}):
            given = written.at(path)
            count += given.is_set and written.storage(path).agreement(given.value, value) is Agreement.SAME
    return count
