"""Operators, indexing and conversions."""

import operator
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from tftriage.causes.evaluation.trail import Via, flagged, merge
from tftriage.causes.evaluation.val import Container, Invalid, Obj, Seq, Val, collapsed, worst_blank
from tftriage.values.plain import Blank, Plain, as_number, scalar_text

_NUMERIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: Decimal(left) / Decimal(right),
    "%": lambda left, right: abs(left) % abs(right) * (-1 if left < 0 else 1),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def number(value: Plain) -> int | Decimal:
    result = as_number(value)
    if result is None:
        raise Invalid
    return result


def whole(value: Plain) -> int:
    result = number(value)
    if not isinstance(result, int):
        raise Invalid
    return result


def string(value: Plain) -> str:
    if value is None or isinstance(value, Container | list | dict):
        raise Invalid
    return scalar_text(value)


def boolean(value: Plain) -> bool:
    if value not in (True, False, "true", "false", "1", "0"):  # numbers pass for Terraform 0.11's sake
        raise Invalid
    return value in (True, "true", "1")


def equal(left: Plain, right: Plain) -> bool:
    return bool(left == right) and isinstance(left, bool) == isinstance(right, bool)


def _apply(symbol: str, values: list[Plain]) -> Plain:
    if len(values) == 1:
        return not boolean(values[0]) if symbol == "!" else -number(values[0])
    if symbol in ("==", "!="):
        return equal(*values) == (symbol == "==")
    if symbol in ("&&", "||"):
        return (all if symbol == "&&" else any)(map(boolean, values))
    try:
        result = _NUMERIC[symbol](number(values[0]), number(values[1]))
    except ArithmeticError:
        raise Invalid from None
    return result if isinstance(result, bool) else number(result)


def operate(symbol: str, operands: list[Val]) -> Val:
    if symbol in ("&&", "||"):
        for operand in operands:
            if operand.data is (symbol == "||"):
                return operand
    if symbol in ("==", "!="):
        for operand, other in (operands, operands[::-1]):
            if other.data is None and isinstance(operand.data, Container):
                return Val(symbol == "!=", merge((operand.trail, other.trail)))
    return Val(
        worst_blank(operands) or _apply(symbol, [operand.plain for operand in operands]),
        flagged(merge(operand.deep for operand in operands), Via.DOUBT),
    )


def attribute(target: Val, name: str) -> Val:
    if isinstance(target.data, Blank):
        return target
    found = target.data.get(name) if isinstance(target.data, Obj) else None
    if found is None:
        raise Invalid
    return target.part(found)


def index(target: Val, key: Val) -> Val:
    if isinstance(key.data, Blank):
        return collapsed([key, target])
    if isinstance(target.data, Seq):
        position = whole(key.data)
        if not 0 <= position < len(target.data.items):
            raise Invalid
        found = target.part(target.data.items[position])
    else:
        found = attribute(target, string(key.data))
    return found.also(flagged(key.trail, Via.DOUBT))
