"""A triage by someone who has never seen the app, with the mouse, in a small browser window."""

import asyncio
import subprocess

from sharing import HELD_MILLISECONDS, Guest

from tftriage.journal.store import Journal

LARGE_WINDOW = {"width": 1500, "height": 1100}


async def test_a_rescue_is_taken_only_once_it_was_seen_and_the_guest_is_told_that_they_are_safe(window, shared, inputs):
    guest = await Guest.joined(window, shared.link, "Bo")
    await guest.see("space Untaint")
    await guest.click("Rescue all")
    await guest.see("Take this rescue")
    await asyncio.sleep(0.7)
    await guest.page.mouse.down()
    await asyncio.sleep(HELD_MILLISECONDS / 1000)
    await guest.page.mouse.up()
    await guest.see("That click was ignored")
    assert Journal(inputs.journal).entries == []

    await guest.click("Take this rescue")
    await guest.see("✓ The marks keep all data.  Next: the host exports them.")
    await guest.click("journal[1] data kept")
    await guest.see("Its data is kept.")
    screen = await guest.screen()
    assert "DATA" not in screen and "data is lost" not in screen and "2 keep their data" in screen


async def test_the_steps_are_in_a_safe_order_and_git_takes_the_patch(window, shared, inputs):
    guest = await Guest.joined(window, shared.link, "Bo")
    await guest.page.set_viewport_size(LARGE_WINDOW)
    await guest.press("r")
    await guest.click("Take this rescue")
    await guest.see("The marks keep all data")
    await guest.press("c", "H")
    await guest.see("→ held")
    await guest.click("6 see the steps")
    await guest.see("Step 4.")
    screen = await guest.screen()
    steps = ["Step 1.", "diff --git", "git apply", "Step 2.", "terraform untaint", "Step 3.", "-target=", "Step 4."]
    assert sorted((step for step in steps if step in screen), key=screen.index) == steps, screen

    await guest.click("Copy the patch")
    await guest.see("Copied the patch.")
    subprocess.run(["git", "apply"], input=await guest.clipboard(), text=True, cwd=inputs.config, check=True)
    assert "storage_encrypted      = false" in (inputs.config / "database.tf").read_text()


async def test_a_second_fix_is_asked_about_and_a_mark_is_removed_by_mouse(window, shared):
    guest = await Guest.joined(window, shared.link, "Bo")
    await guest.click("5 Fixes")
    await guest.click("○ Untaint")  # it shows no digit, since a digit would switch the pane
    await guest.see("✓ Taken: Untaint")
    await guest.click("○ Accept")
    await guest.see("This row has a fix already")
    await guest.click("Replace it")
    await guest.see("node[1] DATA↓ ✓accept")
    await guest.see("○ Untaint")
    assert "no change" not in await guest.screen()

    await guest.click("1 Why")
    await guest.click("Remove a mark from this row")
    await guest.click("1 accept:")
    await guest.see("Removed 1 mark.")
    await guest.see_no("✓accept")


async def test_the_mouse_filters_clears_switches_trees_and_copies(window, shared):
    guest = await Guest.joined(window, shared.link, "Bo")
    await guest.click("By cause")
    await guest.click("By module")
    await guest.see("By module ▾")
    await guest.click("/ search")
    await guest.click("Filter")
    await guest.see("─ Filter")
    await guest.click("is:data-loss")
    await guest.see("2 match is:data-loss")
    await guest.click("aws_db_instance.main DATA")
    await guest.click("a actions")
    await guest.click("Copy the address")
    await guest.see("Copied")
    assert await guest.clipboard() == "aws_db_instance.main"
    await guest.click("Esc clear search")
    await guest.see("By module ▾")

    await guest.select("storage_encrypted forces")
    await guest.click("Ctrl+C copy")
    await guest.see("Copied 24 characters")


async def test_help_search_and_the_tree_give_what_a_newcomer_looks_for(window, shared):
    guest = await Guest.joined(window, shared.link, "Bo")
    await guest.click("? help")
    await guest.see("What happens to it with the marks")  # the last of the signs
    screen = await guest.screen()
    assert screen.index("Rescue: find") < screen.index("It loses its data") and "Type any mark" not in screen
    await guest.click("Esc close")
    await guest.see_no("Start here")

    await guest.press("/", *"database.tf")
    await guest.see("match database.tf")
    await guest.see("aws_db_instance.main DATA")
    await guest.see_no("aws_instance.node")  # the pane follows the tree a moment later
    await guest.press("Control+a", *["Delete"] * len("database.tf"), *"is:dataloss")
    await guest.see("No row has is:dataloss.")
    await guest.click("Search for is:data-loss")
    await guest.see("2 match is:data-loss")

    await guest.click("Esc clear search")
    await guest.page.set_viewport_size({"width": 1300, "height": 700})
    await guest.see("││")
    await guest.see("± module.app.aws_lb_target_group_attachment.node[1]")
    assert not [row for row in (await guest.screen()).splitlines() if "…" in row.partition("││")[0]]
