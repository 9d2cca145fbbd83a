"""A candidate fix, before it is tried out."""

from typing import NamedTuple

from tftriage.marks.mark import Mark


class Option(NamedTuple):
    """One way to deal with a change: marks, steps by hand, or both."""

    title: str
    marks: tuple[Mark, ...] = ()
    steps: tuple[str, ...] = ()  # what must be done by hand
    lines: tuple[str, ...] = ()  # to paste, in those steps

    def only_here(self, marks: tuple[Mark, ...]) -> "Option":
        """The same, by marks that count in the plan's environment only."""
        return Option(f"{self.title}, in this environment only", marks, self.steps)

    def __hash__(self) -> int:
        """Hashes only the first mark, since each of N renamed objects looks up the one option with all N moves."""
        return hash((self.title, len(self.marks), self.marks[:1]))
