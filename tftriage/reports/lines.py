"""Styled lines, shared by the terminal reports and the app. Everything shown passes through here."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from tftriage.common.text import visible


class Tone(StrEnum):
    PLAIN = "plain"
    DIM = "dim"
    STRONG = "strong"
    DANGER = "danger"
    WARNING = "warning"
    GOOD = "good"
    ADDED = "added"
    REMOVED = "removed"
    FORCING = "forcing"
    CODE = "code"
    KEYWORD = "keyword"
    STRING = "string"


Span: TypeAlias = tuple[str, Tone]


@dataclass(slots=True)
class Line:
    spans: list[Span]
    indent: int = 0
    hang: int = 0  # extra indentation when it wraps
    target: object = None  # what choosing it leads to
    focus: bool = False  # where a viewer should start

    @property
    def text(self) -> str:
        return " " * self.indent + "".join(text for text, _ in self.spans)


def line(*parts: str | Span, indent: int = 0, hang: int = 0, target: object = None) -> Line:
    spans = [(visible(part), Tone.PLAIN) if isinstance(part, str) else (visible(part[0]), part[1]) for part in parts]
    return Line([span for span in spans if span[0]], indent, hang, target)


def dim(text: str) -> Span:
    return text, Tone.DIM


def strong(text: object) -> Span:
    return str(text), Tone.STRONG


def indented(lines: list[Line], by: int) -> list[Line]:
    return [Line(each.spans, each.indent + by, each.hang, each.target) for each in lines]


BLANK = line()
