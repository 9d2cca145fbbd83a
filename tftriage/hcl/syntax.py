"""Our own syntax tree. Every node knows its exact span of characters."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property

import msgspec
from msgspec.structs import astuple

from tftriage.values.plain import Plain
from tftriage.values.value import Value


class SourceFile(msgspec.Struct, eq=False, dict=True):
    """The text that nodes point into."""

    name: str  # relative to the root module, with forward slashes; empty if the text is not the user's
    text: str
    problems: list[str] = msgspec.field(default_factory=list)  # the expressions in it that have turned out unreadable

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    @property
    def is_json(self) -> bool:
        return self.name.endswith(".json")


class SyntaxProblem(Exception):
    """Source that cannot be read. The message names the file and the line."""

    def __init__(self, file: SourceFile, offset: int, what: str = "syntax that cannot be read") -> None:
        super().__init__(f"{file.name}:{file.line_of(offset)}: {what}")


class Node(msgspec.Struct, eq=False):
    """A span of a file."""

    file: SourceFile
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.file.line_of(self.start)


class Constant(msgspec.Struct):
    """Where the evaluator keeps a value that is the same in every scope and for every engine."""

    value: Value | None = None


class Expr(Node, dict=True):
    """An expression. Its children are those of its fields that are expressions, in the order of the fields."""

    @cached_property
    def constant(self) -> Constant | None:
        """None unless it is made of literals and brackets alone."""
        if type(self) is Literal or (type(self) in DATA and all(child.constant for child in self.children)):
            return Constant()
        return None

    @cached_property
    def children(self) -> list[Expr]:
        found: list[Expr] = []
        for part in astuple(self)[len(Node.__struct_fields__) :]:
            if isinstance(part, list):
                found += [item for item in part if isinstance(item, Expr)]
            elif isinstance(part, Expr):
                found.append(part)
        return found

    @cached_property
    def free_names(self) -> frozenset[str]:
        """The names that it reads from outside itself."""
        if isinstance(self, Name):
            return frozenset({self.name})
        if isinstance(self, For):
            inner = frozenset().union(*(child.free_names for child in self.children[1:]))
            return self.collection.free_names | (inner - {self.key_name, self.value_name})
        return frozenset().union(*(child.free_names for child in self.children))

    def walk(self) -> Iterator[Expr]:
        pending: list[Expr] = [self]
        while pending:
            yield (node := pending.pop())
            pending.extend(reversed(node.children))


class Literal(Expr):
    value: Plain


class Name(Expr):
    name: str


class Group(Expr):
    """Parentheses, or a string that is one interpolation."""

    inner: Expr


class GetAttr(Expr):
    target: Expr
    name: str


class Index(Expr):
    target: Expr
    key: Expr


class Splat(Expr):
    target: Expr
    steps: list[str | Expr]  # attribute names and index keys, applied to each element
    is_full: bool = False  # written `[*]`, so that a splat after it applies to each element too


class Call(Expr):
    name: str
    arguments: list[Expr]
    expand_last: bool = False  # the last argument is followed by `...`


class Operation(Expr):
    operator: str
    operands: list[Expr]


class Conditional(Expr):
    condition: Expr
    if_true: Expr
    if_false: Expr


class Sequence(Expr):
    """`[a, b]`."""

    items: list[Expr]


class Pair(Expr):
    key: Expr
    value: Expr


class Mapping(Expr):
    """`{ a = b }`."""

    pairs: list[Pair]

    def find(self, key: str) -> Pair | None:
        """The pair with this literal key. Of several, the last is in force."""
        for pair in reversed(self.pairs):
            if isinstance(pair.key, Literal) and pair.key.value == key:
                return pair
        return None


DATA = frozenset({Literal, Sequence, Pair, Mapping})


class For(Expr):
    collection: Expr
    key_name: str  # empty if it binds only the value
    value_name: str
    key: Expr | None  # None if it makes a tuple
    value: Expr
    condition: Expr | None = None
    grouped: bool = False  # the value is followed by `...`


class Template(Expr):
    parts: list[Expr]


class Mentions(Expr):
    """An expression known only by what it refers to, as the plan JSON records it, or because it cannot be read."""

    references: list[Expr]
    problem: str = ""  # why it cannot be read


class Attribute(Node, dict=True):
    """`name = value`. The value is parsed when it is first asked for."""

    name: str
    read: Callable[[], Expr]

    @cached_property
    def value(self) -> Expr:
        return self.read()

    @property
    def is_read(self) -> bool:
        return "value" in vars(self)


def attribute_of(whole: Node, name: str, value: Expr) -> Attribute:
    """An attribute whose value has been read already."""
    return Attribute(whole.file, whole.start, whole.end, name, lambda: value)


class Block(Node):
    """A block, or with no type a file's body.

    In JSON, where only a provider's schema tells blocks from maps, unknown blocks are attributes.
    """

    type: str
    labels: list[str]
    opening: int  # the offset of `{`
    attributes: dict[str, Attribute] = msgspec.field(default_factory=dict)
    blocks: list[Block] = msgspec.field(default_factory=list)

    def value(self, name: str) -> Expr | None:
        attribute = self.attributes.get(name)
        return attribute.value if attribute else None

    def constant(self, name: str) -> Plain:
        value = self.value(name)
        return value.value if isinstance(value, Literal) else None

    def nested(self, name: str) -> list[Block]:
        return [block for block in self.blocks if block.type == name]

    def sets(self, argument: str) -> bool:
        """Whether the argument is written here, as an attribute or as nested blocks."""
        return argument in self.attributes or any(block.produces == argument for block in self.blocks)

    @property
    def produces(self) -> str:
        """The attribute that this nested block fills."""
        return self.labels[0] if self.type == "dynamic" and self.labels else self.type


def ungrouped(expr: Expr) -> Expr:
    while isinstance(expr, Group):
        expr = expr.inner
    return expr


def listed(expr: Expr | None) -> list[Expr]:
    """The items of a list that is written out. Anything else has none."""
    return expr.items if isinstance(expr, Sequence) else []


def traversal(expr: Expr) -> list[str | Expr] | None:
    """`a.b[c].d` as its names and index keys, or None if it does not start with a name."""
    steps: list[str | Expr] = []
    while not isinstance(expr := ungrouped(expr), Name):
        if isinstance(expr, GetAttr | Index):
            steps.append(expr.name if isinstance(expr, GetAttr) else expr.key)
        elif isinstance(expr, Splat):
            steps += reversed(expr.steps)
        else:
            return None
        expr = expr.target
    return [expr.name, *reversed(steps)]
