"""The id by which an object is imported."""

import re

from tftriage.apply.evidence import values_named
from tftriage.masking.secrets import Secrets
from tftriage.model.change import Change
from tftriage.providers.facts import ProviderFacts
from tftriage.providers.successors import predecessors, successor_rules
from tftriage.values.plain import Plain

_FIELD = re.compile(r"\{([\w.]+)\}")


def filled(secrets: Secrets, change: Change, template: str, attributes: Plain) -> str | None:
    """A template such as `{role}/{policy_arn}`. None if a value is missing, not known yet, or a secret."""
    texts = {}
    for name in _FIELD.findall(template):
        value = next(iter(values_named(attributes, name)), None)
        if value == "" or isinstance(value, bool) or not isinstance(value, str | int):
            return None
        if secrets.hides(change, tuple(name.split(".")), value):
            return None
        texts[name] = str(value)
    return _FIELD.sub(lambda field: texts[field[1]], template)


def id_by_rule(facts: ProviderFacts, secrets: Secrets, change: Change, kind: str, attributes: Plain) -> str | None:
    ids = (filled(secrets, change, each, attributes) for rule in facts.hazards(kind).imports for each in rule.ids)
    return next(filter(None, ids), None)


def id_of_old_object(facts: ProviderFacts, secrets: Secrets, change: Change, kind: str) -> str | None:
    """For an import as the type `kind`. Most types take their own `id`, and the rules list the others."""
    if by_rule := id_by_rule(facts, secrets, change, kind, change.before):
        return by_rule
    takes_id = all(rule.takes_id for rule in facts.hazards(kind).imports)
    return filled(secrets, change, "{id}", change.before) if takes_id else None


def id_under_new_type(facts: ProviderFacts, secrets: Secrets, old: Change, new: Change) -> str | None:
    """The id that imports the object of `old` as `new`. None if it has none, or a rule tells the two apart."""
    if not successor_rules(facts, old.address.type, new.address.type):
        return id_of_old_object(facts, secrets, old, new.address.type)
    return next((filled(secrets, old, rule.id, old.before) for _, rule in predecessors(facts, new, [old])), None)
