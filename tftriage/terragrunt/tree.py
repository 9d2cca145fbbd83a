"""The files around one unit, in one revision. A unit that a `terragrunt.stack.hcl` generates is read at its source."""

import os
from pathlib import Path
from typing import NamedTuple

from tftriage.engine.units import STACK_FILE, STACK_FOLDER, UNIT_FILE
from tftriage.evaluation.memo import Memo
from tftriage.hcl import syntax as s
from tftriage.hcl.files import Disk, FileSource
from tftriage.hcl.module import parse_file
from tftriage.terragrunt.config_file import ConfigFile, Section
from tftriage.terragrunt.dependencies import Outputs
from tftriage.values.value import Attributes, Value

_VALUES_FILE = "terragrunt.values.hcl"


class Source(NamedTuple):
    """A `source` address, split at its `//`."""

    address: str
    subfolder: str
    query: str

    @classmethod
    def parse(cls, text: str) -> "Source":
        location, _, query = text.partition("?")
        scheme, separator, rest = location.rpartition("://")
        address, _, subfolder = rest.partition("//")
        return cls(scheme + separator + address, subfolder.strip("/"), query)

    def on_disk(self, start: Path) -> Path | None:
        """The folder that the source names, if it is a path. A relative one begins at `start`."""
        if not self.address.startswith(".") and not os.path.isabs(self.address):
            return None
        return Path(os.path.normpath(start / self.address / self.subfolder))


class _Generated(NamedTuple):
    """A folder that a `unit` or `stack` block fills."""

    source: Path | None  # None if it is downloaded
    section: Section


class Tree:
    """Terragrunt's files for one unit, each evaluated once.

    Paths are absolute, as Terragrunt's functions give them. Names are relative to the unit.
    """

    def __init__(self, unit: Path, files: FileSource, outputs: Outputs) -> None:
        self.unit: Path = unit
        self.files, self.outputs = files, outputs
        self.memo = Memo()
        self.problems: set[str] = set()
        self.names_read: set[str] = set()
        self._config_files: dict[tuple[Path, ConfigFile | None], ConfigFile] = {}
        self._generated: dict[Path, _Generated] = {}
        # From the top down, since a stack file may itself be generated.
        for folder in reversed(unit.parents):
            if (folder / STACK_FOLDER) in unit.parents and self.is_file(folder / STACK_FILE):
                self._add_stack(self.config_file(folder / STACK_FILE))

    @classmethod
    def on_disk(cls, unit: Path) -> "Tree":
        """The unit's files as they are today, with nothing known of other units' outputs."""
        return cls(unit, Disk(unit), Outputs())

    def _add_stack(self, stack: ConfigFile) -> None:
        for section in (*stack.sections("unit"), *stack.sections("stack")):
            path, source = section.text("path"), section.text("source")
            if path and source:
                target = stack.resolved(f"{STACK_FOLDER}/{path}")
                self._generated[target] = _Generated(Source.parse(source).on_disk(stack.location.parent), section)

    @property
    def main(self) -> ConfigFile:
        return self.config_file(self.unit / UNIT_FILE)

    def name_of(self, path: Path) -> str:
        """The name of the file at a path. For one that a stack file generates, the name of its source."""
        if self._generated:
            folder = next((each for each in (path, *path.parents) if each in self._generated), None)
            source = self._generated[folder].source if folder else None
            if folder and source:
                path = source / path.relative_to(folder)
        return Path(os.path.relpath(path, self.unit)).as_posix()

    def read(self, name: str) -> str | None:
        self.names_read.add(name)
        return self.files.read(name)

    def is_file(self, path: Path) -> bool:
        return self.files.read(self.name_of(path)) is not None

    def exists(self, path: Path) -> bool:
        return self.is_file(path) or bool(self.files.names_in(self.name_of(path)))

    def parsed(self, path: Path) -> s.Block | None:
        name = self.name_of(path)
        text = self.read(name)
        try:
            return None if text is None else parse_file(name, text)
        except s.SyntaxProblem as problem:
            self.problems.add(str(problem))
            return None

    def config_file(self, path: Path, includer: ConfigFile | None = None) -> ConfigFile:
        if (path, includer) not in self._config_files:
            self._config_files[path, includer] = ConfigFile(self, path, includer)
        return self._config_files[path, includer]

    def values_in(self, folder: Path) -> Value:
        """What `values` stands for in the files of a folder."""
        if folder in self._generated:
            return self._generated[folder].section.value("values") or Value(Attributes({}))
        return self.config_file(folder / _VALUES_FILE).assignments
