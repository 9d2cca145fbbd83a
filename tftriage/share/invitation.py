"""What the server hands to each guest's process: the inputs, and the guest's name."""

import os
from pathlib import Path

import msgspec

from tftriage.common.files import read_file, write_private
from tftriage.triage.inputs import Inputs

_PATHS = ("plan", "config", "state", "previous")


class _Invitation(msgspec.Struct):
    name: str
    read_only: bool
    paths: dict[str, str]
    journal: str
    unit: str | None
    content: bytes | None
    shown: dict[str, bytes]


def write_invitation(path: Path, inputs: Inputs, journal: Path, name: str, *, read_only: bool) -> None:
    paths = {field: os.fspath(value) for field in _PATHS if (value := getattr(inputs, field))}
    invitation = _Invitation(name, read_only, paths, os.fspath(journal), inputs.unit, inputs.content, inputs.shown)
    write_private(path, msgspec.msgpack.encode(invitation))


def read_invitation(path: Path) -> tuple[Inputs, bool]:
    """The inputs, and whether the guest may only look."""
    given = msgspec.msgpack.decode(read_file(path), type=_Invitation)
    inputs = Inputs(
        journal=Path(given.journal), unit=given.unit, author=given.name, content=given.content, shown=given.shown
    )
    inputs.may_run_engine = False
    for field in _PATHS:
        setattr(inputs, field, Path(given.paths[field]) if field in given.paths else None)
    return inputs, given.read_only
