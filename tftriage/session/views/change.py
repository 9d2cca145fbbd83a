"""One instance of a plan and, if it changes, why."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from tftriage.causes.finding import Cause, Finding, Reason, Trace, Verdict
from tftriage.causes.grounds import Confidence, NextStep
from tftriage.causes.rootset import RootSet
from tftriage.model.address import Address
from tftriage.model.change import Action, Change
from tftriage.planning.differences import Forcing
from tftriage.providers.destroy_risk import DestroyRisk
from tftriage.session.unit import Unit
from tftriage.session.views.base import View
from tftriage.session.views.chain import HopView, SourceLine, chain_view, origin_way, place_of
from tftriage.session.views.origins import BlameView, OriginView
from tftriage.session.views.values import ValuesView
from tftriage.values.diff import Diff
from tftriage.values.path import AttrPath, dotted
from tftriage.values.plain import Plain


class Passage(StrEnum):
    """What a change passes through on its way from a root."""

    SPLAT = "splat"
    LOCAL = "local"
    VARIABLE = "variable"
    OUTPUT = "output"
    DATA = "data"


class Evidence(NamedTuple):
    reason: Reason = Reason.NONE
    subjects: tuple[str, ...] = ()


def _evidence(unit: Unit, verdict: Verdict | None, traces: Sequence[Trace]) -> Evidence:
    if verdict is None:
        return Evidence()
    return Evidence(unit.origins.reason(verdict.reason, traces), tuple(map(unit.masker.text, verdict.subjects)))


class IndexShift(NamedTuple):
    """What a shifted `count` list means for one index."""

    object_belongs_at: int | None  # the new index of the object that is here
    values_come_from: int | None  # the old index of the values that it is given


class DifferenceView(View, frozen=True):
    """One attribute that the configuration asks to change, as against one that the provider computes."""

    _unit: Unit
    _change: Change
    _trace: Trace
    _verdict: Verdict | None  # on its own part

    @property
    def path(self) -> AttrPath:
        """For a mark to name. To show it, use `name`."""
        return self._trace.path

    @property
    def name(self) -> str:
        return self._unit.masker.path(self.path)

    @property
    def argument(self) -> str:
        """The argument or block that the path starts in."""
        return str(self.path[0])

    @property
    def before(self) -> Plain:
        return self._unit.masker.value(self._change, self.path, self._trace.difference.before)

    @property
    def after(self) -> Plain:
        return self._unit.masker.value(self._change, self.path, self._trace.difference.after)

    @property
    def forces(self) -> bool:
        return self._trace.difference.forces

    @property
    def forcing(self) -> Forcing:
        """Whether the plan says that it forces, or we infer it."""
        return self._trace.difference.forcing

    @property
    def follows_upstream(self) -> bool:
        return bool(self._trace.trail)

    @property
    def is_own(self) -> bool:
        """Whether it would differ even if nothing upstream changed."""
        return self._trace.is_own

    @property
    def cause(self) -> Cause:
        """The cause of its own part."""
        return self._verdict.cause if self._verdict else Cause.UNKNOWN

    @property
    def evidence(self) -> Evidence:
        return _evidence(self._unit, self._verdict, [self._trace])

    @property
    def place(self) -> SourceLine | None:
        """Where its value is written."""
        return place_of(self._trace.difference.node)


class InstanceView(View, frozen=True):
    """An instance of the plan. If the plan changes it, it is a `ChangeView`."""

    _unit: Unit
    _change: Change

    @property
    def address(self) -> Address:
        return self._unit.masker.address(self._change.address)

    @property
    def action(self) -> Action:
        return self._change.action

    @property
    def is_tainted(self) -> bool:
        return self._change.tainted

    @property
    def declared_at(self) -> SourceLine | None:
        declaration = self._unit.config.declaration(self.address.block)
        if declaration is None or not declaration.has_source:
            return None
        return place_of(declaration.written[0])

    def values(self) -> ValuesView:
        return ValuesView(self._unit, self._change, [])


class ChangeView(InstanceView, frozen=True):
    """A managed instance that the plan changes: why, how sure that is, and what is at risk."""

    _finding: Finding

    @property
    def cause(self) -> Cause:
        return self._finding.cause

    @property
    def confidence(self) -> Confidence:
        return self._finding.confidence

    @property
    def evidence(self) -> Evidence:
        if self._finding in self._unit.origins.restored and self._finding.verdict.reason is Reason.NEW_BLOCK:
            return Evidence(Reason.PROBABLY_LEFT_DESTROYED)
        return _evidence(self._unit, self._finding.verdict, self._finding.deciding)

    @property
    def next_step(self) -> NextStep | None:
        """What would make the answer certain, if it is not."""
        return self._finding.next_step

    @property
    def roots(self) -> RootSet:
        """Changes with the same roots share one object, which can serve as a key."""
        return self._unit.shown_roots.of(self._finding.roots)

    @property
    def via(self) -> list[Passage]:
        return [passage for passage in Passage if passage.value in self._finding.via]

    def chain(self, root: Address | None = None) -> list[HopView]:
        """From this instance to `root`, or to its first root. It has one hop at least."""
        return chain_view(self._unit, self._finding, root and self._unit.masker.real(root))

    @property
    def origins(self) -> list[BlameView]:
        """What brings its action about, directly or through its roots. Best first."""
        blames = self._unit.origins.of(self._finding)
        return [BlameView(OriginView(self._unit, origin), confidence) for origin, confidence in blames]

    def way_to_origin(self) -> list[HopView]:
        """The named values between a root's own difference and its first origin."""
        return origin_way(self._unit, self._finding)

    def _difference(self, trace: Trace) -> DifferenceView:
        return DifferenceView(self._unit, self._change, trace, self._finding.own_verdicts.get(trace))

    @property
    def differences(self) -> list[DifferenceView]:
        return list(map(self._difference, self._finding.traces))

    @property
    def deciding(self) -> list[DifferenceView]:
        """The differences that account for the action."""
        return list(map(self._difference, self._finding.deciding))

    @property
    def forcing(self) -> list[str]:
        """The plan's own `replace_paths`, dotted."""
        return [dotted(self._unit.masker.steps(path)) for path in self._change.forcing]

    def values(self) -> ValuesView:
        asked_for = (trace.difference for trace in self._finding.traces)
        return ValuesView(self._unit, self._change, [(Diff(d.path, d.before, d.after), d.forcing) for d in asked_for])

    @property
    def partner(self) -> Address | None:
        """The other address of a renamed or shifted object."""
        return self._finding.partner and self._unit.masker.address(self._finding.partner)

    @property
    def index_shift(self) -> IndexShift | None:
        shift = self._unit.explanation.shifts.of(self._change.address)
        if shift is None:
            return None
        depth = shift.series.depth  # of the module call whose list has shifted, if it is not the resource's own
        index = self.address.key if depth is None else self.address.module[depth][1]
        if isinstance(index, int) and index in shift.moves:
            return IndexShift(shift.moves[index], None)
        return IndexShift(None, next((old for old, new in shift.moves.items() if new == index), None))

    @property
    def is_imported(self) -> bool:
        return self._change.importing

    @property
    def moved_from(self) -> Address | None:
        return self._change.moved_from and self._unit.masker.address(self._change.moved_from)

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
        return self._destroy_risk.has_downtime

    @property
    def _destroy_risk(self) -> DestroyRisk:
        return self._finding.destroy_risk

    @property
    def has_unknown_risk(self) -> bool:
        """Whether it destroys an object of a type that is not known to hold data, or to hold none."""
        return self._destroy_risk.is_unknown

    @property
    def labelled_type(self) -> str:
        """The name under which `.tftriage.toml` can classify it."""
        return self._unit.masker.text(self._unit.explanation.facts.labelled_type(self._change))

    @property
    def leaving_setting(self) -> str:
        """The setting, if any, by which the object stays although the plan destroys it."""
        return self._destroy_risk.leaving_setting

    @property
    def container(self) -> str | None:
        """What it is called, such as "namespace", if destroying it destroys what is in it."""
        return self._destroy_risk.container

    @property
    def contents(self) -> list[Address]:
        return [self._unit.masker.address(each.address) for each in self._destroy_risk.contents]

    @property
    def colliding_name(self) -> str:
        """The attribute, if any, at which create-before-destroy runs into the old object."""
        return self._unit.masker.path(self._destroy_risk.colliding_name or ())

    @property
    def is_protected(self) -> bool:
        """Whether prevent_destroy stops the plan here."""
        return self._finding.protected

    @property
    def is_recurring(self) -> bool:
        return self._finding.recurring


class ChangeViews:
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
