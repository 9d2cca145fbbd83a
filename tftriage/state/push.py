"""Writing to the real state, and knowing what came of it."""

import hashlib
import json
import shlex
from abc import ABC, abstractmethod
from enum import Enum, auto
from pathlib import Path

from msgspec.structs import replace

from tftriage.common import jsontext
from tftriage.common.errors import TriageError
from tftriage.engine.backend import locate_state
from tftriage.engine.engine import Engine
from tftriage.model.state import State
from tftriage.readers.state import read_state
from tftriage.state.backups import Receipt, write_backup
from tftriage.values.plain import Plain

WRONG_PLACE = "Nothing was changed. Check --config and the selected workspace."


def fingerprint(state: State | None) -> str:
    """A digest of a state's objects alone: engines reorder a state and count its serial in ways of their own."""
    objects = state.objects if state else {}
    rows = [
        [str(address), address.deposed or "", stored.tainted, stored.attributes] for address, stored in objects.items()
    ]
    rows.sort(key=lambda row: row[:2])
    return hashlib.sha256(json.dumps(rows, sort_keys=True, default=str).encode()).hexdigest()


def pull_if_any(engine: Engine) -> State | None:
    content = engine.pull_state()
    return read_state(content, f"the state of {engine.folder}") if content.strip() else None


def pull(engine: Engine) -> State:
    state = pull_if_any(engine)
    if state is None:
        raise TriageError(f"The backend of {engine.folder} holds no state. Check --config and the selected workspace.")
    return state


class Outcome(Enum):
    """What came of a push."""

    NOT_WRITTEN = auto()
    WRITTEN = auto()
    OVERTAKEN = auto()  # the state is neither the old one nor ours
    UNKNOWN = auto()  # it could not be read back


class Push(ABC):
    """One write of a state: a backup, the push, and a read to see what is stored. It is based on `current`, the state
    that the person was asked about, so the engine refuses it if anyone has written since."""

    def __init__(self, engine: Engine) -> None:
        # Pinned, since another terminal may select another workspace while we wait for an answer.
        environment = engine.environment | {"TF_WORKSPACE": engine.workspace}
        self.engine = replace(engine, environment=environment)
        self.folder = engine.unit or engine.folder  # as --config names it
        self.location = locate_state(self.engine)
        self.current: State | None = None
        self.backup: Path | None = None
        self.outcome = Outcome.NOT_WRITTEN
        self.serial = 0  # as read back
        self._intended = ""  # the fingerprint of what is pushed

    @abstractmethod
    def _document(self) -> dict[str, Plain]:
        """The state to write."""

    @abstractmethod
    def _before_push(self) -> None:
        """The last step before the engine is called."""

    @abstractmethod
    def _note_outcome(self) -> None:
        """Called when the state has been read back."""

    def run(self) -> None:
        """Back up, push and read back. Raises TriageError unless the state is then known to be ours."""
        document = self._document()
        base = self.current.serial if self.current else int(document.get("serial", 0))
        # Exactly one more: the engine then refuses the push if anyone has written since our pull.
        content = jsontext.encode(document | {"serial": base + 1})
        self._intended = fingerprint(read_state(content, "the edited state"))
        if self.current:
            self._back_up(self.current)
        self._before_push()
        self.outcome = Outcome.UNKNOWN
        try:
            self.engine.push_state(content)
        except TriageError as error:
            self.read_back()
            raise TriageError(self._failed_push(error)) from None
        self.read_back()
        if self.outcome is Outcome.UNKNOWN:
            raise TriageError(f"The state was pushed, but cannot be read back. {self._plan_and_undo()}")
        if self.outcome is not Outcome.WRITTEN:
            raise TriageError(
                f"The state was pushed, but reads back differently: someone may have written since. "
                f"{self._plan_and_undo()}"
            )

    def _back_up(self, state: State) -> None:
        receipt = Receipt(
            written=self._intended,
            engine=self.engine.name,
            workspace=self.location.workspace,
            location=self.location.digest,
        )
        self.backup = write_backup(self.engine.folder, self.location, state.content, receipt)
        # Said now, since a kill would leave no chance to.
        self.engine.progress.step(f"Backed up the state to {self.backup}")
        self.engine.progress.step(f"Pushing. Should this be cut off, `{self.undo_command}` puts the state back.")

    def read_back(self) -> None:
        """Settle `outcome` by what the backend holds. A failed or interrupted push may still have been stored."""
        if self.outcome is not Outcome.UNKNOWN:
            return
        try:
            stored = pull_if_any(self.engine)
        except TriageError:
            return
        found = fingerprint(stored)
        if stored and found == self._intended:
            self.outcome, self.serial = Outcome.WRITTEN, stored.serial
        elif found == fingerprint(self.current):
            self.outcome = Outcome.NOT_WRITTEN
        elif stored:
            self.outcome = Outcome.OVERTAKEN
        self._note_outcome()

    def _failed_push(self, error: TriageError) -> str:
        if self.outcome in (Outcome.WRITTEN, Outcome.UNKNOWN):
            return f"{error} {self.account()}"
        return (
            f"The state was not accepted; someone may have written to it or locked it meanwhile. {error} "
            "Run this command again: it starts from the state as it is then."
        )

    @property
    def undo_command(self) -> str:
        words = ["tftriage", "restore-state", str(self.backup), "--config", str(self.folder)]
        return shlex.join([*words, "--engine", self.engine.name])

    def _plan_and_undo(self) -> str:
        if self.backup is None:
            return "Plan before going on."
        return f"Plan before going on. To undo: `{self.undo_command}`"

    def account(self) -> str:
        """Whether the state was written and how to undo that, for a run that ends early."""
        if self.outcome is Outcome.NOT_WRITTEN:
            return "The state was not written, so there is nothing to undo."
        if self.outcome is Outcome.WRITTEN:
            return f"The state was written, and is now at serial {self.serial}. {self._plan_and_undo()}"
        return f"The state may have been written, and may still be locked. {self._plan_and_undo()}"
