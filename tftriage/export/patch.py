"""Edited files as a patch that `git apply` takes."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

from tftriage.hcl.config import Configuration
from tftriage.hcl.files import encode_source
from tftriage.masking.secrets import Secrets


@dataclass
class Patch:
    text: str
    folder: Path  # where to apply it
    shows_secret: bool


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _quoted(name: str) -> str:
    if re.fullmatch(r"[\w./@+=,~-]+", name, re.ASCII):
        return name
    return (
        '"' + "".join(chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:03o}" for b in encode_source(name)) + '"'
    )


def _file_diff(name: str, old: str | None, new: str | None, context: int) -> Iterator[str]:
    before, after = _quoted(f"a/{name}"), _quoted(f"b/{name}")
    yield f"diff --git {before} {after}\n"
    if old is None:
        yield "new file mode 100644\n"
        before = "/dev/null"
    if new is None:
        yield "deleted file mode 100644\n"
        after = "/dev/null"
    for line in unified_diff(_lines(old or ""), _lines(new or ""), before, after, n=context):
        yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def make_patch(
    config: Configuration, texts: Mapping[str, str | None], secrets: Secrets, base: Path | None = None
) -> Patch:
    """Paths are relative to the top of the repository or, outside one, to the configuration."""
    root = Path(os.path.realpath(config.root or "."))
    paths = {name: Path(os.path.realpath(root / name)) for name in texts}
    top = base or next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    folder = Path(os.path.commonpath([top, *paths.values()]))  # git refuses a path that climbs out
    parts, shows_secret = [], False
    for name, new in sorted(texts.items()):
        old = config.archived.get(name) if config.root is None else config.on_disk(name)
        if old == new:
            continue
        # Context lines are the user's own source, and must stay exact. Fewer of them may leave a secret out.
        options = ["".join(_file_diff(paths[name].relative_to(folder).as_posix(), old, new, n)) for n in (3, 2, 1)]
        clean = [text for text in options if secrets.scrub_source(text) == text]
        parts.append((clean or options[-1:])[0])
        shows_secret |= not clean
    return Patch("".join(parts), folder, shows_secret)
