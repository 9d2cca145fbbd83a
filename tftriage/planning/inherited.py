"""What an instance takes from its provider block, such as default tags and the region."""

from collections.abc import Iterator

from tftriage.evaluation.evaluator import Evaluator
from tftriage.evaluation.settings import provider_settings
from tftriage.model.address import Address
from tftriage.providers.catalogue import TypeFacts
from tftriage.values.path import AttrPath
from tftriage.values.plain import Plain, lookup, scalar_text


def _setting(evaluator: Evaluator, address: Address, name: str) -> Plain:
    found = provider_settings(evaluator, address).at(tuple(name.split(".")))
    return found.value.plain if found else None


def revised_settings(
    planned: Evaluator, evaluator: Evaluator, address: Address, facts: TypeFacts, asked: dict[str, Plain]
) -> Iterator[tuple[AttrPath, Plain]]:
    """Each attribute, or key of a merged map, that the scenario's provider block sets otherwise than the plan's."""
    for attribute, name in facts.settings.items():
        old, new = _setting(planned, address, name), _setting(evaluator, address, name)
        if old == new or attribute not in asked:
            continue
        if attribute not in facts.merges:
            if asked[attribute] == old:
                yield (attribute,), new
            continue
        old, new = old or {}, new or {}
        if not all(isinstance(each, dict) for each in (old, new, asked[attribute])):
            continue
        for key in {**old, **new}:
            is_overridden = lookup(asked, (facts.merges[attribute], key)) is not None
            if old.get(key) != new.get(key) and not is_overridden:
                value = new.get(key)
                yield (attribute, key), scalar_text(value) if isinstance(value, (bool, int, float)) else value
