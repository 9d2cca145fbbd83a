"""State edits as the engine's own commands."""

import shlex

from tftriage.common.text import visible
from tftriage.fixes.fix import Fix
from tftriage.model.address import call_names, parse_address
from tftriage.model.plan import EngineId
from tftriage.state.edits import StateEdit


def _program(fix: Fix, engine: EngineId) -> list[str]:
    """The words that run the engine. In a unit, Terragrunt gives it its source, backend and inputs."""
    return ["terragrunt", "run", "--"] if fix.scenario.config.layout else [engine.command]


def _arguments_for(edit: StateEdit, engine: EngineId) -> list[str] | None:
    """The engine's arguments for an edit. None if it has no such command."""
    if edit.kind == "move":
        return ["state", "mv", edit.address, edit.to]
    if edit.kind == "forget":
        return ["state", "rm", edit.address]
    if edit.kind != "untaint":
        return None
    address = parse_address(edit.address)
    if engine.legacy:
        module = [f"-module={'.'.join(call_names(address.module))}"] if address.module else []
        return ["untaint", *module, address.legacy]
    return ["untaint", edit.address]


def import_commands(fix: Fix, engine: EngineId) -> list[str]:
    program, imports = _program(fix, engine), fix.scenario.imports.items()
    return [shlex.join([*program, "import", address.instance, visible(id_)]) for address, id_ in imports]


def plan_command(fix: Fix, engine: EngineId) -> str:
    """The next plan: for the same environment, and without what the marks hold."""
    arguments: list[str] = []
    if fix.scenario.config.layout is None:  # Terragrunt names a unit's variable files itself
        arguments += (f"-var-file={visible(name)}" for name in fix.scenario.variables.files)
    if fix.holding:
        arguments += fix.holding.arguments
    return shlex.join([*_program(fix, engine), "plan", *arguments])


def state_commands(fix: Fix, engine: EngineId) -> list[str]:
    lines = []
    for edit in fix.state_edits:
        if arguments := _arguments_for(edit, engine):
            lines.append(shlex.join([*_program(fix, engine), *arguments]))
        else:
            lines.append(f"# No engine command can {visible(str(edit))}; use apply-state.")
    return lines + import_commands(fix, engine)


def script(fix: Fix, engine: EngineId, check_flags: list[str]) -> str:
    """The shell script that makes the state edits by the engine's commands.

    Those know an object only by its address, so the script first has apply-state run its checks.
    """
    lines = [
        "#!/bin/sh",
        "# Run this in the configuration's folder, in place of `tftriage apply-state`.",
        "# A failure leaves the earlier commands done; apply-state can then finish the edits.",
        "set -eu",
    ]
    if fix.state_edits:
        lines += [
            "",
            "# Stops in another state, before an import block is in place, and on a second run.",
            f'tftriage apply-state "$(dirname "$0")" {shlex.join(["--check", *check_flags])}',
        ]
    return "\n".join([*lines, "", *state_commands(fix, engine), ""])
