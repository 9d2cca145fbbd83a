"""Finding the configuration and the state that go with a plan."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tftriage.common.errors import TriageError
from tftriage.common.files import read_file
from tftriage.common.text import listing
from tftriage.engine.engine import selected_workspace
from tftriage.hcl.config import Configuration, decode_source
from tftriage.model.plan import EngineId, Form, Plan
from tftriage.model.state import State
from tftriage.readers.state import read_state
from tftriage.triage.belonging import config_fit, state_fit
from tftriage.triage.inputs import Inputs


def _configuration(plan: Plan, root: Path | None, *, archived: bool) -> Configuration:
    sources = {name: decode_source(content) for name, content in plan.sources.items()} if archived else {}
    return Configuration(root, plan.outline, plan.engine.name == "tofu", sources, module_folders=plan.module_folders)


def _folders(plan: Plan, inputs: Inputs) -> Iterator[Path]:
    beside = Path(plan.name).parent if inputs.plan else Path()
    unit = plan.unit.partition("@")[0]
    for base in [inputs.config] if inputs.config else [beside, beside / "config", Path()]:
        # A unit's name comes from the input, so it may not lead out of the folder.
        if unit and not os.path.isabs(unit) and ".." not in Path(unit).parts and os.path.isdir(base / unit):
            yield base / unit
            yield from sorted((base / unit).glob(".terragrunt-cache/*/*"))
        yield base


def find_config(plan: Plan, inputs: Inputs, *, only_plan: bool) -> Configuration:
    for folder in _folders(plan, inputs):
        config = _configuration(plan, folder, archived=False)
        root = config.module(())
        if root and (root.files or root.problems):
            fit = config_fit(plan, config)
            is_given = only_plan and (folder == inputs.config or inputs.plan_arguments is not None)
            is_archived = any(config.on_disk(name) == decode_source(content) for name, content in plan.sources.items())
            if is_given or is_archived or (not fit.is_foreign and (fit.agreeing or not plan.pending or inputs.config)):
                return _configuration(plan, folder, archived=True) if plan.sources else config
    if inputs.config and only_plan:
        plan.warnings.append(f"{inputs.config} holds no Terraform files, so the configuration was not used.")
    return _configuration(plan, None, archived=True)


def _state_files(plan: Plan, inputs: Inputs, config: Configuration) -> list[Path]:
    folders = [*([config.root] if config.root else []), Path(plan.name).parent if inputs.plan else Path(), Path()]
    files = []
    for folder in dict.fromkeys(folders):
        workspace = selected_workspace(folder)
        files.append(
            (folder if workspace == "default" else folder / "terraform.tfstate.d" / workspace) / "terraform.tfstate"
        )
    return [path for path in files if os.path.isfile(path)]


def _given_state(plan: Plan, path: Path, *, only_plan: bool) -> State | None:
    state = read_state(read_file(path), str(path))
    fit = state_fit(plan, state)
    if fit.is_foreign:
        if only_plan:
            plan.warnings.append(
                f"{path} does not belong to this plan ({listing(fit.differing)} differ), so it was not used. "
                "Give the state that the plan was made from."
            )
        return None
    if fit.differing:
        plan.warnings.append(
            f"{path} is not quite the state that this plan was made from: {listing(fit.differing)} differ."
        )
    return state


def _find_state(plan: Plan, inputs: Inputs, config: Configuration, *, only_plan: bool) -> State | None:
    if inputs.state:
        return _given_state(plan, inputs.state, only_plan=only_plan)
    for path in _state_files(plan, inputs, config) if plan.state is None else ():
        with suppress(TriageError):  # nobody asked for this file
            state = read_state(read_file(path), str(path))
            fit = state_fit(plan, state)
            if not fit.differing and (fit.agreeing or not plan.pending):
                return state
    return None


def with_state(plan: Plan, inputs: Inputs, config: Configuration, *, only_plan: bool) -> Plan:
    state = _find_state(plan, inputs, config, only_plan=only_plan) or plan.state
    if state is None:
        return plan
    if plan.reread:
        warnings, plan = plan.warnings, plan.reread(state)
        plan.warnings = warnings
    plan.state = state
    if plan.form is not Form.JSON:
        moved = {change.moved_from for change in plan.changes.values()}
        for address, stored in state.objects.items():
            if address not in plan.changes and address not in moved and not address.deposed:
                plan.changes[address] = stored.unchanged(address)
        # The last engine to write the state is the best guess at the one in use.
        plan.engine = EngineId(plan.engine.name, plan.engine.version or state.engine_version)
    return plan
