"""Which deletions and creations are one object."""

import pytest
from support import by_address, change, explain, tftriage, write_plan


def gone(address, **values):
    return change(address, values | {"id": f"id of {address}"}, None, ["delete"])


def new(address, **values):
    return change(address, None, values | {"id": "?"}, ["create"])


def deletions(folder, *changes):
    """For each deletion, its cause and confidence, and the address that it is said to be created as."""
    found = {}
    for address, each in by_address(explain(write_plan(folder, list(changes)))).items():
        if each["action"] == "delete":
            partner = each["explanation"].partition(" is created as ")[2].removesuffix(".")
            found[address] = partner or (each["cause"], each["confidence"])
    return found


def test_one_name_is_one_object_whatever_else_differs(tmp_path):
    old = gone("acme_bucket.a", bucket="logs", size=1, tier="cold", tags={"Name": "old"})
    now = new("acme_bucket.b", bucket="logs", size=2, tier="hot", tags={"Name": "new", "Team": "web"})
    assert deletions(tmp_path, old, now) == {"acme_bucket.a": "acme_bucket.b"}


def test_a_name_may_be_called_after_its_type(tmp_path):
    old = gone("acme_metric_alarm.a", alarm_name="cpu", period=1, unit="s")
    now = new("acme_metric_alarm.b", alarm_name="cpu", period=2, unit="ms")
    assert deletions(tmp_path, old, now) == {"acme_metric_alarm.a": "acme_metric_alarm.b"}


@pytest.mark.parametrize(
    ("kind", "old", "now"),
    [
        ("acme_bucket", {"bucket": "logs", "tier": "hot"}, {"bucket": "data", "tier": "hot"}),
        ("acme_dns_record", {"name": "www", "type": "A"}, {"name": "www", "type": "TXT"}),
        (
            "acme_app",
            {"metadata": [{"name": "web", "namespace": "a"}]},
            {"metadata": [{"name": "web", "namespace": "b"}]},
        ),
    ],
)
def test_another_name_or_scope_is_another_object(tmp_path, kind, old, now):
    assert deletions(tmp_path, gone(f"{kind}.a", **old), new(f"{kind}.b", **now)) == {
        f"{kind}.a": ("removed", "certain")
    }


@pytest.mark.parametrize(
    ("old", "now"),
    [("kubernetes_secret", "kubernetes_secret_v1"), ("acme_x_v2beta2", "acme_x_v2"), ("aws_alb", "aws_lb")],
)
def test_an_object_may_move_to_another_type_of_its_family(tmp_path, old, now):
    assert deletions(tmp_path, gone(f"{old}.a", name="web"), new(f"{now}.a", name="web")) == {f"{old}.a": f"{now}.a"}


def test_one_name_in_two_unrelated_types_is_two_objects(tmp_path):
    found = deletions(tmp_path, gone("acme_secret.a", name="web"), new("acme_service.a", name="web"))
    assert found == {"acme_secret.a": ("removed", "certain")}


@pytest.mark.parametrize(
    ("old", "now", "tag"),
    [
        ("acme_vm.a[0]", 'acme_vm.a["x"]', "front"),
        ("module.m[0].acme_vm.a", 'module.m["x"].acme_vm.a', "front"),
        ("acme_vm.a", "acme_vm.b", "shop-web-1"),
        ("acme_vm.a", "module.m.acme_vm.a", "front"),
    ],
)
def test_an_object_with_no_name_may_change_its_name_tag(tmp_path, old, now, tag):
    changes = gone(old, image="debian", tags={"Name": "shop-web"}), new(now, image="debian", tags={"Name": tag})
    assert deletions(tmp_path, *changes) == {old: now}


def test_a_removal_beside_a_lookalike_is_not_certain(tmp_path):
    changes = (
        gone("acme_vm.a", image="debian", tags={"Name": "db"}),
        new("acme_vm.b", image="debian", tags={"Name": "x"}),
    )
    assert deletions(tmp_path, *changes) == {"acme_vm.a": ("removed", "likely")}


def test_modules_folded_into_for_each_are_paired_with_all_that_they_hold(tmp_path):
    changes, expected = [], {}
    for name in ("assets", "uploads"):
        old, now = f"module.{name}", f'module.bucket["{name}"]'
        changes += [
            gone(f"{old}.acme_bucket.this", bucket=name),
            new(f"{now}.acme_bucket.this", bucket=name, tags={"Stage": "prod", "Team": "web"}),
        ]
        for follower in ("acme_versioning.this[0]", "module.inner.acme_lock.this"):
            changes += [gone(f"{old}.{follower}", bucket=name, on=True), new(f"{now}.{follower}", bucket="?", on=True)]
            expected[f"{old}.{follower}"] = f"{now}.{follower}"
        expected[f"{old}.acme_bucket.this"] = f"{now}.acme_bucket.this"
    assert deletions(tmp_path, *changes) == expected


def test_a_moved_module_does_not_make_one_object_of_two_names(tmp_path):
    found = deletions(
        tmp_path,
        gone("module.a.acme_bucket.this", bucket="logs"),
        new("module.b.acme_bucket.this", bucket="logs"),
        gone("module.a.acme_queue.this", name="a-queue"),
        new("module.b.acme_queue.this", name="b-queue"),
    )
    assert found["module.a.acme_queue.this"] == ("removed", "certain")


def moved(count, source, target, start=0):
    numbers = range(start, start + count)
    halves = ((gone, source), (new, target))
    return [half(f"{module}acme_queue.q{n}", name=f"queue-{n}") for half, module in halves for n in numbers]


@pytest.mark.parametrize(
    ("source", "target", "title"),
    [
        ("", "module.m.", "from the root module to module.m"),
        ("module.m.", "", "from module.m to the root module"),
        ("module.a.", "module.a.module.b.", "from module.a to module.a.module.b"),
        ("module.m.", "module.m[0].", "instances of module.m"),
    ],
)
def test_what_moves_between_two_modules_is_one_cause_with_one_fix(tmp_path, source, target, title):
    plan = write_plan(tmp_path, moved(14, source, target))
    report = explain(plan)
    assert [(each["title"], len(each["resources"])) for each in report["groups"]] == [(title, 28)]
    firsts = [each["suggestions"][0] for each in report["resources"]]
    assert {(each["saves"], bool(each["lines"])) for each in firsts} == {(14, True)}
    for form in ("text", "markdown"):
        assert title in tftriage("explain", plan, "--format", form).out
    assert "\nNew\n" not in tftriage("explain", plan).out


def test_what_moves_to_other_modules_or_alone_stays_apart(tmp_path):
    changes = [*moved(2, "", "module.a."), *moved(2, "", "module.b.", start=2), *moved(1, "", "module.c.", start=4)]
    assert [each["title"] for each in explain(write_plan(tmp_path, changes))["groups"]] == [
        "from the root module to module.a",
        "from the root module to module.b",
        "renamed acme_queue.q4",
    ]
