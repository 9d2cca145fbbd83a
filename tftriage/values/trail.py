"""Provenance: where a value comes from, and the way from there.

Trails form a graph with shared parts, so a splat that N instances read is recorded once. Their leaves, and the places
that their steps stand for, are defined in `evaluation/provenance.py`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache

import msgspec


class Via(StrEnum):
    """What a trail starts at or passes through."""

    CHANGE = "change"  # starts at an attribute that the plan changes
    KNOWN_CHANGE = "known change"  # and its new value is known, so it may make no difference further on
    INPUT = "input"  # starts at a literal, a variable, a file, a data source or a provider setting
    VOLATILE = "volatile"  # starts at timestamp(), uuid() or the like

    SPLAT = "splat"
    LOCAL = "local"
    VARIABLE = "variable"
    OUTPUT = "output"
    DATA = "data"
    TEMPLATE = "template"
    TRIGGER = "replace_triggered_by"
    DEPENDS_ON = "depends_on"

    FUNCTION = "function"  # a function or operator, which may give the same result for another argument
    SPREAD = "spread"  # a function that makes its whole result depend on each element
    CHOICE = "choice"  # a condition, key or length that decides which value is taken
    UNDECIDED = "undecided"  # a question about an unknown, which the engine may be able to answer
    OPAQUE = "opaque"  # something that we do not compute
    UNSEEN = "unseen"  # source that we do not have
    RESEMBLANCE = "resemblance"  # a link inferred from values or names that look alike


class Step(msgspec.Struct, frozen=True):
    kind: Via


class Trail:
    """A node of the graph. `kinds` gathers all that lies behind it."""

    __slots__ = ("kinds",)
    kinds: frozenset[Via]

    @property
    def parts(self) -> tuple[Trail, ...]:
        return ()

    @property
    def core(self) -> Trail:
        """Without the last steps on the way, so that all who read one shared value have the same."""
        return self


@cache
def _with_kind(kinds: frozenset[Via], kind: Via) -> frozenset[Via]:
    """A plan has a great many hops, and few combinations of kinds."""
    return kinds | {kind}


class Hop(Trail):
    """A trail that goes on through one more step."""

    __slots__ = ("inner", "step")

    def __init__(self, step: Step, inner: Trail | None = None) -> None:
        self.step, self.inner = step, inner
        self.kinds = _with_kind(inner.kinds if inner else frozenset(), step.kind)

    @property
    def parts(self) -> tuple[Trail, ...]:
        return (self.inner,) if self.inner else ()

    @property
    def core(self) -> Trail:
        trail: Trail = self
        while isinstance(trail, Hop) and trail.inner:
            trail = trail.inner
        return trail


class Merge(Trail):
    """Several trails that meet in one value."""

    __slots__ = ("_parts",)

    def __init__(self, parts: tuple[Trail, ...]) -> None:
        self._parts = parts
        kinds = parts[0].kinds
        for part in parts:
            if not part.kinds <= kinds:
                kinds |= part.kinds
        self.kinds = kinds

    @property
    def parts(self) -> tuple[Trail, ...]:
        return self._parts


def merge(trails: Iterable[Trail | None]) -> Trail | None:
    parts = tuple(filter(None, trails))
    if len(parts) > 1:
        parts = tuple(dict.fromkeys(parts))
    if len(parts) > 1:
        return Merge(parts)
    return parts[0] if parts else None


def via(trail: Trail | None, kind: Via) -> Trail | None:
    """The trail, noted as passing through `kind`. A value with no trail stays without one."""
    if trail is None or kind in trail.kinds:
        return trail
    return Hop(Step(kind), trail)


def passes(trail: Trail | None, *kinds: Via) -> bool:
    """Whether it starts at or passes through any of these."""
    return trail is not None and not trail.kinds.isdisjoint(kinds)


def walk(trail: Trail | None, kind: Via) -> Iterator[Trail]:
    """Each node that has `kind` behind it, once, depth first."""
    seen: set[Trail] = set()
    pending = [iter([trail] if trail else [])]
    while pending:
        node = next(pending[-1], None)
        if node is None:
            pending.pop()
        elif kind in node.kinds and node not in seen:
            seen.add(node)
            yield node
            pending.append(iter(node.parts))
