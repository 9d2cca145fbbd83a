"""Marks: `KIND:ADDRESS[:ARGUMENT]`."""

from dataclasses import dataclass
from enum import StrEnum

from tftriage.common.errors import TriageError
from tftriage.common.text import shorten
from tftriage.model.address import Address, parse_address, scan_address
from tftriage.values.path import AttrPath, parse_path, path_text


class Kind(StrEnum):
    IGNORE = "ignore"
    PIN = "pin"
    INDEX = "index"
    MOVE = "move"
    FORGET = "forget"
    UNTAINT = "untaint"
    SET = "set"
    REIMPORT = "reimport"
    ACCEPT = "accept"


WITH_PATH = (Kind.IGNORE, Kind.PIN, Kind.INDEX, Kind.SET)


@dataclass(frozen=True, slots=True)
class Mark:
    kind: Kind
    address: Address
    path: AttrPath = ()
    target: Address | None = None
    import_id: str = ""

    @property
    def argument(self) -> str:
        return path_text(self.path) or str(self.target or self.import_id)

    def __str__(self) -> str:
        return f"{self.kind}:{self.address}" + (f":{self.argument}" if self.argument else "")


@dataclass(frozen=True, slots=True)
class Decision:
    """A mark, with who made it, when and why."""

    mark: Mark
    author: str = ""
    time: str = ""
    note: str = ""
    entry_id: str = ""  # of the journal entry that made it


def _parse(text: str) -> Mark:
    name = text.partition(":")[0]
    if name not in tuple(Kind):
        raise TriageError(f"It must start with one of {', '.join(Kind)}, and a colon.")
    kind, found = Kind(name), scan_address(text, len(name) + 1)
    if found is None or text[found[1] : found[1] + 1] not in ("", ":"):
        raise TriageError(f"Write its address like {kind}:module.app.aws_instance.web[0], quoted for the shell.")
    address, argument = found[0], text[found[1] + 1 :]
    if kind in WITH_PATH or kind is Kind.MOVE:
        if not argument:
            raise TriageError(f"Write it as {kind}:ADDRESS:{'NEW-ADDRESS' if kind is Kind.MOVE else 'PATH'}.")
        return (
            Mark(kind, address, parse_path(argument))
            if kind in WITH_PATH
            else Mark(kind, address, (), parse_address(argument))
        )
    if argument and kind is not Kind.REIMPORT:
        raise TriageError(f"Write it as {kind}:ADDRESS, with nothing after.")
    return Mark(kind, address, import_id=argument)


def parse_mark(text: str) -> Mark:
    try:
        return _parse(text.strip())
    except TriageError as error:
        raise TriageError(f"{shorten(text, 160)!r} is not a mark. {error}") from None
