"""The line in which a search is typed. Textual's Input would lay out the whole screen at each letter."""

from textual import events
from textual.message import Message

from tftriage.common.text import visible
from tftriage.reports.lines import Tone, dim, line
from tftriage.tui.painting import Bar

_PLACEHOLDER = "words, or action: cause: module: is:   Enter keeps it, Esc clears it"


class QueryBar(Bar, can_focus=True):
    """Takes letters at its end, and posts each change."""

    value = ""

    class Changed(Message):
        def can_replace(self, message: Message) -> bool:
            return isinstance(message, QueryBar.Changed)

    class Submitted(Message):
        pass

    def set_value(self, value: str) -> None:
        self.value = value
        tail = value[-max(self.size.width - 5, 70) :]
        self.show(line((" / ", Tone.KEYWORD), tail, "▏", dim("" if value else _PLACEHOLDER)))

    def _edit(self, value: str) -> None:
        self.set_value(value)
        self.post_message(self.Changed())

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character is not None and character.isprintable()

    def on_key(self, event: events.Key) -> None:
        edits = {"backspace": self.value[:-1], "ctrl+u": "", "ctrl+w": self.value.rstrip().rpartition(" ")[0]}
        if event.key in edits:
            self._edit(edits[event.key])
        elif event.is_printable and event.character:
            self._edit(self.value + event.character)
        elif event.key in ("enter", "down", "tab"):
            self.post_message(self.Submitted())
        elif event.key != "delete":
            return
        event.stop()

    def on_paste(self, event: events.Paste) -> None:
        self._edit(self.value + visible(event.text.strip()))
