"""Naming each change's cause: the first that applies."""

from tftriage.causes.evaluation.trail import Via, has, sources
from tftriage.causes.finding import Cause, Driver, Finding, Settle
from tftriage.causes.own_causes import OwnCauses
from tftriage.causes.renames import find_renames
from tftriage.causes.rootset import only
from tftriage.causes.shifts import Series, Shift, find_shifts, series_of
from tftriage.causes.tracer import Tracer
from tftriage.hcl import syntax as s
from tftriage.model.address import Address
from tftriage.model.change import LEAVING, Action
from tftriage.model.plan import Form, Plan
from tftriage.providers.catalogue import Catalogue

# Each of these says "nothing really changes", which is only true if it holds for every difference.
_HARMLESS = (Cause.EQUIVALENT, Cause.REMOTE_DEFAULT)
_ORDER = list(Cause)
_WHY_GONE = {
    "delete_because_no_resource_config": "its block is gone from the configuration",
    "delete_because_no_module": "its module is gone from the configuration",
    "delete_because_count_index": "its index is past the new count",
    "delete_because_each_key": "its key is gone from for_each",
    "delete_because_wrong_repetition": "its block has changed between count, for_each and neither",
    "delete_because_no_move_target": "it was moved to an address that the configuration does not declare",
    "delete_because_enabled_false": "its block is no longer enabled",
}


class Classifier:
    def __init__(
        self,
        findings: dict[Address, Finding],
        tracer: Tracer,
        catalogue: Catalogue,
        previous: Plan | None,
    ) -> None:
        self._findings, self._tracer = findings, tracer
        self._plan, self._config, self._catalogue, self._previous = tracer.plan, tracer.config, catalogue, previous
        self.shifts = find_shifts(list(findings.values()))

    def classify(self) -> None:
        if self.shifts:
            self._add_followers()
        for rename in find_renames(self._tracer, set(self.shifts)):
            for one, other in ((rename.old, rename.new), (rename.new, rename.old)):
                finding = self._findings[one.address]
                finding.cause, finding.partner = Cause.RENAMED, other.address
                finding.doubt = None if rename.exact else Settle.IDENTITY
        for finding in self._findings.values():
            if finding.cause is not Cause.RENAMED:
                self._classify(finding)

    def _add_followers(self) -> None:
        """A series whose instances each read the same index of a shifted one has shifted with it."""
        by_series: dict[Series, list[tuple[int, Finding]]] = {}
        for finding in self._findings.values():
            for series, index in () if finding.address.deposed else series_of(finding.address):
                by_series.setdefault(series, []).append((index, finding))
        grown = True
        while grown:
            grown = False
            for series, members in by_series.items():
                leaders = (
                    self._leader(finding, index) for index, finding in members if finding.address not in self.shifts
                )
                if leader := next(filter(None, leaders), None):
                    shift = Shift(series, leader.moves, [finding for _, finding in members], leader.exact, leader)
                    self.shifts |= {f.address: shift for f in shift.members if f.address not in self.shifts}
                    grown = True

    def _leader(self, finding: Finding, index: int) -> Shift | None:
        for driver in finding.drivers:
            read = sources(driver.trail, 4)
            for source in read:
                shift = self.shifts.get(source)
                if shift and source == shift.series.at(index) and sum(self.shifts.get(r) is shift for r in read) == 1:
                    return shift
        return None

    def _classify(self, finding: Finding) -> None:
        change = finding.change
        self._judge_drivers(finding)
        if change.address.deposed:
            finding.cause = Cause.DEPOSED
        elif change.action is Action.REPLACE and (change.tainted or change.reason == "replace_by_request"):
            finding.cause = Cause.TAINTED if change.tainted else Cause.REQUESTED
            # The plan names no forcing attribute for a tainted object, so further roots are our inference.
            finding.doubt = Settle.VERIFY if len(finding.roots) > 1 else None
        elif change.reason == "replace_by_triggers" or (finding.trigger and not change.reason and not change.forcing):
            self._follows(finding, Cause.TRIGGERED)
        elif any(has(driver.trail, Via.SOURCE) for driver in finding.decisive):
            self._follows(finding, Cause.UPSTREAM)
        elif finding.address in self.shifts and self._is_shifted(finding):
            shift = self.shifts[finding.address]
            finding.cause, finding.doubt = Cause.INDEX_SHIFT, None if shift.exact else Settle.IDENTITY
            if finding.drivers and self._config.declaration(finding.address.block) is None:
                finding.doubt = Settle.SOURCE  # it may only be reading another series that shifted
        elif change.action in LEAVING:
            self._leaves(finding)
        elif change.action is Action.CREATE:
            vanished = change.address in self._plan.drift
            finding.cause = Cause.DRIFT if vanished else Cause.CONFIG
            finding.evidence = "it was deleted outside Terraform" if vanished else "it is new in the configuration"
        else:
            self._by_drivers(finding)
        if not finding.roots and finding.cause not in (Cause.UPSTREAM, Cause.TRIGGERED):
            finding.roots = only(finding.address)

    def _is_shifted(self, finding: Finding) -> bool:
        follows = self.shifts[finding.address].leader is not None
        return not follows or finding.change.action in (Action.CREATE, Action.DELETE)

    def _judge_drivers(self, finding: Finding) -> None:
        own = [driver for driver in finding.decisive if driver.own]
        if own:
            rules = OwnCauses(finding, self._tracer, self._catalogue.of(finding.address.type), self._previous)
            for driver in own:
                driver.cause, driver.evidence, doubt, driver.counterpart = rules.judge(driver)
                driver.doubt = driver.doubt or (None if driver.trail else doubt)

    def _follows(self, finding: Finding, cause: Cause) -> None:
        finding.cause = cause
        unsure = (d.doubt for d in finding.decisive if d.trail or d.cause is Cause.UNKNOWN)
        finding.doubt = next(filter(None, unsure), None)
        if not finding.doubt and (finding.via & Via.INFERRED or not finding.roots):
            declaration = self._config.declaration(finding.address.block)
            finding.doubt = Settle.VERIFY if declaration and declaration.has_source else Settle.SOURCE

    def _leaves(self, finding: Finding) -> None:
        change = finding.change
        finding.cause = Cause.REMOVED
        finding.evidence = _WHY_GONE.get(change.reason, "it is gone from the configuration, or this is a destroy plan")
        if change.action is Action.FORGET:
            finding.evidence = "the configuration stops managing it"
        elif change.reason == "delete_because_count_index" and self._list_shrank(change.address):
            finding.cause, finding.evidence = Cause.INDEX_SHIFT, "its list is shorter now, and nothing else slides"
        elif not change.reason and self._plan.form is Form.JSON and self._config.declaration(change.address.block):
            # From 1.1 on, every other deletion has its reason.
            finding.evidence = "this is a destroy plan" if self._plan.engine.at_least(1, 1) else finding.evidence

    def _list_shrank(self, address: Address) -> bool:
        declaration = self._config.declaration(address.block)
        count = declaration.body.value("count") if declaration else None
        first = self._plan.changes.get(address.with_key(0))
        if count is None or (first is not None and first.action is Action.DELETE):
            return False
        return any(isinstance(node, s.Call) and node.name == "length" for node in count.walk())

    def _by_drivers(self, finding: Finding) -> None:
        drivers: list[Driver] = finding.decisive
        deciding = [driver for driver in drivers if driver.cause not in _HARMLESS] or drivers
        if deciding:
            chosen = min(deciding, key=lambda driver: _ORDER.index(driver.cause))
            finding.cause, finding.evidence, finding.doubt = chosen.cause, chosen.evidence, chosen.doubt
        elif finding.change.action is Action.UPDATE and finding.change.values.sensitive:
            finding.cause, finding.evidence = Cause.CONFIG, "only the sensitivity of a value changes"
        else:
            finding.doubt = Settle.SAVED_PLAN
            finding.evidence = "the plan shows no difference that accounts for it"
            if finding.change.action is Action.OTHER:
                finding.evidence = "this program does not know that action"
