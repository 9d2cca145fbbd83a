"""Advice for changes that an apply does not end: a version that a pipeline deploys, and a hidden block."""

from pathlib import Path

import pytest
from causes.test_sparse_text import UNKNOWN, answer, entry, paste
from origins.repository import Repository
from support import change, explain, tftriage, write, write_plan

FUNCTION = "aws_lambda_function.a"
SOURCE = 'resource "aws_lambda_function" "a" {\n  image_uri = "app:latest"\n}\n'
IMAGE = '~ image_uri = "app:3f2a9c1" -> "app:latest"'
HIDDEN = [
    "    # At least one attribute in this block is (or was) sensitive,",
    "    # so its contents will not be displayed.",
    "  }",
]


def kinds(found):
    """Of each suggestion. One by hand has none."""
    return [{mark.partition(":")[0] for mark in each["marks"]} for each in found["suggestions"]]


def only(*arguments):
    (found,) = explain(*arguments)["resources"]
    return found


def assert_is_left_to_the_pipeline(found):
    assert kinds(found)[0] == {"ignore"}
    assert not {"pin", "revert"} & set().union(*kinds(found))


@pytest.mark.parametrize(
    ("address", "lines"),
    [
        (FUNCTION, [IMAGE, f'~ last_modified = "then" -> {UNKNOWN}']),
        ("aws_lambda_alias.a", ['~ function_version = "41" -> "7"']),
        (
            "google_cloud_run_v2_service.a",
            ["~ template {", "~ containers {", '~ image = "a:1.10" -> "a:1.9"', "}", "}"],
        ),
        ("azurerm_container_app.a", ["~ template {", "~ container {", '~ image = "a:2" -> "hello:3"', "}", "}"]),
    ],
)
def test_a_version_in_plan_text_is_ignored_only_if_a_pipeline_deploys_it(address, lines):
    found = answer(entry(address, *lines))
    assert_is_left_to_the_pipeline(found)
    assert found["suggestions"][0]["title"].startswith("If a pipeline deploys the code")
    assert "If Terraform deploys the code, just apply." in found["suggestions"][0]["steps"]


def test_a_later_version_is_applied():
    assert kinds(answer(entry(FUNCTION, '~ image_uri = "app:v1.9" -> "app:v1.10"')))[0] == {"accept"}


@pytest.mark.parametrize("has_drifted", [True, False])
def test_the_plan_json_tells_a_deployment_from_an_edit(has_drifted):
    write(Path("infra"), {"main.tf": SOURCE})
    running, written = {"image_uri": "app:3f2a9c1"}, {"image_uri": "app:latest"}
    drift = [change(FUNCTION, written, running, ["update"])] if has_drifted else []
    plan = write_plan(Path("."), [change(FUNCTION, running, written, ["update"])], resource_drift=drift)
    found = only(plan, "--config", "infra")
    if has_drifted:
        assert_is_left_to_the_pipeline(found)
        assert "undoes that deployment" in " ".join(tftriage("explain", plan).out.split())
        assert "Accept" not in tftriage("explain", plan, "--config", "infra").out
    else:
        assert kinds(found)[0] == {"accept"}
        Path("previous").write_text(plan.read_text())
        assert_is_left_to_the_pipeline(only(plan, "--config", "infra", "--previous", "previous"))


def test_only_history_shows_that_a_version_was_edited(tmp_path):
    repository = Repository(tmp_path / "infra")
    write(repository.folder, {"main.tf": SOURCE})
    text = paste(entry(FUNCTION, IMAGE))
    assert_is_left_to_the_pipeline(only(text, "--config", repository.folder))
    repository.commit("Start", {"main.tf": SOURCE.replace("latest", "3f2a9c1")})
    repository.commit("Deploy", {"main.tf": SOURCE})
    assert kinds(only(text, "--config", repository.folder))[0] == {"accept"}


def test_an_edit_beside_a_version_does_not_hide_the_rollback():
    found = answer(entry(FUNCTION, IMAGE, "~ memory_size = 128 -> 256"))
    assert "add image_uri to ignore_changes before you apply" in found["suggestions"][0]["title"]


@pytest.mark.parametrize("lines", [["~ auth {", *HIDDEN], ["- auth {", *HIDDEN, "+ auth {", *HIDDEN]])
@pytest.mark.parametrize("has_source", [False, True])
def test_accepting_does_not_lead_for_a_block_that_is_hidden_whole(lines, has_source):
    source = 'variable "key" {}\nresource "acme_thing" "a" {\n  auth {\n    key = var.key\n  }\n}\n'
    write(Path("infra"), {"main.tf": source})
    found = only(paste(entry("acme_thing.a", *lines)), *(["--config", "infra"] if has_source else []))
    assert found["suggestions"][0]["title"] == "Apply only if you changed auth or its secret"


def test_an_edit_beside_a_hidden_block_is_applied():
    assert kinds(answer(entry("acme_thing.a", "~ auth {", *HIDDEN, '~ title = "old words" -> "new words"')))[0] == {
        "accept"
    }


@pytest.mark.parametrize("lines", [["~ auth {", *HIDDEN], ["- auth {", *HIDDEN], ["~ password = (sensitive value)"]])
def test_a_hidden_value_that_recurs_is_ignored_and_not_pinned(lines):
    text = paste(entry("acme_thing.a", *lines))
    Path("previous").write_text(Path(text).read_text())
    assert kinds(only(text, "--previous", "previous")) == [{"ignore"}]
    assert "same value" not in " ".join(tftriage("explain", text, "--previous", "previous").out.split())
