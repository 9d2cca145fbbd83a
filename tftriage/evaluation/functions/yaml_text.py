"""`yamldecode` and `yamlencode`.

The engine's YAML library is a port of libyaml, so libyaml's events are the engine's. What a plain scalar means is
the engine's own affair, and is decided here.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tftriage.evaluation.functions.signature import MOST_ELEMENTS, Function, Parameter, text_value
from tftriage.values.conversion import as_string
from tftriage.values.numbers import parse_number
from tftriage.values.types import STRING
from tftriage.values.value import NULL, Attributes, Elements, Invalid, NotComputed, Value

if TYPE_CHECKING:
    from yaml import Event, Node, ScalarNode

_WORDS = {
    spelling: value
    for words, value in (("y yes true on", Value(True)), ("n no false off", Value(False)), ("~ null", NULL))
    for word in words.split()
    for spelling in (word, word.title(), word.upper())
} | {"": NULL}
_DECIMAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
# Other bases, digit separators, infinities and timestamps, which versions of the engine read differently.
_ODD = re.compile(
    r"[-+]?(0[xXoObB][0-9a-fA-F_]+|[0-9.][0-9._]*_[0-9._eE+-]*|\.(?i:inf|nan))|[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}([Tt ].*)?"
)
# The two libraries differ on which of the other characters need an escape.
_PRINTED_ALIKE = re.compile("[\t\n\r -~\xa1-\u2027\u202a-\ud7ff]*")
_UNTAGGED = "?"


def _plain_scalar(text: str) -> Value:
    if text in _WORDS:
        return _WORDS[text]
    if _DECIMAL.fullmatch(text):
        number = parse_number(text)
        if number is None:
            raise NotComputed
        return Value(number)
    if _DATE.fullmatch(text):
        from datetime import date

        try:
            return Value(f"{date.fromisoformat(text)}T00:00:00Z")
        except ValueError:
            raise NotComputed from None
    if _ODD.fullmatch(text):
        raise NotComputed
    return text_value(text)


class _Reader:
    """Turns the nodes of one document into values. An alias is read anew each time, so they are counted."""

    def __init__(self) -> None:
        self._count = 0

    def value(self, node: Node) -> Value:
        import yaml

        self._count += 1
        if self._count > MOST_ELEMENTS:
            raise NotComputed
        if isinstance(node, yaml.ScalarNode):
            return self._scalar(node)
        if node.tag != _UNTAGGED:
            raise NotComputed
        if isinstance(node, yaml.SequenceNode):
            return Value(Elements([self.value(item) for item in node.value]))
        fields: dict[str, Value] = {}
        for key, item in node.value:
            if key.value == "<<" and not key.style:
                merged = self.value(item).data
                if not isinstance(merged, Attributes):
                    raise NotComputed
                fields |= merged.fields
            else:
                fields[as_string(self.value(key))] = self.value(item)
        return Value(Attributes(fields))

    def _scalar(self, node: ScalarNode) -> Value:
        if node.tag != _UNTAGGED:
            raise NotComputed
        return text_value(node.value) if node.style else _plain_scalar(node.value)


def _yamldecode(source: Value) -> Value:
    import yaml

    class Loader(yaml.BaseLoader):
        """Leaves a node without a tag unless the text gives it one."""

        def resolve(self, kind: object, value: object, implicit: object) -> str:
            return _UNTAGGED

    try:
        documents = list(yaml.compose_all(as_string(source), Loader))
        if len(documents) > 1:
            raise Invalid
        if not documents:
            raise NotComputed  # null or an error, by the engine's version
        return _Reader().value(documents[0])
    except (yaml.YAMLError, RecursionError):
        raise NotComputed from None  # the engine's parser is not strict in just the same places


def _events(value: Value) -> Iterator[Event]:
    import yaml

    data = value.data
    if isinstance(data, Elements):
        yield yaml.SequenceStartEvent(None, None, True, flow_style=False)
        for item in data.items:
            yield from _events(item)
        yield yaml.SequenceEndEvent()
    elif isinstance(data, Attributes):
        yield yaml.MappingStartEvent(None, None, True, flow_style=False)
        for key, item in Value(data).pairs():
            yield from _events(key)
            yield from _events(item)
        yield yaml.MappingEndEvent()
    elif isinstance(data, str):
        if not _PRINTED_ALIKE.fullmatch(data) or data.endswith("\n\n") or data == "\n":
            raise NotComputed
        yield yaml.ScalarEvent(None, None, (True, True), data, style="|" if "\n" in data else '"')
    else:
        yield yaml.ScalarEvent(None, None, (True, True), "null" if value.is_null else as_string(value))


def _yamlencode(value: Value) -> Value:
    import yaml

    if not yaml.__with_libyaml__:
        raise NotComputed  # PyYAML's own emitter folds long lines in other places
    opening = [yaml.StreamStartEvent(), yaml.DocumentStartEvent()]
    closing = [yaml.DocumentEndEvent(), yaml.StreamEndEvent()]
    text = yaml.emit([*opening, *_events(value), *closing], Dumper=yaml.CDumper, allow_unicode=True)
    if not isinstance(value.data, (str, Elements, Attributes)):
        text = text.removesuffix("...\n") + "...\n"  # the engine marks the end of a lone plain scalar
    return Value(text)


FUNCTIONS = {
    "yamldecode": Function(_yamldecode, (Parameter(STRING),), not_null=False),
    "yamlencode": Function(_yamlencode, (Parameter(takes_null=True),), returns=STRING, not_null=False),
}
