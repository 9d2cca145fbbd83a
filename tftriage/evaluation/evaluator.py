"""Evaluating a configuration: the variables, locals, outputs, resources and calls of each module instance."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable
from contextlib import suppress
from functools import partial
from typing import Protocol

import msgspec

from tftriage.common.limits import MAX_INSTANCES
from tftriage.evaluation.constraints import read_constraint
from tftriage.evaluation.expressions import Expressions
from tftriage.evaluation.memo import Memo
from tftriage.evaluation.operators import attribute
from tftriage.evaluation.provenance import Place
from tftriage.evaluation.scope import Scope
from tftriage.evaluation.variables import Variables
from tftriage.graph.references import Subject
from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.hcl.module import Declaration
from tftriage.model.address import Address, Key, ModulePath, call_names, key_order, module_text
from tftriage.model.plan import EngineId
from tftriage.values.conversion import as_bool, as_integer, as_string
from tftriage.values.trail import Hop, Step, Trail, Via, merge
from tftriage.values.value import NULL, Attributes, Elements, Invalid, NotComputed, Opaque, Value

FOR_EACH = "for_each"
_IN_CYCLE = Value(Opaque("a cycle"))


class Expansion(msgspec.Struct, frozen=True):
    """The instances of a resource or a module call."""

    keys: Collection[Key]
    shape: Trail | None = None  # the instances that come or go


class Instances(Protocol):
    """What becomes of resources and modules, as the expressions that read them see it. None: we cannot tell."""

    def of_resource(self, resource: Address) -> Expansion | None: ...

    def of_call(self, module: ModulePath, name: str) -> Expansion | None: ...

    def attributes(self, address: Address) -> Value: ...

    def unaffected(self, module: ModulePath, kind: str, name: str) -> Value | None:
        """A local, variable, output or `for_each` that is known to be what it is in the real plan."""


class Evaluator:
    """One configuration with one set of variables and instances. Each named value is worked out once."""

    def __init__(
        self,
        config: Configuration,
        variables: Variables,
        instances: Instances,
        engine: EngineId,
        *,
        workspace: str = "",  # empty if it is not known
        traces_inputs: bool = False,
    ) -> None:
        self.config, self.variables, self.instances = config, variables, instances
        self.workspace, self.traces_inputs = workspace, traces_inputs
        self.memo = Memo()
        self.value = Expressions(engine, config, traces_inputs=traces_inputs).value
        self._modules: dict[ModulePath, ModuleInstance] = {}

    def module(self, path: ModulePath) -> ModuleInstance:
        found = self._modules.get(path)
        if found is None:
            found = self._modules[path] = ModuleInstance(self, path)
        return found

    def scope_of(self, address: Address) -> Scope:
        inside = self.module(address.module)
        declaration = inside.module.resources.get(address.resource_key) if inside.module else None
        return Scope(inside, declaration, address.key)


class _Outputs(Attributes):
    """A module instance as its caller sees it. An output is evaluated only when it is read."""

    def __init__(self, inside: ModuleInstance) -> None:
        super().__init__({}, is_stable=True)
        self._inside = inside

    def get(self, name: str) -> Value | None:
        return self._inside.output(name)

    @property
    def fields(self) -> dict[str, Value]:
        module = self._inside.module
        return {name: self._inside.output(name) or NULL for name in module.outputs} if module else {}


class ModuleInstance:
    """The names of one module instance."""

    def __init__(self, evaluator: Evaluator, path: ModulePath) -> None:
        self._evaluator, self.path = evaluator, path
        self.module = evaluator.config.module(call_names(path))
        self.scope = Scope(self)
        self.shared: dict[s.Expr, Value] = {}
        self._named: dict[Hashable, Value] = {}

    def _once(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        return self._evaluator.memo.get(self._named, key, compute, _IN_CYCLE)

    def _hidden(self, name: str) -> Value:
        return Value(Opaque(f"{module_text(self.path)} {name}"))

    def _unseen(self, name: str) -> Value:
        """Something that is defined in source that we do not have."""
        return self._hidden(name).also(Hop(Step(Via.UNSEEN)))

    def evaluate(self, expr: s.Expr) -> Value:
        return self._evaluator.value(expr, self.scope)

    def resolve(self, subject: Subject, scope: Scope) -> Value:
        kind, resource_type, name, _ = subject
        if kind in ("var", "local"):
            return self.named(kind, name)
        if kind in ("managed", "data"):
            resource = Address(self.path, kind, resource_type, name)
            return self._once(resource, partial(self._resource, resource))
        if kind == "module":
            return self._once((kind, name), partial(self._call, name))
        if kind == "count":
            return Value(scope.key or 0)
        if kind == "each" and scope.owner and isinstance(scope.key, str):
            return self._each(scope.owner, scope.key, name)
        if kind == "path" and name != "cwd" and self.module:
            return Value(self._evaluator.config.path_of(self.module) if name == "module" else ".")
        if subject.is_workspace and self._evaluator.workspace:
            return Value(self._evaluator.workspace)
        return self._hidden(".".join(filter(None, (kind, resource_type, name))))

    def named(self, kind: str, name: str) -> Value:
        """A `var`, a `local`, an `output`, or the `for_each` of the block with that dotted name."""
        known = self._named.get((kind, name))
        if type(known) is Value:  # the quick answer, since most names are read many times
            return known
        return self._once((kind, name), partial(self._named_value, kind, name))

    def _named_value(self, kind: str, name: str) -> Value:
        if unaffected := self._evaluator.instances.unaffected(self.path, kind, name):
            return unaffected
        if kind == "var":
            return self._variable(name)
        if kind == FOR_EACH:
            declaration = self.module.declared(tuple(name.split("."))) if self.module else None
            return (self.repetition(declaration) if declaration else None) or NULL
        expr = self.module.definition(kind, name) if self.module else None
        if expr is None:
            return self._unseen(f"{kind}.{name}")
        value = self.evaluate(expr)
        if kind == "output" and self.module:
            value = self._typed(value, self.module.outputs[name], f"output.{name}")
        return value.through(Place(Via(kind), expr, self.path, f"{kind}.{name}"))

    def _typed(self, given: Value, declaration: Declaration, name: str) -> Value:
        """The value as a variable or an output holds it."""
        constraint = declaration.body.value("type")
        if not declaration.has_unknown_value_setting:
            # If it does not fit though the engine took it, what we have is not quite what the engine had.
            with suppress(Invalid, NotComputed):
                return read_constraint(constraint).apply(given, self.evaluate) if constraint else given
        return Value(Opaque(name, (given,)), Hop(Step(Via.OPAQUE), given.deep))

    def output(self, name: str) -> Value | None:
        module = self.module
        if module and module.files and not module.unreadable and name not in module.outputs:
            return None
        return self.named("output", name)

    def _variable(self, name: str) -> Value:
        evaluator = self._evaluator
        if self.path:
            given = self._argument(name)
        else:
            traces = evaluator.traces_inputs
            given = evaluator.variables.value(name, evaluator.config, self.evaluate, traces_inputs=traces)
        declaration = self.module.variables.get(name) if self.module else None
        if declaration is None:
            return given or self._hidden(f"var.{name}")
        body = declaration.body
        if given is None or (given.is_null and body.constant("nullable") is False):
            default = body.value("default")
            fallback = self.evaluate(default) if default else self._hidden(f"var.{name}")
            given = fallback.also(given.trail) if given else fallback
        return self._typed(given, declaration, f"var.{name}")

    def _argument(self, name: str) -> Value | None:
        call = self._evaluator.config.call(call_names(self.path))
        if call is None:
            return self._unseen(f"var.{name}")
        expr = call.body.value(name)
        if expr is None:
            return None
        at_call = Scope(self._evaluator.module(self.path[:-1]), call, self.path[-1][1])
        return self._evaluator.value(expr, at_call).through(Place(Via.VARIABLE, expr, self.path, f"var.{name}"))

    def repetition(self, declaration: Declaration) -> Value | None:
        """The value of its `count`, `for_each` or `enabled`."""
        expr = declaration.repetition
        return self._once(expr, partial(self.evaluate, expr)) if expr else None

    def _each(self, declaration: Declaration, key: str, name: str) -> Value:
        if name == "key":
            return Value(key)
        kind, labels = declaration.body.type, declaration.body.labels
        block = ".".join(["managed" if kind == "resource" else kind, *labels])
        unaffected = self._evaluator.instances.unaffected(self.path, FOR_EACH, block)
        collection = unaffected or self.repetition(declaration) or NULL
        if isinstance(collection.data, Elements):
            return Value(key)
        try:
            return attribute(collection, key)
        except Invalid as failure:
            return self._hidden(f"each.value {key}").also(failure.trail)

    def declared_keys(self, declaration: Declaration) -> list[Key] | None:
        """The instances that a block asks for. None if that depends on something blank."""
        value = self.repetition(declaration)
        if value is None:
            return [None]
        if value.is_blank:
            return None
        try:
            if "count" in declaration.body.attributes:
                return list(range(min(as_integer(value), MAX_INSTANCES)))
            if "for_each" not in declaration.body.attributes:
                return [None] if as_bool(value) else []
            if isinstance(value.data, Attributes):
                return [*sorted(value.data.fields)] if value.data.is_complete else None
            return None if value.blank else [as_string(item) for item in value.elements()]
        except (Invalid, NotComputed):
            return None

    def _resource(self, resource: Address) -> Value:
        instances = self._evaluator.instances
        declaration = self.module.resources.get(resource.resource_key) if self.module else None
        expansion = instances.of_resource(resource)
        if expansion is None:
            return self._hidden(resource.local)
        if declaration is None and not expansion.keys and not expansion.shape:
            raise Invalid
        values = {key: instances.attributes(resource.with_key(key)) for key in expansion.keys}
        return self._arranged(declaration, values, expansion.shape, resource.local)

    def _call(self, name: str) -> Value:
        declaration = self.module.calls.get(name) if self.module else None
        if declaration is None:
            return self._unseen(f"module.{name}")
        expansion = self._evaluator.instances.of_call(self.path, name)
        if expansion is None:
            return self._hidden(f"module.{name}")
        values = {key: Value(_Outputs(self._evaluator.module((*self.path, (name, key))))) for key in expansion.keys}
        return self._arranged(declaration, values, expansion.shape, f"module.{name}")

    def _arranged(
        self, declaration: Declaration | None, values: dict[Key, Value], shape: Trail | None, name: str
    ) -> Value:
        """Instances as a reference gives them: by key, by index, or the only one."""
        if declaration:
            written = declaration.body.attributes
            is_keyed, is_counted = "for_each" in written, "count" in written
            if self._evaluator.traces_inputs and (repetition := self.repetition(declaration)):
                shape = merge((shape, repetition.shape))
        else:
            is_keyed, is_counted = any(isinstance(key, str) for key in values), None not in values
        if is_keyed:
            by_key = {key: values[key] for key in sorted(values, key=key_order) if isinstance(key, str)}
            return Value(Attributes(by_key, shape, is_stable=True))
        if is_counted:
            # A lone instance has no index in 0.11, and `count = 1` may have been added since the last apply.
            by_index = {key or 0: value for key, value in values.items() if not isinstance(key, str)}
            length = min(max(by_index, default=-1) + 1, MAX_INSTANCES)
            items = [by_index.get(index) or self._hidden(f"{name}[{index}]") for index in range(length)]
            return Value(Elements(items, shape, is_stable=True))
        if None in values:
            return values[None].also(shape if declaration and declaration.repetition else None)
        return (NULL if declaration and declaration.repetition else self._hidden(name)).also(shape)
