"""From styled lines to the screen. Text never passes through markup."""

from collections.abc import Iterable
from functools import cache, lru_cache

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.theme import Theme
from textual.widget import Widget

from tftriage.reports.lines import Line, Span, Tone

DARK = Theme("tftriage-dark", "#6cb6ff", foreground="#dbe1e8", background="#14181d", surface="#14181d", panel="#232a33")
LIGHT = Theme(
    "tftriage-light",
    "#0a5cc2",
    foreground="#1d232a",
    background="#ffffff",
    surface="#ffffff",
    panel="#e8ecf0",
    dark=False,
)

# On dark, and on light.
_COLOURS = {
    Tone.DIM: ("#8d98a5", "#5b6570"),
    Tone.DANGER: ("#ff7b72", "#c2202d"),
    Tone.FORCING: ("#ff7b72", "#c2202d"),
    Tone.REMOVED: ("#f2a29b", "#a8262f"),
    Tone.WARNING: ("#e5b95a", "#8a5c00"),
    Tone.GOOD: ("#6fd08c", "#176f33"),
    Tone.ADDED: ("#6fd08c", "#176f33"),
    Tone.CODE: ("#7cd3e0", "#08697a"),
    Tone.KEYWORD: ("#6cb6ff", "#0a5cc2"),
    Tone.STRING: ("#b5cea8", "#4a6b1f"),
}
_BOLD = (Tone.STRONG, Tone.DANGER, Tone.FORCING, Tone.KEYWORD)
_CURSOR = {(True, True): "#28466b", (True, False): "#2a313a", (False, True): "#cfe3fb", (False, False): "#e8ecf0"}


@cache
def _style(tone: Tone, dark: bool, background: str | None, reverse: bool) -> Style:
    colour = _COLOURS[tone][not dark] if tone in _COLOURS else (DARK if dark else LIGHT).foreground
    return Style(color=colour, bgcolor=background, bold=tone in _BOLD, underline=tone is Tone.FORCING, reverse=reverse)


@lru_cache(maxsize=1024)
def _strip(spans: tuple[Span, ...], width: int, dark: bool, background: str | None, reverse: bool) -> Strip:
    segments = [Segment(text, _style(tone, dark, background, reverse)) for text, tone in spans]
    return Strip(segments).adjust_cell_length(width, _style(Tone.PLAIN, dark, background, reverse))


def paint(widget: Widget, spans: Iterable[Span], width: int, *, cursor: bool = False, on_panel: bool = False) -> Strip:
    dark = widget.app.theme != LIGHT.name
    theme = DARK if dark else LIGHT
    background = _CURSOR[dark, widget.has_focus] if cursor else theme.panel if on_panel else theme.background
    return _strip(tuple(spans), width, dark, background, cursor and widget.app.no_color)


class Bar(Widget):
    """One line."""

    DEFAULT_CSS = "Bar { height: 1; background: $panel; }"
    _spans: tuple[Span, ...] = ()

    def show(self, line: Line) -> None:
        if self._spans != tuple(line.spans):
            self._spans = tuple(line.spans)
            self.refresh()

    def render_line(self, y: int) -> Strip:
        return paint(self, self._spans, self.size.width, on_panel=self.parent is self.screen)
