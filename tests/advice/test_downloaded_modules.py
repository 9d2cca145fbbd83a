"""Advice for one value in two spellings, inside a module that init downloads."""

import shutil
from pathlib import Path

import pytest
from support import change, explain, write_downloaded, write_plan

from tftriage.engine.process import Progress
from tftriage.loading.inputs import Inputs
from tftriage.masking.secrets import Secrets
from tftriage.session.opening import load_units


def suggestions(expression, arguments, old="example.com", new="Example.COM", **marked):
    source = f'variable "zone" {{ default = "" }}\nresource "acme_zone" "a" {{\n  name = {expression}\n}}\n'
    write_downloaded(Path("infra"), arguments, source)
    updated = change("module.m.acme_zone.a", {"name": old}, {"name": new}, ["update"])
    updated["change"].update(marked)
    (found,) = explain(write_plan(Path("."), [updated]), "--config", "infra")["resources"]
    return found["suggestions"]


@pytest.mark.parametrize(
    ("expression", "arguments", "title", "step"),
    [
        ('"${var.zone}.COM"', 'zone = "Example"', "Pass module.m a value that keeps name as it is", "at main.tf:4"),
        ('"Example.COM"', "", "Pin name in a copy of module.m", "init overwrites it"),
    ],
)
def test_what_no_mark_can_write_is_given_as_lines(expression, arguments, title, step):
    (only,) = suggestions(expression, arguments)
    assert (only["title"], only["lines"][-1]) == (title, 'name = "example.com"')
    assert step in only["steps"][0]
    assert "copy .terraform/modules/m into" in only["steps"][1]


def test_a_value_that_the_caller_can_pass_needs_no_copy():
    assert all(each["marks"] for each in suggestions("var.zone", 'zone = "Example.COM"'))


def test_the_lines_show_no_secret():
    marked = {"before_sensitive": {"name": True}, "after_sensitive": {"name": True}}
    found = suggestions('"Canary-Zone"', "", "canary-zone", "Canary-Zone", **marked)
    assert found[0]["lines"]
    assert "canary" not in str(found).lower()


def test_a_heading_over_several_instances_has_the_lines_too(tmp_path):
    write_downloaded(tmp_path, "", 'resource "acme_zone" "a" {\n  count = 2\n  name = "COM"\n}\n')
    changes = [change(f"module.m.acme_zone.a[{n}]", {"name": "com"}, {"name": "COM"}, ["update"]) for n in (0, 1)]
    (unit,) = load_units(Inputs(write_plan(tmp_path, changes), tmp_path), Secrets(), Progress())
    assert unit.adviser.for_all(list(unit.findings.values()))[0].lines


def test_a_mark_that_can_be_written_is_not_passed_over_for_a_copy(tmp_path):
    write_downloaded(tmp_path, 'key = "zone"', 'variable "key" {}\nresource "acme_zone" "a" {\n  key = var.key\n}\n')
    imported = change("module.m.acme_zone.a", {"key": None}, {"key": "zone"}, forcing=[["key"]])
    imported["change"]["importing"] = {"id": "zone"}
    (found,) = explain(write_plan(tmp_path, [imported]), "--config", tmp_path)["resources"]
    assert [each["title"] for each in found["suggestions"] if "copy" in each["title"]] == []


def test_a_module_that_is_not_at_hand_has_the_lines_too(tmp_path):
    write_downloaded(tmp_path, "", "")
    shutil.rmtree(tmp_path / ".terraform")
    updated = change("module.m.acme_zone.a", {"name": "com"}, {"name": "COM"}, ["update"])
    (found,) = explain(write_plan(tmp_path, [updated]), "--config", tmp_path)["resources"]
    (only,) = found["suggestions"]
    assert only["lines"][-1] == 'name = "com"'
    assert only["steps"][0].startswith("Run init")
    assert "copy the module into" in only["steps"][1]
