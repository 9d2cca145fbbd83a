"""A key that was renamed on purpose, where the names of its objects follow the key and so no move can keep them."""

from msgspec.structs import replace

from tftriage.advice.option import Option
from tftriage.advice.ranking import Rank, rank_of
from tftriage.advice.suggestion import Suggestion
from tftriage.advice.suggestions import Suggester
from tftriage.causes.finding import Finding
from tftriage.marks.caution import CautionCode
from tftriage.marks.mark import Decision, Kind, Mark
from tftriage.marks.trials import Trials
from tftriage.model.address import Address, module_address
from tftriage.origins.origin import Origin

_STEPS = (
    "Without the move, the old objects may be destroyed before the new ones exist.",
    "With it, objects are still replaced. None of them holds data.",
    "To keep them instead, revert the edit. That is what rescue --keep does.",
)
# The steps say the first two. The edit itself shows which object is which.
_NEEDLESS = (CautionCode.REPLACED_AT_TARGET, CautionCode.CREATED_FIRST_AT_TARGET, CautionCode.RENAME_INFERRED)


def _renamed_key(origin: Origin) -> tuple[str, str] | None:
    """The old key and the new, if an edit does nothing but rename a key of a map. Nobody does so by accident."""
    pieces = origin.edit.joins if origin.edit else ()
    old = next((each.path[-1] for each in pieces if each.after is None), None)
    new = next((each.path[-1] for each in pieces if each.before is None), None)
    return (old, new) if isinstance(old, str) and isinstance(new, str) else None


def _move_to_key(address: Address, old: str, new: str) -> Mark | None:
    """The move of the module instance or the object that has the old key."""
    for depth, (name, key) in enumerate(address.module):
        if key == old:
            source, target = (module_address((*address.module[:depth], (name, each))) for each in (old, new))
            return Mark(Kind.MOVE, source, target=target)
    return Mark(Kind.MOVE, address, target=address.with_key(new)) if address.key == old else None


class KeyMoves:
    """A delete and a create run in any order. With a move they are one replacement, which can create first."""

    def __init__(self, trials: Trials, suggester: Suggester) -> None:
        self._trials, self._suggester = trials, suggester

    def creating_first(self, destroyed: list[Finding]) -> Suggestion | None:
        """The moves to the new keys, if they leave replacements and make each of them safe."""
        marks = tuple(dict.fromkeys(filter(None, map(self._move_of, destroyed))))
        if not marks or not any(each.destroy_risk.can_be_down for each in destroyed):
            return None
        what = (
            f"{marks[0].address} to {marks[0].target}" if len(marks) == 1 else f"all {len(marks):,} to their new keys"
        )
        moves = self._suggester.try_out(
            Option(f"Move {what}, so that the new objects are created first", marks, _STEPS)
        )
        if not moves.is_partial or rank_of(moves) > Rank.WITH_A_CATCH or not self._is_safe(moves, destroyed):
            return None
        return replace(moves, cautions=tuple(each for each in moves.cautions if each.code not in _NEEDLESS))

    def _move_of(self, finding: Finding) -> Mark | None:
        keys = filter(None, map(_renamed_key, self._trials.origins.leading(finding)))
        return next(filter(None, (_move_to_key(finding.address, *each) for each in keys)), None)

    def _is_safe(self, moves: Suggestion, destroyed: list[Finding]) -> bool:
        if moves.may_spare:
            return False  # an object may be replaced that is predicted to stay, and that one is not judged below
        check = self._suggester.apply_checks.of(self._trials.work_out([Decision(mark) for mark in moves.marks]))
        for finding in destroyed:
            left = check.predicted(finding.change)
            if not left.destroys:
                continue
            if finding.holds_data or finding.has_unknown_risk:
                return False
            if not left.create_first or self._trials.explanation.facts.name_collision(left).value:
                return False
        return True
