"""Edits to the state, and their file in a bundle."""

import hashlib
from pathlib import Path
from typing import Any, Literal

import msgspec

from tftriage.common import jsontext
from tftriage.common.errors import TriageError
from tftriage.common.files import read_file
from tftriage.readers.decoding import as_utf8
from tftriage.values.plain import Plain

FILE_NAME = "state-edits.json"
FORMAT_VERSION = 1


class Identity(msgspec.Struct, frozen=True, omit_defaults=True):
    """How to know the object again: by its id or, where that is shared or secret, by a digest of some attributes."""

    id: str | None = None
    attributes: tuple[str, ...] = ()
    sha256: str | None = None

    @property
    def is_known(self) -> bool:
        return self.id is not None or self.sha256 is not None

    def fits(self, attributes: dict[str, Plain]) -> bool:
        if self.sha256 is not None:
            return self.sha256 == digest(attributes, self.attributes)
        return self.id is None or str(attributes.get("id")) == self.id


def digest(attributes: dict[str, Plain], names: tuple[str, ...]) -> str:
    return hashlib.sha256(jsontext.encode([attributes.get(name) for name in names], indent=0)).hexdigest()


class StateEdit(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: Literal["untaint", "move", "forget", "set"]
    address: str  # where the object is when the edits before this one have been made
    object: Identity = Identity()
    to: str = ""
    path: str = ""
    expected: list[Any] = []  # the value must be one of these beforehand
    value: Any = None
    from_plan: str = ""  # for a secret: the address in the plan to read `expected` and `value` from

    def __str__(self) -> str:
        details = {"move": f" to {self.to}", "set": f": {self.path}"}
        return f"{self.kind} {self.address}{details.get(self.kind, '')}"


class StateEdits(msgspec.Struct):
    format_version: int
    edits: list[StateEdit]
    engine: str = ""
    lineage: str = ""


def read_edits(bundle: Path) -> StateEdits:
    path = bundle / FILE_NAME if bundle.is_dir() else bundle
    if bundle.is_dir() and not path.exists():
        raise TriageError(f"{bundle} has no {FILE_NAME}, so there is no state to edit. See its README.md.")
    try:
        document = jsontext.decode(as_utf8(read_file(path)))
        if isinstance(document, dict) and document.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
            raise TriageError(f"{path} has format {document['format_version']}. Upgrade tftriage to apply it.")
        return msgspec.convert(document, StateEdits)
    except (ValueError, RecursionError) as error:
        raise TriageError(f"{path} is not a list of state edits ({error}). Export the bundle again.") from None
