"""Converting a value to a type, as the engine does for variables, function arguments and the arms of a conditional."""

from decimal import Decimal

from tftriage.values.numbers import Number, is_exotic_number, number_text, parse_number
from tftriage.values.plain import UNKNOWN
from tftriage.values.refinement import refined, size_range
from tftriage.values.sets import make_set
from tftriage.values.trail import Via, via
from tftriage.values.types import (
    BOOL,
    COLLECTIONS,
    DYNAMIC,
    MAPPINGS,
    NUMBER,
    PRIMITIVES,
    SEQUENCES,
    STRING,
    Type,
    TypeKind,
    element_type,
    is_convertible,
    list_of,
    resolved,
    unify,
)
from tftriage.values.value import (
    Attributes,
    Container,
    Elements,
    Invalid,
    NotComputed,
    Null,
    Opaque,
    Unknown,
    Value,
    opaque,
)

_PRIMITIVE_TYPES = {str: STRING, bool: BOOL, int: NUMBER}
_TRUTH = {"true": True, "1": True, "false": False, "0": False}


def convert(value: Value, wanted: Type) -> Value:
    """Raises Invalid if the engine would refuse. An opaque value is taken to fit."""
    data = value.data
    if _PRIMITIVE_TYPES.get(type(data)) is wanted or wanted.kind is TypeKind.DYNAMIC or isinstance(data, Opaque):
        return value
    if isinstance(data, (Null, Unknown)):
        return _valueless_as(value, data, wanted)
    if isinstance(data, Elements) and wanted.kind in SEQUENCES:
        return _sequence_as(value, data, wanted)
    if isinstance(data, Attributes) and wanted.kind in MAPPINGS:
        return _mapping_as(value, data, wanted)
    if isinstance(data, Container) or wanted.kind not in PRIMITIVES:
        raise Invalid(value.trail)
    return _primitive_as(value, data, wanted)


def _primitive_as(value: Value, data: bool | Number | str, wanted: Type) -> Value:
    if value.type == wanted:
        return value
    converted: bool | Number | str | None = None
    if isinstance(data, str):
        converted = parse_number(data) if wanted.kind is TypeKind.NUMBER else _TRUTH.get(data)
    elif wanted.kind is TypeKind.STRING:
        converted = str(data).lower() if isinstance(data, bool) else number_text(data)
    if converted is None:
        if wanted.kind is TypeKind.NUMBER and isinstance(data, str) and is_exotic_number(data):
            return opaque(value, operation="number")
        raise Invalid(value.trail)
    return Value(converted, value.trail)


def _valueless_as(value: Value, data: Null | Unknown, wanted: Type) -> Value:
    """Of a null or an unknown, only the type is converted."""
    if data.type == wanted:
        return value
    if not is_convertible(data.type, wanted):
        raise Invalid(value.trail)
    result = resolved(wanted, data.type)
    if isinstance(data, Null):
        return value.with_data(Null(result, data.is_loose and result.has_dynamic))
    if result.kind not in COLLECTIONS or data.type.kind is TypeKind.DYNAMIC:
        return value.with_data(Unknown(result, data.not_null))
    least, most = size_range(value)
    if result.kind is TypeKind.SET and least:
        least = 1  # members may turn out equal
    return refined(Unknown(result, data.not_null, least=least or None, most=most), value.trail)


def has_loose_type(value: Value) -> bool:
    """Whether the engine's type for it may differ from ours. It often has one for an unknown where we do not."""
    return value.has_loose or (value.blank is UNKNOWN and value.type.has_dynamic)


def _collected(data: Elements | Attributes, wanted: Type) -> tuple[list[Value], Type]:
    """The contents as the elements of the collection `wanted`, and the one type that they then have."""
    items = list(data.contents())
    if not items:
        if not is_convertible(data.type, wanted):
            raise Invalid(data.shape)
        return items, resolved(wanted, data.type).element
    if not wanted.element.has_dynamic:
        return [convert(item, wanted.element) for item in items], wanted.element.without_optional
    try:
        items, element = _of_one_type(items, wanted)
    except Invalid:
        if not any(map(has_loose_type, items)):
            raise
        # The engine knows their real types, which may well fit.
        return [convert(item, wanted.element) for item in items], wanted.element.without_optional
    if element in (NUMBER, BOOL) and data.has_opaque:
        # If an opaque one is a string, then so are the others.
        return [item if item.is_blank else opaque(item, operation="element") for item in items], DYNAMIC
    return items, element


def _of_one_type(items: list[Value], wanted: Type) -> tuple[list[Value], Type]:
    """Converts the elements, and then replaces each `any` by a type that all of them share."""
    element = element_type((item.type for item in items), wanted)
    if element is None:
        raise Invalid
    items = [item if item.type == element else convert(item, element) for item in items]
    if len({item.type for item in items}) > 1 and wanted.kind is not TypeKind.SET:
        element = unify(item.type for item in items)
        if element is None:
            raise Invalid
        items = [convert(item, element) for item in items]
    types = {item.type for item in items} - {DYNAMIC}
    if len(types) > 1:
        raise Invalid
    element = types.pop() if types else DYNAMIC
    return [convert(item, element) if item.kind is TypeKind.DYNAMIC else item for item in items], element


def _sequence_as(value: Value, data: Elements, wanted: Type) -> Value:
    if wanted.kind is TypeKind.TUPLE:
        if data.kind is not TypeKind.TUPLE or len(data.items) != len(wanted.parts):
            raise Invalid(value.shape)
        items = [convert(item, part) for item, part in zip(data.items, wanted.parts, strict=True)]
        return value.with_data(Elements(items, data.shape, is_stable=data.is_stable, is_loose=data.is_loose))
    if data.kind is wanted.kind and not data.is_loose and wanted.element in (data.element_type, DYNAMIC):
        return value
    if wanted.kind is TypeKind.LIST and not data.has_known_length:
        if not is_convertible(data.type, wanted):
            raise Invalid(value.trail)
        return Value(Unknown(list_of(data.element_type)), via(value.deep, Via.CHOICE))
    if wanted not in data.conversions:
        items, element = _collected(data, wanted)
        if wanted.kind is TypeKind.SET:
            data.conversions[wanted] = make_set(items, element, data.shape)
        else:
            is_loose = data.is_loose and not items and element.has_dynamic  # no element tells its type
            converted = Elements(items, data.shape, TypeKind.LIST, element, is_stable=data.is_stable, is_loose=is_loose)
            data.conversions[wanted] = Value(converted)
    return value.part(data.conversions[wanted])


def _mapping_as(value: Value, data: Attributes, wanted: Type) -> Value:
    if wanted not in data.conversions:
        if wanted.kind is TypeKind.OBJECT:
            fields = {name: _attribute_as(value, data, name, wanted) for name in wanted.names}
            data.conversions[wanted] = Value(Attributes(fields))
        elif data.is_complete:
            items, element = _collected(data, wanted)
            fields = dict(zip(data.fields, items, strict=True))
            is_loose = data.is_loose and not items and element.has_dynamic
            converted = Attributes(
                fields, data.shape, TypeKind.MAP, element, is_stable=data.is_stable, is_loose=is_loose
            )
            data.conversions[wanted] = Value(converted)
        else:
            return opaque(value, operation="map")
    return value.part(data.conversions[wanted])


def _attribute_as(value: Value, data: Attributes, name: str, wanted: Type) -> Value:
    attribute_type = wanted.parts[wanted.names.index(name)]
    given = data.get(name)
    if given is not None:
        return convert(Value(data).picked(given), attribute_type)
    if name not in wanted.optional:
        raise Invalid(value.shape)
    return Value(Null(attribute_type.without_optional), via(data.shape, Via.CHOICE))


def as_string(value: Value) -> str:
    """The string that a known value converts to. Like each `as_` function here, it raises Invalid for null."""
    data = value.data if isinstance(value.data, str) else convert(value, STRING).data
    if not isinstance(data, str):
        raise Invalid(value.trail)
    return data


def as_number(value: Value) -> Number:
    data = convert(value, NUMBER).data
    if isinstance(data, Opaque) and not value.is_blank:
        raise NotComputed
    if not isinstance(data, (int, Decimal)):
        raise Invalid(value.trail)
    return data


def as_integer(value: Value) -> int:
    number = as_number(value)
    if not isinstance(number, int):
        raise Invalid(value.trail)
    return number


def as_bool(value: Value) -> bool:
    data = convert(value, BOOL).data
    if not isinstance(data, bool):
        raise Invalid(value.trail)
    return data
