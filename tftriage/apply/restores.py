"""Whether a restore can bring an object's data into its replacement."""

from collections.abc import Callable, Iterator

from tftriage.apply.evidence import HazardEvidence
from tftriage.model.change import Change
from tftriage.planning.recorded import RecordedPlan
from tftriage.providers.hazard_rules import RestoreRule
from tftriage.values.plain import NUMBERS, lookup


def restore_rule(evidence: HazardEvidence, change: Change) -> RestoreRule | None:
    rules = evidence.facts.hazards(change.address.type).restores
    return next((rule for rule in rules if evidence.holds(rule, change, change.before)), None)


def forcing_names(recorded: RecordedPlan, change: Change) -> list[str]:
    return list(dict.fromkeys(str(each.path[0]) for each in recorded.differences(change) if each.forces))


def beyond_a_restore(
    recorded: RecordedPlan, change: Change, rule: RestoreRule, is_set: Callable[[str], bool]
) -> Iterator[str]:
    """What the new object is to have, and a restored one cannot. `is_set` tells whether its block has an argument."""
    for name in forcing_names(recorded, change):
        new = lookup(change.after, (name,))
        if name not in rule.can_change or new not in rule.only_to.get(name, [new]):
            yield f"this change of {name}"
        elif name in rule.needs_set and not is_set(rule.needs_set[name]):
            yield f"this change of {name} unless {rule.needs_set[name]} is set"
    for name in rule.grows:
        old, new = lookup(change.before, (name,)), lookup(change.after, (name,))
        if isinstance(old, NUMBERS) and isinstance(new, NUMBERS) and new < old:
            yield f"a smaller {name}"
