"""Repairing line breaks: those that a terminal or a mail program put in, and those that a chat or a comment took out.

Lines are joined only where that gives a line as the engine prints it, so text that is whole stays as it is.
"""

import re
from typing import NamedTuple

from tftriage.common.text import QUOTED
from tftriage.model.address import scan_address
from tftriage.readers.text import grammar, legacy
from tftriage.readers.text.headers import read_header

_NARROWEST = 40
_MOST_BEFORE_PROSE = 6  # pieces of one line that are still found if other text follows them directly
_MOST_CHECKED = 50  # past so many pieces, the line is checked only once, at its end
_SURE_BREAKS = 3  # so many different lines that break at one column were not broken between words

_SCALAR = (
    rf"{QUOTED}|-?[0-9][0-9.e+-]*|true|false|null|\{{\}}|\[\]|jsonencode\([^\s()]+\)"
    r"|\((?:known after apply|sensitive(?: value)?|write-only attribute(?:, sensitive)?)\)"
)
_COMMENT = r"(?: +# (?:forces replacement|whitespace changes(?: force replacement)?))?"
_WHOLE = re.compile(
    rf"\s*(?:[-+~!]\s+)?(?:{grammar.KEY}\s+=\s+)?(?:{_SCALAR}|{grammar.OPENER}|[}}\])]|EOT){_COMMENT}"
    rf"(?:\s+->\s+(?:{_SCALAR}|{grammar.OPENER}))?,?{_COMMENT},?\s*$"
    rf"|\s*(?:[-+~!]\s+)?[\w-]+(?: {QUOTED})? (?:\{{\}}?|\(known after apply\)){_COMMENT}\s*$"
    rf'|\s*+(?:{grammar.ACTION_SYMBOL})?\s*(?:resource|data) "[\w-]+" "[\w-]+" \{{\}}?\s*$'
    rf'|\s*[\w%#~][^\s"]*:\s+(?:{grammar.LEGACY_VALUE})(?: => (?:{grammar.LEGACY_VALUE}))?'
    r"(?: \((?:forces new resource|attribute changed)\))*\s*$"
    r"|\s*(?:# \(|\(because lifecycle\.).*\)\s*$"
    r"|Plan: (?:[0-9]+ to [a-z]+, )+[0-9]+ to [a-z]+\.(?: Actions: [0-9]+ to invoke\.)?\s*$"
)
_NOTE = re.compile(r"\s*# (?:Warning|(?:not )?display|after applying|At least|so its)")
_OPEN_ENDS = ("->", "=>", " =", ":")
_TAIL_START = re.compile(r"\s*(?:[-=]>|=\s|# (?:forces|whitespace)|\((?:forces new|attribute changed|new resource))")
_MARGIN = re.compile(r"[\s!+~-]*")
_ADDRESS_START = re.compile(r"[a-z]\w*\.[^\s:]+(?::[ A-Za-z.]*)?$")

_RUN_TOGETHER = re.compile(rf'(?:resource|data) "[\w-]+" "[\w-]+" \{{\s*(?:[-+~]\s+)?(?:{grammar.KEY}\s+=|[\w-]+ \{{)')
# Each match is a line's start, or a string to pass over. A closer and a list's element start lines too.
_LOST_BREAK = re.compile(
    rf"""(?P<start>(?<=\s)(?:
          \#\ (?:\([^()]*\)|[\w-]+\.\S+(?:\ \(deposed[^)]*\))?\ (?:will|must|is|has)\ )
        | (?:(?:{grammar.ACTION_SYMBOL})\ )?(?:resource|data)\ {QUOTED}\ {QUOTED}\ \{{
        | (?:[-+~]\ +)?(?:{grammar.KEY}\ +=\ +(?:{QUOTED})?|[\w-]+(?<!->)\ \{{)
        | [-+~]\ +(?:{QUOTED}|[{{\[\d])
        | (?<!->\ )(?:{QUOTED}|[\d.]+),
        | [}}\])]
        | Plan:\ \d
      )) | {grammar.STRING}""",
    re.VERBOSE,
)


class Rejoined(NamedTuple):
    """Lines whose breaks have been repaired."""

    lines: list[str]
    is_exact: bool  # nothing was broken, or all at one column, so that no space can have been lost or added


def rejoined(lines: list[str]) -> Rejoined:
    split = [part for line in lines for part in _split(line)]
    joiner = _Joiner(split)
    joined = joiner.joined()
    return Rejoined(joined, len(split) == len(lines) and joiner.is_exact)


def _split(line: str) -> list[str]:
    """A change that was run together into one line, as its lines."""
    if 'resource "' not in line or not _RUN_TOGETHER.search(line):
        return [line]
    return _LOST_BREAK.sub(lambda match: f"\n{match[0]}" if match["start"] else match[0], line).split("\n")


def _is_whole(line: str) -> bool:
    """Whether a line is complete, and just as the engine prints it."""
    if _WHOLE.match(line) or legacy.read_heading(line):
        return True
    header = read_header(line)
    return header is not None and header.is_worded_exactly and not header.is_blotted


def _is_refresh(line: str) -> bool:
    found = scan_address(line)
    return found is not None and grammar.REFRESH.match(line, found[1]) is not None


class _Joiner:
    """One pass over the lines, which puts each wrapped line together again."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._starts = [grammar.LINE_START.match(line) is not None for line in lines]
        own = (line for line, is_start in zip(lines, self._starts, strict=True) if is_start or line.startswith("    "))
        self._width = max([_NARROWEST, *map(len, own)])  # where lines were wrapped, if they were
        self._broken: set[str] = set()  # the pieces that were followed by another

    @property
    def is_exact(self) -> bool:
        is_one_column = all(len(piece) == self._width for piece in self._broken)
        return not self._broken or (is_one_column and len(self._broken) >= _SURE_BREAKS)

    def joined(self) -> list[str]:
        joined: list[str] = []
        position, margin = 0, None  # the margin is that of an open heredoc
        while position < len(self._lines):
            line = self._lines[position]
            if margin is not None and not self._ends_heredoc(line, margin):
                line, end = self._text_line(position, margin)
            else:
                line, end = self._plan_line(position)
                margin = _margin_of(line) if "EOT" in line and grammar.HEREDOC_START.search(line) else None
            self._broken.update(self._lines[position : end - 1])
            joined.append(line)
            position = end
        return joined

    def _ends_heredoc(self, line: str, margin: int) -> bool:
        closing = grammar.HEREDOC_END.match(line)
        if closing:
            return len(closing[1]) <= margin + 2
        return bool(line[:margin].strip() and read_header(line))

    def _is_full(self, position: int) -> bool:
        """Whether the first word of the next line had no room on this one."""
        word = re.match(r"\s*\S*", self._lines[position + 1])
        assert word
        return len(self._lines[position]) + len(word[0]) >= self._width

    def _glued(self, start: int, end: int, *, at_words: bool = False) -> str:
        """The pieces from `start` up to `end`, as one line.

        A piece that ends short of the width has lost a space. So has any, if all were broken `at_words`.
        """
        parts = [self._lines[start]]
        for before, piece in zip(self._lines[start : end - 1], self._lines[start + 1 : end], strict=True):
            is_short = at_words or len(before) < self._width
            if is_short and not before.endswith(" ") and not piece.startswith(" "):
                parts.append(" ")
            parts.append(piece)
        return "".join(parts)

    def _text_line(self, start: int, margin: int) -> tuple[str, int]:
        """A line of a heredoc. What stands in the margin below a full one is its rest."""
        end = start + 1
        while end < len(self._lines) and margin > 2 and self._is_full(end - 1):
            line = self._lines[end]
            is_in_margin = line[:margin].strip() not in ("", "+", "-", "~", "!") or (line and len(line) < margin)
            if not is_in_margin or self._ends_heredoc(line, margin) or grammar.GAP.fullmatch(line):
                break
            end += 1
        return self._glued(start, end), end

    def _goes_on(self, start: int, position: int) -> bool:
        """Whether the line at `position` can be a further piece of the one that begins at `start`."""
        line, above = self._lines[position], self._lines[position - 1]
        if not line or line.startswith("```") or (_NOTE.match(above) and grammar.OPENING.match(line)):
            return False
        if not self._starts[position] or _TAIL_START.match(line) or above.rstrip().endswith(_OPEN_ENDS):
            return True
        # A last bracket, or the end of a name with its value, looks like a line of its own but for its indentation.
        is_outdented = not line.startswith("  ") and _margin_of(line) < _margin_of(self._lines[start])
        if not is_outdented or not self._is_full(position - 1):
            return False
        return position - start > _MOST_CHECKED or not _is_whole(self._glued(start, position))

    def _plan_line(self, start: int) -> tuple[str, int]:
        """The line that starts at `start`, and the position after its last piece."""
        first, last = self._lines[start], start + 1
        if not self._starts[start]:
            return self._refresh_line(start)
        while last < len(self._lines) and self._goes_on(start, last):
            last += 1
        if last == start + 1:
            return first, last
        if _NOTE.match(first) and self._is_full(start):
            return self._glued(start, last), last
        earlier_ends = range(min(last - 1, start + _MOST_BEFORE_PROSE), start + 1, -1)
        for end in (last, *earlier_ends):
            for line in (self._glued(start, end), self._glued(start, end, at_words=True)):
                if _is_whole(line):
                    return line, end
        return first, start + 1

    def _refresh_line(self, start: int) -> tuple[str, int]:
        """A line of the refresh, if it is broken before it says so. Its id is not worth repairing."""
        first = self._lines[start]
        if len(first) >= _NARROWEST // 2 and _ADDRESS_START.match(first) and not _is_refresh(first):
            for end in range(start + 2, min(start + _MOST_BEFORE_PROSE, len(self._lines)) + 1):
                if self._is_full(end - 2) and _is_refresh(line := self._glued(start, end)):
                    return line, end
        return first, start + 1


def _margin_of(line: str) -> int:
    """The column at which the text of a line starts, after its indentation and its symbol."""
    margin = _MARGIN.match(line)
    assert margin
    return margin.end()
