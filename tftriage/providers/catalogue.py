"""Knowledge of particular providers: the built-in TOML file, and the project's own."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from tftriage.common.errors import TriageError
from tftriage.common.files import read_file

PROJECT_FILE = ".tftriage.toml"

T = TypeVar("T")


class _Types(msgspec.Struct):
    types: list[str] = []


class _DataTypes(_Types):
    excepted: list[str] = msgspec.field(default=[], name="except")


class _Names(msgspec.Struct):
    naming: list[str] = []
    links: list[str] = []


class _Table(msgspec.Struct):
    """One catalogue file. `catalogue.toml` says what each section means."""

    data: _DataTypes = msgspec.field(default_factory=_DataTypes)
    state_only: _Types = msgspec.field(default_factory=_Types)
    not_importable: _Types = msgspec.field(default_factory=_Types)
    names: _Names = msgspec.field(default_factory=_Names)
    forces: dict[str, list[str]] = {}
    sets: dict[str, list[str]] = {}
    dynamic: dict[str, list[str]] = {}
    not_null: dict[str, list[str]] = {}
    secrets: dict[str, list[str]] = {}
    copies: dict[str, dict[str, str]] = {}
    merges: dict[str, dict[str, str]] = {}
    settings: dict[str, dict[str, str]] = {}


class TypeFacts(NamedTuple):
    """What the catalogue says of one resource type."""

    holds_data: bool
    state_only: bool
    importable: bool
    forces: tuple[str, ...]
    sets: tuple[str, ...]
    dynamic: tuple[str, ...]
    not_null: tuple[str, ...]
    secrets: tuple[str, ...]
    copies: dict[str, str]
    merges: dict[str, str]
    settings: dict[str, str]


def _matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _for_type(kind: str, sections: list[Mapping[str, T]]) -> Iterator[T]:
    for section in sections:
        yield from (entry for pattern, entry in section.items() if fnmatchcase(kind, pattern))


def _names(kind: str, sections: list[Mapping[str, list[str]]]) -> tuple[str, ...]:
    return tuple(name for names in _for_type(kind, sections) for name in names)


def _pairs(kind: str, sections: list[Mapping[str, dict[str, str]]]) -> dict[str, str]:
    return {name: other for pairs in _for_type(kind, sections) for name, other in pairs.items()}


@dataclass(eq=False)
class Catalogue:
    """The catalogue files of one project, read as one."""

    _tables: list[_Table]
    unknown_settings: list[str] = field(default_factory=list)  # a message for each
    _facts: dict[str, TypeFacts] = field(default_factory=dict)

    def of(self, kind: str) -> TypeFacts:
        if kind not in self._facts:
            tables = self._tables
            is_excepted = any(_matches(kind, table.data.excepted) for table in tables)
            self._facts[kind] = TypeFacts(
                holds_data=any(_matches(kind, table.data.types) for table in tables) and not is_excepted,
                state_only=any(_matches(kind, table.state_only.types) for table in tables),
                importable=not any(_matches(kind, table.not_importable.types) for table in tables),
                forces=_names(kind, [table.forces for table in tables]),
                sets=_names(kind, [table.sets for table in tables]),
                dynamic=_names(kind, [table.dynamic for table in tables]),
                not_null=_names(kind, [table.not_null for table in tables]),
                secrets=_names(kind, [table.secrets for table in tables]),
                copies=_pairs(kind, [table.copies for table in tables]),
                merges=_pairs(kind, [table.merges for table in tables]),
                settings=_pairs(kind, [table.settings for table in tables]),
            )
        return self._facts[kind]

    def is_naming(self, attribute: str) -> bool:
        """Whether an attribute of this name says which object it is."""
        return any(_matches(attribute.lower(), table.names.naming) for table in self._tables)

    @property
    def link_prefixes(self) -> tuple[str, ...]:
        return tuple(prefix for table in self._tables for prefix in table.names.links)


def _unknown_keys(written: dict[str, Any], known: dict[str, Any]) -> Iterator[str]:
    """`known` is what was made of `written`, turned back into plain data."""
    for section, content in written.items():
        if section not in known:
            yield f"[{section}]"
        else:
            yield from (f"{key} in [{section}]" for key in content if key not in known[section])


def _read(path: Path) -> tuple[_Table, list[str]]:
    """A key that is not known is reported and not refused, since earlier releases let it pass."""
    try:
        written = tomllib.loads(read_file(path).decode("utf-8-sig"))
        table = msgspec.convert(written, _Table)
    except msgspec.ValidationError as error:
        raise TriageError(f'{path}: {error}. Settings are lists of strings, such as types = ["acme_db"].') from None
    except ValueError as error:
        raise TriageError(f"{path} is not valid TOML: {error}. Mend it or remove it.") from None
    unknown = _unknown_keys(written, msgspec.to_builtins(table))
    return table, [f"{path}: {key} is not a setting, so it has no effect. Check its spelling." for key in unknown]


@cache
def built_in() -> Catalogue:
    return Catalogue([_read(Path(__file__).with_suffix(".toml"))[0]])


def load_catalogue(start: Path) -> Catalogue:
    """The built-in file, and the nearest project file at or above `start`."""
    start = start.absolute()
    for folder in (start, *start.parents):
        if (folder / PROJECT_FILE).is_file():
            own, unknown = _read(folder / PROJECT_FILE)
            return Catalogue([*built_in()._tables, own], unknown)
    return built_in()
