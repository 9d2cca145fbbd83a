"""Styled lines, wrapped. Those with a target can be chosen."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.strip import Strip

from tftriage.reports.lines import Line, Span
from tftriage.reports.wrapping import wrapped
from tftriage.tui.cursor_view import CursorView
from tftriage.tui.painting import paint


class Pane(CursorView):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", show=False)]

    class Chosen(Message):
        def __init__(self, target: object) -> None:
            super().__init__()
            self.target = target

    def __init__(self, lines: list[Line] | None = None, *, is_menu: bool = False) -> None:
        """In a menu the cursor stops only at targets."""
        super().__init__()
        self.lines, self._is_menu = lines or [], is_menu
        self._rows: list[tuple[Line, list[Span]]] = []
        self._wrapped_at = 0

    @property
    def target(self) -> object:
        return self._rows[self.cursor][0].target if self.cursor < len(self._rows) else None

    def show(self, lines: list[Line], *, keep_place: bool = False) -> None:
        if lines != self.lines or not keep_place:
            self.lines = lines
            self._wrap(keep_place)

    def on_resize(self) -> None:
        if self._wrapped_at != self.size.width:
            self._wrap(keep_place=False)

    def _wrap(self, keep_place: bool) -> None:
        self._wrapped_at, old = self.size.width, self._rows
        width = max(20, self.size.width - 1)  # leaves the scrollbar its column
        self._rows = [(each, row) for each in self.lines for row in wrapped(each, width)] if self.size.width else []
        self.set_count(len(self._rows))
        top = self.scroll_offset.y
        for index in range(top, top + self.size.height):  # neighbouring rows of the tree share most of their lines
            if index == self.cursor or [row for _, row in old[index : index + 1]] != [
                row for _, row in self._rows[index : index + 1]
            ]:
                self.repaint(index)
        if not keep_place:
            starts = (
                n for n, (each, _) in enumerate(self._rows) if each.focus or (self._is_menu and each.target is not None)
            )
            self.cursor = next(starts, 0)
            self.repaint(self.cursor)
            top = 0 if self._is_menu else max(0, self.cursor - self.size.height // 3)
            self.scroll_to(y=top, animate=False, immediate=True)
            self.call_after_refresh(self.scroll_to, y=top, animate=False, immediate=True)
        self.cursor = max(0, min(self.cursor, self.count - 1))

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        if index >= len(self._rows):
            return paint(self, [], self.row_width)
        is_cursor = index == self.cursor and self.has_focus and (self.target is not None or not self.screen.is_modal)
        return paint(self, self._rows[index][1], self.row_width, cursor=is_cursor)

    def action_step(self, by: int) -> None:
        if not self.screen.is_modal:
            self.move_to(self.cursor + by)
            return
        onward = range(self.cursor + by, self.count if by > 0 else -1, by)
        stops = (
            n
            for n in onward
            if self._rows[n][0].target is not None and (not n or self._rows[n - 1][0] is not self._rows[n][0])
        )
        stop = next(stops, None) if self._is_menu else None
        if stop is None:
            self.scroll_relative(y=by, animate=False)
        else:
            self.move_to(stop)
            self.scroll_to(y=max(self.scroll_offset.y, stop - self.size.height // 2), animate=False)

    def action_choose(self) -> None:
        self.post_message(self.Chosen(self.target))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y + self.scroll_offset.y < self.count:
            self.move_to(offset.y + self.scroll_offset.y)
            if self.target is not None:
                self.action_choose()
