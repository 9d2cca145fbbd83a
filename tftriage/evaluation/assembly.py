"""Putting the evaluated parts of a template or a `for` together."""

from itertools import takewhile
from unicodedata import normalize

from tftriage.evaluation.functions.signature import check_length
from tftriage.values.conversion import as_string
from tftriage.values.refinement import safe_prefix
from tftriage.values.trail import Trail, Via, merge, via
from tftriage.values.types import STRING
from tftriage.values.value import (
    Attributes,
    Elements,
    Invalid,
    Unknown,
    Value,
    opaque,
    undecided,
)

_LONGEST_PREFIX = 128  # bytes that the engine keeps of an unknown string's start


def concatenated(parts: list[Value]) -> Value:
    """The string that a template makes of its parts."""
    trail = merge(part.trail for part in parts)
    texts = [None if part.is_blank else as_string(part) for part in parts]
    known = [text for text in takewhile(lambda text: text is not None, texts) if text]
    check_length(sum(map(len, known)))
    text = normalize("NFC", "".join(known))
    if None not in texts:
        return Value(text, trail)
    if any(isinstance(part.data, Unknown) for part in parts):
        prefix = safe_prefix(text.encode(errors="replace")[:_LONGEST_PREFIX].decode(errors="ignore"))
        return Value(Unknown(STRING, not_null=True, prefix=prefix), trail)
    return opaque(*parts)


def undetermined(deciding: list[Value], parts: list[Value]) -> Value:
    """A collection whose length or keys depend on something blank."""
    if any(isinstance(value.data, Unknown) for value in deciding):
        return undecided(Unknown(), *deciding, *parts)
    return opaque(*deciding, *parts)


def keyed(rows: list[tuple[Value, Value]], shape: Trail | None, *, is_grouped: bool) -> Value:
    """The object that a `for` makes of its keys and values."""
    groups: dict[str, list[Value]] = {}
    for key, value in rows:
        groups.setdefault(as_string(key), []).append(value.also(via(key.trail, Via.CHOICE)))
    if is_grouped:
        return Value(Attributes({name: Value(Elements(group, shape)) for name, group in groups.items()}, shape))
    if len(groups) < len(rows):
        raise Invalid(shape)
    return Value(Attributes({name: group[0] for name, group in groups.items()}, shape, is_stable=True))
