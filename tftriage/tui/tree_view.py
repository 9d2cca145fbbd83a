"""The tree of resources."""

from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.strip import Strip

from tftriage.reports.lines import Span
from tftriage.reports.tree import TreeItem
from tftriage.tui.cursor_view import CursorView
from tftriage.tui.painting import paint
from tftriage.tui.rows import Row, Rows


class TreeView(CursorView):
    """Draws rows, and folds and unfolds them."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l,right", "unfold", show=False),
        Binding("h,left", "fold", show=False),
        Binding("enter", "flip", show=False),
    ]

    class Moved(Message):
        def can_replace(self, message: Message) -> bool:
            return isinstance(message, TreeView.Moved)  # a held key need not draw every pane on the way

    def __init__(self, label: Callable[[Row, int], list[Span]]) -> None:
        super().__init__()
        self._label, self.rows = label, Rows([])

    @property
    def item(self) -> TreeItem | None:
        return self.rows.visible[self.cursor].item if self.cursor < len(self.rows.visible) else None

    def show(self, rows: Rows, cursor: int = 0) -> None:
        self.rows = rows
        self.refresh()
        self.move_to(cursor)

    def move_to(self, index: int) -> None:
        if self.count != len(self.rows.visible):
            self.set_count(len(self.rows.visible))
            self.refresh()
        super().move_to(index)
        self.post_message(self.Moved())

    def render_line(self, y: int) -> Strip:
        index, width = y + self.scroll_offset.y, self.row_width
        spans = self._label(self.rows.visible[index], width) if index < len(self.rows.visible) else []
        return paint(self, spans, width, cursor=index == self.cursor and bool(spans))

    def action_unfold(self) -> None:
        if self.item:
            step = 1 if self.rows.is_open(self.item) else 0  # into what is open already
            self.rows.unfold(self.cursor)
            self.move_to(self.cursor + step)

    def action_fold(self) -> None:
        if self.item and self.rows.is_open(self.item):
            self.rows.fold(self.cursor)
            self.move_to(self.cursor)
        elif self.item:
            self.move_to(self.rows.parent(self.cursor))

    def action_flip(self) -> None:
        if self.item is None:
            return
        if not self.item.can_open:
            self.screen.focus_next()
        elif self.rows.is_open(self.item):
            self.action_fold()
        else:
            self.action_unfold()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or (index := offset.y + self.scroll_offset.y) >= self.count:
            return
        row = self.rows.visible[index]
        self.move_to(index)
        arrow_column = len(row.guides) + len("  ├") if row.depth else 0
        is_double_click = event.chain == 2
        if row.item.can_open and (is_double_click or offset.x <= arrow_column + 1):
            self.action_flip()
