"""Once there are marks: whether one is safe with them, and what to do next."""

from collections import Counter
from enum import StrEnum, auto
from typing import NamedTuple

from tftriage.common.text import listing, plural
from tftriage.loading.role import Role
from tftriage.reports.apply import apply_phrase
from tftriage.reports.lines import Span, Tone
from tftriage.session.session import Session
from tftriage.session.views import DESTRUCTIVE, Survival


class MarksProgress(StrEnum):
    """How far the host has taken the present marks."""

    MARKED = auto()
    REFUTED = auto()
    VERIFIED = auto()
    EXPORTED = auto()


class Survivals(NamedTuple):
    """How the objects fare that the plan destroys."""

    with_data: Counter[Survival]
    unknown: Counter[Survival]  # of a type that may hold data

    def count(self, survival: Survival) -> int:
        return self.with_data[survival] + self.unknown[survival]


class NextStepLine(NamedTuple):
    verdict: Span
    commands: tuple[tuple[str, str], ...]  # the name of each, and its word
    text: str = ""  # what no key does


_PATCH = ("show_patch", "see the steps")
_RESCUE = ("rescue", "rescue")
_PROCEED = ("proceed", "proceed")
_VERIFY = ("verify", "verify")
_EXPORT = ("export", "export")


def _obstacle(session: Session, risks: Survivals, progress: MarksProgress) -> NextStepLine | None:
    """The worst reason not to apply the marks as they are."""
    units = session.units
    if progress is MarksProgress.REFUTED:
        return NextStepLine(("The engine did not confirm the marks.", Tone.DANGER), (("undo", "undo"), _VERIFY))
    if destroyed := sum(len(unit.marks.outcome.newly_destroyed) for unit in units):
        text = f"The marks destroy {plural(destroyed, 'object')} that the plan keeps."
        return NextStepLine((text, Tone.DANGER), (("undo", "undo"), ("show_patch", "see which")))
    if lost := risks.with_data[Survival.LOST]:
        text = f"With the marks, {plural(lost, 'object still loses', 'objects still lose')} data."
        return NextStepLine((text, Tone.DANGER), (_RESCUE, _PROCEED))
    if harmed := [each.environment for unit in units for each in unit.marks.effects() if each.may_harm]:
        return NextStepLine(
            (f"The marks may do harm in {listing(harmed, 1)}.", Tone.DANGER), (("show_patch", "see how"),)
        )
    if any(unit.apply.is_ahead and apply_phrase([unit.apply])[1] is Tone.DANGER for unit in units):
        return NextStepLine(("With the marks, the apply fails.", Tone.DANGER), (("show_apply", "see why"), _PROCEED))
    if unknown := risks.unknown[Survival.LOST]:
        return NextStepLine(
            (f"With the marks, {plural(unknown, 'object')} may still lose data.", Tone.WARNING), (_RESCUE,)
        )
    if any(unit.marks.refusals() for unit in units):
        return NextStepLine(("Some marks cannot be written.", Tone.WARNING), (("show_patch", "see why"),))
    return None


def _verdict(session: Session, risks: Survivals) -> Span:
    units = session.units
    if accepted := risks.count(Survival.ACCEPTED):
        return f"The loss of {plural(accepted, 'object')} is accepted.", Tone.WARNING
    if risks.count(Survival.DOUBTFUL):
        return "The marks may keep the data. It is not sure.", Tone.WARNING
    if doubtful := sum(len(unit.marks.outcome.newly_doubtful) for unit in units):
        return f"The marks may destroy {plural(doubtful, 'more object')}.", Tone.WARNING
    if any(unit.gaps for unit in units):
        return "The plan is not whole, and may lose data.", Tone.WARNING
    if risks.count(Survival.HELD):
        return "Data is safe only while it is held.", Tone.WARNING
    if risks.count(Survival.KEPT):
        return "✓ The marks keep all data.", Tone.GOOD
    predicted = session.predicted_summary()
    if destroyed := sum(predicted.get(action, 0) for action in DESTRUCTIVE):
        return f"With the marks, {plural(destroyed, 'object is', 'objects are')} destroyed.", Tone.PLAIN
    if any(unit.marks.prediction.uncertain() for unit in units):
        return "The marks may work. It is not sure.", Tone.WARNING
    return "✓ With the marks, nothing is destroyed.", Tone.GOOD


def next_step(session: Session, risks: Survivals, progress: MarksProgress) -> NextStepLine:
    if obstacle := _obstacle(session, risks, progress):
        return obstacle
    verdict = _verdict(session, risks)
    if not all(unit.marks.can_be_exported for unit in session.units):
        return NextStepLine(verdict, (_PATCH,), "edit the files by hand.")
    if progress is MarksProgress.VERIFIED:
        verdict = f"{verdict[0]} Verified.", verdict[1]
    if session.inputs.role is not Role.HOST:
        is_exported = progress is MarksProgress.EXPORTED
        return NextStepLine(
            verdict, (_PATCH,), "the host applies the export." if is_exported else "the host exports them."
        )
    if progress is MarksProgress.EXPORTED:
        return NextStepLine(verdict, (("reload", "reload"),), "follow the export's README.md.")
    if progress is MarksProgress.VERIFIED:
        return NextStepLine(verdict, (_EXPORT, _PATCH))
    return NextStepLine(verdict, (_VERIFY, _EXPORT, _PATCH))
