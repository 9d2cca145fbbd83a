"""JSON without loss: Terraform's numbers have any size and precision."""

import json
from decimal import Decimal
from typing import Any, NoReturn

import msgspec
import orjson

_DIGITS_AS_ZERO = bytes.maketrans(b"123456789.", b"0000000000")
_LONG_NUMBER = b"0" * 17
_ENCODER = msgspec.json.Encoder(decimal_format="number")


class NotFinite(ValueError):
    """`Infinity` or `NaN`, which some scripts write, though neither JSON nor Terraform has them."""


def _exact_fraction(text: str) -> float | Decimal:
    exact, rounded = Decimal(text), float(text)
    return rounded if Decimal(repr(rounded)) == exact else exact


def _refuse(word: str) -> NoReturn:
    raise NotFinite(word)


_EXACT = json.JSONDecoder(parse_float=_exact_fraction, parse_constant=_refuse)
_PARTS = msgspec.json.Decoder(float_hook=_exact_fraction)


def decode(data: bytes) -> Any:
    """Raises ValueError for anything that is not JSON."""
    # orjson is faster, but rounds long numbers and rejects lone surrogates.
    if _LONG_NUMBER not in data.translate(_DIGITS_AS_ZERO):
        try:
            return orjson.loads(data)
        except orjson.JSONDecodeError:
            pass
    return _EXACT.decode(data.decode("utf-8", "replace"))


def decode_part(part: msgspec.Raw) -> Any:
    """A value that was left raw in a larger document. None if it is absent."""
    try:
        return _PARTS.decode(part)
    except msgspec.DecodeError:
        return decode(bytes(part) or b"null")


def encode(value: Any, *, indent: int = 2) -> bytes:
    """Indented, or on one line if `indent` is 0."""
    try:
        return msgspec.json.format(_ENCODER.encode(value), indent=indent)
    except UnicodeEncodeError:  # a lone surrogate
        return json.dumps(value, indent=indent or None, default=float).encode()
