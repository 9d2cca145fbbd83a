"""Beside the fix that avoids a harmful edit, the advice names the way to make it."""

import subprocess
import sys

import pytest
from driving import driving
from origins.repository import Repository
from proceed.samples import DATABASE, KEY, RESTORED, block, replacement, unchanged
from support import by_address, change, explain, tftriage, write_plan

from tftriage.loading.inputs import Inputs

CLUSTER = {"cluster_identifier": "ledger", "engine": "aurora-postgresql", "storage_encrypted": True, "kms_key_id": KEY}
NEW_KEY = {"kms_key_id": KEY.replace("0d7c", "1e8d")}
RESTORE = "Make the change: restore the aws_rds_cluster from a snapshot, with the new kms_key_id"
ADD_FIRST = "Make the change: add the new aws_subnet first, and remove the old one later"
SUBNET = {"vpc_id": "vpc-0a1b2c3d", "cidr_block": "10.0.1.0/24", "availability_zone": "us-east-1c"}
ZONE = {"availability_zone": "us-east-1d"}
USER = 'resource "aws_instance" "web" {\n  subnet_id = aws_subnet.main.id\n}\n'


def committed(tmp_path, texts, changes):
    repository = Repository(tmp_path / "repo")
    for text in texts:
        repository.commit("Edit", {"main.tf": text})
    return [write_plan(tmp_path, changes), "--config", repository.folder]


def edited(tmp_path, kind, old, new, *, computed=None, beside="", others=(), actions=("delete", "create")):
    texts = (block(kind, values) + beside for values in (old, old | new))
    return committed(tmp_path, texts, [replacement(f"{kind}.main", old, new, computed, actions), *others])


def ways(arguments):
    titles = (each["title"] for resource in explain(*arguments)["resources"] for each in resource["suggestions"])
    return {title for title in titles if title.startswith("Make the change")}


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_a_report_names_the_restore_after_the_revert(tmp_path, form):
    report = tftriage("explain", *edited(tmp_path, "aws_rds_cluster", CLUSTER, NEW_KEY), "--format", form).out
    report = report.replace("\\", "")
    assert report.index("Revert the edit") < report.index(RESTORE) < report.index("Do not apply this plan as it is")
    assert "Pin kms_key_id" in report


def test_it_is_second_among_a_changes_suggestions(tmp_path):
    arguments = edited(tmp_path, "aws_rds_cluster", CLUSTER, NEW_KEY)
    first, second, *_ = by_address(explain(*arguments))["aws_rds_cluster.main"]["suggestions"]
    assert (first["marks"], second["title"], second["marks"]) == (["revert:aws_rds_cluster.main"], RESTORE, [])


@pytest.mark.parametrize("kind", ["aws_db_instance", "aws_rds_cluster", "aws_ebs_volume", "aws_dynamodb_table"])
def test_proceed_takes_the_way_that_is_named(tmp_path, kind):
    old, new, computed = RESTORED[kind]
    arguments = edited(tmp_path, kind, old, new, computed=computed)
    (way,) = ways(arguments)
    verb = way.removeprefix("Make the change: ").split()[0].capitalize()
    assert f": {verb} {kind}.main" in tftriage("proceed", *arguments).out


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("aws_rds_cluster", CLUSTER | {"database_name": "shop"}, {"database_name": "store"}),
        ("aws_rds_cluster", {"cluster_identifier": "ledger", "storage_encrypted": False}, {"storage_encrypted": True}),
        ("aws_sqs_queue", {"name": "orders"}, {"name": "sales"}),
    ],
)
def test_no_restore_is_named_that_cannot_make_the_change(tmp_path, kind, old, new):
    assert not ways(edited(tmp_path, kind, old, new))


@pytest.mark.parametrize(
    ("kind", "name", "expected"),
    [
        ("aws_db_instance", "identifier", {"Make the change: restore the data of all 2 objects into the new ones"}),
        ("aws_sqs_queue", "name", set()),
    ],
)
def test_the_way_must_cover_all_the_data_of_its_cause(tmp_path, kind, name, expected):
    blocks = 'resource "aws_db_instance" "a" {\n  identifier = local.name\n}\n'
    blocks += f'resource "{kind}" "b" {{\n  {name} = "${{local.name}}-b"\n}}\n'
    texts = (f'locals {{\n  name = "{each}"\n}}\n{blocks}' for each in ("old", "new"))
    changes = [
        replacement("aws_db_instance.a", {"identifier": "old"}, {"identifier": "new"}),
        replacement(f"{kind}.b", {name: "old-b"}, {name: "new-b"}),
    ]
    assert ways(committed(tmp_path, texts, changes)) == expected


def test_a_tainted_object_is_not_restored(tmp_path):
    texts = (block("aws_rds_cluster", values) for values in (CLUSTER, CLUSTER | NEW_KEY))
    tainted = replacement("aws_rds_cluster.main", CLUSTER, NEW_KEY) | {"action_reason": "replace_because_tainted"}
    assert not ways(committed(tmp_path, texts, [tainted]))


def subnet(tmp_path, actions, **more):
    return edited(tmp_path, "aws_subnet", SUBNET, ZONE, computed={"id": "subnet-0a1b2c3d"}, actions=actions, **more)


def test_an_object_that_must_create_first_for_its_readers_is_added_first(tmp_path):
    group = 'resource "aws_db_subnet_group" "db" {\n  subnet_ids = [aws_subnet.main.id]\n}\n'
    before = {"id": "db", "subnet_ids": ["subnet-0a1b2c3d"]}
    reader = change("aws_db_subnet_group.db", before, before | {"subnet_ids": "?"}, ["update"])
    arguments = subnet(tmp_path, ("create", "delete"), beside=group, others=[reader])
    assert ways(arguments) == {ADD_FIRST}
    assert "the new one needs another cidr_block" in tftriage("explain", *arguments).out


def test_an_object_that_cannot_go_while_it_is_used_is_added_first(tmp_path):
    user = unchanged("aws_instance.web", {"subnet_id": "subnet-0a1b2c3d"})
    beside = USER.replace("aws_subnet.main.id", '"subnet-0a1b2c3d"')
    assert ways(subnet(tmp_path, ("delete", "create"), beside=beside, others=[user])) == {ADD_FIRST}


@pytest.mark.parametrize("actions", [("delete", "create"), ("create", "delete")])
def test_an_object_that_nothing_uses_needs_no_successor_beside_it(tmp_path, actions):
    assert not ways(subnet(tmp_path, actions))


def test_naming_the_way_does_not_load_the_stages(tmp_path):
    arguments = edited(tmp_path, "aws_db_instance", DATABASE, {"storage_encrypted": True})
    script = (
        "import sys; from tftriage.cli.main import run; run(sys.argv[1:]); "
        "sys.exit('tftriage.proceed.staging' in sys.modules)"
    )
    result = subprocess.run([sys.executable, "-c", script, "explain", *arguments], capture_output=True, text=True)
    assert result.returncode == 0 and "Make the change" in result.stdout


async def test_the_fixes_pane_has_it_under_the_cause(tmp_path):
    plan, _, folder = edited(tmp_path, "aws_rds_cluster", CLUSTER, NEW_KEY)
    async with driving(Inputs(plan, folder)) as app:
        await app.press("5")
        await app.see("Make the change: restore")


def test_an_object_that_creates_first_under_a_free_name_needs_no_other_way(tmp_path):
    old, new = {"name_prefix": "old-"}, {"name_prefix": "new-"}
    user = 'resource "aws_instance" "web" {\n  vpc_security_group_ids = [aws_security_group.main.id]\n}\n'
    before = {"id": "i-1", "vpc_security_group_ids": ["id-1"]}
    reader = change("aws_instance.web", before, before | {"vpc_security_group_ids": "?"}, ["update"])
    actions = "create", "delete"
    assert not ways(edited(tmp_path, "aws_security_group", old, new, beside=user, others=[reader], actions=actions))


def test_an_object_that_only_follows_its_key_is_not_restored(tmp_path):
    """The snapshot would need the old key, which goes too."""
    cluster = 'resource "aws_rds_cluster" "main" {\n  kms_key_id = terraform_data.key.id\n}\n'
    texts = (block("terraform_data", {"triggers_replace": each}, "key") + cluster for each in "ab")
    key = change("terraform_data.key", {"id": KEY, "triggers_replace": "a"}, {"id": "?", "triggers_replace": "b"})
    key["change"]["replace_paths"] = [["triggers_replace"]]
    follower = replacement("aws_rds_cluster.main", {"kms_key_id": KEY}, {"kms_key_id": "?"})
    assert not ways(committed(tmp_path, texts, [key, follower]))


def test_advice_by_hand_stands_alone(tmp_path):
    header = "# Code generated by a tool. DO NOT EDIT.\n"
    texts = (header + block("aws_rds_cluster", values) for values in (CLUSTER, CLUSTER | NEW_KEY))
    assert not ways(committed(tmp_path, texts, [replacement("aws_rds_cluster.main", CLUSTER, NEW_KEY)]))


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("    }\n\nPlan: 1 to add, 0 to change, 1 to destroy.\n", {RESTORE}),
        ("", set()),
        ("  ...\n    }\n\nPlan: 1 to add, 0 to change, 1 to destroy.\n", set()),
    ],
)
def test_cut_text_may_hide_a_change_that_no_restore_allows(tmp_path, ending, expected):
    _, *config = edited(tmp_path, "aws_rds_cluster", CLUSTER, NEW_KEY)
    text = f"""Terraform will perform the following actions:

  # aws_rds_cluster.main must be replaced
-/+ resource "aws_rds_cluster" "main" {{
      ~ id         = "ledger" -> (known after apply)
      ~ kms_key_id = "{KEY}" -> "{NEW_KEY["kms_key_id"]}" # forces replacement
"""
    (tmp_path / "plan.txt").write_text(text + ending)
    assert ways([tmp_path / "plan.txt", *config]) == expected
