"""The body of a file. An edited version is read only where it differs, so that a small edit of a long file is cheap."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache, partial
from itertools import filterfalse
from typing import TypeAlias

import msgspec

from tftriage.hcl import syntax as s
from tftriage.hcl.edited_syntax import TextEdit, edited_expression
from tftriage.hcl.json_syntax import parse_json_body
from tftriage.hcl.structure import parse_body, parse_part

TopNode: TypeAlias = s.Block | s.Attribute

LONG_ITEM = 500  # characters. A shorter block or attribute is as quick to read again


class TopItem(msgspec.Struct, eq=False):
    """A top-level block or attribute, wherever it stands. The versions of a file share those that are not edited."""

    length: int
    type: str = ""  # empty for an attribute
    labels: list[str] = msgspec.field(default_factory=list)
    opening: int = 0  # from its start

    @classmethod
    def of(cls, node: TopNode) -> TopItem:
        if isinstance(node, s.Attribute):
            return cls(node.end - node.start)
        return cls(node.end - node.start, node.type, node.labels, node.opening - node.start)


class _KnownBlock(s.Block, dict=True):
    """A top-level block whose text has been read before, in another version of its file. It is read again on demand."""

    @cached_property
    def _read(self) -> s.Block:
        return parse_body(self.file, self.start, self.end).blocks[0]

    @cached_property  # type: ignore[misc]
    def attributes(self) -> dict[str, s.Attribute]:  # type: ignore[override]
        return self._read.attributes

    @cached_property  # type: ignore[misc]
    def blocks(self) -> list[s.Block]:  # type: ignore[override]
        return self._read.blocks


def _read_value(file: s.SourceFile, start: int, end: int) -> s.Expr:
    (attribute,) = parse_body(file, start, end).attributes.values()
    return attribute.value


def _unedited(node: TopNode, edit: TextEdit) -> TopNode:
    """A block or an attribute that lies before an edit or after it. It is read again on demand."""
    file, start, end = edit.span_of(node)
    if isinstance(node, s.Block):
        return _KnownBlock(file, start, end, node.type, node.labels, node.opening + start - node.start)
    return s.Attribute(file, start, end, node.name, partial(_read_value, file, start, end))


def _edited(node: TopNode, edit: TextEdit) -> TopNode | None:
    """A block or an attribute with an edit inside one expression. None if it has to be read again."""
    if isinstance(node, s.Attribute):
        # Parsing waits until a value is asked for, so a tree is only taken over where that costs little.
        is_small_edit = node.end - node.start >= LONG_ITEM and edit.length < (node.end - node.start) / 2
        value = edited_expression(node.value, edit) if is_small_edit and node.is_read else None
        if value:
            return s.attribute_of(s.Node(*edit.span_of(node)), node.name, value)
        file, start, end = edit.span_of(node)
        part = parse_part(file, start, end)
        read = part.attributes.get(node.name) if part else None
        return read if read and (read.start, read.end) == (start, end) else None
    parts: list[TopNode] = [*node.attributes.values(), *node.blocks]
    around = next(filter(edit.is_inside, parts), None)
    inner = _edited(around, edit) if around else None
    if inner is None:
        return None
    parts = [inner if part is around else _unedited(part, edit) for part in parts]
    attributes = {part.name: part for part in parts if isinstance(part, s.Attribute)}
    blocks = [part for part in parts if isinstance(part, s.Block)]
    return s.Block(*edit.span_of(node), node.type, node.labels, node.opening, attributes, blocks)


class FileBody(s.Block, dict=True):
    """One version of a file. What it has in common with the version that it was made from is read on demand."""

    items: list[TopItem] = msgspec.field(default_factory=list)
    starts: list[int] = msgspec.field(default_factory=list)
    nodes: dict[TopItem, TopNode] = msgspec.field(default_factory=dict)  # of the items that have been read

    @classmethod
    def of(cls, whole: s.Block) -> FileBody:
        body = cls(whole.file, whole.start, whole.end, whole.type, whole.labels, whole.opening)
        body._append(whole)
        vars(body).update(attributes=whole.attributes, blocks=whole.blocks)
        return body

    def _append(self, part: s.Block) -> None:
        nodes: list[TopNode] = [*part.blocks, *part.attributes.values()]
        for node in sorted(nodes, key=lambda each: each.start):
            self.items.append(item := TopItem.of(node))
            self.starts.append(node.start)
            self.nodes[item] = node

    @cached_property
    def _start_of(self) -> dict[TopItem, int]:
        return dict(zip(self.items, self.starts, strict=True))

    @cached_property
    def _item_of(self) -> dict[TopNode, TopItem]:
        return {self.node(item): item for item in self.items}

    def node(self, item: TopItem) -> TopNode:
        if item not in self.nodes:
            start = self._start_of[item]
            end = start + item.length
            if item.type:
                self.nodes[item] = _KnownBlock(self.file, start, end, item.type, item.labels, start + item.opening)
            else:
                (self.nodes[item],) = parse_body(self.file, start, end).attributes.values()
        return self.nodes[item]

    @cached_property  # type: ignore[misc]
    def attributes(self) -> dict[str, s.Attribute]:  # type: ignore[override]
        return {node.name: node for node in map(self.node, self.items) if isinstance(node, s.Attribute)}

    @cached_property  # type: ignore[misc]
    def blocks(self) -> list[s.Block]:  # type: ignore[override]
        return [node for node in map(self.node, self.items) if isinstance(node, s.Block)]

    def counterpart(self, node: TopNode, other: FileBody) -> TopNode | None:
        """A top-level node of another version, as it stands in this one. None if it is edited or gone."""
        item = other._item_of[node]
        return self.node(item) if item in self._start_of else None

    def not_in(self, other: FileBody | None) -> list[TopNode]:
        """The top-level nodes that another version may lack, in order."""
        return [self.node(item) for item in self.items_not_in(other)]

    def items_not_in(self, other: FileBody | None) -> list[TopItem]:
        return list(filterfalse(other._start_of.__contains__, self.items) if other else self.items)

    def with_text(self, text: str) -> FileBody:
        """Another version. The items that both begin or end with are not read. Raises SyntaxProblem."""
        old, file = self.file.text, s.SourceFile(self.file.name, text)
        if text == old:
            return self
        if file.is_json:
            return _parse_whole(file)
        shift, places = len(text) - len(old), range(len(self.items))

        def is_past_head(place: int) -> bool:
            # With the line break after it, so that nothing can have been added to an attribute's value.
            end = self.starts[place] + self.items[place].length
            return not (old.startswith(("\n", "\r\n"), end) and text.startswith(old[: old.index("\n", end) + 1]))

        head = bisect_left(places, True, key=is_past_head)
        start = self.starts[head - 1] + self.items[head - 1].length if head else 0

        def is_in_tail(place: int) -> bool:
            # With the line break before it, so that it cannot have become part of a comment.
            return self.starts[place] + shift > start and text.endswith("\n" + old[self.starts[place] :])

        tail = bisect_left(places, True, head, key=is_in_tail)
        middle = self._with_edited_item(head, file) if tail == head + 1 else None
        middle = middle or parse_part(file, start, self.starts[tail] + shift if tail < len(places) else len(text))
        if middle is None:
            return _parse_whole(file)
        body = FileBody(file, 0, len(text), "", [], -1, items=self.items[:head], starts=self.starts[:head])
        body._append(middle)
        body.items += self.items[tail:]
        body.starts += [old_start + shift for old_start in self.starts[tail:]]
        return body

    def _with_edited_item(self, place: int, file: s.SourceFile) -> s.Block | None:
        """A body that holds a long item as it stands in another version, if the two differ only inside that."""
        if self.items[place].length < LONG_ITEM:
            return None
        node, edit = self.node(self.items[place]), TextEdit.between(self.file.text, file)
        edited = _edited(node, edit) if edit.is_inside(node) else None
        if isinstance(edited, s.Attribute):
            return s.Block(file, edited.start, edited.end, "", [], -1, attributes={edited.name: edited})
        return edited and s.Block(file, edited.start, edited.end, "", [], -1, blocks=[edited])


def _parse_whole(file: s.SourceFile) -> FileBody:
    try:
        return FileBody.of(
            parse_json_body(file, variables=".tfvars" in file.name) if file.is_json else parse_body(file)
        )
    except RecursionError:
        raise s.SyntaxProblem(file, 0, "nested too deeply") from None


@lru_cache(maxsize=4096)
def parse_file(name: str, text: str) -> FileBody:
    """Raises SyntaxProblem. For a file of an edited configuration, `Configuration.body_of` is quicker."""
    return _parse_whole(s.SourceFile(name, text))


class EditedAttributes(Mapping[str, s.Attribute]):
    """The attributes of an edited file. Looking one up reads no other."""

    def __init__(self, unedited: FileBody, body: FileBody) -> None:
        self._unedited, self._body = unedited, body
        self._new = {node.name: node for node in body.not_in(unedited) if isinstance(node, s.Attribute)}

    def __getitem__(self, name: str) -> s.Attribute:
        found = self._new.get(name) or self._body.counterpart(self._unedited.attributes[name], self._unedited)
        if not isinstance(found, s.Attribute):
            raise KeyError(name)
        return found

    def __iter__(self) -> Iterator[str]:
        return iter(self._body.attributes)

    def __len__(self) -> int:
        return len(self._body.attributes)
