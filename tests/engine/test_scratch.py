"""The private copy that a verification plans."""

import shutil

import pytest
from engine.projects import TEAM_MODULE, verified
from fake_engine import calls_of, fake_engine
from support import Case, tftriage, write

from tftriage.engine.process import Progress
from tftriage.engine.scratch import scratch_copy

FORBIDDEN = ["out", "state", "state-out", "backup", "lock", "chdir", "generate-config-out", "json", "json-into"]


def verify_with(program, *arguments):
    mark = "untaint:module.app.aws_instance.node[1]"
    return tftriage("verify", *Case("aws-incident").arguments(), "--mark", mark, "--engine", program, "--", *arguments)


@pytest.mark.parametrize("flag", FORBIDDEN)
def test_a_forbidden_flag_never_reaches_the_engine(flag, tmp_path):
    program = fake_engine(tmp_path / "bin")
    for spelling in ([f"-{flag}=x"], [f"--{flag}=x"], [f"-{flag}", "x"]):
        result = verify_with(program, "-parallelism=2", *spelling)
        assert result.code == 2 and f"-{flag} cannot be passed" in result.err
    assert calls_of(program) == []


def test_a_flag_that_only_starts_like_a_forbidden_one_is_let_through(tmp_path):
    program = fake_engine(tmp_path / "bin")
    assert "could not be initialised" in verify_with(program, "-lock-timeout=1s").err
    assert calls_of(program)


@pytest.mark.parametrize("setting", [".data", "cache/data", ""])
def test_of_the_data_folder_only_the_modules_are_copied(setting, tmp_path, monkeypatch):
    monkeypatch.setenv("TF_DATA_DIR", setting)
    data = setting or ".terraform"
    inside = ["terraform.tfstate", "providers/p", "modules/m/main.tf"]
    write(tmp_path / "infra", dict.fromkeys(["main.tf", *(f"{data}/{name}" for name in inside)], ""))
    with scratch_copy(tmp_path / "infra", [], "terraform", Progress()) as scratch:
        folder = scratch.engine.folder
        copied = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    assert copied == {"main.tf", ".terraform/modules/m/main.tf", f"{data}/modules/m/main.tf"}


def test_a_module_that_was_downloaded_to_tf_data_dir_is_found_in_the_copy(project, tmp_path, monkeypatch):
    write(tmp_path, {"upstream/main.tf": TEAM_MODULE})
    archive = shutil.make_archive(tmp_path / "team", "zip", tmp_path / "upstream")
    monkeypatch.setenv("TF_DATA_DIR", ".data")
    project.apply({"main.tf": f'module "team" {{\n  source = "{archive}"\n  name   = "a"\n}}\n'})
    project.run("taint", "module.team.terraform_data.user")
    project.plan()
    assert verified(project, "untaint:module.team.terraform_data.user") == {}
