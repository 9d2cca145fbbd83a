"""Adding a path to `lifecycle.ignore_changes`."""

from collections.abc import Collection

from tftriage.common.text import is_identifier, quote
from tftriage.hcl import syntax as s
from tftriage.hcl.edits import json_splice
from tftriage.hcl.edits.splice import (
    INDENT,
    Splice,
    Unwritable,
    add_to_block,
    add_to_collection,
    comment,
    edited,
)
from tftriage.hcl.module import Declaration
from tftriage.values.path import AttrPath, covers, dotted, path_text


def ignore_list(declaration: Declaration) -> s.Sequence | None:
    """The `ignore_changes` that is in force, if there is one. Raises Unwritable if it is not a list."""
    existing = declaration.lifecycle("ignore_changes")
    if existing is not None and not isinstance(existing, s.Sequence):
        raise Unwritable(f"its ignore_changes at {existing.file.name}:{existing.line} is not a list")
    return existing


def _holder(declaration: Declaration, existing: s.Sequence | None) -> s.Block:
    """The block, original or override, that has the list. With no list, the original."""
    if existing:
        for block in declaration.written:
            if block.file is existing.file and block.start < existing.start < block.end:
                return block
    return declaration.written[0]


def _spelling(declaration: Declaration, path: AttrPath, objects: Collection[int]) -> str:
    """A path as an entry of `ignore_changes`. Dots and brackets must be just right.

    The engine silently ignores nothing for `tags.Name` on a map, and everything for `x["a"]` on an object.
    """
    if not objects:
        return _in_blocks(declaration, path)
    text = _in_blocks(declaration, path[: min(objects)])
    for depth, step in list(enumerate(path))[min(objects) :]:
        if depth not in objects:
            text += f"[{quote(step)}]" if isinstance(step, str) else f"[{step}]"
        elif is_identifier(str(step)):
            text += f".{step}"
        else:
            raise Unwritable(f"{text} is an object, and ignore_changes cannot name its attribute {quote(str(step))}")
    return text


def _in_blocks(declaration: Declaration, path: AttrPath) -> str:
    """A path that leads into no object value. What lies in a block gets a dot, and a map's key gets brackets."""
    block: s.Block | None = declaration.body
    depth = 0
    while block and depth < len(path) - 1 and str(path[depth]) not in block.attributes:
        nested = [each for each in block.blocks if each.produces == path[depth]]
        if not nested:
            return path_text(path)
        block = nested[0]
        if block.type == "dynamic":
            block = next(iter(block.nested("content")), None)
        depth += 2 if isinstance(path[depth + 1], int) else 1
    return path_text(path, depth + 1)


def _in_json(top: s.Block, existing: s.Expr | None, entry: str, note: str) -> list[Splice]:
    if existing:
        return [json_splice.add_item(existing, json_splice.literal(entry, template=False))]
    if lifecycle := next(iter(top.nested("lifecycle")), None):
        return [json_splice.add_member(lifecycle, "ignore_changes", [entry], template=False)]
    content = ({"//": note} if note else {}) | {"ignore_changes": [entry]}
    return [json_splice.add_member(top, "lifecycle", content, template=False)]


def _in_native(top: s.Block, existing: s.Sequence | None, entry: str, note: str) -> list[Splice]:
    if existing:
        return add_to_collection(existing, entry, note)
    lines = [*comment(note), f"ignore_changes = [{entry}]"]
    if lifecycle := next(iter(top.nested("lifecycle")), None):
        return [add_to_block(lifecycle, lines, as_attribute=True)]
    return [add_to_block(top, ["lifecycle {", *(INDENT + line for line in lines), "}"], as_attribute=False)]


def add_ignore(
    declaration: Declaration, path: AttrPath, note: str = "", *, legacy: bool = False, objects: Collection[int] = ()
) -> dict[str, str]:
    """The new text of the file that must change, if any must. The steps at `objects` go into object values."""
    if any(covers(ignored, path) for ignored in declaration.ignored):
        return {}
    # An override's list replaces the original's, so the one in force is the one to extend.
    existing = ignore_list(declaration)
    top = _holder(declaration, existing)
    entry = dotted(path) if legacy else _spelling(declaration, path, objects)
    if top.file.is_json:
        return {top.file.name: edited(top, _in_json(top, existing, entry, note))}
    return {top.file.name: edited(top, _in_native(top, existing, quote(entry) if legacy else entry, note))}
