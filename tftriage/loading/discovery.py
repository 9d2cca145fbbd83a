"""Finding the configuration and the state that go with a plan."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tftriage.common.errors import TriageError
from tftriage.common.files import read_file
from tftriage.common.folders import workspace_state
from tftriage.common.text import listing
from tftriage.engine.engine import selected_workspace
from tftriage.engine.units import UnitSearch
from tftriage.hcl.config import Configuration
from tftriage.hcl.files import decode_source
from tftriage.loading.inputs import Inputs
from tftriage.loading.matching import config_match, state_match
from tftriage.loading.unit_discovery import find_unit
from tftriage.model.plan import EngineId, Plan
from tftriage.model.state import State
from tftriage.readers.state import read_state
from tftriage.values.plain import lookup


def find_config(plan: Plan, inputs: Inputs, search: UnitSearch, *, only_plan: bool) -> Configuration:
    """The first folder that holds the plan's configuration; else as much of it as the plan itself holds."""
    archived = {name: decode_source(content) for name, content in plan.sources.items()}
    if unit := find_unit(plan, inputs, search, archived, only_plan=only_plan):
        return unit
    for folder in _config_folders(plan, inputs):
        on_disk = _configuration(plan, folder, {})
        root = on_disk.module(())
        if root is None or not (root.files or root.unreadable):
            continue
        is_given = only_plan and (folder == inputs.config or inputs.plan_arguments is not None)
        if is_given or _looks_right(on_disk, plan, inputs, archived):
            return _configuration(plan, folder, archived) if archived else on_disk
    if inputs.config and only_plan:
        plan.warnings.append(f"{inputs.config} holds no Terraform files, so the configuration was not used.")
    return _configuration(plan, None, archived)


def _configuration(plan: Plan, root: Path | None, archived: dict[str, str]) -> Configuration:
    return Configuration(
        root,
        tofu=plan.engine.name == "tofu",
        archived=archived,
        plan_config=plan.plan_config,
        module_folders=plan.module_folders,
    )


def _plan_folder(plan: Plan, inputs: Inputs) -> Path:
    return Path(plan.name).parent if inputs.plan else Path()


def _config_folders(plan: Plan, inputs: Inputs) -> Iterator[Path]:
    if inputs.config:
        bases = [inputs.config]
    else:
        beside = _plan_folder(plan, inputs)
        bases = [beside, beside / "config", Path()]
    unit = plan.unit_path
    # A unit's name comes from the input, so it may not lead out of the folder.
    stays_inside = not os.path.isabs(unit) and ".." not in Path(unit).parts
    for base in bases:
        if unit and stays_inside and os.path.isdir(base / unit):
            yield base / unit
        yield base


def _looks_right(config: Configuration, plan: Plan, inputs: Inputs, archived: dict[str, str]) -> bool:
    """Whether a folder that nobody named for this plan holds its configuration."""
    if any(config.on_disk(name) == text for name, text in archived.items()):
        return True
    match = config_match(plan, config)
    if match.is_foreign:
        return False
    return bool(match.agreeing or not plan.pending or inputs.config)


def with_state(plan: Plan, inputs: Inputs, config: Configuration, *, only_plan: bool) -> Plan:
    """The plan with its state, if one is given or found, and with what only the state can tell."""
    state = None
    if inputs.state:
        state = _given_state(plan, inputs.state, only_plan=only_plan)
    elif plan.state is None:
        state = _found_state(plan, inputs, config)
    state = state or plan.state
    _note_unsaved_state(plan, state, config)
    if state is None:
        return plan
    if plan.reread:
        warnings = plan.warnings
        plan = plan.reread(state)
        plan.warnings = warnings
    plan.state = state
    if not plan.capabilities.lists_unchanged:
        _add_unchanged(plan, state)
        # The last engine to write the state is the best guess at the one in use.
        plan.engine = EngineId(plan.engine.name, plan.engine.version or state.engine_version)
    return plan


def _note_unsaved_state(plan: Plan, state: State | None, config: Configuration) -> None:
    """An engine whose backend refuses the new state writes it to this file. A plan made meanwhile is wrong."""
    path = config.root / "errored.tfstate" if config.root else None
    if path is None or plan.applied or not os.path.isfile(path):
        return
    with suppress(TriageError):
        unsaved = read_state(read_file(path), str(path))
        if state and state.lineage == unsaved.lineage and state.serial >= unsaved.serial:
            return
    plan.warnings.append(
        f"{path} shows that an apply could not save its state. Unless that file has been pushed since, this plan lacks "
        "what that apply did. Then do not apply it: run `state push errored.tfstate`, and plan again."
    )


def _read_state(plan: Plan, path: Path) -> State:
    """The errors in a log may quote secrets, and the state at hand is seldom the one from before its apply."""
    state = read_state(read_file(path), str(path))
    if plan.applied:
        plan.secrets += state.secrets
        plan.secrets += [lookup(each.attributes, at) for each in state.objects.values() for at in each.sensitive]
    return state


def _add_unchanged(plan: Plan, state: State) -> None:
    moved = {change.moved_from for change in plan.changes.values()}
    for address, stored in state.objects.items():
        if address not in plan.changes and address not in moved and not address.deposed:
            plan.changes[address] = stored.unchanged(address)


def _given_state(plan: Plan, path: Path, *, only_plan: bool) -> State | None:
    state = _read_state(plan, path)
    match = state_match(plan, state)
    if match.is_foreign:
        if only_plan:
            plan.warnings.append(
                f"{path} does not belong to this plan ({listing(match.differing)} differ), so it was not used. "
                "Give the state that the plan was made from."
            )
        return None
    if match.differing:
        plan.warnings.append(
            f"{path} is not quite the state that this plan was made from: {listing(match.differing)} differ."
        )
    return state


def _found_state(plan: Plan, inputs: Inputs, config: Configuration) -> State | None:
    folders = [_plan_folder(plan, inputs), Path()]
    if config.root:
        folders.insert(0, config.root)
    selected = (workspace_state(folder, selected_workspace(folder)) for folder in dict.fromkeys(folders))
    for path in (config.working.local_state(), *selected):
        if path is None or not os.path.isfile(path):
            continue
        with suppress(TriageError):  # nobody asked for this file
            state = _read_state(plan, path)
            match = state_match(plan, state)
            if not match.differing and (match.agreeing or not plan.pending):
                return state
    return None
