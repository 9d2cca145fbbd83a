"""The boxes that open over the main screen."""

from collections.abc import Callable, Sequence
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input

from tftriage.common.text import visible
from tftriage.reports.lines import BLANK, Line, Tone, dim, line
from tftriage.triage.views import Progress
from tftriage.tui.pane import Pane

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """A box in the middle of the screen. Closed without an answer, it gives None."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 60%; }
    Dialog > Vertical {
        width: 104; max-width: 96%; height: auto; max-height: 92%; padding: 0 1;
        border: round $primary; background: $background; border-title-style: bold;
    }
    Dialog Pane { height: auto; max-height: 84vh; background: $background; }
    Dialog Input { border: none; height: 1; padding: 0; background: $panel; &:focus { border: none; } }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "close", show=False)]

    def box(self, title: str, hint: str) -> Vertical:
        box = Vertical()
        box.border_title, box.border_subtitle = Content(visible(title)), Content(hint)
        return box

    def action_close(self) -> None:
        self.dismiss(None)


class Menu(Dialog[object]):
    """Gives the target of the chosen line. With no targets it is only there to be read."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "choose", show=False)]

    def __init__(self, title: str, lines: list[Line]) -> None:
        super().__init__()
        self._title, self._targets = title, [each.target for each in lines if each.target is not None]
        self.pane = Pane(lines, is_menu=bool(self._targets))

    def compose(self) -> ComposeResult:
        with self.box(self._title, "j k move · Enter choose · Esc back" if self._targets else "j k scroll · Esc back"):
            yield self.pane

    def action_choose(self) -> None:
        self.pane.action_choose()

    def on_key(self, event: events.Key) -> None:
        if event.key in tuple("123456789") and int(event.key) <= len(self._targets) and self.is_current:
            event.stop()  # the screen underneath has digit keys too
            self.dismiss(self._targets[int(event.key) - 1])

    def on_pane_chosen(self, message: Pane.Chosen) -> None:
        message.stop()
        if self.is_current:
            self.dismiss(message.target)


def choice(number: int, text: Line, target: object) -> Line:
    """A line of a menu. The first nine show the digit that chooses them."""
    key = f"{number} " if number < 10 else "  "
    return Line([(key, Tone.KEYWORD), *text.spans], hang=4, target=target)


def choices(options: Sequence[tuple[Line, object]]) -> list[Line]:
    return [choice(number, text, target) for number, (text, target) in enumerate(options, 1)]


class Prompt(Dialog[str]):
    """Asks for one line of text."""

    def __init__(self, title: str, value: str = "") -> None:
        super().__init__()
        self._title, self._value = title, visible(value)

    def compose(self) -> ComposeResult:
        with self.box(self._title, "Enter confirm · Esc back"):
            yield Input(self._value, select_on_focus=False, max_length=2000)

    def on_input_submitted(self, message: Input.Submitted) -> None:
        message.stop()
        self.dismiss(message.value.strip())


class Working(Dialog[object]):
    """Runs slow work in a thread, shows its steps, and gives its result or its error."""

    def __init__(self, title: str, work: Callable[[Progress], object], notice: str = "") -> None:
        super().__init__()
        self._title = title
        self._work: Callable[[Progress], object] | None = work
        self._notice = [line(dim(notice)), BLANK] if notice else []
        self._steps: list[str] = []
        self._progress = Progress(self._steps.append)
        self._result: list[object] = []
        self._pane = Pane([*self._notice, line("Starting…")])

    def compose(self) -> ComposeResult:
        with self.box(self._title, "Esc cancel"):
            yield self._pane

    def on_mount(self) -> None:
        self.run_worker(self._run, thread=True)
        self.set_interval(0.03, self._tick)

    def _run(self) -> None:
        # Textual keeps this dialog alive after it closes. It must not keep the work's session with it.
        work, self._work = self._work, None
        assert work
        try:
            self._result.append(work(self._progress))
        except Exception as error:  # handed to the caller, on the app's own thread
            self._result.append(error)

    def _tick(self) -> None:
        if self._result and self.is_current:
            self.dismiss(self._result.pop())
        elif self._steps:
            last = "Cancelling" if self._progress.cancelled.is_set() else self._steps[-1]
            lines = [*self._notice, *(line(dim(f"✓ {step}")) for step in self._steps[-6:-1]), line(f"{last}…")]
            if lines != self._pane.lines:
                self._pane.show(lines)

    def action_close(self) -> None:
        self._progress.cancelled.set()

    def on_unmount(self) -> None:
        self._progress.cancelled.set()
