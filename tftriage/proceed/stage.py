"""What `proceed` comes to: stages, or the reasons why there are none."""

from enum import StrEnum
from functools import cached_property

import msgspec

from tftriage.apply.forecast import ApplyForecast
from tftriage.hcl.config import Configuration
from tftriage.marks.fix import Fix
from tftriage.model.address import Address
from tftriage.model.change import Action
from tftriage.model.plan import counts_text
from tftriage.planning.scenarios import Scenarios
from tftriage.proceed.instructions import Instruction
from tftriage.proceed.route import Handover


class Stage(msgspec.Struct, frozen=True, eq=False, dict=True, kw_only=True):
    """One apply. Its sentences are not masked yet."""

    title: str
    start: Configuration  # as the stage before leaves it
    fix: Fix  # its `edited` has the files that differ from `start`
    planned: Scenarios  # its predicted plan
    uncertain: dict[Address, Action]  # what may fare worse than that, and how badly
    ready: tuple[Instruction, ...] = ()  # how to see that the stage before is applied
    by_hand: tuple[Instruction, ...] = ()
    checks: tuple[Instruction, ...] = ()
    going_back: tuple[Instruction, ...] = ()
    handover: Handover | None = None  # if it is applied in another root module

    @property
    def engine_args(self) -> list[str]:
        options = self.fix.scenario.options
        return [*options.mode_arguments, *options.scope_arguments]

    @property
    def root(self) -> str:
        """Where it is planned and applied, from the configuration's folder."""
        return self.handover.root if self.handover else "."

    @cached_property
    def imports(self) -> list[Address]:
        if self.handover:
            return list(self.handover.imports)
        return [address for address, change in self.planned.recorded.plan.changes.items() if change.importing]

    @property
    def counts_text(self) -> str:
        """Of its predicted plan. An imported object may also be updated, which only the engine can tell."""
        changes = counts_text(self.planned.recorded.plan.summary())
        if not self.imports:
            return changes
        imports = f"{len(self.imports):,} import (which may also update)"
        return f"{changes}, {imports}" if self.actions else imports

    @cached_property
    def actions(self) -> dict[Address, Action]:
        return {change.address: change.action for change in self.planned.recorded.plan.pending}

    @cached_property
    def forecast(self) -> ApplyForecast:
        return ApplyForecast(self.planned.recorded)


class ObstacleKind(StrEnum):
    GIVES_UP = "gives_up"  # data or protection, which `--lose` could name
    NO_ROUTE = "no_route"


class Obstacle(msgspec.Struct, frozen=True):
    """Why there are no stages. Its sentences are not masked yet."""

    kind: ObstacleKind
    address: Address | None
    reason: str


class Procedure(msgspec.Struct, frozen=True):
    """It has stages or obstacles, and never both. With neither, there is nothing left to apply."""

    stages: tuple[Stage, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    lost: tuple[Address, ...] = ()  # whose data the stages give up, as `--lose` allows
