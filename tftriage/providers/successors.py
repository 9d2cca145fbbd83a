"""An object that the code now declares as another type, where the provider's facts say that the two are one."""

from collections.abc import Iterable, Iterator

from tftriage.model.change import Change
from tftriage.providers.facts import ProviderFacts
from tftriage.providers.hazard_rules import SuccessorRule
from tftriage.providers.tables import fits
from tftriage.values.plain import Plain, lookup


def _single(value: Plain) -> Plain:
    """The new type may hold as one value what the old one held as a list of one."""
    if isinstance(value, list) and len(value) <= 1:
        return _single(value[0]) if value else None
    return None if value == "" else value


def _is_same_object(rule: SuccessorRule, old: Change, new: Change) -> bool:
    if not all(lookup(old.before, (name,)) in values for name, values in rule.when.items()):
        return False
    for new_name, old_name in rule.same.items():
        was, now = _single(lookup(old.before, (old_name,))), _single(lookup(new.after, (new_name,)))
        is_one_of_several = isinstance(was, list) and now in was
        if was != now and not is_one_of_several and not (now is None and was in rule.unset):
            return False
    return True


def successor_rules(facts: ProviderFacts, old_type: str, new_type: str) -> list[SuccessorRule]:
    return [rule for rule in facts.hazards(new_type).successors if fits(old_type, rule.of)]


def predecessors(
    facts: ProviderFacts, new: Change, leaving: Iterable[Change]
) -> Iterator[tuple[Change, SuccessorRule]]:
    """Those of the `leaving` objects that are the very one which `new` creates, each with the rule that says so."""
    if facts.hazards(new.address.type).successors:
        for old in leaving:
            rules = successor_rules(facts, old.address.type, new.address.type)
            yield from ((old, rule) for rule in rules if _is_same_object(rule, old, new))
