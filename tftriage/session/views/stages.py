"""The stages of `proceed`, or why there are none."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tftriage.model.address import Address
from tftriage.model.change import Action
from tftriage.session.applies import PlanApply
from tftriage.session.unit import Unit
from tftriage.session.views.apply import ApplyView

if TYPE_CHECKING:
    from tftriage.proceed.instructions import Instruction
    from tftriage.proceed.stage import Procedure, Stage


class StageView:
    """One apply, with what to do before it and after it."""

    def __init__(self, stage: Stage, number: int, unit: Unit) -> None:
        from tftriage.export.stages import stage_folder

        masker = unit.masker
        self._stage, self._unit, self._masker = stage, unit, masker
        self.number, self.folder, self.title = number, stage_folder(number), masker.text(stage.title)
        self.engine_args = list(map(masker.text, stage.engine_args))
        self.root, self.counts_text = masker.text(stage.root), stage.counts_text
        self.imports = list(map(masker.address, stage.imports))
        self.ready = self._masked(stage.ready)
        self.by_hand = self._masked(stage.by_hand)
        self.checks = self._masked(stage.checks)
        self.going_back = self._masked(stage.going_back)
        self.files = sorted(map(masker.text, stage.fix.edited))
        self.state_edits = [masker.text(str(edit)) for edit in stage.fix.state_edits]

    def _masked(self, instructions: Iterable[Instruction]) -> list[tuple[str, list[str]]]:
        """Each text, with the subjects that are listed below it."""
        return [(self._masker.text(text), list(map(self._masker.text, subjects))) for text, subjects in instructions]

    @property
    def actions(self) -> dict[Address, Action]:
        """Its predicted plan."""
        return {self._masker.address(address): action for address, action in self._stage.actions.items()}

    @property
    def uncertain(self) -> list[Address]:
        return list(map(self._masker.address, self._stage.uncertain))

    def summary(self) -> dict[str, int]:
        return self._stage.planned.recorded.plan.summary()

    @cached_property
    def apply(self) -> ApplyView:
        applied = PlanApply(self._stage.forecast, self._unit.origins)
        return ApplyView(self._masker, applied, applied.outcome(), None)


class ProcedureView:
    """It has stages or obstacles, and never both. With neither, there is nothing left to apply."""

    def __init__(self, procedure: Procedure, unit: Unit) -> None:
        masker = unit.masker
        self.stages = [StageView(stage, number, unit) for number, stage in enumerate(procedure.stages, 1)]
        self.obstacles = [
            replace(each, address=each.address and masker.address(each.address), reason=masker.text(each.reason))
            for each in procedure.obstacles
        ]
        self.lost = list(map(masker.address, procedure.lost))
