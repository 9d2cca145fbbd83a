"""Plans as a real engine gives them: saved, streamed, or made by `tftriage plan`."""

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


def reader_of_two_taints(project, expression):
    """What is found for a reader of the ids `<a>` and `<b>`, which the engine does not replace for `b`."""
    expression = expression.replace("<a>", "terraform_data.a.id").replace("<b>", "terraform_data.b.id")
    project.apply({"main.tf": data("a", "") + data("b", "") + data("reader", f"triggers_replace = {expression}")})
    assert "terraform_data.reader" not in project.plan("-replace=terraform_data.b")
    project.plan("-replace=terraform_data.a", "-replace=terraform_data.b")
    return by_address(explain(*project.arguments))["terraform_data.reader"]


def test_a_sorted_list_of_unknowns_keeps_its_length(project):
    found = reader_of_two_taints(project, 'slice(concat(sort([<b>, "x"]), [<a>]), 2, 3)')
    assert found["roots"] == ["terraform_data.a"]


def test_a_condition_that_the_engine_can_decide_makes_no_wrong_root_certain(project):
    found = reader_of_two_taints(project, 'length(jsonencode([<b>])) > 0 ? <a> : "none"')
    assert found["roots"] == ["terraform_data.a"] or found["confidence"] == "likely"


def test_dropping_nulls_from_a_map_of_ids_keeps_them_apart(project):
    found = reader_of_two_taints(project, '{ for key, id in { a = <a>, b = <b> } : key => id if id != null }["a"]')
    assert found["roots"] == ["terraform_data.a"]
