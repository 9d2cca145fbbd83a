"""The engine's numbers: binary floats of 512 bits, held here as the shortest decimal that reads back the same."""

import re
from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction
from typing import TypeAlias

Number: TypeAlias = int | Decimal

_BITS = 512
_MOST_DIGITS = 160  # enough to tell any two 512-bit mantissas apart
_LARGEST_EXPONENT = 1000
_DECIMAL = re.compile(r"[+-]?([0-9]++\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]{1,9})?")
_ENGINE_NUMBER = re.compile(r"[+-]?([Ii]nf|([0-9]++\.?[0-9]*|\.[0-9]+)([eEpP][+-]?[0-9]+)?)")


class Float64(Decimal):
    """The shortest spelling of a 64-bit float, as `log` and `pow` give. It is too short to calculate with."""


def _rounded(exact: Fraction) -> Fraction:
    """The nearest 512-bit float."""
    if not exact:
        return exact
    exponent = exact.numerator.bit_length() - exact.denominator.bit_length()
    if abs(exact) >= Fraction(2) ** exponent:
        exponent += 1
    scale = Fraction(2) ** (_BITS - exponent)
    return round(exact * scale) / scale


def binary_value(number: Number) -> Fraction:
    """Exactly what the engine holds for the number."""
    return Fraction(float(number)) if isinstance(number, Float64) else _rounded(Fraction(number))


def from_fraction(exact: Fraction) -> Number:
    target = _rounded(exact)
    if target.denominator == 1 and target.numerator.bit_length() <= _BITS:
        return target.numerator

    def with_digits(count: int) -> Decimal:
        return Context(prec=count).divide(Decimal(target.numerator), Decimal(target.denominator))

    low, high = 1, _MOST_DIGITS
    while low < high:
        middle = (low + high) // 2
        if _rounded(Fraction(with_digits(middle))) == target:
            high = middle
        else:
            low = middle + 1
    shortest = with_digits(low)
    return int(shortest) if shortest == shortest.to_integral_value() else shortest


def calculate(operation: Callable[[Fraction, Fraction], Fraction], left: Number, right: Number) -> Number:
    """Rounds where the engine does, so that `0.1 + 0.2` and `1 / 3 * 3` come out as they do there."""
    return from_fraction(operation(binary_value(left), binary_value(right)))


def is_exotic_number(text: str) -> bool:
    """Whether the engine reads it as a number though we do not: an infinity, a binary exponent, or a vast size."""
    return parse_number(text) is None and _ENGINE_NUMBER.fullmatch(text) is not None


def parse_number(text: str) -> Number | None:
    """The number in a string. None if the engine would refuse it, or if it is too large to work with."""
    if not _DECIMAL.fullmatch(text):
        return None
    number = Decimal(text)
    if abs(number.adjusted()) > _LARGEST_EXPONENT:
        return None
    return int(number) if number == number.to_integral_value() else number


def number_text(number: Number) -> str:
    return str(number) if isinstance(number, int) else format(number, "f").rstrip("0")
