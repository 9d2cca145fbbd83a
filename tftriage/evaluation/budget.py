"""How much looping one argument, local or output may do before it is given up."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from tftriage.values.value import NotComputed

MOST_TURNS = 150_000
_ELEMENTS_PER_TURN = 20  # a function builds about this many in the time of one turn
_FAIR_SAMPLE = 5_000  # turns, after which a loop's pace is taken to hold for the rest of it

_Item = TypeVar("_Item")


class Budget:
    """Counts the turns of `for` loops, and raises NotComputed when there are, or clearly will be, too many."""

    def __init__(self) -> None:
        self._spent = 0

    @property
    def is_spent(self) -> bool:
        return self._spent > MOST_TURNS

    def _spend(self, turns: int) -> None:
        self._spent += turns
        if self.is_spent:
            raise NotComputed

    def spend_on_elements(self, count: int) -> None:
        self._spend(count // _ELEMENTS_PER_TURN)

    def turns(self, items: Sequence[_Item]) -> Iterator[_Item]:
        """The items of one loop. Its first turn is no guide to its pace: it computes what the others share."""
        after_first = 0
        for position, item in enumerate(items):
            if position == 1:
                after_first = self._spent
            elif position > 1 and self._spent - after_first >= _FAIR_SAMPLE:
                to_come = (self._spent - after_first) * (len(items) - position) // (position - 1)
                if to_come > 2 * MOST_TURNS:
                    self._spend(to_come)
            self._spend(1)
            yield item
