"""Converting a value to a type, as the engine does for variables, function arguments and the arms of a conditional."""

from dataclasses import replace
from decimal import Decimal

from tftriage.values.numbers import Number, number_text, parse_number
from tftriage.values.sets import make_set
from tftriage.values.trail import Via, via
from tftriage.values.types import BOOL, MAPPINGS, NUMBER, PRIMITIVES, SEQUENCES, STRING, Kind, Type, unify
from tftriage.values.value import (
    Attributes,
    Container,
    Elements,
    Invalid,
    Null,
    Opaque,
    Unknown,
    Value,
    opaque,
)

_TRUTH = {"true": True, "1": True, "false": False, "0": False}


def convert(value: Value, wanted: Type) -> Value:
    """Raises Invalid if the engine would refuse. An opaque value is taken to fit."""
    data = value.data
    if wanted.kind is Kind.DYNAMIC or isinstance(data, Opaque):
        return value
    if isinstance(data, Null):
        return value.holding(Null(wanted.without_optional))
    if isinstance(data, Unknown):
        return value.holding(_unknown_as(data, wanted, value))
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
        converted = parse_number(data) if wanted.kind is Kind.NUMBER else _TRUTH.get(data)
    elif wanted.kind is Kind.STRING:
        converted = str(data).lower() if isinstance(data, bool) else number_text(data)
    if converted is None:
        raise Invalid(value.trail)
    return Value(converted, value.trail)


def _unknown_as(unknown: Unknown, wanted: Type, value: Value) -> Unknown:
    have = unknown.type
    if have == wanted:
        return unknown
    if unify([Type(have.kind), Type(wanted.kind)]) is None:
        raise Invalid(value.trail)
    result = Unknown(_resolved(wanted.without_optional, have), unknown.not_null)
    if wanted.kind in PRIMITIVES or wanted.kind in (Kind.TUPLE, Kind.OBJECT) or have.kind is Kind.DYNAMIC:
        return result
    least, most = unknown.least, unknown.most
    if have.kind in (Kind.TUPLE, Kind.OBJECT):
        least = most = len(have.parts)
    if wanted.kind is Kind.SET and least:
        least = 1  # members may turn out equal
    return replace(result, least=least, most=most)


def _resolved(wanted: Type, have: Type) -> Type:
    """`list(any)` and the like, with the element type that the value brings."""
    if wanted.kind in (Kind.LIST, Kind.SET, Kind.MAP) and wanted.element.kind is Kind.DYNAMIC and have.parts:
        return Type(wanted.kind, (unify(have.parts) or wanted.element,))
    return wanted


def unified(items: list[Value], wanted: Type) -> tuple[list[Value], Type]:
    """The elements of a collection, converted to `wanted` and then, where that says `any`, to one type."""
    items = [convert(item, wanted) for item in items]
    if not items or not wanted.has_dynamic:
        return items, wanted.without_optional
    common = unify(item.type for item in items)
    if common is None:
        if any(has_loose_type(item) for item in items):
            return items, wanted.without_optional  # the engine knows their real types, which may well fit
        raise Invalid
    return [item if item.type == common else convert(item, common) for item in items], common


def has_loose_type(value: Value) -> bool:
    """Whether the engine's type for it may differ from ours."""
    data = value.data
    if isinstance(data, Container):
        return data.is_loose or any(has_loose_type(item) for item in data.contents())
    return isinstance(data, Opaque)


def _sequence_as(value: Value, data: Elements, wanted: Type) -> Value:
    if wanted.kind is Kind.TUPLE:
        if data.kind is not Kind.TUPLE or len(data.items) != len(wanted.parts):
            raise Invalid(value.shape)
        items = [convert(item, part) for item, part in zip(data.items, wanted.parts, strict=True)]
        return value.holding(Elements(items, data.shape, is_stable=data.is_stable))
    if data.kind is wanted.kind and not data.is_loose and wanted.element in (data.element_type, Type(Kind.DYNAMIC)):
        return value
    if wanted.kind is Kind.LIST and not data.has_known_length:
        return Value(Unknown(_resolved(wanted.without_optional, data.type)), via(value.deep, Via.CHOICE))
    if wanted not in data.conversions:
        items, element = unified(data.items, wanted.element)
        if not items and data.kind is not Kind.TUPLE:
            element = _resolved(Type(wanted.kind, (element,)), data.type).element
        if wanted.kind is Kind.SET:
            data.conversions[wanted] = make_set(items, element, data.shape)
        else:
            data.conversions[wanted] = Value(Elements(items, data.shape, Kind.LIST, element, is_stable=data.is_stable))
    return value.part(data.conversions[wanted])


def _mapping_as(value: Value, data: Attributes, wanted: Type) -> Value:
    if wanted not in data.conversions:
        if wanted.kind is Kind.OBJECT:
            fields = {name: _attribute_as(value, data, name, wanted) for name in wanted.names}
            data.conversions[wanted] = Value(Attributes(fields))
        elif data.is_complete:
            items, element = unified(list(data.fields.values()), wanted.element)
            if not items and data.kind is Kind.MAP:
                element = _resolved(Type(Kind.MAP, (element,)), data.type).element
            fields = dict(zip(data.fields, items, strict=True))
            data.conversions[wanted] = Value(
                Attributes(fields, data.shape, Kind.MAP, element, is_stable=data.is_stable)
            )
        else:
            return opaque(value, operation="map")
    return value.part(data.conversions[wanted])


def _attribute_as(value: Value, data: Attributes, name: str, wanted: Type) -> Value:
    kind = wanted.parts[wanted.names.index(name)]
    given = data.get(name)
    if given is not None:
        return convert(Value(data).picked(given), kind)
    if name not in wanted.optional:
        raise Invalid(value.shape)
    return Value(Null(kind.without_optional), via(data.shape, Via.CHOICE))


def as_string(value: Value) -> str:
    """The string that a known value converts to. These four raise Invalid for null."""
    data = value.data if isinstance(value.data, str) else convert(value, STRING).data
    if not isinstance(data, str):
        raise Invalid(value.trail)
    return data


def as_number(value: Value) -> Number:
    data = convert(value, NUMBER).data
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
