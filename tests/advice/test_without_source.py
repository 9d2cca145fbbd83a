"""Advice for a plan that comes with no source and no history: its suspects, and the lines to paste."""

from pathlib import Path

import pytest
from causes.test_sparse_text import UNKNOWN, answer, entry, paste, paths
from support import by_address, change, explain, tftriage, write, write_plan

FORCES = " # forces replacement"


def first(found):
    return found["suggestions"][0]


def kinds(found):
    return {mark.partition(":")[0] for mark in first(found)["marks"]}


def replaced(address, *lines, **more):
    return entry(address, *lines, is_replaced=True, **more)


def cut(text):
    Path("paste").write_text(text)
    return explain("paste")["resources"][-1]


@pytest.mark.parametrize(
    ("line", "named", "left_out"),
    [
        ('~ name = "shop-a" -> "shop-b"' + FORCES, ["probably edited"], ["default", "outside"]),
        ('~ tier = "basic" -> "STANDARD"' + FORCES, ["an edit", "new default"], ["outside"]),
        (f'~ zones = [{FORCES}\n  "a",\n- "b",\n]', ["an edit", "the API sets"], ["default", "outside"]),
        ('~ title = "old words" -> "new words"', ["an edit", "outside Terraform"], ["default", "API"]),
        ("+ retries = 3", ["an edit", "new default", "does not read back"], ["API"]),
    ],
)
def test_only_the_causes_that_fit_are_named(line, named, left_out):
    text = tftriage("explain", paste(entry("acme_thing.a", line, is_replaced=FORCES in line))).out
    sentence = " ".join(text[text.index("because") : text.index("Likely")].split())
    assert [words for words in named if words not in sentence] == []
    assert [words for words in ["gives a new value", *left_out] if words in sentence] == []


def test_the_check_for_an_edit_searches_for_the_value_that_goes():
    found = answer(replaced("acme_thing.a", '~ name = "shop-a" -> "shop-b"' + FORCES))
    assert first(found)["steps"] == ["To look for an edit, run: git diff HEAD; git log -p -G shop-a"]


def test_a_pin_is_shown_as_the_lines_to_paste():
    body = "~ disk {", '    ~ kind = "ssd" -> "hdd"' + FORCES, "  }"
    found = answer(replaced("acme_thing.a", *body))
    assert first(found)["lines"] == ['# In resource "acme_thing" "a":', "disk {", '  kind = "ssd"', "}"]
    for form in ("text", "markdown"):
        report = tftriage("explain", "paste", "--format", form).out
        assert 'kind = "ssd"' in report
        assert "cannot be written" not in report


def test_the_lines_for_a_key_that_arrives_remove_it():
    found = answer(
        entry("acme_thing.a", "~ labels = {", '    + "team" = "x y"', "# (2 unchanged elements hidden)", "}")
    )
    pin = next(each for each in found["suggestions"] if each["marks"][0].startswith("pin"))
    assert "  # Remove team." in pin["lines"]


@pytest.mark.parametrize("old", ["prod-***-db", "0" * 39 + "a", "xxxxxx-db"])
def test_a_masked_value_or_a_digest_is_never_given_to_paste(old):
    found = answer(replaced("acme_thing.a", f'~ script = "{old}" -> "other"' + FORCES))
    assert old not in str([(each.get("lines"), each["steps"]) for each in found["suggestions"]])


def test_a_secret_is_never_given_to_paste_or_to_search_for():
    marked = {"before_sensitive": {"code": True}, "after_sensitive": {"code": True}}
    secret = change("acme_thing.a", {"code": "canary-old"}, {"code": "canary-new"}, forcing=[["code"]])
    secret["change"].update(marked)
    (found,) = explain(write_plan(Path("."), [secret]))["resources"]
    assert first(found)["lines"]
    assert "canary" not in str(found)


def test_with_the_source_there_is_a_patch_and_nothing_to_paste():
    write(Path("infra"), {"main.tf": 'resource "acme_thing" "a" {\n  name = "shop-b"\n}\n'})
    text = paste(replaced("acme_thing.a", '~ name = "shop-a" -> "shop-b"' + FORCES))
    (found,) = explain(text, "--config", "infra")["resources"]
    assert [each for each in found["suggestions"] if "lines" in each] == []


def test_a_rename_is_shown_as_a_moved_block():
    gone = '  # aws_s3_bucket.a will be destroyed\n  - resource "aws_s3_bucket" "a" {\n- bucket = "shop" -> null\n}\n'
    come = '  # aws_s3_bucket.b will be created\n  + resource "aws_s3_bucket" "b" {\n+ bucket = "shop"\n}\n'
    found = by_address(explain(paste(gone, come)))["aws_s3_bucket.a"]
    assert first(found)["lines"] == ["moved {", "  from = aws_s3_bucket.a", "  to   = aws_s3_bucket.b", "}"]


@pytest.mark.parametrize(
    ("address", "line", "kind"),
    [
        ("acme_thing.a", '- owner = "robot" -> null', "pin"),
        ("acme_thing.a", "+ retries = 3", "ignore"),
        ("aws_ecs_service.a", "~ desired_count = 7 -> 2", "ignore"),
        ("aws_ecs_service.a", '~ task_definition = "api:41" -> "api:12"', "ignore"),
        ("aws_ecs_service.a", '~ task_definition = "api:41" -> "api:42"', "accept"),
        ("acme_thing.a", '~ title = "old words" -> "new words"', "accept"),
    ],
)
def test_accepting_leads_only_if_the_change_will_not_return(address, line, kind):
    assert kinds(answer(entry(address, line))) == {kind}


def test_an_edit_beside_a_value_that_returns_is_not_ignored_with_it():
    found = answer(entry("acme_thing.a", '- owner = "robot" -> null', '~ title = "old words" -> "new words"'))
    assert kinds(found) == {"accept"}


def test_a_pasted_ignore_says_what_it_costs():
    found = answer(entry("acme_thing.a", "+ retries = 3"))
    assert first(found)["warnings"] == ["Later edits of retries will be ignored too."]


def test_a_status_that_the_provider_computes_gets_no_pin_and_no_ignore():
    found = answer(entry("helm_release.a", '~ status = "failed" -> "deployed"'))
    assert "helm history" in first(found)["steps"][0]
    assert [mark for each in found["suggestions"] for mark in each["marks"] if "status" in mark] == []


def test_a_value_that_a_data_source_has_just_found_is_traced_to_it():
    log = "data.acme_image.latest: Read complete after 0s [id=img-new]\n\n"
    found = answer(log, replaced("acme_server.a", '~ image = "img-old" -> "img-new"' + FORCES))
    assert "data.acme_image.latest has just found" in tftriage("explain", "paste").out
    assert kinds(found) == {"ignore"}


@pytest.mark.parametrize(("attribute", "cause"), [("network_name", "upstream"), ("description", "config")])
def test_a_known_value_follows_the_object_that_it_names(attribute, cause):
    parent = replaced("acme_network.a", '~ name = "net-old" -> "net-new"' + FORCES)
    found = answer(parent, replaced("acme_subnet.b", f'~ {attribute} = "net-old" -> "net-new"' + FORCES))
    assert found["cause"] == cause


def test_a_list_that_is_cut_off_is_not_read_as_emptied():
    found = cut(
        '  # acme_vm.a must be replaced\n-/+ resource "acme_vm" "a" {\n      ~ addresses = [\n          - "a",\n'
    )
    assert (found["cause"], first(found)["title"]) == ("unknown", "Get the whole plan before you apply")
    assert "because of a difference that is missing" in " ".join(tftriage("explain", "paste").out.split())


def test_a_line_that_a_masker_rewrote_is_no_difference():
    found = answer(entry("acme_thing.a", "- password=(sensitive value)", '~ title = "old words" -> "new words"'))
    assert paths(found) == ["title"]


def test_a_value_that_is_written_over_is_not_compared():
    found = answer(replaced("acme_thing.a", '~ name = "REDACTED" -> "redacted"' + FORCES, f'~ id = "1" -> {UNKNOWN}'))
    assert found["cause"] == "unknown"


def test_an_import_that_is_then_destroyed_is_named():
    remark = '  # (imported from "a1")\n  # Warning: this will destroy the imported resource\n'
    text = paste(replaced("acme_thing.a", '~ name = "a" -> "b"' + FORCES, remark=remark))
    assert "imports the object, and then destroys it" in " ".join(tftriage("explain", text).out.split())


def test_a_block_with_only_false_in_it_is_removed_and_not_accepted():
    found = answer(entry("acme_thing.a", "+ tenants {", "    + allowed = false", "  }"))
    assert first(found)["title"] == "Remove tenants, which the object does not have"


def test_an_edit_of_what_a_server_takes_at_its_first_boot_says_that_the_server_keeps_the_old():
    found = answer(replaced("hcloud_server.a", '~ user_data = "one" -> "two"' + FORCES))
    assert kinds(found) == {"ignore"}
    assert "keeps its old keys and script" in first(found)["steps"][0]


def test_the_object_of_a_manifest_gets_no_pin():
    lines = "~ object = {", '    - injected = "yes" -> null', "  }" + FORCES
    found = answer(replaced("kubernetes_manifest.a", *lines))
    assert first(found)["title"] == "List the field in computed_fields"
    assert [mark for each in found["suggestions"] for mark in each["marks"] if "object" in mark] == []


def test_values_that_the_provider_computes_are_predicted_to_go_with_the_real_difference():
    found = answer(entry("acme_thing.a", f'~ modified = "then" -> {UNKNOWN}', '- note = "" -> null'))
    assert "saves nothing" not in tftriage("explain", "paste").out
    assert kinds(found) == {"pin"}


def test_in_a_part_of_a_plan_an_unknown_reference_names_the_kind_of_object_to_look_for():
    found = cut(replaced("acme_cluster.a", f'~ role_arn = "arn:old" -> {UNKNOWN}' + FORCES))
    assert first(found)["title"] == "Fix what role_arn reads, which is not in this text"
    assert "If the role that it refers to is replaced" in first(found)["steps"][1]


def test_modules_that_are_not_downloaded_share_one_short_warning():
    write(Path("infra"), {"main.tf": "".join(f'module "{name}" {{\n  source = "acme/x/acme"\n}}\n' for name in "ab")})
    inside = (entry("acme_thing.a", "~ size = 1 -> 2").replace("# acme", f"# module.{name}.acme") for name in "ab")
    assert "No source for module.a and module.b. Run init." in explain(paste(*inside), "--config", "infra")["warnings"]


def test_a_line_whose_old_value_was_erased_still_forces():
    found = answer(replaced("acme_thing.a", f"~ cluster_id =  -> {UNKNOWN}" + FORCES))
    assert paths(found) == ["cluster_id"]


@pytest.mark.parametrize(("ending", "is_asked"), [("", True), ("Plan: 0 to add, 0 to change, 1 to destroy.\n", False)])
def test_a_destroy_raises_the_question_of_a_move_only_in_a_part_of_a_plan(ending, is_asked):
    body = '  - resource "aws_s3_bucket" "a" {\n      - bucket = "shop" -> null\n    }\n'
    found = cut(f"  # aws_s3_bucket.a will be destroyed\n{body}{ending}")
    assert ("moved block" in first(found)["title"]) == is_asked


@pytest.mark.parametrize("has_heading", [True, False])
def test_a_value_that_an_import_did_not_read_is_ignored_and_not_removed(has_heading):
    remark = "  # Warning: this will destroy the imported resource\n"
    text = replaced("acme_thing.a", '+ key = "zone"' + FORCES, remark=remark)
    found = cut(text if has_heading else text.partition("\n")[2])
    assert kinds(found) == {"ignore"}
    assert first(found)["warnings"] == ["Later edits of key will be ignored too."]
    assert "imports the object" in " ".join(tftriage("explain", "paste").out.split())


def test_an_unknown_reference_names_both_ways_in_which_a_data_source_waits():
    steps = " ".join(first(cut(replaced("acme_role.a", f'~ client_id = "1" -> {UNKNOWN}' + FORCES)))["steps"])
    assert "depends_on" in steps
    assert "through a local" in steps
