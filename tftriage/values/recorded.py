"""Turning what JSON or a plan records into typed values."""

from decimal import Decimal

from tftriage.values.numbers import parse_number
from tftriage.values.plain import ELIDED, OPAQUE, UNKNOWN, Blank, Plain
from tftriage.values.trail import Trail
from tftriage.values.value import NULL, Attributes, Elements, Null, Opaque, Unknown, Value

_LOOSE_NULL = Value(Null(is_loose=True))


class Excerpt(Attributes):
    """A map or object of which plan text shows only some keys."""

    def __init__(self, fields: dict[str, Value], shape: Trail | None, name: str) -> None:
        super().__init__(fields, shape, is_stable=True, is_loose=True)
        self._name = name

    @property
    def is_complete(self) -> bool:
        return False

    def get(self, name: str) -> Value:
        return self._fields.get(name) or Value(Opaque(f"{self._name}.{name}"))


def from_plain(plain: Plain, *, is_loose: bool = False, name: str = "") -> Value:
    """Arrays become tuples, and JSON objects become objects.

    `is_loose` says that the engine may have had other types for them. `name` tells one hidden value from another.
    """
    if isinstance(plain, (str, int)):
        return Value(plain)
    if plain is None:
        return _LOOSE_NULL if is_loose else NULL
    if isinstance(plain, dict):
        fields = {key: from_plain(item, is_loose=is_loose, name=f"{name}.{key}") for key, item in plain.items()}
        if ELIDED in fields:
            return Value(Excerpt(fields, None, name))
        return Value(Attributes(fields, is_loose=is_loose))
    if isinstance(plain, list) and OPAQUE not in plain:
        return Value(Elements([from_plain(item, is_loose=is_loose, name=name) for item in plain], is_loose=is_loose))
    if plain is UNKNOWN:
        return Value(Unknown())
    if isinstance(plain, (float, Decimal)) and (number := parse_number(str(plain))) is not None:
        return Value(number)
    return Value(Opaque(f"{name} {plain.name if isinstance(plain, Blank) else plain!r}"))
