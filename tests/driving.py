"""Driving the app by keys, and reading its screen."""

import asyncio
from contextlib import asynccontextmanager

from tftriage.tui.app import TriageApp
from tftriage.tui.role import Role


class Driver:
    """A person at the app."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def pane(self):
        return "\n".join(line.text for line in self.app.main.details.pane.lines)

    @property
    def row(self):
        return self.app.main.item.name

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.pilot.pause()

    async def until(self, holds, seconds=60):
        async with asyncio.timeout(seconds):
            while not holds():
                assert self.app.failure is None
                await self.pilot.pause(0.02)

    async def see(self, text):
        await self.until(lambda: text in self.screen)


@asynccontextmanager
async def driving(inputs, role=Role.HOST, size=(160, 45), collector=None, **options):
    app = TriageApp(inputs, role, collector)
    async with app.run_test(size=size, **options) as pilot:
        driver = Driver(app, pilot)
        await driver.see("q quit")
        await pilot.pause()
        yield driver
