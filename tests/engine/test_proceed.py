"""The stages of `proceed`, applied by the real engine. Provisioners and files stand in for a cloud."""

import json
import subprocess

import pytest
from support import tftriage, write


def stages_of(project, *arguments):
    project.plan()
    out = project.folder.parent / "stages"
    result = tftriage("proceed", *project.arguments, *arguments, "--format", "json", "--out", out)
    assert result.code == 0, result.out + result.err
    return [stage | {"folder": out / stage["folder"]} for stage in json.loads(result.out)["stages"]]


def apply(project, stage):
    """Returns the engine's log. Its plan must be the predicted one, and its code formatted."""
    project.apply_bundle(stage["folder"])
    project.run("fmt", "-check")
    assert project.plan(*stage["engine_args"]) == stage["predicted"]
    return project.run("apply", "-no-color", project.saved).stdout


def code(project):
    return (project.folder / "main.tf").read_text(encoding="utf-8")


def edited(project, source, rules, old, new):
    project.apply({"main.tf": source, ".tftriage.toml": rules})
    subprocess.run(["git", "init", "-q"], cwd=project.folder, check=True)
    write(project.folder, {"main.tf": source.replace(old, new)})
    return code(project)


LOCKED = """resource "terraform_data" "table" {
  input            = "locked"
  triggers_replace = "old"

  provisioner "local-exec" {
    when    = destroy
    command = "test ${self.input} != locked"
  }
}
"""
UNRELATED = '\nresource "terraform_data" "other" {\n  input = "old"\n}\n'
LOCK_RULES = """
[data]
types = ["terraform_data"]
[[hazards.refusals]]
types = ["terraform_data"]
when = { input = ["locked"] }
lift = { input = "open" }
"""
TABLE = "terraform_data.table"


def test_protection_is_lifted_alone_and_verify_proves_the_next_stage(project):
    wanted = edited(project, LOCKED + UNRELATED, LOCK_RULES, '"old"', '"new"')
    assert project.run("apply", "-auto-approve", f"-target={TABLE}", check=False).returncode
    first, second = stages_of(project, "--lose", TABLE)
    assert first["predicted"] == {TABLE: "update", "terraform_data.other": "update"}
    proof = tftriage("verify", *project.arguments, "--next-stage", "--lose", TABLE, "--strict", "--format", "json")
    assert (proof.code, json.loads(proof.out)["remaining"]) == (0, first["predicted"])
    assert subprocess.run(["git", "apply", second["folder"] / "config.patch"], cwd=project.folder).returncode
    apply(project, first)
    apply(project, second)
    assert (code(project), project.plan()) == (wanted, {})


def test_a_tainted_object_waits_and_is_replaced_after_all(project):
    edited(project, LOCKED, LOCK_RULES, "", "")
    project.run("taint", TABLE)
    first, second = stages_of(project, "--lose", TABLE)
    apply(project, first)
    assert "Destruction complete" in apply(project, second)


def test_a_block_that_is_gone_comes_back_for_one_stage(project, tmp_path):
    write(tmp_path / "applied", {"main.tf": LOCKED + UNRELATED})
    wanted = edited(project, LOCKED + UNRELATED, LOCK_RULES, LOCKED + "\n", "")
    stages = stages_of(project, "--lose", TABLE, "--since", tmp_path / "applied")
    assert [stage["predicted"] for stage in stages] == [{TABLE: "update"}, {TABLE: "delete"}]
    for stage in stages:
        apply(project, stage)
    assert code(project) == wanted


STORE = """resource "local_file" "store" {
  filename        = "store"
  source          = "seed"
  file_permission = "0644"
}
"""
RESTORE_RULES = """
[data]
types = ["local_file"]
[[hazards.restores]]
types = ["local_file"]
can_change = ["file_permission"]
restore = { source = "$backup.filename" }
lookup = { type = "local_file", arguments = { filename = "$name" } }
backups = [{ type = "local_file", arguments = { filename = "$name", source = "$old.filename" } }]
"""


@pytest.mark.parametrize("runs_again", [False, True])
def test_data_is_kept_and_so_is_its_backup(providers, project, runs_again):
    write(project.folder, {"seed": "precious"})
    edited(project, STORE, RESTORE_RULES, "0644", "0600")
    write(project.folder, {"seed": "empty"})
    stages = stages_of(project)
    assert len(stages) == 3
    while stages:
        apply(project, stages[0])
        again = stages_of(project) if runs_again else stages[1:]
        assert [each["predicted"] for each in again] == [each["predicted"] for each in stages[1:]]
        stages = again
    store, (backup,) = project.folder / "store", project.folder.glob("*-before-*")
    assert (store.read_text(), backup.read_text(), store.stat().st_mode & 0o777) == ("precious", "precious", 0o600)
    assert "proceed" not in code(project) and project.run("state", "list").stdout.split() == ["local_file.store"]


def test_a_restore_that_stopped_half_way_is_finished_and_not_made_empty(providers, project):
    write(project.folder, {"seed": "precious"})
    edited(project, STORE, RESTORE_RULES, "0644", "0600")
    write(project.folder, {"seed": "empty"})
    backup, restore, _ = stages_of(project)
    apply(project, backup)
    project.apply_bundle(restore["folder"])
    (project.folder / "store").unlink()
    for stage in stages_of(project):
        apply(project, stage)
    assert (project.folder / "store").read_text() == "precious"


def stores(name, repetition=""):
    text = STORE.replace('= "store"', f'= "store-${{{name}}}"').replace('"seed"', f'"seed-${{{name}}}"')
    return text.replace("{\n", f"{{\n  {repetition}\n\n", 1) if repetition else text


CALLS = 'module "m" {\n  source   = "./m"\n  for_each = toset(%s)\n  name     = each.key\n}\n'
NAME = 'variable "name" {}\n\n'
# Each has the same four stores.
MANY_STORES = {
    "count": {"main.tf": stores('format("%02b", count.index)', "count = 4")},
    "module": {"main.tf": CALLS % '["00", "01", "10", "11"]', "m/main.tf": NAME + stores("var.name")},
    "both": {
        "main.tf": CALLS % '["0", "1"]',
        "m/main.tf": NAME + stores("var.name}${each.key", 'for_each = toset(["0", "1"])'),
    },
}


@pytest.mark.parametrize("stops_half_way", [False, True])
@pytest.mark.parametrize("layout", MANY_STORES)
def test_each_of_many_objects_gets_its_own_data_back(providers, project, layout, stops_half_way):
    names, files = ["00", "01", "10", "11"], MANY_STORES[layout]
    project.apply({**files, ".tftriage.toml": RESTORE_RULES, **{f"seed-{name}": f"data {name}" for name in names}})
    subprocess.run(["git", "init", "-q"], cwd=project.folder, check=True)
    wanted = {name: text.replace("0644", "0600") for name, text in files.items()}
    write(project.folder, wanted | {f"seed-{name}": "empty" for name in names})
    stages = stages_of(project)
    for _ in range(3):
        if stops_half_way and stages[0]["predicted"]:
            project.apply_bundle(stages[0]["folder"])
            project.run("apply", "-auto-approve", f"-target={next(iter(stages[0]['predicted']))}")
            stages = stages_of(project)
        apply(project, stages[0])
        project.run("fmt", "-check", "-recursive")
        stages = stages_of(project) if stops_half_way else stages[1:]
    assert stages == [] and not any("proceed" in (project.folder / name).read_text() for name in files)
    kept = [project.folder / f"store-{name}" for name in names]
    assert [(each.read_text(), each.stat().st_mode & 0o777) for each in kept] == [(f"data {n}", 0o600) for n in names]
    assert len(list(project.folder.glob("*-before-*"))) == 4 and "proceed" not in project.run("state", "list").stdout


CACHE = """resource "time_sleep" "cache" {
  create_duration = "1ms"
  triggers        = { zone = "old" }
}
"""
FINAL_SNAPSHOT_RULES = """
[data]
types = ["time_sleep"]
[[hazards.restores]]
types = ["time_sleep"]
can_change = ["triggers"]
prepare = { destroy_duration = "2ms" }
restore = { create_duration = '"3ms"' }
"""


@pytest.mark.parametrize("count", [0, 2])
@pytest.mark.parametrize("runs_again", [False, True])
def test_a_destroy_that_makes_the_backup_cannot_be_planned_before_it_is_prepared(providers, project, runs_again, count):
    source = CACHE.replace("{\n", f"{{\n  count = {count}\n\n", 1) if count else CACHE
    edited(project, source, FINAL_SNAPSHOT_RULES, '"old"', '"new"')
    preparing, restoring, last = stages_of(project)
    project.apply_bundle(preparing["folder"])
    if runs_again:
        _, restoring, last = stages_of(project)
    patch = ["git", "apply", restoring["folder"] / "config.patch"]
    subprocess.run(patch, cwd=project.folder, check=True)
    assert "Invalid count argument" in project.run("plan", "-no-color", check=False).stderr
    subprocess.run([*patch, "--reverse"], cwd=project.folder, check=True)
    project.run("apply", "-auto-approve")
    apply(project, restoring)
    apply(project, last)
    caches = [f"time_sleep.cache[{n}]" for n in range(count)] or ["time_sleep.cache"]
    assert "proceed" not in code(project) and project.run("state", "list").stdout.split() == caches


COPY_RULES = """
[data]
types = ["local_file"]
[unique_names]
local_file = ["filename"]
[[hazards.restores]]
types = ["local_file"]
beside = true
can_change = ["file_permission"]
restore = { source = "$old.filename" }
"""


def test_a_copy_is_made_beside_the_old_object_and_only_after_the_state_edit(providers, project):
    write(project.folder, {"seed": "precious"})
    edited(project, STORE, COPY_RULES, "0644", "0600")
    write(project.folder, {"seed": "empty"})
    copy, last = stages_of(project)
    patch = ["git", "apply", copy["folder"] / "config.patch"]
    subprocess.run(patch, cwd=project.folder, check=True)
    assert "prevent_destroy" in project.run("plan", check=False).stderr
    subprocess.run([*patch, "--reverse"], cwd=project.folder, check=True)
    apply(project, copy)
    apply(project, last)
    assert [(project.folder / name).read_text() for name in ("store", "store-2")] == ["precious"] * 2


USED = """resource "local_file" "group" {
  filename = "group"
  content  = "old"
}

resource "terraform_data" "user" {
  input = local_file.group.id
}
"""
NAME_RULES = '[data]\nexcept = ["local_file"]\n[unique_names]\nlocal_file = ["filename"]\n'
USE_RULES = '[[hazards.uses]]\ntypes = ["local_file"]\nby = { terraform_data = ["input"] }\n'


def test_an_object_in_use_is_created_first_under_a_free_name(providers, project):
    edited(project, USED, NAME_RULES + USE_RULES, '"old"', '"new"')
    log = "".join(apply(project, stage) for stage in stages_of(project))
    assert log.index("user: Modifications complete") < log.index("Destroying")
    assert [(path.name, path.read_text()) for path in project.folder.glob("group*")] == [("group-2", "new")]


def test_a_name_that_collides_is_freed_by_destroying_first(providers, project):
    source = USED.replace('"old"\n', '"old"\n\n  lifecycle {\n    create_before_destroy = true\n  }\n')
    wanted = edited(project, source, NAME_RULES, '"old"', '"new"')
    for stage in stages_of(project):
        apply(project, stage)
    assert (code(project), (project.folder / "group").read_text()) == (wanted, "new")
