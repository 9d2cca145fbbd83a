"""What can be done about an object that is destroyed at one address and created at another."""

from collections.abc import Iterator
from functools import cached_property

from tftriage.causes.explanation import Explanation
from tftriage.causes.finding import Cause, Finding
from tftriage.fixes.marks import Kind, Mark
from tftriage.fixes.option import Option
from tftriage.model.address import BlockId
from tftriage.model.change import Action


class RenameOptions:
    """The candidate fixes for one plan's renames."""

    def __init__(self, explanation: Explanation) -> None:
        self._explanation = explanation

    @cached_property
    def _renames(self) -> dict[BlockId, list[Mark]]:
        found: dict[BlockId, list[Mark]] = {}
        for each in self._explanation.findings.values():
            if each.cause is Cause.RENAMED and each.change.action is Action.DELETE:
                found.setdefault(each.address.block, []).append(Mark(Kind.MOVE, each.address, target=each.partner))
        return found

    def at_root(self, finding: Finding) -> Iterator[Option]:
        """Best first, and accepting last. `finding` is either half of a rename."""
        old = finding.address if finding.change.action is Action.DELETE else finding.partner
        assert old
        moves = self._renames[old.block]
        title = (
            f"Move it to {moves[0].target}" if len(moves) == 1 else f"Move all {len(moves):,} to their new addresses"
        )
        yield Option(title, tuple(moves))
        if len(self._renames) > 1:
            everything = tuple(mark for marks in self._renames.values() for mark in marks)
            yield Option(f"Move all {len(everything):,} renamed objects of this plan", everything)
        yield Option("Accept: destroy it, and create a new one", (Mark(Kind.ACCEPT, finding.address),))
