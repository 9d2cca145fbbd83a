"""`P`: the stages, for the host and for guests."""

from pathlib import Path

import pytest
from driving import driving
from support import SAMPLES

from tftriage.loading.inputs import Inputs
from tftriage.loading.role import Role

SAMPLE = SAMPLES / "aws-apply-fails"
INPUTS = Inputs(SAMPLE / "plan.json", SAMPLE / "config", default_journal=False)


async def show_the_stages(app):
    await app.press("P")
    await app.see("Every known way to make this change loses something.")
    await app.press("1")
    await app.see("Stage 1:")


async def test_the_host_chooses_what_to_give_up_and_exports():
    async with driving(INPUTS) as app:
        await show_the_stages(app)
        assert "loses the data of" in app.screen and not Path("tftriage-stages").exists()
        await app.press("1", "enter")
        await app.see("Start with tftriage-stages/stage-1/README.md")
        assert "deletion_protection_enabled = false" in Path("tftriage-stages/stage-1/config.patch").read_text()
        assert app.marks == []


@pytest.mark.parametrize("role", [Role.GUEST, Role.VIEWER])
async def test_a_guest_sees_the_stages_and_cannot_write_them(role):
    async with driving(INPUTS, role) as app:
        await show_the_stages(app)
        assert "Only the host can write the stages." in app.screen
        await app.press("1", "enter")
        assert "Export" not in app.screen and not Path("tftriage-stages").exists()


async def test_in_place_of_a_loss_the_app_offers_a_rescue_and_no_flags():
    async with driving(INPUTS, size=(80, 24)) as app:
        await app.click("P proceed")
        await app.see("Every known way to make this change loses something.")
        assert "--lose" not in app.screen
        await app.click("Keep the data instead")
        await app.see("Take this rescue")
        await app.press("enter")
        assert "✓ The marks keep all data." in app.screen and "FAILS" not in app.screen
        assert "LEFT DESTROYED" not in app.screen and "P proceed" not in app.screen


async def test_choosing_to_make_the_change_opens_its_stages():
    sample = SAMPLES / "aws-incident"
    async with driving(Inputs(sample / "plan.json", sample / "config", default_journal=False)) as app:
        await app.press("c", "space")
        await app.see("2 Make the change")
        await app.press("2")
        await app.see("Proceed with the change")
        assert app.marks == []
