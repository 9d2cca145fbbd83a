"""What providers and platforms do to a value of their own accord: renew it, reformat it, or stamp it on."""

import re
from enum import Enum, auto
from fractions import Fraction
from functools import cache

import msgspec

from tftriage.providers.tables import fits, listed_for, read_table, without_indexes
from tftriage.values.path import AttrPath
from tftriage.values.plain import NUMBERS, Plain

_QUANTITY = re.compile(r"([+-]?(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?)([a-zA-Z]{0,2})")
_NUMBERED = re.compile(r"(.*[:/_-]|)v?([0-9]{1,9}(?:\.[0-9]{1,9}){0,3})(\.[a-z]+|)")
_DECIMAL = {unit: Fraction(1000) ** power for power, unit in enumerate(("n", "u", "m", "", *"kMGTPE"), -3)}
_BINARY = {f"{unit}i": Fraction(1024) ** power for power, unit in enumerate("KMGTPE", 1)}
_UNITS = _DECIMAL | _BINARY


class _Stamps(msgspec.Struct, forbid_unknown_fields=True):
    at_creation: list[str]
    later: list[str]


class _UpkeepFile(msgspec.Struct, forbid_unknown_fields=True):
    """`upkeep.toml` says what each section means."""

    lapsing: list[str]
    renewal_flags: dict[str, list[str]]
    reissued: dict[str, list[str]]
    deployed: dict[str, list[str]]
    quantities: dict[str, list[str]]
    verbatim: dict[str, list[str]]
    stamps: _Stamps


class Stamp(Enum):
    """When a platform writes a key of its own."""

    AT_CREATION = auto()
    LATER = auto()


@cache
def _table() -> _UpkeepFile:
    return read_table("upkeep.toml", _UpkeepFile)


def lapses(kind: str) -> bool:
    return fits(kind, _table().lapsing)


def is_renewal_flag(kind: str, path: AttrPath) -> bool:
    return path[0] in listed_for(kind, _table().renewal_flags)


def is_reissued(kind: str, path: AttrPath) -> bool:
    return path[0] in listed_for(kind, _table().reissued)


@cache
def _deployed(kind: str) -> list[str]:
    return listed_for(kind, _table().deployed)


def is_deployed(kind: str, path: AttrPath) -> bool:
    return bool(_deployed(kind)) and fits(without_indexes(path), _deployed(kind))


def is_later_version(old: str, new: str) -> bool:
    """Whether the two name one artifact by numbers, as `app:1.9` and `app:1.10` do, and the new number is higher."""
    was, now = _NUMBERED.fullmatch(old), _NUMBERED.fullmatch(new)
    if not was or not now or was.group(1, 3) != now.group(1, 3):
        return False
    return list(map(int, now[2].split("."))) > list(map(int, was[2].split(".")))


def stamp_of(key: str) -> Stamp | None:
    stamps = _table().stamps
    if fits(key, stamps.at_creation):
        return Stamp.AT_CREATION
    return Stamp.LATER if fits(key, stamps.later) else None


def amount(value: Plain) -> Fraction | None:
    match = _QUANTITY.fullmatch(str(value)) if isinstance(value, (str, *NUMBERS)) else None
    return Fraction(match[1]) * _UNITS[match[2]] if match and match[2] in _UNITS else None


@cache
def _quantities(kind: str) -> list[str]:
    return listed_for(kind, _table().quantities)


def quantity(kind: str, path: AttrPath, value: Plain) -> Fraction | None:
    """The amount, if the place holds a Kubernetes quantity and the value is one."""
    if set(path[-2:]).isdisjoint(_quantities(kind)):
        return None
    return amount(value) if set(path).isdisjoint(listed_for(kind, _table().verbatim)) else None
