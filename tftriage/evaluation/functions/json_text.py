"""JSON as the engine writes and reads it."""

import json
import re
from typing import NoReturn

from tftriage.evaluation.functions.signature import DEEPEST_DOCUMENT, check_length, text_value
from tftriage.values.conversion import as_string
from tftriage.values.numbers import Number, parse_number
from tftriage.values.plain import Plain
from tftriage.values.value import NULL, Attributes, Elements, Invalid, NotComputed, Value

_UNSAFE_IN_HTML = re.compile("[<>&\u2028\u2029]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def _quoted(text: str) -> str:
    return _UNSAFE_IN_HTML.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(text, ensure_ascii=False))


def json_text(value: Value) -> str:
    """A wholly known value, with its keys sorted and no spaces."""
    data = value.data
    if isinstance(data, str):
        return _quoted(data)
    if isinstance(data, Elements):
        text = "[" + ",".join(map(json_text, data.items)) + "]"
    elif isinstance(data, Attributes):
        if not data.is_complete:
            raise NotComputed
        text = "{" + ",".join(f"{_quoted(name)}:{json_text(data.fields[name])}" for name in sorted(data.fields)) + "}"
    else:
        return "null" if value.is_null else as_string(value)
    check_length(len(text))
    return text


def _number(text: str) -> Number:
    number = parse_number(text)
    if number is None:
        raise NotComputed
    return number


def _refuse(text: str) -> NoReturn:
    raise Invalid


def _string(text: str) -> Value:
    return text_value(_SURROGATE.sub("\ufffd", text))


def _typed(parsed: Plain, depth: int = 0) -> Value:
    """A value from what `read_json` has parsed, where an object is a tuple of its pairs."""
    if depth > DEEPEST_DOCUMENT:
        raise NotComputed
    if isinstance(parsed, tuple):
        return _object(parsed, depth)
    if isinstance(parsed, list):
        return Value(Elements([_typed(item, depth + 1) for item in parsed]))
    if isinstance(parsed, str):
        return _string(parsed)
    return NULL if parsed is None else Value(parsed)


def _object(pairs: tuple[tuple[str, Plain], ...], depth: int) -> Value:
    fields: dict[str, Value] = {}
    for key, item in pairs:
        name, value = as_string(_string(key)), _typed(item, depth + 1)
        if name in fields and fields[name].type != value.type:
            raise NotComputed  # versions of the engine differ on a repeated key
        fields[name] = value
    return Value(Attributes(fields))


def read_json(text: str) -> Value:
    try:
        return _typed(
            json.loads(text, parse_int=_number, parse_float=_number, parse_constant=_refuse, object_pairs_hook=tuple)
        )
    except json.JSONDecodeError:
        raise Invalid from None
    except RecursionError:
        raise NotComputed from None
