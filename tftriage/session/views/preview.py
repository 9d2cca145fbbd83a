"""What a preview rests on, and what it cannot tell."""

from typing import NamedTuple

from tftriage.model.address import Address
from tftriage.model.change import DESTRUCTIVE, Action
from tftriage.model.preview import Doubt, DoubtKind
from tftriage.providers.destroy_risk import DestroyRisk
from tftriage.session.unit import Unit


class DoubtView(NamedTuple):
    """An instance for which the real plan may differ, or a module whose instances are not known."""

    address: Address
    kind: DoubtKind
    worst: Action
    subjects: tuple[str, ...]  # attributes, or a module
    may_lose_data: bool


class PreviewView(NamedTuple):
    base: str  # what is taken as applied. Empty if only the state tells
    has_state: bool
    doubts: list[DoubtView]


def preview_view(unit: Unit) -> PreviewView | None:
    """None for a plan of the engine."""
    preview = unit.plan.preview
    if preview is None:
        return None
    doubts = [_doubt_view(unit, address, doubt) for address, doubt in preview.doubts.items()]
    return PreviewView(preview.base, preview.has_state, doubts)


def _doubt_view(unit: Unit, address: Address, doubt: Doubt) -> DoubtView:
    change, may_lose_data = unit.plan.changes.get(address), doubt.worst in DESTRUCTIVE
    if change and may_lose_data:
        risk = DestroyRisk(unit.explanation.scenarios.recorded.facts, change, unit.config.declaration(address.block))
        may_lose_data = risk.would_lose_data(doubt.worst) or risk.would_be_unknown
    subjects = tuple(map(unit.masker.text, doubt.subjects))
    return DoubtView(unit.masker.address(address), doubt.kind, doubt.worst, subjects, may_lose_data)
