"""A scrolling list with a cursor, drawn a line at a time."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.scroll_view import ScrollView


class CursorView(ScrollView, can_focus=True):
    DEFAULT_CSS = "CursorView { overflow-x: hidden; overflow-y: auto; scrollbar-size-vertical: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j,down", "step(1)", show=False),
        Binding("k,up", "step(-1)", show=False),
        Binding("pagedown,ctrl+f,ctrl+d", "page(1)", show=False),
        Binding("pageup,ctrl+b,ctrl+u", "page(-1)", show=False),
        Binding("g,home", "edge(0)", show=False),
        Binding("G,end", "edge(1)", show=False),
    ]
    cursor = 0
    count = 0

    @property
    def row_width(self) -> int:
        return self.scrollable_content_region.width

    def set_count(self, count: int) -> None:
        self.count, self.virtual_size = count, Size(1, count)
        self.refresh()

    def move_to(self, index: int) -> None:
        self.cursor = max(0, min(index, self.count - 1))
        self.call_after_refresh(self._keep_in_view)  # the size may be about to change
        self._keep_in_view()
        self.refresh()

    def _keep_in_view(self) -> None:
        top, height = self.scroll_offset.y, self.scrollable_content_region.height
        if height and not top <= self.cursor < top + height:
            self.scroll_to(
                y=self.cursor if self.cursor < top else self.cursor - height + 1, animate=False, immediate=True
            )

    def action_step(self, by: int) -> None:
        self.move_to(self.cursor + by)

    def action_page(self, by: int) -> None:
        self.move_to(self.cursor + by * max(1, self.scrollable_content_region.height - 1))

    def action_edge(self, last: int) -> None:
        self.move_to(self.count * last)

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()
