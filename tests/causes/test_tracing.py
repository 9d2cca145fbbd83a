"""Following a change through the source to its roots, on plans made up for the purpose."""

import pytest
from causes.plans import ROOT, block, follower, tainted
from support import by_address, change, explain, flags, tftriage, write, write_plan


def test_a_chain_of_a_thousand_resources(tmp_path):
    links = range(1, 1001)
    write(tmp_path, {"main.tf": ROOT + "".join(block(f"r{n}", f"null_resource.r{n - 1}.id") for n in links)})
    changes = [follower(f"null_resource.r{n}", f"null_resource.r{n - 1}") for n in reversed(links)]
    plan = write_plan(tmp_path, [*changes, tainted("null_resource.r0")])
    report = explain(plan, "--address", "null_resource.r1000", *flags(["untaint:null_resource.r0"]))
    (last,) = report["resources"]
    assert (last["roots"], len(last["chain"]), report["predicted"]) == (["null_resource.r0"], 1001, {})
    assert "reaches 1,000 more" in tftriage("explain", plan).out


def test_a_chain_of_a_thousand_locals(tmp_path):
    locals_ = "".join(f"  l{n} = upper(local.l{n - 1})\n" for n in range(1, 1001))
    write(
        tmp_path,
        {"main.tf": f"{ROOT}locals {{\n  l0 = null_resource.r0.id\n{locals_}}}\n" + block("end", "local.l1000")},
    )
    plan = write_plan(tmp_path, [follower("null_resource.end", "NULL_RESOURCE.R0"), tainted("null_resource.r0")])
    end = by_address(explain(plan))["null_resource.end"]
    assert (end["roots"], end["confidence"], len(end["chain"])) == (["null_resource.r0"], "certain", 1003)


@pytest.mark.parametrize("length", [2, 100])
def test_cycles_end_and_claim_nothing(tmp_path, length):
    ring = "".join(f"  l{n} = local.l{(n + 1) % length}\n" for n in range(length))
    pair = block("a", "null_resource.b.id") + block("b", "null_resource.a.id")
    write(tmp_path, {"main.tf": f"locals {{\n{ring}}}\n" + block("c", "local.l0") + pair})
    changes = [follower(f"null_resource.{name}", f"null_resource.{old}") for name, old in ("ab", "ba", "cx")]
    assert [each["confidence"] for each in explain(write_plan(tmp_path, changes))["resources"]] == [
        "likely",
        "likely",
        "unknown",
    ]


def test_an_unreadable_file_is_named_and_the_rest_goes_on(tmp_path):
    write(tmp_path, {"main.tf": ROOT, "broken.tf": 'resource "null_resource" "b" {\n  triggers = = 1\n}\n'})
    report = explain(
        write_plan(tmp_path, [tainted("null_resource.r0"), follower("null_resource.b", "null_resource.r0")])
    )
    found = by_address(report)["null_resource.b"]
    assert (found["roots"], found["confidence"]) == (["null_resource.r0"], "likely")
    assert "broken.tf:2" in report["warnings"][0]


def test_an_unknown_function_is_followed_but_an_edit_may_hide_behind_it(tmp_path):
    both = "provider::acme::pick([null_resource.r0.id, null_resource.r1.id])"
    text = (
        ROOT
        + ROOT.replace("r0", "r1")
        + block("one", "provider::acme::pick([null_resource.r0.id])")
        + block("two", both)
    )
    write(tmp_path, {"main.tf": text})
    changes = [
        tainted("null_resource.r0"),
        tainted("null_resource.r1"),
        *(follower(f"null_resource.{n}", "x") for n in ("one", "two")),
    ]
    found = by_address(explain(write_plan(tmp_path, changes)))
    assert (found["null_resource.one"]["confidence"], found["null_resource.two"]["confidence"]) == ("likely", "likely")
    assert found["null_resource.one"]["roots"] == ["null_resource.r0"]
    assert found["null_resource.two"]["roots"] == ["null_resource.r0", "null_resource.r1"]


def test_dynamic_blocks_and_downloaded_modules(tmp_path):
    module = """variable "ids" {}
resource "acme_box" "b" {
  dynamic "disk" {
    for_each = var.ids
    iterator = each_disk
    content { source = each_disk.value }
  }
}
"""
    call = 'module "m" {\n  source = "acme/box/aws"\n  ids = ["fixed", null_resource.r0.id]\n}\n'
    manifest = '{"Modules": [{"Key": "m", "Dir": ".terraform/modules/m"}]}'
    write(
        tmp_path,
        {"main.tf": ROOT + call, ".terraform/modules/m/main.tf": module, ".terraform/modules/modules.json": manifest},
    )
    disks = [{"source": "fixed"}, {"source": "null_resource.r0"}]
    box = change("module.m.acme_box.b", {"disk": disks}, {"disk": [disks[0], {}]}, forcing=[["disk", 1, "source"]])
    box["change"]["after_unknown"] = {"disk": [{}, {"source": True}]}
    plan = write_plan(tmp_path, [tainted("null_resource.r0"), box])
    found = by_address(explain(plan))["module.m.acme_box.b"]
    assert (found["roots"], found["via"], found["chain"][0]["line"]) == (["null_resource.r0"], ["variable"], 6)
    refused = tftriage("export", plan, "--out", "out", *flags(["ignore:module.m.acme_box.b:disk[1].source"]))
    assert refused.code == 2 and "downloaded module" in refused.err and "caller's input" in refused.err
    assert "+    ignore_changes = [disk[1].source]" in (tmp_path / "out-upstream/upstream.patch").read_text()


def test_overrides_and_tofu_files_follow_the_engine(tmp_path):
    files = {
        "main.tf": ROOT + ROOT.replace("r0", "r1"),
        "a.tf": block("a", '"x"'),
        "a_override.tf": block("a", "null_resource.r0.id"),
    }
    write(tmp_path, files | {"a_override.tofu": block("a", "null_resource.r1.id")})
    for complete, root in ((True, "null_resource.r0"), (None, "null_resource.r1")):
        changes = [tainted("null_resource.r0"), tainted("null_resource.r1"), follower("null_resource.a", root)]
        assert by_address(explain(write_plan(tmp_path, changes, complete=complete)))["null_resource.a"]["roots"] == [
            root
        ]


def test_an_unknown_that_matches_no_value_is_still_likely_upstream(tmp_path):
    reader = change("acme_vm.v", {"subnet_id": "s-1"}, {"subnet_id": "?"}, forcing=[["subnet_id"]])
    for other, roots in (("acme_subnet.new", ["acme_subnet.new"]), ("acme_queue.new", [])):
        found = explain(write_plan(tmp_path, [reader, change(other, None, {"id": "?"}, ["create"])]))["resources"][0]
        assert (found["cause"], found["confidence"], found["roots"]) == ("upstream", "likely", roots)
    assert explain(write_plan(tmp_path, [reader]))["resources"][0]["cause"] == "unknown"


def test_a_deferred_data_source_with_a_block_in_text_is_no_change_of_the_readers_own(tmp_path):
    text = """  # data.a_doc.d will be read during apply
 <= data "a_doc" "d" {
      + json = (known after apply)

      + statement {
          + target = (known after apply)
        }
    }

  # a_policy.p will be updated in-place
  ~ resource "a_policy" "p" {
      ~ policy = "old" -> (known after apply)
    }

  # null_resource.r0 is tainted, so must be replaced
-/+ resource "null_resource" "r0" {
      ~ id = "1" -> (known after apply)
    }
"""
    document = 'data "a_doc" "d" {\n  statement { target = null_resource.r0.id }\n}\n'
    write(tmp_path, {"p": text, "main.tf": ROOT + document + 'resource "a_policy" "p" { policy = data.a_doc.d.json }'})
    assert by_address(explain("p"))["a_policy.p"]["roots"] == ["null_resource.r0"]
