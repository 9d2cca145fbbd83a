"""Origins in a provider's version and settings."""

from origins.repository import Repository, brief
from support import change, explain, write_plan


def test_an_upgrade_in_the_lock_file_is_blamed_for_what_no_edit_explains(tmp_path):
    def locked(version):
        return {".terraform.lock.hcl": f'provider "example.com/acme/acme" {{\n  version = "{version}"\n}}\n'}

    repository = Repository(tmp_path / "repo")
    repository.commit("Start", {"main.tf": 'resource "acme_disk" "one" {}\n', **locked("1.0.0")})
    repository.commit("Upgrade", locked("2.0.0"))
    disk = change("acme_disk.one", {"id": "one", "tier": "slow"}, {"id": "?", "tier": "fast"}, forcing=[["tier"]])
    (found,) = explain(write_plan(tmp_path, [disk]), "--config", repository.folder)["resources"]
    assert brief(found["origins"]) == [("provider_version", ".terraform.lock.hcl:2", "Upgrade", "likely")]


def test_a_changed_region_is_named_when_everything_has_vanished(tmp_path):
    def files(region):
        return {
            "main.tf": f'provider "aws" {{\n  region = "{region}"\n}}\nresource "aws_vpc" "net" {{\n  count = 3\n}}\n'
        }

    repository = Repository(tmp_path / "repo")
    repository.commit("Start", files("eu-west-1"))
    repository.commit("Relocate", files("eu-west-2"))
    made = [change(f"aws_vpc.net[{n}]", None, {"id": "?"}, ["create"]) for n in range(3)]
    gone = [change(f"aws_vpc.net[{n}]", {"id": f"vpc-{n}"}, None, ["delete"]) for n in range(3)]
    report = explain(write_plan(tmp_path, made, resource_drift=gone), "--config", repository.folder)
    assert report["warnings"][0].startswith("The refresh found none of 3 objects")
    assert brief(report["resources"][0]["origins"]) == [("edit", "main.tf:2", "Relocate", "likely")]
