"""The JSON report. docs/report.schema.json describes it."""

from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any

from tftriage.common.text import shorten
from tftriage.model.address import Address
from tftriage.model.effect import Effect
from tftriage.reports import origins, wording
from tftriage.reports.apply_json import apply_object
from tftriage.reports.cautions import all_warnings, suggestion_warnings
from tftriage.reports.effects import effects_json
from tftriage.reports.preview import doubts_of, reason_text
from tftriage.reports.reasons import settle_text
from tftriage.session.session import Session
from tftriage.session.views import (
    Action,
    BlameView,
    CauseView,
    Caution,
    ChangeView,
    Commit,
    ComparisonView,
    Confidence,
    DecisionView,
    DifferenceView,
    Forcing,
    HopView,
    OriginView,
    RootSet,
    SuggestionView,
    UnitView,
)

FORMAT_VERSION = "1.2"
_LONGEST_VALUE = 400
_MOST_REPEATED = 50  # marks and warnings of one fix
_INFERRED_FROM = {Forcing.KNOWN: "provider_facts", Forcing.ALONE: "elimination", Forcing.GUESSED: "guess"}

Json = dict[str, Any]


def qualified(session: Session, unit: UnitView, address: Address) -> str:
    """With several units, it is `UNIT//ADDRESS`."""
    return f"{unit.name}//{address}" if session.has_several_units else str(address)


def actions(session: Session, by_unit: Mapping[UnitView, Mapping[Address, Action]]) -> dict[str, str]:
    return {
        qualified(session, unit, address): action.value
        for unit, by_address in by_unit.items()
        for address, action in by_address.items()
    }


def _difference(difference: DifferenceView) -> Json:
    return {
        "path": difference.name,
        "before": wording.value_text(difference.before, _LONGEST_VALUE),
        "after": wording.value_text(difference.after, _LONGEST_VALUE),
        "forces": difference.forces,
        "forces_inferred_from": _INFERRED_FROM.get(difference.forcing),
    }


def _origin(origin: OriginView) -> Json:
    return {
        "kind": origin.kind.value,
        "file": origin.place.file,
        "line": origin.place.line,
        "subject": origin.subject,
        "before": origin.before and shorten(origin.before, _LONGEST_VALUE),
        "after": origin.after and shorten(origin.after, _LONGEST_VALUE),
        "commit": _commit(origin.commit),
        **_supplier(origin),
    }


def _supplier(origin: OriginView) -> Json:
    return {"unit": origin.unit, "resource": origin.instance} if origin.unit else {}


def _forecasts(session: Session) -> Json:
    """Nothing unless a unit will get worse."""
    forecasts = {each.unit: each for unit in session.units for each in unit.outlook().forecasts}
    entries = [
        {
            "unit": each.unit,
            "outputs": each.outputs,
            "actions": {str(address): action.value for address, action in each.destroyed.items()},
            "uncertain": list(map(str, each.doubtful)),
        }
        for each in forecasts.values()
    ]
    return {"after_dependencies": entries} if entries else {}


def _commit(commit: Commit | None) -> Json | None:
    if commit is None:
        return None
    return {"id": commit.id, "author": commit.author, "date": commit.date, "subject": commit.subject}


def _group(session: Session, unit: UnitView, cause: CauseView) -> Json:
    lead = cause.heads[0]
    surest = {blame.origin for head in cause.heads for blame in head.origins if blame.confidence is Confidence.CERTAIN}
    return {
        "title": origins.cause_title(cause) if cause.is_headed else f"{lead.cause} {lead.address}",
        "origins": [
            _origin(each) | {"confidence": "certain" if each in surest else "likely"} for each in cause.origins
        ],
        "roots": [qualified(session, unit, group.head.address) for groups in cause.alike for group in groups],
        "resources": sorted(qualified(session, unit, member.address) for member in cause.members),
        "muted": cause.muting_reason or None,
    }


def _groups(session: Session) -> list[Json]:
    causes = [(unit, cause) for unit in session.units for cause in unit.all_causes]
    return [_group(session, *each) for each in sorted(causes, key=lambda each: each[1].reach, reverse=True)]


def _caution(caution: Caution) -> Json:
    """Its code, and the subjects that it has."""
    entry = {
        "code": caution.code.value,
        "address": caution.address and str(caution.address),
        "attribute": caution.attribute,
        "place": caution.place,
        "kind": caution.kind and caution.kind.value,
        "version": caution.version,
        "names": list(caution.names),
        "count": caution.count,
    }
    return {name: value for name, value in entry.items() if value}


def _environments(effects: list[Effect]) -> Json:
    return {"environments": effects_json(effects)} if effects else {}


def _as_repeated(suggestion: Json, first: Address) -> Json:
    """A large fix for N changes is listed whole only under the first. Some of its marks alone could do harm."""
    if len(suggestion["marks"]) + len(suggestion["warnings"]) <= _MOST_REPEATED:
        return suggestion
    return suggestion | {
        "marks": suggestion["marks"] if len(suggestion["marks"]) <= _MOST_REPEATED else [],
        "warnings": suggestion["warnings"][:1],
        "cautions": suggestion["cautions"][:1],
        "steps": [f"This fix is listed in full under {first}.", *suggestion["steps"]],
        "listed_under": first.instance,
    }


class _Resources:
    """Builds one unit's entries in `resources`. Parts that many of them share are built once."""

    def __init__(self, unit: UnitView) -> None:
        self._unit = unit
        self._suggestions: dict[SuggestionView, Json] = {}
        self._root_lists: dict[RootSet, list[str]] = {}
        self._blames: dict[BlameView, Json] = {}
        self._hops: dict[Hashable, Json] = {}

    def _blame(self, blame: BlameView) -> Json:
        if blame not in self._blames:
            self._blames[blame] = _origin(blame.origin) | {"confidence": blame.confidence.value}
        return self._blames[blame]

    def _hop(self, hop: HopView) -> Json:
        entry = self._hops.get(hop.identity)
        if entry is None:
            place = hop.place
            entry = self._hops[hop.identity] = {
                "address": hop.name,
                "file": place.file if place else None,
                "line": place.line if place else None,
                "expression": hop.expression or None,
                "kind": hop.kind.value,
                "attribute": hop.attribute or None,
                "splat": hop.has_splat,
                "spread_by": hop.spread_by or None,
            }
        return entry

    def _suggestion(self, suggestion: SuggestionView, address: Address) -> Json:
        if suggestion in self._suggestions:
            return self._suggestions[suggestion]
        entry = {
            "title": suggestion.title,
            "marks": list(map(str, suggestion.marks)),
            "warnings": suggestion_warnings(suggestion),
            "cautions": list(map(_caution, suggestion.cautions)),
            "steps": suggestion.steps,
            **({"lines": suggestion.lines} if suggestion.lines else {}),
            "saves": suggestion.spared,
            "quiets": suggestion.removed_changes,
            **_environments(suggestion.effects),
        }
        self._suggestions[suggestion] = _as_repeated(entry, address)
        return entry

    def _roots(self, roots: RootSet) -> list[str]:
        if roots not in self._root_lists:
            self._root_lists[roots] = sorted(map(str, roots))
        return self._root_lists[roots]

    def entries(self, changes: list[ChangeView]) -> list[Json]:
        """Like work done in a row takes less time, so the advice is worked out first, a block at a time."""
        by_block = sorted(changes, key=lambda change: change.address.resource_key)
        suggestions = {change: self._unit.suggestions(change) for change in by_block}
        return [self._entry(change, suggestions[change]) for change in changes]

    def _entry(self, change: ChangeView, suggestions: list[SuggestionView]) -> Json:
        unit, chain = self._unit, change.chain()
        return {
            "address": change.address.instance,
            "deposed": change.address.deposed,
            "unit": unit.name or None,
            "action": change.action.value,
            "cause": change.cause.value,
            "confidence": change.confidence.value,
            "explanation": wording.joined(" ", wording.sentence(unit, change), wording.list_reading(chain)),
            "to_settle": settle_text(change.next_step) if change.next_step else None,
            "recurring": change.is_recurring,
            "holds_data": change.holds_data,
            "loses_data": change.loses_data,
            "unknown_risk": change.has_unknown_risk,
            "downtime": change.has_downtime,
            "prevent_destroy": change.is_protected,
            "forcing": change.forcing,
            "changes": list(map(_difference, change.differences)),
            "roots": self._roots(change.roots),
            "origins": list(map(self._blame, change.origins)),
            "via": [passage.value for passage in change.via],
            "chain": list(map(self._hop, chain)),
            "suggestions": [self._suggestion(each, change.address) for each in suggestions],
        }


def _since_previous(since: ComparisonView | None) -> Json | None:
    if since is None:
        return None
    return {
        "new": [str(each.change.address) for each in since.new],
        "with_other_values": [str(each.change.address) for each in since.with_other_values],
        "gone": [str(each.address) for each in since.gone],
    }


def _hold(unit: UnitView) -> Json:
    """Nothing unless something is held: an empty list of arguments would plan everything."""
    hold = unit.marks.hold
    if hold is None:
        return {}
    return {
        "engine_args": list(hold.arguments),
        "held": list(map(str, hold.held)),
        "waiting": list(map(str, hold.waiting)),
    }


def _decision(decision: DecisionView) -> Json:
    entry: Json = {"mark": str(decision.mark), "author": decision.author, "time": decision.time, "note": decision.note}
    if decision.earlier:
        entry["also_by"] = [{"author": each.author, "time": each.time, "note": each.note} for each in decision.earlier]
    return entry


def _invocations_and_checks(unit: UnitView) -> Json:
    """Each list is left out if it is empty."""
    lists = {
        "action_invocations": [
            {"address": action, "triggered_by": trigger and trigger.instance, "event": event or None}
            for action, trigger, event in unit.invocations()
        ],
        "failed_checks": [{"address": subject, "message": message} for subject, message in unit.failed_checks()],
    }
    return {name: entries for name, entries in lists.items() if entries}


def _preview(unit: UnitView) -> Json:
    """Nothing for a plan of the engine."""
    if unit.preview is None:
        return {}
    doubts = [
        {
            "address": str(each.address),
            "kind": each.kind.value,
            "worst": each.worst.value,
            "may_lose_data": each.may_lose_data,
            "reason": reason_text(each),
        }
        for each in unit.preview.doubts
    ]
    return {"preview": {"base": unit.preview.base or None, "has_state": unit.preview.has_state, "doubts": doubts}}


def _plan(unit: UnitView) -> Json:
    return {
        "unit": unit.name or None,
        "inputs": unit.inputs._asdict(),
        "engine": unit.engine,
        "errored": unit.is_errored,
        "partial": unit.is_partial,
        "gaps": [gap.value for gap in unit.gaps],
        "var_files": list(unit.var_files),
        "since": _commit(unit.history.since),
        "summary": unit.summary(),
        "groups": [
            {"root": str(group.head.address), "cause": group.head.cause.value, **group.reach._asdict()}
            for group in unit.groups
        ],
        "drift": [{"address": str(each.address), "paths": each.attributes} for each in unit.drift()],
        "since_previous": _since_previous(unit.comparison),
        "marks": list(map(_decision, unit.marks.decisions())),
        "cautions": list(map(_caution, unit.marks.cautions())),
        **_environments(unit.marks.effects()),
        **_hold(unit),
        **_invocations_and_checks(unit),
        **_preview(unit),
    }


def _reported_changes(session: Session, only: Address | None) -> dict[UnitView, list[ChangeView]]:
    if only is None:
        return {unit: unit.changes() for unit in session.units}
    unit, instances = session.select(only)
    return {unit: [each for each in instances if isinstance(each, ChangeView)]}


def report(session: Session, only: Address | None = None) -> Json:
    """`only` narrows `resources` to one instance or resource."""
    resources: list[Json] = []
    for unit, changes in _reported_changes(session, only).items():
        resources += _Resources(unit).entries(changes)
    document: Json = {"format_version": FORMAT_VERSION, "summary": session.summary(), "resources": resources}
    if session.has_marks:
        document["predicted"] = actions(session, {unit: unit.marks.prediction.remaining() for unit in session.units})
        document["uncertain"] = sorted(
            qualified(session, unit, address) for unit in session.units for address in unit.marks.prediction.uncertain()
        )
    elif session.inputs.is_preview:
        document["uncertain"] = sorted(
            qualified(session, unit, doubt.address) for unit in session.units for doubt in doubts_of([unit])
        )
    if not session.has_several_units:  # each unit is planned by a command of its own
        document |= _hold(session.units[0])
    document["apply"] = apply_object(session.units, partial(qualified, session))
    document |= _forecasts(session)
    warnings = [text for unit in session.units for text in origins.notices(unit)] + all_warnings(session)
    return document | {"groups": _groups(session), "plans": list(map(_plan, session.units)), "warnings": warnings}
