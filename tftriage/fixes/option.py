"""A candidate fix, before it is tried out."""

from typing import NamedTuple

from tftriage.fixes.marks import Mark


class Option(NamedTuple):
    title: str
    marks: tuple[Mark, ...] = ()
    steps: tuple[str, ...] = ()  # what must be done by hand
