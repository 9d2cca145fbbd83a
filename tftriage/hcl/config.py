"""A whole configuration. Modules are read when first asked for."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

import msgspec

from tftriage.common.folders import data_folder
from tftriage.hcl import syntax as s
from tftriage.hcl.config_files import ConfigFiles
from tftriage.hcl.edited_config import blocks_unlike_original, modules_unlike_original
from tftriage.hcl.manifest import InstalledModule, package_of, read_manifest
from tftriage.hcl.module import Declaration, Module
from tftriage.hcl.module_loader import ModuleLoader
from tftriage.hcl.outline import members, outlined_resources
from tftriage.hcl.variable_files import automatic_files, edits_keep_automatic_files, winning_assignments
from tftriage.model.address import BlockId, ResourceKey
from tftriage.values.plain import Plain

Calls: TypeAlias = tuple[str, ...]  # the names of the module calls that lead to a module
PlacedBlock: TypeAlias = tuple[Calls, s.Block]


class Configuration(ConfigFiles, eq=False):
    """The root module and those that it calls: from disk, a saved plan's copy, or the plan's outline of them."""

    plan_config: Plain = None
    module_folders: dict[str, str] = msgspec.field(default_factory=dict)  # where a saved plan says that each one was

    @cached_property
    def _modules(self) -> dict[Calls, Module | None]:
        return {}

    @cached_property
    def _declarations(self) -> dict[BlockId, Declaration | None]:
        return {}

    @cached_property
    def _outlined_resources(self) -> dict[Calls, dict[ResourceKey, dict[str, Plain]]]:
        return {}

    @cached_property
    def _downloaded(self) -> dict[str, bool]:
        return {}

    @cached_property
    def _assignments(self) -> dict[tuple[str, ...], Mapping[str, s.Attribute]]:
        return {}

    @cached_property
    def _blocks_everywhere(self) -> dict[str, tuple[PlacedBlock, ...]]:
        return {}

    def module(self, calls: Calls) -> Module | None:
        if calls not in self._modules:
            self._modules[calls] = ModuleLoader(self).load(calls)
        return self._modules[calls]

    def path_of(self, module: Module) -> str:
        """Its `path.module`."""
        return self.working.path_of(module.folder) if module.folder else module.folder

    def plan_config_of(self, calls: Calls) -> Plain:
        outline = self.plan_config
        for name in calls:
            outline = members(outline, "module_calls").get(name, {}).get("module")
        return outline

    def outlined_resources(self, calls: Calls) -> dict[ResourceKey, dict[str, Plain]]:
        """The resources of one module in the plan's outline."""
        if self.original:
            return self.original.outlined_resources(calls)
        if calls not in self._outlined_resources:
            self._outlined_resources[calls] = outlined_resources(self.plan_config_of(calls))
        return self._outlined_resources[calls]

    def declaration(self, block: BlockId) -> Declaration | None:
        if block not in self._declarations:
            module = self.module(block.calls)
            self._declarations[block] = module.resources.get(block.resource_key) if module else None
        return self._declarations[block]

    def call(self, calls: Calls) -> Declaration | None:
        """The `module` block that the last of `calls` names."""
        caller = self.module(calls[:-1])
        return caller.calls.get(calls[-1]) if caller else None

    def top_blocks(self, kind: str, calls: Calls = ()) -> list[s.Block]:
        """Those of one module, or none if it is not there."""
        module = self.module(calls)
        return module.top_blocks(kind) if module else []

    @property
    def modules_asked_for(self) -> int:
        """How many modules have been asked for. It tells cheaply whether `loaded` may have grown."""
        return len(self._modules)

    def loaded(self) -> dict[Calls, Module]:
        return {calls: module for calls, module in self._modules.items() if module}

    def walk(self, start: Calls = ()) -> Iterator[tuple[Calls, Module]]:
        """Every module from `start` down. A module that calls itself is visited once."""
        pending: list[tuple[Calls, frozenset[str]]] = [(start, frozenset())]
        while pending:
            calls, above = pending.pop()
            module = self.module(calls)
            if module and not (module.files and module.folder in above):
                yield calls, module
                pending += [((*calls, name), above | {module.folder}) for name in module.calls]

    @cached_property
    def _calls_by_folder(self) -> dict[str, list[Calls]]:
        found: dict[str, list[Calls]] = {}
        for calls, module in self.walk():
            found.setdefault(module.folder, []).append(calls)
        return found

    def calls_of(self, folder: str) -> list[Calls]:
        """The places at which the module in a folder is called."""
        return self._calls_by_folder.get(folder, [])

    @cached_property
    def unlike_original(self) -> list[Calls]:
        return modules_unlike_original(self)

    def blocks_everywhere(self, kind: str) -> tuple[PlacedBlock, ...]:
        """The top-level blocks of one type in all modules. They are for reading: some may lie in the unedited text."""
        if kind not in self._blocks_everywhere:
            if self.original:
                found = self.original.blocks_everywhere(kind)
                gone, added = blocks_unlike_original(self, kind)
                if gone or added:
                    taken_out = set(gone)
                    found = (*(placed for placed in found if placed not in taken_out), *added)
            else:
                found = tuple((calls, block) for calls, module in self.walk() for block in module.top_blocks(kind))
            self._blocks_everywhere[kind] = found
        return self._blocks_everywhere[kind]

    def assignments(self, var_files: Sequence[str] = ()) -> Mapping[str, s.Attribute]:
        """The assignment that wins for each root variable: in the files that the engine loads itself, then in these."""
        key = tuple(var_files)
        if key not in self._assignments:
            self._assignments[key] = winning_assignments(self, self.variable_files(var_files))
        return self._assignments[key]

    def variable_files(self, var_files: Sequence[str]) -> list[str]:
        """All that are loaded with these, in order."""
        return [*self.automatic_variable_files, *var_files]

    @cached_property
    def automatic_variable_files(self) -> list[str]:
        if self.original and edits_keep_automatic_files(self):
            return self.original.automatic_variable_files
        return automatic_files(self)

    @cached_property
    def manifest(self) -> dict[str, InstalledModule]:
        """What `init` has installed, by the dotted call path."""
        if self.original:
            return self.original.manifest
        path = (data_folder(Path()) / "modules/modules.json").as_posix()
        return read_manifest(self.on_disk(self.name_of(path) or path) or "")

    @cached_property
    def installed_folders(self) -> dict[str, str]:
        """Where `init` put each module, by its dotted call path."""
        if self.original:
            return self.original.installed_folders
        found = {key: installed.folder for key, installed in self.manifest.items()}
        return {key: self.name_of(folder) or folder for key, folder in (found | self.module_folders).items()}

    @cached_property
    def _calls_by_package(self) -> dict[str, list[Calls]]:
        """For each folder that `init` may have downloaded, the calls that it lists there."""
        if self.original:
            return self.original._calls_by_package
        found: dict[str, list[Calls]] = {}
        for key, folder in self.installed_folders.items():
            found.setdefault(package_of(key, folder), []).append(tuple(key.split(".")))
        return found

    def own_call(self, calls: Calls) -> Calls | None:
        """The call, written by the person, of the downloaded package that a module belongs to."""
        for depth in range(1, len(calls) + 1):
            module = self.module(calls[:depth])
            if module and module.downloaded:
                return calls[:depth]
        return None

    def is_downloaded(self, name: str) -> bool:
        """Whether a file is generated, or belongs to a module that init fetched."""
        if name not in self._downloaded:
            self._downloaded[name] = self._is_downloaded(name)
        return self._downloaded[name]

    def _is_downloaded(self, name: str) -> bool:
        if self.layout.overlays_module:
            return self.working.is_overwritten(name)
        if self.is_in_terragrunt_cache:
            return True
        steps = name.split("/")
        for folder in ("/".join(steps[:length]) for length in range(1, len(steps))):
            modules = map(self.module, self._calls_by_package.get(folder, ()))
            if any(module and module.package == folder for module in modules):
                return True
        return False
