"""The folders with source around a root module, and which of them use a file."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from tftriage.common.folders import real_path, repository_top
from tftriage.common.walks import reachable
from tftriage.engine.units import UNIT_FILE, is_searched, is_unit
from tftriage.environments.roots import is_applied, is_only_a_part
from tftriage.hcl.config import Configuration
from tftriage.hcl.files import Disk
from tftriage.hcl.module import EXTENSIONS, VAR_FILE_EXTENSIONS

_SOURCE = (*EXTENSIONS, UNIT_FILE)
_LOCAL_SOURCE = re.compile(r'\bsource"?\s*[=:]\s*"(?:\$\{get_(repo_root|terragrunt_dir)\(\)\}/|(?=\.\.?[/"]))([^"]*)"')


class SourceFolders:
    """A search by text, so that no folder is parsed before it is known to matter. It may find too much."""

    def __init__(self, config: Configuration) -> None:
        assert config.root
        self._config, self.root = config, real_path(config.root)
        self._repository = repository_top(self.root)

    @cached_property
    def top(self) -> Path:
        """The repository or, with none, the folder that holds all the files of the root module."""
        if self._repository:
            return self._repository
        local = (module for _, module in self._config.walk() if not module.downloaded)
        files = (real_path(self.root / name).parent for module in local for name in module.files)
        return Path(os.path.commonpath([self.root, *files]))

    def _listings(self) -> Iterator[tuple[Path, list[str]]]:
        for parent, folders, names in os.walk(self.top):
            folders[:] = sorted(filter(is_searched, folders))
            yield Path(parent), names
        if self._repository is None and self.top == self.root and self.root != self.root.parent:
            # No repository says where the project ends, so only what lies right beside it is looked at.
            disk = Disk(self.root.parent)
            beside = (name for name in sorted(disk.names_in(".")) if is_searched(name) and name != self.root.name)
            plain = (name for name in (".", *beside) if not (self.root.parent / name).is_symlink())
            yield from ((self.root.parent / name, disk.names_in(name)) for name in plain)

    @cached_property
    def _files(self) -> dict[Path, list[str]]:
        """All that lies in each folder that has source."""
        listings = self._listings()
        return {folder: names for folder, names in listings if any(name.endswith(_SOURCE) for name in names)}

    @cached_property
    def texts(self) -> dict[Path, str]:
        """The source of each folder but the root module's own, as one text."""
        found = {}
        for folder, names in self._files.items():
            if folder != self.root:
                found[folder] = "\n".join(Disk(folder).read(name) or "" for name in names if name.endswith(_SOURCE))
        return found

    @cached_property
    def _callers(self) -> dict[Path, list[Path]]:
        found: dict[Path, list[Path]] = {}
        for folder, text in self.texts.items():
            for start, source in set(_LOCAL_SOURCE.findall(text)):
                called = real_path((self.top if start == "repo_root" else folder) / source.lstrip("/"))
                found.setdefault(called, []).append(folder)
        return found

    @cached_property
    def _links(self) -> dict[Path, list[Path]]:
        """For each file, the folders that hold a link to it."""
        found: dict[Path, list[Path]] = {}
        for folder, names in self._files.items():
            for path in (folder / name for name in names):
                if path.is_symlink():
                    found.setdefault(real_path(path), []).append(folder)
        return found

    @cached_property
    def _own_modules(self) -> set[Path]:
        return {real_path(self.root / module.folder) for _, module in self._config.walk()}

    def _is_root(self, folder: Path) -> bool:
        if folder == self.root or folder not in self._files:
            return False
        if is_unit(folder):
            return folder not in self.root.parents  # a terragrunt.hcl above a unit is there to be included
        callers = self._callers.get(folder, ())
        if folder == real_path(self.root / self._config.working.module_folder) or any(map(is_unit, callers)):
            return False  # it is the source of units, whatever backend it names
        is_linked_to = any(folder / name in self._links for name in self._files[folder])
        config = Configuration(folder)
        if is_applied(config):
            return True
        if callers or folder in self._own_modules or is_only_a_part(Path(os.path.relpath(folder, self.top))):
            return False
        # Files that are only there to be linked to have no values of their own.
        return not is_linked_to or bool(config.automatic_variable_files)

    def roots_above(self, folders: Iterable[Path]) -> list[Path]:
        """The other root modules and units that are among these folders, or that call any of them."""
        reached = reachable(folders, lambda folder: self._callers.get(folder, ()))
        return sorted(filter(self._is_root, reached))

    def roots_using(self, file: Path) -> list[Path]:
        """The other root modules and units that may read a file, which is given by its real path."""
        folders = [*self._links.get(file, ())]
        if file.name.endswith((*_SOURCE, *VAR_FILE_EXTENSIONS)):
            folders.append(file.parent)
        if file.name.endswith(VAR_FILE_EXTENSIONS):
            is_any_roots = not any(parent in self._files for parent in file.parents if parent.is_relative_to(self.top))
            folders += self._files if is_any_roots else ()
        elif not file.name.endswith(_SOURCE):
            folders += (folder for folder, text in self.texts.items() if file.name in text)
        return self.roots_above(folders)
