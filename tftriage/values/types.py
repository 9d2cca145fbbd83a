"""The engine's types, and the one type that several can all be converted to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property, lru_cache

import msgspec


class TypeKind(StrEnum):
    DYNAMIC = "any"
    STRING = "string"
    NUMBER = "number"
    BOOL = "bool"
    LIST = "list"
    SET = "set"
    MAP = "map"
    TUPLE = "tuple"
    OBJECT = "object"


PRIMITIVES = frozenset({TypeKind.STRING, TypeKind.NUMBER, TypeKind.BOOL})
COLLECTIONS = frozenset({TypeKind.LIST, TypeKind.SET, TypeKind.MAP})
SEQUENCES = frozenset({TypeKind.LIST, TypeKind.SET, TypeKind.TUPLE})
MAPPINGS = frozenset({TypeKind.MAP, TypeKind.OBJECT})
_COLLECTION_FOR = {TypeKind.TUPLE: TypeKind.LIST, TypeKind.OBJECT: TypeKind.MAP}
_PREFERRED = (
    TypeKind.STRING,
    TypeKind.NUMBER,
    TypeKind.BOOL,
    TypeKind.LIST,
    TypeKind.MAP,
    TypeKind.TUPLE,
    TypeKind.OBJECT,
    TypeKind.SET,
    TypeKind.DYNAMIC,
)


class Type(msgspec.Struct, frozen=True, cache_hash=True, dict=True):
    """A type, or a type constraint: only a constraint has `optional` attributes."""

    kind: TypeKind
    parts: tuple[Type, ...] = ()  # a collection's one element type, or the type of each element or attribute
    names: tuple[str, ...] = ()  # an object's attributes, sorted
    optional: frozenset[str] = frozenset()

    @property
    def element(self) -> Type:
        return self.parts[0]

    @property
    def attributes(self) -> dict[str, Type]:
        return dict(zip(self.names, self.parts, strict=True))

    @cached_property
    def has_dynamic(self) -> bool:
        return self.kind is TypeKind.DYNAMIC or any(part.has_dynamic for part in self.parts)

    @cached_property
    def without_optional(self) -> Type:
        if not self.parts:
            return self
        return Type(self.kind, tuple([part.without_optional for part in self.parts]), self.names)


DYNAMIC = Type(TypeKind.DYNAMIC)
STRING = Type(TypeKind.STRING)
NUMBER = Type(TypeKind.NUMBER)
BOOL = Type(TypeKind.BOOL)


def list_of(element: Type) -> Type:
    return Type(TypeKind.LIST, (element,))


def set_of(element: Type) -> Type:
    return Type(TypeKind.SET, (element,))


def map_of(element: Type) -> Type:
    return Type(TypeKind.MAP, (element,))


def tuple_of(elements: Iterable[Type]) -> Type:
    return Type(TypeKind.TUPLE, tuple(elements))


def object_of(attributes: Mapping[str, Type], optional: Iterable[str] = ()) -> Type:
    names = tuple(sorted(attributes))
    return Type(TypeKind.OBJECT, tuple(attributes[name] for name in names), names, frozenset(optional))


def conforms(have: Type, wanted: Type) -> bool:
    """Whether `have` is `wanted`, with anything in the places where that says `any`."""
    if wanted.kind is TypeKind.DYNAMIC:
        return True
    return _outline(have) == _outline(wanted) and all(map(conforms, have.parts, wanted.parts))


def _outline(whole: Type) -> tuple[TypeKind, tuple[str, ...], int]:
    """A type without the types of its parts."""
    return whole.kind, whole.names, len(whole.parts)


@lru_cache(maxsize=1024)
def is_convertible(have: Type, wanted: Type) -> bool:
    """Whether some value of the one type converts to the other."""
    if have == wanted or TypeKind.DYNAMIC in (have.kind, wanted.kind):
        return True
    if have.kind in PRIMITIVES or wanted.kind in PRIMITIVES:
        return {have.kind, wanted.kind} <= PRIMITIVES and TypeKind.STRING in (have.kind, wanted.kind)
    if (have.kind in MAPPINGS) != (wanted.kind in MAPPINGS):
        return False
    if wanted.kind is TypeKind.TUPLE:
        return _outline(have) == _outline(wanted) and all(map(is_convertible, have.parts, wanted.parts))
    if wanted.kind is TypeKind.OBJECT:
        given = _attributes_for(have, wanted)
        return all(
            is_convertible(given[name], part) if name in given else name in wanted.optional
            for name, part in wanted.attributes.items()
        )
    element = wanted.element if have.kind in COLLECTIONS else element_type(have.parts, wanted)
    return element is not None and all(is_convertible(part, element) for part in set(have.parts))


def _attributes_for(have: Type, wanted: Type) -> dict[str, Type]:
    """A map may have any key, though an optional attribute that its elements cannot fill is taken to be absent."""
    if have.kind is not TypeKind.MAP:
        return have.attributes
    return {
        name: have.element
        for name, part in wanted.attributes.items()
        if name not in wanted.optional or is_convertible(have.element, part)
    }


def element_type(parts: Iterable[Type], collection: Type) -> Type | None:
    """What the parts of a tuple or object become in a collection. None if it says `any` and they share no type."""
    if collection.element.kind is not TypeKind.DYNAMIC:
        return collection.element
    distinct = list(dict.fromkeys(parts))
    common = unify(distinct)
    if common == DYNAMIC and len(distinct) > 1 and collection.kind is not TypeKind.MAP:
        return None
    return common


def resolved(wanted: Type, have: Type) -> Type:
    """`wanted`, with each `any` in it replaced by what a value of type `have` brings."""
    if wanted.kind is TypeKind.DYNAMIC:
        return have
    if have.kind is TypeKind.DYNAMIC or not wanted.has_dynamic:
        return wanted.without_optional
    if wanted.kind in COLLECTIONS:
        return Type(wanted.kind, (resolved(wanted.element, unify(have.parts) or DYNAMIC),))
    if wanted.kind is TypeKind.TUPLE:
        return tuple_of(map(resolved, wanted.parts, have.parts))
    given = _attributes_for(have, wanted)
    return object_of({name: resolved(part, given.get(name, DYNAMIC)) for name, part in wanted.attributes.items()})


def unify(types: Iterable[Type]) -> Type | None:
    """The type that all of these convert to, or None if there is none."""
    distinct = tuple(dict.fromkeys(types))
    if len(distinct) <= 1:
        return distinct[0] if distinct else DYNAMIC
    return _unify_several(distinct)


@lru_cache(maxsize=1024)
def _unify_several(distinct: tuple[Type, ...]) -> Type | None:
    kinds = {each.kind for each in distinct} - {TypeKind.DYNAMIC}
    if len(kinds) == 1 and not kinds <= PRIMITIVES:
        # The engine leaves a structure beside `any` undecided.
        return DYNAMIC if DYNAMIC in distinct else _unify_alike(distinct)
    for structure, collection in _COLLECTION_FOR.items():
        if kinds == {structure, collection} and DYNAMIC not in distinct:
            gathered = _gathered([each for each in distinct if each.kind is structure], collection)
            common = gathered and unify([gathered, *(each for each in distinct if each.kind is collection)])
            if common:
                return common
    if {TypeKind.OBJECT, TypeKind.TUPLE} <= kinds:
        return None
    candidates = sorted(distinct, key=_preference)
    return next((wanted for wanted in candidates if all(is_convertible(have, wanted) for have in distinct)), None)


def _preference(candidate: Type) -> list[int]:
    """Of several types that the others convert to, the engine takes the one that loses least."""
    return [_PREFERRED.index(candidate.kind), *(rank for part in candidate.parts for rank in _preference(part))]


def _unify_alike(types: Sequence[Type]) -> Type | None:
    """Types of one kind. Structures of one outline unify part by part; any others can only become a collection."""
    first = types[0]
    if first.kind not in COLLECTIONS and all(_outline(each) == _outline(first) for each in types):
        parts = [unify(column) for column in zip(*(each.parts for each in types), strict=True)]
        if None in parts:
            return None
        return Type(first.kind, tuple(filter(None, parts)), first.names)
    return _gathered(types, _COLLECTION_FOR.get(first.kind, first.kind))


def _gathered(types: Sequence[Type], collection: TypeKind) -> Type | None:
    """The collection that can hold the parts of each of these."""
    parts = [part for each in types for part in each.parts]
    element = unify(parts) if parts else None
    if element is None:
        return None
    common = Type(collection, (element,))
    return common if all(is_convertible(each, common) for each in types) else None
