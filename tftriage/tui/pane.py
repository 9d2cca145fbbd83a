"""Styled lines, wrapped. Those with a target can be chosen."""

from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.strip import Strip

from tftriage.reports.lines import Line, Span
from tftriage.reports.wrapping import wrapped
from tftriage.tui.cursor_view import CursorView
from tftriage.tui.painting import paint


class _WrappedRow(NamedTuple):
    line: Line  # the one that it is a part of
    spans: list[Span]


def _spans_at(rows: list[_WrappedRow], index: int) -> list[Span] | None:
    return rows[index].spans if index < len(rows) else None


class Pane(CursorView):
    """The text of a detail pane or a dialog."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose", show=False)]

    class Chosen(Message):
        def __init__(self, target: object) -> None:
            super().__init__()
            self.target = target

    def __init__(self, lines: list[Line] | None = None, *, is_menu: bool = False) -> None:
        """In a menu the cursor stops only at targets."""
        super().__init__()
        self.lines, self._is_menu = lines or [], is_menu
        self._rows: list[_WrappedRow] = []
        self._wrapped_at = 0

    @property
    def target(self) -> object:
        return self._rows[self.cursor].line.target if self.cursor < len(self._rows) else None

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
        self._rows = []
        if self.size.width:
            self._rows = [_WrappedRow(each, spans) for each in self.lines for spans in wrapped(each, width)]
        self.set_count(len(self._rows))
        top = self.scroll_offset.y
        for index in range(top, top + self.size.height):  # neighbouring rows of the tree share most of their lines
            if index == self.cursor or _spans_at(old, index) != _spans_at(self._rows, index):
                self.repaint(index)
        if not keep_place:
            self.cursor = self._starting_row()
            self.repaint(self.cursor)
            top = 0 if self._is_menu else max(0, self.cursor - self.size.height // 3)
            self.scroll_to(y=top, animate=False, immediate=True)
            self.call_after_refresh(self.scroll_to, y=top, animate=False, immediate=True)
        self.cursor = max(0, min(self.cursor, self.count - 1))

    def _starting_row(self) -> int:
        for index, row in enumerate(self._rows):
            if row.line.focus or (self._is_menu and row.line.target is not None):
                return index
        return 0

    def _next_choice(self, by: int) -> int | None:
        """The first row of the nearest line with a target, in that direction."""
        end = self.count if by > 0 else -1
        for index in range(self.cursor + by, end, by):
            line = self._rows[index].line
            if line.target is not None and (index == 0 or self._rows[index - 1].line is not line):
                return index
        return None

    def render_line(self, y: int) -> Strip:
        index = y + self.scroll_offset.y
        if index >= len(self._rows):
            return paint(self, [], self.row_width)
        is_cursor = index == self.cursor and self.has_focus and (self.target is not None or not self.screen.is_modal)
        return paint(self, self._rows[index].spans, self.row_width, cursor=is_cursor)

    def action_step(self, by: int) -> None:
        if not self.screen.is_modal:
            self.move_to(self.cursor + by)
            return
        stop = self._next_choice(by) if self._is_menu else None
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
