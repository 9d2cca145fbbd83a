"""Secrets that are written out in the configuration."""

from collections.abc import Iterator

from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.hcl.module import Module
from tftriage.masking.secrets import is_secret_name
from tftriage.values.plain import Plain


def _constants(expr: s.Expr | None, module: Module, depth: int = 0) -> Iterator[Plain]:
    """The whole values that it can have, as far as they are written out."""
    if expr is None:
        return
    expr = s.ungrouped(expr)
    parts: list[s.Expr] = []
    if isinstance(expr, s.Literal):
        yield expr.value
    elif isinstance(expr, s.Mapping):
        parts = [pair.value for pair in expr.pairs]
    elif isinstance(expr, s.Sequence):
        parts = expr.items
    elif isinstance(expr, s.Conditional):
        parts = [expr.if_true, expr.if_false]
    elif isinstance(expr, s.GetAttr) and expr.target.text == "local" and expr.name in module.locals and depth < 8:
        yield from _constants(module.locals[expr.name].value, module, depth + 1)
    for part in parts:
        yield from _constants(part, module, depth)


def secret_variables(module: Module) -> list[str]:
    return [
        name
        for name, variable in module.variables.items()
        if variable.body.constant("sensitive") or variable.body.constant("ephemeral")
    ]


def _written_out(block: s.Block, module: Module) -> Iterator[Plain]:
    if block.type == "variable" and block.labels and is_secret_name(block.labels[0]):
        yield from _strings(block.value("default"))
    if block.type == "output" and block.constant("sensitive"):
        yield from _constants(block.value("value"), module)
    for attribute in block.attributes.values():
        if is_secret_name(attribute.name):
            yield from _strings(attribute.value)
        if "sensitive" in attribute.text:
            for call in attribute.value.walk():
                if isinstance(call, s.Call) and call.name == "sensitive" and call.arguments:
                    yield from _constants(call.arguments[0], module)
    for nested in block.blocks:
        yield from _written_out(nested, module)


def _strings(expr: s.Expr | None) -> list[str]:
    return [expr.value] if isinstance(expr, s.Literal) and isinstance(expr.value, str) else []


def written_secrets(
    config: Configuration, calls: tuple[str, ...], module: Module, var_files: tuple[str, ...]
) -> Iterator[Plain]:
    """The values of one module's sensitive variables and outputs, and whatever it assigns to a secret's name."""
    caller = config.module(calls[:-1]) if calls else None
    for name in secret_variables(module):
        yield from _constants(module.variables[name].body.value("default"), module)
        if caller:
            yield from _constants(caller.calls[calls[-1]].body.value(name), caller)
        elif name in config.assignments(var_files):
            yield from _constants(config.assignments(var_files)[name].value, module)
    for body in module.files.values():
        yield from _written_out(body, module)
