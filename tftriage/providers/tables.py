"""Reading the small TOML tables of provider facts that ship in this package."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TypeVar

import msgspec

from tftriage.values.path import AttrPath

T = TypeVar("T")


def read_table(name: str, shape: type[T]) -> T:
    return msgspec.toml.decode(Path(__file__).with_name(name).read_bytes(), type=shape)


def fits(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def listed_for(kind: str, section: Mapping[str, list[str]]) -> list[str]:
    """All that a section lists under the patterns which a resource type fits."""
    return [name for pattern, names in section.items() if fnmatchcase(kind, pattern) for name in names]


def without_indexes(path: AttrPath) -> str:
    """A path as the tables spell it: `spec.replicas` for `spec[0].replicas`."""
    return ".".join(step for step in path if isinstance(step, str))
