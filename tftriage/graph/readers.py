"""The dependency graph backwards: which locals and arguments of a module read a node."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tftriage.common.text import IDENTIFIER
from tftriage.graph.dependencies import WHOLE_MODULE, DependencyGraph, Edge, whole_module, workspace
from tftriage.graph.references import argument_expressions, expressions_in
from tftriage.hcl import syntax as s
from tftriage.hcl.config import Calls
from tftriage.hcl.module import Module, Name
from tftriage.model.address import BlockId

# All of a module's blocks of one such type count as one reader.
PROVIDERS: Name = ("provider",)
IMPORTS: Name = ("import",)

_WORD = re.compile(rf"\.?{IDENTIFIER}")
_TWO_WORDS = re.compile(rf"{IDENTIFIER}\.{IDENTIFIER}")
_GAP_AFTER_DOT = re.compile(r"\.[\s#/]")  # a space or a comment may stand before a name
_READS_FILES = re.compile(r"file\w*|template(?:file|string)")


class Reader(NamedTuple):
    """A local, or one argument of a block."""

    name: Name
    argument: str = ""


class _WordIndex:
    """The readers of a module by the words in their text, so that only those which may name a node are parsed."""

    def __init__(self, module: Module) -> None:
        self.by_word: dict[str, dict[Reader, None]] = {}
        self._by_dotted_word: dict[str, dict[Reader, None]] = {}
        self.without_text: list[Reader] = []  # known only from the plan's outline
        self._spelt: dict[Reader, set[str]] = {}
        self._texts = dict(_texts(module))
        for reader, text in self._texts.items():
            if not text and reader.argument:
                self.without_text.append(reader)
            has_gap = _GAP_AFTER_DOT.search(text)
            for written in set(_WORD.findall(text)):
                word = written.removeprefix(".")
                self.by_word.setdefault(word, {})[reader] = None
                if has_gap or word != written:
                    self._by_dotted_word.setdefault(word, {})[reader] = None

    def for_workspace(self) -> list[Reader]:
        return [*self.by_word.get("terraform", ()), *self.by_word.get("tofu", ()), *self.without_text]

    def with_both(self, kind: str, name: str) -> list[Reader]:
        """The name must follow a dot, since one such as `name` is also a key or a loop's variable in most blocks."""
        fewer, more = sorted((self.by_word.get(kind, {}), self._by_dotted_word.get(name, {})), key=len)
        return [*(reader for reader in fewer if reader in more), *self.without_text]

    def spelt_in(self, reader: Reader) -> set[str]:
        """The references such as `var.name` in its text, with any that stand only in a comment or a string."""
        if reader not in self._spelt:
            self._spelt[reader] = set(_TWO_WORDS.findall(self._texts[reader]))
        return self._spelt[reader]


_word_index = lru_cache(maxsize=1024)(_WordIndex)


def text_of_blocks(module: Module, reader: Name) -> str:
    return "\n".join(block.text for block in module.top_blocks(reader[0]))


def _texts(module: Module) -> Iterator[tuple[Reader, str]]:
    for blocks in (PROVIDERS, IMPORTS):
        yield Reader(blocks), text_of_blocks(module, blocks)
    for name, attribute in module.locals.items():
        yield Reader(("local", name)), attribute.text
    for declared, declaration in module.declarations():
        if declared[0] != "var":  # a validation reads its own variable, and changes nothing
            for argument, text in declaration.texts.items():
                yield Reader(declared, argument), text


def expressions_of(module: Module, reader: Reader) -> Iterator[s.Expr]:
    kind = reader.name[0]
    if reader.name in (PROVIDERS, IMPORTS):
        for block in module.top_blocks(kind):
            yield from expressions_in(block)
    elif kind == "local":
        yield module.locals[reader.name[1]].value
    elif kind in ("module", "output"):
        named = module.calls if kind == "module" else module.outputs
        yield from argument_expressions(named[reader.name[1]], reader.argument)
    else:
        yield from argument_expressions(module.resources[kind, reader.name[1], reader.name[2]], reader.argument)


class Readers:
    """Finds the readers of the nodes of one graph."""

    def __init__(self, graph: DependencyGraph) -> None:
        self._graph = graph
        self._edges: dict[tuple[Calls, Reader], list[Edge]] = {}
        self._found: dict[BlockId, dict[BlockId, list[tuple[Reader, Edge]]]] = {}

    def of(self, node: BlockId) -> list[Reader]:
        """Those of a resource, a local or a variable, in its module; or of an output, in its module's caller."""
        if node.mode != "output":
            return [reader for reader, _ in self._around(node).get(node, ())]
        whole = whole_module(node.calls)
        around = self._around(whole)
        return [reader for target in (node, whole) for reader, _ in around.get(target, ())]

    def of_call(self, calls: Calls) -> list[Reader]:
        """All that reads anything of a module, in its caller."""
        return [reader for found in self._around(whole_module(calls)).values() for reader, _ in found]

    def depending_on_call(self, calls: Calls) -> list[Reader]:
        """The `depends_on` arguments that name a module or one of its outputs."""
        return [reader for reader in self.of_call(calls) if reader.argument == "depends_on"]

    def of_files(self, calls: Calls) -> list[Reader]:
        """All that may call a function which reads a file."""
        module = self._graph.config.module(calls)
        by_word = _word_index(module).by_word if module else {}
        return [reader for word in filter(_READS_FILES.fullmatch, by_word) for reader in by_word[word]]

    def attributes_read(self, resource: BlockId) -> frozenset[str] | None:
        """The attributes of a resource that anything names. None if an instance may be read as a whole."""
        found = self._around(resource).get(resource, ())
        names = frozenset(edge.attribute for reader, edge in found if reader.argument != "depends_on")
        return None if "" in names else names

    def _around(self, node: BlockId) -> dict[BlockId, list[tuple[Reader, Edge]]]:
        """The edges into a node, by their target: those into a whole module may end at one of its outputs."""
        if node not in self._found:
            found = self._found[node] = {}
            for reader, edge in self._edges_into(node):
                found.setdefault(edge.target, []).append((reader, edge))
        return self._found[node]

    def _edges_into(self, node: BlockId) -> Iterator[tuple[Reader, Edge]]:
        is_call = node.mode == WHOLE_MODULE
        calls = node.calls[:-1] if is_call else node.calls
        module = self._graph.config.module(calls)
        if module is None:
            return
        index = _word_index(module)
        if is_call:
            candidates = index.with_both("module", node.calls[-1])
        elif node == workspace(calls):
            candidates = index.for_workspace()
        else:
            candidates = index.with_both(node.type or node.mode, node.name)
        for reader in dict.fromkeys(candidates):
            # Nothing but its name tells an edge into one of these, so the reader need not be parsed.
            if node.mode in ("var", "local") and f"{node.mode}.{node.name}" in index.spelt_in(reader):
                yield reader, Edge(node)
                continue
            if (calls, reader) not in self._edges:
                self._edges[calls, reader] = list(
                    dict.fromkeys(self._graph.edges(calls, expressions_of(module, reader)))
                )
            for edge in self._edges[calls, reader]:
                if edge.target == node or (is_call and edge.target.calls == node.calls):
                    yield reader, edge
