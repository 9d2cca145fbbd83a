"""Suggested marks, and what marks come to: a prediction, a verification, a bundle."""

from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from tftriage.advice.suggestion import Suggestion
from tftriage.common.bugs import Bug, contained
from tftriage.export.folder import Bundle
from tftriage.export.verification import Verification
from tftriage.marks.caution import Caution
from tftriage.marks.mark import Mark
from tftriage.masking.masker import Masker
from tftriage.model.address import Address
from tftriage.model.change import Action
from tftriage.model.effect import Effect
from tftriage.model.gap import Gap
from tftriage.planning.prediction import Prediction
from tftriage.session.aliasing import shown_cautions, shown_effects, shown_mark, shown_table
from tftriage.session.views.base import View
from tftriage.session.views.change import InstanceView


class SuggestionView(View, frozen=True, eq=True):
    """Marks that have been tried out, or steps to take by hand. Many changes may be given equal ones."""

    _masker: Masker
    _suggestion: Suggestion

    @property
    def title(self) -> str:
        return self._masker.text(self._suggestion.title)

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(shown_mark(self._masker, mark) for mark in self._suggestion.marks)

    @property
    def steps(self) -> list[str]:
        """What must be done by hand."""
        return list(map(self._masker.text, self._suggestion.steps))

    @property
    def lines(self) -> list[str]:
        """The lines to paste, where there is no configuration to patch."""
        return list(map(self._masker.text, self._suggestion.lines))

    @property
    def is_only_pasted(self) -> bool:
        """Whether its lines are the one way to make it, since its marks need the configuration."""
        return self._suggestion.lacks_source and bool(self._suggestion.lines)

    @property
    def refusals(self) -> list[str]:
        """A sentence for each of its marks that cannot be written."""
        return list(map(self._masker.text, self._suggestion.refusals))

    @property
    def cautions(self) -> list[Caution]:
        return shown_cautions(self._masker, self._suggestion.cautions)

    @property
    def effects(self) -> list[Effect]:
        """What it does in the other environments that share the code."""
        return shown_effects(self._masker, self._suggestion.effects)

    @property
    def spared(self) -> int:
        """How many fewer objects are destroyed. Negative if more are."""
        return self._suggestion.spared

    @property
    def removed_changes(self) -> int:
        """How many changes go away."""
        return self._suggestion.removed_changes

    @property
    def may_spare(self) -> int:
        """How many more objects are predicted to be spared, though that is uncertain."""
        return self._suggestion.may_spare

    @property
    def may_remove(self) -> int:
        return self._suggestion.may_remove

    @property
    def is_fix(self) -> bool:
        """Whether its marks do more than accept."""
        return self._suggestion.is_fix

    @property
    def is_way_forward(self) -> bool:
        """Whether it tells how to make the change safely, and not how to avoid it."""
        return self._suggestion.is_way_forward

    @property
    def helps(self) -> bool:
        return self._suggestion.helps


def suggestion_views(masker: Masker, suggest: Callable[[], list[Suggestion]]) -> list[SuggestionView]:
    """The suggestions or, if a bug stops them, one that says so and has no mark."""
    found = contained(suggest)
    if isinstance(found, Bug):
        steps = (f"No fix was worked out, because of a bug in tftriage ({found}). Please report it.",)
        found = [Suggestion("Read this change in the plan before you apply", (), steps)]
    return [SuggestionView(masker, each) for each in found]


class PredictionView(View, frozen=True):
    """What the next plan will do, with the marks applied."""

    _masker: Masker
    _prediction: Prediction

    def action(self, address: Address) -> Action:
        return self._prediction.action(self._masker.real(address))

    def differs_at(self, address: Address) -> bool:
        """Whether the marks change what happens to this instance."""
        return self._masker.real(address) in self._prediction.differs

    def differs_at_any(self, instances: Iterable[InstanceView]) -> bool:
        return not self._prediction.differs.keys().isdisjoint(each._change.address for each in instances)

    def remaining(self) -> dict[Address, Action]:
        """Every change that is left."""
        return shown_table(self._masker, self._prediction.remaining())

    def uncertain(self) -> list[Address]:
        """The instances whose real action may be worse than predicted."""
        return list(map(self._masker.address, self._prediction.uncertain))

    def is_uncertain_at(self, address: Address) -> bool:
        return self._masker.real(address) in self._prediction.uncertain

    def changes_any(self, instances: Iterable[InstanceView]) -> bool:
        """Whether a change is left among them. A heading may have tens of thousands."""
        differs, changes = self._prediction.differs, (each._change for each in instances)
        return any(differs.get(each.address, each.action) is not Action.NOOP for each in changes)

    def is_uncertain_at_any(self, instances: Iterable[InstanceView]) -> bool:
        uncertain = self._prediction.uncertain
        return bool(uncertain) and any(each._change.address in uncertain for each in instances)

    def summary(self) -> dict[str, int]:
        return self._prediction.summary()


class HoldView(msgspec.Struct, frozen=True):
    """What the `hold` marks leave out of the next plan. It has only addresses, and must run as shown."""

    held: tuple[Address, ...]
    waiting: tuple[Address, ...]  # the other changes that cannot be planned without them
    arguments: tuple[str, ...]
    command: str  # the plan with those arguments, quoted for a shell


class RescueView(msgspec.Struct, frozen=True):
    """What a search for a rescue found. Objects go by their addresses in the plan."""

    marks: tuple[Mark, ...]  # to be made after those that stand
    kept: tuple[Address, ...]
    uncertain: tuple[Address, ...]  # predicted to survive, but may not
    lost: tuple[Address, ...]  # wanted, but no marks were found that keep them
    cancelled: tuple[Address, ...]  # unrelated changes that the marks remove too
    undone: tuple[Address, ...]  # a failed apply made them, and the marks destroy them
    holds: tuple[Mark, ...]  # would postpone what is lost, if anything else can go ahead
    gaps: list[Gap]  # of the plan that was searched
    spared: int  # how many fewer objects are destroyed, wanted or not
    summary_before: dict[str, int]  # of the plan with only the marks that stand
    summary: dict[str, int]  # of the predicted plan
    cautions: list[Caution]
    effects: list[Effect]  # in the other environments
    protected: list[str]  # the other environments for whose sake some marks were not chosen
    steps: list[str]  # what to do by hand in place of marks


class VerificationView(msgspec.Struct, frozen=True):
    """What the engine planned for a private copy, beside what was expected."""

    planned: dict[Address, Action]  # the plan that was opened
    baseline: dict[Address, Action]  # the copy, without the marks
    predicted: dict[Address, Action]
    remaining: dict[Address, Action]  # the copy, with the marks
    surprises: frozenset[Address]  # where `remaining` is not as predicted
    error: str  # the engine's complaint, if it stopped early
    unreached: frozenset[Address]  # what it then never planned
    unproved: frozenset[Address]  # destroyed in the plan, but not in the copy even without the marks
    is_of_real_state: bool  # whether the copy surely had the plan's own state, as the backend holds it now
    lacks_refresh: bool  # whether a value is set in the state, and no refresh has shown that it lasts
    warnings: list[str]

    @classmethod
    def of(cls, result: Verification, masker: Masker) -> "VerificationView":
        return cls(
            planned=shown_table(masker, result.planned),
            baseline=shown_table(masker, result.baseline),
            predicted=shown_table(masker, result.predicted),
            remaining=shown_table(masker, result.remaining),
            surprises=frozenset(map(masker.address, result.surprises)),
            error=masker.text(result.error),
            unreached=frozenset(map(masker.address, result.unreached)),
            unproved=frozenset(map(masker.address, result.unproved)),
            is_of_real_state=result.is_of_real_state,
            lacks_refresh=result.lacks_refresh,
            warnings=list(map(masker.text, result.warnings)),
        )

    @property
    def is_as_predicted(self) -> bool:
        return not self.surprises and not self.error

    @property
    def is_proved(self) -> bool:
        return self.is_as_predicted and self.is_of_real_state and not self.unproved and not self.lacks_refresh


class BundleView(msgspec.Struct, frozen=True):
    """A bundle that has been written."""

    folder: Path
    files: list[str]
    commands: list[str]  # as in its README: they hold paths, addresses and what marks state, and must run as shown
    warnings: list[str]

    @classmethod
    def of(cls, bundle: Bundle, masker: Masker) -> "BundleView":
        return cls(bundle.folder, list(bundle.contents), bundle.commands, list(map(masker.text, bundle.warnings)))
