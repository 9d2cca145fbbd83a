"""Reading the references in an expression. Nothing is evaluated, and nothing is looked up."""

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from tftriage.hcl import syntax as s
from tftriage.hcl.module import Declaration, listed_references

# These words are followed by a name, and any other first word is the type of a managed resource.
_KINDS = frozenset({"var", "local", "module", "count", "each", "path", "self", "terraform", "tofu"})
# These are followed by a type and a name.
_PREFIXES = {"resource": "managed", "data": "data", "ephemeral": "ephemeral", "action": "action"}
_TRAVERSALS = frozenset({s.GetAttr, s.Index, s.Splat, s.Group})  # all that a reference can be


class Subject(NamedTuple):
    """What a reference starts with, such as `var.zone` or `data.aws_ami.base`."""

    kind: str  # a resource's mode, or a word such as "var"
    type: str  # of a resource
    name: str
    first_word: str  # as it is written: a `for` expression can give that word another meaning

    @property
    def is_workspace(self) -> bool:
        """`terraform.env` is Terraform 0.11's name for it."""
        return self.kind in ("terraform", "tofu") and self.name in ("workspace", "env")


_subject = lru_cache(maxsize=4096)(Subject)  # finding one is quicker than making it


class Selector(Enum):
    EVERY = "[*]"


Step: TypeAlias = str | s.Expr | Selector


class Reference(NamedTuple):
    """A subject, with the attributes, keys and splats that follow it."""

    subject: Subject
    steps: tuple[Step, ...]
    static_steps: int  # how many the engine reads as part of the reference: it stops at a splat or a computed key

    @property
    def literal_key(self) -> int | str | None:
        """The key that follows the subject, if it is written out."""
        first = self.steps[0] if self.static_steps else None
        return first.value if isinstance(first, s.Literal) and isinstance(first.value, (int, str)) else None

    def member(self, declaration: Declaration) -> str:
        """The attribute or output that it reads of the instances of a block. Empty if it may read any."""
        steps = self._after_instance(declaration)
        return steps[0] if steps and isinstance(steps[0], str) else ""

    def names_member_statically(self, declaration: Declaration) -> bool:
        """Whether the engine sees which member is read. It takes a key after a dot for a member's name."""
        selecting = len(self.steps) - len(self._after_instance(declaration))
        return self.static_steps > selecting and not any(isinstance(step, str) for step in self.steps[:selecting])

    def _after_instance(self, declaration: Declaration) -> tuple[Step, ...]:
        if not self.steps:
            return ()
        first, meta = self.steps[0], declaration.body.attributes
        if "for_each" in meta:
            return () if first is Selector.EVERY else self.steps[1:]  # a splat makes a list of the whole map
        if first is Selector.EVERY or ("count" in meta and not isinstance(first, str)):
            return self.steps[1:]
        return self.steps


def subject_of(expr: s.GetAttr) -> Subject | None:
    """The subject that an expression is, with nothing after it."""
    target = expr.target
    if type(target) is s.Name:
        if target.name in _KINDS:
            return _subject(target.name, "", expr.name, target.name)
        if target.name not in _PREFIXES:
            return _subject("managed", target.name, expr.name, target.name)
    elif type(target) is s.GetAttr and type(target.target) is s.Name and target.target.name in _PREFIXES:
        prefix = target.target.name
        return _subject(_PREFIXES[prefix], target.name, expr.name, prefix)
    return None


def parse_reference(expr: s.Expr) -> Reference | None:
    """The reference that a whole expression is."""
    backwards: list[Step] = []
    static_steps = 0
    while True:
        if isinstance(expr, s.GetAttr):
            if subject := subject_of(expr):
                return Reference(subject, tuple(reversed(backwards)), static_steps)
            backwards.append(expr.name)
            static_steps += 1
        elif isinstance(expr, s.Index):
            backwards.append(expr.key)
            static_steps = static_steps + 1 if isinstance(expr.key, s.Literal) else 0
        elif isinstance(expr, s.Splat):
            backwards += [*reversed(expr.steps), Selector.EVERY]
            static_steps = 0
        elif isinstance(expr, s.Group):
            expr, static_steps = expr.inner, 0
            continue
        else:
            return None
        expr = expr.target


def references_in(expr: s.Expr) -> Iterator[Reference]:
    """Each reference in an expression. A name that `for` or `dynamic` binds comes out as one that is not declared."""
    pending = [expr]
    while pending:
        node = pending.pop()
        if type(node) is s.Literal:
            continue
        if type(node) in _TRAVERSALS and (reference := parse_reference(node)):
            yield reference
            pending += [step for step in reference.steps if isinstance(step, s.Expr)]
        else:
            pending += node.children


def expressions_in(block: s.Block) -> Iterator[s.Expr]:
    """The expressions of a block and of those inside it, as far as they can refer to other blocks."""
    for attribute in block.attributes.values():
        yield from _expressions_of(attribute)
    for nested in block.blocks:
        yield from expressions_in(nested)


def argument_expressions(declaration: Declaration, argument: str) -> Iterator[s.Expr]:
    """The expressions of one argument, whether it is an attribute or nested blocks."""
    if attribute := declaration.body.attributes.get(argument):
        yield from _expressions_of(attribute)
    # An override's `lifecycle` adds to the original's, where any other block replaces it.
    for body in declaration.written if argument == "lifecycle" else [declaration.body]:
        for nested in body.blocks:
            if nested.produces == argument:
                yield from expressions_in(nested)


def _expressions_of(attribute: s.Attribute) -> list[s.Expr]:
    if attribute.name in ("depends_on", "replace_triggered_by"):
        return listed_references(attribute.value)
    if attribute.name in ("ignore_changes", "provider", "providers"):
        return []
    return [attribute.value]
