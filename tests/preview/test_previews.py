"""`preview`, on made-up repositories. The real engines judge it in tests/engine."""

import json

import pytest
from driving import driving
from engine.projects import data
from origins.repository import Repository
from support import SECRET, change, explain, tftriage, write, write_plan

from tftriage.loading.inputs import Inputs

DISK = 'resource "aws_ebs_volume" "data" {\n  availability_zone = var.zone\n  size = 10\n}\nvariable "zone" {}\n'
CALL = 'module "db" {\n  source = "acme/db/aws"\n  version = "1.0.0"\n  name = local.name\n}\n'


def preview(folder, *arguments):
    result = tftriage("preview", "--config", folder, "--format", "json", *arguments)
    assert result.code == 0, result.err
    return json.loads(result.out)


def actions(report):
    return {each["address"]: each["action"] for each in report["resources"]}


def edited(folder, applied, edits):
    """An edit that is not committed. None deletes a file."""
    Repository(folder).commit("Start", applied)
    write(folder, {name: text for name, text in edits.items() if text is not None})
    for name in (name for name, text in edits.items() if text is None):
        (folder / name).unlink()
    return folder


def state(*resources):
    entries = [
        {
            "mode": "managed",
            "type": address.split(".")[-2],
            "name": address.split(".")[-1],
            "provider": 'provider["registry.terraform.io/hashicorp/aws"]',
            "instances": [{"attributes": attributes} | ({} if key is None else {"index_key": key})],
        }
        | ({"module": ".".join(address.split(".")[:-2])} if address.count(".") > 1 else {})
        for address, key, attributes in resources
    ]
    return json.dumps({"version": 4, "terraform_version": "1.9.0", "serial": 1, "lineage": "l", "resources": entries})


def installed(key, files, version="1.0.0"):
    folder = f".terraform/modules/{key}"
    entry = {"Key": key, "Source": "registry.terraform.io/acme/db/aws", "Version": version, "Dir": folder}
    manifest = {".terraform/modules/modules.json": json.dumps({"Modules": [entry]}), ".gitignore": ".terraform\n"}
    return manifest | {f"{folder}/{name}": text for name, text in files.items()}


def test_with_no_state_a_computed_value_stays_until_its_object_is_replaced(tmp_path):
    readers = data("app", "triggers_replace = terraform_data.db.id") + data("dns", "input = terraform_data.kept.id")
    source = data("db", 'triggers_replace = "small"') + data("kept", 'input = "small"') + readers
    report = preview(edited(tmp_path / "r", {"main.tf": source}, {"main.tf": source.replace("small", "large")}))
    assert actions(report) == {
        "terraform_data.db": "replace",
        "terraform_data.app": "replace",
        "terraform_data.kept": "update",
    }
    assert report["uncertain"] == []


def test_a_branch_is_compared_with_where_it_left_the_default_one(tmp_path):
    repository = Repository(tmp_path / "r")
    repository.commit("Start", {"main.tf": data("db", 'triggers_replace = "small"')})
    repository.git("branch", "work")
    repository.commit("Later on main", {"more.tf": data("later", "")})
    repository.git("checkout", "--quiet", "work")
    repository.commit("Grow", {"main.tf": data("db", 'triggers_replace = "large"')})
    repository.commit("Explain", {"README.md": "Why"})
    report = preview(repository.folder)
    assert actions(report) == {"terraform_data.db": "replace"}
    assert report["resources"][0]["origins"][0]["commit"]["subject"] == "Grow"


def test_with_neither_a_state_nor_a_history_it_says_what_to_give(tmp_path):
    write(tmp_path, {"main.tf": data("db", "")})
    result = tftriage("preview", "--config", tmp_path)
    assert result.code == 2 and "--state" in result.err and "--since" in result.err


@pytest.mark.parametrize("other_branch", ["main", "unusual"])
def test_no_other_branch_stands_in_for_the_target_of_a_pull_request(tmp_path, monkeypatch, other_branch):
    repository = Repository(tmp_path / "clone")
    repository.git("switch", "--create", other_branch)
    repository.commit("Rekey", {"main.tf": data("db", 'triggers_replace = "new"')})
    monkeypatch.setenv("BASE_BRANCH_NAME", "release")
    result = tftriage("preview", "--config", repository.folder, "--fail-on", "replace")
    assert result.code == 2 and "lacks the branch release" in result.err


def test_before_the_first_commit_it_says_how_to_make_one(tmp_path):
    write(Repository(tmp_path / "new").folder, {"main.tf": data("db", "")})
    result = tftriage("preview", "--config", tmp_path / "new")
    assert result.code == 2 and "has no commit yet" in result.err and "SKIP=tftriage" in result.err


def test_source_that_does_not_parse_is_no_preview_of_a_destroy(tmp_path):
    folder = edited(tmp_path / "r", {"main.tf": data("db", "")}, {"main.tf": 'resource "terraform_data" "db" {\n'})
    result = tftriage("preview", "--config", folder)
    assert result.code == 2 and "main.tf" in result.err and not result.out


def test_the_top_of_a_repository_has_each_environment_that_the_edit_reaches(tmp_path):
    call = 'variable "zone" {}\nmodule "disk" {\n  source = "../modules/disk"\n  zone = var.zone\n}\n'
    files = {"modules/disk/main.tf": DISK, "app/main.tf": call, "other/main.tf": data("x", "")}
    files |= {"app/prod.tfvars": 'zone = "a"\n', "app/staging.tfvars": 'zone = "b"\n'}
    folder = edited(tmp_path / "r", files, {"modules/disk/main.tf": DISK.replace("var.zone", '"b"')})
    lines = tftriage("preview", "--config", folder).out.splitlines()
    assert "cannot see drift" in " ".join(lines[:4])
    assert "app:prod: 1 replace · 1 loses data" in lines and "app:staging: no changes" in lines
    assert not any("other" in each for each in lines if each.startswith(("==", "other")))


def test_what_is_not_known_to_change_in_place_is_uncertain_and_fails_the_gate(tmp_path):
    source = 'resource "acme_store" "main" {\n  tier = "small"\n}\n'
    folder = edited(tmp_path / "r", {"main.tf": source}, {"main.tf": source.replace("small", "large")})
    report = preview(folder)
    assert actions(report) == {"acme_store.main": "update"} and report["uncertain"] == ["acme_store.main"]
    codes = [
        tftriage("preview", "--config", folder, "--fail-on", gate).code for gate in ("replace", "data-loss", "delete")
    ]
    assert codes == [1, 1, 0]


def test_a_module_that_is_not_downloaded_is_said_to_be_missing_once(tmp_path):
    source = CALL + 'locals {\n  name = "shop"\n}\n'
    folder = edited(tmp_path / "r", {"main.tf": source}, {"main.tf": source.replace("shop", "store")})
    result = tftriage("preview", "--config", folder, "--fail-on", "delete")
    assert result.code == 1 and "no changes" not in result.out and "module.db may be replaced" in result.out
    assert result.err.count("module.db") == 1


def test_a_reader_of_a_missing_modules_output_is_uncertain_too(tmp_path):
    source = CALL + 'locals {\n  name = "shop"\n}\n' + data("app", "triggers_replace = module.db.id")
    folder = edited(tmp_path / "r", {"main.tf": source}, {"main.tf": source.replace("shop", "store")})
    assert preview(folder)["uncertain"] == ["module.db", "terraform_data.app"]


def test_a_renamed_call_takes_the_code_of_the_same_version(tmp_path):
    source = CALL + 'locals {\n  name = "shop"\n}\n'
    files = {"main.tf": source} | installed("db", {"main.tf": 'variable "name" {}\n' + data("db", "")})
    report = preview(edited(tmp_path / "r", files, {"main.tf": source.replace('"db"', '"store"')}))
    assert actions(report) == {"module.db.terraform_data.db": "delete", "module.store.terraform_data.db": "create"}


def test_an_object_that_an_upgraded_module_no_longer_declares_is_destroyed(tmp_path):
    source = CALL + 'locals {\n  name = "shop"\n}\n'
    files = {"main.tf": source} | installed("db", {"main.tf": 'variable "name" {}\n'}, "2.0.0")
    files["terraform.tfstate"] = state(("module.db.aws_db_option_group.this", "main", {"id": "x"}))
    report = preview(edited(tmp_path / "r", files, {"main.tf": source.replace("1.0.0", "2.0.0")}))
    assert actions(report) == {'module.db.aws_db_option_group.this["main"]': "delete"}


def test_what_a_provider_fills_in_is_no_change(tmp_path):
    network = 'kubernetes_network_config {\ndynamic "elastic_load_balancing" {\nfor_each = []\ncontent {}\n}\n}'
    source = f'resource "aws_eks_cluster" "main" {{\nname = "shop"\n{network}\n}}\n'
    held = {"name": "shop", "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": False}]}]}
    files = {"main.tf": source, "terraform.tfstate": state(("aws_eks_cluster.main", None, held))}
    assert actions(preview(edited(tmp_path / "r", files, {}))) == {}


def test_with_only_a_state_a_computed_attribute_is_no_change(tmp_path):
    typed = {"value": "v1", "type": "string"}
    held = {"id": "x", "input": typed, "output": typed, "triggers_replace": None}
    write(
        tmp_path, {"main.tf": data("a", 'input = "v1"'), "terraform.tfstate": state(("terraform_data.a", None, held))}
    )
    assert actions(preview(tmp_path)) == {}


def test_a_default_tag_reaches_an_object_that_has_no_tags_of_its_own(tmp_path):
    source = 'provider "aws" {\ndefault_tags {\ntags = { Team = "a" }\n}\n}\nresource "aws_sns_topic" "news" {}\n'
    folder = edited(tmp_path / "r", {"main.tf": source}, {"main.tf": source.replace('"a"', '"b"')})
    assert actions(preview(folder)) == {"aws_sns_topic.news": "update"}


def test_a_listed_file_that_comes_or_goes_takes_its_instance_along(tmp_path):
    files = {"main.tf": data("page", 'for_each = fileset("site", "**")'), "site/old/a.txt": "a", "site/kept.txt": "k"}
    report = preview(edited(tmp_path / "r", files, {"site/old/a.txt": None, "site/b.txt": "b"}))
    assert actions(report) == {'terraform_data.page["old/a.txt"]': "delete", 'terraform_data.page["b.txt"]': "create"}


def test_a_file_that_git_ignores_is_taken_to_have_always_been_there(tmp_path):
    files = {"main.tf": data("db", 'triggers_replace = file("key.pem")'), ".gitignore": "*.pem\n", "key.pem": "key"}
    assert actions(preview(edited(tmp_path / "r", files, {}))) == {}


@pytest.mark.parametrize(("name", "expected"), [("src/app.py", {"terraform_data.app": "replace"}), ("notes.txt", {})])
def test_a_data_source_follows_the_folder_that_it_reads(tmp_path, name, expected):
    source = 'data "archive_file" "app" {\n  source_dir = "${path.module}/src"\n}\n'
    source += data("app", "triggers_replace = data.archive_file.app.output_sha")
    folder = edited(tmp_path / "r", {"main.tf": source, "src/app.py": "1", "notes.txt": "1"}, {name: "2"})
    assert actions(preview(folder)) == expected


def test_what_follows_a_change_that_may_not_come_is_uncertain_too(tmp_path):
    source = 'data "acme_image" "base" {\n  name = "old"\n}\n'
    source += data("vm", "triggers_replace = data.acme_image.base.id")
    source += data("dns", "triggers_replace = terraform_data.vm.id")
    report = preview(edited(tmp_path / "r", {"main.tf": source}, {"main.tf": source.replace("old", "new")}))
    assert actions(report) == {"terraform_data.vm": "replace", "terraform_data.dns": "replace"}
    assert report["uncertain"] == ["terraform_data.dns", "terraform_data.vm"]


def test_a_commit_that_does_not_parse_does_not_end_the_search_for_what_was_applied(tmp_path):
    source = data("db", 'triggers_replace = bcrypt_of("old")')
    held = {"id": "x", "triggers_replace": {"value": "hash", "type": "string"}}
    repository = Repository(tmp_path / "r")
    first = repository.commit(
        "Start", {"main.tf": source, "terraform.tfstate": state(("terraform_data.db", None, held))}
    )
    repository.commit("Break", {"main.tf": source.replace("old", "new") + "{"})
    repository.commit("Mend", {"main.tf": source.replace("old", "new")})
    report = preview(repository.folder)
    assert first.startswith(report["plans"][0]["preview"]["base"]) and report["uncertain"] == ["terraform_data.db"]


SETTINGS = {
    "main.tf": 'terraform {\n  backend "s3" {\n    key = "prod"\n  }\n}\nvariable "role" {}\n'
    'provider "aws" {\n  max_retries = 3\n  assume_role {\n    role_arn = var.role\n  }\n}\n' + data("db", ""),
    "terraform.tfvars": 'role = "shop"\n',
    ".terraform.lock.hcl": 'provider "example.com/acme/aws" {\n  version = "5.0.0"\n  hashes = ["h1:one"]\n}\n',
}


@pytest.mark.parametrize("has_state", [False, True])
@pytest.mark.parametrize(
    ("old", "code", "said"),
    [("prod", 2, "backend"), ("shop", 2, "settings"), ("5.0", 2, "version"), ("h1:one", 0, ""), ("retries = 3", 0, "")],
)
def test_an_edit_that_may_change_any_object_does_not_pass_a_gate(tmp_path, old, code, said, has_state):
    folder = edited(tmp_path / "r", SETTINGS, {name: text.replace(old, f"{old}1") for name, text in SETTINGS.items()})
    write(tmp_path, {"pulled.json": state(("terraform_data.db", None, {"id": "x"}))})
    given = ["--state", tmp_path / "pulled.json"] if has_state else []
    result = tftriage("preview", "--config", folder, "--fail-on", "replace", *given)
    assert result.code == code and said in result.err


async def test_the_app_follows_the_files_as_they_are_saved(tmp_path):
    source = data("db", 'triggers_replace = "small"')
    folder = edited(tmp_path / "r", {"main.tf": source, "more.tf": data("more", "")}, {})
    async with driving(Inputs(config=folder, is_preview=True)) as app:
        await app.see("No changes")
        write(folder, {"main.tf": source + "{"})
        await app.until(lambda: "main.tf" in app.told)
        write(folder, {"main.tf": source.replace("small", "large")})
        await app.see("1 replace")
        (folder / "more.tf").unlink()
        await app.see("1 delete")


def test_a_terragrunt_unit_is_previewed_with_its_inputs(tmp_path):
    unit = 'terraform {\n  source = "../../modules/disk"\n}\ninputs = { zone = "a" }\n'
    files = {"modules/disk/main.tf": DISK, "live/prod/terragrunt.hcl": unit, "live/staging/terragrunt.hcl": unit}
    report = preview(edited(tmp_path / "r", files, {"live/prod/terragrunt.hcl": unit.replace('"a"', '"b"')}))
    assert [(each["unit"], each["action"]) for each in report["resources"]] == [("live/prod", "replace")]


def test_a_preview_can_be_rescued_and_exported(tmp_path):
    files = {"main.tf": DISK, "terraform.tfvars": 'zone = "a"\n'}
    folder = edited(tmp_path / "r", files, {"terraform.tfvars": 'zone = "b"\n'})
    result = tftriage("rescue", "preview", "--config", folder, "--out", tmp_path / "fix")
    assert result.code == 0, result.err
    assert '+zone = "a"' in (tmp_path / "fix/config.patch").read_text()


PART = 'variable "given" {}\noutput "key" {\n  value = upper(var.given)\n  sensitive = true\n}\n'
READERS_OF_A_SECRET = {
    "a variable": data("db", 'triggers_replace = "user:${var.hidden}"'),
    "a function of it": data("db", "triggers_replace = upper(local.a)") + "locals {\n  a = var.hidden\n}\n",
    "sensitive()": data("db", "triggers_replace = { a = upper(sensitive(var.plain)) }"),
    "an output": data("db", "triggers_replace = module.m.key") + 'module "m" {\nsource = "./m"\ngiven = var.plain\n}\n',
    "a resource": data("a", "input = upper(var.hidden)") + data("db", "triggers_replace = terraform_data.a.input"),
    "a schema": 'resource "aws_vpn_connection" "db" {\n  tunnel1_preshared_key = var.plain\n}\n',
}


@pytest.mark.parametrize("reader", READERS_OF_A_SECRET)
def test_a_preview_hides_secrets_that_no_engine_has_marked(tmp_path, reader):
    source = READERS_OF_A_SECRET[reader] + 'variable "hidden" {\n  sensitive = true\n}\nvariable "plain" {}\n'
    name, other = ("hidden", "plain") if "var.hidden" in source else ("plain", "hidden")
    files = {"main.tf": source, "m/main.tf": PART, "terraform.tfvars": f'{name} = "{SECRET}"\n{other} = "x"\n'}
    folder = edited(tmp_path / "r", files, {"terraform.tfvars": f'{name} = "another-canary-4410"\n{other} = "x"\n'})
    for form in ("text", "markdown", "json"):
        result = tftriage("preview", "--config", folder, "--format", form)
        assert ".db" in result.out and "canary" not in (result.out + result.err).lower()


@pytest.mark.parametrize("records_configuration", [True, False])
def test_one_input_of_a_missing_module_is_one_cause_of_a_real_plan(tmp_path, records_configuration):
    source = CALL + 'locals {\n  name = "shop"\n  owner = "a"\n}\n'
    repository = Repository(tmp_path / "r")
    repository.commit("Start", {"main.tf": source})
    repository.commit("Rename", {"main.tf": source.replace("shop", "shop-eu")})
    names = {"logs": "/db/{}/logs", "role": "{}-role"}
    changes = [
        change(
            f"module.db.acme_thing.{key}",
            {"name": name.format("shop")},
            {"name": name.format("shop-eu")},
            forcing=[["name"]],
        )
        for key, name in names.items()
    ]
    resources = [{"mode": "managed", "type": "acme_thing", "name": key} for key in names]
    for resource in resources:
        resource["expressions"] = {"name": {"references": ["local.inside"]}}
    recorded = {"root_module": {"module_calls": {"db": {"source": "acme/db/aws", "module": {"resources": resources}}}}}
    more = {"configuration": recorded} if records_configuration else {}
    report = explain(write_plan(tmp_path, changes, **more), "--config", repository.folder)
    (cause,) = report["groups"]
    assert [(each["subject"], each["confidence"]) for each in cause["origins"]] == [("local.name", "likely")]


def test_a_var_is_compared_with_the_state_beside_an_edited_key(tmp_path):
    source = 'variable "name" {}\n' + data("db", 'triggers_replace = { name = var.name, engine = "old" }')
    kind = ["object", {"engine": "string", "name": "string"}]
    held = {"id": "x", "triggers_replace": {"value": {"name": "east", "engine": "new"}, "type": kind}}
    files = {"main.tf": source.replace("old", "new"), "terraform.tfstate": state(("terraform_data.db", None, held))}
    arguments = edited(tmp_path / "r", {"main.tf": source}, files), "--since", "HEAD", "--var"
    assert actions(preview(*arguments, "name=east")) == {}
    assert actions(preview(*arguments, "name=west")) == {"terraform_data.db": "replace"}
