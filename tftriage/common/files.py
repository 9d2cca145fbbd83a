"""Reading and writing files with errors that people can act on."""

import os
from pathlib import Path

from tftriage.common.errors import TriageError, os_reason
from tftriage.common.limits import MAX_BYTES


def too_large(name: object) -> TriageError:
    return TriageError(f"{name} is larger than the limit of {MAX_BYTES >> 30} GB. Plan a part of it with -target.")


def read_file(path: Path) -> bytes:
    try:
        status = path.stat()
        if status.st_size > MAX_BYTES:
            raise too_large(path)
        with path.open("rb") as file:
            data = file.read(status.st_size or MAX_BYTES + 1)  # a pipe has no size
    except FileNotFoundError:
        raise TriageError(f"{path} does not exist. Check the path.") from None
    except OSError as error:
        raise TriageError(f"{path} cannot be read: {os_reason(error)}. Check the path and its permissions.") from None
    if len(data) > MAX_BYTES:
        raise too_large(path)
    return data


def write_private(path: Path, data: bytes) -> None:
    """Write a new file that only its owner can read, and flush it to disk."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o600)
    with os.fdopen(descriptor, "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def short_path(path: Path) -> str:
    """Relative to the current folder if it lies there."""
    absolute = Path(os.path.abspath(path))
    return str(absolute.relative_to(Path.cwd())) if absolute.is_relative_to(Path.cwd()) else str(absolute)
