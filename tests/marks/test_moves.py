"""Moves of modules and whole resources, renames across types, and objects with no id."""

import json

import pytest
from engine.projects import data, first_fix, verified
from support import SECRET, Case, by_address, change, explain, flags, tftriage, write, write_plan

from tftriage.common.errors import TriageError
from tftriage.loading.inputs import Inputs
from tftriage.marks.kinds.table import parse_mark
from tftriage.session.session import Session
from tftriage.state.apply import apply_edits
from tftriage.state.edits_file import read_edits

VMS = 'for_each = toset(["a", "b"])\ntriggers_replace = "${var.name}-${each.key}"'
WEB = 'variable "name" {}\n' + data("vm", VMS) + data("lb", "triggers_replace = var.name")
EACH = 'for_each = toset(["x", "y"])\nname = each.key'


def call(label, body='name = "x"', source="./web"):
    return f'module "{label}" {{\nsource = "{source}"\n{body}\n}}\n'


def refactor(project, before, after, web_after=WEB):
    project.apply({"main.tf": before, "web/main.tf": WEB, "site/main.tf": call("web", source="../web")})
    write(project.folder, {"main.tf": after, "web/main.tf": web_after})
    project.run("init")
    return project.plan()


def first_marks(arguments, address):
    return by_address(explain(*arguments))[address]["suggestions"][0]["marks"]


def blocks(project):
    return (project.folder / "main.tf").read_text().count("moved {")


@pytest.mark.parametrize(
    "text",
    [
        "move:module.a:module.b",
        'move:module.a[0].module.b:module.c["x:y"]',
        'move:module.a["k:module.z"]:module.b.module.c',
        "move:module.a.a_b.c:a_b.d",
    ],
)
def test_a_mark_reads_back_as_it_is_written(text):
    assert str(parse_mark(text)) == text


@pytest.mark.parametrize(
    "text", ["move:module.a:a_b.c", "move:a_b.c:module.a", "move:module.a", "move:module.a:module.b.", "pin:module.a"]
)
def test_a_module_moves_only_to_a_module(text):
    with pytest.raises(TriageError, match="is not a mark"):
        parse_mark(text)


REFACTORINGS = {
    "renamed call": (call("a", EACH), call("b", EACH), ["move:module.a:module.b"]),
    "calls folded into for_each": (
        call("x") + call("y", 'name = "y"'),
        call("all", EACH),
        ['move:module.x:module.all["x"]', 'move:module.y:module.all["y"]'],
    ),
    "call gains count": (call("a"), call("a", 'count = 1\nname = "x"'), ["move:module.a:module.a[0]"]),
    "call is nested": (call("web"), call("site", "", "./site"), ["move:module.web:module.site.module.web"]),
    "module is inlined": (
        call("a"),
        WEB.replace("{}", '{ default = "x" }', 1),
        ["move:module.a.terraform_data.lb:terraform_data.lb", "move:module.a.terraform_data.vm:terraform_data.vm"],
    ),
}


@pytest.mark.parametrize(("before", "after", "expected"), REFACTORINGS.values(), ids=REFACTORINGS)
def test_the_widest_move_is_suggested_and_leaves_nothing_to_do(project, before, after, expected):
    gone = next(address for address, action in refactor(project, before, after).items() if action == "delete")
    suggestions = by_address(explain(*project.arguments))[gone]["suggestions"]
    assert expected in [sorted(each["marks"]) for each in suggestions]
    assert set(suggestions[0]["marks"]) <= set(expected)
    assert explain(*project.arguments, *flags(expected))["predicted"] == {}
    bundle = project.fix(*expected)
    assert project.plan() == {}
    assert blocks(project) == len(expected) and not (bundle / "state-edits.json").exists()


def test_a_module_whose_contents_were_renamed_too_is_moved_in_parts(project):
    refactor(project, call("a"), call("b"), WEB.replace('"vm"', '"server"'))
    marks = first_marks(project.arguments, 'module.a.terraform_data.vm["a"]')
    assert marks == [
        "move:module.a.terraform_data.lb:module.b.terraform_data.lb",
        "move:module.a.terraform_data.vm:module.b.terraform_data.server",
    ]
    project.fix(*marks)
    assert project.plan() == {}


def test_a_whole_resource_moves_with_the_renamed_one_that_it_reads(project):
    def pair(user, key):
        reader = f"for_each = terraform_data.{user}\ntriggers_replace = each.value.id"
        return data(user, 'for_each = toset(["a", "b"])\ntriggers_replace = each.key') + data(key, reader)

    refactor(project, pair("user", "key"), pair("person", "token"))
    assert first_fix(project, 'terraform_data.key["a"]') == {}
    assert blocks(project) == 2


@pytest.mark.parametrize(
    ("after", "web", "marks"),
    [
        (call("b"), WEB, ["move:module.a:module.c", "move:module.c:module.b"]),
        (call("b"), WEB.replace('"lb" {', '"lb" {\ncount = 1'), ["move:module.a:module.b"]),
        (
            call("b"),
            WEB.replace('"lb"', '"front"'),
            ["move:module.a:module.b", "move:module.b.terraform_data.lb:module.b.terraform_data.front"],
        ),
    ],
    ids=["chained", "count is added too", "and one of its objects"],
)
def test_what_one_block_cannot_do_is_done_in_the_state(project, after, web, marks):
    refactor(project, call("a"), after, web)
    assert explain(*project.arguments, *flags(marks))["predicted"] == {}
    project.fix(*marks)
    assert project.plan() == {} and blocks(project) == 0


def test_a_module_that_is_still_declared_is_moved_in_the_state(project):
    refactor(project, call("a"), call("a", 'name = "z"') + call("b"))
    assert set(verified(project, "move:module.a:module.b").values()) == {"create"}


def test_a_module_joins_one_that_has_objects_in_the_state(project):
    write(project.folder, {"lb/main.tf": 'variable "name" {}\n' + data("extra", "")})
    refactor(project, call("a") + call("b", source="./lb"), call("b"), WEB + data("extra", ""))
    assert verified(project, "move:module.a:module.b") == {}


def test_the_new_modules_own_moved_blocks_take_over(project):
    inner = "moved {\nfrom = terraform_data.lb\nto = terraform_data.front\n}\n"
    refactor(project, call("a"), call("b"), WEB.replace('"lb"', '"front"') + inner)
    assert first_marks(project.arguments, "module.a.terraform_data.lb") == ["move:module.a:module.b"]
    assert first_fix(project, "module.a.terraform_data.lb") == {}


def test_a_second_block_to_one_target_is_not_written(project):
    older = "moved {\nfrom = module.older\nto = module.b\n}\n"
    refactor(project, call("a"), call("b") + older)
    assert verified(project, "move:module.a:module.b") == {}


def test_a_module_with_a_data_source_moves_while_another_change_is_held(project):
    lookup = 'data "terraform_remote_state" "other" {\nbackend = "local"\nconfig = { path = "other.json" }\n}\n'
    other = json.dumps({"version": 4, "terraform_version": "1.0.0", "serial": 1, "lineage": "x", "outputs": {}})
    project.apply({"main.tf": call("a") + data("db", ""), "web/main.tf": WEB + lookup, "other.json": other})
    write(project.folder, {"main.tf": call("b") + data("db", "triggers_replace = 1")})
    project.run("init")
    project.plan()
    assert verified(project, "move:module.a:module.b", "hold:terraform_data.db") == {}


def renamed_module(folder, suffix="", **more):
    changes = []
    for name in ("one", "two"):
        changes.append(change(f"module.a.a_b.{name}", {"id": name + suffix, "name": name}, None, ["delete"]))
        changes.append(change(f"module.b.a_b.{name}", None, {"id": "?", "name": name}, ["create"]))
    return write_plan(folder, changes, **more)


def test_an_engine_with_no_moved_block_gets_state_moves(tmp_path):
    plan = renamed_module(tmp_path, terraform_version="0.14.11")
    write(
        tmp_path, {"infra/main.tf": call("b"), "infra/web/main.tf": 'resource "a_b" "one" {}\nresource "a_b" "two" {}'}
    )
    result = tftriage("export", plan, "--config", "infra", "--out", "fix", "--mark", "move:module.a:module.b")
    assert result.code == 0, result.err
    assert list(map(str, read_edits(tmp_path / "fix").edits)) == [
        "move module.a.a_b.one to module.b.a_b.one",
        "move module.a.a_b.two to module.b.a_b.two",
    ]


@pytest.mark.parametrize(
    ("complete", "expected"),
    [
        (True, ["move:module.a:module.b"]),
        (False, ["move:module.a.a_b.one:module.b.a_b.one", "move:module.a.a_b.two:module.b.a_b.two"]),
    ],
)
def test_with_no_source_a_module_is_moved_whole_only_if_the_plan_lists_everything(tmp_path, complete, expected):
    assert first_marks([renamed_module(tmp_path, complete=complete)], "module.a.a_b.one") == expected


def test_a_module_with_no_objects_is_refused(tmp_path):
    result = tftriage("explain", renamed_module(tmp_path), "--mark", "move:module.typo:module.b")
    assert result.code == 2 and "no object in that module" in result.err


def test_a_modules_move_is_journalled_shown_on_its_objects_and_goes_stale(tmp_path):
    inputs = Inputs(renamed_module(tmp_path), journal=tmp_path / "j", author="ana")
    Session(inputs).mark_from_text(["move:module.a:module.b"])
    marks = Session(inputs).units[0].marks
    (decision,) = marks.decisions_on([parse_mark("accept:module.a.a_b.two").address])
    assert str(decision.mark) == "move:module.a:module.b" and marks.prediction.remaining() == {}
    renamed_module(tmp_path, suffix="-again")
    assert Session(inputs).units[0].marks.stale_count == 1


def test_a_modules_move_conflicts_with_someone_elses_mark_inside_it(tmp_path):
    ana, ben = (Session(Inputs(renamed_module(tmp_path), journal=tmp_path / "j", author=name)) for name in "ab")
    ana.mark_from_text(["move:module.a:module.b"])
    ben.mark_from_text(["accept:module.a.a_b.one"])
    assert ben.units[0].marks.count == 0 and "conflicts with" in ben.units[0].marks.warnings()[0]


CLAIM, NEW_CLAIM = "kubernetes_persistent_volume_claim.uploads", "kubernetes_persistent_volume_claim_v1.uploads"


def test_a_rename_across_types_is_forgotten_and_imported(tmp_path):
    arguments = Case("k8s-move-to-v1-types").arguments()
    suggestions = by_address(explain(*arguments))[CLAIM]["suggestions"]
    assert suggestions[0]["marks"] == [f"forget:{CLAIM}", f"reimport:{NEW_CLAIM}"]
    assert not any(mark.startswith("move") for each in suggestions for mark in each["marks"])
    assert not any("nothing to manage it" in warning for warning in suggestions[0]["warnings"])
    assert suggestions[0]["saves"] == 0  # what the import brings back is not known
    assert tftriage("export", *arguments, "--out", "fix", *flags(suggestions[0]["marks"])).code == 0
    patch = (tmp_path / "fix/config.patch").read_text()
    assert f"from = {CLAIM}" in patch and 'id = "legacy/uploads"' in patch and "+moved {" not in patch


def test_importing_an_object_that_is_still_destroyed_warns():
    report = explain(*Case("k8s-move-to-v1-types").arguments(), "--mark", f"reimport:{NEW_CLAIM}:legacy/uploads")
    assert any("is still destroyed" in warning for warning in report["warnings"])


def test_manifests_are_recognised_in_the_state_without_an_id(tmp_path):
    case = Case("k8s-manifest-yaml-bundle")
    assert tftriage("export", *case.arguments(), "--out", "fix", *flags(case.truth["fixes"][0]["marks"])).code == 0
    edits = read_edits(tmp_path / "fix").edits
    state = json.loads((case.folder / "terraform.tfstate").read_text())
    assert apply_edits(state, edits, None) == edits
    assert apply_edits(state, edits, None) == []
    (bundle,) = (each for each in state["resources"] if each["name"] == "bundle")
    assert [each["index_key"] for each in bundle["instances"]] == [0, 1]


@pytest.mark.parametrize("specs", [[{"password": SECRET + n} for n in "12"], [{"size": 1}] * 2], ids=["secret", "same"])
def test_a_structure_with_a_short_secret_or_a_twin_identifies_nothing(tmp_path, specs):
    changes = [change(f"a_b.c[{n}]", {"spec": spec}, None, ["delete"]) for n, spec in enumerate(specs)]
    result = tftriage("explain", write_plan(tmp_path, changes), *flags(["forget:a_b.c[0]", "move:a_b.c[1]:a_b.c[0]"]))
    assert result.code == 2 and "cannot be checked" in result.err and "--state" not in result.err


@pytest.mark.parametrize(("count", "is_repeated"), [(50, True), (51, False)])
def test_the_json_report_lists_a_large_shared_fix_once(tmp_path, count, is_repeated):
    changes = []
    for n in range(count):
        values = {"triggers": {"name": f"user-{n}"}}
        changes.append(change(f"null_resource.user[{n}]", values | {"id": str(n)}, None, ["delete"]))
        changes.append(change(f'null_resource.user["{n}"]', None, values | {"id": "?"}, ["create"]))
    plan = write_plan(tmp_path, changes)
    first, *_, last = (each["suggestions"][0] for each in explain(plan)["resources"])
    assert len(first["marks"]) == count and last["title"] == first["title"]
    assert last["marks"] == (first["marks"] if is_repeated else [])
    assert last.get("listed_under") == (None if is_repeated else "null_resource.user[0]")
    (alone,) = explain(plan, "--address", "null_resource.user[7]")["resources"]
    assert alone["suggestions"][0] == first
