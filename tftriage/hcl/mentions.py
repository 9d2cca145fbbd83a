"""What in a module may read a name, found in its text without parsing it. It may find too much, never too little."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from tftriage.common.text import IDENTIFIER
from tftriage.hcl import syntax as s
from tftriage.hcl.module import Declaration, Module, Name
from tftriage.hcl.references import expressions_in
from tftriage.model.address import ResourceKey

FILES: Name = ("files",)  # what the functions that read files mention
PROVIDERS: Name = ("providers",)  # a module's provider blocks, as one reader

# A lookahead, so that references inside an index are found too.
_REFERENCE = re.compile(rf"(?<![\w.])(?=({IDENTIFIER})\s*\.\s*({IDENTIFIER})(?:\s*\.\s*({IDENTIFIER}))?)")
_ATTRIBUTE = rf"(?:(?:\[[^][]*\]|\.\*|\.\d+)?\.({IDENTIFIER}))?"  # after at most one index or splat
_FILE_FUNCTION = re.compile(r"\b(?:template)?file\w*\s*\(")


class Reader(NamedTuple):
    """A local, or one argument of a block, whose text mentions something."""

    name: Name
    argument: str = ""  # of a resource or a module call


_Index: TypeAlias = dict[Name, set[Reader]]


def _mentioned(text: str, *, is_dependency: bool) -> Iterator[Name]:
    for first, second, third in _REFERENCE.findall(text):
        if first in ("var", "local"):
            yield first, second
        elif first == "data":
            yield first, second, third
        elif first == "module":
            yield ("inside", second) if is_dependency else (first, second, third)
            yield first, second
        else:
            yield "managed", first, second
    if _FILE_FUNCTION.search(text):
        yield FILES


def _outlined_text(declaration: Declaration, argument: str) -> str:
    """The references of an argument as text, for a block that is known only from the plan's outline."""
    blocks = [block for block in declaration.body.blocks if block.produces == argument]
    expressions = [expr for block in blocks for expr in expressions_in(block)]
    expressions += filter(None, [declaration.body.value(argument)])
    traversals = (s.traversal(node) or [] for expr in expressions for node in expr.walk())
    return " ".join(".".join(step for step in steps if isinstance(step, str)) for steps in traversals)


def provider_text(module: Module) -> str:
    return "\n".join(block.text for block in module.top_blocks("provider"))


def _texts(module: Module) -> Iterator[tuple[Reader, str]]:
    yield Reader(PROVIDERS), provider_text(module)
    for name, attribute in module.locals.items():
        yield Reader(("local", name)), attribute.text
    for declared, declaration in module.declarations():
        if declared[0] != "var":  # a validation reads its own variable, and changes nothing
            for argument, text in declaration.texts.items():
                yield Reader(declared, argument), text or _outlined_text(declaration, argument)


@lru_cache(maxsize=1024)
def _written(module: Module) -> dict[Reader, str]:
    return dict(_texts(module))


@lru_cache(maxsize=1024)
def _index(module: Module) -> _Index:
    found: _Index = {}
    for reader, text in _written(module).items():
        for name in _mentioned(text, is_dependency=reader.argument == "depends_on"):
            found.setdefault(name, set()).add(reader)
    return found


def readers_in(module: Module, name: Name) -> set[Reader]:
    """What mentions a name. `("module", call)` is a call as a whole, and `("module", call, output)` one output."""
    index = _index(module)
    found = index.get(name, set())
    if name[0] == "module" and len(name) == 3:
        return found | index.get((*name[:2], ""), set())  # after an index or a splat, any output may be read
    return found


@lru_cache(maxsize=1024)
def attributes_read(module: Module, resource: ResourceKey) -> frozenset[str] | None:
    """The attributes of a managed resource that anything names. None if an instance may be read as a whole."""
    reference = re.compile(rf"(?<![\w.]){re.escape(resource[1])}\s*\.\s*{re.escape(resource[2])}(?![\w-]){_ATTRIBUTE}")
    texts = (_written(module)[reader] for reader in readers_in(module, resource) if reader.argument != "depends_on")
    names = frozenset(name for text in texts for name in reference.findall(text))
    return None if "" in names else names
