"""Evaluating expressions in one world."""

import posixpath
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from tftriage.causes.evaluation.frame import Frame, Scope
from tftriage.causes.evaluation.functions import call_function, spread
from tftriage.causes.evaluation.memo import Memo
from tftriage.causes.evaluation.operators import attribute, boolean, index, operate, string
from tftriage.causes.evaluation.trail import Hop, Step, Trail, Via, flagged, merge
from tftriage.causes.evaluation.val import HIDDEN, Container, Invalid, Obj, Seq, Val, collapsed, constant, worst_blank
from tftriage.causes.evaluation.world import World
from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.hcl.parser import parse_template
from tftriage.model.address import Address, ModulePath
from tftriage.values.plain import OPAQUE, UNKNOWN, Blank

_PER_INSTANCE = frozenset({"count", "each"})
_WORTH_SHARING = (s.Call, s.Splat, s.For, s.Template, s.Mentions)
_DEEPEST_TEMPLATE = 8


@lru_cache(maxsize=256)
def _template(name: str, text: str) -> s.Expr | None:
    try:
        return parse_template(s.SourceFile(name, text))
    except s.SyntaxProblem:
        return None


def _is_name(expr: s.Expr, name: str) -> bool:
    return isinstance(expr, s.Name) and expr.name == name


class Evaluator:
    def __init__(self, config: Configuration, world: World) -> None:
        self.config, self.world, self.memo = config, world, Memo()
        self._frames: dict[ModulePath, Frame] = {}
        self._template_depth = 0

    def frame(self, path: ModulePath) -> Frame:
        frame = self._frames.get(path)
        if frame is None:
            frame = self._frames[path] = Frame(self, path)
        return frame

    def scope_of(self, address: Address) -> Scope:
        return Scope(self.frame(address.module), self.config.declaration(address.block), address.key)

    def value(self, expr: s.Expr, scope: Scope) -> Val:
        """Never fails: what cannot be evaluated is opaque, and depends on all that it mentions."""
        try:
            return self._evaluate(expr, scope)
        except Invalid:
            return Val(OPAQUE, flagged(self.mentioned(expr, scope), Via.GUESS))

    def mentioned(self, expr: s.Expr, scope: Scope) -> Trail | None:
        if s.traversal(expr):
            try:
                return self._evaluate(expr, scope).deep
            except Invalid:
                pass
        return merge([self.mentioned(child, scope) for child in expr.children])

    def _evaluate(self, expr: s.Expr, scope: Scope) -> Val:
        handler = _HANDLERS[type(expr)]
        if not isinstance(expr, _WORTH_SHARING):
            return handler(self, expr, scope)
        names = expr.free_names
        if not names.isdisjoint(_PER_INSTANCE) or (scope.bound and not names.isdisjoint(scope.bound)):
            return handler(self, expr, scope)
        shared = scope.frame.values
        if (key := (expr,)) not in shared:
            shared[key] = handler(self, expr, scope)
        return shared[key]

    def _name(self, expr: s.Name, scope: Scope) -> Val:
        if expr.name not in scope.bound:
            raise Invalid
        return scope.bound[expr.name]

    def _get_attr(self, expr: s.GetAttr, scope: Scope) -> Val:
        target = expr.target
        if isinstance(target, s.Name) and target.name not in scope.bound:
            return self._reference(target.name, expr.name, scope)
        if isinstance(target, s.GetAttr) and _is_name(target.target, "data") and "data" not in scope.bound:
            return scope.frame.resource("data", target.name, expr.name)
        val = self._evaluate(target, scope)
        if self.world.plan.engine.legacy and isinstance(val.data, Seq):
            val = index(val, Val(0))  # 0.11 reads `x.id` from the only instance of a counted resource
        return attribute(val, expr.name)

    def _reference(self, first: str, name: str, scope: Scope) -> Val:
        frame = scope.frame
        if first == "var":
            return frame.variable(name)
        if first == "local":
            return frame.local(name)
        if first == "module":
            return frame.call(name)
        if first == "count":
            return Val(scope.key or 0)
        if first == "each" and scope.owner and isinstance(scope.key, str):
            return Val(scope.key) if name == "key" else frame.each_value(scope.owner, scope.key)
        if first == "path" and name != "cwd" and frame.module:
            return Val(frame.module.folder if name == "module" else ".")
        if first in ("path", "terraform", "tofu", "ephemeral", "self"):
            return HIDDEN
        return frame.resource("managed", first, name)

    def _index(self, expr: s.Index, scope: Scope) -> Val:
        return index(self._evaluate(expr.target, scope), self._evaluate(expr.key, scope))

    def _splat(self, expr: s.Splat, scope: Scope) -> Val:
        source, step = self._evaluate(expr.target, scope), Step(Via.SPLAT, expr, scope.frame.path)
        if isinstance(source.data, Blank):
            return source.through(step)
        items = source.elements() if isinstance(source.data, Seq) else [] if source.data is None else [source]
        for each in expr.steps:
            if isinstance(each, str):
                items = [attribute(item, each) for item in items]
            else:
                key = self._evaluate(each, scope)
                items = [index(item, key) for item in items]
        return Val(Seq(items, source.shape)).through(step)

    def _conditional(self, expr: s.Conditional, scope: Scope) -> Val:
        condition = self._evaluate(expr.condition, scope)
        if isinstance(condition.data, Blank):
            # The engine may decide it all the same: it can know that an unknown is not null, or how it starts.
            condition = Val(condition.data, flagged(condition.trail, Via.GUESS))
            return collapsed([condition], self.value(expr.if_true, scope).deep, self.value(expr.if_false, scope).deep)
        taken = expr.if_true if boolean(condition.data) else expr.if_false
        return self._evaluate(taken, scope).also(flagged(condition.trail, Via.DOUBT))

    def _mapping(self, expr: s.Mapping, scope: Scope) -> Val:
        keys = [self._evaluate(pair.key, scope) for pair in expr.pairs]
        values = [self._evaluate(pair.value, scope) for pair in expr.pairs]
        if worst_blank(keys):
            return collapsed(keys, *(value.deep for value in values))
        fields = {string(key.data): value.also(key.trail) for key, value in zip(keys, values, strict=True)}
        return Val(Obj(fields, merge(key.trail for key in keys)))

    def _for(self, expr: s.For, scope: Scope) -> Val:
        collection = self._evaluate(expr.collection, scope)
        if isinstance(collection.data, Blank):
            return collapsed([collection], *(self.mentioned(part, scope) for part in expr.children[1:]))
        rows: list[tuple[Val, Val]] = []
        deciding: list[Val] = []
        for key, item in collection.pairs():
            inner = scope.binding({expr.key_name: key, expr.value_name: item})
            if expr.condition:
                deciding.append(wanted := self._evaluate(expr.condition, inner))
                if not isinstance(wanted.data, Blank) and not boolean(wanted.data):
                    continue
            if expr.key:
                deciding.append(key := self._evaluate(expr.key, inner))
            rows.append((key, self.value(expr.value, inner) if deciding else self._evaluate(expr.value, inner)))
        if worst_blank(deciding):
            return collapsed(deciding, *(value.deep for _, value in rows))
        shape = merge([collection.shape, *(val.trail for val in deciding)])
        if expr.key is None:
            return Val(Seq([value for _, value in rows], shape))
        groups: dict[str, list[Val]] = {}
        for key, value in rows:
            groups.setdefault(string(key.data), []).append(value.also(key.trail))
        return Val(Obj({name: Val(Seq(group)) if expr.grouped else group[-1] for name, group in groups.items()}, shape))

    def _text(self, expr: s.Template, scope: Scope) -> Val:
        parts = [self._evaluate(part, scope) for part in expr.parts]
        return Val(worst_blank(parts) or "".join(string(part.data) for part in parts), merge(p.deep for p in parts))

    def _mentions(self, expr: s.Mentions, scope: Scope) -> Val:
        return Val(OPAQUE, Hop(Step(Via.UNSEEN), merge([self.mentioned(each, scope) for each in expr.references])))

    def _call(self, expr: s.Call, scope: Scope) -> Val:
        if expr.name in ("try", "can"):
            return self._attempt(expr, scope)
        arguments = [self._evaluate(argument, scope) for argument in expr.arguments]
        if expr.expand_last and arguments:
            if isinstance(arguments[-1].data, Blank):
                return collapsed(arguments)
            arguments[-1:] = arguments[-1].elements()
        if expr.name in ("file", "templatefile", "templatestring") and arguments and isinstance(arguments[0].data, str):
            rendered = self._from_file(expr, scope, arguments)
            if rendered:
                return rendered.also(arguments[0].trail)
        return call_function(expr, scope.frame.path, arguments, legacy=self.world.plan.engine.legacy)

    def _attempt(self, expr: s.Call, scope: Scope) -> Val:
        for position, option in enumerate(expr.arguments):
            try:
                val = self._evaluate(option, scope)
            except Invalid:
                continue
            if val.blank is UNKNOWN:  # the engine will not vouch for a value with any unknown part
                return Val(UNKNOWN, spread(expr, scope.frame.path, [val]))
            if val.data is OPAQUE:
                return collapsed([val], *(self.value(other, scope).deep for other in expr.arguments[position + 1 :]))
            return val if expr.name == "try" else Val(True, val.trail)
        if expr.name == "try":
            raise Invalid
        return Val(False)

    def _from_file(self, expr: s.Call, scope: Scope, arguments: list[Val]) -> Val | None:
        name = "" if expr.name == "templatestring" else posixpath.normpath(arguments[0].data)
        # Only files that the configuration names relative to itself are read.
        text = None if posixpath.isabs(name) else self.config.read(name) if name else arguments[0].data
        if text is None or expr.name == "file":
            return None if text is None else Val(text)
        template = _template(name, text)
        given = arguments[-1]
        if template is None or not isinstance(given.data, Container) or self._template_depth >= _DEEPEST_TEMPLATE:
            return None
        self._template_depth += 1
        try:
            rendered = self.value(template, Scope(scope.frame, bound=given.members()))
        finally:
            self._template_depth -= 1
        return rendered.through(Step(Via.TEMPLATE, expr, scope.frame.path, expr.name))


_HANDLERS: dict[type, Callable[[Evaluator, Any, Scope], Val]] = {
    s.Literal: lambda self, expr, scope: constant(expr.value),
    s.Group: lambda self, expr, scope: self._evaluate(expr.inner, scope),
    s.Sequence: lambda self, expr, scope: Val(Seq([self._evaluate(item, scope) for item in expr.items])),
    s.Operation: lambda self, expr, scope: operate(expr.operator, [self._evaluate(e, scope) for e in expr.operands]),
    s.Name: Evaluator._name,
    s.GetAttr: Evaluator._get_attr,
    s.Index: Evaluator._index,
    s.Splat: Evaluator._splat,
    s.Conditional: Evaluator._conditional,
    s.Mapping: Evaluator._mapping,
    s.For: Evaluator._for,
    s.Template: Evaluator._text,
    s.Mentions: Evaluator._mentions,
    s.Call: Evaluator._call,
}
