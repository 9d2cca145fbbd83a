"""A scrolling list with a cursor, drawn a line at a time."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip


class CursorView(ScrollView, can_focus=True):
    """Keeps the cursor and the scroll position. A subclass sets the count, and draws each line."""

    DEFAULT_CSS = """
    CursorView {
        overflow: hidden scroll; scrollbar-size-vertical: 1;
        scrollbar-background: $background; scrollbar-background-hover: $background;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j,down", "step(1)", show=False),
        Binding("k,up", "step(-1)", show=False),
        Binding("pagedown,ctrl+f,ctrl+d", "page(1)", show=False),
        Binding("pageup,ctrl+b,ctrl+u", "page(-1)", show=False),
        Binding("g,home", "first", show=False),
        Binding("G,end", "last", show=False),
    ]
    cursor = 0
    count = 0
    row_width = 0

    def render_lines(self, crop: Region) -> list[Strip]:
        self.row_width = self.scrollable_content_region.width
        return super().render_lines(crop)

    def set_count(self, count: int) -> None:
        self.count = count
        if self.screen.is_modal:  # a dialog takes its height from its lines
            self.virtual_size = Size(1, count)
            return
        # Assigning the size would lay out and repaint the whole screen, which is most of a key press's time.
        self.set_reactive(ScrollView.virtual_size, Size(1, count))
        self.vertical_scrollbar.window_virtual_size = count
        if self.scroll_offset.y > self.max_scroll_y:
            self.scroll_to(y=self.max_scroll_y, animate=False, immediate=True)

    def repaint(self, index: int) -> None:
        self.refresh(Region(0, index - self.scroll_offset.y, self.size.width, 1))

    def move_to(self, index: int) -> None:
        self.repaint(self.cursor)
        self.cursor = max(0, min(index, self.count - 1))
        self._keep_in_view()
        self.repaint(self.cursor)
        self.call_after_refresh(self._keep_in_view)  # the size may be about to change

    def _keep_in_view(self) -> None:
        top, height = self.scroll_offset.y, self.scrollable_content_region.height
        if height == 0:
            return
        if self.cursor < top:
            self.scroll_to(y=self.cursor, animate=False, immediate=True)
        elif self.cursor >= top + height:
            self.scroll_to(y=self.cursor - height + 1, animate=False, immediate=True)

    def action_step(self, by: int) -> None:
        self.move_to(self.cursor + by)

    def action_page(self, by: int) -> None:
        self.move_to(self.cursor + by * max(1, self.scrollable_content_region.height - 1))

    def action_first(self) -> None:
        self.move_to(0)

    def action_last(self) -> None:
        self.move_to(self.count - 1)

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()
