"""What a guest does in a real browser, in a small window."""

import asyncio
import json

from driving import driving
from sharing import Guest, sharing

from tftriage.journal.store import Journal
from tftriage.session.session import Session

NODE = "module.app.aws_instance.node[1]"
UNTAINT, ACCEPT = f"untaint:{NODE}", "accept:aws_db_instance.main"


def written(inputs):
    return [(entry.kind, *entry.marks) for entry in Journal(inputs.journal).entries]


async def test_a_click_does_what_was_under_the_pointer_and_only_once(window, shared, inputs):
    async def slowly(route):
        await asyncio.sleep(0.5)
        await route.continue_()

    await window.route("**/*.ttf", slowly)
    requested = []
    window.on("request", lambda request: requested.append(request.url))
    guest = await Guest.arriving(window, shared.link)
    await guest.page.keyboard.type("x" * 41 + "\n")
    await guest.read("That name has 41 characters")
    await guest.page.fill("[name=name]", "Bo@ops; $(id)")
    await guest.press("Enter")
    await guest.see("space Untaint")
    await guest.see("Bo@ops; $(id) (guest)")

    await guest.click("Certain.")
    await guest.click("space Untaint", further=8)
    await guest.see("Fixes for")
    await guest.click("Esc close")
    await guest.see_no("Fixes for")
    await guest.click("? help")
    await guest.see("Start here")
    await guest.click("tftriage")  # beside the dialog
    await guest.see_no("Start here")
    assert written(inputs) == []

    await guest.click("journal[1] DATA")
    await guest.click("5 Fixes")
    await guest.click("○ Untaint", times=2)
    await guest.see("✓untaint")
    await guest.click("u undo")
    await guest.see_no("✓untaint")
    assert written(inputs) == [("mark", UNTAINT), ("undo",)]

    await guest.press("/", *"route53")
    await guest.see("2 match route53")
    await guest.click("record.db")
    await guest.see("q quit")  # the hints are back in the place of the search bar

    for size in ({"width": 1300, "height": 700}, {"width": 761, "height": 470}):
        await guest.page.set_viewport_size(size)
        await guest.page.evaluate("new Promise(requestAnimationFrame)")
        await guest.see_in_last_row("q quit")
        box = await guest.page.locator(".xterm-screen").bounding_box()
        assert box["y"] + box["height"] <= size["height"] and box["x"] + box["width"] <= size["width"]
    assert all(url.startswith(shared.base) for url in requested)


async def test_the_browsers_own_keys_work(window, shared, inputs):
    guest = await Guest.joined(window, shared.link, "प्रिया")
    await guest.press("Control+c")
    await guest.see("Nothing is selected")
    await guest.select("expect downtime")
    await guest.press("Control+c")
    await guest.see("Copied")
    assert await guest.clipboard() == "expect downtime"

    await guest.page.evaluate("navigator.clipboard.writeText('first line\\r\\nsecond ✓ line\\n')")
    await guest.press("m")
    await guest.see("Note on")
    await guest.press("Control+v")
    await guest.see("first line second")
    await guest.click("Enter confirm")
    await guest.see("Noted.")
    (note,) = Journal(inputs.journal).entries
    assert (note.author, note.note) == ("प्रिया (guest)", "first line second ✓ line")

    await guest.press("o", "u")
    await guest.see("Undone")
    await guest.page.evaluate("addEventListener('keydown', event => window.lastKey = event, true)")
    for key in ("Control+r", "F5"):  # a headless browser has no shortcuts, so this shows that it was left to act
        await guest.press(key)
        assert await guest.page.evaluate("lastKey.defaultPrevented") is False
    await guest.press("w")
    await guest.see("Only the host can")
    await guest.press("Control+f", *"route53")
    await guest.see("2 match route53")
    assert [kind for kind, *_ in written(inputs)] == ["note", "mark", "undo"]


async def test_namesakes_undo_their_own_and_the_host_sees_who_removed_a_mark(window, other_window, shared, inputs):
    async with driving(inputs) as host:
        first, second = [await Guest.joined(each, shared.link, "Sam") for each in (window, other_window)]
        await host.see("Sam 2 (guest)")
        await first.press("c", "o")
        await host.until(lambda: host.marks == [ACCEPT])
        await host.press("space", "enter")
        await second.see("✓untaint")
        await second.press("Delete", "Enter")
        await host.see("Sam 2 (guest) removed ana's mark")

        await first.page.reload()
        await first.see("Sam 2 (guest)")  # the other one
        await first.press("u")
        await first.see("Undone")
        await first.press("u")
        await first.see("Nothing of yours")
        await host.until(lambda: host.marks == [])


async def test_a_guest_follows_the_host_to_a_group_row_and_to_a_new_plan(window, shared, inputs):
    async with driving(inputs) as host:
        guest = await Guest.joined(window, shared.link, "Bo")
        await guest.click("F follow")
        await guest.see("Following ana")
        await host.press("t", "t", "g")
        await guest.see("replace  8 replace")
        await guest.press("/", *"rou")
        await guest.see("after your search")
        await host.press("t", "G")
        await asyncio.sleep(0.5)
        await guest.press(*"te53")
        await guest.see("2 match route53")
        await guest.press("Escape")
        await guest.see("By cause")

        plan = json.loads(inputs.plan.read_text())
        plan["resource_changes"] = [each for each in plan["resource_changes"] if each["type"] != "aws_route53_record"]
        inputs.plan.write_text(json.dumps(plan))
        await guest.see("The plan on disk is newer")
        await host.press("R")
        await guest.see("Reloaded: ana has loaded a new plan")
        await guest.press("Escape")
        await guest.see("8 replace · 2 update")
        await guest.see("Following ana")


async def test_a_read_only_guest_is_told_why_not(window, arguments, inputs):
    with sharing(*arguments, "--read-only") as shared:
        guest = await Guest.joined(window, shared.link, "Bo")
        await guest.see("You are a read-only guest")
        await guest.press("o")
        await guest.see("This link is read-only")
        await guest.press("5")
        await guest.click("○ Untaint")
        await guest.see("so you cannot mark")
    assert written(inputs) == []


async def test_a_guest_who_opens_the_link_again_keeps_their_name_and_their_undo(window, other_window, shared, inputs):
    async with driving(inputs) as host:
        guest = await Guest.joined(window, shared.link, "Bo")
        await guest.press("o", "c", "o")
        await host.until(lambda: len(host.marks) == 2)
        for again, undone in ((window, ACCEPT), (other_window, f"accept:{NODE}")):
            await guest.page.close()
            guest = await Guest.arriving(again, shared.link, "Bo")
            if again is other_window:
                await guest.page.get_by_text("Yes, that was me").click()
            await guest.see("as Bo (guest)")
            await guest.press("u")
            await host.until(lambda undone=undone: f"Bo (guest) undid their mark {undone}." in host.told)
        assert host.marks == []


async def test_a_namesake_of_a_guest_who_is_away_gets_neither_their_name_nor_their_undo(
    window, other_window, shared, inputs
):
    first = await Guest.joined(window, shared.link, "Sam")
    await first.press("c", "o")
    await first.see("✓accept")
    await first.page.close()
    second = await Guest.arriving(other_window, shared.link, "Sam")
    await second.page.get_by_text("No, I am someone else").click()
    await second.see("as Sam 2 (guest)")
    assert "#" not in second.page.url
    await second.page.reload()
    await second.see("as Sam 2 (guest)")
    await second.press("u")
    await second.see("Nothing of yours")

    first = await Guest.arriving(window, shared.link, "Sam")
    await first.see("as Sam (guest)")
    await first.press("u")
    await first.see("Undone")
    assert written(inputs) == [("mark", ACCEPT), ("undo",)]


async def test_a_guest_is_told_of_an_export_below_an_open_dialog(window, shared, inputs, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    async with driving(inputs) as host:
        guest = await Guest.joined(window, shared.link, "Bo")
        await host.press("r")
        await host.see("Take this rescue")
        await host.press("enter")
        await guest.see("Next: the host exports them.")
        await guest.press("?")
        await guest.see("Start here")
        await host.press("w", "enter")
        await guest.see_in_last_row("ana exported the marks.")
        await guest.press("Escape")
        await guest.see("Next: the host applies the export.")


async def test_a_guest_still_follows_after_reloading_the_page(window, shared, inputs):
    async with driving(inputs) as host:
        guest = await Guest.joined(window, shared.link, "Bo")
        await guest.click("F follow")
        await guest.see("Following ana")
        await guest.page.reload()
        await guest.see("Following ana")
        await host.press("c")
        await guest.see("aws_db_instance.main is replaced")


async def test_a_guest_is_told_whose_marks_went_with_a_deleted_journal(window, shared, inputs):
    Session(inputs).mark_from_text([ACCEPT])
    guest = await Guest.joined(window, shared.link, "Bo")
    await guest.see("✓accept")
    inputs.journal.unlink()
    await guest.see_no("✓accept")
    await guest.see("1 warning")
    await guest.press("!")
    await guest.see(f"lost with the old journal: {ACCEPT}")
