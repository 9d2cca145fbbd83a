"""What an instance takes from its provider block, such as default tags and the region."""

from collections.abc import Iterator

from tftriage.evaluation.evaluator import Evaluator
from tftriage.evaluation.settings import ProviderSettings, provider_settings
from tftriage.model.address import Address
from tftriage.providers.catalogue import TypeFacts
from tftriage.values.path import AttrPath
from tftriage.values.plain import SYMBOL, Plain, lookup, scalar_text


def _setting(settings: ProviderSettings, name: str) -> Plain:
    found = settings.at(tuple(name.split(".")))
    return found.value.plain if found else None


def inherited_values(evaluator: Evaluator, address: Address, facts: TypeFacts, given: dict[str, Plain]) -> Plain:
    """What a new object takes from its provider block, beside the arguments that it is `given`."""
    found, settings = {}, provider_settings(evaluator, address)
    for attribute, name in facts.settings.items():
        setting = _setting(settings, name)
        if attribute in facts.merges:
            parts = [setting or {}, given.get(facts.merges[attribute]) or {}]
            if all(isinstance(part, dict) for part in parts):
                found[attribute] = parts[0] | parts[1]
        elif setting is not None and given.get(attribute) is None:
            found[attribute] = setting
    return found


def revised_settings(
    planned: tuple[Evaluator, Address], here: tuple[Evaluator, Address], facts: TypeFacts, asked: dict[str, Plain]
) -> Iterator[tuple[AttrPath, Plain]]:
    """Each attribute, or key of a merged map, that the scenario's provider block sets otherwise than the plan's."""
    if not facts.settings:
        return
    old_settings, new_settings = provider_settings(*planned), provider_settings(*here)
    for attribute, name in facts.settings.items():
        old, new = _setting(old_settings, name), _setting(new_settings, name)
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
            is_overridden = lookup(asked, (facts.merges[attribute], key)) not in (None, SYMBOL)
            if old.get(key) != new.get(key) and not is_overridden:
                value = new.get(key)
                yield (attribute, key), scalar_text(value) if isinstance(value, (bool, int, float)) else value
