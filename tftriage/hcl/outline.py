"""The plan JSON's `configuration` as a module: it stands in for source that is missing or unreadable."""

import re
from itertools import pairwise

from tftriage.common.text import QUOTED, unquote
from tftriage.hcl import syntax as s
from tftriage.hcl.module import Module
from tftriage.values.plain import Plain

_NOWHERE = (s.SourceFile("", ""), 0, 0)
_STEP = re.compile(rf"([^.\[\]\"]+)|\[([0-9]{{1,9}})\]|\[({QUOTED})\]")
_META = {"count_expression": "count", "for_each_expression": "for_each", "expression": "value"}


def members(value: Plain, key: str) -> dict[str, dict[str, Plain]]:
    """The objects under `key`, skipping whatever has another shape."""
    found = value.get(key) if isinstance(value, dict) else None
    if not isinstance(found, dict):
        return {}
    return {name: item for name, item in found.items() if isinstance(item, dict)}


def _reference(text: str) -> s.Expr:
    expr: s.Expr | None = None
    for name, index, key in _STEP.findall(text):
        if expr is None:
            expr = s.Name(*_NOWHERE, name)
        elif name:
            expr = s.GetAttr(*_NOWHERE, expr, name)
        else:
            expr = s.Index(*_NOWHERE, expr, s.Literal(*_NOWHERE, unquote(key) if key else int(index)))
    return expr or s.Literal(*_NOWHERE, None)


def _strings(value: Plain) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def _expression(entry: dict[str, Plain]) -> s.Expr:
    if "constant_value" in entry:
        return s.Literal(*_NOWHERE, entry["constant_value"])
    # Each reference is followed by its own prefixes, which add nothing.
    texts = _strings(entry.get("references"))
    longest = [text for previous, text in pairwise(["", *texts]) if not previous.startswith((f"{text}.", f"{text}["))]
    return s.Mentions(*_NOWHERE, [_reference(text) for text in longest])


def _block(kind: str, labels: list[str], expressions: Plain) -> s.Block:
    block = s.Block(*_NOWHERE, kind, labels, 0)
    if not isinstance(expressions, dict):
        return block
    for name, entry in expressions.items():
        if isinstance(entry, dict) and entry.keys() <= {"constant_value", "references"}:
            block.attributes[name] = s.attribute_of(s.Node(*_NOWHERE), name, _expression(entry))
        else:
            items = entry if isinstance(entry, list) else [entry]
            block.blocks += [_block(name, [], item) for item in items]
    return block


def _declared(kind: str, labels: list[str], entry: dict[str, Plain]) -> s.Block:
    """The top-level block for an entry of the outline, with its meta-arguments."""
    block = _block(kind, labels, entry.get("expressions"))
    values = {name: _expression(entry[key]) for key, name in _META.items() if isinstance(entry.get(key), dict)}
    values |= {name: s.Literal(*_NOWHERE, entry[name]) for name in ("default", "source", "sensitive") if name in entry}
    if "depends_on" in entry:
        values["depends_on"] = s.Sequence(*_NOWHERE, [_reference(text) for text in _strings(entry["depends_on"])])
    block.attributes |= {name: s.attribute_of(s.Node(*_NOWHERE), name, value) for name, value in values.items()}
    return block


def outlined_resources(outline: Plain) -> dict[tuple[str, str, str], dict[str, Plain]]:
    entries = outline.get("resources") if isinstance(outline, dict) else None
    return {
        (str(entry.get("mode")), str(entry.get("type")), str(entry.get("name"))): entry
        for entry in (entries if isinstance(entries, list) else [])
        if isinstance(entry, dict) and entry.get("mode") != "ephemeral"
    }


def complete_from_outline(module: Module, outline: Plain) -> None:
    """Add whatever the plan records and the source lacks."""
    for (mode, kind, name), entry in outlined_resources(outline).items():
        if (mode, kind, name) not in module.resources:
            module.add_block(_declared("data" if mode == "data" else "resource", [kind, name], entry))
    sections = (
        ("module", "module_calls", module.calls),
        ("variable", "variables", module.variables),
        ("output", "outputs", module.outputs),
    )
    for kind, key, declared in sections:
        for name, entry in members(outline, key).items():
            if name not in declared:
                module.add_block(_declared(kind, [name], entry))
