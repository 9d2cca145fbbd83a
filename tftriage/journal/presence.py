"""Who has the journal open, and where their cursor is. Each keeps a small file fresh beside the journal."""

import time
from contextlib import suppress
from pathlib import Path

import msgspec

from tftriage.journal.entry import new_id
from tftriage.journal.store import share_with_group

_SECONDS_BETWEEN_BEATS = 1.5
_SECONDS_UNTIL_GONE = 6.0


class HostNews(msgspec.Struct, frozen=True):
    """The last thing that someone has verified or exported. No entry of the journal tells of that."""

    text: str  # it follows their name
    progress: str  # how far the marks have been taken
    marks: str  # a digest of those marks
    id: str = msgspec.field(default_factory=new_id)


class Visitor(msgspec.Struct, frozen=True):
    """Someone who has the journal open, and the row that they are on."""

    session: str
    name: str
    unit: str = ""
    address: str = ""  # the row's name, which for a heading is no address
    tree: str = ""  # how their tree is grouped
    with_unchanged: bool = False
    path: tuple[str, ...] = ()  # the names of the rows that lead to theirs. Empty in a search
    is_host: bool = False
    plan_stamp: int = 0  # of the plan that they have loaded
    news: HostNews | None = None


class Presence:
    """Tells others where we are, and finds them. If its files cannot be used, nobody is shown and nothing fails."""

    def __init__(self, journal: Path, session: str) -> None:
        self._folder = journal.with_name(journal.name + ".here")
        self._own = self._folder / f"{session}.json"
        self._announced: Visitor | None = None
        self._announced_at = 0.0

    def announce(self, visitor: Visitor) -> None:
        if self._announced == visitor and time.monotonic() - self._announced_at < _SECONDS_BETWEEN_BEATS:
            return
        self._announced, self._announced_at = visitor, time.monotonic()
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            share_with_group(self._folder)
            draft = self._own.with_suffix(".new")
            draft.unlink(missing_ok=True)
            with draft.open("xb") as file:
                file.write(msgspec.json.encode(visitor))
            draft.replace(self._own)

    def others(self) -> list[Visitor]:
        found = []
        for path in sorted(self._folder.glob("*.json")):
            with suppress(OSError, ValueError):
                if path != self._own and time.time() - path.stat().st_mtime < _SECONDS_UNTIL_GONE:
                    found.append(msgspec.json.decode(path.read_bytes(), type=Visitor))
        return found

    def leave(self) -> None:
        with suppress(OSError):
            self._own.unlink()
            self._folder.rmdir()
