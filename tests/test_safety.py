"""Secrets stay hidden, and users' text stays text."""

import json
import shlex
import subprocess

from support import SECRET, Case, change, explain, flags, tftriage, write, write_plan

import tftriage as api
from tftriage.common.markdown import code, escape
from tftriage.model.address import Address, parse_address
from tftriage.reports.markdown import COMMENT_LIMIT

HOSTILE = "\x1b]0;x\x07\x9b2J\u202e[/b]`$(touch pwned)`'\"${x}<img src=x>\n# @all"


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


def test_hostile_keys_and_values_stay_inert(tmp_path):
    address = str(Address((), "managed", "a_b", "c", HOSTILE))
    assert parse_address(address).key == HOSTILE
    before, after = {"id": "1", "tags": {HOSTILE: HOSTILE}}, {"id": "?", "tags": {HOSTILE: "new"}}
    plan = write_plan(
        tmp_path, [change(address, before, after, forcing=[["tags"]], action_reason="replace_because_tainted")]
    )
    assert not set(everything(plan, "--author", HOSTILE, *flags([f"accept:{address}"]))) & set("\x1b\x07\x9b\u202e")
    assert tftriage("export", plan, "--out", "fix", *flags([f"untaint:{address}"])).code == 0
    script = (tmp_path / "fix/state-commands.sh").read_text()
    shown = subprocess.run(["sh", "-c", f'terraform() {{ printf %s "$2"; }}\n{script}'], capture_output=True, text=True)
    assert shown.stdout == address and not (tmp_path / "pwned").exists()
    assert shlex.split(script.splitlines()[-1]) == ["terraform", "untaint", address]


def test_markdown_keeps_text_as_text():
    from markdown_it import MarkdownIt

    for text in (HOSTILE, "[a](http://b) *c* _d_ ``` | # e", "a_b `"):
        for token in MarkdownIt().parseInline(f"{escape(text)} {code(text)}")[0].children:
            assert token.type in ("text", "text_special", "code_inline") or token.content in ("<span>", "</span>")


def test_the_incident_report_has_decisions_and_fits_a_comment(tmp_path):
    api.open(Case("aws-incident").folder / "plan.json", journal="j", author="ana").mark(
        "accept:aws_db_instance.main", note="backed up"
    )
    report = tftriage("explain", *Case("aws-incident").arguments(), "--journal", "j", "--format", "markdown").out
    assert "```mermaid" in report and "modules/app/main.tf:49" in report and "Left out" not in report
    assert "`accept:aws_db_instance.main`, by ana at 20" in report and "backed up" in report
    many = [change(f"a_b.n{n}", {"v": "a"}, {"v": "b" * 50}, forcing=[["v"]]) for n in range(800)]
    large = tftriage("explain", write_plan(tmp_path, many), "--format", "markdown").out
    assert COMMENT_LIMIT * 0.8 < len(large) <= COMMENT_LIMIT and "smaller causes" in large.splitlines()[-2]


def test_export_leaves_the_users_own_files_alone(tmp_path):
    write(tmp_path, {"docs/README.md": "mine"})
    arguments = [*Case("aws-incident").arguments(), *flags(["accept:aws_db_instance.main"])]
    assert tftriage("export", *arguments, "--out", "docs").code == 2
    assert (tmp_path / "docs/README.md").read_text() == "mine"
    assert tftriage("export", *arguments, "--out", "fix", *flags(["untaint:module.app.aws_instance.node[1]"])).code == 0
    assert json.loads((tmp_path / "fix/state-edits.json").read_text())["format_version"] == 1
    assert tftriage("export", *arguments, "--out", "fix").code == 0
    assert [path.name for path in (tmp_path / "fix").iterdir()] == ["README.md"]
    assert explain(*arguments)["predicted"]["aws_db_instance.main"] == "replace"
