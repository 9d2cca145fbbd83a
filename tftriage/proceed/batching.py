"""Making the edits of many instances to one text in one go, so that the text is written and parsed once."""

from collections.abc import Callable, Hashable, Iterable, Mapping

import msgspec
from msgspec.structs import replace

from tftriage.common.text import quote
from tftriage.hcl.config import Configuration
from tftriage.hcl.edits.arguments import set_argument
from tftriage.hcl.edits.splice import INDENT, Unwritable, appended
from tftriage.hcl.module import Declaration
from tftriage.proceed.route import ConfigEdit
from tftriage.proceed.selecting import InstanceSelector, for_each_selected


class ArgumentEdit(msgspec.Struct, frozen=True):
    """Expressions of their own for some instances of a block, in one argument. An instance gets the last of its own."""

    target: Hashable  # the same for the edits of one argument
    find: Callable[[Configuration], tuple[Declaration, str]]  # its block and its dotted name
    expressions: list[tuple[Callable[[], InstanceSelector], str]]

    def __call__(self, config: Configuration) -> dict[str, str]:
        declaration, dotted = self.find(config)
        expressions = {selector(): text for selector, text in self.expressions}
        return set_argument(declaration, dotted, lambda old: for_each_selected(expressions, old))


class BlockEdit(msgspec.Struct, frozen=True):
    """An edit of `lifecycle`, `count` or `for_each`, which is made once however many instances ask for it."""

    key: Hashable  # the same for equal edits
    edit: ConfigEdit

    def __call__(self, config: Configuration) -> Mapping[str, str | None]:
        return self.edit(config)


class AddedBlocks(msgspec.Struct, frozen=True):
    """Top-level blocks for the end of a file. Those with a `name` are added once."""

    file: str
    lines: list[str]
    name: str = ""

    def __call__(self, config: Configuration) -> dict[str, str]:
        return {self.file: appended(config.read(self.file) or "", self.lines)}


def _row_lines(rows: Mapping[tuple[str, ...], Mapping[str, str]]) -> list[str]:
    """The entries of maps within maps, lined up as `fmt` does."""
    inner: dict[str, dict[tuple[str, ...], Mapping[str, str]]] = {}
    for path, row in rows.items():
        inner.setdefault(quote(path[0]), {})[path[1:]] = row
    lines, width = [], max(map(len, inner))
    for key, each in inner.items():
        if () in each:
            fields = ", ".join(f"{name} = {text}" for name, text in each[()].items())
            lines.append(f"{key:<{width}} = {{ {fields} }}")
        else:
            lines += [f"{key} = {{", *_row_lines(each), "}"]
    return [INDENT + line for line in lines]


class AddedRows(msgspec.Struct, frozen=True):
    """Rows of a table, which is a new local value at the end of a file."""

    file: str
    name: str
    rows: dict[tuple[str, ...], dict[str, str]]  # by the keys that lead to each

    def __call__(self, config: Configuration) -> dict[str, str]:
        table = [f"{self.name} = {{", *_row_lines(self.rows), "}"]
        return AddedBlocks(self.file, ["locals {", *(INDENT + line for line in table), "}"])(config)


class _Batch:
    """Joins each edit to an earlier one of the same text. What it joins to are its own copies."""

    def __init__(self) -> None:
        self.edits: list[ConfigEdit] = []
        self._arguments: dict[Hashable, ArgumentEdit] = {}
        self._additions: dict[str, AddedBlocks] = {}
        self._tables: dict[tuple[str, str], AddedRows] = {}
        self._named_blocks: dict[tuple[str, str], list[str]] = {}
        self._made_once: set[Hashable] = set()

    def add(self, edit: ConfigEdit) -> None:
        if isinstance(edit, ArgumentEdit):
            self._add_argument(edit)
        elif isinstance(edit, AddedBlocks):
            self._add_blocks(edit)
        elif isinstance(edit, AddedRows):
            self._add_rows(edit)
        elif isinstance(edit, BlockEdit):
            if edit.key not in self._made_once:
                self._made_once.add(edit.key)
                self.edits.append(edit)
        else:
            # It may touch any text, so no later edit is moved before it.
            self._arguments.clear()
            self._additions.clear()
            self._made_once.clear()
            self.edits.append(edit)

    def _add_argument(self, edit: ArgumentEdit) -> None:
        if edit.target not in self._arguments:
            self._arguments[edit.target] = replace(edit, expressions=[])
            self.edits.append(self._arguments[edit.target])
        self._arguments[edit.target].expressions.extend(edit.expressions)

    def _add_blocks(self, edit: AddedBlocks) -> None:
        if edit.name and (earlier := self._named_blocks.get((edit.file, edit.name))):
            if earlier != edit.lines:
                raise Unwritable(f"two objects need {edit.name} in different forms")
            return
        self._named_blocks[edit.file, edit.name] = edit.lines
        if edit.file in self._additions:
            self._additions[edit.file].lines.extend(["", *edit.lines])
        else:
            self._additions[edit.file] = replace(edit, lines=list(edit.lines))
            self.edits.append(self._additions[edit.file])

    def _add_rows(self, edit: AddedRows) -> None:
        key = edit.file, edit.name
        if key not in self._tables:
            self._tables[key] = replace(edit, rows={})
            self.edits.append(self._tables[key])
        for path, row in edit.rows.items():
            self._tables[key].rows.setdefault(path, {}).update(row)


def batched(edits: Iterable[ConfigEdit]) -> list[ConfigEdit]:
    """The fewest edits that give each instance what these give it."""
    batch = _Batch()
    for edit in edits:
        batch.add(edit)
    return batch.edits
