"""A file's blocks and attributes. An expression goes to the grammar only when something asks for its value."""

import re
from bisect import bisect_left
from functools import cached_property, partial

from tftriage.common.limits import MAX_NESTING
from tftriage.common.text import IDENTIFIER, unquote
from tftriage.hcl import syntax as s
from tftriage.hcl.parser import parse_expression
from tftriage.hcl.simplify import simplified

_ITEM = re.compile(
    rf"""\s*(?:
        (?P<close>\}})
      | (?P<name>{IDENTIFIER})[ \t]*(?: (?P<equals>=(?!=))[ \t]* | (?P<labels>(?:(?:"x*"|{IDENTIFIER}\b)[ \t]*)*+)\{{ )
      | (?P<end>\Z)
    )""",
    re.VERBOSE,
)
_LABEL = re.compile(rf'"x*"|{IDENTIFIER}')
_BRACE_OR_NEWLINE = re.compile(r"[{}\n]")
_LEFT_OPEN = re.compile(r"<<|/\*")  # a heredoc or a comment, which may end in a later block
_REFERENCE = re.compile(rf"(?<![\w.]){IDENTIFIER}(?:\.{IDENTIFIER})+")


class _KnownBlock(s.Block, dict=True):
    """A top-level block whose text has been read before, in another version of its file. It is read again on demand."""

    @classmethod
    def of(cls, file: s.SourceFile, known: s.Block, shift: int) -> s.Block:
        return cls(file, known.start + shift, known.end + shift, known.type, known.labels, known.opening + shift)

    @cached_property
    def _read(self) -> s.Block:
        return _parse_span(self.file, self.start, self.end).blocks[0]

    @cached_property  # type: ignore[misc]
    def attributes(self) -> dict[str, s.Attribute]:  # type: ignore[override]
        return self._read.attributes

    @cached_property  # type: ignore[misc]
    def blocks(self) -> list[s.Block]:  # type: ignore[override]
        return self._read.blocks


def parse_body(file: s.SourceFile, other: s.Block | None = None) -> s.Block:
    """A file's blocks and attributes.

    `other` is the body of another version of the file. The blocks that both versions begin or end with are not read.
    """
    if other is None or other.attributes:
        return _parse_span(file, 0, len(file.text))
    text, old, known = file.text, other.file.text, other.blocks
    shift = len(text) - len(old)
    first_changed = bisect_left(known, True, key=lambda block: not text.startswith(old[: block.end]))
    head = known[:first_changed]
    start = head[-1].end if head else 0

    def is_in_tail(block: s.Block) -> bool:
        # With the line break before it, so that it cannot have become part of a comment.
        return block.start + shift > start and text.endswith("\n" + old[block.start :])

    tail = known[bisect_left(known, True, first_changed, key=is_in_tail) :]
    end = tail[0].start + shift if tail else len(text)
    try:
        if _LEFT_OPEN.search(simplified(file, start, end, in_brackets=False)):
            raise s.SyntaxProblem(file, start)
        middle = _parse_span(file, start, end)
    except s.SyntaxProblem:
        return _parse_span(file, 0, len(text))
    blocks: list[s.Block] = [_KnownBlock.of(file, block, 0) for block in head]
    blocks += [*middle.blocks, *(_KnownBlock.of(file, block, shift) for block in tail)]
    return s.Block(file, 0, len(text), "", [], -1, middle.attributes, blocks)


def _parse_span(file: s.SourceFile, start: int, end: int) -> s.Block:
    # Comments are blanked there and strings hold no braces, so the layout is all that is left to read.
    text = " " * start + simplified(file, start, end, in_brackets=False)
    open_blocks, position = [s.Block(file, start, end, "", [], -1)], start
    while (item := _ITEM.match(text, position)) and item["end"] is None:
        position = item.end()
        if item["close"]:
            if len(open_blocks) == 1:
                raise s.SyntaxProblem(file, item.start("close"))
            open_blocks.pop().end = position
            continue
        start, name = item.start("name"), file.text[slice(*item.span("name"))]
        if item["equals"]:
            end = _expression_end(file, text, position)
            open_blocks[-1].attributes[name] = s.Attribute(file, start, end, name, partial(_read, file, position, end))
            position = end
            continue
        if len(open_blocks) > MAX_NESTING:
            raise s.SyntaxProblem(file, start, f"nested deeper than {MAX_NESTING} levels")
        labels = [file.text[slice(*label.span())] for label in _LABEL.finditer(text, *item.span("labels"))]
        block = s.Block(file, start, position, name, list(map(_label, labels)), position - 1)
        open_blocks[-1].blocks.append(block)
        open_blocks.append(block)
    if item is None:
        raise s.SyntaxProblem(file, len(text) - len(text[position:].lstrip()))
    if len(open_blocks) > 1:
        raise s.SyntaxProblem(file, open_blocks[-1].start, "a block is never closed")
    return open_blocks[0]


def _label(text: str) -> str:
    return unquote(text) if text.startswith('"') else text


def _expression_end(file: s.SourceFile, text: str, start: int) -> int:
    """An expression runs to the end of its line, or to the brace that closes a one-line block."""
    depth, end = 0, len(text)
    for token in _BRACE_OR_NEWLINE.finditer(text, start):
        if token[0] == "{":
            depth += 1
        elif depth == 0:
            end = token.start()
            break
        elif token[0] == "}":
            depth -= 1
    written = text[start:end].rstrip()
    if not written or written.count("(") != written.count(")") or written.count("[") != written.count("]"):
        raise s.SyntaxProblem(file, start)
    return start + len(written)


def _read(file: s.SourceFile, start: int, end: int) -> s.Expr:
    """An attribute's expression. One that cannot be read is still known by what it mentions."""
    try:
        return parse_expression(file, start, end)
    except s.SyntaxProblem as problem:
        file.problems.append(str(problem))
    except RecursionError:
        file.problems.append(str(s.SyntaxProblem(file, start, "nested too deeply")))
    references = [parse_expression(file, *match.span()) for match in _REFERENCE.finditer(file.text, start, end)]
    return s.Mentions(file, start, end, references)
