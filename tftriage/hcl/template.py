"""Templates: quoted strings, heredocs, template files and the strings of .tf.json."""

import re
from collections.abc import Callable
from typing import TypeAlias

import msgspec

from tftriage.common.text import IDENTIFIER, unescape
from tftriage.hcl import syntax as s

ParseExpression: TypeAlias = Callable[[s.SourceFile, int, int], s.Expr]

_OPENING = re.compile(r"\$\$\{|%%\{|[$%]\{")
_INSIDE_BRACES = re.compile(r'[{}"]|#[^\n]*|/\*.*?\*/', re.DOTALL)
_INSIDE_QUOTES = re.compile(r'\\.|\$\$\{|%%\{|[$%]\{|"', re.DOTALL)
_DIRECTIVE = re.compile(rf"\s*(?:(if)\b|(else|endif|endfor)\s*$|for\s+({IDENTIFIER})(?:\s*,\s*({IDENTIFIER}))?\s+in\b)")


class _Piece(msgspec.Struct):
    """A run of text, or one `${...}` or `%{...}` sequence."""

    kind: str  # text, value, if, else, endif, for, endfor
    start: int
    end: int
    text: str = ""
    expr: s.Expr | None = None
    key_name: str = ""  # that a `for` binds
    value_name: str = ""
    strips_before: bool = False  # it opens with `~`
    strips_after: bool = False


def closing_brace(file: s.SourceFile, position: int, end: int) -> int:
    """The offset of the `}` that closes a sequence opened just before `position`."""
    nesting = ["{"]
    while match := (_INSIDE_QUOTES if nesting[-1] == '"' else _INSIDE_BRACES).search(file.text, position, end):
        token, position = match[0], match.end()
        if token == "}" or token == nesting[-1] == '"':
            nesting.pop()
            if not nesting:
                return match.start()
        elif token in ("{", "${", "%{", '"'):
            nesting.append(token[-1])
    raise s.SyntaxProblem(file, position, "a template sequence is never closed")


def _sequence(file: s.SourceFile, start: int, close: int, parse: ParseExpression) -> _Piece:
    """The interpolation or directive that opens at `start`, and whose closing brace is at `close`."""
    piece = _Piece("value", start, close + 1)
    first, last = start + 2, close
    if file.text[first] == "~":
        piece.strips_before = True
        first += 1
    if file.text[last - 1] == "~":
        piece.strips_after = True
        last -= 1
    if file.text[start] == "%":
        directive = _DIRECTIVE.match(file.text, first, last)
        if directive is None:
            raise s.SyntaxProblem(file, start, "an unknown template directive")
        opening_word, closing_word, first_name, second_name = directive.groups("")
        piece.kind = opening_word or closing_word or "for"
        if second_name:
            piece.key_name = first_name
        piece.value_name = second_name or first_name
        first = directive.end()
    if piece.kind in ("value", "if", "for"):
        piece.expr = parse(file, first, last)
    return piece


def _pieces(file: s.SourceFile, start: int, end: int, parse: ParseExpression) -> list[_Piece]:
    """Text and sequences in turn, beginning and ending with text."""
    pieces, text_start, position = [], start, start
    while match := _OPENING.search(file.text, position, end):
        position = match.end()
        if match[0] in ("${", "%{"):  # the others are escapes
            pieces.append(_Piece("text", text_start, match.start(), file.text[text_start : match.start()]))
            pieces.append(_sequence(file, match.start(), closing_brace(file, position, end), parse))
            text_start = position = pieces[-1].end
    return [*pieces, _Piece("text", text_start, end, file.text[text_start:end])]


def _strip(pieces: list[_Piece], by_line: bool) -> None:
    """Apply `~`. Outside quoted strings the engine reads text a line at a time, and strips only the nearest line."""
    for index, piece in enumerate(pieces):
        if piece.strips_before:
            text = pieces[index - 1].text
            cut = text.rfind("\n", 0, len(text) - 1) + 1 if by_line else 0
            pieces[index - 1].text = text[:cut] + text[cut:].rstrip()
        if piece.strips_after:
            text = pieces[index + 1].text
            cut = text.index("\n") + 1 if by_line and "\n" in text else len(text)
            pieces[index + 1].text = text[:cut].lstrip() + text[cut:]


def _dedent(pieces: list[_Piece]) -> None:
    """Take the shared indentation off the lines of a `<<-` heredoc. Meanwhile a NUL stands for each sequence."""
    whole = "\0".join(piece.text for piece in pieces[::2])
    indent = min((len(match[0]) for match in re.finditer(r"(?m)^[ \t]*(?=[^ \t\r\n])", whole)), default=0)
    flush = re.sub(rf"(?m)^[ \t]{{{indent}}}(?![ \t]*\r?\n)", "", whole)
    for piece, text in zip(pieces[::2], flush.split("\0"), strict=False):
        piece.text = text


def _assemble(file: s.SourceFile, pieces: list[_Piece], closers: tuple[str, ...]) -> tuple[s.Template, _Piece | None]:
    """Consume `pieces`, which are reversed, up to one of `closers`."""
    body = s.Template(file, pieces[-1].start, pieces[-1].end, [])
    while pieces:
        piece = pieces.pop()
        if piece.kind in closers:
            return body, piece
        if piece.kind == "text":
            if piece.text:
                body.parts.append(s.Literal(file, piece.start, piece.end, piece.text))
        elif piece.expr is None:
            raise s.SyntaxProblem(file, piece.start, f"an unexpected {piece.kind}")
        elif piece.kind == "value":
            body.parts.append(piece.expr)
        elif piece.kind == "for":
            inner, _ = _assemble(file, pieces, ("endfor",))
            loop = s.For(file, piece.start, piece.end, piece.expr, piece.key_name, piece.value_name, None, inner)
            body.parts.append(s.Call(file, piece.start, piece.end, "join", [s.Literal(file, 0, 0, ""), loop]))
        else:
            inner, closer = _assemble(file, pieces, ("else", "endif"))
            other: s.Expr = s.Literal(file, 0, 0, "")
            if closer and closer.kind == "else":
                other, _ = _assemble(file, pieces, ("endif",))
            body.parts.append(s.Conditional(file, piece.start, piece.end, piece.expr, inner, other))
    if closers:
        raise s.SyntaxProblem(file, body.start, f"a template directive lacks its {closers[-1]}")
    return body, None


def build_template(whole: s.Node, start: int, end: int, parse: ParseExpression, style: str) -> s.Expr:
    """The template between `start` and `end` of `whole`. `style` is quoted, plain or indented."""
    pieces = _pieces(whole.file, start, end, parse)
    if len(pieces) == 3 and pieces[1].kind == "value" and pieces[1].expr and not pieces[0].text + pieces[2].text:
        return s.Group(whole.file, whole.start, whole.end, pieces[1].expr)
    for piece in pieces[::2]:
        piece.text = piece.text.replace("$${", "${").replace("%%{", "%{")
        if style == "quoted":
            piece.text = unescape(piece.text)
    _strip(pieces, by_line=style != "quoted")
    if style == "indented":
        _dedent(pieces)
    if len(pieces) == 1:
        return s.Literal(whole.file, whole.start, whole.end, pieces[0].text)
    body, _ = _assemble(whole.file, pieces[::-1], ())
    return s.Template(whole.file, whole.start, whole.end, body.parts)
