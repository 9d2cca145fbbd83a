"""A stand-in for terraform or tofu that notes how it was called."""


def fake_engine(folder, name="terraform", otherwise="exit 1"):
    """Writes the program. It tells its version, and for any other command runs the shell line `otherwise`."""
    folder.mkdir(exist_ok=True)
    program = folder / name
    program.write_text(
        f'#!/bin/sh\necho "$PWD $*" >> "$0.calls"\n'
        f'if [ "$1" = version ]; then echo "Terraform v1.9.0"; else {otherwise}; fi\n'
    )
    program.chmod(0o755)
    return program


def calls_of(program):
    """A line for each call: the folder, then the arguments."""
    log = program.with_name(f"{program.name}.calls")
    return log.read_text().splitlines() if log.exists() else []
