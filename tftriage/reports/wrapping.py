"""Breaking a styled line to a width."""

import re
from unicodedata import combining, east_asian_width

from tftriage.reports.lines import Line, Span, Tone

_WORDS = re.compile(r" +|[^ ]+")


def _cells_of(char: str) -> int:
    if combining(char):
        return 0
    return 2 if east_asian_width(char) in ("W", "F") else 1


def cells(text: str) -> int:
    """How many of a terminal's columns the text takes."""
    if text.isascii():
        return len(text)
    return sum(map(_cells_of, text))


def fitting(text: str, width: int) -> int:
    """How many characters fit in that many cells."""
    count = min(len(text), max(width, 0))
    while count and cells(text[:count]) > width:
        count -= 1
    return count


def wrapped(line: Line, width: int) -> list[list[Span]]:
    """The spans of each row. Rows break between words, unless a word is longer than a row."""
    rows: list[list[Span]] = [[(" " * line.indent, Tone.PLAIN)]]
    if cells(line.text) <= width:
        return [rows[0] + line.spans]
    hang, used = min(line.indent + line.hang, width // 2), line.indent
    for text, tone in line.spans:
        for word in _WORDS.findall(text):
            while used + cells(word) > width:
                if word.isspace():
                    word = ""
                elif cells(word) > width - hang and used < width:  # it fits on no row, so it may as well start here
                    cut = max(1, fitting(word, width - used))
                    rows[-1].append((word[:cut], tone))
                    word = word[cut:]
                rows.append([(" " * hang, Tone.PLAIN)])
                used = hang
                if width - hang < 2:
                    break
            rows[-1].append((word, tone))
            used += cells(word)
    if len(rows) > 1 and not any(text.strip() for text, _ in rows[-1]):
        rows.pop()
    return rows
