"""The Python API. Import it from `tftriage`; the modules below it may change between releases."""

import os
from pathlib import Path
from typing import Any, TypeAlias

from tftriage.reports.json_report import report
from tftriage.triage.inputs import Inputs
from tftriage.triage.session import Session

PathLike: TypeAlias = str | os.PathLike[str]


class Triage:
    """An open plan. Get one from `tftriage.open`."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def explain(self) -> dict[str, Any]:
        """The JSON report, as `tftriage explain --format json` gives it. With marks it has `predicted`."""
        return report(self._session)

    def mark(self, *marks: str, note: str = "") -> None:
        """Add marks such as `untaint:aws_instance.web[0]`, in order. Raises TriageError if one cannot be written."""
        for unit, parsed in self._session.by_unit(marks).items():
            self._session.mark(unit, parsed, note)

    def export(self, folder: PathLike) -> list[Path]:
        """Write the bundle, one for each unit that has marks, and return the files written."""
        return [bundle.folder / name for bundle in self._session.export(Path(folder)) for name in bundle.files]


def open(
    plan: PathLike,
    *,
    config: PathLike | None = None,
    state: PathLike | None = None,
    previous: PathLike | None = None,
    journal: PathLike | None = None,
    engine: str | None = None,
    unit: str | None = None,
    author: str | None = None,
) -> Triage:
    """Open a plan of any kind. Marks stay in memory unless `journal` is given. Raises TriageError for bad input."""
    inputs = Inputs(Path(plan), _path(config), _path(state), _path(previous), _path(journal), default_journal=False)
    inputs.engine, inputs.unit, inputs.author = engine, unit, author
    return Triage(Session(inputs))


def _path(path: PathLike | None) -> Path | None:
    return None if path is None else Path(path)
