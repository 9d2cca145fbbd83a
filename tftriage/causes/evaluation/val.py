"""Values that carry their provenance, element by element."""

from __future__ import annotations

from collections.abc import Iterable

from tftriage.causes.evaluation.trail import Hop, Source, Step, Trail, Via, flagged, merge
from tftriage.hcl.syntax import Node
from tftriage.model.address import Address
from tftriage.values.path import AttrPath
from tftriage.values.plain import ELIDED, OPAQUE, UNKNOWN, Blank, Plain, as_number, holds, lookup


class Invalid(Exception):
    """The engine would report an error here, or `try` would move on."""


class Val:
    """`data` is a scalar, UNKNOWN, OPAQUE or a container. `trail` concerns the whole of it.

    `route` lists the hops that a container has passed. They are put on an element only when it is taken out.
    """

    __slots__ = ("data", "route", "trail")

    def __init__(self, data: Plain, trail: Trail | None = None, route: tuple[Step, ...] = ()) -> None:
        self.data, self.trail, self.route = data, trail, route

    def through(self, *steps: Step) -> Val:
        if isinstance(self.data, Container):
            return Val(self.data, _along(self.trail, steps), self.route + steps)
        return Val(self.data, _along(self.trail, steps)) if self.trail else self

    def also(self, trail: Trail | None) -> Val:
        return Val(self.data, merge((self.trail, trail)), self.route) if trail else self

    def part(self, element: Val) -> Val:
        return (element.through(*self.route) if self.route else element).also(self.trail)

    @property
    def shape(self) -> Trail | None:
        """What its length and keys depend on."""
        own = self.data.shape if isinstance(self.data, Container) else None
        return merge((self.trail, _along(own, self.route))) if own else self.trail

    @property
    def deep(self) -> Trail | None:
        """What any part of it depends on."""
        inner = self.data.deep if isinstance(self.data, Container) else None
        return merge((self.trail, _along(inner, self.route))) if inner else self.trail

    @property
    def plain(self) -> Plain:
        return self.data.plain if isinstance(self.data, Container) else self.data

    @property
    def blank(self) -> Blank | None:
        """UNKNOWN if any part is, else OPAQUE if any part is."""
        if isinstance(self.data, Container):
            return self.data.blank
        return self.data if isinstance(self.data, Blank) else None

    def elements(self) -> list[Val]:
        if not isinstance(self.data, Seq):
            raise Invalid
        return [self.part(item) for item in self.data.items]

    def members(self) -> dict[str, Val]:
        if not isinstance(self.data, Obj):
            raise Invalid
        return {key: self.part(item) for key, item in self.data.fields.items()}

    def pairs(self) -> list[tuple[Val, Val]]:
        """Keys and values in the order of a `for`."""
        if isinstance(self.data, Obj):
            return [(Val(key), item) for key, item in sorted(self.members().items())]
        return [(item if self.data.is_set else Val(n), item) for n, item in enumerate(self.elements())]


def _along(trail: Trail | None, steps: tuple[Step, ...]) -> Trail | None:
    for step in steps if trail else ():
        trail = Hop(step, trail)
    return trail


_UNSET: Plain = object()


class Container:
    shape: Trail | None = None
    _deep = _plain = _blank = _UNSET

    def _contents(self) -> Iterable[Val]:
        raise NotImplementedError

    def _as_plain(self) -> Plain:
        raise NotImplementedError

    @property
    def deep(self) -> Trail | None:
        if self._deep is _UNSET:
            self._deep = merge([*(item.deep for item in self._contents()), self.shape])
        trail: Trail | None = self._deep
        return trail

    @property
    def plain(self) -> Plain:
        if self._plain is _UNSET:
            self._plain = self._as_plain()
        return self._plain

    @property
    def blank(self) -> Blank | None:
        if self._blank is _UNSET:
            self._blank = worst_blank(self._contents())
        blank: Blank | None = self._blank
        return blank


class Seq(Container):
    def __init__(self, items: list[Val], shape: Trail | None = None, *, is_set: bool = False) -> None:
        self.items, self.shape, self.is_set = items, shape, is_set

    def _contents(self) -> Iterable[Val]:
        return self.items

    def _as_plain(self) -> Plain:
        return [item.plain for item in self.items]


class Obj(Container):
    nodes: dict[str, Node] | None = None  # only a block has them: where each of its arguments is written

    def __init__(self, fields: dict[str, Val], shape: Trail | None = None) -> None:
        self._fields, self.shape = fields, shape

    @property
    def fields(self) -> dict[str, Val]:
        return self._fields

    def get(self, name: str) -> Val | None:
        return self._fields.get(name) or self._fields.get(ELIDED)

    def _contents(self) -> Iterable[Val]:
        return self.fields.values()

    def _as_plain(self) -> Plain:
        return {key: item.plain for key, item in self.fields.items()}


NULL = Val(None)
HIDDEN = Val(OPAQUE)


def worst_blank(vals: Iterable[Val]) -> Blank | None:
    blanks = {val.blank for val in vals}
    return UNKNOWN if UNKNOWN in blanks else OPAQUE if OPAQUE in blanks else None


def collapsed(vals: list[Val], *more: Trail | None) -> Val:
    """The result of an operation that a blank operand keeps us from carrying out."""
    is_unknown = any(val.data is UNKNOWN for val in vals)
    trail = merge([*(val.deep for val in vals), *more])
    return Val(UNKNOWN, flagged(trail, Via.DOUBT)) if is_unknown else Val(OPAQUE, flagged(trail, Via.GUESS))


def constant(value: Plain) -> Val:
    if isinstance(value, dict):
        return Val(Obj({key: constant(item) for key, item in value.items()}))
    if isinstance(value, list):
        return HIDDEN if OPAQUE in value else Val(Seq([constant(item) for item in value]))
    if isinstance(value, Blank):
        return Val(UNKNOWN) if value is UNKNOWN else HIDDEN
    return Val(as_number(value) if isinstance(value, float) else value)


def observed(before: Plain, after: Plain, address: Address, path: AttrPath) -> Val:
    """An attribute as the plan has it. Only the parts that change get a trail."""
    if before == after:
        return constant(after)
    if isinstance(after, dict):
        fields = {key: observed(lookup(before, (key,)), item, address, (*path, key)) for key, item in after.items()}
        same_keys = isinstance(before, dict) and before.keys() == after.keys()
        return Val(Obj(fields, None if same_keys else Source(address, path, known=True)))
    if isinstance(after, list) and OPAQUE not in after:
        items = [observed(lookup(before, (n,)), item, address, (*path, n)) for n, item in enumerate(after)]
        same_length = isinstance(before, list) and len(before) == len(after)
        return Val(Seq(items, None if same_length else Source(address, path, known=True)))
    return Val(constant(after).data, Source(address, path, known=not holds(after)))
