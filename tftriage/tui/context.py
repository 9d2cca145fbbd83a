"""What every controller works with: the session, the person's role, and the ways to tell, ask and wait."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rich.cells import cell_len
from textual.app import App

from tftriage.common.text import plural, visible
from tftriage.journal.presence import HostNews
from tftriage.loading.role import Role
from tftriage.reports.tree import TreeItem
from tftriage.session.views import Progress
from tftriage.tui.dialogs import Dialog, Working
from tftriage.tui.loaded import Loaded
from tftriage.tui.next_step import MarksProgress
from tftriage.tui.status import news_text
from tftriage.tui.tree_view import TreeView
from tftriage.tui.turns import Turns

T = TypeVar("T")

_LETTERS_READ_IN_A_SECOND = 20
_COLUMNS_AROUND_MESSAGE = 6  # its border, padding and margin, and the gutter of its rack


def say(app: App[None], message: str, *, is_error: bool = False) -> None:
    """It takes the place of what was said before, and stays for as long as it takes to read.

    Below a dialog it has one row. If that cuts it, it is said again once the dialog is closed.
    """
    seconds = 2 + len(message) / _LETTERS_READ_IN_A_SECOND
    app.clear_notifications()
    app.notify(visible(message), severity="error" if is_error else "information", timeout=seconds, markup=False)
    if isinstance(app.screen, Dialog):
        is_cut = cell_len(visible(message)) > app.size.width - _COLUMNS_AROUND_MESSAGE
        app.screen.after_closing = partial(say, app, message, is_error=is_error) if is_cut else None


def copy_selection(app: App[None], text: str) -> None:
    app.copy_to_clipboard(text)
    app.screen.clear_selection()
    say(app, f"Copied {plural(len(text), 'character')}.")


async def work_in_dialog(app: App[None], turns: Turns, dialog: Working, compute: Callable[[Progress], T]) -> T:
    """Long work that can be cancelled. Keys that were typed ahead are dropped: its result has to be read first."""
    turns.drop_keys()
    app.push_screen(dialog)
    try:
        return await turns.work("", partial(compute, dialog.progress))
    finally:
        dialog.answer(None)


class AppContext:
    """One person's view of one session."""

    def __init__(
        self, app: App[None], turns: Turns, loaded: Loaded, role: Role, tree: TreeView, on_marks: Callable[[], None]
    ) -> None:
        """`on_marks` redraws whatever shows marks."""
        self.app, self.turns, self.role, self.tree = app, turns, role, tree
        self.session, self.plan_watch, self.status = loaded
        self._on_marks = on_marks
        self.news: HostNews | None = None  # for colleagues

    @property
    def item(self) -> TreeItem | None:
        """The cursor's."""
        return self.tree.item

    def say(self, message: str, *, is_error: bool = False) -> None:
        say(self.app, message, is_error=is_error)

    async def ask(self, dialog: Dialog[T]) -> T | None:
        """None if it is closed without an answer."""
        answer: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self.app.push_screen(dialog, answer.set_result)
        return await answer

    async def work(self, title: str, compute: Callable[[], T]) -> T:
        """Use the session on another thread. If that takes a while, the bottom line shows the title."""
        with self.tree.without_session():
            return await self.turns.work(title, compute)

    async def work_in_dialog(self, dialog: Working, compute: Callable[[Progress], T]) -> T:
        with self.tree.without_session():
            return await work_in_dialog(self.app, self.turns, dialog, compute)

    async def set_progress(self, progress: MarksProgress) -> None:
        await self.work("", partial(self.status.set_progress, progress))
        self._on_marks()

    async def tell_colleagues(self, text: str, progress: MarksProgress | None = None) -> None:
        """Of a verification or an export, with any `progress` that it has brought the marks."""
        if progress:
            await self.set_progress(progress)
        self.news = HostNews(text, self.status.progress, self.status.marks_digest())

    async def change_marks(self, title: str, change: Callable[[], str]) -> None:
        """Write to the journal or read from it, and show the result. `change` returns what to tell."""

        def compute() -> str:
            try:
                done = change()
                return f"{news_text(self.session)} {done}".strip()
            finally:
                self.status.recount()

        try:
            message = await self.work(title, compute)
        finally:
            self._on_marks()
        if message:
            self.say(message)
