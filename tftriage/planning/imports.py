"""`import` blocks, evaluated: which instances they import into, by what id, and whether an update follows."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from tftriage.common.caches import plan_cache
from tftriage.evaluation.evaluator import Evaluator
from tftriage.evaluation.scope import Scope
from tftriage.graph.dependencies import DependencyGraph
from tftriage.hcl import syntax as s
from tftriage.hcl.module import listed_references
from tftriage.model.address import Address, BlockId, Key, ModulePath, key_text, scan_address
from tftriage.model.change import Action, Change
from tftriage.providers.successors import predecessors
from tftriage.values.plain import OPAQUE, Plain, holds, lookup
from tftriage.values.value import Attributes, Container, NotComputed, Value

if TYPE_CHECKING:
    from tftriage.planning.recorded import RecordedPlan

_Ids = dict[Address | None, Plain]  # None stands for instances that we cannot work out
_IN_CYCLE: _Ids = {None: OPAQUE}


class Imports:
    """The `import` blocks of one scenario."""

    def __init__(self, graph: DependencyGraph, evaluator: Evaluator) -> None:
        self._graph, self._evaluator = graph, evaluator
        self._ids: dict[tuple[BlockId, ModulePath], _Ids] = {}

    def id_for(self, address: Address) -> Plain:
        """The id or identity by which an instance is imported. None if it is not, and opaque if we cannot tell."""
        for depth in {len(calls) for calls, _ in self._graph.import_blocks.get(address.block, ())}:
            key = address.block, address.module[:depth]
            ids = self._evaluator.memo.get(self._ids, key, partial(self._evaluated, *key), _IN_CYCLE)
            if address in ids or None in ids:
                return ids.get(address, OPAQUE)
        return None

    def _evaluated(self, target: BlockId, module: ModulePath) -> _Ids:
        """The blocks of one module instance that import into one resource."""
        found: _Ids = {}
        for calls, block in self._graph.import_blocks[target]:
            if len(calls) == len(module):
                try:
                    found |= {self._to(block, scope): self._id(block, scope) for scope in self._scopes(block, module)}
                except NotComputed:
                    found[None] = OPAQUE
        return found

    def _scopes(self, block: s.Block, module: ModulePath) -> Iterator[Scope]:
        scope, for_each = self._evaluator.module(module).scope, block.value("for_each")
        if for_each is None:
            yield scope
            return
        collection = self._evaluator.value(for_each, scope)
        if not isinstance(collection.data, Container):
            raise NotComputed
        for key, value in collection.pairs():
            yield scope.binding({"each": Value(Attributes({"key": key, "value": value}))})

    def _id(self, block: s.Block, scope: Scope) -> Plain:
        given = block.value("id") or block.value("identity")
        return self._evaluator.value(given, scope).plain if given else OPAQUE

    def _to(self, block: s.Block, scope: Scope) -> Address | None:
        to = block.value("to")
        written = listed_references(s.Sequence(to.file, to.start, to.end, [to])) if to else []  # a string, in JSON
        text = ""
        for step in (s.traversal(written[0]) if written else None) or ():
            text += f".{step}" if isinstance(step, str) else key_text(self._key(step, scope))
        scanned = scan_address(text, 1)
        if scanned is None:
            return None
        address = scanned[0]
        return Address(scope.names.path + address.module, *address.resource_key, address.key)

    def _key(self, expr: s.Expr, scope: Scope) -> Key:
        key = self._evaluator.value(expr, scope).data
        if not isinstance(key, (int, str)):
            raise NotComputed
        return key


def with_edited_imports(old: DependencyGraph, new: DependencyGraph) -> list[BlockId]:
    """The resources whose `import` blocks two configurations write differently."""
    if old is new or old.import_blocks is new.import_blocks:
        return []
    before, after = (
        {target: [block.text for _, block in blocks] for target, blocks in graph.import_blocks.items()}
        for graph in (old, new)
    )
    return [target for target in before | after if before.get(target) != after.get(target)]


@plan_cache(maxsize=1)
def _deleted_by_value(recorded: RecordedPlan) -> dict[str, list[Change]]:
    """The deleted objects, by each of their strings. One of those is the id that imports the object."""
    found: dict[str, list[Change]] = {}
    for change in recorded.plan.pending:
        if change.action is Action.DELETE:
            for value in {each for each in (change.before or {}).values() if isinstance(each, str)}:
                found.setdefault(value, []).append(change)
    return found


def is_updated_after_import(recorded: RecordedPlan, new: Change | None, import_id: Plain) -> bool:
    """Whether an object that is imported under a newer type lacks something that its new block asks for.

    That is a text which the old block gave otherwise, or tags, which the old type may not even have.
    """
    if new is None or new.action is not Action.CREATE or not isinstance(import_id, str):
        return False
    merges = recorded.facts.of(new.address.type).merges
    for old, _ in predecessors(recorded.facts, new, _deleted_by_value(recorded).get(import_id, ())):
        for name, asked in new.after.items():
            had = lookup(old.before, (name,))
            is_comparable = name in merges or (isinstance(asked, str) and name in old.before)
            if is_comparable and asked and not holds(asked) and not holds(had) and asked != had:
                return True
    return False
