"""An origin is only `likely` if the revision before it fits the state by an assumption, whatever was asked first."""

from itertools import permutations

import pytest
from origins.repository import Repository
from support import change, explain, write_plan

# The first revision sets neither `zone` nor `tier`. It fits the state only if the provider is what filled them in.
DISK = 'resource "acme_disk" "main" {\n%s}\n'
READER = 'resource "terraform_data" "%s" {\n  triggers_replace = "${acme_disk.main.zone}-%s"\n}\n'
APART = 'resource "terraform_data" "apart" {\n  triggers_replace = "%s"\n}\n'


def replaced(address, before, after):
    return change(address, {"id": "one", **before}, {"id": "?", **after}, forcing=[[name] for name in after])


def confidences(tmp_path, old, new, changes):
    """Each edited attribute, with every confidence that a change gives it as an origin."""
    repository = Repository(tmp_path / "repo")
    repository.commit("Start", {"main.tf": old})
    repository.commit("Edit", {"main.tf": new})
    report = explain(write_plan(tmp_path, changes), "--config", repository.folder)
    return {(each["subject"], each["confidence"]) for found in report["resources"] for each in found["origins"]}


def test_every_difference_of_an_instance_rests_on_its_assumptions(tmp_path):
    disk = replaced("acme_disk.main", {"zone": "a", "tier": "cold"}, {"zone": "b", "tier": "hot"})
    found = confidences(tmp_path, DISK % "", DISK % '  zone = "b"\n  tier = "hot"\n', [disk])
    assert found == {("acme_disk.main.zone", "likely"), ("acme_disk.main.tier", "likely")}


@pytest.mark.parametrize("order", list(permutations(["disk", "reader", "apart"])), ids="-".join)
def test_an_assumption_weakens_all_that_read_it_and_nothing_else(tmp_path, order):
    old = DISK % "" + READER % ("reader", "small") + APART % "small"
    new = DISK % '  zone = "b"\n' + READER % ("reader", "large") + APART % "large"
    changes = {
        "disk": replaced("acme_disk.main", {"zone": "a"}, {"zone": "b"}),
        "reader": replaced("terraform_data.reader", {"triggers_replace": "a-small"}, {"triggers_replace": "b-large"}),
        "apart": replaced("terraform_data.apart", {"triggers_replace": "small"}, {"triggers_replace": "large"}),
    }
    assert confidences(tmp_path, old, new, [changes[name] for name in order]) == {
        ("acme_disk.main.zone", "likely"),
        ("terraform_data.reader.triggers_replace", "likely"),
        ("terraform_data.apart.triggers_replace", "certain"),
    }
