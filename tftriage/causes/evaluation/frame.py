"""The names of one module instance: its variables, locals, resources and child modules."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tftriage.causes.evaluation.conversion import convert
from tftriage.causes.evaluation.operators import attribute, string, whole
from tftriage.causes.evaluation.trail import Hop, Source, Step, Trail, Via, merge
from tftriage.causes.evaluation.val import HIDDEN, Invalid, Obj, Seq, Val, constant, observed
from tftriage.causes.evaluation.world import Outcome
from tftriage.common.limits import MAX_INSTANCES
from tftriage.hcl.module import Declaration
from tftriage.model.address import Address, Key, ModulePath, call_names, key_order
from tftriage.model.change import Action
from tftriage.model.plan import Form
from tftriage.values.plain import OPAQUE, Blank, lookup

if TYPE_CHECKING:
    from tftriage.causes.evaluation.evaluator import Evaluator

LOST = Val(OPAQUE, Hop(Step(Via.UNSEEN)))


class Scope(NamedTuple):
    frame: Frame
    owner: Declaration | None = None  # the block whose `count` or `each` is meant
    key: Key = None
    bound: dict[str, Val] = {}  # noqa: RUF012 - never mutated

    def binding(self, names: dict[str, Val]) -> Scope:
        return Scope(self.frame, self.owner, self.key, self.bound | names)


class _Instance(Obj):
    """A resource instance. Its attributes are looked at only when they are read."""

    def __init__(self, address: Address, outcome: Callable[[], Outcome]) -> None:
        super().__init__({})
        self._address, self._outcome = address, outcome

    def get(self, name: str) -> Val:
        if name not in self._fields:
            _, before, after = self._outcome()
            self._fields[name] = observed(lookup(before, (name,)), lookup(after, (name,)), self._address, (name,))
        return self._fields[name]

    @property
    def fields(self) -> dict[str, Val]:
        return {name: self.get(name) for name in self._outcome().after or {}}


class _Outputs(Obj):
    def __init__(self, frame: Frame) -> None:
        super().__init__({})
        self._frame = frame

    def get(self, name: str) -> Val | None:
        return self._frame.output(name)

    @property
    def fields(self) -> dict[str, Val]:
        module = self._frame.module
        return {name: self._frame.output(name) or HIDDEN for name in (module.outputs if module else ())}


def _arranged(declaration: Declaration | None, instances: dict[Key, Val], shape: Trail | None) -> Val:
    meta = declaration.body.attributes if declaration else {}
    if "for_each" in meta or (declaration is None and any(isinstance(key, str) for key in instances)):
        return Val(Obj({key: val for key, val in instances.items() if isinstance(key, str)}, shape))
    if "count" in meta or (declaration is None and None not in instances):
        # A lone instance has no index in 0.11, and `count = 1` may have been added since the last apply.
        numbered = {key or 0: val for key, val in instances.items() if not isinstance(key, str)}
        return Val(
            Seq([numbered.get(n, HIDDEN) for n in range(min(max(numbered, default=-1) + 1, MAX_INSTANCES))], shape)
        )
    return instances.get(None, HIDDEN)


class Frame:
    def __init__(self, evaluator: Evaluator, path: ModulePath) -> None:
        self.evaluator, self.path = evaluator, path
        self.module = evaluator.config.module(call_names(path))
        self.scope = Scope(self)
        self.values: dict[Hashable, Val] = {}

    def _once(self, key: Hashable, compute: Callable[[], Val]) -> Val:
        return self.evaluator.memo.get(self.values, key, compute, HIDDEN)

    def local(self, name: str) -> Val:
        definition = self.module.locals.get(name) if self.module else None
        if definition is None:
            return LOST
        step = Step(Via.LOCAL, definition.value, self.path, f"local.{name}")
        return self._once(step.name, lambda: self.evaluator.value(definition.value, self.scope).through(step))

    def output(self, name: str) -> Val | None:
        declaration = self.module.outputs.get(name) if self.module else None
        expr = declaration.body.value("value") if declaration else None
        if expr is None:
            return None if self.module and self.module.files and not self.module.problems else LOST
        step = Step(Via.OUTPUT, expr, self.path, f"output.{name}")
        return self._once(step.name, lambda: self.evaluator.value(expr, self.scope).through(step))

    def variable(self, name: str) -> Val:
        return self._once(f"var.{name}", partial(self._variable, name))

    def _variable(self, name: str) -> Val:
        declaration = self.module.variables.get(name) if self.module else None
        given = self._argument(name) if self.path else self._root_variable(name)
        if declaration is None:
            return given or HIDDEN
        body, evaluate = declaration.body, partial(self.evaluator.value, scope=self.scope)
        if given is None or (given.data is None and body.constant("nullable") is False):
            default = body.value("default")
            given = (evaluate(default) if default else HIDDEN).also(given.trail if given else None)
        try:
            return convert(given, body.value("type"), evaluate)
        except Invalid:
            return given

    def _root_variable(self, name: str) -> Val | None:
        plan = self.evaluator.world.plan
        if plan.form is Form.JSON:
            return constant(plan.variables[name]) if name in plan.variables else HIDDEN
        assignment = self.evaluator.config.variable_files.get(name)
        return self.evaluator.value(assignment.value, self.scope) if assignment else None

    def _argument(self, name: str) -> Val | None:
        caller, (call_name, key) = self.evaluator.frame(self.path[:-1]), self.path[-1]
        call = caller.module.calls.get(call_name) if caller.module else None
        if call is None:
            return LOST
        expr = call.body.value(name)
        if expr is None:
            return None
        step = Step(Via.VARIABLE, expr, self.path, f"var.{name}")
        return self.evaluator.value(expr, Scope(caller, call, key)).through(step)

    def _repetition(self, declaration: Declaration, name: str) -> Val:
        expr = declaration.body.value(name)
        return self._once(expr, lambda: self.evaluator.value(expr, self.scope)) if expr else HIDDEN

    def each_value(self, declaration: Declaration, key: str) -> Val:
        collection = self._repetition(declaration, "for_each")
        try:
            return Val(key) if isinstance(collection.data, Seq) else attribute(collection, key)
        except Invalid:
            return HIDDEN

    def _declared_keys(self, declaration: Declaration | None) -> list[Key] | None:
        if declaration is None:
            return None
        try:
            if "count" in declaration.body.attributes:
                return list(range(min(whole(self._repetition(declaration, "count").data), MAX_INSTANCES)))
            if "for_each" in declaration.body.attributes:
                keys = [key.data for key, _ in self._repetition(declaration, "for_each").pairs()]
                return None if any(isinstance(key, Blank) for key in keys) else list(map(string, keys))
        except Invalid:
            return None
        return [None]

    def resource(self, mode: str, kind: str, name: str) -> Val:
        return self._once((mode, kind, name), partial(self._resource, Address(self.path, mode, kind, name)))

    def _resource(self, resource: Address) -> Val:
        world = self.evaluator.world
        declaration = self.module.resources.get(resource[1:4]) if self.module else None
        changes = [change for change in world.plan.by_resource.get(resource, ()) if not change.address.deposed]
        if declaration is None and not changes:
            raise Invalid
        instances: dict[Key, Val] = {}
        if not world.plan.lists_everything and (world.plan.state is None or not changes):
            declared = self._declared_keys(declaration)
            if declared is None and not changes:
                return HIDDEN
            instances = dict.fromkeys(declared or (), HIDDEN)
        for change in changes:
            if world.exists(change):
                instances[change.address.key] = Val(_Instance(change.address, partial(world.outcome, change)))
            else:
                instances.pop(change.address.key, None)
        shape = merge(Source(change.address, known=True) for change in changes if world.comes_or_goes(change))
        return _arranged(declaration, instances, shape)

    def call(self, name: str) -> Val:
        return self._once(f"module.{name}", partial(self._call, name))

    def _call(self, name: str) -> Val:
        world = self.evaluator.world
        declaration = self.module.calls.get(name) if self.module else None
        if declaration is None:
            return LOST
        planned = world.module_instances.get((self.path, name), {})
        declared = self._declared_keys(declaration)
        if declared is None and not planned:
            return HIDDEN
        keys = set(planned if declared is None else declared)
        shape: list[Trail] = []
        for key, changes in planned.items() if declared != [None] else ():
            managed = [change for change in changes if change.address.mode == "managed"]
            if len({change.action for change in managed}) == 1 and managed[0].action in (Action.CREATE, Action.DELETE):
                (keys.add if world.exists(managed[0]) else keys.discard)(key)
                shape += [Source(change.address, known=True) for change in managed if world.comes_or_goes(change)]
        frames = {key: self.evaluator.frame((*self.path, (name, key))) for key in sorted(keys, key=key_order)}
        return _arranged(declaration, {key: Val(_Outputs(frame)) for key, frame in frames.items()}, merge(shape))
