"""From styled lines to the screen. Text never passes through markup."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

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


class _Colours(NamedTuple):
    """One colour, as each theme has it."""

    on_dark: str
    on_light: str

    def on(self, dark: bool) -> str:
        return self.on_dark if dark else self.on_light


_COLOURS = {
    Tone.DIM: _Colours("#8d98a5", "#5b6570"),
    Tone.DANGER: _Colours("#ff7b72", "#c2202d"),
    Tone.FORCING: _Colours("#ff7b72", "#c2202d"),
    Tone.REMOVED: _Colours("#f2a29b", "#a8262f"),
    Tone.WARNING: _Colours("#e5b95a", "#8a5c00"),
    Tone.GOOD: _Colours("#6fd08c", "#176f33"),
    Tone.ADDED: _Colours("#6fd08c", "#176f33"),
    Tone.CODE: _Colours("#7cd3e0", "#08697a"),
    Tone.KEYWORD: _Colours("#6cb6ff", "#0a5cc2"),
    Tone.STRING: _Colours("#b5cea8", "#4a6b1f"),
}
_BOLD = (Tone.STRONG, Tone.DANGER, Tone.FORCING, Tone.KEYWORD)
_FOCUSED_CURSOR = _Colours("#28466b", "#cfe3fb")
_IDLE_CURSOR = _Colours("#2a313a", "#e8ecf0")


@cache
def _style(tone: Tone, dark: bool, background: str | None, reverse: bool) -> Style:
    colour = (DARK if dark else LIGHT).foreground
    if tone in _COLOURS:
        colour = _COLOURS[tone].on(dark)
    return Style(color=colour, bgcolor=background, bold=tone in _BOLD, underline=tone is Tone.FORCING, reverse=reverse)


@lru_cache(maxsize=1024)
def _strip(spans: tuple[Span, ...], width: int, dark: bool, background: str | None, reverse: bool) -> Strip:
    segments = [Segment(text, _style(tone, dark, background, reverse)) for text, tone in spans]
    return Strip(segments).adjust_cell_length(width, _style(Tone.PLAIN, dark, background, reverse))


def paint(widget: Widget, spans: Iterable[Span], width: int, *, cursor: bool = False, on_panel: bool = False) -> Strip:
    dark = widget.app.theme != LIGHT.name
    theme = DARK if dark else LIGHT
    background = theme.panel if on_panel else theme.background
    if cursor:
        background = (_FOCUSED_CURSOR if widget.has_focus else _IDLE_CURSOR).on(dark)
    return _strip(tuple(spans), width, dark, background, cursor and widget.app.no_color)


class Bar(Widget):
    """A widget that shows one styled line."""

    DEFAULT_CSS = "Bar { height: 1; background: $panel; }"
    _spans: tuple[Span, ...] = ()

    def show(self, line: Line) -> None:
        if self._spans != tuple(line.spans):
            self._spans = tuple(line.spans)
            self.refresh()

    def render_line(self, y: int) -> Strip:
        return paint(self, self._spans, self.size.width, on_panel=self.parent is self.screen)
