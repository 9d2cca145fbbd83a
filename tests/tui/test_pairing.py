"""Two people with one journal."""

import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from driving import driving
from msgspec.structs import replace
from support import write

from tftriage.journal.store import Journal
from tftriage.loading.inputs import Inputs
from tftriage.loading.role import Role
from tftriage.session.views import VerificationView
from tftriage.tui.next_step import MarksProgress

NODE = "module.app.aws_instance.node[1]"


@asynccontextmanager
async def together(inputs):
    async with driving(inputs) as ana, driving(replace(inputs, author="ben")) as ben:
        await ana.see("here: ben")
        await ben.see("here: ana")
        yield ana, ben


async def test_two_people_see_and_follow_each_other(incident):
    async with together(incident) as (ana, ben):
        await ana.press("F")
        await ben.press("c", "o")
        await ana.see("✓accept @ben")
        assert ana.row == "aws_db_instance.main" and "Following ben" in ana.screen
        await ana.press("i", "enter")
        await ana.click("Disagree")
        assert "conflicts with a colleague's mark" in ana.told and "Marked" not in ana.told
        await ben.see("CONFLICT")
        await ana.press("j")
        await ana.until(lambda: "no longer follow ben" in ana.told)
        await ana.press("F")
        ben.send("q")
        await ana.see("Following ben, who has left")


async def test_an_undo_says_when_the_mark_stays_and_a_removal_says_who(incident):
    async with together(incident) as (ana, ben):
        await ana.press("o", "o")
        assert "already" in ana.told
        await ben.press("o", "u")
        assert "by ana stays" in ben.told and "Undone" not in ben.told
        await ben.press("delete", "enter")
        await ana.until(lambda: f"ben removed accept:{NODE}" in ana.told)
        await ana.see("ben removed ana's mark")
        assert "✗accept" in ana.screen and "1 warning" in ana.screen


async def test_a_note_on_a_heading_is_seen_in_the_other_trees(incident):
    async with together(incident) as (ana, ben):
        await ben.press("t", "t", "g", "m", *"wait for me", "enter")
        await ana.see("✎ wait for me")
        assert ana.row == NODE and ", on replace" in ana.pane


async def test_a_mark_is_refused_once_a_colleague_has_loaded_a_newer_plan(incident, tmp_path):
    inputs = replace(incident, plan=Path(shutil.copy(incident.plan, tmp_path)))
    async with together(inputs) as (ana, ben):
        await ben.press("c", "i")
        inputs.plan.write_text(inputs.plan.read_text().replace("us-east-1b", "us-east-1c"))
        await ana.press("R")
        await ana.see("Reloaded")
        await ben.until(
            lambda: ben.app.main.pairing.visitors[0].plan_stamp > ben.app.main.context.plan_watch.loaded_stamp
        )
        ben.send("enter")
        await ben.until(lambda: "Nothing was marked" in ben.told)  # it may be gone before the reload is done
        await ben.see("Reloaded: ana has loaded a new plan")
        assert Journal(inputs.journal).entries == []
        await ben.press("escape")
        assert ben.row == "aws_db_instance.main"


async def test_a_guest_with_no_host_beside_them_must_load_a_newer_plan_before_marking(incident, tmp_path):
    inputs = replace(incident, plan=Path(shutil.copy(incident.plan, tmp_path)))
    async with driving(inputs, Role.GUEST) as guest:
        inputs.plan.write_text(inputs.plan.read_text() + "\n")
        await guest.press("o")
        assert "there is a newer plan" in guest.told and guest.marks == []
        await guest.press("R")
        await guest.see("Reloaded")
        await guest.press("escape", "o")
        assert guest.marks == [f"accept:{NODE}"]


async def test_the_app_says_when_its_journal_goes_and_exports_what_it_confirmed(incident, tmp_path):
    async with driving(incident) as app:
        await app.press("o")
        incident.journal.unlink()
        await app.until(lambda: "deleted or replaced" in app.told)
        await app.press("w", "enter")
    assert f"accept:{NODE}" in (tmp_path / "tftriage-bundle/README.md").read_text()


async def test_a_guest_learns_what_the_engine_said_and_an_export_does_not_hide_it(project, monkeypatch, tmp_path):
    block = 'resource "terraform_data" "db" {{\n  triggers_replace = "{}"\n}}\n'
    project.apply({"main.tf": block.format("old")})
    write(project.folder, {"main.tf": block.format("new")})
    project.plan()
    monkeypatch.chdir(tmp_path)
    inputs = Inputs(project.plan_file, project.folder, journal=tmp_path / "journal", author="ana")
    async with driving(inputs) as ana, driving(replace(inputs, author="bo"), Role.GUEST) as bo:
        await ana.press("i", "enter", "v")
        await bo.see("Verified.  Next: the host exports them.")
        assert bo.told == "ana verified the marks. The engine's plan is as predicted."
        monkeypatch.setattr(VerificationView, "is_as_predicted", False)
        await ana.press("escape", "v")
        await bo.see("The engine did not confirm the marks.")
        await ana.press("escape", "w", "enter")
        await bo.until(lambda: bo.told == "ana exported the marks.")
        async with driving(replace(inputs, author="late"), Role.GUEST) as late:
            await late.see("The engine did not confirm the marks.")


async def test_a_verdict_is_not_taken_for_other_marks_or_another_plan(incident, tmp_path):
    inputs = replace(incident, plan=Path(shutil.copy(incident.plan, tmp_path)))
    async with driving(inputs) as ana:
        await ana.press("o")
        ana.app.turns.add(lambda: ana.app.main.context.tell_colleagues("verified.", MarksProgress.VERIFIED))
        await ana.press("c", "o")
        async with driving(replace(inputs, author="bo"), Role.GUEST) as bo:
            await bo.see("here: ana")
            assert "Verified" not in bo.screen and "verified" not in bo.told
        await ana.press("u")
        inputs.plan.write_text(inputs.plan.read_text() + "\n")
        async with driving(replace(inputs, author="bo"), Role.GUEST) as bo:
            await bo.see("here: ana")
            assert "Verified" not in bo.screen and "verified" not in bo.told


async def test_a_colleague_at_a_terminal_is_told_of_an_export_and_can_still_make_their_own(
    incident, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    async with together(incident) as (ana, ben):
        await ana.press("r")
        await ana.see("Take this rescue")
        await ana.press("enter", "w", "enter")
        await ben.until(lambda: ben.told == "ana exported the marks.")
        assert "w export" in ben.screen


@pytest.mark.parametrize(("key", "title"), [("question_mark", "─ Help"), ("P", "Stage 1"), ("m", "Note on")])
async def test_a_message_covers_no_line_of_a_dialog_and_is_said_whole_afterwards(incident, key, title):
    async with driving(incident, size=(80, 24), notifications=True) as app:
        await app.press(key)
        await app.see(title)
        before, message = app.screen.splitlines(), "Ben removed " + "a very long mark, " * 8 + "the end."
        app.app.main.context.say(message)
        await app.see("Ben removed")
        *above, last = app.screen.splitlines()
        assert above == before[:-1] and "Ben removed" in last and "…" in last and "╯" not in before[-1]
        app.app.clear_notifications()  # its time is up
        await app.press("escape")
        await app.see("the end.")
