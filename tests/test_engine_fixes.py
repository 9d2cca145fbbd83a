"""The real engine as judge of explanations, exports and predictions."""

import json
import os
import shutil
import subprocess

import differential
import pytest
from support import CASE_NAMES, Case, Project, by_address, explain, flags, tftriage, without_forgets, write

REPLANNABLE = [
    n for n in CASE_NAMES if not n.startswith(("aws-", "gce-", "openstack-")) and " 0." not in Case(n).truth["engine"]
]


@pytest.mark.parametrize("name", REPLANNABLE)
def test_exported_fixes_give_the_recorded_replan(providers, name, tmp_path):
    case = Case(name)
    for number, fix in enumerate(case.truth["fixes"]):
        project = Project.of_case(case, tmp_path / str(number) / "infra")
        shutil.copy(case.folder / "plan.json", project.plan_file)
        project.fix(*fix["marks"])
        assert without_forgets(project.plan(*case.truth["plan_args"])) == without_forgets(fix["remaining"])


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 1008])  # the last slices past a sort() of unknowns
def test_random_configurations(terraform, seed, tmp_path):
    counts, faults = differential.compare(seed, tmp_path)
    assert not faults and counts["changes"] >= 2


def test_a_condition_that_the_engine_can_decide_makes_no_wrong_root_certain(terraform, tmp_path):
    counts, faults = differential.compare(102, tmp_path)  # length(jsonencode(unknown)) > 0
    assert counts["wrong_and_certain"] == 0 and all(" likely " in fault for fault in faults)


def data(name, body):
    return f'resource "terraform_data" "{name}" {{\n{body}\n}}\n'


def first_fix(project, address):
    """Apply the first suggestion that edits anything, and check its prediction. Returns the real re-plan."""
    suggestions = by_address(explain(*project.arguments))[address]["suggestions"]
    marks = next(each["marks"] for each in suggestions if any(not mark.startswith("accept") for mark in each["marks"]))
    predicted = explain(*project.arguments, *flags(marks))["predicted"]
    project.fix(*marks)
    real = project.plan()
    assert without_forgets(real) == predicted
    return real


USERS = data("user", "count = length(local.names)\ntriggers_replace = local.names[count.index]")
KEYS = data("key", "count = length(local.names)\ntriggers_replace = terraform_data.user[count.index].id")
TEAM = 'module "team" {\nsource = "./team"\ncount = length(local.names)\nname = local.names[count.index]\n}\n'
TEAM_MODULE = 'variable "name" {}\n' + data("user", "triggers_replace = var.name") + data("same", "")


@pytest.mark.parametrize("blocks", [USERS + KEYS, TEAM], ids=["resources", "modules"])
@pytest.mark.parametrize(("names", "left"), [("acd", "delete"), ("xabcd", "create"), ("badc", None)])
def test_a_shifted_list_gets_all_its_moves(project, blocks, names, left):
    def files(letters):
        return {"main.tf": f"locals {{ names = {json.dumps(list(letters))} }}\n{blocks}", "team/main.tf": TEAM_MODULE}

    write(project.apply(files("abcd")).folder, files(names))
    project.plan()
    address = "module.team[1].terraform_data.user" if blocks is TEAM else "terraform_data.user[1]"
    assert by_address(explain(*project.arguments))[address]["cause"] == "index_shift"
    assert list(first_fix(project, address).values()) == ([left] * 2 if left else [])
    again = tftriage("apply-state", project.folder.parent / "bundle", "--config", project.folder, "--yes")
    assert "made already" in again.out


def test_dependents_are_renamed_with_what_they_read(project):
    project.apply({"main.tf": 'locals { names = ["b", "a"] }\n' + USERS + KEYS})
    users = data("user", 'for_each = toset(["a", "b"])\ntriggers_replace = each.key')
    write(
        project.folder,
        {"main.tf": users + data("key", "for_each = terraform_data.user\ntriggers_replace = each.value.id")},
    )
    project.plan()
    assert first_fix(project, "terraform_data.key[0]") == {}
    assert (project.folder / "main.tf").read_text().count("moved {") == 4


def test_a_pin_spares_the_other_instances_and_callers(project):
    def files(size):
        calls = "".join(f'module "{n}" {{\nsource = "./team"\nname = "{n}{size}"\n}}\n' for n in "ab")
        return {"main.tf": f'locals {{ names = ["a", "b{size}"] }}\n{USERS}{calls}', "team/main.tf": TEAM_MODULE}

    write(project.apply(files(1)).folder, files(2))
    project.plan()
    assert len(first_fix(project, "terraform_data.user[1]")) == 2
    assert first_fix(project, "module.a.terraform_data.user") == {"module.b.terraform_data.user": "replace"}


def test_what_is_gone_can_be_a_root(project):
    reader = data("reader", 'triggers_replace = try(terraform_data.maybe[0].id, "none")')
    write(
        project.apply({"main.tf": data("maybe", "count = 1") + reader}).folder,
        {"main.tf": data("maybe", "count = 0") + reader},
    )
    project.plan()
    assert by_address(explain(*project.arguments))["terraform_data.reader"]["roots"] == ["terraform_data.maybe[0]"]


@pytest.mark.parametrize("engine", ["terraform", "tofu"])
def test_forget_and_reimport_use_blocks(providers, engine, tmp_path):
    port = 'resource "random_integer" "port" {\nmin = 1\nmax = 9\n}\n'
    project = Project(tmp_path / "infra", engine)
    if engine == "tofu":  # the mirror serves Terraform's registry name
        port += (
            'terraform {\nrequired_providers {\nrandom = { source = "registry.terraform.io/hashicorp/random" }\n}\n}\n'
        )
    write(project.apply({"main.tf": port + data("old", "")}).folder, {"main.tf": port})
    project.run("taint", "random_integer.port")
    project.plan()
    project.fix("forget:terraform_data.old", "reimport:random_integer.port:5,1,9")
    assert project.plan() == {"terraform_data.old": "forget"}


def test_terraform_011_index_fix_and_untaint(terraform_011, tmp_path):
    case = Case("taint-through-element-011")
    for number, fix in enumerate(case.truth["fixes"]):
        project = Project(shutil.copytree(case.folder / "config", tmp_path / str(number) / "infra"), terraform_011)
        shutil.copy(case.folder / "terraform.tfstate", project.folder)
        shutil.copy(case.folder / "plan.txt", project.plan_file)
        project.run("init", f"-plugin-dir={os.path.dirname(terraform_011)}")
        verified = tftriage(
            "verify", *project.arguments, "--engine", terraform_011, "--format", "json", *flags(fix["marks"])
        )
        assert verified.code == 0 and json.loads(verified.out)["remaining"] == fix["remaining"], verified.err
        bundle = project.fix(*fix["marks"])
        project.run("plan", f"-out={project.saved}")
        report = explain(project.saved, "--config", project.folder, "--engine", terraform_011)
        assert {each["address"]: each["action"] for each in report["resources"]} == fix["remaining"]
    assert (bundle / "state-commands.sh").read_text().endswith("terraform untaint null_resource.broker.1\n")


def tainted_pair(project):
    project.apply({"main.tf": data("vm", "") + data("dns", "triggers_replace = terraform_data.vm.id")})
    project.run("taint", "terraform_data.vm")
    project.plan()


def test_a_saved_plan_is_enough_and_keeps_its_own_source(project, monkeypatch):
    tainted_pair(project)
    monkeypatch.chdir(project.folder)
    write(project.folder, {"main.tf": "# later\n" + (project.folder / "main.tf").read_text()})
    report = explain(project.saved)
    assert by_address(report)["terraform_data.dns"]["chain"][0]["line"] == 5
    assert "inside" in report["plans"][0]["inputs"]["state"] and "main.tf" in report["warnings"][0]
    monkeypatch.setenv("PATH", "")
    assert "show -json" in tftriage("explain", project.saved).err


def test_plan_runs_the_engine_and_leaves_nothing(project, monkeypatch, tmp_path):
    tainted_pair(project)
    (tmp_path / "tmp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "tmp"))
    monkeypatch.chdir(project.folder)
    result = tftriage("plan", "--", "-refresh=false")
    assert "1. tainted terraform_data.vm" in result.out and "Running terraform plan" in result.err
    assert not list((tmp_path / "tmp").iterdir())


def test_the_json_stream_says_what_it_lacks(project):
    tainted_pair(project)
    project.plan_file.write_text(project.run("plan", "-json").stdout)
    report = explain(project.plan_file)
    assert by_address(report)["terraform_data.vm"]["cause"] == "tainted" and "lacks values" in report["warnings"][0]


def test_a_patch_applies_at_the_top_of_a_repository(project):
    tainted_pair(project)
    top = project.folder.parent
    subprocess.run(["git", "init", "-q"], cwd=top, check=True)
    result = tftriage(
        "export", *project.arguments, "--out", "fix", *flags(["ignore:terraform_data.dns:triggers_replace"])
    )
    assert "git -C .. apply fix/config.patch" in result.out
    subprocess.run(["git", "apply", "fix/config.patch"], cwd=top, check=True)
    assert project.plan() == {"terraform_data.vm": "replace"}


def test_verify_does_not_call_quiet_what_an_errored_plan_never_reached(project):
    guard = "lifecycle { prevent_destroy = true }"
    chain = data("db", f"triggers_replace = terraform_data.vm.id\n{guard}") + data(
        "dns", "input = terraform_data.db.id"
    )
    project.apply({"main.tf": data("vm", "") + data("other", "") + chain})
    project.run("taint", "terraform_data.other")
    write(
        project.folder, {"main.tf": (project.folder / "main.tf").read_text().replace("input =", "triggers_replace =")}
    )
    project.plan()
    result = tftriage(
        "verify", *project.arguments, *flags(["forget:terraform_data.vm", "untaint:terraform_data.other"])
    )
    assert "stopped at an error" in result.out and "?         terraform_data.dns" in result.out


def verified(project, *marks, plan=None):
    arguments = [plan or project.plan_file, "--config", project.folder, "--engine", project.engine]
    result = tftriage("verify", *arguments, *flags(marks), "--format", "json")
    assert result.code == 0, result.err
    report = json.loads(result.out)
    assert report["as_predicted"]
    return report["remaining"]


def test_state_edits_use_the_old_address_while_a_move_is_pending(project):
    project.apply({"main.tf": data("old", "count = 2\ntriggers_replace = { size = 1 }")})
    project.run("taint", "terraform_data.old[1]")
    moved = "moved {\nfrom = terraform_data.old\nto = terraform_data.new\n}\n"
    write(
        project.folder,
        {"main.tf": data("new", 'count = 2\ntriggers_replace = { size = count.index == 0 ? "2" : 1 }') + moved},
    )
    project.plan()
    marks = ["untaint:terraform_data.new[1]", *(f"set:terraform_data.new[{n}]:triggers_replace" for n in (0, 1))]
    assert verified(project, *marks) == verified(project, *marks, plan=project.saved) == {}
    project.fix(*marks)
    assert project.plan() == {}


def test_encrypted_opentofu_state_is_verified_edited_and_stays_encrypted(providers, tmp_path):
    encryption = """terraform {
  encryption {
    key_provider "pbkdf2" "k" { passphrase = "correct-horse-battery" }
    method "aes_gcm" "m" { keys = key_provider.pbkdf2.k }
    state { method = method.aes_gcm.m }
    plan { method = method.aes_gcm.m }
  }
}
"""
    project = Project(tmp_path / "infra", "tofu").apply({"main.tf": encryption + data("vm", "")})
    project.run("taint", "terraform_data.vm")
    project.plan()
    assert "tofu show -json" in tftriage("explain", project.saved).err
    assert verified(project, "untaint:terraform_data.vm") == {}
    project.fix("untaint:terraform_data.vm")
    assert project.plan() == {} and "encrypted_data" in (project.folder / "terraform.tfstate").read_text()


def test_a_downloaded_module_is_pinned_at_its_caller_and_a_linked_file_is_left_alone(project, tmp_path):
    write(tmp_path, {"upstream/main.tf": TEAM_MODULE})
    for step in (
        ["init", "-q"],
        ["add", "."],
        ["-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-qm", "m"],
    ):
        subprocess.run(["git", *step], cwd=tmp_path / "upstream", check=True)
    call = f'module "team" {{\n  source = "git::{(tmp_path / "upstream").as_uri()}"\n  name   = "old"\n}}\n'
    write(tmp_path, {"common/call.tf": call, "infra/main.tf": ""})
    (project.folder / "call.tf").symlink_to(tmp_path / "common/call.tf")
    project.apply({})
    write(tmp_path, {"common/call.tf": call.replace('"old"', '"new"')})
    project.plan()
    assert verified(project, "pin:module.team.terraform_data.user:triggers_replace") == {}
    assert '"new"' in (tmp_path / "common/call.tf").read_text()
