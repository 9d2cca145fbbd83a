"""Markdown in which other people's text stays text."""

import re

from tftriage.common.text import visible

_SPECIAL = re.compile(r"[\\`*\[\]|~#!$]|(?<![^\W_])_|_(?![^\W_])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_LINKS = re.compile(r"(?<=:)//|(?<=www)\.|@")


def escape(text: str) -> str:
    """Also keeps it from becoming a link, or mentioning someone."""
    plain = _SPECIAL.sub(r"\\\g<0>", visible(text)).translate(_ENTITIES)
    return _LINKS.sub(r"<span>\g<0></span>", plain)


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def code(text: object) -> str:
    shown = visible(str(text))
    ticks = _ticks(shown, 1)
    return f"{ticks} {shown} {ticks}" if len(ticks) > 1 else f"`{shown}`"


def fenced(lines: list[str], language: str = "text") -> list[str]:
    ticks = _ticks("\n".join(lines), 3)
    return [ticks + language, *map(visible, lines), ticks]
