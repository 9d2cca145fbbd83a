"""A key that is renamed on purpose gets its move first, if that makes each replacement safe."""

import json

import pytest
from origins.repository import Repository
from support import by_address, change, explain, tftriage, write_plan

BY_KEY = "locals {\n  groups = {\n    %s = 3\n  }\n}\n"
BY_VALUE = 'locals {\n  team   = "%s"\n  groups = { (local.team) = 3 }\n}\n'
NODES = "aws_eks_node_group", "node_group_name_prefix", {"cluster_name": "shop", "node_role_arn": "arn:nodes"}


def rekeyed(tmp_path, kind, named_by, fixed, *, keys=BY_KEY, creates_first=True):
    """The arguments for the plan, and the old address. The key is in the argument `named_by`."""
    lines = ["for_each = local.groups", f"{named_by} = each.key", *(f"{k} = {json.dumps(v)}" for k, v in fixed.items())]
    lines += ["lifecycle {", f"create_before_destroy = {json.dumps(creates_first)}", "}"]
    block = "\n".join([f'resource "{kind}" "main" {{', *lines, "}\n"])
    repository, old = Repository(tmp_path / "repo"), f'{kind}.main["general"]'
    for key in ("general", "default"):
        repository.commit(key, {"main.tf": keys % key + block})
    before, after = fixed | {"id": "one", named_by: "general"}, fixed | {"id": "?", named_by: "default"}
    changes = [
        change(old, before, None, ["delete"], action_reason="delete_because_each_key"),
        change(f'{kind}.main["default"]', None, after, ["create"]),
    ]
    return [write_plan(tmp_path, changes), "--config", repository.folder], old


def kinds(arguments, old):
    found = by_address(explain(*arguments))[old]
    return [each["marks"][0].partition(":")[0] for each in found["suggestions"] if each["marks"]]


def test_the_move_leads_and_says_that_a_rescue_reverts(tmp_path):
    arguments, old = rekeyed(tmp_path, *NODES)
    assert kinds(arguments, old)[:2] == ["move", "revert"]
    report = tftriage("explain", *arguments).out
    assert "so that the new objects are created first" in report and "or Revert the edit" in report
    assert "rescue --keep" in report and "Is it the same object?" not in report
    assert f"revert:{old}" in tftriage("rescue", *arguments, "--keep", old).out


def test_a_move_that_destroys_first_does_not_lead(tmp_path):
    assert kinds(*rekeyed(tmp_path, *NODES, creates_first=False))[0] == "revert"


def test_a_key_that_only_follows_another_edit_may_be_an_accident(tmp_path):
    assert kinds(*rekeyed(tmp_path, *NODES, keys=BY_VALUE))[0] == "revert"


NO_ANSWER = {
    "holds data": ("aws_elasticache_cluster", "subnet_group_name", {"engine": "redis"}),
    "serves nothing": ("aws_iam_role", "name_prefix", {"path": "/shop/"}),
    "the destroy fails": ("aws_lb", "name_prefix", {"enable_deletion_protection": True}),
    "the name is taken": ("aws_eks_node_group", "node_role_arn", {"cluster_name": "shop", "node_group_name": "n"}),
}


@pytest.mark.parametrize("resource", NO_ANSWER.values(), ids=NO_ANSWER)
def test_where_creating_first_is_no_answer_the_revert_leads(tmp_path, resource):
    assert kinds(*rekeyed(tmp_path, *resource))[0] == "revert"


def test_a_move_that_keeps_the_object_is_not_said_to_replace_it(tmp_path):
    arguments, old = rekeyed(tmp_path, "aws_lb", "idle_timeout", {"name": "shop"})
    assert kinds(arguments, old)[0] == "move" and "still replaced" not in tftriage("explain", *arguments).out


FIRST = "create_before_destroy = true"
POOL = f'variable "name" {{}}\nresource "{NODES[0]}" "main" {{\n{NODES[1]} = var.name\nlifecycle {{\n{FIRST}\n}}\n}}\n'
CALL = 'module "pool" {\n  source = "./pool"\n  for_each = local.groups\n  name = each.key\n}\n'


def first_for_a_module(tmp_path, kind="", named_by="", lifecycle="", fixed=None):
    """The module has a node group, and perhaps an object of another `kind`."""
    same = {"name": fixed} if fixed else {}
    arguments = f"{named_by} = var.name\n" + f'name = "{fixed}"\n' * bool(fixed)
    other = f'resource "{kind}" "main" {{\n{arguments}lifecycle {{\n{FIRST}\n{lifecycle}\n}}\n}}\n'
    repository, changes = Repository(tmp_path / "repo"), []
    for key in ("general", "default"):
        repository.commit(key, {"main.tf": BY_KEY % key + CALL, "pool/main.tf": POOL + other * bool(kind)})
    for each, name in [NODES[:2], (kind, named_by)] if kind else [NODES[:2]]:
        values = same if each == kind else {}
        changes.append(
            change(f'module.pool["general"].{each}.main', values | {"id": "one", name: "general"}, None, ["delete"])
        )
        changes.append(
            change(f'module.pool["default"].{each}.main', None, values | {"id": "?", name: "default"}, ["create"])
        )
    report = by_address(explain(write_plan(tmp_path, changes), "--config", repository.folder))
    (mark,) = report['module.pool["general"].aws_eks_node_group.main']["suggestions"][0]["marks"]
    return mark


def test_a_module_moves_whole(tmp_path):
    assert first_for_a_module(tmp_path) == 'move:module.pool["general"]:module.pool["default"]'


@pytest.mark.parametrize(
    "other",
    [
        ("aws_sqs_queue", "name"),
        ("acme_ledger", "name"),
        ("acme_ledger", "name", "replace_triggered_by = [aws_eks_node_group.main]"),
    ],
)
def test_a_module_with_an_object_that_may_lose_data_is_reverted(tmp_path, other):
    assert first_for_a_module(tmp_path, *other).startswith("revert:")


def test_a_module_is_reverted_if_a_new_object_would_take_over_the_old_one(tmp_path):
    assert first_for_a_module(tmp_path, "aws_cloudwatch_event_rule", "name_prefix", fixed="shop").startswith("revert:")
