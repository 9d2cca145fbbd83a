"""The script that makes the bundled facts, against a made-up provider whose rules are known."""

import pytest

from scripts.provider_facts.objects import UNKNOWN
from scripts.provider_facts.plugin import Crashed, Planned, Problem
from scripts.provider_facts.probing import Probe
from tftriage.providers.packs import Pack, decode_pack, packed
from tftriage.providers.schema import Forces, resource_schema
from tftriage.values.path import parse_path


def optional(kind):
    return {"type": kind, "optional": True}


SCHEMA = {
    "block": {
        "attributes": {
            "name": {"type": "string", "required": True},
            "digest": {"type": "string", "computed": True},
            **dict.fromkeys(("note", "tier", "label", "unplanned", "suppressed", "body"), optional("string")),
            "size": optional("number"),
            "closed": optional("bool"),
        },
        "block_types": {
            "rule": {"nesting_mode": "set", "block": {"attributes": dict.fromkeys("ab", optional("string"))}}
        },
    }
}


class MadeUpProvider:
    def validate(self, kind, config):
        if config["tier"] in ("basic", "plus", "legacy"):
            return []
        return [Problem(("tier",), 'expected tier to be one of ["basic" "plus" "legacy"]')]

    def plan(self, kind, prior, proposed, config):
        if config["unplanned"] is not None:
            return Problem((), "unplanned needs an API")
        changed = {name for name in prior if prior[name] != proposed[name]}
        old, new = prior["size"], proposed["size"]
        rules = {
            "name": "name" in changed,
            "size": old and new and new is not UNKNOWN and new < old,
            "tier": "tier" in changed and proposed["tier"] == "legacy",
            "digest": "label" in changed,
            "body": "body" in changed and (prior["closed"], proposed["closed"]) != (None, None),
            "rule": [each["a"] for each in prior["rule"] if each["a"]]
            != [each["a"] for each in proposed["rule"] if each["a"]],
        }
        forcing = {(name,) for name, forces in rules.items() if forces}
        return Planned(proposed if forcing else proposed | {"suppressed": prior["suppressed"]}, forcing, is_legacy=True)


@pytest.fixture(scope="module")
def probed():
    schema = Probe(MadeUpProvider(), "acme_db", resource_schema(SCHEMA)).run()
    return decode_pack(Pack("acme/acme", "1", {"acme_db": packed(schema)}).encode()).schema("acme_db")


@pytest.mark.parametrize(
    ("path", "forces"),
    [
        ("name", Forces.YES),
        ("note", Forces.NO),
        ("size", Forces.SOMETIMES),  # when it shrinks
        ("tier", Forces.SOMETIMES),  # for a value that only validation reveals
        ("body", Forces.SOMETIMES),  # beside another argument
        ("label", Forces.YES),  # through a computed attribute
        ("rule[0].a", Forces.YES),
        ("rule[0].b", Forces.NO),
        ("rule", Forces.SOMETIMES),
        ("unplanned", Forces.NOT_KNOWN),
        ("suppressed", Forces.NOT_KNOWN),
        ("digest", Forces.NOT_KNOWN),
    ],
)
def test_what_probing_finds(probed, path, forces):
    assert probed.along(parse_path(path))[-1].forces is forces


def test_a_type_that_keeps_crashing_is_given_up():
    class Crashing(MadeUpProvider):
        def plan(self, kind, prior, proposed, config):
            raise Crashed

    probe = Probe(Crashing(), "acme_db", resource_schema(SCHEMA))
    assert {member.forces for member in probe.run().members.values()} == {Forces.NOT_KNOWN}
    assert probe.crashes < 5
