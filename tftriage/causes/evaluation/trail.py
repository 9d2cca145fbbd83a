"""Provenance: the changing attributes that a value depends on, and the way from each.

Trails form a graph with shared parts, so a splat that N instances read is recorded once.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from tftriage.hcl.syntax import Node
from tftriage.model.address import Address, ModulePath
from tftriage.values.path import AttrPath


class Via:
    """What a trail passes through, as bits. Plain integers, because enum.Flag is slow in the hot path."""

    SPLAT = 1
    LOCAL = 2
    VARIABLE = 4
    OUTPUT = 8
    DATA = 16
    TEMPLATE = 32
    SPREAD = 64  # a function that makes its whole result depend on each element
    TRIGGER = 128
    DEPENDS_ON = 256
    SOURCE = 512
    KNOWN = 1024  # a source whose new value is known, and so may make no difference
    DOUBT = 2048  # more sources than may matter; trying each alone settles it
    GUESS = 4096  # passed through something that we cannot evaluate
    UNSEEN = 8192  # passed through source that we do not have
    VOLATILE = 16384  # timestamp(), uuid() and the like
    INFERRED = 32768  # a link that is likely, not certain

    @classmethod
    def names(cls, flags: int) -> list[str]:
        return [name.lower() for name in ("SPLAT", "LOCAL", "VARIABLE", "OUTPUT", "DATA") if flags & getattr(cls, name)]


class Step(NamedTuple):
    kind: int
    node: Node | None = None
    module: ModulePath = ()
    name: str = ""  # `local.ids`, or the function that spreads


class Trail:
    __slots__ = ("flags",)
    flags: int

    @property
    def parts(self) -> tuple[Trail, ...]:
        return ()


class Source(Trail):
    """A changing attribute. The empty path stands for the instance as a whole."""

    __slots__ = ("address", "path")

    def __init__(self, address: Address, path: AttrPath = (), *, known: bool = False) -> None:
        self.address, self.path = address, path
        self.flags = Via.SOURCE | (Via.KNOWN if known else 0) | (Via.DATA if address.mode == "data" else 0)


class Hop(Trail):
    __slots__ = ("inner", "step")

    def __init__(self, step: Step, inner: Trail | None = None) -> None:
        self.step, self.inner = step, inner
        self.flags = step.kind | (inner.flags if inner else 0)

    @property
    def parts(self) -> tuple[Trail, ...]:
        return (self.inner,) if self.inner else ()


class Merge(Trail):
    __slots__ = ("_parts",)

    def __init__(self, parts: tuple[Trail, ...]) -> None:
        self._parts, self.flags = parts, 0
        for part in parts:
            self.flags |= part.flags

    @property
    def parts(self) -> tuple[Trail, ...]:
        return self._parts


def merge(trails: Iterable[Trail | None]) -> Trail | None:
    parts = tuple(dict.fromkeys(filter(None, trails)))
    return Merge(parts) if len(parts) > 1 else parts[0] if parts else None


def flagged(trail: Trail | None, kind: int) -> Trail | None:
    return Hop(Step(kind), trail) if trail and not trail.flags & kind else trail


def has(trail: Trail | None, kinds: int) -> bool:
    return trail is not None and bool(trail.flags & kinds)


def sources(trail: Trail | None, most: int | None = None) -> list[Address]:
    """The instances that it starts from. Stops at the first past `most`."""
    found: dict[Address, None] = {}
    seen: set[Trail] = set()
    pending = [iter([trail] if trail else [])]
    while pending and (most is None or len(found) <= most):
        node = next(pending[-1], None)
        if node is None:
            pending.pop()
        elif isinstance(node, Source):
            found[node.address] = None
        elif node not in seen:
            seen.add(node)
            pending.append(iter(node.parts))
    return list(found)
