"""Explaining a whole plan: trace each difference, find the roots, and name each cause."""

from functools import cached_property

from tftriage.causes.classification import Classifier
from tftriage.causes.evaluation.arguments import Arguments, Written
from tftriage.causes.evaluation.evaluator import Evaluator
from tftriage.causes.evaluation.trail import Hop, Source, Step, Trail, Via, flagged, has, merge
from tftriage.causes.finding import Finding
from tftriage.causes.groups import Groups
from tftriage.causes.recurrence import Comparison, compare, recurs
from tftriage.causes.roots import RootGraph
from tftriage.causes.selection import STATED_REASONS, Forcing, Selector
from tftriage.causes.shifts import Shift
from tftriage.causes.tracer import Tracer
from tftriage.causes.triggers import Triggers
from tftriage.hcl.config import Configuration
from tftriage.model.address import Address
from tftriage.model.change import Action, Change
from tftriage.model.plan import Plan
from tftriage.providers.catalogue import Catalogue
from tftriage.values.path import AttrPath
from tftriage.values.plain import CONCEALED_NEW, UNKNOWN, holds

_MOST_SUSPECTS = 3


class Explanation:
    def __init__(self, plan: Plan, config: Configuration, catalogue: Catalogue, previous: Plan | None = None) -> None:
        self.plan, self.config, self.catalogue, self.previous = plan, config, catalogue, previous
        self.tracer = Tracer(plan, config, catalogue)
        self.forcing = Forcing(plan, catalogue)
        self._triggers = Triggers(self.tracer.planned, self.tracer.references)
        self._data_findings: dict[Address, Finding] = {}
        self.findings = {change.address: self._traced(change) for change in plan.pending}
        self.graph = RootGraph(self.finding_at, catalogue)
        for finding in self.findings.values():
            finding.roots, finding.via, finding.follows = self.graph.resolve(finding)
        classifier = Classifier(self.findings, self.tracer, catalogue, previous)
        classifier.classify()
        self.shifts = classifier.shifts

    @cached_property
    def groups(self) -> Groups:
        return Groups(self.findings)

    @cached_property
    def since_previous(self) -> Comparison | None:
        return compare(self.plan, self.previous) if self.previous else None

    @cached_property
    def _followers(self) -> dict[Shift, list[Shift]]:
        found: dict[Shift, list[Shift]] = {}
        for shift in dict.fromkeys(self.shifts.values()):
            leader = shift.leader
            while leader:
                found.setdefault(leader, []).append(shift)
                leader = leader.leader
        return found

    def followers(self, shift: Shift) -> list[Shift]:
        """The series that must move when this one does."""
        return self._followers.get(shift, [])

    def written(self, config: Configuration, change: Change, path: AttrPath) -> Written:
        """Where an instance's value is written, in this configuration or an edited one."""
        evaluator = self.tracer.planned if config is self.config else Evaluator(config, self.tracer.world)
        return Arguments(evaluator, change.address).at(path, change.after)

    def _traced(self, change: Change) -> Finding:
        address = change.address
        finding = Finding(change, holds_data=self.catalogue.of(address.type).holds_data)
        declaration = self.config.declaration(address.block)
        finding.protected = change.destroys and bool(declaration and declaration.lifecycle_flag("prevent_destroy"))
        if change.action in (Action.UPDATE, Action.REPLACE):
            arguments = Arguments(self.tracer.planned, address)
            finding.drivers = Selector(change, declaration, arguments).drivers(self.forcing)
            for driver in finding.drivers:
                self.tracer.trace(change, driver, arguments)
            self._settle_unknowns(finding)
            if change.action is Action.REPLACE and declaration:
                finding.trigger = self._triggers.replacement(address)
            is_stated = change.tainted or change.reason == "replace_by_request"
            finding.is_root = is_stated or not (finding.trigger or finding.decisive or change.reason in STATED_REASONS)
        finding.recurring = self.previous is not None and recurs(finding, self.previous)
        return finding

    def _settle_unknowns(self, finding: Finding) -> None:
        """Without source, an unknown that matches nothing upstream is the provider's, if another difference is left."""
        rest = [
            driver
            for driver in finding.drivers
            if driver.trail or driver.is_set is not None or driver.diff.after not in (UNKNOWN, CONCEALED_NEW)
        ]
        if any(driver in rest for driver in finding.decisive):
            finding.drivers = rest
        elif finding.change.forcing:
            for driver in (each for each in finding.decisive if each.diff.after is UNKNOWN):
                driver.trail = self.tracer.lookalikes.by_name(finding.address, driver.path)
                driver.own = driver.trail is None

    def finding_at(self, address: Address) -> Finding | None:
        """A data source gets its finding only when something turns out to read it."""
        if address.mode != "data":
            return self.findings.get(address)
        if address not in self._data_findings:
            change = self.plan.changes[address]
            reasons = self._triggers.deferral(change)
            if has(reasons, Via.UNSEEN) or change.action is not Action.READ:
                reasons = flagged(reasons, Via.INFERRED)
            self._data_findings[address] = Finding(change, trigger=reasons or self._suspects, is_root=False)
        return self._data_findings[address]

    @cached_property
    def _suspects(self) -> Trail:
        """What may have deferred a data source whose block we cannot see: a change that waits for nothing itself."""
        independent = [
            Source(finding.address)
            for finding in self.findings.values()
            if not any(holds(driver.diff.after, UNKNOWN) for driver in finding.decisive)
        ]
        return Hop(Step(Via.INFERRED), merge(independent) if len(independent) <= _MOST_SUSPECTS else None)
