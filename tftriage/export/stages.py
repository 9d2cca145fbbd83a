"""The stages of `proceed` as bundles, each of which builds on the one before."""

import shlex
from collections.abc import Iterable
from pathlib import Path

from tftriage.common.markdown import escape
from tftriage.export.bundle import BundleMaker
from tftriage.export.folder import Bundle
from tftriage.export.patch import check_linked_files
from tftriage.marks.caution import CautionWording
from tftriage.marks.trials import Trials
from tftriage.proceed.instructions import Instruction
from tftriage.proceed.stage import Stage

_MOST_LISTED = 200


def stage_folder(number: int) -> str:
    return f"stage-{number}"


class StageBundleMaker(BundleMaker):
    """A stage has no marks. Its README says what to do before it and after it."""

    def __init__(
        self, trials: Trials, stages: tuple[Stage, ...], number: int, top: Path, wording: CautionWording
    ) -> None:
        self._stage, self._number, self._count = stages[number - 1], number, len(stages)
        super().__init__(trials, self._stage.fix, top / stage_folder(number), None, wording, self._stage.start)

    def _items(self, texts: Iterable[str]) -> list[str]:
        return [f"- {escape(self._trials.secrets.scrub(text))}" for text in texts]

    def _instructions(self, instructions: Iterable[Instruction]) -> list[str]:
        lines = []
        for text, subjects in instructions:
            lines += [*self._items([text]), *(f"  {item}" for item in self._items(subjects))]
        return lines

    def _expected_effect(self) -> list[str]:
        stage, actions = self._stage, list(self._stage.actions.items())
        lines = [
            f"- Predicted: {stage.counts_text}. If the plan does more, stop.",
            *(f"  - import {self._code(address)}" for address in stage.imports[:_MOST_LISTED]),
            *(f"  - {action} {self._code(address)}" for address, action in actions[:_MOST_LISTED]),
        ]
        if len(actions) > _MOST_LISTED:
            lines.append(f"  - and {len(actions) - _MOST_LISTED:,} more")
        if stage.uncertain:
            lines.append(f"- Uncertain, and may be worse: {self._listing(stage.uncertain, _MOST_LISTED)}.")
        outcome = stage.forecast.outcome()
        risks = [f"The {stop.step.kind} of {stop.step.address} may fail. {stop.reason}" for stop in outcome.stops]
        return lines + self._items([*risks, *(f"{each.address}: {each.reason}" for each in outcome.interrupts)])

    def _commands(self) -> list[str]:
        *edits, plan = super()._commands()
        if handover := self._stage.handover:
            program = handover.launcher or (self._plan.engine.command,)
            arguments = map(self._trials.secrets.scrub, self._stage.engine_args)
            plan = f"(cd {shlex.quote(handover.root)} && {shlex.join([*program, 'plan', *arguments])})"
        return [*edits, plan]

    def _how_to_go_back(self) -> list[str]:
        undo, afterwards = self._how_to_undo(), self._instructions(self._stage.going_back)
        lines = ["Until its plan is applied:", "", *undo] if undo else []
        return [*lines, *([""] if undo else []), "Once it is applied:", "", *afterwards] if afterwards else lines

    def _sections(self, notes: list[str], left_out: list[str]) -> dict[str, list[str]]:
        stage, last = self._stage, "Read the plan, and apply it yourself."
        return {
            "Is the stage before applied?": self._instructions(stage.ready),
            "By hand, first": self._instructions(stage.by_hand),
            "Expected effect": self._expected_effect(),
            "Apply": [*self._how_to_apply(), "", last],
            "Check": self._instructions(stage.checks),
            "Go back": self._how_to_go_back(),
        }

    def _heading(self) -> str:
        return f"Stage {self._number} of {self._count}: {escape(self._trials.secrets.scrub(self._stage.title))}"

    def bundle(self) -> Bundle:
        check_linked_files(self._stage.start, self._fix.edited)
        return self._bundle([], [], [])
