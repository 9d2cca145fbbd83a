"""A private copy of a configuration that plans against a state of our own, never the real backend."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tftriage.common import jsontext
from tftriage.common.errors import TriageError, os_reason
from tftriage.common.text import quote
from tftriage.engine.engine import Engine, complaint, data_folder, selected_workspace
from tftriage.engine.process import Progress
from tftriage.values.plain import Plain

_NOT_COPIED = frozenset({".git", ".terraform", ".terragrunt-cache", ".venv", "terraform.tfstate.d"})
_FORBIDDEN_FLAGS = re.compile(r"--?(out|state|state-out|backup|lock|chdir|generate-config-out|json|json-into)(=|$)")
_PLAIN_STATE = """  encryption {
    method "unencrypted" "tftriage" {}
    state {
      method = method.unencrypted.tftriage
    }
  }
"""


def _copy(source: Path, target: Path, left_out: frozenset[Path]) -> None:
    """Copy contents, never links, so that no later write can reach the original. `left_out` holds real paths."""
    real = Path(os.path.realpath(source))
    if real in left_out:
        return
    if real.is_dir():
        target.mkdir(parents=True, exist_ok=True)
        for child in real.iterdir():
            if child.name not in _NOT_COPIED:
                _copy(child, target / child.name, left_out | {real})  # a link may lead back to it
    elif real.is_file() and not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(real, target)
        target.chmod(real.stat().st_mode & 0o777 | 0o600)


def _mirrored(path: Path, area: Path) -> Path:
    """The copy keeps each file's whole path, so that `../` leads where it does in the original."""
    return area.joinpath("tree", *Path(os.path.abspath(path)).parts[1:])


def _copy_configuration(root: Path, outside: Iterable[Path], area: Path) -> None:
    """Of the data folder only the modules are taken: it also holds the providers, and the backend's settings."""
    data = data_folder(root)
    left_out = frozenset({area, Path(os.path.realpath(data))} - {root})
    for source in (root, *outside):
        _copy(source, _mirrored(source, area), left_out)
    # The copy has the default data folder, but its list of modules says where the original has them.
    for place in (root / ".terraform", data):
        _copy(data / "modules", _mirrored(place / "modules", area), left_out)
    # Left in place, `init` would offer to migrate it.
    (_mirrored(root, area) / "terraform.tfstate").unlink(missing_ok=True)


def check_arguments(arguments: Sequence[str]) -> None:
    """Refuse the flags that could make a plan of the copy read or write outside it."""
    for argument in arguments:
        if match := _FORBIDDEN_FLAGS.match(argument):
            raise TriageError(f"-{match[1]} cannot be passed to a verification, which sets it itself. Leave it out.")


@dataclass
class Scratch:
    """The copy. Everything that its engine writes lies within `area`."""

    area: Path
    original: Path
    engine: Engine
    workspace: str
    _plans: int = 0

    @property
    def _state_file(self) -> Path:
        if self.workspace == "default":
            return self.area / "terraform.tfstate"
        return self.area / "workspaces" / self.workspace / "terraform.tfstate"

    def write(self, name: str, content: bytes) -> None:
        path = Path(os.path.realpath(self.engine.folder / name))
        if not path.is_relative_to(self.area):
            raise TriageError(f"{name} lies outside the scratch copy, so it cannot be verified.")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)

    def set_state(self, content: bytes) -> None:
        self._state_file.parent.mkdir(parents=True, exist_ok=True)
        self._state_file.write_bytes(content)

    def initialise(self, *, encrypted: bool) -> None:
        """Run `init` with a local backend in place of the real one, and check that it took."""
        root = self.engine.folder
        # Overrides apply in name order, and the last one decides which backend is contacted.
        last = max((path.name for path in root.iterdir() if "override." in path.name), default="")
        backend = f"    path          = {quote(str(self.area / 'terraform.tfstate'))}\n"
        backend += f"    workspace_dir = {quote(str(self.area / 'workspaces'))}\n"
        settings = f'  backend "local" {{\n{backend}  }}\n'
        if encrypted:
            settings += _PLAIN_STATE
        override = f"terraform {{\n{settings}}}\n"
        self.write(f"{max(last, 'zz')}_tftriage_override.tf", override.encode())
        flags = ["-no-color", "-input=false", "-get=false", *(f"-plugin-dir={path}" for path in self._providers())]
        if self.engine.identity.at_least(0, 15) and (root / ".terraform.lock.hcl").exists():
            flags.append("-lockfile=readonly")
        finished = self.engine.attempt("init", *flags)
        if finished.code:
            raise TriageError(
                f"A copy of {self.original} could not be initialised: {complaint(finished)} "
                f"Run `{self.engine.name} init` in {self.original} first."
            )
        if self._backend_type() != "local":
            raise TriageError("The scratch copy did not take the local backend, so nothing was planned.")

    def _providers(self) -> list[Path]:
        """Where the original has them. With at least one folder named, `init` downloads nothing."""
        installed = data_folder(self.original)
        if self.engine.identity.at_least(0, 13):
            candidates = [installed / "providers", installed / "plugins"]
        else:
            candidates = [*sorted(installed.glob("plugins/*_*")), Path(self.engine.program).parent]
        return [folder for folder in candidates if folder.is_dir()] or [self.area / "workspaces"]

    def _backend_type(self) -> object:
        try:
            return json.loads((self.engine.folder / ".terraform/terraform.tfstate").read_bytes())["backend"]["type"]
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def plan(
        self, var_files: Sequence[str], variables: dict[str, Plain], arguments: Sequence[str]
    ) -> tuple[bytes, str]:
        """The plan as the engine shows it, and its complaint if it stopped early."""
        self._plans += 1
        out, variable_file = self.area / f"{self._plans}.tfplan", self.area / "variables.tfvars.json"
        variable_file.write_bytes(jsontext.encode(variables))
        flags = [f"-var-file={name}" for name in (*var_files, variable_file)]
        finished = self.engine.plan(out, [*flags, *arguments, "-lock=false"])
        shown = finished.output if self.engine.identity.legacy else self.engine.show(out)
        return shown, complaint(finished) if finished.code else ""


@contextmanager
def scratch_copy(root: Path, outside: Iterable[Path], program: str, progress: Progress) -> Iterator[Scratch]:
    """`outside` lists the modules and files that the configuration reaches by `../`."""
    root = Path(os.path.realpath(root))
    workspace = selected_workspace(root)
    if not re.fullmatch(r"\w[\w.~$&+:=@-]*", workspace):
        raise TriageError(f"{workspace!r} is not a workspace name. Select one with `workspace select`.")
    dropped = ("TF_CLI_ARGS", "TF_DATA_DIR", "TF_PLUGIN_CACHE", "TF_LOG")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    with tempfile.TemporaryDirectory(prefix="tftriage-") as temporary:
        area = Path(os.path.realpath(temporary))
        try:
            _copy_configuration(root, outside, area)
            (area / "workspaces").mkdir()
        except OSError as error:
            raise TriageError(
                f"{error.filename} could not be copied for the verification: {os_reason(error)}."
            ) from None
        engine = Engine(program, _mirrored(root, area), environment | {"TF_WORKSPACE": workspace}, progress)
        yield Scratch(area, root, engine, workspace)
