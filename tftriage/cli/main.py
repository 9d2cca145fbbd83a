"""The `tftriage` command."""

import io
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

import click

from tftriage import __version__
from tftriage.cli import app_commands, output, report_commands, state_commands
from tftriage.common.errors import TriageError, os_reason

_EXAMPLES = """\b
Examples:
  tftriage demo                        look around a recorded incident
  tftriage tfplan                      open a saved plan, its JSON, or a CI log
  tftriage plan                        run the plan here, then open it
  terraform show -json tfplan | tftriage -
  tftriage explain tfplan --fail-on data-loss
"""


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_complete = bool(args) and (args[0] in self.commands or args[0] in ("-h", "--help", "--version"))
        return super().parse_args(ctx, args if is_complete or ctx.resilient_parsing else ["open", *args])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # click would make this exit 1, which means that --fail-on matched
            raise click.exceptions.Exit(128 + 13) from None


@click.group(
    cls=_Commands,
    epilog=_EXAMPLES,
    options_metavar="",
    subcommand_metavar="[PLAN | COMMAND] [OPTIONS]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="tftriage %(version)s")
def cli() -> None:
    """Find out why a Terraform plan destroys things, and prove a fix."""


@cli.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that sets up completion in a shell."""
    from click.shell_completion import shell_complete

    shell_complete(cli, {}, "tftriage", "_TFTRIAGE_COMPLETE", f"{shell}_source")


for command in (
    app_commands.open_app,
    app_commands.demo,
    app_commands.run_plan,
    app_commands.share,
    app_commands.guest,
    report_commands.explain,
    report_commands.export,
    report_commands.verify,
    state_commands.apply_state,
    state_commands.restore_state,
):
    cli.add_command(command)


def run(arguments: list[str] | None = None) -> int:
    try:
        return int(cli.main(arguments, "tftriage", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
    except click.Abort:
        return 130
    except TriageError as error:
        output.say(str(error), "error: ")
    except OSError as error:
        output.say(f"{error.filename or 'A file'} could not be used: {os_reason(error)}.", "error: ")
    return 2


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    # Being told to stop must clean up like Ctrl-C does: scratch copies hold secrets.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    code = run()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(code)  # freeing a large plan object by object takes longer than explaining it
