"""A whole configuration. Modules are read when first asked for, and parsed once."""

import json
import os
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from tftriage.hcl import syntax as s
from tftriage.hcl.module import Declaration, Module, files_in_use, parse_file
from tftriage.hcl.outline import complete_from_outline, members
from tftriage.model.address import BlockId
from tftriage.values.plain import Plain

_LARGEST_FILE = 32 * 1024**2
_DEEPEST_CALL = 64


def decode_source(data: bytes) -> str:
    """Text that encodes back to the same bytes, whatever they are."""
    return data.decode("utf-8", "surrogateescape")


def encode_source(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


@dataclass(eq=False)
class Configuration:
    root: Path | None = None
    outline: Plain = None
    tofu: bool = False
    # Text that takes the place of the files on disk: a saved plan's own copies, and our edits.
    archived: dict[str, str] = field(default_factory=dict)
    edited: dict[str, str] = field(default_factory=dict)
    module_folders: dict[str, str] = field(default_factory=dict)
    _texts: dict[str, str | None] = field(default_factory=dict)
    _modules: dict[tuple[str, ...], Module | None] = field(default_factory=dict, init=False)
    _declarations: dict[BlockId, Declaration | None] = field(default_factory=dict, init=False)

    @property
    def has_source(self) -> bool:
        return self.root is not None or bool(self.archived)

    def with_edits(self, texts: dict[str, str]) -> "Configuration":
        return replace(self, edited=self.edited | texts)

    def on_disk(self, name: str) -> str | None:
        if name not in self._texts:
            try:
                path = self.root / name if self.root else None
                readable = path and path.is_file() and path.stat().st_size <= _LARGEST_FILE
                self._texts[name] = decode_source(path.read_bytes()) if path and readable else None
            except (OSError, ValueError):
                self._texts[name] = None
        return self._texts[name]

    def read(self, name: str) -> str | None:
        return self.edited.get(name) or self.archived.get(name) or self.on_disk(name)

    def _names_in(self, folder: str) -> list[str]:
        def within(texts: dict[str, str]) -> list[str]:
            return [posixpath.basename(name) for name in texts if (posixpath.dirname(name) or ".") == folder]

        return (within(self.archived) or self._listing(folder)) + within(self.edited)

    def _listing(self, folder: str) -> list[str]:
        try:
            return os.listdir(self.root / folder) if self.root else []
        except (OSError, ValueError):
            return []

    @cached_property
    def _installed(self) -> dict[str, str]:
        """Where `init` put each module, by its dotted call path."""
        try:
            entries = json.loads(self.on_disk(".terraform/modules/modules.json") or "{}").get("Modules", [])
            found = {entry["Key"]: posixpath.normpath(entry["Dir"].replace("\\", "/")) for entry in entries}
        except (ValueError, KeyError, TypeError, AttributeError):
            found = {}
        return found | self.module_folders

    def outline_of(self, calls: tuple[str, ...]) -> Plain:
        outline = self.outline
        for name in calls:
            outline = members(outline, "module_calls").get(name, {}).get("module")
        return outline

    def module(self, calls: tuple[str, ...]) -> Module | None:
        if calls not in self._modules:
            self._modules[calls] = self._load(calls)
        return self._modules[calls]

    def _locate(self, calls: tuple[str, ...]) -> Module | None:
        if not calls:
            return Module(".", downloaded=self.root is not None and ".terragrunt-cache" in self.root.parts)
        parent = self.module(calls[:-1])
        if parent is None or calls[-1] not in parent.calls or len(calls) > _DEEPEST_CALL:
            return None
        source = str(parent.calls[calls[-1]].body.constant("source")).replace("\\", "/")
        if source.startswith(("./", "../")) and parent.folder:
            return Module(posixpath.normpath(posixpath.join(parent.folder, source)), parent.downloaded)
        folder = self._installed.get(".".join(calls), "")
        return Module(folder, downloaded=not folder or ".terraform" in folder.split("/"))

    def _load(self, calls: tuple[str, ...]) -> Module | None:
        module = self._locate(calls)
        if module is None:
            return None
        names = files_in_use(self._names_in(module.folder), tofu=self.tofu) if module.folder else []
        for name in (posixpath.normpath(posixpath.join(module.folder, name)) for name in names):
            text = self.read(name)
            if text is None:
                module.problems.append(f"{name}: cannot be read")
            else:
                module.add_file(name, text)
        if self.has_source and calls and not names:
            module.problems.append(f"module.{'.module.'.join(calls)}: its source is not here (run init)")
        outline = self.outline_of(calls)
        complete_from_outline(module, outline)
        return module if module.files or module.problems or outline is not None else None

    def declaration(self, block: BlockId) -> Declaration | None:
        if block not in self._declarations:
            module = self.module(block.calls)
            self._declarations[block] = module.resources.get(block[1:]) if module else None
        return self._declarations[block]

    def loaded(self) -> dict[tuple[str, ...], Module]:
        return {calls: module for calls, module in self._modules.items() if module}

    def walk(self) -> Iterator[tuple[tuple[str, ...], Module]]:
        """Every module. A module that calls itself is visited once."""
        pending: list[tuple[tuple[str, ...], frozenset[str]]] = [((), frozenset())]
        while pending:
            calls, above = pending.pop()
            module = self.module(calls)
            if module and not (module.files and module.folder in above):
                yield calls, module
                pending += [((*calls, name), above | {module.folder}) for name in module.calls]

    @cached_property
    def variable_files(self) -> dict[str, s.Attribute]:
        """The assignments in the variable files that the engine loads by itself."""
        automatic = sorted(name for name in self._listing(".") if name.endswith((".auto.tfvars", ".auto.tfvars.json")))
        assignments: dict[str, s.Attribute] = {}
        for name in ("terraform.tfvars", "terraform.tfvars.json", *automatic):
            try:
                assignments |= parse_file(name, text).attributes if (text := self.read(name)) else {}
            except s.SyntaxProblem:
                continue
        return assignments
