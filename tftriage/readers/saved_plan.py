"""A plan saved with -out. The engine turns it into JSON; its state and source come from the archive."""

import io
import json
import posixpath
import re
import shutil
import zipfile
import zlib
from pathlib import Path

from tftriage.common.errors import TriageError
from tftriage.common.files import too_large, write_private
from tftriage.common.limits import MAX_BYTES
from tftriage.common.private_folders import private_folder
from tftriage.engine.engine import ENGINES, Engine, EngineMissing, data_folder, find_engine
from tftriage.engine.process import Cancelled, Progress
from tftriage.model.plan import Plan
from tftriage.readers.saved_workspace import saved_workspace
from tftriage.readers.state import read_state

_BOOKMARK = re.compile(rb'\s*\{[^{}]{0,1000}"remote_plan_format"\s*:[^{}]{0,1000}\}\s*')


def is_saved_plan(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"tfplan\x02")) or _BOOKMARK.fullmatch(data) is not None


class SavedPlan:
    """A zip archive, or one of two files of which only the engine can tell anything.

    Those are Terraform 0.11's binary plan, and the bookmark that stands for a plan kept in HCP Terraform.
    """

    def __init__(self, data: bytes, name: str) -> None:
        self._data, self._name = data, name
        self._members = self._unzip() if data.startswith(b"PK") else {}

    def _unzip(self) -> dict[str, bytes]:
        """The archive's members, read into memory: no member's name is ever used as a path to write."""
        try:
            with zipfile.ZipFile(io.BytesIO(self._data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                    raise too_large(self._name)
                if "tfplan" not in archive.namelist():
                    raise TriageError(f"{self._name} is a zip archive, not a saved plan. Unpack it and open the plan.")
                return {name: archive.read(name) for name in archive.namelist() if name != "tfstate-prev"}
        except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError):
            raise TriageError(f"{self._name} is a damaged or truncated saved plan. Run the plan again.") from None

    def _engine_hint(self) -> str | None:
        """The engine that seems to have written the plan."""
        evidence = self._members.get(".terraform.lock.hcl", b"") + self._members.get("tfplan", b"")
        if b"registry.opentofu.org" in evidence:
            return "tofu"
        if b"registry.terraform.io" in evidence or not self._members:
            return "terraform"
        return None  # a plan that uses no provider does not say which engine wrote it

    def show(self, folder: Path, engine: str | None, progress: Progress) -> bytes:
        """What the engine's `show` prints of the plan, when it is run in `folder`."""
        if _BOOKMARK.fullmatch(self._data) and not data_folder(folder).is_dir():
            raise TriageError(
                f"{self._name} is the bookmark of a plan that HCP Terraform keeps. Log in with `terraform login`, and "
                f"give the initialised folder with --config. Or run `terraform show -json {self._name} > plan.json` "
                "there, and open that."
            )
        hint = self._engine_hint()
        # The hint can mislead: OpenTofu may be told to use Terraform's registry.
        candidates = [engine] if engine else sorted(ENGINES, key=lambda name: name != hint)
        failures: list[TriageError] = []
        missing: list[TriageError] = []
        for candidate in candidates:
            try:
                return self._shown_by(find_engine(candidate), folder, progress)
            except Cancelled:
                raise
            except EngineMissing as error:
                missing.append(error)
            except TriageError as error:
                failures.append(error)
        # What an engine said tells more than that another is missing, unless that other is the plan's own.
        lacks_own_engine = hint is not None and not shutil.which(engine or hint)
        reason = failures[0] if failures and not lacks_own_engine else missing[0]
        mend = f"Or run `{hint or 'terraform'} show -json {self._name} > plan.json` where it was made, and open that."
        message = f"{self._name} is a saved plan, which only its engine can read. {reason} {mend}"
        raise TriageError(message) from reason

    def _shown_by(self, program: str, folder: Path, progress: Progress) -> bytes:
        progress.step(f"Running {Path(program).name} show")
        with private_folder() as private:
            write_private(private / "tfplan", self._data)
            return Engine(program, folder, progress=progress).show(private / "tfplan")

    def complete(self, plan: Plan) -> None:
        """Give the plan the archive's state and source."""
        if "tfstate" in self._members:
            plan.state = read_state(self._members["tfstate"], f"the state inside {self._name}")
            plan.state.workspace = saved_workspace(self._members["tfplan"])
        self._add_sources(plan)

    def _add_sources(self, plan: Plan) -> None:
        try:
            modules = json.loads(self._members.get("tfconfig/modules.json", b"[]"))
            folders = {module["Key"]: posixpath.normpath(module["Dir"].replace("\\", "/")) for module in modules}
        except (ValueError, KeyError, TypeError, AttributeError):
            return
        plan.module_folders = folders
        for member, content in self._members.items():
            key, _, file = member.removeprefix("tfconfig/m-").partition("/")
            if member.startswith("tfconfig/m-") and key in folders and file and "/" not in file:
                plan.sources[posixpath.normpath(posixpath.join(folders[key], file))] = content
