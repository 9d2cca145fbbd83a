"""An object that the code declares as another type is forgotten, and imported by the id that the new type takes."""

import pytest
from support import by_address, change, explain, tftriage, write, write_plan

OLD, NEW = "aws_security_group_rule.db", "aws_vpc_security_group_ingress_rule.db"
RULE = {"security_group_id": "sg-0db", "from_port": 5432, "to_port": 5432}
BEFORE = RULE | {"id": "sgrule-1", "type": "ingress", "protocol": "tcp", "source_security_group_id": "sg-0nodes"}
AFTER = RULE | {"id": "?", "ip_protocol": "tcp", "referenced_security_group_id": "sg-0nodes"}
SOURCE = """resource "aws_vpc_security_group_ingress_rule" "db" {
  security_group_id            = "sg-0db"
  referenced_security_group_id = "sg-0nodes"
  ip_protocol                  = "tcp"
  from_port                    = 5432
  to_port                      = 5432
}
"""


def plan_of(folder, rule_id="sgr-0abc", module=""):
    old = change(module + OLD, BEFORE | {"security_group_rule_id": rule_id}, None, ["delete"])
    new = change(module + NEW, None, AFTER, ["create"])
    return write_plan(folder, [old | {"action_reason": "delete_because_no_resource_config"}, new])


def test_the_two_are_paired_and_the_import_takes_the_rules_id(tmp_path):
    old = by_address(explain(plan_of(tmp_path)))[OLD]
    assert old["cause"] == "renamed"
    assert old["suggestions"][0]["marks"] == [f"forget:{OLD}", f"reimport:{NEW}:sgr-0abc"]


def test_with_no_such_id_it_is_neither_imported_by_its_own_nor_only_forgotten(tmp_path):
    result = tftriage("rescue", plan_of(tmp_path, rule_id=""), "--keep", OLD)
    assert result.code == 1 and "forget:" not in result.out


def test_a_rule_that_is_split_in_two_is_not_forgotten(tmp_path):
    ranges = ["10.0.0.0/24", "10.0.1.0/24"]
    old = change(OLD, BEFORE | {"source_security_group_id": None, "cidr_blocks": ranges}, None, ["delete"])
    after = AFTER | {"referenced_security_group_id": None}
    new = [change(f"{NEW}[{n}]", None, after | {"cidr_ipv4": each}, ["create"]) for n, each in enumerate(ranges)]
    result = tftriage("rescue", write_plan(tmp_path, [old, *new]), "--keep", OLD)
    assert result.code == 1 and "forget:" not in result.out


@pytest.mark.parametrize(("imports", "file"), [(True, "prod/main.tf"), (False, "shared/main.tf")])
def test_other_environments_do_not_forget_what_only_this_one_imports(tmp_path, imports, file):
    call = 'provider "aws" {}\nmodule "m" {\n  source = "../shared"\n}\n'
    write(tmp_path, {"prod/main.tf": call, "staging/main.tf": call, "shared/main.tf": SOURCE, ".git/HEAD": ""})
    marks = ["--mark", f"forget:module.m.{OLD}", *(["--mark", f"reimport:module.m.{NEW}"] if imports else [])]
    plan = plan_of(tmp_path, module="module.m.")
    assert tftriage("export", plan, "--config", tmp_path / "prod", "--out", tmp_path / "fix", *marks).code == 0
    (part,) = (each for each in (tmp_path / "fix/config.patch").read_text().split("diff --git") if "removed {" in each)
    assert file in part.splitlines()[0]


@pytest.mark.parametrize(
    ("had", "asked", "updates"),
    [
        ({}, {}, 0),
        ({}, {"tags_all": "?"}, 0),
        ({}, {"tags_all": {"Team": "shop"}}, 1),
        ({}, {"tags_all": {}, "region": "us-east-1"}, 0),
        ({"description": "Nodes"}, {"description": "Nodes"}, 0),
        ({"description": "Nodes"}, {"description": "?"}, 0),
        ({"description": "Nodes"}, {"description": "Workers"}, 1),
    ],
)
def test_an_update_is_predicted_where_the_new_block_asks_for_more(tmp_path, had, asked, updates):
    old = change(OLD, BEFORE | {"security_group_rule_id": "sgr-0abc"} | had, None, ["delete"])
    write(tmp_path, {"infra/main.tf": SOURCE})
    plan = write_plan(tmp_path, [old, change(NEW, None, AFTER | asked, ["create"])])
    marks = ["--mark", f"forget:{OLD}", "--mark", f"reimport:{NEW}"]
    report = tftriage("explain", plan, "--config", tmp_path / "infra", *marks)
    assert ("With 2 marks: 1 update" in report.out) == bool(updates)
    assert f"may be worse than predicted for {NEW}" in report.err
