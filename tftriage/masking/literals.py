"""The literals that an expression's value is made of, however the expression is shaped."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tftriage.hcl import syntax as s
from tftriage.hcl.config import Calls, Configuration
from tftriage.hcl.module import Module
from tftriage.masking.names import is_frame

# These give back one of their arguments as it is.
_CHOOSING = frozenset({"sensitive", "nonsensitive", "coalesce", "try", "tostring", "tolist", "toset", "tomap", "merge"})
# The argument that only says where the value is.
_SELECTORS = {"lookup": 1, "element": 1, "file": 0, "filebase64": 0, "templatefile": 0, "regex": 0, "regexall": 0}


class FoundLiteral(NamedTuple):
    literal: s.Literal
    name: str  # of the variable, argument or key that it is given to
    is_whole: bool = True  # as against a part from which the value is computed
    is_nearby: bool = True  # as against behind a reference, where other values may share it


class ModuleScope(NamedTuple):
    """One module, and the way to what its variables are given."""

    config: Configuration
    calls: Calls
    module: Module
    var_files: tuple[str, ...]

    def values_of(self, variable: str) -> Iterator[tuple[s.Expr, "ModuleScope"]]:
        """Its default and every value that it is given, also those that are overridden."""
        if variable in self.module.variables and (default := self.module.variables[variable].body.value("default")):
            yield default, self
        if not self.calls:
            for file in (None, *self.config.automatic_variable_files, *self.var_files):
                if assignment := self.config.assignments([file] if file else []).get(variable):
                    yield assignment.value, self
        else:
            caller = self.config.module(self.calls[:-1])
            if caller and (given := caller.calls[self.calls[-1]].body.value(variable)):
                yield given, self._replace(calls=self.calls[:-1], module=caller)


def literals_of(expr: s.Expr, name: str, scope: ModuleScope) -> Iterator[FoundLiteral]:
    """Through locals and variables too. Conditions, keys and the names of files are no part of a value."""
    is_constant = not expr.free_names
    pending = [(expr, name, scope, True, True)]
    visited: set[tuple[s.Expr, bool]] = set()
    while pending:
        expr, name, scope, is_whole, is_nearby = pending.pop()
        if (expr, is_whole) in visited:
            continue
        visited.add((expr, is_whole))
        if isinstance(expr, s.Literal):
            if is_whole or is_constant or not is_frame(str(expr.value)):
                yield FoundLiteral(expr, name, is_whole, is_nearby)
        elif isinstance(expr, s.Pair):
            pending.append((expr.value, key_of(expr) or name, scope, is_whole, is_nearby))
        elif isinstance(expr, s.GetAttr | s.Index) and (steps := s.traversal(expr)):
            pending += [
                (each, name, where, is_whole and is_exact, False) for each, where, is_exact in _named(steps, scope)
            ]
        else:
            parts, are_whole = _parts(expr)
            pending += [(part, name, scope, is_whole and are_whole, is_nearby) for part in parts]


def key_of(pair: s.Pair) -> str:
    return str(pair.key.value) if isinstance(pair.key, s.Literal) else ""


def _parts(expr: s.Expr) -> tuple[list[s.Expr], bool]:
    """The expressions that its value is made of, and whether they go into it unchanged."""
    if isinstance(expr, s.Group | s.Mapping | s.Sequence):
        return expr.children, True
    if isinstance(expr, s.Conditional):
        return [expr.if_true, expr.if_false], True
    if isinstance(expr, s.Call):
        arguments = [each for place, each in enumerate(expr.arguments) if place != _SELECTORS.get(expr.name)]
        return arguments, expr.name in _CHOOSING
    if isinstance(expr, s.GetAttr | s.Index | s.Splat):
        return [expr.target], False
    if isinstance(expr, s.For):
        return [expr.collection, expr.value], False
    return (expr.parts if isinstance(expr, s.Template) else []), False


def _named(steps: list[str | s.Expr], scope: ModuleScope) -> Iterator[tuple[s.Expr, ModuleScope, bool]]:
    """What a reference to a local or a variable stands for, and whether it is exactly that."""
    root, name, *rest = steps
    if root == "local" and isinstance(name, str) and name in scope.module.locals:
        values = [(scope.module.locals[name].value, scope)]
    else:
        values = list(scope.values_of(name)) if root == "var" and isinstance(name, str) else []
    path = tuple(step.value if isinstance(step, s.Literal) else step for step in rest)
    for value, where in values:
        for part, is_exact in parts_at(value, path):
            yield part, where, is_exact


@lru_cache(maxsize=64)
def _members(collection: s.Mapping | s.Sequence) -> dict[str, s.Expr]:
    if isinstance(collection, s.Sequence):
        return {str(index): item for index, item in enumerate(collection.items)}
    return {key_of(pair) or pair.key.text: pair.value for pair in collection.pairs}


def parts_at(expr: s.Expr, path: tuple[object, ...]) -> Iterator[tuple[s.Expr, bool]]:
    """The expressions that give the value at a path, and whether each gives just that. A computed step is any."""
    expr = s.ungrouped(expr)
    if not path:
        yield expr, True
    elif isinstance(expr, s.Mapping | s.Sequence):
        members = _members(expr)
        if isinstance(path[0], s.Expr):
            for member in members.values():
                yield from parts_at(member, path[1:])
        elif str(path[0]) in members:
            yield from parts_at(members[str(path[0])], path[1:])
    else:
        parts, are_whole = _parts(expr)
        if are_whole:
            for part in parts:
                yield from parts_at(part, path)
        else:
            yield expr, False
