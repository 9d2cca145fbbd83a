"""Where a stop is all that saves an object's data, the way past it starts with a backup."""

import pytest
from apply.logs import applied, creating, destroyed, destroying, error, plan
from apply.planned import deleted, unchanged, unit_of
from support import change, explain, write_plan

from tftriage.apply.forecast import ApplyForecast

BACKUP = "A destroy loses any data in it. Back it up first."
TABLE = {"id": "orders", "name": "orders", "hash_key": "a", "deletion_protection_enabled": True}
GROUP = {"id": "logs", "name": "logs", "kms_key_id": "a"}


def remedies(tmp_path, *changes):
    return [stop["remedy"] for stop in explain(write_plan(tmp_path, list(changes)))["apply"]["stops"]]


def test_protection_is_lifted_only_after_a_backup(tmp_path):
    [remedy] = remedies(tmp_path, change("aws_dynamodb_table.a", TABLE, None, ["delete"]))
    assert remedy.startswith(BACKUP) and "deletion_protection_enabled = false" in remedy


def test_an_object_with_no_data_needs_no_backup(tmp_path):
    balancer = {"id": "web", "name": "web", "enable_deletion_protection": True}
    [remedy] = remedies(tmp_path, change("aws_lb.a", balancer, None, ["delete"]))
    assert remedy.startswith("To go ahead")


def test_an_object_that_is_left_in_place_needs_no_backup(tmp_path):
    old = GROUP | {"skip_destroy": True}
    replaced = change("aws_cloudwatch_log_group.a", old, old | {"id": "?", "kms_key_id": "b"}, forcing=[["kms_key_id"]])
    assert remedies(tmp_path, replaced) == ["To go ahead, give it another name."]


def test_a_move_to_the_address_that_takes_the_name_needs_no_backup(tmp_path):
    leaving = change("aws_cloudwatch_log_group.a", GROUP, None, ["delete"])
    other = GROUP | {"id": "other", "name": "other"}
    renamed = change("aws_cloudwatch_log_group.b", other, GROUP | {"id": "?"}, forcing=[["name"]])
    assert remedies(tmp_path, leaving, renamed) == ["If it is the same object, move it to the new address."]


@pytest.mark.parametrize(
    ("action", "log", "is_backed_up"),
    [
        ("replaced first", creating("aws_eks_cluster.a") + error("it already exists", "aws_eks_cluster.a"), True),
        ("replaced", destroying("aws_eks_cluster.a") + error("ResourceInUseException: Cluster has nodegroups"), True),
        ("replaced", destroying("aws_eks_cluster.a") + error("context deadline exceeded"), False),
    ],
)
def test_after_a_failed_apply_the_object_that_survived_is_backed_up(tmp_path, action, log, is_backed_up):
    text = plan(("aws_eks_cluster.a", action, '  name = "app"', '~ role_arn = "a" -> "b" # forces replacement')) + log
    [stop] = applied(tmp_path, text)["stops"]
    assert stop["remedy"].startswith(BACKUP) is is_backed_up


def test_an_update_that_is_stopped_needs_no_backup(tmp_path):
    account = {"id": "/subscriptions/1/resourceGroups/a/providers/Microsoft.Storage/storageAccounts/b", "name": "b"}
    lock = {"id": "lock", "scope": account["id"], "lock_level": "ReadOnly"}
    updated = change("azurerm_storage_account.a", account, account | {"access_tier": "Cool"}, ["update"])
    stays = change("azurerm_management_lock.a", lock, lock, ["no-op"])
    assert remedies(tmp_path, updated, stays) == ["To go ahead, remove the lock in an apply of its own."]


GROUP_ID = "/subscriptions/1/resourceGroups/shop"
BALANCER = deleted("aws_lb.a", {"id": "web", "name": "web", "enable_deletion_protection": True})


def volume(name):
    return deleted(f"aws_ebs_volume.{name}", {"id": f"vol-{name}"})


def remedy_of(*changes, **more):
    [stop] = ApplyForecast(unit_of(*changes, has_state=True, **more).explanation.scenarios.recorded).outcome().stops
    return stop.remedy


def test_a_type_that_is_not_classified_may_need_a_backup(tmp_path):
    text = plan(("acme_vault.a", "replaced", "~ size = 1 -> 2 # forces replacement"))
    [stop] = applied(tmp_path, text + destroying("acme_vault.a") + error("DependencyViolation: it is in use"))["stops"]
    assert stop["remedy"].startswith("tftriage does not know whether it holds data. If it does, back it up first.")


def test_a_container_is_backed_up_with_what_is_in_it():
    group = deleted("azurerm_resource_group.a", {"id": GROUP_ID, "name": "shop"})
    account = unchanged("azurerm_storage_account.b", {"id": f"{GROUP_ID}/b", "resource_group_name": "shop"})
    assert "any data in it, and that of azurerm_storage_account.b. Back it all up first." in remedy_of(group, account)


@pytest.mark.parametrize("stored", [{"aws_lb.a": ["aws_ebs_volume.b"]}, {"aws_ebs_volume.b": ["aws_lb.a"]}])
def test_data_that_is_destroyed_before_or_after_the_object_is_named(stored):
    remedy = remedy_of(BALANCER, volume("b"), volume("unrelated"), stored=stored)
    assert remedy.startswith("The apply also destroys the data of aws_ebs_volume.b. Back that up before you go on. To")


def test_a_few_of_many_are_named_and_what_stays_in_place_is_not():
    kept = deleted("aws_cloudwatch_log_group.a", GROUP | {"skip_destroy": True})
    others = [kept, *map(volume, "bcdefgh")]
    remedy = remedy_of(BALANCER, *others, stored={"aws_lb.a": [each["address"] for each in others]})
    assert "of aws_ebs_volume.b, aws_ebs_volume.c, aws_ebs_volume.d and others." in remedy


@pytest.mark.parametrize("why", ["DependencyViolation: it is in use", "deletion protection is enabled"])
def test_after_a_failed_apply_the_data_that_it_held_up_is_named(tmp_path, why):
    text = plan(*((address, "destroyed") for address in ("aws_lb.a", "aws_ebs_volume.b", "aws_ebs_volume.gone")))
    log = destroyed("aws_ebs_volume.gone") + destroying("aws_lb.a") + error(why)
    [stop] = applied(tmp_path, text + log)["stops"]
    assert stop["remedy"].startswith("The apply also destroys the data of aws_ebs_volume.b. ")


def test_an_object_is_not_named_among_the_others(tmp_path):
    text = plan(
        ("aws_eks_cluster.a", "replaced first", '  name = "app"', '~ role_arn = "a" -> "b" # forces replacement')
    )
    [stop] = applied(tmp_path, text + creating("aws_eks_cluster.a") + error("it already exists", "aws_eks_cluster.a"))[
        "stops"
    ]
    assert "also destroys" not in stop["remedy"]
