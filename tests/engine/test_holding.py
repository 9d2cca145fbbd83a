"""`hold`, judged by what the real engines plan with its arguments."""

import pytest
from engine.projects import data, verified
from support import Project, explain, flags, tftriage, write

CHANGING = 'triggers_replace = "v1"'
MODULE = (
    'variable "given" { default = "" }\n'
    + data("reader", CHANGING + "\ninput = var.given")
    + data("alone", CHANGING)
    + 'output "alone" { value = terraform_data.alone.id }\n'
    + 'output "reader" { value = terraform_data.reader.id }\n'
)
WEB = {
    "part/main.tf": MODULE,
    "main.tf": data("db", "count = 3\n" + CHANGING)
    + "locals { first = terraform_data.db[0].triggers_replace }\n"
    + data("by_local", CHANGING + "\ninput = local.first")
    + data("quiet", "depends_on = [terraform_data.db]")
    + data("past_quiet", CHANGING + "\ninput = terraform_data.quiet.id")
    + data("free", CHANGING + '\ninput = "terraform_data.db is only named here"')
    + 'module "fed" {\nsource = "./part"\ngiven = local.first\n}\n'
    + 'module "after" {\nsource = "./part"\ndepends_on = [terraform_data.db]\n}\n'
    + 'module "many" {\nsource = "./part"\nfor_each = toset(["a", "b c"])\ngiven = local.first\n}\n'
    + data("one_output", CHANGING + '\ninput = [module.fed.alone, module.many["a"].alone]')
    + data("whole_module", CHANGING + "\ninput = [for each in module.many : each.alone]")
    + 'data "terraform_remote_state" "other" {\nbackend = "local"\nconfig = { path = "other.tfstate" }\n'
    + "depends_on = [terraform_data.db]\n}\n"
    + data("by_data", CHANGING + "\ninput = data.terraform_remote_state.other.backend"),
    "other.tfstate": '{"version": 4, "serial": 1, "lineage": "x", "outputs": {}, "resources": []}',
}
MOVED = "moved {\nfrom = terraform_data.old\nto = terraform_data.new\n}\n"


@pytest.fixture(params=["terraform", "tofu"])
def either(request, providers, tmp_path):
    return Project(tmp_path / "infra", request.param)


def planned(project, before, after=None):
    project.apply(before)
    write(project.folder, {name: text.replace('"v1"', '"v2"') for name, text in (after or before).items()})
    return project.plan()


def held(project, *marks):
    """The report, once the engine has shown that its arguments give the predicted plan."""
    report = explain(*project.arguments, *flags(marks))
    assert project.plan(*report["engine_args"]) == report["predicted"]
    return report


def test_all_goes_ahead_that_does_not_depend_on_the_held_change(either):
    everything = planned(either, WEB)
    report = held(either, "hold:terraform_data.db[1]")
    assert set(report["predicted"]) == {
        "terraform_data.db[0]",
        "terraform_data.db[2]",
        "terraform_data.free",
        "terraform_data.one_output",
        "module.fed.terraform_data.alone",
        'module.many["a"].terraform_data.alone',
        'module.many["b c"].terraform_data.alone',
    }
    assert {*report["held"], *report["waiting"], *report["predicted"]} == set(everything)
    if either.engine == "tofu":
        assert report["engine_args"] == ["-exclude=terraform_data.db[1]"]


def test_a_resource_waits_for_what_its_provider_reads(providers, project):
    other = 'terraform {\nrequired_providers {\nterraform = { source = "terraform.io/builtin/terraform" }\n}\n}\n'
    source = (
        data("cluster", CHANGING)
        + 'provider "time" {}\nprovider "time" {\nalias = "inner"\n}\n'
        + 'module "app" {\nsource = "./app"\nproviders = { time = time.inner }\n}\n'
        + data("free", CHANGING)
    )
    planned(
        project, {"main.tf": source, "app/main.tf": other + 'resource "time_static" "x" { triggers = { v = "v1" } }'}
    )
    # No provider that works offline has a setting, so this one is added after the plan.
    text = (project.folder / "main.tf").read_text()
    assert explain(*project.arguments, "--mark", "hold:terraform_data.cluster")["waiting"] == []
    write(project.folder, {"main.tf": text.replace('"inner"', '"inner"\nhost = terraform_data.cluster.id')})
    assert explain(*project.arguments, "--mark", "hold:terraform_data.cluster")["waiting"] == [
        "module.app.time_static.x"
    ]


def test_a_removed_resource_waits_for_the_removed_one_that_used_it(either):
    free = data("free", CHANGING)
    gone = data("disk", "") + data("vm", "input = terraform_data.disk.id") + data("other", "")
    planned(either, {"main.tf": free + gone}, {"main.tf": free})
    assert held(either, "hold:terraform_data.vm")["waiting"] == ["terraform_data.disk"]


def test_a_destroy_plan_keeps_what_the_held_object_needs(project):
    chain = data("net", "") + data("db", "input = terraform_data.net.id") + data("app", "input = terraform_data.db.id")
    project.apply({"main.tf": chain}).plan("-destroy")
    assert verified(project, "hold:terraform_data.db") == {"terraform_data.app": "delete"}


def test_a_pending_move_goes_ahead_with_both_its_ends(either):
    others = data("db", CHANGING) + data("free", CHANGING)
    planned(either, {"main.tf": others + data("old", "")}, {"main.tf": others + data("new", "") + MOVED})
    assert held(either, "hold:terraform_data.db")["predicted"] == {"terraform_data.free": "replace"}


def test_a_move_that_would_have_to_wait_is_refused_until_it_is_recorded(either):
    others, body = data("db", CHANGING) + data("free", CHANGING), "depends_on = [terraform_data.db]"
    planned(either, {"main.tf": others + data("old", body)}, {"main.tf": others + data("new", body) + MOVED})
    result = tftriage("explain", *either.arguments, "--mark", "hold:terraform_data.db")
    assert result.code == 2 and "pending move to terraform_data.new" in result.err and "-refresh-only" in result.err
    either.run("apply", "-refresh-only", "-auto-approve")
    either.plan()
    assert held(either, "hold:terraform_data.db")["predicted"] == {"terraform_data.free": "replace"}


def test_verify_proves_a_hold_beside_a_move(either):
    others = data("db", CHANGING) + data("free", CHANGING)
    planned(either, {"main.tf": others + data("old", "")}, {"main.tf": others + data("new", "")})
    marks = "hold:terraform_data.db", "move:terraform_data.old:terraform_data.new"
    assert verified(either, *marks) == {"terraform_data.free": "replace"}


def test_verify_puts_its_targets_in_place_of_the_plans_own(either):
    planned(either, {"main.tf": data("db", CHANGING) + data("free", CHANGING) + data("outside", CHANGING)})
    own = ["-target=terraform_data.db", "-target", "terraform_data.free"]
    either.plan(*own)
    result = tftriage(
        "verify", *either.arguments, "--engine", either.engine, "--mark", "hold:terraform_data.db", "--", *own
    )
    assert "The engine agrees with the prediction." in result.out and "2 replace → 1 replace" in result.out


def test_a_whole_module_moves_beside_a_hold(project):
    files = {"part/main.tf": data("one", "count = 2") + data("other", "")}
    source = data("db", CHANGING) + 'module "old" {\nsource = "./part"\n}\n'
    project.apply(files | {"main.tf": source})
    write(project.folder, {"main.tf": source.replace("old", "new").replace("v1", "v2")})
    project.run("init")
    project.plan()
    assert verified(project, "hold:terraform_data.db", "move:module.old:module.new") == {}
