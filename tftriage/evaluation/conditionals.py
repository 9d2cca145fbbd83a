"""The result of `condition ? a : b`, whose arms are converted to one type."""

from dataclasses import replace
from decimal import Decimal

from tftriage.values.conversion import convert, has_loose_type
from tftriage.values.numbers import Number
from tftriage.values.types import COLLECTIONS, DYNAMIC, Kind, Type, unify
from tftriage.values.value import Attributes, Elements, Invalid, Null, Unknown, Value, undecided


def _result_type(one: Value, other: Value) -> Type:
    for arm, rest in ((one, other), (other, one)):
        if arm.data == Null():
            return rest.type
    if Kind.DYNAMIC in (one.kind, other.kind):
        return DYNAMIC
    common = unify([one.type, other.type])
    if common is not None:
        return common
    if has_loose_type(one) or has_loose_type(other):
        return DYNAMIC  # the engine knows their real types, which may well fit
    raise Invalid


def converted_arm(taken: Value, other: Value) -> Value:
    """`true ? 1 : "x"` is a string."""
    if other.is_null and isinstance(taken.data, (Elements, Attributes)):
        return taken
    wanted = _result_type(taken, other)
    return taken if wanted == taken.type else convert(taken, wanted)


def _size_range(arm: Value) -> tuple[Number | None, Number | None]:
    """The bounds of a number, or of a collection's length."""
    data = arm.data
    if isinstance(data, Unknown):
        return data.least, data.most
    if isinstance(data, Elements):
        return (len(data.items) if data.has_known_length else 1), len(data.items)
    if isinstance(data, Attributes):
        return len(data.fields), len(data.fields)
    return (data, data) if isinstance(data, (int, Decimal)) else (None, None)


def _is_not_null(arm: Value) -> bool:
    return arm.data.not_null if isinstance(arm.data, Unknown) else not arm.is_null and not arm.is_blank


def unknown_choice(condition: Value, if_true: Value, if_false: Value) -> Value:
    """With an unknown condition, the engine keeps only what holds for both arms."""
    result = Unknown(_result_type(if_true, if_false))
    if if_true.is_null and if_false.is_null:
        return Value(Null(result.type))
    if result.type.kind is not Kind.DYNAMIC:
        result = replace(result, not_null=_is_not_null(if_true) and _is_not_null(if_false))
    has_size = result.type.kind is Kind.NUMBER or result.type.kind in COLLECTIONS
    if has_size and if_true.type == if_false.type:
        (one_least, one_most), (other_least, other_most) = _size_range(if_true), _size_range(if_false)
        if one_least is not None and other_least is not None:
            result = replace(result, least=min(one_least, other_least))
        if one_most is not None and other_most is not None:
            result = replace(result, most=max(one_most, other_most))
    if result.type.kind is Kind.NUMBER and result.not_null and result.least is not None and result.least == result.most:
        return Value(result.least)
    return undecided(result, condition, if_true, if_false)
