"""The first screen, the trees, the search and the help."""

import pytest
from causes.test_renames import moved
from driving import driving, place_of
from support import Case, change, write_plan

from tftriage.loading.inputs import Inputs
from tftriage.tui import keys

NODE = "module.app.aws_instance.node[1]"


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
        await app.click("aws_db_instance.main")
        await app.press("y")
        assert app.app.clipboard == app.row == "aws_db_instance.main"
        await app.press("g", "Y")
        assert app.app.clipboard == f"terraform untaint '{NODE}'"


async def test_no_changes_help_palette_and_themes(tmp_path):
    async with driving(Case("no-changes").inputs(tmp_path / "journal"), size=(80, 24)) as app:
        assert "✓ No changes." in app.screen and "By cause" not in app.screen
        await app.press("space", "i", "m", "y", "e", "c", "question_mark")
        assert "Start here" in app.screen
        await app.press("escape", "colon", *"light")
        await app.see("Switch between light and dark")
        await app.press("enter")
        await app.see("q quit")
        await app.pilot.pause(0.2)
        assert not app.app.current_theme.dark


def tainted(tmp_path, count):
    reason = {"action_reason": "replace_because_tainted"}
    changes = [change(f"kind{n}_b.c", {"id": str(n)}, {"id": "?"}, **reason) for n in range(count)]
    return Inputs(write_plan(tmp_path, changes))


@pytest.mark.parametrize("count", [1, 13])
async def test_on_a_small_screen_the_tree_takes_the_rows_that_its_causes_need(tmp_path, count):
    async with driving(tainted(tmp_path, count), size=(80, 24)) as app:
        assert app.screen.count("± tainted") == count and place_of("1 Why", app.screen)[1] == count + 3


async def test_a_cause_stays_folded_if_it_would_push_another_out_of_view(incident):
    async with driving(incident, size=(80, 18)) as app:
        assert "journal[1]" not in app.screen and "drift aws_cloudwatch" in app.screen


async def test_every_command_has_a_handler(incident):
    async with driving(incident) as app:
        assert app.app.main._handlers.keys() == keys.BY_NAME.keys()


async def test_a_pane_that_is_entered_on_a_small_screen_leaves_the_cursors_row_in_view(incident):
    async with driving(incident, size=(80, 24)) as app:
        await app.press("G", "tab")
        await app.until(lambda: place_of("1 Why", app.screen)[1] == 4 and "drift aws_cloudwatch" in app.screen)


def two_units(tmp_path):
    """Only `busy` has a change. Each has one instance that stays."""
    for name, changes in (("busy", [change("a_b.goes", {"id": "1"}, None, ["delete"])]), ("idle", [])):
        write_plan(tmp_path / "plans" / name, [*changes, change(f"a_b.{name}_stays", {}, {}, ["no-op"])])
        (tmp_path / "plans" / name / "plan.json").rename(tmp_path / "plans" / name / "tfplan.json")
    return Inputs(tmp_path / "plans", journal=tmp_path / "journal")


async def test_a_unit_has_an_arrow_only_if_it_has_rows_below_it(tmp_path):
    async with driving(two_units(tmp_path)) as app:
        for _ in ("by cause", "by module", "by action"):
            assert "▾ busy" in app.screen and "│  idle" in app.screen
            await app.press("t")
        await app.press("full_stop")
        assert "▾ idle" in app.screen


@pytest.mark.parametrize("unit", ["busy", "idle"])
async def test_the_next_match_may_be_an_unchanged_instance_of_any_unit(tmp_path, unit):
    async with driving(two_units(tmp_path)) as app:
        await app.press("full_stop", "slash", *f"{unit}_stays", "enter", "escape", "g", "n")
        assert app.row == f"a_b.{unit}_stays"


async def test_a_move_to_a_module_is_one_heading_though_it_has_no_edit(tmp_path):
    async with driving(Inputs(write_plan(tmp_path, moved(3, "", "module.m.")))) as app:
        assert "renamed from the root module to module.m" in app.screen
        await app.until(lambda: "Move all 3" in app.pane)
        await app.press("2", "3", "4", "5", "6")
        assert not app.told
