"""The lines to paste for some marks, where there is no configuration to patch."""

import re
import shlex
from collections.abc import Iterator
from itertools import groupby

from tftriage.common.text import is_identifier, quote
from tftriage.hcl.edits.blocks import block_lines, moved_block, removed_block
from tftriage.hcl.edits.pin import are_blocks, nested_block_lines
from tftriage.hcl.edits.splice import INDENT
from tftriage.marks.mark import Kind, Mark, Marks
from tftriage.marks.trials import Trials
from tftriage.model.address import UNNAMED, Address
from tftriage.model.change import Action, Change
from tftriage.model.plan import EngineId
from tftriage.providers.patterns import is_masked
from tftriage.providers.spelling import json_document
from tftriage.values.diff import differences, unmatched
from tftriage.values.path import AttrPath, dotted, path_text
from tftriage.values.plain import OPAQUE, Plain, is_empty, is_exact, leaves, lookup, render, render_key
from tftriage.values.types import TypeKind

_MOST_MARKS = 12
_MOST_MOVES = 100  # their blocks are pasted all at once
_LONGEST_VALUE = 400
# Some providers store only a digest of a script. Written back, it would become the script.
_DIGEST = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_BLOCK_IS_GONE = ("delete_because_no_resource_config", "delete_because_no_module")


def _inside(opening: str, lines: list[str], closing: str = "}") -> list[str]:
    return [opening, *(INDENT + line for line in lines), closing]


def _place(address: Address) -> str:
    if address.type == UNNAMED.type:
        return "# In the resource block:"
    module = ".".join(f"module.{name}" for name in address.block.calls)
    return f'# In resource "{address.type}" "{address.name}"' + (f" of {module}:" if module else ":")


class Snippets:
    """Writes marks as HCL or as commands. It shows no value that is secret, masked or only partly printed."""

    def __init__(self, trials: Trials) -> None:
        self._plan, self._facts, self._secrets = trials.plan, trials.explanation.facts, trials.secrets
        self._has_source, self._findings = trials.source.config.has_source, trials.explanation.findings

    def of(self, marks: Marks) -> tuple[str, ...]:
        """Nothing where there is a configuration, which gets a patch."""
        return () if self._has_source else self.lines_of(marks)

    def lines_of(self, marks: Marks) -> tuple[str, ...]:
        """Nothing unless every mark has lines, since a part of a fix may do harm."""
        if len(marks) > (_MOST_MOVES if all(mark.target for mark in marks) else _MOST_MARKS):
            return ()
        groups: dict[tuple[Kind, object], list[Mark]] = {}
        for mark in marks:
            place = mark.address.block if mark.kind is Kind.IGNORE else mark.address
            groups.setdefault((mark.kind, place), []).append(mark)
        parts = [self._lines(group) for group in groups.values()]
        if not all(parts):
            return ()
        return tuple(line for part in parts for line in ("", *part))[1:]

    def _lines(self, marks: list[Mark]) -> list[str]:
        """For marks of one kind, at one place."""
        mark, engine = marks[0], self._plan.engine
        if mark.target:
            return self._moved(mark.address, mark.target)
        change = self._plan.changes.get(mark.address)
        if change is None:
            return []
        paths = list(dict.fromkeys(each.path for each in marks))
        if mark.kind is Kind.IGNORE:
            return self._ignored(change.address, paths)
        if mark.kind is Kind.PIN:
            has_others = mark.address.key not in (None, 0) or len(self._plan.by_resource[mark.address.resource]) > 1
            only = [f"# Only for the instance [{render(mark.address.key)}]."] if has_others else []
            return [_place(change.address), *only, *self._pinned(change, paths, 0)]
        if mark.kind is Kind.UNTAINT and not engine.legacy:
            return [shlex.join([engine.command, "untaint", mark.address.instance])]
        if mark.kind is Kind.FORGET and change.reason in _BLOCK_IS_GONE and self._may_be_at_least(1, 7):
            block = removed_block(mark.address, engine if engine.name else EngineId("terraform"))
            return ["# In the root module. It needs version 1.7 or later.", *block_lines(block)]
        return []

    def _may_be_at_least(self, *version: int) -> bool:
        return not self._plan.engine.version or self._plan.engine.at_least(*version)

    def _moved(self, source: Address, target: Address) -> list[str]:
        """A block cannot move an object from an address that is still declared, or onto another object."""
        leaving, arriving = self._plan.changes.get(source), self._plan.changes.get(target)
        if (leaving and leaving.action is not Action.DELETE) or (arriving and arriving.action is not Action.CREATE):
            return []
        return block_lines(moved_block(source, target)) if self._may_be_at_least(1, 1) else []

    def _ignored(self, address: Address, paths: list[AttrPath]) -> list[str]:
        entries = ", ".join(dict.fromkeys(self._entry(address.type, path) for path in paths))
        return [_place(address), *_inside("lifecycle {", [f"ignore_changes = [{entries}]"])]

    def _entry(self, kind: str, path: AttrPath) -> str:
        """A map's key needs brackets, and an object's attribute needs a dot. With the wrong one nothing is ignored."""
        if self._plan.engine.legacy:
            return quote(dotted(path))
        text = str(path[0])
        for depth, step in list(enumerate(path))[1:]:
            if isinstance(step, int):
                text += f"[{step}]"
            elif is_identifier(step) and not self._is_key(kind, path, depth):
                text += f".{step}"
            else:
                text += f"[{quote(step)}]"
        return text

    def _is_key(self, kind: str, path: AttrPath, depth: int) -> bool:
        """With no schema, a last step gets brackets: if it is in an object after all, they ignore that whole."""
        if isinstance(path[depth - 1], int) or path[0] in self._facts.of(kind).dynamic:
            return False
        shape = self._facts.shape(kind, path[:depth])
        return shape.kind is TypeKind.MAP if shape else depth == len(path) - 1

    def _pinned(self, change: Change, paths: list[AttrPath], depth: int) -> list[str]:
        """The lines for paths that agree in their first `depth` steps, inside the blocks and maps that lead to them."""
        lines: list[str] = []
        for start, group in groupby(sorted(paths, key=dotted), lambda path: self._next_level(path, depth)):
            below, name = list(group), render_key(str(start[depth]))
            if below == [start] or start in below:
                lines += self._value(change, start, path_text(start[depth:]) if len(start) > depth + 1 else name)
            elif len(start) == depth + 1:
                inner = self._pinned(change, below, len(start))
                lines += _inside(f"{name} = {{", [*inner, "# Keep the other keys."])
            elif self._takes_blocks(change, start[:-1]):
                which = f" # block number {start[-1]}, from 0" if start[-1] else ""
                lines += _inside(f"{name} {{{which}", self._pinned(change, below, len(start)))
            else:
                inner = [*self._pinned(change, below, len(start)), "# Keep the other keys and elements."]
                lines += _inside(f"{name} = [{{ # element number {start[-1]}, from 0", inner, "}]")
        return lines

    def _next_level(self, path: AttrPath, depth: int) -> AttrPath:
        """The path up to its next name, with the index that follows that name."""
        has_index = len(path) > depth + 1 and isinstance(path[depth + 1], int)
        return path[: depth + 2] if has_index else path[: depth + 1]

    def _takes_blocks(self, change: Change, path: AttrPath) -> bool:
        kind = change.address.type
        shape = self._facts.shape(kind, path)
        return shape.is_block if shape else path[0] not in self._facts.of(kind).dynamic

    def _sides(self, change: Change, path: AttrPath) -> tuple[Plain, Plain]:
        """Only its difference tells a value that is absent from one among the hidden lines."""
        finding = self._findings.get(change.address)
        for trace in finding.traces if finding else ():
            if trace.path == path:
                return trace.difference.before, trace.difference.after
        return lookup(change.before, path), lookup(change.after, path)

    def _value(self, change: Change, path: AttrPath, name: str) -> list[str]:
        old, new = self._sides(change, path)
        if old is None or (is_empty(old) and are_blocks(new)):
            return [f"# Remove {name}."]
        if self._can_show(change, path, old):
            if are_blocks(old) and self._takes_blocks(change, path):
                return nested_block_lines(name, old)
            return [f"{name} = {render(old, source=True)}"]
        if not self._secrets.hides(change, path, old) and (parts := list(self._parts(change, path, name, old, new))):
            return parts
        return [f"# Give {name} its old value again. The plan does not show all of it."]

    def _parts(self, change: Change, path: AttrPath, name: str, old: Plain, new: Plain) -> Iterator[str]:
        """For a list or a document whose unchanged parts are hidden: the parts to put back."""
        if isinstance(old, list) and isinstance(new, list):
            gone, come = [old[at] for at in unmatched(old, new)], [new[at] for at in unmatched(new, old)]
            if OPAQUE in old and self._can_show(change, path, gone) and self._can_show(change, path, come):
                lines = [f"{render(each, source=True)}," for each in gone]
                lines += [f"# Remove {render(each)}." for each in come]
                yield from _inside(f"{name} = [", [*lines, "# Keep the other elements."], "]")
        elif isinstance(document := json_document(old), dict) and isinstance(json_document(new), dict):
            found = differences(document, json_document(new))
            if 0 < len(found) <= _MOST_MARKS and all(self._can_show(change, path, each.before) for each in found):
                yield f"# In the JSON of {name}, set:"
                yield from (f"#   {dotted(each.path)} = {render(each.before)}" for each in found)

    def _can_show(self, change: Change, path: AttrPath, value: Plain) -> bool:
        """Whether a value can be written back as the plan shows it."""
        if not is_exact(value) or self._secrets.hides(change, path, value) or len(render(value)) > _LONGEST_VALUE:
            return False
        texts = [leaf for _, leaf in leaves(value) if isinstance(leaf, str)]
        if texts and change.has_guessed_text:
            return False
        return not any(is_masked(text) or _DIGEST.fullmatch(text) for text in texts)
