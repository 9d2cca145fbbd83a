"""The record that `init` keeps of the modules that it has installed."""

import json
import posixpath
import re
from typing import NamedTuple

_FIXED_REVISION = re.compile(r"[?&]ref=(v?\d+\.\d+|[0-9a-f]{7,40}\b)")


class InstalledModule(NamedTuple):
    source: str  # as `init` computed it
    folder: str
    version: str  # empty unless it is from a registry

    def is_code_of(self, source: str, version: str) -> bool:
        """Whether a call is sure to get this code. For a range of versions or a branch, it might get newer code."""
        if self.version:  # the engine records the registry's host too
            return version == self.version and source in (self.source, self.source.partition("/")[2])
        return source == self.source and bool(_FIXED_REVISION.search(source))


def read_manifest(text: str) -> dict[str, InstalledModule]:
    """By the dotted call path. Empty if the text is damaged."""
    try:
        return {
            entry["Key"]: InstalledModule(
                str(entry.get("Source")),
                posixpath.normpath(entry["Dir"].replace("\\", "/")),
                str(entry.get("Version", "")),
            )
            for entry in json.loads(text or "{}").get("Modules", [])
        }
    except (ValueError, KeyError, TypeError, AttributeError):
        return {}


def package_of(key: str, folder: str) -> str:
    """A source may name a folder inside its package, and the package is unpacked under the call's name."""
    above, found, _ = f"{folder}/".partition(f"/modules/{key}/")
    return f"{above}/modules/{key}" if found else folder
