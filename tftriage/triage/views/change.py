"""One instance of a plan and, if it changes, why."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tftriage.causes.evaluation.trail import Via
from tftriage.causes.finding import Cause, Confidence, Driver, Finding
from tftriage.causes.rootset import RootSet
from tftriage.model.address import Address
from tftriage.model.change import Action, Change
from tftriage.triage.unit import Unit
from tftriage.triage.views.chain import HopView, Place, chain_view, place_of
from tftriage.triage.views.values import ValuesView
from tftriage.values.path import AttrPath, dotted
from tftriage.values.plain import Plain


class Passage(StrEnum):
    """What a change passes through on its way from a root."""

    SPLAT = "splat"
    LOCAL = "local"
    VARIABLE = "variable"
    OUTPUT = "output"
    DATA = "data"


class IndexShift(NamedTuple):
    """What a shifted `count` list means for one index."""

    object_belongs_at: int | None  # the new index of the object that is here
    values_come_from: int | None  # the old index of the values that it is given


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class DifferenceView:
    """One attribute that the configuration asks to change, as against one that the provider computes."""

    _unit: Unit
    _change: Change
    _difference: Driver

    @property
    def path(self) -> AttrPath:
        """For a mark to name. To show it, use `name`."""
        return self._difference.path

    @property
    def name(self) -> str:
        return self._unit.masker.path(self.path)

    @property
    def argument(self) -> str:
        """The argument or block that the path starts in."""
        return str(self.path[0])

    @property
    def before(self) -> Plain:
        return self._unit.masker.value(self._change, self.path, self._difference.diff.before)

    @property
    def after(self) -> Plain:
        return self._unit.masker.value(self._change, self.path, self._difference.diff.after)

    @property
    def forces(self) -> bool:
        return self._difference.forces

    @property
    def follows_upstream(self) -> bool:
        return bool(self._difference.trail)

    @property
    def is_own(self) -> bool:
        """Whether it would differ even if nothing upstream changed."""
        return self._difference.own

    @property
    def cause(self) -> Cause:
        """The cause of its own part."""
        return self._difference.cause

    @property
    def evidence(self) -> str:
        return self._unit.masker.text(self._difference.evidence)

    @property
    def place(self) -> Place | None:
        """Where its value is written."""
        return place_of(self._difference.node)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class InstanceView:
    """An instance of the plan. If the plan changes it, it is a `ChangeView`."""

    _unit: Unit
    _change: Change

    @property
    def address(self) -> Address:
        return self._change.address

    @property
    def action(self) -> Action:
        return self._change.action

    @property
    def is_tainted(self) -> bool:
        return self._change.tainted

    @property
    def declared_at(self) -> Place | None:
        declaration = self._unit.config.declaration(self.address.block)
        if declaration is None or not declaration.has_source:
            return None
        return place_of(declaration.written[0])

    def values(self) -> ValuesView:
        return ValuesView(self._unit, self._change, [])


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class ChangeView(InstanceView):
    """A managed instance that the plan changes: why, how sure that is, and what is at risk."""

    _finding: Finding

    @property
    def cause(self) -> Cause:
        return self._finding.cause

    @property
    def confidence(self) -> Confidence:
        return self._finding.confidence

    @property
    def evidence(self) -> str:
        return self._unit.masker.text(self._finding.evidence)

    @property
    def to_settle(self) -> str | None:
        """What would make the answer certain, if it is not."""
        return self._finding.doubt.value if self._finding.doubt else None

    @property
    def roots(self) -> RootSet:
        """Changes with the same roots share one object, which can serve as a key."""
        return self._finding.roots

    @property
    def via(self) -> list[Passage]:
        return list(map(Passage, Via.names(self._finding.via)))

    def chain(self, root: Address | None = None) -> list[HopView]:
        """From this instance to `root`, or to its first root. It has one hop at least."""
        return chain_view(self._unit, self._finding, root)

    @property
    def differences(self) -> list[DifferenceView]:
        return [DifferenceView(self._unit, self._change, each) for each in self._finding.drivers]

    @property
    def deciding(self) -> list[DifferenceView]:
        """The differences that account for the action."""
        return [DifferenceView(self._unit, self._change, each) for each in self._finding.decisive]

    @property
    def forcing(self) -> list[str]:
        """The plan's own `replace_paths`, dotted."""
        return [self._unit.masker.text(dotted(path)) for path in self._change.forcing]

    def values(self) -> ValuesView:
        return ValuesView(self._unit, self._change, [(each.diff, each.forces) for each in self._finding.drivers])

    @property
    def partner(self) -> Address | None:
        """The other address of a renamed or shifted object."""
        return self._finding.partner

    @property
    def index_shift(self) -> IndexShift | None:
        shift = self._unit.explanation.shifts.get(self.address)
        if shift is None:
            return None
        depth = shift.series.depth  # of the module call whose list has shifted, if it is not the resource's own
        index = self.address.key if depth is None else self.address.module[depth][1]
        if isinstance(index, int) and index in shift.moves:
            return IndexShift(shift.moves[index], None)
        return IndexShift(None, next((old for old, new in shift.moves.items() if new == index), None))

    @property
    def moved_from(self) -> Address | None:
        return self._change.moved_from

    @property
    def destroys(self) -> bool:
        return self._change.destroys

    @property
    def keeps_old_object(self) -> bool:
        return self._change.keeps_old_object

    @property
    def holds_data(self) -> bool:
        return self._finding.holds_data

    @property
    def loses_data(self) -> bool:
        return self._finding.loses_data

    @property
    def has_downtime(self) -> bool:
        return self._finding.has_downtime

    @property
    def is_protected(self) -> bool:
        """Whether prevent_destroy stops the plan here."""
        return self._finding.protected

    @property
    def is_recurring(self) -> bool:
        return self._finding.recurring


class Instances:
    """Makes the view of each instance of one unit once, so that views can be compared by identity."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._changing: dict[Finding, ChangeView] = {}
        self._unchanged: dict[Change, InstanceView] = {}

    def changing(self, finding: Finding) -> ChangeView:
        view = self._changing.get(finding)
        if view is None:
            view = self._changing[finding] = ChangeView(self._unit, finding.change, finding)
        return view

    def of(self, change: Change) -> InstanceView:
        if finding := self._unit.findings.get(change.address):
            return self.changing(finding)
        if change not in self._unchanged:
            self._unchanged[change] = InstanceView(self._unit, change)
        return self._unchanged[change]
