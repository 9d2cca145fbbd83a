"""Changes that arrive without a value: `replace_triggered_by`, and data sources put off until apply."""

from collections.abc import Iterator

from tftriage.causes.evaluation.arguments import Arguments
from tftriage.causes.evaluation.evaluator import Evaluator
from tftriage.causes.evaluation.trail import Hop, Source, Step, Trail, Via, has, merge
from tftriage.hcl import syntax as s
from tftriage.hcl.module import Declaration, listed_references
from tftriage.hcl.references import References, expressions_in
from tftriage.model.address import Address, BlockId, ModulePath, call_names
from tftriage.model.change import Action, Change

_TRIGGERING = (Action.UPDATE, Action.REPLACE)


class Triggers:
    def __init__(self, evaluator: Evaluator, references: References) -> None:
        self._evaluator, self._references = evaluator, references
        self._config, self._world, self._plan = evaluator.config, evaluator.world, evaluator.world.plan
        self._shared: dict[object, Trail | None] = {}

    def _acting(self, changes: list[Change], actions: tuple[Action, ...] | None = None) -> Trail | None:
        """The instances among `changes` that have one of `actions`, or any at all."""
        acting = ((change, self._world.action(change)) for change in changes)
        return merge(
            Source(c.address) for c, action in acting if (action in actions if actions else action != Action.NOOP)
        )

    def replacement(self, address: Address) -> Trail | None:
        declaration = self._config.declaration(address.block)
        listed = listed_references(declaration.lifecycle("replace_triggered_by")) if declaration else []
        fired = ((expr, self._fired(expr, address)) for expr in listed)
        return merge(Hop(Step(Via.TRIGGER, expr, address.module), trail) for expr, trail in fired if trail)

    def _fired(self, expr: s.Expr, owner: Address) -> Trail | None:
        kind, name, *rest = [*(s.traversal(expr) or ()), "", ""][:4]
        scope = self._evaluator.scope_of(owner)
        resource = Address(owner.module, "managed", str(kind), str(name))
        steps = [step for step in rest if step]
        if not steps:
            if resource not in self._shared:
                self._shared[resource] = self._acting(self._plan.by_resource.get(resource, []), _TRIGGERING)
            return self._shared[resource]
        if isinstance(first := steps[0], s.Expr):
            key, steps = self._evaluator.value(first, scope).data, steps[1:]
            resource = resource.with_key(key if isinstance(key, int | str) else None)
        change = self._plan.changes.get(resource)
        acting = self._acting([change] if change else [], _TRIGGERING)
        return self._evaluator.value(expr, scope).deep if acting and steps else acting

    def deferral(self, change: Change) -> Trail | None:
        """Why a data source is read late, or read with other arguments."""
        address = change.address
        reasons: list[Trail | None] = []
        for val, node in Arguments(self._evaluator, address).everything():
            if has(val.deep, Via.SOURCE) and (change.action is not Action.READ or val.blank):
                reasons.append(Hop(Step(Via.DATA, node, address.module, address.local), val.deep))
        if change.action is Action.READ:
            if address.resource not in self._shared:
                self._shared[address.resource] = merge(self._dependencies(address))
            reasons.append(self._shared[address.resource])
        return merge(reasons)

    def _dependencies(self, address: Address) -> Iterator[Trail]:
        """The engine waits for whole resources, not instances: those in `depends_on`, and those named in arguments."""
        declaration = self._config.declaration(address.block)
        calls = call_names(address.module)
        for expr in expressions_in(declaration.body) if declaration else ():
            named = {mention.target for mention in self._references.direct(calls, expr)}
            yield from self._pending(
                expr, address.module, {block for block in named if block.mode == "managed"}, address
            )
        holders: list[tuple[ModulePath, Declaration | None]] = [(address.module, declaration)]
        for depth, (name, _) in enumerate(address.module):
            caller = self._config.module(calls[:depth])
            holders.append((address.module[:depth], caller.calls.get(name) if caller else None))
        for module, holder in holders:
            for expr in listed_references(holder.body.value("depends_on")) if holder else ():
                yield from self._pending(expr, module, self._depended_on(call_names(module), expr), address)

    def _depended_on(self, calls: tuple[str, ...], expr: s.Expr) -> set[BlockId]:
        first, name = [*(s.traversal(expr) or ()), "", ""][:2]
        blocks = self._references.blocks_read(calls, [expr])
        caller = self._config.module(calls)
        if first == "module" and caller and name in caller.calls:
            inside = (*calls, str(name))
            blocks |= {block for block in self._plan.by_block if block.calls[: len(inside)] == inside}
            blocks |= self._references.blocks_read(calls, list(expressions_in(caller.calls[str(name)].body)))
        return {block for block in blocks if block.mode == "managed"}

    def _pending(self, expr: s.Expr, module: ModulePath, blocks: set[BlockId], reader: Address) -> Iterator[Trail]:
        trails = []
        for block in sorted(blocks):
            # In the reader's own module, and in those above it, only the enclosing module instance counts.
            if block.calls == call_names(reader.module)[: len(block.calls)]:
                resource = Address(reader.module[: len(block.calls)], *block[1:])
                key: object = resource
                changes = self._plan.by_resource.get(resource, [])
            else:
                key, changes = block, self._plan.by_block.get(block, [])
            if ("pending", key) not in self._shared:
                self._shared["pending", key] = self._acting(changes)
            trails.append(self._shared["pending", key])
        if trail := merge(trails):
            yield Hop(Step(Via.DEPENDS_ON, expr, module), trail)
