"""The way to make a harmful edit all the same. It is only named here, from the rules, and `proceed` works it out."""

from functools import cached_property

from tftriage.advice.suggestion import Suggestion
from tftriage.apply.evidence import HazardEvidence
from tftriage.apply.restores import beyond_a_restore, forcing_names, restore_rule
from tftriage.causes.finding import Cause, Finding
from tftriage.common.text import listing
from tftriage.model.apply import Likelihood, StopKind
from tftriage.model.change import Action
from tftriage.origins.origins import Origins
from tftriage.origins.top_causes import TopCause
from tftriage.providers.hazard_rules import RestoreRule
from tftriage.values.path import path_text
from tftriage.values.plain import holds, is_empty, lookup

_PROCEED = "Do not apply this plan as it is. Run tftriage proceed for the steps."
_STOP_WRITES = "Writes must stop until the new object has the data."


def _way(how: str, *steps: str) -> Suggestion:
    return Suggestion(f"Make the change: {how}", (), (_PROCEED, *steps), is_way_forward=True)


def _is_replaced_by_its_edit(finding: Finding) -> bool:
    """A taint, a shift or a follower has a better fix than any replacement."""
    if finding.change.action is not Action.REPLACE:
        return False
    return any(finding.cause_of(trace) is Cause.CONFIG for trace in finding.deciding)


class WaysForward:
    """At most one for each cause, and only if it covers all the data that the cause destroys."""

    def __init__(self, origins: Origins) -> None:
        self._explanation = origins.explanation
        self._ways: dict[TopCause, Suggestion | None] = {}

    def of(self, cause: TopCause) -> Suggestion | None:
        if cause not in self._ways:
            self._ways[cause] = self._find(cause)
        return self._ways[cause]

    def _find(self, cause: TopCause) -> Suggestion | None:
        if losing := [each for each in cause.members if each.loses_data]:
            return self._restoring(losing)
        replaced = filter(_is_replaced_by_its_edit, (group.root for group in cause.groups))
        return next(filter(None, map(self._adding_first, replaced)), None)

    @cached_property
    def _evidence(self) -> HazardEvidence:
        return HazardEvidence(self._explanation.scenarios.recorded, self._explanation.forecast.order)

    def _rule_for(self, finding: Finding) -> RestoreRule | None:
        change = finding.change

        def is_set(name: str) -> bool:
            value = lookup(change.after, (name,))
            return not is_empty(value) and not holds(value)

        rule = restore_rule(self._evidence, change) if _is_replaced_by_its_edit(finding) else None
        return None if rule is None or any(beyond_a_restore(self._evidence.recorded, change, rule, is_set)) else rule

    def _restoring(self, losing: list[Finding]) -> Suggestion | None:
        rule = self._rule_for(losing[0])
        if rule is None or not all(map(self._rule_for, losing[1:])):
            return None
        if len(losing) > 1:
            return _way(f"restore the data of all {len(losing):,} objects into the new ones", _STOP_WRITES)
        kind, names = losing[0].address.type, listing(forcing_names(self._evidence.recorded, losing[0].change))
        if rule.beside:
            return _way(f"copy the {kind} into a new one, with the new {names}", _STOP_WRITES)
        return _way(f"restore the {kind} from a snapshot, with the new {names}", _STOP_WRITES)

    def _adding_first(self, root: Finding) -> Suggestion | None:
        """For an object that cannot go while it is used, and so needs its successor beside it for a time."""
        explanation, change = self._explanation, root.change
        taken = explanation.facts.name_collision(change).value
        if change.create_first:
            # With no reader, it can as well be destroyed first.
            is_stuck = bool(taken) and any(each is not root for each in explanation.groups.reached_by({root.address}))
        else:
            stops = (hazard.stop for hazard in explanation.forecast.hazards_of(change))
            is_stuck = any(each.kind is StopKind.IN_USE and each.likelihood is Likelihood.MUST for each in stops)
        if not is_stuck:
            return None
        steps = [f"Both exist for a time, so the new one needs another {path_text(taken)}."] if taken else []
        return _way(f"add the new {change.address.type} first, and remove the old one later", *steps)
