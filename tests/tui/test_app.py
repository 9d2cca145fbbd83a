"""Journeys through the app."""

import json
import shutil

import pytest
from driving import driving
from support import SECRET, Case, change, write, write_plan

from tftriage.triage.inputs import Inputs
from tftriage.tui.editor import editor_command
from tftriage.tui.role import Role

NODE = "module.app.aws_instance.node[1]"


@pytest.fixture
def incident(tmp_path):
    return Case("aws-incident").inputs(tmp_path / "journal")


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_from_the_worst_cause_to_an_export(incident, tmp_path, size):
    async with driving(incident, size=size) as app:
        assert app.row == NODE and "4 to review" in app.screen
        await app.press("j")
        assert f"because tainted {NODE} reaches its availability_zone through a splat" in app.pane
        assert "splat · modules/app/main.tf:49" in app.screen
        await app.press("space", "enter", "c")
        assert "→ 4 replace · 3 update" in app.screen and "3 to review" in app.screen
        assert "storage_encrypted  false → true  forces replacement" in app.screen
        await app.press("i", "enter", "6")
        assert "+    ignore_changes = [storage_encrypted]" in app.pane
        await app.press("w", "enter")
        await app.see("Nothing of yours has changed")
    assert len(list((tmp_path / "tftriage-bundle").iterdir())) == 4


async def test_an_ignore_made_by_keys_removes_the_real_replacement(project, tmp_path):
    block = 'resource "terraform_data" "vm" {{\n  triggers_replace = {{ image = "{}" }}\n}}\n'
    write(project.apply({"main.tf": block.format("old")}).folder, {"main.tf": block.format("new")})
    assert project.plan() == {"terraform_data.vm": "replace"}
    async with driving(Inputs(project.plan_file, project.folder)) as app:
        await app.press("i", "enter", "v")
        await app.see("The engine agrees with the prediction.")
        await app.press("escape", "w", "enter")
    project.apply_bundle(tmp_path / "tftriage-bundle")
    assert project.plan() == {}


async def test_trees_search_filters_and_jumps(incident):
    async with driving(incident) as app:
        await app.press("t")
        assert "By module" in app.screen and app.row == NODE
        await app.press("t", "full_stop")
        assert "By action" in app.screen and "unchanged ×22" in app.screen
        await app.press("full_stop", "t", "slash", *"route53", "enter")
        assert "2 match route53" in app.screen
        await app.press("escape", "n")
        assert "By cause" in app.screen and app.row == "aws_route53_record.db"
        await app.press("f", "1")
        assert "12 match is:unreviewed" in app.screen
        await app.press("f", "2")
        assert "2 match" in app.screen
        await app.press("escape", "g", "j", "tab")
        for _ in range(2):
            await app.press("j")
            while app.app.main.details.pane.target is None:
                await app.press("j")
        await app.press("enter")
        assert app.row == NODE
        await app.press("3")
        assert '▶35 resource "aws_instance" "node"' in app.screen
        await app.press("escape", "h")
        assert "journal[1]" not in app.screen
        await app.pilot.click(app.app.main.tree_view, offset=(20, 2))
        await app.press("y")
        assert app.app.clipboard == app.row == "aws_db_instance.main"
        await app.press("g", "Y")
        assert app.app.clipboard == f"terraform untaint '{NODE}'"


async def test_notes_undo_redo_and_unmark_outlive_the_app(incident):
    async with driving(incident) as app:
        await app.press("s", "enter", "m", *"[b]ok", "enter", "u", "u")
        assert "✓untaint" not in app.screen
        await app.press("U", "U")
    async with driving(incident) as app:
        assert "✓untaint" in app.screen and "✎ [b]ok  ana" in app.screen
        await app.press("delete", "enter")
        assert "✓untaint" not in app.screen


async def test_a_run_folds_is_marked_at_once_and_reload_shows_what_went(tmp_path):
    def plan(indexes):
        reason = {"action_reason": "replace_because_tainted"}
        return write_plan(tmp_path, [change(f"a_b.c[{n}]", {"id": str(n)}, {"id": "?"}, **reason) for n in indexes])

    async with driving(Inputs(plan(range(300)))) as app:
        assert "a_b.c[*] ×300" in app.screen
        await app.press("space", "enter")
        assert "→ no changes" in app.screen and "all reviewed" in app.screen
        plan(range(1, 301))
        await app.press("R")
        await app.see("Reloaded")
        assert all(
            text in app.screen for text in ("Went", "a_b.c[0]", "Came", "a_b.c[300]", "Stale now, and left out: 1 mark")
        )


async def test_secrets_stay_masked_until_one_is_revealed(incident):
    async with driving(incident) as app:
        await app.press("g")
        for _ in range(12):
            for pane in "123456":
                await app.press(pane)
                assert SECRET not in app.pane
            await app.press("j")
    async with driving(Case("sensitive-values-force-replacement").inputs(incident.journal)) as app:
        await app.press("slash", *"webhook", "enter", "2", "asterisk")
        assert SECRET in app.screen
        await app.press("4")
        assert SECRET not in app.screen


@pytest.mark.parametrize("role", [Role.GUEST, Role.VIEWER])
async def test_a_guest_cannot_reveal_run_or_write(role, tmp_path):
    folder = shutil.copytree(Case("sensitive-values-force-replacement").folder, tmp_path / "case")
    before = set(tmp_path.rglob("*"))
    async with driving(Inputs(folder / "plan.json", journal=tmp_path / "journal"), role) as app:
        await app.press("slash", *"webhook", "enter", "2", "o", "asterisk", "w", "v", "e", "R")
        assert app.app.screen is app.app.main and SECRET not in app.screen
        await app.press("5", "tab", "enter")
        assert ("✓ignore" in app.screen) == (role is Role.GUEST)
        titles = " ".join(command.title for command in app.app.get_system_commands(app.app.screen))
        assert "Search" in titles and not any(
            word in titles for word in ("Export", "Verify", "EDITOR", "Reveal", "Screenshot")
        )
    written = {path.name for path in set(tmp_path.rglob("*")) - before}
    assert written == ({"journal", "journal.lock"} if role is Role.GUEST else set())


async def test_two_people_see_and_follow_each_other(incident, tmp_path):
    async with driving(incident) as ana, driving(Case("aws-incident").inputs(tmp_path / "journal", "ben")) as ben:
        await ana.see("here: ben")
        await ana.press("F")
        await ben.press("c", "o")
        await ana.see("✓accept @ben")
        assert ana.row == "aws_db_instance.main"
        await ana.press("i", "enter")
        await ben.see("CONFLICT")


async def test_no_changes_help_palette_and_themes(tmp_path):
    async with driving(Case("no-changes").inputs(tmp_path / "journal"), size=(80, 24)) as app:
        assert "✓ No changes." in app.screen and "By cause" not in app.screen
        await app.press("space", "i", "m", "y", "e", "c", "question_mark")
        assert "Fold and unfold" in app.screen
        await app.press("escape", "colon", *"light")
        await app.see("Switch between light and dark")
        await app.press("enter")
        await app.see("q quit")
        await app.pilot.pause(0.2)
        assert not app.app.current_theme.dark


async def test_markup_and_escapes_show_as_text(tmp_path):
    key = "[/b]\x1b[2J\u202e"
    plan = write_plan(tmp_path, [change(f"a_b.c[{json.dumps(key)}]", {"v": "a"}, {"v": key}, forcing=[["v"]])])
    async with driving(Inputs(plan), notifications=True) as app:
        for keys in (["o"], ["space"], ["escape", "2"], ["m"]):
            await app.press(*keys)
            assert r"[/b]\u001b[2J\u202e" in app.screen and not set(app.screen) & set("\x1b\u202e")


def test_the_editor_is_opened_at_the_line(monkeypatch, tmp_path):
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", "nvim -R")
    assert editor_command(tmp_path / "a b.tf", 7) == ["nvim", "-R", "+7", str(tmp_path / "a b.tf")]
    monkeypatch.setenv("EDITOR", "code -w")
    assert editor_command(tmp_path / "a.tf", 7)[2:] == ["--goto", f"{tmp_path / 'a.tf'}:7"]
