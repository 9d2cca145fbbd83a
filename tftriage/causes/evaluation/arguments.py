"""What the configuration gives one instance, at a path of the plan."""

from typing import NamedTuple

from tftriage.causes.evaluation.evaluator import Evaluator
from tftriage.causes.evaluation.frame import Scope
from tftriage.causes.evaluation.trail import Trail, Via, flagged, merge
from tftriage.causes.evaluation.val import NULL, Container, Obj, Seq, Val, collapsed
from tftriage.hcl import syntax as s
from tftriage.model.address import Address
from tftriage.values.path import AttrPath
from tftriage.values.plain import Blank, Plain, canonical, holds, is_zero, lookup
from tftriage.values.spelling import could_be_stored_as


class Written(NamedTuple):
    val: Val
    node: s.Node | None  # the innermost expression or block on the way
    is_set: bool  # whether the configuration gives it a value
    in_map: bool = False  # whether the configuration gives the map around it
    path: AttrPath = ()  # with blocks numbered in the order that they are written
    depth: int = 1  # how many steps of the path lead to `node`


class Arguments:
    def __init__(self, evaluator: Evaluator, address: Address) -> None:
        self._evaluator, self._scope = evaluator, evaluator.scope_of(address)
        self._evaluated: dict[str, tuple[Val, s.Node]] = {}

    def argument(self, name: str) -> tuple[Val, s.Node] | None:
        owner = self._scope.owner
        if owner is None or name not in owner.arguments:
            return None
        if name not in self._evaluated:
            self._evaluated[name] = self._given(owner.body, name, self._scope)
        return self._evaluated[name]

    def everything(self) -> list[tuple[Val, s.Node]]:
        names = sorted(self._scope.owner.arguments) if self._scope.owner else []
        return [found for name in names if (found := self.argument(name))]

    def _given(self, block: s.Block, name: str, scope: Scope) -> tuple[Val, s.Node]:
        if expr := block.value(name):
            return self._evaluator.value(expr, scope), expr
        nested = [each for each in block.blocks if each.produces == name]
        items: list[Val] = []
        shape: list[Trail | None] = []
        for each in nested:
            if each.type != "dynamic":
                items.append(self._block(each, scope))
                continue
            source, contents = each.value("for_each"), each.nested("content")
            collection = self._evaluator.value(source, scope) if source else NULL
            if not isinstance(collection.data, Container) or not contents:
                return collapsed([collection, *items, *(self._block(c, scope) for c in contents)]), source or each
            iterator = named.text.strip('"') if (named := each.value("iterator")) else name
            for key, value in collection.pairs():
                items.append(
                    self._block(contents[0], scope.binding({iterator: Val(Obj({"key": key, "value": value}))}))
                )
            shape.append(collection.shape)
        return Val(Seq(items, merge(shape))), nested[0]

    def _block(self, block: s.Block, scope: Scope) -> Val:
        names = dict.fromkeys([*block.attributes, *(each.produces for each in block.blocks)])
        given = {name: self._given(block, name, scope) for name in names}
        result = Obj({name: val for name, (val, _) in given.items()})
        result.nodes = {name: node for name, (_, node) in given.items()}
        return Val(result)

    def at(self, path: AttrPath, planned: Plain) -> Written:
        """`planned` is the instance's value, by which the right one of several blocks is recognised."""
        found = self.argument(str(path[0])) if path else None
        if found is None:
            return Written(NULL, None, False, path=path)
        (val, node), steps, reached = found, list(path), 1
        for depth, step in enumerate(path[1:], 1):
            if isinstance(val.data, Seq) and val.data.items:
                val, position = _element(val, step, lookup(planned, path[: depth + 1]))
                steps[depth] = position if isinstance(step, int) else step
                inner = s.ungrouped(node) if isinstance(node, s.Expr) else node
                if isinstance(inner, s.Sequence) and position < len(inner.items):
                    node, reached = inner.items[position], depth + 1
            if isinstance(step, int) or not isinstance(val.data, Obj):
                continue
            member, nodes = val.data.get(step), val.data.nodes
            if member is None:
                is_map = nodes is None and isinstance(path[depth - 1], str)
                return Written(Val(None, None if nodes else val.shape), node, False, is_map, tuple(steps), reached)
            inner = s.ungrouped(node) if isinstance(node, s.Expr) else node
            pair = inner.find(step) if isinstance(inner, s.Mapping) else None
            val, written = val.part(member), nodes.get(step) if nodes else pair.value if pair else None
            node, reached = (written, depth + 1) if written else (node, reached)
        return Written(val, node, val.data is not None or val.trail is not None, False, tuple(steps), reached)


def _element(items: Val, step: str | int, planned: Plain) -> tuple[Val, int]:
    """Sets come back from the engine in an order of its own, so content picks the element, and position breaks ties."""
    candidates = items.data.items
    position = step if isinstance(step, int) and step < len(candidates) else 0
    if len(candidates) > 1 and agrees(candidates[position], planned) is False:
        fitting = [n for n, candidate in enumerate(candidates) if agrees(candidate, planned) is not False]
        if len(fitting) > 1:
            others = flagged(merge(items.part(candidates[n]).deep for n in fitting[1:]), Via.GUESS)
            return items.part(candidates[fitting[0]]).also(others), fitting[0]
        position = fitting[0] if fitting else position
    return items.part(candidates[position]), position


def agrees(val: Val, value: Plain) -> bool | None:
    """Whether a provider that is given `val` could hold `value`. None if blanks keep us from telling."""
    data = val.data
    if isinstance(data, Blank) or isinstance(value, Blank):
        return None
    if isinstance(data, Seq) and len(data.items) == 1 and isinstance(value, dict):
        return agrees(data.items[0], value)
    if isinstance(data, Obj) and isinstance(value, list) and len(value) == 1:
        return agrees(val, value[0])
    if isinstance(data, Obj) and isinstance(value, dict):
        # What a block leaves unset, its provider may fill in.
        keys = (
            [key for key in data.fields if data.fields[key].data is not None] if data.nodes else {*data.fields, *value}
        )
        return _all([agrees(data.get(key) or NULL, lookup(value, (key,))) for key in keys])
    if isinstance(data, Seq) and isinstance(value, list):
        return _elements_agree(data, value)
    if isinstance(data, Container) or isinstance(value, dict | list):
        return None if val.blank else is_zero(val.plain) and is_zero(value)
    return could_be_stored_as(data, value)


def _all(verdicts: list[bool | None]) -> bool | None:
    return False if False in verdicts else None if None in verdicts else True


def _elements_agree(given: Seq, held: list[Plain]) -> bool | None:
    if canonical(given.plain, ordered=False) == canonical(held, ordered=False) and not given.blank:
        return True
    if len(given.items) != len(held):
        return None if given.blank or holds(held) else False
    verdicts = []
    for item, counterpart in zip(given.items, held, strict=True):
        verdict = agrees(item, counterpart)
        if verdict is False and len(held) <= 64:
            options = [agrees(item, other) for other in held]
            verdict = True if True in options else None if None in options else False
        verdicts.append(verdict)
    return _all(verdicts)
