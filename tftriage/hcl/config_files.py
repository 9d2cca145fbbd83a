"""The files of one version of a configuration: those on disk or in a saved plan, with any edits laid over them."""

from __future__ import annotations

import posixpath
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Self

import msgspec
from msgspec.structs import replace

from tftriage.hcl import syntax as s
from tftriage.hcl.bodies import FileBody, parse_file
from tftriage.hcl.files import Disk, FileSource, Overlay, folder_of
from tftriage.hcl.layout import PLAIN_LAYOUT, Layout, WorkingFolder, joined_path
from tftriage.hcl.module import EXTENSIONS, files_in_use


class ConfigFiles(msgspec.Struct, eq=False, dict=True, weakref=True):
    """What has been read so far is kept in no field, so that an edited copy starts without it."""

    root: Path | None = None
    tofu: bool = False
    archived: dict[str, str] = msgspec.field(default_factory=dict)  # a saved plan's own copies
    edited: Mapping[str, str | None] = msgspec.field(default_factory=dict)  # None for a file that is deleted
    original: Self | None = None  # what it was before `edited`
    layout: Layout = PLAIN_LAYOUT

    @property
    def has_source(self) -> bool:
        return self.root is not None or bool(self.archived)

    @property
    def is_in_terragrunt_cache(self) -> bool:
        return self.root is not None and ".terragrunt-cache" in self.root.parts

    @cached_property
    def disk(self) -> Disk:
        return self.original.disk if self.original else Disk(self.root)

    @cached_property
    def _files(self) -> FileSource:
        if self.original:
            return Overlay(self.original._files, self.edited)
        return Overlay(self.disk, self.archived, hides_folders=True) if self.archived else self.disk

    @cached_property
    def working(self) -> WorkingFolder:
        return self.layout.assemble(self._files)

    def name_of(self, path: str) -> str | None:
        """An absolute path names a file of the machine that made the plan, which may not be this one."""
        if posixpath.isabs(path) or path.startswith("~") or self.root is None:
            return None
        return self.working.name_of(path)

    def on_disk(self, name: str) -> str | None:
        return self.disk.read(name)

    def read(self, name: str) -> str | None:
        generated = self.working.generated_text(name)
        return self._files.read(name) if generated is None else generated

    def names_in(self, folder: str) -> list[str]:
        return self._files.names_in(folder)

    def files_below(self, folder: str) -> list[str]:
        return self._files.files_below(folder)

    def files_asked_for(self) -> tuple[list[str], list[str]]:
        """See `Disk.asked_for`."""
        return self.disk.asked_for()

    def files_read(self) -> list[str]:
        """The files on disk that anything has asked for so far."""
        return self.disk.names_read()

    @cached_property
    def _bodies(self) -> dict[str, FileBody]:
        """For each file, its body, or that of the version which it was edited from."""
        return {}

    def body_of(self, name: str) -> FileBody:
        """A file's blocks and attributes. One that is not there has none. Raises SyntaxProblem."""
        earlier = self._bodies.get(name)
        if earlier and earlier.file.text is self.edited.get(name) and not self.layout.generates_files:
            return earlier
        text = self.read(name) or ""
        if self.original and self.original.read(name) == text:
            return self.original.body_of(name)
        if earlier is None and self.original:
            with suppress(s.SyntaxProblem):
                earlier = self.original.body_of(name)
        self._bodies[name] = body = earlier.with_text(text) if earlier else parse_file(name, text)
        return body

    def readable_body(self, name: str) -> FileBody:
        """Like `body_of`, but a file that cannot be read has nothing in it."""
        with suppress(s.SyntaxProblem):
            return self.body_of(name)
        return parse_file("", "")

    def with_edits(self, texts: Mapping[str, str | None]) -> Self:
        edited = {**self.edited, **texts} if self.edited else texts
        config = replace(self, edited=edited, original=self.original or self)
        if self.original:
            config._bodies.update(self._bodies)
        return config

    def as_on_disk(self) -> Self:
        """Without a saved plan's copies, where files have changed since: a patch must fit them as they are now."""
        if self.root is None:
            return self
        names = set(self.archived)
        for folder in {folder_of(name) for name in self.archived}:
            on_disk = files_in_use(self.disk.names_in(folder), tofu=self.tofu)
            names.update(joined_path(folder, name) for name in on_disk)
        changed = {name: self.on_disk(name) for name in names if self.on_disk(name) != self.archived.get(name)}
        return self.with_edits(changed) if changed else self

    def edited_beyond(self, other: ConfigFiles) -> list[str]:
        """Its edited files, but for those that another version has with the very same edit."""
        return [name for name, text in self.edited.items() if other.edited.get(name, False) is not text]

    @cached_property
    def edited_source(self) -> dict[str, list[str]]:
        """The edited files of source, by their folder."""
        found: dict[str, list[str]] = {}
        for name in self.edited:
            if name.endswith(EXTENSIONS):
                found.setdefault(folder_of(name), []).append(name)
        return found
