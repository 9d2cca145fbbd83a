"""The stages for many instances of one block: they share blocks and sentences, and each keeps its own data."""

import json
from pathlib import Path

import pytest
from proceed.samples import RESTORED, block, lay_out, proceed, replacement, unchanged
from proceed.test_routes import code_of_each_stage, plans
from support import tftriage

from tftriage.evaluation.expressions import Expressions
from tftriage.hcl.edits.splice import Unwritable
from tftriage.proceed.batching import AddedBlocks, batched

NAMED_BY = {
    "aws_db_instance": "identifier",
    "aws_elasticache_cluster": "cluster_id",
    "aws_dynamodb_table": "name",
    "aws_ebs_volume": "outpost_arn",
}
LAYOUTS = ["for_each", "count", "module", "calls"]
INSTALLED = {"Modules": [{"Key": "m", "Source": "acme/db/aws", "Dir": ".terraform/modules/m"}]}


def _source(layout, kind, arguments, size):
    """Object number n is called `n<n>`. Returns the files, and the form of the addresses."""

    def resource(name, repetition=""):
        return block(kind, arguments).replace("NAME", f"${{{name}}}").replace("{\n", "{\n" + repetition, 1)

    each = f'  for_each = toset([for n in range({size}) : "n${{n}}"])\n'
    if layout == "for_each":
        return {"main.tf": resource("each.key", each)}, f'{kind}.main["n{{}}"]'
    if layout == "count":
        return {"main.tf": resource('"n${count.index}"', f"  count = {size}\n")}, f"{kind}.main[{{}}]"
    module = {"m/main.tf": 'variable "name" {}\n\n' + resource("var.name")}
    if layout == "module":
        call = f'module "m" {{\n  source = "./m"\n{each}  name = each.key\n}}\n'
        return {"main.tf": call, **module}, f'module.m["n{{}}"].{kind}.main'
    calls = (f'module "n{n}" {{\n  source = "./m"\n  name = "n{n}"\n}}\n' for n in range(size))
    return {"main.tf": "".join(calls), **module}, f"module.n{{}}.{kind}.main"


def many(layout, kind, size, protected=()):
    """The arguments of a plan that replaces them all, the file with their block, and their addresses."""
    old, new, computed = RESTORED[kind]
    name = NAMED_BY[kind]
    new = {key: "NAME-b" if key == name else value for key, value in new.items()}
    files, form = _source(layout, kind, old | {name: "NAME"} | new, size)
    changes = []
    for n in range(size):
        own = {name: f"n{n}"} | ({"deletion_protection": True} if n in protected else {})
        forcing = {key: f"n{n}-b" if key == name else value for key, value in new.items()}
        changes.append(replacement(form.format(n), old | own, forcing, computed | {"id": f"id-{n}"}))
    return lay_out(files, changes), list(files)[-1], [form.format(n) for n in range(size)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("kind", NAMED_BY)
def test_more_objects_take_no_more_blocks_conditions_or_sentences(kind, layout):
    found = []
    for size in (2, 5):
        arguments, file, addresses = many(layout, kind, size)
        code, report = proceed(*arguments)
        assert (code, report["given_up"]) == (0, [])
        assert set(plans(report)[-2]) == set(addresses) and not any(each["uncertain"] for each in report["stages"])
        texts = code_of_each_stage(report, file)
        assert "proceed" not in texts[-1]
        sentences = [len(stage["by_hand"]) for stage in report["stages"]]
        found.append([sentences, *([text.count(word) for text in texts] for word in ('" {\n', "?", "try("))])
    assert found[0] == found[1]


def test_the_work_grows_no_faster_than_the_module_instances(monkeypatch):
    computed, steps = Expressions._computed, []
    monkeypatch.setattr(Expressions, "_computed", lambda *all: steps.append(0) or computed(*all))
    counts = []
    for size in (15, 60):
        proceed(*many("module", "aws_ebs_volume", size)[0])
        counts.append(len(steps) - sum(counts))
    assert counts[1] <= 4.2 * counts[0]


def test_backups_that_are_made_in_different_stages_share_no_block():
    arguments, _, addresses = many("module", "aws_db_instance", 4, protected=(0, 1))
    first, second, restoring, _ = (stage["predicted"] for stage in proceed(*arguments)[1]["stages"])

    def modules(predicted, action):
        return {each.partition(".aws")[0] for each in predicted if ".proceed_" in each and predicted[each] == action}

    early, late = ({each.partition(".aws")[0] for each in half} for half in (addresses[:2], addresses[2:]))
    assert [modules(first, "create"), modules(second, "forget")] == [early, early]
    assert [modules(second, "create"), modules(restoring, "forget")] == [late, late]


def after_the_snapshots(values_of):
    """The stages for two volumes, where the state has both instances of the snapshots' block."""
    arguments, _, _ = many("for_each", "aws_ebs_volume", 2)
    _, report = proceed(*arguments)
    names = [line.split()[1] for line in report["stages"][0]["checks"][0].splitlines()[1:]]
    snapshots = list(report["stages"][0]["predicted"])
    plan = json.loads(Path("plan.json").read_text(encoding="utf-8"))
    stored = [
        unchanged(address, {"tags": {"Name": name}}) for address, name in zip(snapshots, values_of(names), strict=True)
    ]
    for each in stored:
        each["change"] |= {"actions": ["delete"], "after": None}
    return snapshots, proceed(
        *lay_out({}, [*plan["resource_changes"], *stored]), "--lose", snapshots[0].partition("[")[0]
    )[1]


def test_a_snapshot_in_the_state_is_not_made_again():
    snapshots, report = after_the_snapshots(list)
    assert [report["stages"][0]["predicted"][each] for each in snapshots] == ["forget", "forget"]


@pytest.mark.parametrize("values_of", [reversed, lambda names: ["n-before-000000"] * 2])
def test_the_snapshot_of_another_object_is_no_backup(values_of):
    snapshots, report = after_the_snapshots(values_of)
    first = report["stages"][0]["predicted"]
    created = [address for address, action in first.items() if action == "create"]
    assert len(created) == 2 and set(created).isdisjoint(snapshots)


def test_instances_of_a_downloaded_module_share_one_table():
    module = 'variable "name" {}\nvariable "encrypted" {}\nvariable "snapshot" {\n  default = null\n}\n'
    module += 'resource "aws_db_instance" "main" {\n  identifier = var.name\n  storage_encrypted = var.encrypted\n'
    inputs = '  name = "n${count.index}"\n  encrypted = true\n'
    files = {
        "main.tf": f'module "m" {{\n  source = "acme/db/aws"\n  count = 3\n{inputs}}}\n',
        ".terraform/modules/modules.json": json.dumps(INSTALLED),
        ".terraform/modules/m/main.tf": module + "  snapshot_identifier = var.snapshot\n}\n",
    }
    addresses = [f"module.m[{n}].aws_db_instance.main" for n in range(3)]
    changes = [
        replacement(
            address, {"identifier": f"n{n}", "storage_encrypted": False}, {"storage_encrypted": True}, {"id": f"id-{n}"}
        )
        for n, address in enumerate(addresses)
    ]
    _, report = proceed(*lay_out(files, changes))
    assert plans(report) == [{}, dict.fromkeys(addresses, "replace"), {}]
    assert [text.count(" ? ") for text in code_of_each_stage(report)] == [0, 1, 0]


def test_a_shared_block_gets_instances_in_this_environment_only():
    arguments, _, addresses = many("module", "aws_ebs_volume", 3)
    files = {
        "variables.tf": 'variable "stage" {}\n',
        **{f"{each}.tfvars": f'stage = "{each}"\n' for each in ("a", "b")},
    }
    changes = json.loads(Path("plan.json").read_text(encoding="utf-8"))["resource_changes"]
    lay_out(files, changes, variables={"stage": {"value": "a"}})
    _, report = proceed(*arguments, "--var-file", "infra/a.tfvars")
    assert plans(report) == [{}, dict.fromkeys(addresses, "replace"), {}]
    assert list(report["stages"][0]["predicted"].values()) == ["create"] * 3
    assert [text.count("override_") for text in code_of_each_stage(report, "a.tfvars")] == [1, 2, 0]


def test_a_step_by_hand_is_said_once_and_the_readme_lists_every_object():
    arguments, _, addresses = many("count", "aws_ebs_volume", 14)
    text = tftriage("proceed", *arguments, "--out", "stages").out
    assert text.count("Stop all writes") == 1 and "and 2 more. The stage's README lists them all." in text
    readme = Path("stages/stage-1/README.md").read_text(encoding="utf-8").replace("\\", "")
    assert "".join(f"\n  - {each}" for each in addresses) in readme.partition("Stop all writes to each object")[2]


def test_two_forms_of_one_block_are_refused():
    with pytest.raises(Unwritable, match="different forms"):
        batched([AddedBlocks("main.tf", [line], "one") for line in ("a {}", "b {}")])


def test_no_copy_is_made_of_an_object_whose_contents_the_plan_replaces():
    old, new, _ = RESTORED["google_sql_database_instance"]
    source = block("google_sql_database_instance", old | new)
    source += 'resource "google_sql_database" "main" {\n  name = "app"\n'
    source += "  instance = google_sql_database_instance.main.name\n}\n"
    changes = [
        replacement("google_sql_database_instance.main", old, new),
        replacement("google_sql_database.main", {"name": "app", "instance": old["name"]}, {"instance": new["name"]}),
    ]
    code, report = proceed(*lay_out(source, changes), "--lose", "google_sql_database.main")
    assert code == 1 and "A copy would hold google_sql_database.main already" in str(report["obstacles"])
