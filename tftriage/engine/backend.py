"""Where a folder's state is kept, as `init` recorded it."""

import hashlib
import json
import os
from pathlib import Path

import msgspec

from tftriage.engine.engine import Engine


class StateLocation(msgspec.Struct, frozen=True):
    """One workspace of one backend. It can be told even when the state there is empty or damaged."""

    workspace: str
    digest: str  # of the backend's settings, which may hold credentials
    file: Path | None  # None unless the backend is local


def locate_state(engine: Engine) -> StateLocation:
    """Where the engine would read and write its state. A folder that records no backend has the local one."""
    workspace = engine.workspace
    try:
        backend = json.loads((engine.data_folder / "terraform.tfstate").read_bytes())["backend"]
        kind, settings = backend["type"], dict(backend["config"])
    except (OSError, ValueError, KeyError, TypeError):
        kind, settings = "local", {}
    if kind != "local":
        return StateLocation(workspace, _digest([kind, settings, workspace]), None)
    if workspace == "default":
        name = Path(settings.get("path") or "terraform.tfstate")
    else:
        name = Path(settings.get("workspace_dir") or "terraform.tfstate.d", workspace, "terraform.tfstate")
    file = Path(os.path.realpath(engine.folder / name))
    return StateLocation(workspace, _digest(str(file)), file)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
