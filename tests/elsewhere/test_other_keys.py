"""A move in shared code is written with each environment's own instance keys."""

import json
import subprocess

import pytest
from elsewhere.layouts import added_lines, call
from origins.repository import Repository
from support import Project, change, explain, flags, tftriage, write_plan

from tftriage.elsewhere.keys import KeyTranslation

ENV = 'variable "env" {}\n'
OLD = 'resource "terraform_data" "zones" {\n  for_each = toset(["${var.env}.shop"])\n  triggers_replace = each.key\n}\n'
NEW = 'resource "terraform_data" "zone" {\n  triggers_replace = "${var.env}.shop"\n}\n'
TARGET = "terraform_data.zone"
IGNORED = {".gitignore": ".terraform*\n*.tfstate*\n"}


def zones(stage):
    return f'terraform_data.zones["{stage}.shop"]'


def refactored(
    tmp_path, callers, *, old=OLD, new=NEW, shared="app/main.tf", ours="prod", inside="", key="", more=(), **plan
):
    """The arguments for a made-up plan of one environment, and the mark that moves its zone."""
    repository, module = Repository(tmp_path / "repo"), f"module.app{key}." if shared == "app/main.tf" else ""
    repository.commit("Start", callers | {shared: ENV + old})
    repository.commit("Refactor", {shared: ENV + new})
    source, values = module + inside + zones(ours), {"triggers_replace": f"{ours}.shop"}
    changes = [
        change(source, values | {"id": "one"}, None, ["delete"], action_reason="delete_because_each_key"),
        change(module + TARGET, None, values | {"id": "?"}, ["create"]),
        *more,
    ]
    root = repository.folder / ours if module else repository.folder
    arguments = [write_plan(tmp_path, changes, **plan), "--config", root]
    return arguments, [f"move:{source}:{module}{TARGET}"]


def roots(*stages):
    return {f"{stage}/main.tf": call("../app", stage) for stage in stages}


def sources(tmp_path, arguments, marks):
    """The one patched file, and what its blocks move from."""
    ((file, lines),) = added_lines(arguments, tmp_path / "bundle", marks).items()
    return file, [line.removeprefix("from = ") for line in lines if line.startswith("from = ")]


def test_the_engine_keeps_the_object_in_every_environment(terraform, tmp_path):
    repository, stages = Repository(tmp_path / "repo"), ("dev", "prod", "staging")
    repository.commit("Start", IGNORED | roots(*stages) | {"app/main.tf": ENV + OLD})
    projects = {stage: Project(repository.folder / stage).apply({}) for stage in stages}
    repository.commit("Refactor", {"app/main.tf": ENV + NEW})
    projects["prod"].plan()
    arguments = projects["prod"].arguments
    first = explain(*arguments)["resources"][0]["suggestions"][0]
    assert first["marks"] == [f"move:module.app.{zones('prod')}:module.app.{TARGET}"]
    assert tftriage("export", *arguments, "--out", tmp_path / "fix", *flags(first["marks"])).code == 0
    subprocess.run(["git", "apply", tmp_path / "fix/config.patch"], cwd=repository.folder, check=True)
    assert [project.plan() for project in projects.values()] == [{}, {}, {}]


@pytest.mark.parametrize("ours", ["prod", "staging"])
def test_each_environment_writes_the_same_chain(tmp_path, ours):
    arguments, marks = refactored(tmp_path, roots("prod", "staging"), ours=ours)
    assert sources(tmp_path, arguments, marks) == ("app/main.tf", [zones("prod"), zones("staging")])
    (other,) = explain(*arguments, *flags(marks))["plans"][0]["environments"]
    assert (other["saves"], other["still_destroys"]) == (1, 0)


def test_environments_of_one_root_get_their_moves_there(tmp_path):
    files = {f"{stage}.tfvars": f'env = "{stage}"\n' for stage in ("prod", "staging")}
    arguments, marks = refactored(tmp_path, files, shared="main.tf", variables={"env": {"value": "prod"}})
    assert sources(tmp_path, arguments, marks) == ("main.tf", [zones("prod"), zones("staging")])


def test_a_guess_that_is_seen_to_be_wrong_is_not_written(tmp_path):
    old = OLD.replace('"${var.env}.shop"', 'var.env == "prod" ? "prod.shop" : "other"')
    arguments, marks = refactored(tmp_path, roots("prod", "staging"), old=old)
    assert sources(tmp_path, arguments, marks)[1] == [zones("prod")]
    assert "does not save the same objects in ../staging" in json.dumps(explain(*arguments, *flags(marks))["warnings"])


def test_a_key_that_only_looks_like_an_input_gets_no_more_moves(tmp_path):
    old, new = (text.replace("${var.env}", "prod") for text in (OLD, NEW))
    arguments, marks = refactored(tmp_path, roots("prod", "staging"), old=old, new=new)
    assert sources(tmp_path, arguments, marks) == ("app/main.tf", [zones("prod")])


def test_with_no_state_and_no_old_code_the_moves_are_written_and_called_unsure(tmp_path):
    old = 'module "dns" {\n  source = "acme/dns/aws"\n}\n'
    arguments, marks = refactored(tmp_path, roots("prod", "staging"), old=old, inside="module.dns.")
    assert sources(tmp_path, arguments, marks)[1] == [f"module.dns.{zones(each)}" for each in ("prod", "staging")]
    assert "may not save the same objects in ../staging" in json.dumps(explain(*arguments, *flags(marks))["warnings"])


def test_no_move_takes_an_object_of_ours_that_no_mark_names(tmp_path):
    ours = change(f"module.app.{zones('staging')}", {"id": "two"}, None, ["delete"])
    arguments, marks = refactored(tmp_path, roots("prod", "staging"), more=[ours])
    assert sources(tmp_path, arguments, marks)[1] == [zones("prod")]


def test_no_move_spells_a_secret(tmp_path):
    secret = "hunter2-hunter2-hunter2"
    callers = roots("prod") | {"staging/main.tf": call("../app", secret)}
    values = {"id": "two", "input": secret}
    holder = change("terraform_data.password", values, values, ["no-op"])
    holder["change"] |= {"before_sensitive": {"input": True}, "after_sensitive": {"input": True}}
    arguments, marks = refactored(tmp_path, callers, more=[holder])
    assert sources(tmp_path, arguments, marks)[1] == [zones("prod")]


def test_a_caller_with_several_instances_gets_no_guess(tmp_path):
    repeated = call("../app", "staging").replace("{\n", "{\n  count = 2\n", 1)
    arguments, marks = refactored(tmp_path, roots("prod") | {"staging/main.tf": repeated})
    assert sources(tmp_path, arguments, marks)[1] == [zones("prod")]


def test_no_move_takes_an_object_that_another_environment_still_declares(tmp_path):
    kept = OLD.replace('["${var.env}.shop"]', 'var.env == "dev" ? ["dev.shop"] : []')
    arguments, marks = refactored(tmp_path, roots("dev", "prod", "staging"), new=NEW + kept)
    assert zones("dev") not in sources(tmp_path, arguments, marks)[1]


def test_our_own_call_with_several_instances_gives_no_guess(tmp_path):
    repeated = call("../app", "prod").replace("{\n", "{\n  count = 1\n", 1)
    arguments, marks = refactored(tmp_path, roots("staging") | {"prod/main.tf": repeated}, key="[0]")
    assert len(sources(tmp_path, arguments, marks)[1]) == 1


@pytest.mark.parametrize(
    ("ours", "theirs", "key", "expected"),
    [
        ({"env": "prod"}, {"env": "dev"}, "prod_products-prod", "dev_products-dev"),
        ({"env": "prod", "host": "prod.shop"}, {"env": "dev", "host": "test.shop"}, "prod.shop", "test.shop"),
        ({"zones": [{"name": "a.com"}]}, {"zones": [{"name": "b.com"}]}, "a.com", "b.com"),
        ({"zones": {"a.com": 1, "x": 1}}, {"zones": {"b.com": 2, "x": 1}}, "a.com", "b.com"),
        ({"zones": {"a.com": 1}}, {"zones": {"b.com": 1, "c.com": 1}}, "a.com", "a.com"),
        ({"env": "prod", "tier": "prod"}, {"env": "dev", "tier": "test"}, "prod", "prod"),
        ({"suffix": ""}, {"suffix": "-dev"}, "a--b", "a--b"),
        ({"env": "0"}, {"env": "1"}, 0, 0),
    ],
)
def test_a_key_follows_the_inputs_that_it_holds(ours, theirs, key, expected):
    assert KeyTranslation(ours, theirs).of(key) == expected
