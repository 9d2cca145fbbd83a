"""explain, export and verify."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tftriage.cli import output, runtime
from tftriage.cli.gates import GATE_NAMES, enforce, parse_gates
from tftriage.cli.options import FILE, engine_arguments, input_options, lose_option, make_inputs
from tftriage.common.text import visible

if TYPE_CHECKING:
    from tftriage.loading.inputs import Inputs
    from tftriage.session.session import Session


_FORMATS = ["text", "markdown", "json", "github"]


def open_session(inputs: "Inputs") -> "Session":
    """For a command that prints and ends. It tells of its progress only if it has to wait for a plan."""
    inputs.waits_for_schemas = True
    with runtime.loading_for_good():
        from tftriage.session.session import Session

        return Session(inputs, output.progress() if inputs.plan_arguments is not None else None)


@click.command(
    epilog="\b\nExamples:\n"
    "  tftriage explain tfplan\n"
    "  tftriage explain ci.log --config infra --address aws_db_instance.main\n"
    "  tftriage explain plan.json --format markdown --fail-on data-loss"
)
@click.argument("plan", type=FILE)
@input_options
@click.option("--address", metavar="ADDRESS", help="Only this instance, in full.")
@click.option("--format", "form", type=click.Choice(_FORMATS), default="text", show_default=True)
@click.option(
    "--fail-on", multiple=True, callback=parse_gates, metavar="WHAT", help=f"Exit 1 on any: {', '.join(GATE_NAMES)}."
)
@click.option(
    "--fails", multiple=True, metavar="ADDRESS:STEP", help="Show what is left if this step of the apply fails."
)
@click.option("--allow-partial", is_flag=True, help="Let --fail-on pass a plan of -target, or of only some units.")
def explain(
    plan: Path,
    address: str | None,
    form: str,
    fail_on: list[str],
    fails: Sequence[str],
    allow_partial: bool,
    **options: Any,
) -> None:
    """Print why the plan changes what it does."""
    runtime.stop_collecting()
    from tftriage.common.markdown import fenced
    from tftriage.model.address import parse_address
    from tftriage.reports import text
    from tftriage.reports.cautions import all_warnings

    if "recurring" in fail_on and not options["previous"]:
        raise click.UsageError("--fail-on recurring needs --previous.")
    if address and form == "github":
        raise click.UsageError("--format github covers the whole plan. Leave out --address.")
    wanted = parse_address(address) if address else None
    session = open_session(make_inputs(plan, options))
    session.check_given_marks()
    session.suppose_failing_from_text(fails)
    if form == "json":
        from tftriage.reports.json_report import report

        output.show_json(report(session, wanted))
    elif form == "github":
        from tftriage.cli import github

        github.show(session)
    elif form == "markdown" and wanted:
        output.show_text("\n".join(fenced([each.text for each in text.address_lines(session, wanted)])))
    elif form == "markdown":
        from tftriage.reports.markdown import markdown

        output.show_text(markdown(session))
    elif wanted:
        output.show(text.address_lines(session, wanted))
    else:
        output.show(text.summary_lines(session))
    output.warn(all_warnings(session))
    enforce(session, fail_on, allow_partial=allow_partial)


@click.command(epilog="\b\nExample:\n  tftriage export tfplan --mark 'untaint:aws_instance.web[0]' --out fix")
@click.argument("plan", type=FILE)
@input_options
@click.option("--out", type=FILE, required=True, metavar="DIR", help="The folder to write.")
def export(plan: Path, out: Path, **options: Any) -> None:
    """Write the marks as a bundle. Changes nothing of yours."""
    runtime.stop_collecting()
    from tftriage.reports.apply import apply_phrase
    from tftriage.reports.cautions import caution_text
    from tftriage.session.views import counts_text

    session = open_session(make_inputs(plan, options))
    # A refusal stops the export with an error, and each bundle has its own cautions.
    output.warn(session.warnings(refusals=False))
    for bundle in session.export(out, caution_text):
        output.warn(bundle.warnings)
        click.echo(visible(f"Wrote {bundle.folder}: {', '.join(bundle.files)}"))
        click.echo("To apply it, in the configuration's folder:")
        click.echo("\n".join(f"  {visible(command)}" for command in bundle.commands))
    click.echo(f"Now: {counts_text(session.summary())}. Predicted: {counts_text(session.predicted_summary())}.")
    trouble, _ = apply_phrase([unit.apply for unit in session.units if unit.apply.is_ahead])
    if trouble:
        click.echo(f"With the marks: {trouble}. `tftriage explain` says why.")


@click.command(
    epilog="\b\nExample:\n  tftriage verify tfplan --mark 'ignore:aws_instance.web:ami' -- -target=module.app"
)
@click.argument("plan", type=FILE)
@input_options
@click.option("--no-refresh", is_flag=True, help="Faster, but leaves state edits unproved.")
@click.option("--strict", is_flag=True, help="Exit 1 if the re-plan errors, differs or proves nothing.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option("--next-stage", is_flag=True, help="Prove the next stage of `proceed`, in place of the marks.")
@lose_option
@engine_arguments
def verify(
    plan: Path,
    no_refresh: bool,
    strict: bool,
    form: str,
    next_stage: bool,
    lose: tuple[str, ...],
    engine_args: tuple[str, ...],
    **options: Any,
) -> None:
    """Re-plan a private copy with the marks applied."""
    runtime.stop_collecting()
    from tftriage.model.address import parse_address
    from tftriage.reports.cautions import all_warnings
    from tftriage.reports.lines import line, strong
    from tftriage.reports.verification import verification_lines, verification_report

    if lose and not next_stage:
        raise click.UsageError("--lose needs --next-stage.")
    if next_stage and (options["marks"] or options["patch"]):
        raise click.UsageError("--next-stage takes no --mark or --try. Stages start from the code as it is.")
    losses = list(map(parse_address, lose))
    session = open_session(make_inputs(plan, options | {"replan_arguments": engine_args}))
    output.warn(all_warnings(session))
    if next_stage:
        results = session.verify_stage(output.progress(), losses, engine_args, refresh=not no_refresh)
    else:
        results = session.verify(output.progress(), engine_args, refresh=not no_refresh)
    if form == "json":
        output.warn(text for result in results.values() for text in result.warnings)
        output.show_json(verification_report(session, results))
    else:
        for unit, result in results.items():
            if session.has_several_units:
                output.show([line(strong(f"== {unit.name}"))])
            output.show(verification_lines(result))
    if strict and not all(result.is_proved for result in results.values()):
        raise click.exceptions.Exit(1)
