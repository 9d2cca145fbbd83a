"""Asking the real engine: re-plan a private copy, first as it is and then with the marks applied."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tftriage.common import jsontext
from tftriage.common.errors import TriageError
from tftriage.common.text import listing
from tftriage.engine.engine import Engine, find_engine
from tftriage.engine.process import Cancelled, Progress
from tftriage.engine.scratch import Scratch, scratch_copy
from tftriage.export.patch import check_linked_files
from tftriage.export.preconditions import identified_edits
from tftriage.export.replan_flags import ReplanFlags
from tftriage.export.starting_state import StartingState, starting_state
from tftriage.export.unit_copy import UnitCopy
from tftriage.fixes.fix import Fix
from tftriage.fixes.trials import Trials
from tftriage.hcl.config import Configuration
from tftriage.hcl.files import encode_source
from tftriage.model.address import Address
from tftriage.model.change import DESTRUCTIVE, Action
from tftriage.model.plan import Plan
from tftriage.readers.detect import PlanReader
from tftriage.readers.state import decode_state
from tftriage.state.apply import apply_edits
from tftriage.terragrunt.layout import unit_folder
from tftriage.terragrunt.running import needs_terragrunt
from tftriage.values.plain import Plain

NOTICE = (
    "Verification plans a private copy, and never locks or writes the real state. "
    "Providers and data sources do run. A clean plan does not prove that the apply will succeed."
)
_UPWARD_PATH = re.compile(r'"(\$\{path\.(?:module|root)\}/)?(\.\./[^"$*\n]*)')


class Verification(msgspec.Struct):
    """The plan that was opened, the copy's plans without and with the marks, and the prediction."""

    planned: dict[Address, Action]
    baseline: dict[Address, Action]
    predicted: dict[Address, Action]
    remaining: dict[Address, Action]
    warnings: list[str] = msgspec.field(default_factory=list)
    error: str = ""  # the engine's complaint, if the re-plan stopped early
    unreached: set[Address] = msgspec.field(default_factory=set)  # what it then never planned
    # What the plan destroys and the copy does not, even without the marks.
    unproved: set[Address] = msgspec.field(default_factory=set)
    is_of_real_state: bool = True  # False if the backend's state could not be used

    @property
    def surprises(self) -> list[Address]:
        """Forgetting by block shows in a plan and forgetting by state edit does not; either is as predicted."""

        def action(actions: dict[Address, Action], address: Address) -> Action | None:
            return None if actions.get(address) is Action.FORGET else actions.get(address)

        return [a for a in self.predicted | self.remaining if action(self.predicted, a) != action(self.remaining, a)]


def _actions(plan: Plan) -> dict[Address, Action]:
    return {change.address: change.action for change in plan.pending}


def _outside(config: Configuration, root: Path) -> Iterator[Path]:
    """The modules and files above the root that the configuration names."""
    for _, module in config.walk():
        if module.folder and not module.downloaded:
            yield root / module.folder
            for body in module.files.values():
                for match in _UPWARD_PATH.finditer(body.file.text):
                    for base in {root, root / module.folder, Path(os.path.realpath(root / module.folder))}:
                        path = Path(os.path.abspath(base / match[2]))
                        if not root.is_relative_to(path):
                            yield path


def _is_encrypted(config: Configuration) -> bool:
    root = config.module(())
    blocks = root.top_blocks("terraform") if root else []
    return "TF_ENCRYPTION" in os.environ or any(block.nested("encryption") for block in blocks)


def _variables(trials: Trials, fix: Fix) -> dict[str, Plain]:
    """The plan's own values, but for those that the marks edit: the engine must read these from the files."""
    config, variables = trials.source.config, fix.scenario.variables
    root = config.module(())
    found = {}
    for name, value in {**trials.plan.variables, **variables.given}.items():
        if root and name in root.variables and not root.variables[name].body.constant("ephemeral"):
            old, new = (variables.written(name, each) for each in (config, fix.scenario.config))
            is_edited = (old and old.text) != (new and new.text)
            if not is_edited or not variables.is_written(name, trials.evaluate_at_root):
                found[name] = value
    return found


class _RootCopy(msgspec.Struct):
    """What is copied and edited for a root module in which the engine runs by itself."""

    original: Engine
    config: Configuration
    fix: Fix

    def outside(self) -> Iterator[Path]:
        return _outside(self.config, self.original.folder)

    def variables(self, planned: dict[str, Plain]) -> dict[str, Plain]:
        return planned

    def edit(self, scratch: Scratch, variables: dict[str, Plain]) -> dict[str, Plain]:
        for name, text in self.fix.edited.items():
            scratch.write(name, None if text is None else encode_source(text))
        return variables


class Verifier:
    """Has the engine plan one fix in a scratch copy."""

    def __init__(self, trials: Trials, fix: Fix, progress: Progress) -> None:
        self._trials, self._plan, self._fix, self._progress = trials, trials.plan, fix, progress
        self._warnings: list[str] = []

    def verify(self, engine: str | None, arguments: Sequence[str], *, refresh: bool) -> Verification:
        try:
            return self._verify(engine, arguments, refresh)
        except Cancelled:
            raise
        except TriageError as error:  # the engine's complaints can quote values
            raise TriageError(self._trials.secrets.scrub(str(error))) from None

    def _verify(self, engine: str | None, arguments: Sequence[str], refresh: bool) -> Verification:
        config, fix = self._trials.source.config, self._fix
        if config.root is None:
            raise TriageError("Verification needs the configuration. Give its folder with --config.")
        if fix.refusals:
            raise TriageError(" ".join(fix.refusals[:5]))
        check_linked_files(config, fix.edited)
        copy = self._copy(config.root, engine)
        original = copy.original
        flags = ReplanFlags(original, self._plan, fix, arguments, refresh=refresh)
        if not flags.refreshes:
            self._warnings.append("Without a refresh, state edits are unproved: the next real plan may undo them.")
        if fix.scenario.imports:
            self._warnings.append("This engine has no import block, so the re-plan shows reimported objects as new.")
        start = starting_state(original, self._plan, refreshes=flags.refreshes)
        self._trials.secrets.collect(Plan(start.state.name, self._plan.form, {}, state=start.state))
        if start.warning:
            self._warnings.append(start.warning)
        edited = self._edited(start)
        self._progress.step("Copying the configuration")
        with scratch_copy(original, {*copy.outside(), *flags.files}) as scratch:
            variables = copy.variables(_variables(self._trials, fix))
            unmarked = flags.for_copy(scratch, variables, holding=None)
            scratch.set_state(start.state.content)
            self._progress.step("Initialising the copy")
            scratch.initialise(unmarked, encrypted=_is_encrypted(config))
            self._progress.step("Planning without the marks")
            baseline, error = self._replan(scratch, unmarked)
            unproved = self._check_baseline(_actions(baseline), error)
            variables = copy.edit(scratch, variables)
            scratch.set_state(edited)
            self._progress.step("Planning with the marks")
            replanned, error = self._replan(scratch, flags.for_copy(scratch, variables, holding=fix.holding))
        planned, predicted = _actions(self._plan), self._trials.predict(fix).remaining()
        return Verification(
            planned=planned,
            baseline=_actions(baseline),
            predicted=predicted,
            remaining=_actions(replanned),
            warnings=self._warnings,
            error=error,
            unreached={address for address in planned | predicted if error and address not in replanned.planned},
            unproved=unproved,
            is_of_real_state=start.is_real,
        )

    def _copy(self, root: Path, engine: str | None) -> _RootCopy | UnitCopy:
        unit = unit_folder(self._trials.source.config)
        if unit and needs_terragrunt(unit.unit):
            return UnitCopy(self._trials, self._fix, unit, engine, self._progress)
        program = find_engine(engine, self._plan.engine.name)
        original = Engine(program, Path(os.path.realpath(root)), progress=self._progress)
        return _RootCopy(original, self._trials.source.config, self._fix)

    def _edited(self, start: StartingState) -> bytes:
        document = decode_state(start.state.content, "The state")
        edits = identified_edits(self._trials, self._fix)
        if start.has_moves_applied:
            places = {c.moved_from.instance: c.address.instance for c in self._plan.changes.values() if c.moved_from}
            edits = [replace(e, address=places.get(e.address, e.address), to=places.get(e.to, e.to)) for e in edits]
        apply_edits(document, edits, self._plan)
        return jsontext.encode(document)

    def _replan(self, scratch: Scratch, flags: list[str]) -> tuple[Plan, str]:
        shown, error = scratch.plan(flags)
        plan = PlanReader().read(shown, "The re-plan")[0]
        self._trials.secrets.collect(plan)
        return plan, self._trials.secrets.scrub(error)

    def _check_baseline(self, baseline: dict[Address, Action], error: str) -> set[Address]:
        """If the copy does not show a problem, its absence afterwards proves nothing. Returns those that it lacks."""
        planned = _actions(self._plan)
        problem = [a for a, action in planned.items() if action in DESTRUCTIVE] or list(planned)
        unproved = {address for address in problem if baseline.get(address) is not planned[address]}
        lost = [
            a
            for a, action in baseline.items()
            if action is Action.CREATE and planned.get(a) in (Action.REPLACE, Action.UPDATE)
        ]
        if lost or (problem and len(unproved) == len(problem)):
            if error:
                raise TriageError(f"Nothing can be proved: without any mark, the copy's plan already fails. {error}")
            raise TriageError(
                "Nothing can be proved: without any mark, the copy already plans differently for "
                f"{listing(lost or problem)}. "
                "Plan again, check the state and the workspace, and pass the plan's own arguments after `--`."
            )
        if differing := [
            address for address in planned | baseline if planned.get(address) is not baseline.get(address)
        ]:
            self._warnings.append(
                f"Without any mark, the copy already plans differently for {listing(differing)}, so the result "
                "proves nothing for those. If the state or the source has moved on since the plan, plan again; "
                "else pass the plan's own arguments after `--`."
            )
        return unproved
