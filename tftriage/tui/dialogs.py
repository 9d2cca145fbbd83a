"""The boxes that open over the main screen."""

from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Offset
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input

from tftriage.common.text import visible
from tftriage.reports.lines import BLANK, Line, Tone, dim, line
from tftriage.session.views import Progress
from tftriage.tui.bar import Bar, Part, hint
from tftriage.tui.keys import Command
from tftriage.tui.pane import Pane
from tftriage.tui.pointer import Clickable, Control
from tftriage.tui.text_input import TextInput

T = TypeVar("T")

_ROWS_AROUND_TEXT = 5  # the border, the buttons, and a row of the screen above and below, for a message


class Dialog(ModalScreen[T | None], Clickable, Generic[T]):
    """A box in the middle of the screen, with a row of buttons. Closed without an answer, it gives None."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 60%; }
    Dialog > Vertical {
        width: 104; max-width: 100%; height: auto; padding: 0 1;
        border: round $primary; background: $background; border-title-style: bold;
    }
    Dialog Pane { height: auto; background: $background; }
    Dialog TextInput { margin-bottom: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "close", show=False)]

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        self.after_closing: Callable[[], None] | None = None

    def contents(self) -> Iterator[Widget]:
        raise NotImplementedError

    def buttons(self) -> list[Part]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = Content(visible(self._title))
            yield from self.contents()
            yield Bar(self.buttons())

    def on_resize(self, event: events.Resize) -> None:
        for pane in self.query(Pane):
            pane.styles.max_height = max(1, event.size.height - _ROWS_AROUND_TEXT)

    def control_at(self, offset: Offset) -> Control | None:
        """A click beside the box closes it only where nothing is lost by that."""
        return None

    def answer(self, answer: T | None) -> None:
        if self.is_active:
            self.dismiss(answer)
            if self.after_closing:
                self.after_closing()

    def action_close(self) -> None:
        self.answer(None)


class Menu(Dialog[object]):
    """Gives the target of the chosen line. With no targets it is only there to be read."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "choose", show=False)]

    def __init__(self, title: str, lines: list[Line]) -> None:
        super().__init__(title)
        targets = [each.target for each in lines if each.target is not None]
        numbered = [target for target in targets if not isinstance(target, Command)]
        self._by_key: dict[str, object] = {str(number): each for number, each in enumerate(numbered[:9], 1)}
        commands = (target for target in targets if isinstance(target, Command))
        self._by_key |= {key: each for each in commands for key in each.keys.split(",") if key != "space"}
        self._pane = Pane(lines, on_choose=self.answer, is_menu=bool(targets))

    def contents(self) -> Iterator[Widget]:
        yield self._pane

    def buttons(self) -> list[Part]:
        close = hint("Esc", "close", self.action_close, importance=2)
        if self._by_key:
            return [hint("Enter", "choose", self.action_choose, importance=1), close, Part([dim("j k move")])]
        return [close, Part([dim("j k scroll")])]

    def control_at(self, offset: Offset) -> Control:
        return Control(self.action_close)

    def action_choose(self) -> None:
        self._pane.action_choose()

    def on_key(self, event: events.Key) -> None:
        if event.key in self._by_key:
            event.stop()  # the screen underneath has these keys too
            self.answer(self._by_key[event.key])


def choice(number: int, text: Line, target: object) -> Line:
    """A line of a menu. The first nine show the digit that chooses them."""
    key = f"{number} " if number < 10 else "  "
    return Line([(key, Tone.KEYWORD), *text.spans], hang=4, target=target)


def choices(options: Sequence[tuple[Line, object]]) -> list[Line]:
    return [choice(number, text, target) for number, (text, target) in enumerate(options, 1)]


class Prompt(Dialog[str]):
    """Asks for one line of text. `problem` is what was wrong with the last answer."""

    AUTO_FOCUS = "TextInput"

    def __init__(self, title: str, value: str = "", problem: str = "") -> None:
        super().__init__(title)
        self._input, self._problem = TextInput(value), problem

    def contents(self) -> Iterator[Widget]:
        if self._problem:
            pane = Pane([line((self._problem, Tone.WARNING))])
            pane.can_focus = False
            yield pane
        yield self._input

    def buttons(self) -> list[Part]:
        return [hint("Enter", "confirm", self._confirm), hint("Esc", "cancel", self.action_close)]

    def _confirm(self) -> None:
        self.answer(self._input.value.strip())

    def on_input_submitted(self, message: Input.Submitted) -> None:
        message.stop()
        self._confirm()


class Working(Dialog[None]):
    """Shows the steps of long work, and lets it be cancelled. Whoever does the work closes it."""

    def __init__(self, title: str, notice: str = "") -> None:
        super().__init__(title)
        self._notice = [line(dim(notice)), BLANK] if notice else []
        self._steps: list[str] = []
        self.progress = Progress(self._steps.append)
        self._pane = Pane([*self._notice, line("Starting…")])

    def contents(self) -> Iterator[Widget]:
        yield self._pane

    def buttons(self) -> list[Part]:
        return [hint("Esc", "cancel", self.action_close)]

    def on_mount(self) -> None:
        self.set_interval(0.1, self._show_steps)

    def _show_steps(self) -> None:
        if self._steps:
            last = "Cancelling" if self.progress.cancelled.is_set() else self._steps[-1]
            done = [line(dim(f"✓ {step}")) for step in self._steps[-6:-1]]
            self._pane.show([*self._notice, *done, line(f"{last}…")], keep_place=True)

    def action_close(self) -> None:
        self.progress.cancelled.set()

    def on_unmount(self) -> None:
        self.progress.cancelled.set()
