"""What blocks mention each other, without evaluating anything. It may find too much, never too little."""

from collections.abc import Iterator
from typing import NamedTuple

from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.hcl.module import listed_references
from tftriage.model.address import BlockId

_NOT_BLOCKS = frozenset({"count", "each", "path", "self", "terraform", "tofu", "ephemeral"})


class Mention(NamedTuple):
    """Something that an expression refers to, and the attribute that it reads there."""

    target: BlockId  # its mode may also be "local", "var" or "output"
    attribute: str = ""  # empty if it may read any


def _traversals(expr: s.Expr) -> Iterator[list[str]]:
    """The names of each reference in an expression, without its indexes."""
    pending = [expr]
    while pending:
        node = pending.pop()
        steps = s.traversal(node)
        if steps is None:
            pending += node.children
        else:
            yield [step for step in steps if isinstance(step, str)]
            pending += [step for step in steps if isinstance(step, s.Expr)]


def expressions_in(block: s.Block) -> Iterator[s.Expr]:
    """The expressions of a block and of those inside it, as far as they can refer to other blocks."""
    for name, attribute in block.attributes.items():
        if name in ("depends_on", "replace_triggered_by"):
            yield from listed_references(attribute.value)
        elif name not in ("ignore_changes", "provider", "providers"):
            yield attribute.value
    for nested in block.blocks:
        yield from expressions_in(nested)


class References:
    """The references of one configuration, followed through locals, variables and outputs."""

    def __init__(self, config: Configuration) -> None:
        self._config = config
        self._reached: dict[tuple[tuple[str, ...], s.Expr], frozenset[Mention]] = {}

    def direct(self, calls: tuple[str, ...], expr: s.Expr) -> Iterator[Mention]:
        """What an expression in the module at `calls` mentions itself."""
        for first, *rest in _traversals(expr):
            names = [*rest, "", "", ""]
            if first in ("local", "var"):
                yield Mention(BlockId(calls, first, "", names[0]))
            elif first == "module":
                child = self._config.module((*calls, names[0]))
                outputs = [names[1]] if names[1] or child is None else list(child.outputs)
                yield from (Mention(BlockId((*calls, names[0]), "output", "", name)) for name in outputs)
            elif first == "data":
                yield Mention(BlockId(calls, "data", names[0], names[1]), names[2])
            elif first not in _NOT_BLOCKS and self._config.declaration(BlockId(calls, "managed", first, names[0])):
                yield Mention(BlockId(calls, "managed", first, names[0]), names[1])

    def definition(self, named: BlockId) -> tuple[tuple[str, ...], list[s.Expr]]:
        """The module in which a local, variable or output gets its value, and the expressions that give it."""
        calls = named.calls[:-1] if named.mode == "var" else named.calls
        module = self._config.module(calls)
        found: list[s.Expr | None] = []
        if module and named.mode in ("local", "output"):
            found = [module.definition(named.mode, named.name)]
        elif module and named.mode == "var" and named.calls:
            call = module.calls[named.calls[-1]].body
            argument = call.value(named.name)
            found = [argument]
            if argument and "each" in argument.free_names:
                found.append(call.value("for_each"))
        return calls, [expr for expr in found if expr]

    def reached(self, calls: tuple[str, ...], expr: s.Expr) -> frozenset[Mention]:
        """Everything that an expression mentions, also through locals, variables and outputs."""
        if (calls, expr) not in self._reached:
            seen: set[Mention] = set()
            pending = list(self.direct(calls, expr))
            while pending:
                mention = pending.pop()
                if mention not in seen:
                    seen.add(mention)
                    where, expressions = self.definition(mention.target)
                    pending += [found for inner in expressions for found in self.direct(where, inner)]
            self._reached[calls, expr] = frozenset(seen)
        return self._reached[calls, expr]

    def blocks_read(self, calls: tuple[str, ...], expressions: list[s.Expr]) -> set[BlockId]:
        reached = (mention.target for expr in expressions for mention in self.reached(calls, expr))
        return {block for block in reached if block.mode in ("managed", "data")}

    def reached_from(self, block: BlockId, node: s.Node | None) -> set[Mention]:
        """Everything that an argument or nested block of a resource refers to, directly or not."""
        if isinstance(node, s.Block):
            expressions = list(expressions_in(node))
        else:
            expressions = [node] if isinstance(node, s.Expr) else []
        declaration = self._config.declaration(block)
        if declaration and declaration.repetition and any("each" in expr.free_names for expr in expressions):
            expressions.append(declaration.repetition)
        return {mention for expr in expressions for mention in self.reached(block.calls, expr)}

    def mentions(self, block: BlockId, node: s.Node | None) -> set[BlockId]:
        return {mention.target for mention in self.reached_from(block, node)}
