"""HCL's `==`, which compares types too. For what a provider may take to be the same, see `spelling.py`."""

from decimal import Decimal
from enum import Enum

from tftriage.values.conversion import has_loose_type
from tftriage.values.types import PRIMITIVES, Kind
from tftriage.values.value import Attributes, Container, Elements, Null, Opaque, Unknown, Value


class Equality(Enum):
    EQUAL = "equal"
    UNEQUAL = "unequal"
    UNKNOWN = "unknown"  # the engine cannot tell either
    OPAQUE = "opaque"  # the engine can tell, and we cannot


def equals(left: Value, right: Value) -> Equality:
    one, other = left.data, right.data
    if isinstance(one, Opaque) or isinstance(other, Opaque):
        return Equality.OPAQUE
    if isinstance(one, Unknown):
        return Equality.UNEQUAL if _rules_out(one, right) else Equality.UNKNOWN
    if isinstance(other, Unknown):
        return equals(right, left)
    if isinstance(one, Null) or isinstance(other, Null):
        return _verdict(left.is_null and right.is_null)
    if isinstance(one, Container) and isinstance(other, Container):
        return _containers_equal(left, right)
    return _verdict(left.kind is right.kind and one == other)


def _verdict(is_equal: bool) -> Equality:
    return Equality.EQUAL if is_equal else Equality.UNEQUAL


def _rules_out(unknown: Unknown, other: Value) -> bool:
    """Whether the unknown's type and refinements show that it cannot be `other`."""
    data = other.data
    if isinstance(data, Unknown):
        return False
    if isinstance(data, Null):
        return unknown.not_null
    if unknown.type.kind is Kind.DYNAMIC:
        return False
    is_primitive = unknown.type.kind in PRIMITIVES or other.kind in PRIMITIVES
    is_open = has_loose_type(other) or unknown.type.has_dynamic or other.type.has_dynamic
    if (is_primitive or not is_open) and unknown.type != other.type:
        return True
    if isinstance(data, str):
        return not data.startswith(unknown.prefix)
    if isinstance(data, Elements) and not data.has_known_length:
        return False
    size = data if isinstance(data, (int, Decimal)) else len(other.plain)
    is_below = unknown.least is not None and size < unknown.least
    return is_below or (unknown.most is not None and size > unknown.most)


def _containers_equal(left: Value, right: Value) -> Equality:
    is_loose = has_loose_type(left) or has_loose_type(right)
    if not is_loose and left.type != right.type:
        is_open = any(side.blank and side.type.has_dynamic for side in (left, right))
        if not is_open or left.kind is not right.kind:
            return Equality.UNEQUAL
    by_content = _contents_equal(left, right)
    if is_loose and by_content is Equality.EQUAL:
        return Equality.OPAQUE  # it depends on types that JSON has lost
    return by_content


def _contents_equal(left: Value, right: Value) -> Equality:
    one, other = left.data, right.data
    if isinstance(one, Elements) and isinstance(other, Elements):
        if one.kind is Kind.SET and (one.blank or other.blank):
            return Equality.UNKNOWN
        if len(one.items) != len(other.items):
            return Equality.UNEQUAL
        pairs = list(zip(one.items, other.items, strict=True))
    elif isinstance(one, Attributes) and isinstance(other, Attributes):
        if not (one.is_complete and other.is_complete):
            return Equality.OPAQUE
        if one.fields.keys() != other.fields.keys():
            return Equality.UNEQUAL
        pairs = [(one.fields[name], other.fields[name]) for name in sorted(one.fields)]
    else:
        return Equality.UNEQUAL
    # The engine stops at the first pair that is not known to be equal.
    verdicts = (equals(mine, theirs) for mine, theirs in pairs)
    return next((verdict for verdict in verdicts if verdict is not Equality.EQUAL), Equality.EQUAL)
