"""Knowledge of particular providers: the built-in TOML file, and the project's own."""

import tomllib
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from tftriage.common.errors import TriageError
from tftriage.common.files import read_file

PROJECT_FILE = ".tftriage.toml"


class TypeFacts(NamedTuple):
    holds_data: bool
    state_only: bool
    importable: bool
    forces: tuple[str, ...]
    sets: tuple[str, ...]
    copies: dict[str, str]


@dataclass
class Catalogue:
    _tables: list[dict[str, Any]]
    _facts: dict[str, TypeFacts] = field(default_factory=dict)

    def _lists(self, kind: str, section: str, key: str = "types") -> bool:
        return any(
            fnmatchcase(kind, pattern) for table in self._tables for pattern in table.get(section, {}).get(key, ())
        )

    def _entries(self, kind: str, section: str) -> list[Any]:
        entries = (entry for table in self._tables for entry in table.get(section, {}).items())
        return [value for pattern, value in entries if fnmatchcase(kind, pattern)]

    def of(self, kind: str) -> TypeFacts:
        if kind not in self._facts:
            self._facts[kind] = TypeFacts(
                holds_data=self._lists(kind, "data") and not self._lists(kind, "data", "except"),
                state_only=self._lists(kind, "state_only"),
                importable=not self._lists(kind, "not_importable"),
                forces=tuple(name for names in self._entries(kind, "forces") for name in names),
                sets=tuple(name for names in self._entries(kind, "sets") for name in names),
                copies={copy: name for table in self._entries(kind, "copies") for copy, name in table.items()},
            )
        return self._facts[kind]


def _is_valid(section: str, table: object) -> bool:
    shape = dict if section == "copies" else list
    if not isinstance(table, dict) or not all(isinstance(entry, shape) for entry in table.values()):
        return False
    return all(isinstance(item, str) for entry in table.values() for item in entry)


def _read(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(read_file(path).decode("utf-8-sig"))
    except ValueError as error:
        raise TriageError(f"{path} is not valid TOML: {error}. Mend it or remove it.") from None
    for section, content in table.items():
        if not _is_valid(section, content):
            raise TriageError(f'{path}: [{section}] must hold lists of strings, such as types = ["acme_database"].')
    return table


def load_catalogue(start: Path) -> Catalogue:
    """The built-in file, and the nearest project file at or above `start`."""
    start = start.absolute()
    own = next((path for folder in (start, *start.parents) if (path := folder / PROJECT_FILE).is_file()), None)
    return Catalogue([_read(path) for path in (Path(__file__).with_suffix(".toml"), own) if path])
