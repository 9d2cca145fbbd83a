"""`verify` against a real engine."""

import json
import shutil
import subprocess

from engine.projects import TEAM_MODULE, data, tainted_pair, verified
from support import Project, flags, tftriage, write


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


def test_verify_says_when_the_engine_differs_from_the_prediction(project):
    tainted_pair(project)
    arguments = ["verify", *project.arguments, *flags(["untaint:terraform_data.vm"])]
    unforeseen = ["--", "-replace=terraform_data.dns"]
    report = json.loads(tftriage(*arguments, "--format", "json", *unforeseen).out)
    assert (report["predicted"], report["remaining"]) == ({}, {"terraform_data.dns": "replace"})
    assert report["as_predicted"] is False
    assert "differs from the prediction for 1 instance" in tftriage(*arguments, *unforeseen).out


def test_a_saved_plans_module_under_tf_data_dir_is_neither_patched_nor_approved(project, tmp_path, monkeypatch):
    write(tmp_path, {"upstream/main.tf": TEAM_MODULE})
    archive = shutil.make_archive(tmp_path / "team", "zip", tmp_path / "upstream")
    monkeypatch.setenv("TF_DATA_DIR", ".data")
    call = f'module "team" {{\n  source = "{archive}"\n  name   = "old"\n}}\n'
    write(project.apply({"main.tf": call}).folder, {"main.tf": call.replace('"old"', '"new"')})
    project.plan()
    marks = flags(["ignore:module.team.terraform_data.user:triggers_replace"])
    for command in (["export", "--out", "fix"], ["verify"]):
        result = tftriage(*command, project.saved, "--config", project.folder, *marks)
        assert result.code == 2 and "downloaded module" in result.err
