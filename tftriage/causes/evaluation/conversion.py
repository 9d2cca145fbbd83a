"""Converting a variable's value to its declared type."""

from collections.abc import Callable

from tftriage.causes.evaluation.operators import boolean, number, string
from tftriage.causes.evaluation.structural import to_set
from tftriage.causes.evaluation.val import NULL, Container, Obj, Seq, Val
from tftriage.hcl import syntax as s
from tftriage.values.plain import Blank

_PRIMITIVES = {"string": string, "number": number, "bool": boolean}


def convert(val: Val, kind: s.Expr | None, evaluate: Callable[[s.Expr], Val]) -> Val:
    if val.data is None or isinstance(val.data, Blank):
        return val
    if isinstance(kind, s.Name) and kind.name in _PRIMITIVES and not isinstance(val.data, Container):
        return Val(_PRIMITIVES[kind.name](val.data), val.trail)
    if not isinstance(kind, s.Call) or not kind.arguments:
        return val
    inner = kind.arguments[0]
    if kind.name == "object" and isinstance(inner, s.Mapping) and isinstance(val.data, Obj):
        return _object(val, inner, evaluate)
    if kind.name == "set":
        return to_set(Val(Seq([convert(item, inner, evaluate) for item in val.elements()], val.shape)))
    is_set = isinstance(val.data, Seq) and val.data.is_set
    if kind.name == "list" and is_set and val.blank:
        return Val(val.blank, val.deep)
    # Converting plain elements changes no provenance, and would cost a long list's length for every caller.
    if kind.name == "list" and (is_set or isinstance(inner, s.Call)):
        return Val(Seq([convert(item, inner, evaluate) for item in val.elements()], val.shape))
    if kind.name == "map" and isinstance(inner, s.Call):
        return Val(Obj({key: convert(item, inner, evaluate) for key, item in val.members().items()}, val.shape))
    return val


def _object(val: Val, attributes: s.Mapping, evaluate: Callable[[s.Expr], Val]) -> Val:
    fields = {}
    for pair in attributes.pairs:
        name, kind = string(evaluate(pair.key).data), pair.value
        item = val.part(found) if (found := val.data.get(name)) else NULL
        if isinstance(kind, s.Call) and kind.name == "optional" and kind.arguments:
            if item.data is None and len(kind.arguments) > 1:
                item = evaluate(kind.arguments[1]).also(item.trail)
            kind = kind.arguments[0]
        fields[name] = convert(item, kind, evaluate)
    return Val(Obj(fields))
