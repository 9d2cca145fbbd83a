"""An edit of one element plans the instances that read it, and gives what planning every instance gives."""

import pytest
from msgspec.structs import replace
from support import change, write, write_plan

from tftriage.engine.process import Progress
from tftriage.hcl import bodies
from tftriage.loading.inputs import Inputs
from tftriage.masking.secrets import Secrets
from tftriage.session.opening import load_units

KEYS = ["a", "b", "c"]
DATA = """locals {
  zones = {
    a = "zone-a"
    b = "zone-b"
    c = "zone-c"
  }
  list = ["zone-a", "zone-b", "zone-c"]
  next = { a = "b", b = "c", c = "a" }
}
"""
MODULE = """variable "zone" {}
resource "null_resource" "disk" {
  triggers = { name = var.zone }
}
output "id" { value = null_resource.disk.id }
"""
EACH, COUNT = 'for_each = toset(["a", "b", "c"])', "count = 3"
ZONES, IDS = [f"zone-{key}" for key in KEYS], [f"disk-{index}" for index in range(3)]


def resource(name, repetition, value, held):
    """Its source, and its instances with the values that they hold."""
    keys = [f'["{key}"]' for key in KEYS] if "for_each" in repetition else [f"[{index}]" for index in range(len(held))]
    text = f'resource "null_resource" "{name}" {{\n  {repetition}\n  triggers = {{ name = {value} }}\n}}\n'
    return text, [(f"null_resource.{name}{key}", name, each) for key, each in zip(keys, held, strict=True)]


def disks(repetition="for_each = local.zones", value="each.value", held=ZONES):
    return resource("disk", repetition, value, held)


def modules(repetition, zone):
    text = f'module "m" {{\n  source = "./m"\n  {repetition}\n  zone = {zone}\n}}\n'
    return text, [(f'module.m["{key}"].null_resource.disk', "disk", f"zone-{key}") for key in KEYS]


def planned(folder, blocks, old, new):
    """The instances that are planned after an edit, and those among them that change."""
    text = DATA + "".join(source for source, _ in blocks)
    write(folder, {"main.tf": text, "m/main.tf": MODULE})
    changes = []
    for _, instances in blocks:
        for index, (address, name, value) in enumerate(instances):
            values = {"id": f"{name}-{index}", "triggers": {"name": value}}
            changes.append(change(address, values, values, ["no-op"]))
    explanation = load_units(Inputs(write_plan(folder, changes), folder), Secrets(), Progress())[0].explanation
    assert not explanation.predictor.by_planning(explanation.scenario, takes_shortcut=False).differs
    explanation.config.module(()).definition("local", "zones")
    assert old in text
    config = explanation.config.with_edits({"main.tf": text.replace(old, new, 1)})
    scenario = replace(explanation.scenario, config=config)
    quick, plain = (explanation.predictor.by_planning(scenario, takes_shortcut=each) for each in (True, False))
    assert (quick.differs, quick.uncertain) == (plain.differs, plain.uncertain)
    assert plain.differs
    return {str(each).replace("null_resource.", "") for each in explanation.scenarios.planner(scenario).addresses()}


@pytest.fixture(autouse=True)
def every_item_is_long(monkeypatch):
    monkeypatch.setattr(bodies, "LONG_ITEM", 0)


COUNTED = disks(COUNT, "local.list[count.index]")
IN_MAP, IN_LIST = ('b = "zone-b"', 'b = "other"'), ('"zone-a", "zone-b"', '"zone-a", "other"')


@pytest.mark.parametrize(
    ("blocks", "edit", "expected"),
    [
        ([disks()], IN_MAP, {'disk["b"]'}),
        ([disks()], ('b = "zone-b"', 'd = "zone-b"'), {'disk["b"]', 'disk["d"]'}),
        ([disks()], ('b = "zone-b"', 'b = "zone-b", a = "twice"'), {'disk["a"]'}),
        ([disks("for_each = { for k, v in local.zones : k => v }")], IN_MAP, {'disk["b"]'}),
        ([disks(EACH, "local.zones[each.key]")], IN_MAP, {'disk["b"]'}),
        ([disks(EACH, 'lookup(local.zones, each.value, "")')], IN_MAP, {'disk["b"]'}),
        ([disks(EACH, "local.zones[local.next[each.key]]", [*ZONES[1:], "zone-a"])], IN_MAP, {'disk["a"]'}),
        (
            [disks(EACH, "local.zones[local.next[each.key]]", [*ZONES[1:], "zone-a"])],
            ('c = "a"', 'c = "b"'),
            {'disk["c"]'},
        ),
        ([disks("count = length(local.list)", "local.list[count.index]")], IN_LIST, {"disk[1]"}),
        ([disks("count = 5", "element(local.list, count.index)", ZONES + ZONES[:2])], IN_LIST, {"disk[1]", "disk[4]"}),
        ([disks(), resource("user", EACH, "null_resource.disk[each.key].id", IDS)], IN_MAP, {'disk["b"]', 'user["b"]'}),
        (
            [disks(), resource("user", "for_each = null_resource.disk", "each.value.id", IDS)],
            IN_MAP,
            {'disk["b"]', 'user["b"]'},
        ),
        (
            [COUNTED, resource("user", COUNT, "element(null_resource.disk[*].id, count.index)", IDS)],
            IN_LIST,
            {"disk[1]", "user[1]"},
        ),
        (
            [modules("for_each = local.zones", "each.value"), resource("user", EACH, "module.m[each.key].id", IDS)],
            IN_MAP,
            {'module.m["b"].disk', 'user["b"]'},
        ),
        (
            [modules(EACH, "local.zones[each.key]"), resource("user", "for_each = module.m", "each.value.id", IDS)],
            IN_MAP,
            {'module.m["b"].disk', 'user["b"]'},
        ),
        ([disks(), resource("user", COUNT, "tostring(length(local.zones))", ["3"] * 3)], IN_MAP, {'disk["b"]'}),
    ],
)
def test_only_the_instances_that_read_the_edited_element_are_planned(tmp_path, blocks, edit, expected):
    assert planned(tmp_path, blocks, *edit) == expected


@pytest.mark.parametrize(
    ("block", "edit"),
    [
        (disks(COUNT, "values(local.zones)[1]", ["zone-b"] * 3), IN_MAP),
        (disks(EACH, '[for each in [{ key = "b" }] : local.zones[each.key]][0]', ["zone-b"] * 3), IN_MAP),
        (disks(COUNT, 'local.list["1"]', ["zone-b"] * 3), IN_LIST),
        (disks(COUNT, "element(local.list, 4)", ["zone-b"] * 3), ('"zone-c"]', '"zone-c", "zone-d"]')),
        (disks(COUNT, '"${local.zones.a}${join("", [local.zones.b])}"', ["zone-azone-b"] * 3), IN_MAP),
    ],
)
def test_an_element_that_is_read_in_another_way_reaches_every_instance(tmp_path, block, edit):
    assert len(planned(tmp_path, [block], *edit)) == 3


@pytest.mark.parametrize(
    ("value", "count"),
    [("local.zones[each.key]", 1), ("provider::x::zone(each.key)", 1), ("5", 3)],
)
def test_a_constant_for_one_key_reaches_the_others_only_if_it_converts_their_values(tmp_path, value, count):
    edit = f"name = {value}", f'name = each.key == "b" ? "other" : {value}'
    assert len(planned(tmp_path, [disks(EACH, value, ["5"] * 3 if value == "5" else ZONES)], *edit)) == count
