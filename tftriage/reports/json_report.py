"""The JSON report. docs/report.schema.json describes it."""

from typing import Any

from tftriage.causes.chain import ChainHop, chain_of
from tftriage.causes.drift import real_drift
from tftriage.causes.evaluation.trail import Via
from tftriage.causes.finding import Finding
from tftriage.causes.rootset import RootSet
from tftriage.fixes.suggestions import Suggestion
from tftriage.model.address import Address
from tftriage.model.change import Action
from tftriage.reports import wording
from tftriage.triage.session import Session
from tftriage.triage.unit import Unit
from tftriage.values.path import dotted, path_text

FORMAT_VERSION = "1.0"
_LONGEST_VALUE = 400

Json = dict[str, Any]


def actions(session: Session, unit: Unit, by_address: dict[Address, Action]) -> dict[str, str]:
    """With several units, a key is `UNIT//ADDRESS`."""
    prefix = f"{unit.name}//" if len(session.units) > 1 else ""
    return {f"{prefix}{address}": action.value for address, action in by_address.items()}


class _UnitReport:
    """Parts that many resources share are built once."""

    def __init__(self, unit: Unit) -> None:
        self._unit, self._scrub = unit, unit.secrets.scrub
        self._suggestions: dict[Suggestion, Json] = {}
        self._roots: dict[RootSet, list[str]] = {}
        self._hops: dict[object, Json] = {}

    def _hop(self, hop: ChainHop) -> Json:
        key = (hop.name, hop.node, hop.splat, hop.spread_by, hop.path)
        if key not in self._hops:
            self._hops[key] = {
                "address": hop.name,
                "file": hop.source.file.name if hop.source else None,
                "line": hop.source.line if hop.source else None,
                "expression": wording.expression_of(self._unit, hop) or None,
                "kind": hop.kind,
                "attribute": self._scrub(path_text(hop.path)) or None,
                "splat": hop.splat,
                "spread_by": hop.spread_by or None,
            }
        return self._hops[key]

    def _suggestion(self, suggestion: Suggestion) -> Json:
        if suggestion not in self._suggestions:
            self._suggestions[suggestion] = {
                "title": self._scrub(suggestion.title),
                "marks": list(map(str, suggestion.marks)),
                "warnings": list(map(self._scrub, suggestion.warnings)),
                "steps": list(map(self._scrub, suggestion.steps)),
                "saves": suggestion.spared,
                "quiets": suggestion.quieted,
            }
        return self._suggestions[suggestion]

    def resource(self, finding: Finding) -> Json:
        unit, change = self._unit, finding.change
        chain = chain_of(unit.explanation, finding)
        if finding.roots not in self._roots:
            self._roots[finding.roots] = sorted(map(str, finding.roots))
        return {
            "address": change.address.instance,
            "deposed": change.address.deposed,
            "unit": unit.name or None,
            "action": change.action.value,
            "cause": finding.cause.value,
            "confidence": finding.confidence.value,
            "explanation": " ".join(filter(None, [wording.sentence(unit, finding), wording.list_reading(chain)])),
            "to_settle": finding.doubt.value if finding.doubt else None,
            "recurring": finding.recurring,
            "holds_data": finding.holds_data,
            "downtime": finding.has_downtime,
            "prevent_destroy": finding.protected,
            "forcing": [self._scrub(dotted(path)) for path in change.forcing],
            "changes": [
                {
                    "path": self._scrub(path_text(driver.path)),
                    "before": wording.shown(unit, change, driver.path, driver.diff.before, _LONGEST_VALUE),
                    "after": wording.shown(unit, change, driver.path, driver.diff.after, _LONGEST_VALUE),
                    "forces": driver.forces,
                }
                for driver in finding.drivers
            ],
            "roots": self._roots[finding.roots],
            "via": Via.names(finding.via),
            "chain": list(map(self._hop, chain)),
            "suggestions": list(map(self._suggestion, unit.suggester.suggest(finding))),
        }

    def overview(self) -> Json:
        unit, since = self._unit, self._unit.explanation.since_previous
        return {
            "unit": unit.name or None,
            "inputs": unit.used,
            "engine": str(unit.plan.engine),
            "errored": unit.plan.errored,
            "partial": unit.plan.partial,
            "summary": unit.plan.summary(),
            "groups": [
                {"root": str(group.root.address), "cause": group.root.cause.value, **group.reach._asdict()}
                for group in unit.explanation.groups.ranked
            ],
            "drift": [
                {"address": str(change.address), "paths": [self._scrub(path_text(path)) for path in paths]}
                for change, paths in real_drift(unit.explanation)
            ],
            "since_previous": since
            and {name: [str(c.address) for c in each] for name, each in since._asdict().items()},
            "marks": [
                {"mark": str(each.mark), "author": each.author, "time": each.time, "note": self._scrub(each.note)}
                for each in unit.decisions
            ],
        }


def report(session: Session, only: tuple[Unit, set[Address]] | None = None) -> Json:
    resources: list[Json] = []
    plans = []
    for unit in session.units:
        unit.learn_written_secrets()
        reporter = _UnitReport(unit)
        wanted = (f for f in unit.findings.values() if only is None or (unit is only[0] and f.address in only[1]))
        resources += map(reporter.resource, wanted)
        plans.append(reporter.overview())
    document: Json = {"format_version": FORMAT_VERSION, "summary": session.summary(), "resources": resources}
    if session.has_marks:
        predicted = (actions(session, unit, unit.prediction.remaining()) for unit in session.units)
        document["predicted"] = {address: action for each in predicted for address, action in each.items()}
    return document | {"plans": plans, "warnings": session.warnings()}
