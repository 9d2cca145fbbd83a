"""The engine's dependency graph, which decides what `-target` pulls into a plan and what `-exclude` takes out.

It has one node for a block, whatever its instances and those of its modules, and it never looks at values.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from tftriage.hcl import syntax as s
from tftriage.hcl.config import Calls, Configuration
from tftriage.hcl.module import Module, listed_references
from tftriage.hcl.references import expressions_in
from tftriage.model.address import Address, BlockId, scan_address
from tftriage.model.change import LEAVING
from tftriage.model.plan import Plan
from tftriage.readers.state import decode_state, resource_address

# Beside resources, a node's mode is "local", "var", "output", "provider", "ephemeral", or one of these.
_EXPANSION = "expansion"  # a module call's own count, for_each and depends_on, which all inside it waits for
_WHOLE_MODULE = "module"  # everything inside a call


def _static_names(expr: s.Expr) -> list[str] | None:
    """`a.b["k"].c` as a, b and c. None if it has a splat or a computed key, at which the engine's reference ends."""
    names = []
    while not isinstance(expr, s.Name):
        if isinstance(expr, s.GetAttr):
            names.append(expr.name)
        elif not (isinstance(expr, s.Index) and isinstance(expr.key, s.Literal)):
            return None
        expr = expr.target
    return [expr.name, *reversed(names)]


def _named(calls: Calls, names: list[str]) -> BlockId:
    """The node that a reference's names lead to, from within the module at `calls`."""
    first, second, third = [*names, "", ""][:3]
    if first in ("local", "var"):
        return BlockId(calls, first, "", second)
    if first == "module":
        return BlockId((*calls, second), "output" if third else _WHOLE_MODULE, "", third)
    if first in ("data", "ephemeral"):
        return BlockId(calls, first, second, third)
    if first == "resource":
        return BlockId(calls, "managed", second, third)
    return BlockId(calls, "managed", first, second)


def _references(calls: Calls, expressions: Iterable[s.Expr | None]) -> Iterator[BlockId]:
    """The nodes that expressions refer to. A name such as `each.key` comes out as a resource that leads nowhere."""
    pending = [expr for expr in expressions if expr]
    while pending:
        expr = pending.pop()
        if names := _static_names(expr):
            yield _named(calls, names)
        else:
            pending += expr.children


def _dotted(expr: s.Expr) -> str:
    """A name such as `aws.east`, without any keys. JSON and Terraform 0.11 write it as a string."""
    if isinstance(expr, s.Literal):
        return str(expr.value)
    return ".".join(step for step in s.traversal(expr) or () if isinstance(step, str))


def _provider_of(resource: BlockId, body: s.Block) -> BlockId:
    chosen = body.value("provider")
    name = _dotted(chosen) if chosen else resource.type.partition("_")[0]
    return BlockId(resource.calls, "provider", "", name)


class DependencyGraph:
    """What each block of one configuration must wait for. Edges are found when they are first followed."""

    def __init__(self, config: Configuration, plan: Plan) -> None:
        self._config, self._plan = config, plan
        self._needs: dict[BlockId, frozenset[BlockId]] = {}
        self.lacks_source = False  # whether any block so far is known only from the plan's outline

    def needs(self, node: BlockId) -> frozenset[BlockId]:
        """The nodes that one node waits for directly."""
        if node not in self._needs:
            self._needs[node] = frozenset(self._edges(node))
        return self._needs[node]

    def _edges(self, node: BlockId) -> Iterator[BlockId]:
        calls, module = node.calls, self._config.module(node.calls)
        if node.mode == _EXPANSION:
            yield from self._of_expansion(calls)
            return
        yield BlockId(calls, _EXPANSION, "", "")
        if module is None:
            return
        if node.mode == _WHOLE_MODULE:
            yield from self._contents(calls, module)
        elif node.mode == "local" and node.name in module.locals:
            yield from _references(calls, [module.locals[node.name].value])
        elif node.mode == "local":  # the plan's outline has no locals, so this one may read anything beside it
            yield from self._contents(calls, module)
        elif node.mode == "var":
            yield from self._of_variable(node, module)
        elif node.mode == "output" and node.name in module.outputs:
            yield from _references(calls, expressions_in(module.outputs[node.name].body))
        elif node.mode == "provider":
            yield from self._of_provider(node, module)
        else:
            yield from self._of_resource(node, module)

    def _of_expansion(self, calls: Calls) -> Iterator[BlockId]:
        if not calls:
            return
        yield BlockId(calls[:-1], _EXPANSION, "", "")
        if call := self._config.call(calls):
            depends_on = listed_references(call.body.value("depends_on"))
            yield from _references(calls[:-1], [call.repetition, *depends_on])

    def _contents(self, calls: Calls, module: Module) -> Iterator[BlockId]:
        yield from (BlockId(calls, *key) for key in module.resources)
        yield from (block for block in self._plan.by_block if block.calls[: len(calls)] == calls)
        yield from (BlockId((*calls, name), _WHOLE_MODULE, "", "") for name in module.calls)
        yield from (BlockId(calls, "var", "", name) for name in module.variables)

    def _of_variable(self, node: BlockId, module: Module) -> Iterator[BlockId]:
        if node.calls and (call := self._config.call(node.calls)):
            yield from _references(node.calls[:-1], [call.body.value(node.name)])
        if node.name in module.variables:
            for validation in module.variables[node.name].body.nested("validation"):
                yield from _references(node.calls, expressions_in(validation))

    def _of_provider(self, node: BlockId, module: Module) -> Iterator[BlockId]:
        """What a provider needs: whatever its own block reads, and the caller's that is passed in or inherited."""
        for block in module.top_blocks("provider"):
            names = [str(name) for name in (*block.labels, block.constant("alias")) if name]
            if ".".join(names) == node.name:
                yield from _references(node.calls, expressions_in(block))
        call = self._config.call(node.calls) if node.calls else None
        if call:
            passed = call.body.value("providers")
            pairs = passed.pairs if isinstance(passed, s.Mapping) else []
            outer = {_dotted(pair.key): _dotted(pair.value) for pair in pairs}
            yield BlockId(node.calls[:-1], "provider", "", outer.get(node.name, node.name))

    def _of_resource(self, node: BlockId, module: Module) -> Iterator[BlockId]:
        bodies = [block for block in module.top_blocks("ephemeral") if block.labels == [node.type, node.name]]
        if declaration := module.resources.get(node.resource_key):
            self.lacks_source |= not declaration.has_source
            bodies = [declaration.body]
        for body in bodies:
            yield _provider_of(node, body)
            yield from _references(node.calls, expressions_in(body))
        if not bodies and node in self._plan.by_block:
            yield BlockId(node.calls, "provider", "", node.type.partition("_")[0])
        for block in self._imports.get(node, ()):
            yield from _references((), [block.value("id"), block.value("identity"), block.value("for_each")])
        yield from self._destroyed_first.get(node, ())

    @cached_property
    def _imports(self) -> dict[BlockId, list[s.Block]]:
        """The `import` blocks, by the block that each imports into."""
        found: dict[BlockId, list[s.Block]] = {}
        root = self._config.module(()) or Module("")
        for block in root.top_blocks("import"):
            target = block.value("to")
            if target and (scanned := scan_address(_dotted(target))):
                found.setdefault(scanned[0].block, []).append(block)
        return found

    @cached_property
    def _destroyed_first(self) -> dict[BlockId, set[BlockId]]:
        """Among resources whose blocks are gone, each waits for those that used it. Without the state, any may have."""
        leaving = {change.address.block for change in self._plan.pending if change.action in LEAVING}
        gone = {block for block in leaving if self._config.declaration(block) is None}
        if self._plan.state is None:
            return {block: gone - {block} for block in gone}
        return {block: self.users.get(block, set()) & gone for block in gone}

    @cached_property
    def users(self) -> dict[BlockId, set[BlockId]]:
        """For each block, those that depended on it at the last apply, as the state records it."""
        found: dict[BlockId, set[BlockId]] = {}
        state = self._plan.state
        if state is None:
            return found
        for resource in decode_state(state.content, state.name).get("resources") or ():
            user = resource_address(resource).block
            names = {str(name) for each in resource.get("instances") or () for name in each.get("dependencies") or ()}
            for scanned in filter(None, map(scan_address, names)):
                found.setdefault(scanned[0].block, set()).add(user)
        return found

    def _needed_by(self, addresses: Iterable[Address]) -> dict[BlockId, set[BlockId]]:
        """The edges that can be reached from these instances, reversed."""
        needed_by: dict[BlockId, set[BlockId]] = {}
        pending = list({address.block for address in addresses})
        seen = set(pending)
        while pending:
            node = pending.pop()
            for needed in self.needs(node):
                needed_by.setdefault(needed, set()).add(node)
                if needed not in seen:
                    seen.add(needed)
                    pending.append(needed)
        return needed_by

    def dependents(self, held: set[BlockId], among: Iterable[Address], *, is_destroy: bool) -> set[BlockId]:
        """The nodes that need a held block, directly or not. A `-destroy` plan runs the other way."""
        needed_by = self._needed_by(among)
        found: set[BlockId] = set()
        pending = list(held)
        while pending:
            node = pending.pop()
            if is_destroy:
                following = {*self.needs(node), *(used for used, users in self.users.items() if node in users)}
            else:
                following = needed_by.get(node, set())
            pending += following - found
            found |= following
        return found
