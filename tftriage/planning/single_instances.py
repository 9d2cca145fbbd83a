"""Edits of a repeated block that are for some of its instances only, as in `each.key == "a" ? "small" : var.size`."""

from typing import NamedTuple

from tftriage.common.caches import plan_cache
from tftriage.evaluation.arguments import Arguments
from tftriage.graph.readers import Reader
from tftriage.hcl import syntax as s
from tftriage.hcl.config import Calls
from tftriage.hcl.module import Module
from tftriage.model.address import BlockId, Key, ModulePath
from tftriage.model.change import LEAVING
from tftriage.planning.edited import REPETITION
from tftriage.planning.recorded import RecordedPlan
from tftriage.values.path import AttrPath
from tftriage.values.plain import OPAQUE, Plain, lookup

_OWN_KEY = {"each.key": str, "count.index": int}


class _OwnConstant(NamedTuple):
    """A constant that one instance gets, at a path in an argument."""

    key: Key
    path: AttrPath
    value: Plain


def _key_asked_for(condition: s.Expr) -> Key:
    if isinstance(condition, s.Operation) and condition.operator == "==":
        left, right = condition.operands
        key = right.value if isinstance(right, s.Literal) else None
        if isinstance(key, (int, str)) and type(key) is _OWN_KEY.get(left.text):
            return key
    return None


def _around(whole: s.Expr, parts: list[s.Expr]) -> list[str]:
    """The text of an expression between some of its parts."""
    starts, ends = [whole.start, *(part.end for part in parts)], [*(part.start for part in parts), whole.end]
    return [whole.file.text[start:end].strip() for start, end in zip(starts, ends, strict=True)]


def _own_values(old: s.Expr, new: s.Expr, path: AttrPath = ()) -> list[_OwnConstant] | None:
    """What an edit gives to single instances. None if it does anything else."""
    if old.text == new.text:
        return []
    if isinstance(new, s.Conditional) and isinstance(new.if_true, s.Literal):
        key = _key_asked_for(new.condition)
        others = None if key is None else _own_values(old, new.if_false, path)
        return None if others is None else [_OwnConstant(key, path, new.if_true.value), *others]
    if not (isinstance(old, s.Mapping) and isinstance(new, s.Mapping)):
        return None
    if _around(old, [pair.value for pair in old.pairs]) != _around(new, [pair.value for pair in new.pairs]):
        return None
    found = []
    for was, now in zip(old.pairs, new.pairs, strict=True):
        if was.value.text != now.value.text:
            if not (isinstance(was.key, s.Literal) and isinstance(was.key.value, str)):
                return None
            if (inside := _own_values(was.value, now.value, (*path, was.key.value))) is None:
                return None
            found += inside
    return found


def planned_instances(recorded: RecordedPlan, calls: Calls) -> list[ModulePath]:
    """Those of a module that have anything in the real plan."""
    paths: list[ModulePath] = [()]
    for name in calls:
        paths = [(*path, (name, key)) for path in paths for key in recorded.module_instances.get((path, name), ())]
    return paths


@plan_cache(maxsize=32)
def _types_given(recorded: RecordedPlan, calls: Calls, reader: Reader, path: AttrPath) -> set[type]:
    """Of the values that the instances of a block have at a path in an argument, in the real plan."""
    evaluator, (kind, name) = recorded.evaluator, reader.name[:2]
    if kind == "module":
        modules = planned_instances(recorded, (*calls, name))
        values = [evaluator.module(module).named("var", reader.argument) for module in modules]
    else:
        changes = recorded.plan.by_block.get(BlockId(calls, *reader.name), ())
        declared = (change.address for change in changes if change.action not in LEAVING)
        values = [Arguments(evaluator, address).value(reader.argument) for address in declared]
    given = (lookup(value.plain, path) for value in values)
    return {type(each) for each in given if each is not OPAQUE}  # a conditional passes that on as it is


def only_keys_edited(
    recorded: RecordedPlan, calls: Calls, reader: Reader, old: Module, new: Module
) -> list[Key] | None:
    """The keys of the instances that an edited argument gives other values. None if it may be any."""
    if reader.name[0] not in ("managed", "module") or reader.argument in REPETITION:
        return None
    before, after = (
        each and each.body.value(reader.argument) for each in (it.declared(reader.name) for it in (old, new))
    )
    constants = _own_values(before, after) if before and after and recorded.plan.lists_everything else None
    if not constants:
        return None
    for _, path, value in constants:
        # A conditional converts both results to one type, and so may change what the other instances get.
        if value is None or _types_given(recorded, calls, reader, path) - {type(value)}:
            return None
    return [constant.key for constant in constants]
