"""One plan with its configuration and state, explained. A triage has several only for Terragrunt and the like."""

from collections.abc import Iterator
from pathlib import Path

from tftriage.causes.explanation import Explanation
from tftriage.causes.finding import Finding, Settle
from tftriage.common.files import short_path
from tftriage.common.text import listing
from tftriage.fixes.marks import Decision
from tftriage.fixes.remedy import Remedy
from tftriage.fixes.suggestions import Suggester
from tftriage.fixes.workbench import Workbench
from tftriage.hcl.config import Configuration
from tftriage.masking.secrets import Secrets
from tftriage.masking.written import written_secrets
from tftriage.model.address import Address
from tftriage.model.change import Action
from tftriage.model.plan import Form, Plan
from tftriage.providers.catalogue import load_catalogue
from tftriage.triage.belonging import config_fit


class Unit:
    def __init__(self, plan: Plan, config: Configuration, previous: Plan | None, secrets: Secrets) -> None:
        self.name, self.plan, self.config, self.secrets = plan.unit, plan, config, secrets
        self.explanation = Explanation(plan, config, load_catalogue(config.root or Path()), previous)
        self.findings = self.explanation.findings
        self.bench = Workbench(self.explanation, secrets)
        self.suggester = Suggester(self.bench)
        self._searched: set[tuple[str, ...]] = set()
        secrets.collect(plan)
        self.warnings = [*plan.warnings, *self._plan_warnings(), *self._config_warnings()]
        self.learn_written_secrets()
        self.decide([])

    def learn_written_secrets(self) -> None:
        """Modules load on demand, so this is called again before any source is shown."""
        for calls, module in self.config.loaded().items():
            if calls not in self._searched:
                self._searched.add(calls)
                self.secrets.add(list(written_secrets(self.config, calls, module)))

    def _plan_warnings(self) -> Iterator[str]:
        if self.plan.errored:
            guarded = [finding.address for finding in self.findings.values() if finding.protected]
            cause = f"prevent_destroy on {listing(guarded)}" if guarded else "an error"
            yield f"The plan stopped at {cause}. It cannot be applied, and omits whatever came after."
        for change in self.plan.pending:
            if change.action is Action.OTHER:
                yield f"{change.address} has an action that this version does not know: {change.unknown_action}."

    def _config_warnings(self) -> Iterator[str]:
        config = self.config
        if not config.has_source:
            return
        differing = config_fit(self.plan, config).differing
        if problems := list(dict.fromkeys(each for module in config.loaded().values() for each in module.problems)):
            yield f"Some source is missing, so chains through it are only likely: {listing(problems)}."
        if differing:
            yield f"{config.root} does not match what this plan was made from: see {listing(differing)}."
            for finding in self.findings.values():
                if finding.drivers and not finding.change.tainted:
                    finding.doubt = finding.doubt or Settle.OWN_SOURCE
        if config.root and (
            changed := [name for name, text in config.archived.items() if config.on_disk(name) != text]
        ):
            yield f"Changed since the plan was made: {listing(changed)}. Causes come from the plan's own copy."

    @property
    def used(self) -> dict[str, str | None]:
        """The inputs, by name."""
        plan, config, previous = self.plan, self.config, self.explanation.previous
        inside = "inside the plan" if plan.form is Form.JSON else None
        return {
            "plan": plan.name,
            "config": short_path(config.root) if config.root else inside if config.archived else None,
            "state": plan.state.name if plan.state else None,
            "previous": previous.name if previous else None,
        }

    def decide(self, decisions: list[Decision]) -> None:
        self.decisions = decisions
        self.remedy: Remedy = self.bench.work_out(decisions)
        self.prediction = self.bench.predict(self.remedy)
        self.marked: dict[Address, list[Decision]] = {}
        for decision in decisions:
            change = self.bench.change_at(decision.mark.address)
            self.marked.setdefault(change.address if change else decision.mark.address, []).append(decision)

    def is_reviewed(self, finding: Finding) -> bool:
        """Someone has decided about it or about all its roots, or the marks change what happens to it."""
        if finding.address in self.marked or finding.address in self.prediction.differs:
            return True
        return 0 < len(finding.roots) <= len(self.marked) and all(root in self.marked for root in finding.roots)
