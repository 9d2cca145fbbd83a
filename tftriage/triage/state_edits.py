"""A bundle's state edits, for `apply-state`."""

from pathlib import Path

from tftriage.engine.engine import ENGINES, Engine
from tftriage.masking.secrets import MASK
from tftriage.model.plan import Plan
from tftriage.readers.detect import PlanReader
from tftriage.state.edits import read_edits
from tftriage.state.push import Pushed, push_edits
from tftriage.values.plain import render


class BundleEdits:
    """The state edits of one bundle. A bundle holds no secret: an edit that sets one reads it from the plan."""

    def __init__(self, bundle: Path) -> None:
        self._file = read_edits(bundle)
        self._plan: Plan | None = None

    @property
    def engine(self) -> str | None:
        """A bundle may come from anyone, so it may name an engine but not a program."""
        return self._file.engine if self._file.engine in ENGINES else None

    def read_secrets(self, plan: Path, config: Path | None, engine: str | None) -> None:
        if any(edit.from_plan for edit in self._file.edits):
            self._plan = PlanReader(config, engine).read_path(plan)[0]

    def descriptions(self) -> list[str]:
        """A line for each edit."""
        lines = []
        for edit in self._file.edits:
            if edit.from_plan:
                lines.append(f"{edit} = {MASK}")
            elif edit.kind == "set":
                lines.append(f"{edit} = {render(edit.value)}")
            else:
                lines.append(str(edit))
        return lines

    def push(self, engine: Engine) -> Pushed:
        return push_edits(engine, self._file, self._plan)
