"""Finding the baseline, and the commit that changed a meaning."""

import shutil

import pytest
from origins.repository import ADDRESS, RESOURCE, Repository, brief, replaced, resized
from support import change, explain, tftriage, write, write_plan

from tftriage.loading.samples import opened_sample

GROW = [("edit", "terraform.tfvars:2", "Grow", "certain")]


def test_the_commit_is_the_one_that_changed_the_meaning(tmp_path):
    assert brief(resized(tmp_path / "repo").origins()) == GROW


def test_an_edit_on_a_merged_branch_has_its_own_commit(tmp_path):
    repository = Repository(tmp_path / "repo")
    repository.commit("Start", {"main.tf": 'variable "size" {}\n' + RESOURCE, "terraform.tfvars": 'size = "small"\n'})
    repository.git("checkout", "--quiet", "-b", "sale")
    repository.commit("Grow", {"terraform.tfvars": 'size = "large"\n'})
    repository.commit("Explain", {"terraform.tfvars": '# For the sale.\nsize = "large"\n'})
    repository.git("checkout", "--quiet", "main")
    repository.git("merge", "--quiet", "--no-ff", "-m", "Merge", "sale")
    assert brief(repository.origins()) == GROW


def test_a_value_in_parentheses_is_blamed_at_its_own_line(tmp_path):
    def files(size):
        return {
            "main.tf": f'locals {{\n  size = (true\n    ? "{size}"\n    : "tiny")\n}}\n'
            + RESOURCE.replace("var.", "local.")
        }

    repository = Repository(tmp_path / "repo")
    repository.commit("Start", files("small"))
    repository.commit("Grow", files("large"))
    assert brief(repository.origins()) == [("edit", "main.tf:3", "Grow", "certain")]


def test_git_runs_nothing_that_the_repository_configures_and_writes_nothing(tmp_path):
    repository, trace = resized(tmp_path / "repo"), tmp_path / "ran"
    program = tmp_path / "program"
    program.write_text(f"#!/bin/sh\ntouch '{trace}'\n")
    program.chmod(0o700)
    write(repository.folder, {".gitattributes": "* filter=x diff=x\n", "new.tf": "# untracked\n"})
    for name in (
        "core.fsmonitor",
        "core.pager",
        "filter.x.clean",
        "filter.x.smudge",
        "diff.x.textconv",
        "diff.external",
    ):
        repository.git("config", name, program)

    def stamps():
        return {path: path.stat().st_mtime_ns for path in (repository.folder / ".git").rglob("*")}

    before = stamps()
    assert brief(repository.origins()) == GROW
    assert not trace.exists()
    assert stamps() == before


def test_a_shallow_clone_says_how_to_deepen_it(tmp_path):
    repository = resized(tmp_path / "repo")
    repository.git("clone", "--quiet", "--depth=1", repository.folder.as_uri(), tmp_path / "clone")
    repository.folder = tmp_path / "clone"
    assert "git fetch --unshallow" in explain(*repository.arguments())["warnings"][0]
    assert brief(repository.origins()) == [("edit", "terraform.tfvars:2", None, "likely")]


def test_since_takes_a_revision(tmp_path):
    repository = resized(tmp_path / "repo")
    assert brief(repository.origins("--since", "HEAD~2")) == GROW


def test_since_takes_a_folder(tmp_path):
    repository = resized(tmp_path / "repo")
    shutil.rmtree(repository.folder / ".git")
    write(shutil.copytree(repository.folder, tmp_path / "old"), {"terraform.tfvars": 'size = "small"\n'})
    found = repository.origins("--since", tmp_path / "old")
    assert brief(found) == [("edit", "terraform.tfvars:2", None, "certain")]


@pytest.mark.parametrize("since", ["nowhere", "--output=x"])
def test_a_since_that_names_nothing_is_an_error(tmp_path, since):
    result = tftriage("explain", *resized(tmp_path / "repo").arguments(), f"--since={since}")
    assert result.code == 2 and "neither a folder nor a revision" in result.err


def test_a_file_that_history_clears_is_not_guessed_at(tmp_path):
    repository = Repository(tmp_path / "repo")
    for note in ("one", "two", "three"):
        repository.commit(note, {"main.tf": f'# {note}\nvariable "size" {{\n  default = "large"\n}}\n{RESOURCE}'})
    assert repository.origins() == []


def test_the_default_demo_shows_an_edit_and_its_commit_beside_the_taint():
    with opened_sample("aws-incident") as inputs:
        text = tftriage("explain", inputs.plan, "--config", inputs.config, "--state", inputs.state).out
    assert 'database.tf:30  "Encrypt the database at rest"' in text
    assert ". tainted " in text


def test_a_removed_block_is_placed_in_its_renamed_file(tmp_path):
    kept = 'resource "terraform_data" "{}" {{}}\n'
    repository = Repository(tmp_path / "repo")
    repository.commit("Start", {"main.tf": kept.format("a") + kept.format("db") + kept.format("z")})
    (repository.folder / "main.tf").unlink()
    repository.commit("Tidy", {"core.tf": kept.format("a") + kept.format("z")})
    gone = change(ADDRESS, {"id": "one"}, None, ["delete"], action_reason="delete_because_no_resource_config")
    (found,) = explain(write_plan(tmp_path, [gone]), "--config", repository.folder)["resources"]
    assert brief(found["origins"]) == [("edit", "core.tf:2", "Tidy", "certain")]


def test_a_tainted_instance_has_no_origin_though_it_is_edited_too(tmp_path):
    tainted = replaced(ADDRESS, "small", "large") | {"action_reason": "replace_because_tainted"}
    plan = write_plan(tmp_path, [tainted], variables={"size": {"value": "large"}})
    assert explain(plan, "--config", resized(tmp_path / "repo").folder)["resources"][0]["origins"] == []


def test_a_module_in_a_submodule_is_not_taken_for_new(tmp_path):
    module = Repository(tmp_path / "module")
    module.commit("Start", {"main.tf": 'variable "size" {}\n' + RESOURCE})
    repository = Repository(tmp_path / "repo")
    repository.git("-c", "protocol.file.allow=always", "submodule", "add", module.folder, "store")
    for size in ("small", "large"):
        repository.commit(size, {"main.tf": f'module "store" {{\n  source = "./store"\n  size   = "{size}"\n}}\n'})
    plan = write_plan(tmp_path, [replaced(f"module.store.{ADDRESS}", "small", "large")])
    (resource,) = explain(plan, "--config", repository.folder)["resources"]
    assert brief(resource["origins"]) == [("edit", "main.tf:3", "large", "certain")]


def sentence(arguments):
    return " ".join(tftriage("explain", *arguments).out.split())


def test_a_value_is_called_new_only_if_its_edit_is_found(tmp_path):
    repository = resized(tmp_path / "infra")
    assert "the configuration gives a new value" in sentence(repository.arguments())
    unedited = Repository(tmp_path / "unedited")
    write(unedited.folder, {"main.tf": RESOURCE.replace("var.size", '"large"')})
    without_history = sentence(unedited.arguments())
    assert "have different values." in without_history
    assert "shows no edit" not in without_history
    unedited.commit("Start", {})
    unedited.commit("Add an output", {"outputs.tf": 'output "a" { value = 1 }\n'})
    assert "have different values. The history shows no edit of it" in sentence(unedited.arguments())


@pytest.mark.parametrize(("first", "words"), [('note = "x"', "no longer sets it"), ("", "the configuration does not")])
def test_an_argument_is_called_removed_only_if_its_edit_is_found(tmp_path, first, words):
    repository = Repository(tmp_path / "infra")
    repository.commit("Start", {"main.tf": f'resource "acme_thing" "a" {{\n  {first}\n}}\n'})
    repository.commit("Tidy", {"main.tf": 'resource "acme_thing" "a" {\n}\n'})
    plan = write_plan(tmp_path, [change("acme_thing.a", {"note": "x"}, {"note": None}, ["update"])])
    assert words in sentence([plan, "--config", repository.folder])
