"""One line of the journal, and what a sequence of them amounts to."""

import secrets
from collections.abc import Iterable
from datetime import UTC, datetime

import msgspec

FORMAT_VERSION = 1


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def new_id() -> str:
    return secrets.token_hex(8)


class Entry(msgspec.Struct, frozen=True):
    kind: str  # mark, unmark, note, undo or redo
    author: str = ""
    session: str = ""
    unit: str = ""
    marks: tuple[str, ...] = ()
    bases: tuple[str, ...] = ()  # for each mark, a digest of the change that it was made for
    address: str = ""
    note: str = ""
    target: str = ""  # the entry that an undo or redo is about
    id: str = msgspec.field(default_factory=new_id)
    time: str = msgspec.field(default_factory=_now)
    version: int = FORMAT_VERSION


def in_force(entries: Iterable[Entry]) -> list[Entry]:
    """The marks, unmarks and notes that stand. Nobody can undo someone else's."""
    made: dict[str, Entry] = {}
    undone: set[str] = set()
    for entry in entries:
        if entry.kind not in ("undo", "redo"):
            made[entry.id] = entry
        elif entry.target in made and made[entry.target].author == entry.author:
            (undone.add if entry.kind == "undo" else undone.discard)(entry.target)
    return [entry for entry in made.values() if entry.id not in undone]


def redoable(own: Iterable[Entry]) -> str | None:
    """The entry undone last, unless something new has been done since."""
    stack: list[str] = []
    for entry in own:
        if entry.kind == "undo":
            stack.append(entry.target)
        elif entry.kind == "redo" and entry.target in stack:
            stack.remove(entry.target)
        else:
            stack.clear()
    return stack[-1] if stack else None
