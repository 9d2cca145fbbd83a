"""Telling one instance from the others that have its block's text, and giving each an expression of its own."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from tftriage.common.text import quote
from tftriage.hcl import syntax as s
from tftriage.hcl.parser import parse_expression
from tftriage.model.address import Key, key_condition


def key_reference(key: Key) -> str:
    return "each.key" if isinstance(key, str) else "count.index"


class InstanceSelector(NamedTuple):
    """Picks one instance. Each part is left out where no other instance has to be told from it."""

    variable: str = ""  # of the module, with a `value` that it has in no other call
    value: str = ""
    key: Key = None

    @property
    def condition(self) -> str:
        of_module = f"var.{self.variable} == {quote(self.value)}" if self.variable else ""
        return " && ".join(filter(None, [of_module, "" if self.key is None else key_condition(self.key)]))

    @property
    def steps(self) -> dict[str, str]:
        """The references that lead through a table to the instance's row, each with the value that it has there."""
        found = {f"var.{self.variable}": self.value} if self.variable else {}
        if self.key is not None:
            found[key_reference(self.key)] = str(self.key)
        return found


def _is_constant(text: str) -> bool:
    expr = parse_expression(s.SourceFile("", text), 0, len(text))
    return not expr.free_names and not any(isinstance(node, s.Call) for node in expr.walk())


def _table(rows: Mapping[tuple[str, ...], str]) -> str:
    """Maps within maps, on one line."""
    if () in rows:
        return rows[()]
    inner: dict[str, dict[tuple[str, ...], str]] = {}
    for path, text in rows.items():
        inner.setdefault(path[0], {})[path[1:]] = text
    return "{ " + ", ".join(f"{quote(key)} = {_table(each)}" for key, each in inner.items()) + " }"


def _looked_up(constants: Mapping[InstanceSelector, str], otherwise: str) -> str:
    """The table holds only constants, so the one error that `try` can hide is a missing row."""
    table = _table({tuple(selector.steps.values()): text for selector, text in constants.items()})
    indexes = "".join(f"[{reference}]" for reference in next(iter(constants)).steps)
    return f"try({table}{indexes}, {otherwise})"


def for_each_selected(expressions: Mapping[InstanceSelector, str], old: str | None) -> str:
    """An expression that is each one's own in the selected instances, and the `old` one in all others.

    Like instances share a table, since a chain of conditions costs each instance as much as there are instances.
    """
    alike: dict[Hashable, dict[InstanceSelector, str]] = {}
    for selector, text in expressions.items():
        alike.setdefault((*selector.steps, _is_constant(text) or text), {})[selector] = text
    result = old or "null"
    for group in alike.values():
        selector, text = next(iter(group.items()))
        if not selector.steps:
            result = text
        elif len(group) == 1:
            result = f"{selector.condition} ? {text} : {result}"
        elif _is_constant(text):
            result = _looked_up(group, result)
        else:
            result = f"{_looked_up(dict.fromkeys(group, 'true'), 'false')} ? {text} : {result}"
    return result
