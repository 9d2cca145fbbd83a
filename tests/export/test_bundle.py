"""Exported bundles, applied as a user would and judged by a real engine."""

import json
import os
import shutil
import subprocess

import pytest
from engine.projects import data, tainted_pair
from support import FIX_NAMES, Case, Project, explain, flags, recorded_fix, tftriage, without_forgets, write


def needs_no_server(name):
    truth = recorded_fix(name)[0].truth
    is_cloud = name.startswith(("aws-", "gce-", "openstack-"))
    return not is_cloud and not truth.get("needs") and " 0." not in truth["engine"]


@pytest.mark.parametrize("name", [name for name in FIX_NAMES if needs_no_server(name)])
def test_exported_fixes_give_the_recorded_replan(providers, name, tmp_path):
    case, fix = recorded_fix(name)
    project = Project.of_case(case, tmp_path / "infra")
    shutil.copy(case.folder / "plan.json", project.plan_file)
    project.fix(*fix["marks"])
    assert without_forgets(project.plan(*case.truth["plan_args"])) == without_forgets(fix["remaining"])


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
