"""What the marks make of one row, for its label and for the panes. None of it costs more than the marks reach."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from tftriage.common.caches import plan_cache
from tftriage.model.address import Address
from tftriage.reports.lines import Line, Span, Tone, line
from tftriage.reports.tree import TreeItem
from tftriage.session.views import DESTRUCTIVE, Action, Survival
from tftriage.session.views.marks import MarksView

_MOST_TO_COUNT = 2000
_DATA_TAGS: dict[Survival, Span] = {
    Survival.DOUBTFUL: (" DATA kept?", Tone.WARNING),
    Survival.HELD: (" DATA held", Tone.WARNING),
    Survival.KEPT: (" data kept", Tone.GOOD),
}
_DATA_SENTENCES: dict[Survival, Span] = {
    Survival.LOST: ("{} is still lost.", Tone.DANGER),
    Survival.ACCEPTED: ("{} is lost. That has been accepted.", Tone.DANGER),
    Survival.DOUBTFUL: ("{} may be kept. That is not sure.", Tone.WARNING),
    Survival.HELD: ("{} is safe only while it is held.", Tone.WARNING),
    Survival.KEPT: ("{} is kept.", Tone.GOOD),
}


class DataOutcome(NamedTuple):
    """Of the data that the plan loses at a row, or below it."""

    survival: Survival
    is_own: bool

    @property
    def is_lost(self) -> bool:
        return self.survival <= Survival.ACCEPTED

    @property
    def tag(self) -> Span:
        if self.is_lost:
            return " DATA" if self.is_own else " DATA↓", Tone.DANGER
        return _DATA_TAGS[self.survival]

    @property
    def line(self) -> Line:
        text, tone = _DATA_SENTENCES[self.survival]
        return line((text.format("Its data" if self.is_own else "Data below this row"), tone))


def row_survival(item: TreeItem) -> Survival:
    return item.unit.marks.outcome.worst(each.address for each in item.instances)


def _has_loss_below(item: TreeItem) -> bool:
    if item.cause:
        return item.cause.reach.data_lost > 0
    return bool(item.groups) and item.groups[0].reach.data_lost > 0


def _losing_data_below(item: TreeItem) -> Iterable[Address] | None:
    if item.cause and item.cause.reach.data_lost:
        return item.cause.losing_data
    if item.groups and item.groups[0].reach.data_lost:
        return chain.from_iterable(group.losing_data for group in item.groups)
    return None


def data_outcome(item: TreeItem) -> DataOutcome | None:
    """None if the plan loses no data there."""
    marks, change = item.unit.marks, item.change
    own = None
    if change and change.loses_data:
        own = DataOutcome(row_survival(item), is_own=True)
        if own.is_lost:
            return own
    if not marks.count:
        return DataOutcome(Survival.LOST, is_own=False) if _has_loss_below(item) else None
    below = _losing_data_below(item)
    if below is None:
        return own
    worst = marks.outcome.worst(below)
    return own if own and own.survival <= worst else DataOutcome(worst, is_own=False)


class ActionOutcome(NamedTuple):
    """How the marks change what happens to a row's instances."""

    words: str
    tone: Tone
    action: Action | None = None  # if it is sure, and the same for them all

    @property
    def tag(self) -> Span:
        return f" → {self.words}", self.tone


def _of_instance(item: TreeItem, address: Address) -> ActionOutcome:
    prediction = item.unit.marks.prediction
    action = prediction.action(address)
    words = "no change" if action is Action.NOOP else action.value
    if prediction.is_uncertain_at(address):
        return ActionOutcome(f"{words}?", Tone.WARNING)
    if action is Action.NOOP:
        return ActionOutcome(words, Tone.GOOD, action)
    return ActionOutcome(words, Tone.DANGER if action in DESTRUCTIVE else Tone.WARNING, action)


@plan_cache(maxsize=16)  # a label is made at several widths, and this may look at every member
def _of_heading(item: TreeItem, marks: MarksView) -> ActionOutcome:
    prediction = marks.prediction
    if not prediction.changes_any(item.members):
        if prediction.is_uncertain_at_any(item.members):
            return ActionOutcome("no change?", Tone.WARNING)
        if marks.holds_any and any(marks.is_held(member.address) for member in item.members):
            return ActionOutcome("partly held", Tone.WARNING)
        return ActionOutcome("no change", Tone.GOOD, Action.NOOP)
    if len(item.members) > _MOST_TO_COUNT:
        return ActionOutcome("some left", Tone.WARNING)
    left = sum(prediction.action(member.address) is not Action.NOOP for member in item.members)
    doubt = "?" if prediction.is_uncertain_at_any(item.members) else ""
    return ActionOutcome(f"{left:,} left{doubt}", Tone.WARNING)


def action_outcome(item: TreeItem) -> ActionOutcome | None:
    """None if they do not change it."""
    marks, instances = item.unit.marks, item.instances
    if not marks.count or not marks.prediction.differs_at_any(instances[:_MOST_TO_COUNT]):
        return None
    if all(marks.is_held(each.address) for each in instances):
        return ActionOutcome("held", Tone.WARNING)
    return _of_instance(item, item.instance.address) if item.instance else _of_heading(item, marks)
