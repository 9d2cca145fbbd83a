"""Finding the folder that a module call leads to, and reading the module in it."""

from __future__ import annotations

import posixpath
from typing import TYPE_CHECKING

from tftriage.hcl import syntax as s
from tftriage.hcl.edited_module import EditedModule
from tftriage.hcl.layout import joined_path
from tftriage.hcl.manifest import package_of
from tftriage.hcl.module import Declaration, Module, files_in_use
from tftriage.hcl.outline import complete_from_outline, members

if TYPE_CHECKING:
    from tftriage.hcl.config import Calls, Configuration

NOT_HERE = ": its source is not here (run init)"  # how the problem of a module that is not downloaded ends

_DEEPEST_CALL = 64


class ModuleLoader:
    """Reads the modules of one configuration. An edited one shares with its original whatever the edits leave alone."""

    def __init__(self, config: Configuration) -> None:
        self._config = config

    def load(self, calls: Calls) -> Module | None:
        config, module = self._config, self._locate(calls)
        if module is None:
            return None
        unedited = config.original.module(calls) if config.original else None
        if unedited and unedited.folder == module.folder:
            if not self._is_edited(calls, unedited):
                return unedited
            if (calls or not config.layout.generates_files) and (edited := self._with_edited_files(unedited)):
                return edited
        self._add_files(calls, module)
        if config.original:
            # The outline is of the planned configuration, so it would bring back a block that an edit removes.
            module.add_outlined(unedited)
            return module
        outline = config.plan_config_of(calls)
        complete_from_outline(module, outline)
        return module if module.files or module.unreadable or outline is not None else None

    def _locate(self, calls: Calls) -> Module | None:
        """The module with its folder, and nothing in it yet."""
        config = self._config
        if not calls and config.layout.overlays_module:
            return Module(config.working.module_folder, config.working.package)
        if not calls:
            return Module(".", package="." if config.is_in_terragrunt_cache else None)
        parent = config.module(calls[:-1])
        if parent is None or calls[-1] not in parent.calls or len(calls) > _DEEPEST_CALL:
            return None
        key, call = ".".join(calls), parent.calls[calls[-1]]
        source = self._source_of(calls, call).replace("\\", "/")
        if source.startswith(("./", "../")) and config.layout.overlays_module and len(calls) == 1:
            folder = config.working.name_of(source)
            return Module(folder, parent.package if config.working.is_overwritten(folder) else None)
        if source.startswith(("./", "../")) and parent.folder:
            return Module(joined_path(parent.folder, source), parent.package)
        if key not in config.installed_folders:
            key = self._installed_alike(source, call) or key
        folder = config.installed_folders.get(key, "")
        return Module(folder, package_of(key, folder))

    def _source_of(self, calls: Calls, call: Declaration) -> str:
        """A source may be computed from variables. The plan's outline has the result, and so has `init`'s list."""
        outlined = members(self._config.plan_config_of(calls[:-1]), "module_calls").get(calls[-1], {})
        if known := call.body.constant("source") or outlined.get("source"):
            return str(known)
        installed = self._config.manifest.get(".".join(calls))
        return installed.source if installed else ""

    def _installed_alike(self, source: str, call: Declaration) -> str | None:
        """Another call of the same code, for one that `init` has not seen yet, or has forgotten."""
        version = str(call.body.constant("version") or "").lstrip("= ")
        return next((key for key, each in self._config.manifest.items() if each.is_code_of(source, version)), None)

    def _files_of(self, calls: Calls, folder: str) -> list[str]:
        if self._config.layout.overlays_module and not calls:
            listing = self._config.working.listing(self._config.names_in)
            return [listing[entry] for entry in files_in_use(list(listing), tofu=self._config.tofu)]
        entries = files_in_use(self._config.names_in(folder), tofu=self._config.tofu) if folder else []
        return [joined_path(folder, entry) for entry in entries]

    def _holds_source(self, folder: str) -> bool:
        return bool(files_in_use(self._config.names_in(folder), tofu=self._config.tofu))

    def _is_edited(self, calls: Calls, unedited: Module) -> bool:
        if calls or not self._config.layout.generates_files:
            return unedited.folder in self._config.edited_source
        # A generated file follows edits of other files.
        texts = {name: self._config.read(name) for name in self._files_of((), unedited.folder)}
        return texts != {name: body.file.text for name, body in unedited.files.items()}

    def _add_files(self, calls: Calls, module: Module) -> None:
        config, names = self._config, self._files_of(calls, module.folder)
        for name in names:
            self._add_file(module, name)
        if config.layout.overlays_module and not calls and module.downloaded and not self._holds_source(module.folder):
            module.unreadable.append("the unit's module is not in Terragrunt's cache (run terragrunt init)")
        if config.has_source and calls and not names:
            module.unreadable.append(f"module.{'.module.'.join(calls)}{NOT_HERE}")

    def _add_file(self, module: Module, name: str) -> None:
        if self._config.read(name) is None:
            module.unreadable.append(f"{name}: cannot be read")
            return
        try:
            module.add_body(self._config.body_of(name))
        except s.SyntaxProblem as problem:
            module.unreadable.append(str(problem))

    def _with_edited_files(self, unedited: Module) -> Module | None:
        """None if it must be read again as a whole, since other files are in use or one cannot be read."""
        names = self._config.edited_source[unedited.folder]
        if unedited.unreadable or any(self._config.edited[name] is None for name in names):
            return None
        if not all(name in unedited.files or self._is_added(name) for name in names):
            return None
        try:
            return EditedModule(unedited, {name: self._config.body_of(name) for name in names})
        except s.SyntaxProblem:
            return None

    def _is_added(self, name: str) -> bool:
        """Whether a new file is sure to be in use, and to hide no other."""
        is_in_use = bool(files_in_use([posixpath.basename(name)], tofu=False))
        tofu_name = ".tofu".join(name.rsplit(".tf", 1))  # OpenTofu would read that file in its place
        return is_in_use and self._config.read(tofu_name) is None
