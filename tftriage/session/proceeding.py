"""Finding the stages of each unit."""

from collections.abc import Sequence

from msgspec.structs import replace

from tftriage.common.errors import TriageError
from tftriage.common.folders import real_path
from tftriage.engine.process import Progress
from tftriage.model.address import Address
from tftriage.proceed.instructions import Instruction
from tftriage.proceed.stage import Procedure
from tftriage.proceed.staging import find_procedure
from tftriage.session.unit import Unit


def _has(unit: Unit, address: Address) -> bool:
    """Reports name a deposed object without its key."""
    if address.deposed:
        return unit.trials.change_at(address) is not None
    return address in unit.plan.changes or address in unit.plan.by_resource


def _imports_first(found: dict[Unit, Procedure]) -> dict[Unit, Procedure]:
    """A unit that is handed objects would create them with its own plan. So it comes last, and is planned again."""
    givers = {
        real_path(unit.config.root / stage.root): unit
        for unit, procedure in found.items()
        for stage in procedure.stages
        if stage.handover and unit.config.root
    }
    ordered = dict(found)
    for unit, procedure in found.items():
        giver = givers.get(real_path(unit.config.root)) if unit.config.root else None
        if giver and procedure.stages:
            first, *rest = ordered.pop(unit).stages
            wait = f"First carry out the stages of {giver.name}, which import objects here. Then run proceed again."
            ordered[unit] = replace(
                procedure, stages=(replace(first, by_hand=(Instruction(wait), *first.by_hand)), *rest)
            )
    return ordered


class Procedures:
    """Keeps what it has found, so that the stages which are written are the ones that were shown."""

    def __init__(self, units: list[Unit]) -> None:
        self._units = units
        self._found: dict[frozenset[Address], dict[Unit, Procedure]] = {}

    def procedures(self, lose: Sequence[Address], progress: Progress) -> dict[Unit, Procedure]:
        key = frozenset(lose)
        if key not in self._found:
            self._check_known(lose)
            progress.step("Finding the stages")
            found = {unit: find_procedure(unit.trials, set(map(unit.masker.real, lose))) for unit in self._units}
            self._found[key] = _imports_first(found)
        return self._found[key]

    def passable(self, lose: Sequence[Address]) -> dict[Unit, Procedure]:
        """Raises TriageError if any unit has an obstacle."""
        found = self.procedures(lose, Progress())
        for obstacle in (each for procedure in found.values() for each in procedure.obstacles):
            subject = f"{obstacle.address}: " if obstacle.address else ""
            raise TriageError(f"There are no stages. {subject}{obstacle.reason} `tftriage proceed` tells more.")
        return found

    def _check_known(self, lose: Sequence[Address]) -> None:
        for shown in lose:
            reals = ((unit, unit.masker.real(shown)) for unit in self._units)
            if not any(_has(unit, real) for unit, real in reals):
                raise TriageError(f"--lose names {shown}, which the plan does not have. Correct it, or leave it out.")
