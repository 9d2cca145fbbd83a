"""Which modules and top-level blocks of an edited configuration are not those of its original."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tftriage.hcl.edited_module import EditedModule, names_that_may_differ
from tftriage.hcl.module import Module

if TYPE_CHECKING:
    from tftriage.hcl.config import Calls, Configuration, PlacedBlock


def modules_unlike_original(edited: Configuration) -> list[Calls]:
    """The modules that may not be the original's: those that are edited, added, removed or found elsewhere."""
    original = edited.original
    if original is None:
        return []
    if edited.layout.generates_files:
        every = dict.fromkeys(calls for config in (original, edited) for calls, _ in config.walk())
        return [calls for calls in every if edited.module(calls) is not original.module(calls)]
    found = dict.fromkeys(calls for folder in edited.edited_source for calls in original.calls_of(folder))
    if original.module(()) is None:
        return [calls for calls, _ in edited.walk()]
    for calls in list(found):
        old, new = (config.module(calls) or Module("") for config in (original, edited))
        for inner in ((*calls, name[1]) for name in names_that_may_differ(old, new) if name[0] == "module"):
            if edited.module(inner) is not original.module(inner):
                found |= dict.fromkeys(below for config in (original, edited) for below, _ in config.walk(inner))
    return list(found)


def blocks_unlike_original(edited: Configuration, kind: str) -> tuple[list[PlacedBlock], list[PlacedBlock]]:
    """The top-level blocks of one type that the edits take out, and those that they put in."""
    gone: list[PlacedBlock] = []
    added: list[PlacedBlock] = []
    for calls in edited.unlike_original:
        old, new = edited.original.module(calls) if edited.original else None, edited.module(calls)
        if isinstance(new, EditedModule):
            old, new = new.gone, new.added
        gone += [(calls, block) for block in (old.top_blocks(kind) if old else ())]
        added += [(calls, block) for block in (new.top_blocks(kind) if new else ())]
    return gone, added
