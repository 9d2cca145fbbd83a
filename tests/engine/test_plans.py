"""Plans as a real engine gives them: saved, streamed, or made by `tftriage plan`."""

import pytest
from engine.projects import data, tainted_pair
from support import Project, by_address, explain, tftriage, write


def test_what_is_gone_can_be_a_root(project):
    reader = data("reader", 'triggers_replace = try(terraform_data.maybe[0].id, "none")')
    write(
        project.apply({"main.tf": data("maybe", "count = 1") + reader}).folder,
        {"main.tf": data("maybe", "count = 0") + reader},
    )
    project.plan()
    assert by_address(explain(*project.arguments))["terraform_data.reader"]["roots"] == ["terraform_data.maybe[0]"]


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


@pytest.mark.xfail(reason="an ephemeral block is taken for a mismatch", raises=AssertionError, strict=True)
def test_an_opentofu_plan_with_an_ephemeral_block_matches_its_configuration(providers, tmp_path):
    source = """terraform {
  required_providers {
    random = { source = "registry.terraform.io/hashicorp/random" }
  }
}
variable "size" { default = 1 }
ephemeral "random_password" "p" { length = 8 }
"""
    files = {"main.tf": source + data("vm", "triggers_replace = var.size")}
    project = Project(tmp_path / "infra", "tofu").apply(files)
    project.plan("-var=size=2")
    report = explain(*project.arguments)
    assert (by_address(report)["terraform_data.vm"]["confidence"], report["warnings"]) == ("certain", [])


@pytest.mark.xfail(reason="an id is not known to be never null", raises=AssertionError, strict=True)
def test_dropping_nulls_from_a_map_of_ids_keeps_them_apart(project):
    ids = "{ for key, id in { a = terraform_data.a.id, b = terraform_data.b.id } : key => id if id != null }"
    project.apply({"main.tf": data("a", "") + data("b", "") + data("reader", f'triggers_replace = {ids}["a"]')})
    assert "terraform_data.reader" not in project.plan("-replace=terraform_data.b")
    project.plan("-replace=terraform_data.a", "-replace=terraform_data.b")
    assert by_address(explain(*project.arguments))["terraform_data.reader"]["roots"] == ["terraform_data.a"]
