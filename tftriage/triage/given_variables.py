"""What a plan's variables were: from the plan, from --var and --var-file, or from the file that matches."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from tftriage.common.errors import TriageError
from tftriage.common.files import read_file
from tftriage.evaluation.constraints import read_constraint
from tftriage.evaluation.variables import Variables
from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.hcl.module import parse_file
from tftriage.model.plan import Form, Plan
from tftriage.origins.var_files import matching_var_files
from tftriage.planning.recorded import RecordedPlan
from tftriage.planning.scenario import Scenario
from tftriage.providers.facts import ProviderFacts
from tftriage.terragrunt.layout import unit_folder
from tftriage.terragrunt.variables import UnitVariables
from tftriage.triage.inputs import Inputs
from tftriage.values.plain import Plain
from tftriage.values.types import PRIMITIVES


def engine_options(arguments: Sequence[str], name: str) -> Iterator[str]:
    """The values of `-name=VALUE` and `-name VALUE`."""
    for word, following in zip(arguments, [*arguments[1:], ""], strict=False):
        flag, has_value, value = word.partition("=")
        if flag in (f"-{name}", f"--{name}"):
            yield value if has_value else following


def _file_name(config: Configuration, root: Path, path: Path) -> str:
    """The engine reads it from the root module, and a person may mean that or the working directory."""
    path = path if path.exists() or not (root / path).exists() else root / path
    read_file(path)  # says what is wrong with the path
    name = Path(os.path.relpath(path, root)).as_posix()
    try:
        parse_file(name, config.read(name) or "")
    except s.SyntaxProblem as problem:
        raise TriageError(f"--var-file {path} cannot be read: {problem}. Correct it, or leave it out.") from None
    return name


def _assignment(recorded: RecordedPlan, text: str) -> tuple[str, Plain]:
    """As the engine reads it: plain text, unless the variable's type is a collection."""
    name, has_value, value = text.partition("=")
    root = recorded.config.module(())
    if not has_value:
        raise TriageError(f"--var {name} has no value. Write it as --var NAME=VALUE.")
    if name in (recorded.scenario.variables.recorded or ()):
        return name, recorded.plan.variables[name]
    declared = root.variables[name].body.value("type") if root and name in root.variables else None
    if declared is None or read_constraint(declared).type.kind in PRIMITIVES:
        return name, value
    try:
        expr = parse_file("--var.tfvars", f"value = {value}\n").attributes["value"].value
    except s.SyntaxProblem:
        raise TriageError(f"The value of --var {name} is not an HCL expression. Give it as the plan had it.") from None
    return name, recorded.evaluator.module(()).evaluate(expr).plain


def plan_variables(plan: Plan, config: Configuration, facts: ProviderFacts, inputs: Inputs) -> Variables:
    recorded_values, unit = plan.variables if plan.form is Form.JSON else None, unit_folder(config)
    variables = UnitVariables(config, recorded_values, unit.var_files) if unit else Variables(config, recorded_values)
    arguments = inputs.plan_arguments or ()
    if assignments := [*inputs.variables, *engine_options(arguments, "var")]:
        recorded = RecordedPlan(plan, Scenario(config, variables), facts)
        variables = replace(variables, given=dict(_assignment(recorded, text) for text in assignments))
    if config.root is None:
        if inputs.var_files:
            plan.warnings.append("--var-file was not used, since it needs the configuration. Give that with --config.")
        return variables
    paths = [*inputs.var_files, *(config.root / name for name in engine_options(arguments, "var-file"))]
    if paths or unit or inputs.plan_arguments is not None:
        return replace(variables, files=(*variables.files, *(_file_name(config, config.root, path) for path in paths)))
    return replace(variables, files=matching_var_files(plan, variables, facts))
