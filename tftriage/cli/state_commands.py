"""apply-state and restore-state: the only commands that change anything of the user's."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tftriage.cli import output
from tftriage.cli.options import FILE, config_option, engine_option, yes_option
from tftriage.common.errors import TriageError
from tftriage.common.text import listing, plural, visible

if TYPE_CHECKING:
    from tftriage.engine.engine import Engine
    from tftriage.state.push import Pushed


def _engine(config: Path | None, *wanted: str | None) -> "Engine":
    from tftriage.engine.engine import Engine, find_engine

    if config and not config.is_dir():
        raise TriageError(f"{config} is not a folder. Give --config the folder that holds the root module.")
    return Engine(find_engine(*wanted), config or Path(), progress=output.progress())


def _ask(question: str, yes: bool) -> None:
    try:
        is_confirmed = yes or click.confirm(question, err=True)
    except click.Abort:
        is_confirmed = False
    if not is_confirmed:
        raise TriageError("Not confirmed, so nothing was changed. In a script, give --yes.")


def _say_how_to_undo(pushed: "Pushed", engine: "Engine") -> None:
    undo = ["tftriage", "restore-state", str(pushed.backup), "--config", str(engine.folder), "--engine", engine.name]
    click.echo(visible(f"The state is now at serial {pushed.serial}. Saved plans are stale: plan again."))
    click.echo(visible(f"To undo: {shlex.join(undo)}"))


@click.command("apply-state", epilog="\b\nExample:\n  tftriage apply-state fix --config infra")
@click.argument("bundle", type=FILE)
@config_option
@click.option("--plan", type=FILE, metavar="PLAN", help="The bundle's plan, if an edit's value is a secret.")
@engine_option
@yes_option
def apply_state(bundle: Path, config: Path | None, plan: Path | None, engine: str | None, yes: bool) -> None:
    """Make a bundle's edits in the real state, after a backup."""
    from tftriage.engine.engine import selected_workspace
    from tftriage.triage.state_edits import BundleEdits

    edits = BundleEdits(bundle)
    runner = _engine(config, engine, edits.engine)
    if plan:
        edits.read_secrets(plan, config, engine)
    descriptions = edits.descriptions()
    click.echo(visible(f"In the state of {runner.folder.absolute()}, workspace {selected_workspace(runner.folder)}:"))
    for description in descriptions:
        click.echo(visible(f"  {description}"))
    _ask(f"Make {plural(len(descriptions), 'edit')}?", yes)
    pushed = edits.push(runner)
    if pushed.backup is None:
        click.echo("These edits have been made already. Nothing was written.")
        return
    click.echo(f"Made {plural(len(pushed.made), 'edit')}.")
    _say_how_to_undo(pushed, runner)


@click.command("restore-state")
@click.argument("backup", type=FILE)
@config_option
@engine_option
@yes_option
def restore_state(backup: Path, config: Path | None, engine: str | None, yes: bool) -> None:
    """Put back the state that apply-state backed up."""
    from tftriage.state.push import Restoration, engine_of

    runner = _engine(config, engine, engine_of(backup))
    restoration = Restoration(runner, backup)
    if not restoration.is_needed:
        click.echo("The state already has the backup's content. Nothing was written.")
        return
    click.echo(visible(f"Restoring {backup} changes {listing(restoration.affected, 20)}."))
    if restoration.others_wrote:
        output.warn(["Others have written to the state since. Restoring undoes that too; it is backed up first."])
    _ask("Restore it?", yes)
    _say_how_to_undo(restoration.push(), runner)
