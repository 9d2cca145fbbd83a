"""Driving the app by keys and the mouse, and reading its screen."""

import asyncio
from contextlib import asynccontextmanager

from msgspec.structs import replace
from rich.cells import cell_len
from textual import events
from textual._context import visible_screen_stack
from textual.keys import key_to_character

from tftriage.loading.role import Role
from tftriage.tui.app import TriageApp
from tftriage.tui.dialogs import Working
from tftriage.tui.pointer import SECONDS_TO_NOTICE


def place_of(text, screen):
    """The column and row at which the text first shows."""
    for row, shown in enumerate(screen.split("\n")):
        if text in shown:
            return cell_len(shown.partition(text)[0]), row
    raise AssertionError(f"{text!r} is not on the screen:\n{screen}")


class Driver:
    """A person at the app. Their input takes the same way as a terminal's."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def screen(self):
        # As Textual does before it draws. Otherwise a dialog that is not drawn yet would get a blank background.
        token = visible_screen_stack.set(self.app._background_screens)
        strips = self.app.screen._compositor.render_strips()
        visible_screen_stack.reset(token)  # it would keep those screens, and their plan, in memory
        return "\n".join(strip.text for strip in strips)

    @property
    def pane(self):
        return "\n".join(line.text for line in self.app.main.details.pane.lines)

    @property
    def row(self):
        return self.app.main.item.name

    @property
    def told(self):
        """The message that is showing."""
        return " ".join(each.message for each in self.app._notifications)

    @property
    def marks(self):
        return [str(each.mark) for unit in self.app.main.session.units for each in unit.marks.decisions()]

    async def _pause(self):
        """In a task of its own. It notes the screens in its context, where the test's timeouts would keep them."""
        await asyncio.create_task(self.pilot.pause(0))

    async def settle(self):
        """Until the app waits for the person, or shows the progress of long work."""
        for _ in range(2):
            await self._pause()
            await self.until(lambda: self.app.turns.is_idle or isinstance(self.app.screen, Working))
        await self._pause()

    def send(self, *keys):
        """All at once, as from a fast typist or a slow link."""
        for key in keys:
            self.app.post_message(events.Key(key, key_to_character(key)))

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def mouse(self, kind, place):
        self.app.post_message(kind(None, *place, 0, 0, 1, False, False, False, *place))
        await self.settle()

    async def read(self):
        """A person looks at a button before they click it, and takes longer between two clicks than a test."""
        await asyncio.sleep(SECONDS_TO_NOTICE)
        self.app._pointer.forget()

    async def click(self, where, times=1):
        """On a text, or at a column and row."""
        place = place_of(where, self.screen) if isinstance(where, str) else where
        await self.read()
        for _ in range(times):
            for kind in (events.MouseDown, events.MouseUp):
                self.app.post_message(kind(None, *place, 0, 0, 1, False, False, False, *place))
        await self.settle()

    async def until(self, holds, seconds=60):
        try:
            async with asyncio.timeout(seconds):
                while not holds():
                    assert self.app.failure is None
                    await asyncio.sleep(0.01)
        except TimeoutError:
            raise AssertionError(f"It did not happen. The app said {self.told!r}, and shows:\n{self.screen}") from None

    async def see(self, text):
        await self.until(lambda: text in self.screen)
        await self.settle()


@asynccontextmanager
async def driving(inputs, role=Role.HOST, size=(160, 45), collector=None, **options):
    app = TriageApp(inputs if role is Role.HOST else replace(inputs, role=role), collector)
    async with app.run_test(size=size, **options) as pilot:
        driver = Driver(app, pilot)
        await driver.until(lambda: app.main is not None and app.main.is_active)
        await driver.settle()
        yield driver
