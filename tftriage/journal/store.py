"""The journal file: JSON Lines, only ever appended to."""

import hashlib
import os
import stat
from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs

from tftriage.common.errors import TriageError, os_reason
from tftriage.journal.entry import FORMAT_VERSION, JournalEntry

SUFFIX = ".tftriage.jsonl"
_SECONDS_FOR_LOCK = 10
_DECODER = msgspec.json.Decoder(JournalEntry)
_LINE_START = b'{"kind":'


def default_location(plan: Path) -> Path:
    """Beside the plan, where a colleague will find it; else in the user's state folder."""
    plan = Path(os.path.abspath(plan))
    beside = plan.with_name((plan.name or "plan") + SUFFIX)
    digest = hashlib.sha256(os.fsencode(plan)).hexdigest()[:12]
    private = platformdirs.user_state_path("tftriage") / f"{plan.name}-{digest}{SUFFIX}"
    if beside.exists():
        is_usable = os.access(beside, os.W_OK)
    else:
        is_usable = os.access(beside.parent, os.W_OK) and not private.exists()
    return beside if is_usable else private


def share_with_group(path: Path) -> None:
    """In a folder that a group may write to, its members may also write to what we create."""
    with suppress(OSError):  # it belongs to whoever came first, who has done this already
        if path.parent.stat().st_mode & stat.S_IWGRP:
            path.chmod(path.stat().st_mode | (stat.S_IRWXG if path.is_dir() else stat.S_IRGRP | stat.S_IWGRP))


class Journal:
    """The entries of one journal file, which others may be appending to. With no path, it lives in memory only."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self.entries: list[JournalEntry] = []
        self.damaged_lines = 0
        self._read_up_to = 0
        self.refresh()

    def refresh(self) -> bool:
        """Read what has been appended. Returns whether there was any."""
        if self.path is None:
            return False
        try:
            with self.path.open("rb") as file:
                file.seek(self._read_up_to)
                data = file.read()
        except FileNotFoundError:
            return False
        except OSError as error:
            raise TriageError(f"The journal {self.path} cannot be read: {os_reason(error)}.") from None
        # A last line without its newline is still being written, or was torn by a crash.
        complete = data[: data.rfind(b"\n") + 1]
        entries = [self._decode(line) for line in complete.splitlines() if line.strip()]
        starts_like_ours = _LINE_START.startswith(data[: len(_LINE_START)])
        if self._read_up_to == 0 and not any(entries) and not starts_like_ours:
            raise TriageError(f"{self.path} is not a tftriage journal. Give --journal another file.")
        self._read_up_to += len(complete)
        self.entries += filter(None, entries)
        return any(entries)

    def _decode(self, line: bytes) -> JournalEntry | None:
        try:
            entry = _DECODER.decode(line.removeprefix(b"\xef\xbb\xbf"))
        except (ValueError, RecursionError):
            self.damaged_lines += 1
            return None
        if entry.version > FORMAT_VERSION:
            raise TriageError(f"The journal {self.path} has format {entry.version}. Upgrade tftriage to open it.")
        return entry

    def append(self, entry: JournalEntry) -> None:
        """When this returns, the entry is on disk."""
        if self.path is None:
            self.entries.append(entry)
            return
        from filelock import FileLock, Timeout  # slow to import, and most runs only read

        lock = self.path.with_name(self.path.name + ".lock")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(lock).acquire(_SECONDS_FOR_LOCK, poll_interval=0.005), self.path.open("a+b") as file:
                share_with_group(lock)
                share_with_group(self.path)
                size = file.seek(0, os.SEEK_END)
                file.seek(max(0, size - 1))
                if file.read(1) not in (b"", b"\n"):  # end the line that a crash tore
                    file.write(b"\n")
                file.write(msgspec.json.encode(entry) + b"\n")
                file.flush()
                os.fsync(file.fileno())
        except Timeout:
            raise TriageError(f"The journal {self.path} is locked by another process. Try again.") from None
        except OSError as error:
            raise TriageError(
                f"The journal {self.path} cannot be written: {os_reason(error)}. Choose another with --journal."
            ) from None
        self.refresh()
