"""The engine's types, and the one type that several can all be converted to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    DYNAMIC = "any"
    STRING = "string"
    NUMBER = "number"
    BOOL = "bool"
    LIST = "list"
    SET = "set"
    MAP = "map"
    TUPLE = "tuple"
    OBJECT = "object"


PRIMITIVES = frozenset({Kind.STRING, Kind.NUMBER, Kind.BOOL})
COLLECTIONS = frozenset({Kind.LIST, Kind.SET, Kind.MAP})
SEQUENCES = frozenset({Kind.LIST, Kind.SET, Kind.TUPLE})
MAPPINGS = frozenset({Kind.MAP, Kind.OBJECT})


class Type(NamedTuple):
    """A type, or a type constraint: only a constraint has `optional` attributes."""

    kind: Kind
    parts: tuple[Type, ...] = ()  # a collection's one element type, or the type of each element or attribute
    names: tuple[str, ...] = ()  # an object's attributes, sorted
    optional: frozenset[str] = frozenset()

    @property
    def element(self) -> Type:
        return self.parts[0]

    @property
    def attributes(self) -> dict[str, Type]:
        return dict(zip(self.names, self.parts, strict=True))

    @property
    def has_dynamic(self) -> bool:
        return self.kind is Kind.DYNAMIC or any(part.has_dynamic for part in self.parts)

    @property
    def without_optional(self) -> Type:
        return Type(self.kind, tuple(part.without_optional for part in self.parts), self.names)


DYNAMIC = Type(Kind.DYNAMIC)
STRING = Type(Kind.STRING)
NUMBER = Type(Kind.NUMBER)
BOOL = Type(Kind.BOOL)


def list_of(element: Type) -> Type:
    return Type(Kind.LIST, (element,))


def set_of(element: Type) -> Type:
    return Type(Kind.SET, (element,))


def map_of(element: Type) -> Type:
    return Type(Kind.MAP, (element,))


def tuple_of(elements: Iterable[Type]) -> Type:
    return Type(Kind.TUPLE, tuple(elements))


def object_of(attributes: Mapping[str, Type], optional: Iterable[str] = ()) -> Type:
    names = tuple(sorted(attributes))
    return Type(Kind.OBJECT, tuple(attributes[name] for name in names), names, frozenset(optional))


def unify(types: Iterable[Type]) -> Type | None:
    """The type that all of these convert to, or None if there is none."""
    distinct = list(dict.fromkeys(types))
    if len(distinct) <= 1:
        return distinct[0] if distinct else DYNAMIC
    concrete = [each for each in distinct if each.kind is not Kind.DYNAMIC]
    kinds = {each.kind for each in concrete}
    if kinds <= PRIMITIVES:
        if len(kinds) == 1:
            return concrete[0]
        return STRING if Kind.STRING in kinds else None
    if len(concrete) < len(distinct):
        return DYNAMIC  # the engine leaves a structure beside `any` undecided
    if kinds <= MAPPINGS:
        return _unify_structures(concrete, Kind.OBJECT, Kind.MAP)
    if kinds <= SEQUENCES:
        is_set = Kind.SET in kinds and Kind.LIST not in kinds
        return _unify_structures(concrete, Kind.TUPLE, Kind.SET if is_set else Kind.LIST)
    return None


def _unify_structures(types: list[Type], structure: Kind, collection: Kind) -> Type | None:
    """Structures of one outline unify part by part. Any others can only become a collection."""
    first = types[0]
    if all(
        each.kind is structure and (each.names, len(each.parts)) == (first.names, len(first.parts)) for each in types
    ):
        parts = []
        for column in zip(*(each.parts for each in types), strict=True):
            part = unify(column)
            if part is None:
                return None
            parts.append(part)
        return Type(structure, tuple(parts), first.names)
    element = unify(part for each in types for part in each.parts)
    return None if element is None else Type(collection, (element,))
