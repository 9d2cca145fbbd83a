"""What a cut or a mask has taken from plan text is never read as a value, a removal or no difference."""

import json
from pathlib import Path

import pytest
from support import explain, tftriage, write, write_downloaded

HEAD = '  # acme_vm.a will be updated in-place\n  ~ resource "acme_vm" "a" {\n        id = "1"\n'
END = "    }\n\nPlan: 0 to add, 1 to change, 0 to destroy.\n"
REMOVED = ["- disk {", "    - size = 3 -> null", '    - kind = "ssd" -> null', "  }"]
ADDED = ["+ disk {", "    + size = 3", "  }"]
RESPELLED = '~ name = "A" -> "a"'


def paste(lines, ending=END):
    Path("paste").write_text(HEAD + "\n".join(f"      {line}" for line in lines) + (ending and f"\n{ending}"))
    return "paste"


def state(**attributes):
    instance = {"attributes": {"id": "1", **attributes}}
    resource = {"mode": "managed", "type": "acme_vm", "name": "a", "instances": [instance]}
    Path("state").write_text(json.dumps({"version": 4, "serial": 1, "lineage": "x", "resources": [resource]}))
    return "state"


def answer(lines, ending):
    return explain(paste(lines, ending))["resources"][-1]


@pytest.mark.parametrize(
    ("lines", "ending"),
    [
        (REMOVED[:2], ""),
        (REMOVED, ""),
        ([*REMOVED, "..."], END),
        ([*REMOVED[:2], "    ...", "  }"], END),
        ([*REMOVED, *ADDED[:2], "    ...", "  }"], END),
        (["...", *ADDED], END),
        (["~ zones = [", '      "b",', '    - "a",'], "\n"),
        (["~ zones = [", '    - "A",', "      ...", '    + "a",', "  ]"], END),
        (["~ policy = jsonencode(", "    ~ {", "          b = 2", "        - a = 1"], "\n"),
        ([RESPELLED, "~ policy = jsonencode(", "    ~ {", "          b = 2"], "\n"),
        ([RESPELLED, "~ tags = {", "      ...", "  }"], END),
        ([RESPELLED, "~ disk {", "      ...", "  }"], END),
        ([RESPELLED, "~ size = 1"], "\n"),
        ([RESPELLED, "~ zones = [...]"], END),
        (["~ size = 100 -> 10"], ""),
        (["- disk { ... }"], END),
        (["- disk {", '    - key = "***" -> null', "  }", "+ disk {", '    + key = "***"', "  }"], END),
    ],
)
def test_a_lost_side_asks_for_the_whole_plan(lines, ending):
    found = answer(lines, ending)
    assert (found["cause"], found["suggestions"][0]["title"]) == ("unknown", "Get the whole plan before you apply")


@pytest.mark.parametrize(
    ("lines", "ending"),
    [
        (["...", *REMOVED], END),
        ([*REMOVED, "~ other {", "    ~ on = true -> false"], "\n"),
        ([*ADDED, "..."], END),
        (["~ tags = {", '    - "a" = "b" -> null', "      ...", "  }"], END),
        (["~ size = 100 -> 10"], "\n"),
    ],
)
def test_a_difference_that_is_shown_whole_counts_beside_a_gap(lines, ending):
    assert answer(lines, ending)["cause"] == "config"


def test_the_state_shows_that_no_removed_block_is_in_a_gap():
    (found,) = explain(paste(["...", *ADDED]), "--state", state(disk=[]))["resources"]
    assert found["cause"] == "config"


def test_blocks_that_turn_unknown_do_so_whatever_a_gap_holds():
    text = tftriage("explain", paste([*REMOVED, "...", "+ disk (known after apply)"])).out
    assert "→ (known after apply)" in text


def test_values_with_a_masked_part_are_not_said_to_differ_only_in_what_is_shown():
    text = tftriage("explain", paste(['~ name = "a-***-B" -> "a-***-b"'])).out
    assert "A masked part may differ too" in " ".join(text.split())


def marks_for_masked(*flags):
    Path("paste").write_text(f'{HEAD}      ~ name = "prod-***" -> "prod-x"\n{END}')
    found = explain("paste", "--config", "infra", *flags)["resources"][-1]
    return {mark.partition(":")[0] for each in found["suggestions"] for mark in each["marks"]}


def test_a_masked_value_is_not_written_into_the_configuration_unless_the_state_has_it():
    write(Path("infra"), {"main.tf": 'resource "acme_vm" "a" {\n  name = "prod-x"\n}\n'})
    assert not marks_for_masked() & {"pin", "revert"}
    assert marks_for_masked("--state", state(name="prod-***")) >= {"pin", "revert"}


def test_a_masked_value_is_not_passed_to_a_module():
    inside = 'variable "name" { default = "prod-x" }\nlocals { name = var.name }\n'
    write_downloaded(Path("infra"), "", inside + 'resource "acme_vm" "a" {\n  name = local.name\n}\n')
    head = '  # module.m.acme_vm.a must be replaced\n-/+ resource "acme_vm" "a" {\n'
    Path("paste").write_text(f'{head}      ~ name = "prod-***" -> "prod-x" # forces replacement\n    }}\n')
    found = explain("paste", "--config", "infra")["resources"][-1]
    assert [each["title"] for each in found["suggestions"] if "***" in each["title"]] == []


def test_a_masked_value_is_not_set_in_the_state():
    result = tftriage("explain", paste(['~ name = "prod-x" -> "prod-***"']), "--mark", "set:acme_vm.a:name")
    assert "plan text does not give name exactly" in result.out + result.err
