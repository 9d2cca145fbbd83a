"""What the server hands to each guest's process: the inputs, and the guest's name."""

import os
from pathlib import Path

import msgspec

from tftriage.common.files import read_file, write_private
from tftriage.triage.inputs import Inputs


class _Invitation(msgspec.Struct):
    name: str
    read_only: bool
    plan: str | None
    config: str | None
    state: str | None
    previous: str | None
    since: str | None
    var_files: list[str]
    variables: list[str]
    schema: str | None
    journal: str
    unit: str | None
    content: bytes | None
    shown: dict[str, bytes]


def _text(path: Path | None) -> str | None:
    return None if path is None else os.fspath(path)


def _path(text: str | None) -> Path | None:
    return None if text is None else Path(text)


def write_invitation(path: Path, inputs: Inputs, journal: Path, name: str, *, read_only: bool) -> None:
    invitation = _Invitation(
        name=name,
        read_only=read_only,
        plan=_text(inputs.plan),
        config=_text(inputs.config),
        state=_text(inputs.state),
        previous=_text(inputs.previous),
        since=inputs.since,
        var_files=list(map(os.fspath, inputs.var_files)),
        variables=list(inputs.variables),
        schema=_text(inputs.schema),
        journal=os.fspath(journal),
        unit=inputs.unit,
        content=inputs.content,
        shown=inputs.shown,
    )
    write_private(path, msgspec.msgpack.encode(invitation))


def read_invitation(path: Path) -> tuple[Inputs, bool]:
    """The inputs, and whether the guest may only look."""
    given = msgspec.msgpack.decode(read_file(path), type=_Invitation)
    inputs = Inputs(
        plan=_path(given.plan),
        config=_path(given.config),
        state=_path(given.state),
        previous=_path(given.previous),
        since=given.since,
        var_files=list(map(Path, given.var_files)),
        variables=given.variables,
        schema=_path(given.schema),
        journal=Path(given.journal),
        unit=given.unit,
        author=given.name,
        content=given.content,
        shown=given.shown,
        may_run_engine=False,
    )
    return inputs, given.read_only
