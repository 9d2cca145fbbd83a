"""Secrets stay hidden."""

import json

from support import SECRET, Case, change, flags, tftriage, write_plan

import tftriage as api


def everything(*arguments):
    results = [tftriage("explain", *arguments, "--format", form) for form in ("text", "markdown", "json")]
    assert {result.code for result in results} == {0}
    return "".join(result.out + result.err for result in results)


def test_unmarked_copies_of_a_secret_are_masked(tmp_path):
    marked = change("terraform_data.a", {"input": "pin", "output": "pin"}, {"input": SECRET, "output": "?"}, ["update"])
    marked["change"] |= {"before_sensitive": {"input": True}, "after_sensitive": {"input": True}}
    copies = change(
        "a_b.c", {"url": "x", "motd": "x"}, {"url": f"https://h/{SECRET}/p", "motd": "from-variable"}, ["update"]
    )
    configuration = {"root_module": {"variables": {"v": {"sensitive": True}}}}
    plan = write_plan(
        tmp_path, [marked, copies], variables={"v": {"value": "from-variable"}}, configuration=configuration
    )
    shown = everything(plan) + everything(plan, "--address", "terraform_data.a")
    assert "https://h/(sensitive)/p" in shown
    assert not any(secret in shown for secret in (SECRET, "from-variable", '"pin"'))


def test_an_environment_entry_is_masked_by_its_label(tmp_path):
    def values(password, image):
        entries = [{"name": "DB_PASSWORD", "value": password}]
        return {"env": entries, "containers": json.dumps([{"environment": entries, "image": image}])}

    plan = write_plan(tmp_path, [change("a_b.c", values("hunter22", "v1"), values(SECRET, "v2"), ["update"])])
    shown = everything(plan) + everything(plan, "--address", "a_b.c")
    assert '"image": "v2"' in shown and SECRET not in shown and "hunter22" not in shown


def test_a_plan_without_marks_is_masked_by_name(tmp_path):
    old = change(
        "a_b.c",
        {"admin_password": "hunter22", "dsn": "a"},
        {"admin_password": SECRET, "dsn": f"u {SECRET}"},
        ["update"],
    )
    del old["change"]["after_sensitive"]
    shown = everything(write_plan(tmp_path, [old], format_version="0.1"))
    assert "admin_password" in shown and SECRET not in shown and "hunter22" not in shown


def test_a_secret_reaches_neither_journal_nor_bundle_and_is_never_pinned(tmp_path):
    case = Case("sensitive-values-force-replacement")
    triage = api.open(case.folder / "plan.json", journal=tmp_path / "journal")
    triage.mark('set:null_resource.webhook:triggers["token"]', "pin:random_password.db:length", note=f"it is {SECRET}")
    written = "".join(path.read_text() for path in [*triage.export("fix"), tmp_path / "journal"])
    assert "it is (sensitive)" in written and SECRET not in written
    refused = tftriage("export", *case.arguments(), "--out", "fix", *flags(["pin:null_resource.webhook:triggers"]))
    assert refused.code == 2 and "secret" in refused.err and SECRET not in refused.err
