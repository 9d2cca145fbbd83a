"""Evaluating one expression. What its names stand for is up to the scope."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from unicodedata import normalize

from tftriage.evaluation import operators
from tftriage.evaluation.assembly import concatenated, keyed, undetermined
from tftriage.evaluation.budget import Budget
from tftriage.evaluation.calls import CallSite
from tftriage.evaluation.conditionals import converted_arm, type_on_failure, unknown_choice
from tftriage.evaluation.constraints import read_constraint
from tftriage.evaluation.functions.table import call_function
from tftriage.evaluation.provenance import Input, InputKind, Place
from tftriage.evaluation.scope import Files, Scope
from tftriage.evaluation.splats import splat
from tftriage.evaluation.written_data import spliced_value
from tftriage.graph.references import subject_of
from tftriage.hcl import syntax as s
from tftriage.hcl.edited_syntax import EditedMapping, EditedSequence, form_of
from tftriage.model.plan import EngineId
from tftriage.values.conversion import as_bool, as_string, convert
from tftriage.values.plain import UNKNOWN
from tftriage.values.recorded import from_plain
from tftriage.values.trail import Hop, Step, Trail, Via, merge, via
from tftriage.values.types import BOOL, PRIMITIVES, SEQUENCES, STRING, TypeKind
from tftriage.values.value import (
    Attributes,
    Elements,
    Invalid,
    NotComputed,
    Opaque,
    Unknown,
    Value,
    opaque,
)

_DEEPEST_TEMPLATE = 8
_PER_INSTANCE = frozenset({"count", "each"})
_WORTH_SHARING = frozenset({s.Call, s.Splat, s.For, s.Template, s.Mentions})


class Expressions:
    """Evaluates expressions as the engine does, or gives them up as opaque.

    With `traces_inputs`, trails also start at literals and files, and not only at what the plan changes.
    """

    def __init__(self, engine: EngineId, files: Files, *, traces_inputs: bool = False) -> None:
        self._engine, self._files, self._traces_inputs = engine, files, traces_inputs
        self._budget = Budget()
        self._template_depth = 0
        self._watch_depth = 0  # above zero inside a part whose errors are caught, as by `try`
        self._refines = not engine.version or engine.at_least(1, 6)
        self._short_circuits = not engine.version or engine.at_least(1, 12 if engine.name == "terraform" else 10)
        self._too_costly: set[s.Expr] = set()

    def value(self, expr: s.Expr, scope: Scope) -> Value:
        """Never fails: what cannot be evaluated is opaque, and depends on all that it mentions."""
        outer_budget, self._budget = self._budget, Budget()
        try:
            if expr in self._too_costly:
                return self._given_up(expr, scope)
            return self._evaluate(expr, scope)
        except Invalid as failure:
            return self._given_up(expr, scope).also(via(failure.trail, Via.OPAQUE))
        except NotComputed:
            if self._budget.is_spent:
                self._too_costly.add(expr)  # every other instance of its block would pay again
            return self._given_up(expr, scope)
        finally:
            self._budget = outer_budget

    def _given_up(self, expr: s.Expr, scope: Scope) -> Value:
        return opaque(*self._mentioned(expr, scope), operation=repr(_outline(expr)))

    def _mentioned(self, expr: s.Expr, scope: Scope) -> Iterator[Value]:
        """The values of the references in it, each as far as it can be followed."""
        if s.traversal(expr) or isinstance(expr, s.Literal):
            try:
                yield self._evaluate(expr, scope)
                return
            except (Invalid, NotComputed):
                pass
        for child in expr.children:
            yield from self._mentioned(child, scope)

    def _opaque_on_error(self, expr: s.Expr, scope: Scope) -> Value:
        """For a part whose errors the engine may never come to."""
        try:
            return self._evaluate(expr, scope)
        except Invalid:
            return self._given_up(expr, scope)

    def _watched(self, expr: s.Expr, scope: Scope) -> Value:
        """For a part whose errors are caught. Elsewhere, a plan shows that there were none, so we need not look."""
        self._watch_depth += 1
        try:
            return self._evaluate(expr, scope)
        finally:
            self._watch_depth -= 1

    def _despite_errors(self, expr: s.Expr, scope: Scope) -> Value:
        """An arm or operand whose errors may not count. If it fails, the engine still has a type for it."""
        try:
            return self._watched(expr, scope)
        except Invalid as failure:
            trail = failure.trail
        expr = s.ungrouped(expr)
        if isinstance(expr, s.Sequence):
            return Value(Elements([self._despite_errors(item, scope) for item in expr.items]))
        if isinstance(expr, s.Mapping) and all(isinstance(pair.key, s.Literal) for pair in expr.pairs):
            names = [as_string(self._evaluate(pair.key, scope)) for pair in expr.pairs]
            values = [self._despite_errors(pair.value, scope) for pair in expr.pairs]
            return Value(Attributes(dict(zip(names, values, strict=True))))
        return Value(Unknown(type_on_failure(expr)), trail)

    def _evaluate(self, expr: s.Expr, scope: Scope) -> Value:
        if type(expr) in s.DATA and not self._traces_inputs and (constant := expr.constant):
            if constant.value is None:
                constant.value = self._computed(expr, scope)
            return constant.value
        if type(expr) not in _WORTH_SHARING:
            return self._computed(expr, scope)
        names = expr.free_names
        if not names.isdisjoint(_PER_INSTANCE) or (scope.bound and not names.isdisjoint(scope.bound)):
            return self._computed(expr, scope)
        shared = scope.names.shared
        if expr not in shared:
            shared[expr] = self._computed(expr, scope)
        return shared[expr]

    def _computed(self, expr: s.Expr, scope: Scope) -> Value:
        try:
            value = _HANDLERS[type(expr)](self, expr, scope)
        except NotComputed:
            if self._budget.is_spent:
                raise
            return self._given_up(expr, scope)
        if isinstance(value.data, Opaque) and not value.data.operation:
            return value.with_data(Opaque(_operation_of(expr), value.data.operands))
        if not self._refines and isinstance(value.data, Unknown):
            return value.with_data(Unknown(value.type))
        return value

    def _literal(self, expr: s.Literal, scope: Scope) -> Value:
        plain = expr.value
        value = Value(normalize("NFC", plain)) if isinstance(plain, str) else from_plain(plain)
        return self._written(value, expr, scope)

    def _written(self, value: Value, expr: s.Expr, scope: Scope) -> Value:
        if self._traces_inputs and expr.file.name and expr.end:
            return value.also(Input(InputKind.LITERAL, expr, scope.names.path, value.plain))
        return value

    def _written_shape(self, expr: s.Expr, scope: Scope) -> Trail | None:
        """Brackets decide how many elements there are, so they are an input too."""
        if self._traces_inputs and expr.file.name:
            return Input(InputKind.LITERAL, expr, scope.names.path, None)
        return None

    def _group(self, expr: s.Group, scope: Scope) -> Value:
        return self._evaluate(expr.inner, scope)

    def _name(self, expr: s.Name, scope: Scope) -> Value:
        if expr.name not in scope.bound:
            raise Invalid
        return scope.bound[expr.name]

    def _get_attr(self, expr: s.GetAttr, scope: Scope) -> Value:
        subject = subject_of(expr)
        if subject and subject.first_word not in scope.bound:
            return scope.names.resolve(subject, scope)
        value = self._evaluate(expr.target, scope)
        if self._engine.legacy and isinstance(value.data, Elements):
            value = operators.index(value, Value(0))  # 0.11 reads `x.id` from the only instance of a counted resource
        return operators.attribute(value, expr.name)

    def _index(self, expr: s.Index, scope: Scope) -> Value:
        return operators.index(self._evaluate(expr.target, scope), self._evaluate(expr.key, scope))

    def _splat(self, expr: s.Splat, scope: Scope) -> Value:
        chain = [expr]
        while isinstance(chain[0].target, s.Splat) and chain[0].target.is_full:
            chain.insert(0, chain[0].target)
        levels = [[step if isinstance(step, str) else self._evaluate(step, scope) for step in x.steps] for x in chain]
        return splat(self._evaluate(chain[0].target, scope), levels).through(Place(Via.SPLAT, expr, scope.names.path))

    def _operation(self, expr: s.Operation, scope: Scope) -> Value:
        if expr.operator in ("&&", "||"):
            return self._logical(expr, scope)
        operands = [self._evaluate(operand, scope) for operand in expr.operands]
        if len(operands) == 1:
            return operators.unary(expr.operator, self._truth(operands[0]) if expr.operator == "!" else operands[0])
        return operators.binary(expr.operator, *operands)

    def _logical(self, expr: s.Operation, scope: Scope) -> Value:
        symbol, (left, right) = expr.operator, expr.operands
        if not self._short_circuits:
            first, second = (self._truth(self._evaluate(operand, scope)) for operand in expr.operands)
            return operators.logical(symbol, first, second, short_circuits=False)
        try:
            first = self._evaluate(left, scope)
        except Invalid:
            second = self._evaluate(right, scope)
            if not operators.decides_alone(symbol, second):
                raise
            return operators.logical(symbol, self._despite_errors(left, scope), second)
        is_decided = operators.decides_alone(symbol, first)
        if is_decided and not self._watch_depth:
            return operators.logical(symbol, first, first)
        evaluate = self._despite_errors if is_decided or first.is_blank else self._evaluate
        return operators.logical(symbol, first, evaluate(right, scope))

    def _truth(self, value: Value) -> Value:
        """Terraform 0.11 takes 0 and 1 for false and true."""
        if self._engine.legacy and value.kind is TypeKind.NUMBER:
            return convert(value, STRING)
        return value

    def _conditional(self, expr: s.Conditional, scope: Scope) -> Value:
        condition = self._evaluate(expr.condition, scope)
        if isinstance(condition.data, Opaque):
            return opaque(condition, *(self._opaque_on_error(arm, scope) for arm in (expr.if_true, expr.if_false)))
        if condition.is_blank:
            arms = self._despite_errors(expr.if_true, scope), self._despite_errors(expr.if_false, scope)
            return unknown_choice(condition, *arms)
        arm, other = (expr.if_true, expr.if_false) if as_bool(self._truth(condition)) else (expr.if_false, expr.if_true)
        chosen_by = via(condition.trail, Via.CHOICE)
        try:
            taken = self._evaluate(arm, scope)
        except Invalid as failure:
            raise Invalid(merge((failure.trail, chosen_by))) from None
        # No arm turns a string into anything else, so the other one matters only if a mismatch would be caught.
        is_needed = taken.kind is not TypeKind.STRING or self._watch_depth
        if is_needed and not isinstance(taken.data, Opaque) and not self._engine.legacy:
            taken = converted_arm(taken, self._despite_errors(other, scope))
        return taken.also(chosen_by)

    def _sequence(self, expr: s.Sequence, scope: Scope) -> Value:
        items = [self._evaluate(item, scope) for item in expr.items]
        return Value(Elements(items, self._written_shape(expr, scope), is_stable=True))

    def _mapping(self, expr: s.Mapping, scope: Scope) -> Value:
        keys = [self._evaluate(pair.key, scope) for pair in expr.pairs]
        values = [self._evaluate(pair.value, scope) for pair in expr.pairs]
        if any(key.is_blank for key in keys):
            return undetermined(keys, values)
        fields = {
            as_string(key): value.also(via(key.trail, Via.CHOICE)) for key, value in zip(keys, values, strict=True)
        }
        shape = merge([self._written_shape(expr, scope), *(key.trail for key in keys)])
        return Value(Attributes(fields, shape, is_stable=True))

    def _edited(self, expr: EditedMapping | EditedSequence, scope: Scope) -> Value:
        if not self._traces_inputs and (value := spliced_value(expr.splicing, partial(self._evaluate, scope=scope))):
            return value
        return self._mapping(expr, scope) if isinstance(expr, s.Mapping) else self._sequence(expr, scope)

    def _for(self, expr: s.For, scope: Scope) -> Value:
        collection = self._evaluate(expr.collection, scope)
        if collection.kind in PRIMITIVES:
            raise Invalid(collection.trail)
        if collection.is_blank:
            mentioned = [value for part in expr.children[1:] for value in self._mentioned(part, scope)]
            return undetermined([collection], mentioned)
        rows: list[tuple[Value, Value]] = []
        deciding: list[Value] = []  # the conditions and keys
        is_determined = True
        for key, item in self._budget.turns(collection.pairs()):
            inner = scope.binding({expr.key_name: key, expr.value_name: item})
            if expr.condition:
                wanted = convert(self._evaluate(expr.condition, inner), BOOL)
                deciding.append(wanted)
                if wanted.is_blank:
                    is_determined = False
                elif not as_bool(wanted):
                    continue
            evaluate = self._evaluate if is_determined else self._opaque_on_error
            if expr.key:
                key = evaluate(expr.key, inner)
                deciding.append(key)
                is_determined = is_determined and not key.is_blank
            rows.append((key, evaluate(expr.value, inner)))
        if not is_determined:
            return undetermined(deciding, [value for _, value in rows]).also(collection.shape)
        shape = merge([collection.shape, *(via(value.trail, Via.CHOICE) for value in deciding)])
        if expr.key:
            return keyed(rows, shape, is_grouped=expr.grouped)
        is_stable = isinstance(collection.data, Elements) and collection.data.is_stable and not expr.condition
        return Value(Elements([value for _, value in rows], shape, is_stable=is_stable))

    def _template(self, expr: s.Template, scope: Scope) -> Value:
        return concatenated([self._evaluate(part, scope) for part in expr.parts])

    def _mentions(self, expr: s.Mentions, scope: Scope) -> Value:
        operands = tuple(value for reference in expr.references for value in self._mentioned(reference, scope))
        trail = Hop(Step(Via.UNSEEN), merge(operand.deep for operand in operands))
        return Value(Opaque(f"unseen {expr.text}", operands), trail)

    def _call(self, expr: s.Call, scope: Scope) -> Value:
        if expr.name in ("try", "can"):
            return self._try_or_can(expr, scope)
        if expr.name == "convert" and len(expr.arguments) == 2:
            return self._converted(expr, scope)
        arguments = [self._evaluate(argument, scope) for argument in expr.arguments]
        if expr.expand_last and arguments:
            expanded = arguments.pop()
            if expanded.is_blank and expanded.kind in (*SEQUENCES, TypeKind.DYNAMIC):
                return undetermined([expanded], arguments)
            arguments += expanded.elements()
            how_many = via(expanded.shape, Via.CHOICE)
        else:
            how_many = None
        site = CallSite(expr, scope, self._engine, self._files, self._traces_inputs, self._rendered)
        try:
            result = self.called(site, arguments)
        except Invalid as failure:
            causes = [failure.trail, how_many, *(argument.deep for argument in arguments)]
            raise Invalid(merge(causes)) from None
        if scope.bound and isinstance(result.data, Elements):
            self._budget.spend_on_elements(len(result.data.items))
        return result.also(how_many)

    def _converted(self, expr: s.Call, scope: Scope) -> Value:
        """`convert`, whose second argument is a type, not a value."""
        value, constraint = self._evaluate(expr.arguments[0], scope), read_constraint(expr.arguments[1])
        if isinstance(value.data, Unknown):
            return Value(Unknown(), via(value.trail, Via.UNDECIDED))
        if constraint.has_defaults:  # it fills them in after converting, so they keep their own types
            return Value(opaque(value, operation=expr.arguments[1].text).data, via(value.deep, Via.OPAQUE))
        return constraint.apply(value, lambda default: self._evaluate(default, scope))

    def called(self, site: CallSite, arguments: list[Value]) -> Value:
        """A dialect with functions of its own overrides this."""
        return call_function(site.call.name, arguments, site)

    def _rendered(self, template: s.Expr, scope: Scope) -> Value:
        if self._template_depth >= _DEEPEST_TEMPLATE:
            raise NotComputed
        self._template_depth += 1
        try:
            return self._evaluate(template, scope)
        finally:
            self._template_depth -= 1

    def _try_or_can(self, expr: s.Call, scope: Scope) -> Value:
        """The result also depends on whatever made the earlier options fail."""
        if expr.expand_last:
            raise NotComputed
        if expr.name == "can" and len(expr.arguments) != 1:
            raise Invalid
        failed: Trail | None = None
        for position, option in enumerate(expr.arguments):
            try:
                value = self._watched(option, scope)
            except Invalid as failure:
                failed = merge((failed, via(failure.trail, Via.CHOICE)))
                continue
            later = expr.arguments[position + 1 :]
            if value.blank is UNKNOWN:
                return self._of_unknown_option(expr, value, scope).also(failed)
            # An opaque value may be a failure that we cannot see.
            if isinstance(value.data, Opaque) or (expr.name == "can" and value.has_opaque):
                return opaque(value, *(self._opaque_on_error(other, scope) for other in later)).also(failed)
            if expr.name == "can":
                return Value(True, via(merge((value.deep, failed)), Via.CHOICE))
            return value.also(failed)
        if expr.name == "try":
            raise Invalid(failed)
        return Value(False, failed)

    def _of_unknown_option(self, expr: s.Call, value: Value, scope: Scope) -> Value:
        """An option with any unknown part may still fail at apply, so the whole result of `try` or `can` is unknown."""
        trail = value.deep
        if trail and not value.is_blank:
            trail = Hop(Place(Via.SPREAD, expr, scope.names.path, expr.name), trail)
        if value.is_blank and value.kind not in PRIMITIVES:
            trail = via(trail, Via.UNDECIDED)  # the engine may know its type, and so know that the option fails
        return Value(Unknown(BOOL) if expr.name == "can" else Unknown(), via(trail, Via.CHOICE))


def _operation_of(expr: s.Expr) -> str:
    """What an expression does with its operands. Its text will not do, as that also has their names."""
    if isinstance(expr, s.Call):
        return f"{expr.name}({'...' * expr.expand_last})"
    if isinstance(expr, s.Operation):
        return expr.operator
    if isinstance(expr, s.For):
        return repr(_outline([expr.key_name, expr.value_name, expr.key, expr.value, expr.condition, expr.grouped]))
    return type(expr).__name__ if isinstance(expr, (s.Template, s.Conditional, s.Index)) else expr.text


def _outline(part: object) -> object:
    """Syntax without its layout. The text will not do, since that of a template's directive lacks its body."""
    if isinstance(part, list):
        return list(map(_outline, part))
    if isinstance(part, s.Mentions):
        return part.text
    if isinstance(part, s.Expr):
        kind, fields = form_of(part)
        return kind.__name__, _outline(fields)
    return part


_HANDLERS: dict[type, Callable[[Expressions, Any, Scope], Value]] = {
    s.Literal: Expressions._literal,
    s.Group: Expressions._group,
    s.Name: Expressions._name,
    s.GetAttr: Expressions._get_attr,
    s.Index: Expressions._index,
    s.Splat: Expressions._splat,
    s.Operation: Expressions._operation,
    s.Conditional: Expressions._conditional,
    s.Sequence: Expressions._sequence,
    s.Mapping: Expressions._mapping,
    EditedSequence: Expressions._edited,
    EditedMapping: Expressions._edited,
    s.For: Expressions._for,
    s.Template: Expressions._template,
    s.Mentions: Expressions._mentions,
    s.Call: Expressions._call,
}
