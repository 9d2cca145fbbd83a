"""A cause that rests on a resemblance is never certain."""

from support import change, explain, write, write_plan


def answers(*arguments):
    return {(found["cause"], found["confidence"]) for found in explain(*arguments)["resources"]}


def destroy_and_create(old_address, old, new_address, new):
    return [
        change(old_address, old | {"id": "old"}, None, ["delete"]),
        change(new_address, None, new | {"id": "?"}, ["create"]),
    ]


def test_an_empty_object_added_to_a_document_may_mean_something(tmp_path):
    old, new = '{"from": [{"pod": "a"}]}', '{"from": [{"pod": "a", "namespaceSelector": {}}]}'
    policy = change("acme_policy.p", {"id": "1", "rules": old}, {"id": "1", "rules": new}, ["update"])
    assert ("equivalent", "certain") not in answers(write_plan(tmp_path, [policy]))


def test_two_volumes_of_one_size_may_be_two_objects(tmp_path):
    volume = {"availability_zone": "us-east-1a", "size": 100, "type": "gp3"}
    changes = destroy_and_create("aws_ebs_volume.old_db", volume, "aws_ebs_volume.build_cache", volume)
    assert ("renamed", "certain") not in answers(write_plan(tmp_path, changes))


def test_a_rename_with_a_differing_value_is_only_likely(tmp_path):
    shared = {"name": "orders", "zone": "a", "image": "debian-12"}
    changes = destroy_and_create("acme_vm.old", shared | {"size": 1}, "acme_vm.new", shared | {"size": 2})
    assert answers(write_plan(tmp_path, changes)) == {("renamed", "likely")}


def test_a_word_that_leaves_one_attribute_and_enters_another_may_be_chance(tmp_path):
    before = {"id": "1", "description": "production", "environment": None}
    after = {"id": "?", "description": None, "environment": "production"}
    plan = write_plan(tmp_path, [change("acme_vm.a", before, after, forcing=[["environment"]])])
    assert ("migration", "certain") not in answers(plan)


def test_a_previous_plan_that_was_never_applied_shows_no_api_default(tmp_path):
    write(tmp_path, {"main.tf": 'resource "acme_vm" "a" {\n  size = 2\n}\n'})
    before, after = {"id": "1", "size": 2, "kms_key": "key-1"}, {"id": "?", "size": 2, "kms_key": None}
    plan = write_plan(tmp_path, [change("acme_vm.a", before, after, forcing=[["kms_key"]])])
    assert ("remote_default", "certain") not in answers(plan, "--previous", plan)
