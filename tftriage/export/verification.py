"""Asking the real engine: re-plan a private copy, first as it is and then with the marks applied."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from tftriage.common import jsontext
from tftriage.common.errors import TriageError
from tftriage.common.text import listing
from tftriage.engine.engine import Engine, find_engine
from tftriage.engine.process import Cancelled, Progress
from tftriage.engine.scratch import Scratch, check_arguments, scratch_copy
from tftriage.fixes.fix import Fix
from tftriage.fixes.holding import Holding, is_destroy_plan
from tftriage.fixes.trials import Trials
from tftriage.hcl.config import Configuration
from tftriage.hcl.files import encode_source
from tftriage.model.address import Address
from tftriage.model.change import DESTRUCTIVE, Action
from tftriage.model.plan import Plan
from tftriage.readers.detect import PlanReader
from tftriage.readers.state import decode_state
from tftriage.state.apply import apply_edits
from tftriage.values.plain import Plain

NOTICE = (
    "Verification plans a private copy, and never locks or writes the real state. "
    "Providers and data sources do run. A clean plan does not prove that the apply will succeed."
)
_UPWARD_PATH = re.compile(r'"(\$\{path\.(?:module|root)\}/)?(\.\./[^"$*\n]*)')
_SCOPE_FLAG = re.compile(r"--?(target|exclude)(?:-file)?(?:=|$)")


@dataclass
class Verification:
    planned: dict[Address, Action]
    baseline: dict[Address, Action]
    predicted: dict[Address, Action]
    remaining: dict[Address, Action]
    warnings: list[str] = field(default_factory=list)
    error: str = ""  # the engine's complaint, if the re-plan stopped early
    unreached: set[Address] = field(default_factory=set)  # what it then never planned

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
                    for base in {root, root / module.folder}:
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


def _carried_arguments(plan: Plan, given: Sequence[str]) -> list[str]:
    """What the plan shows of the command that made it."""
    found = [f"-replace={change.address.instance}" for change in plan.pending if change.reason == "replace_by_request"]
    if is_destroy_plan(plan):
        found.append("-destroy")
    return [word for word in found if word not in given] + list(given)


def _with_holding(flags: list[str], holding: Holding | None) -> list[str]:
    """Targets add up, and cannot be mixed with exclusions. So ours take the place of those that the plan had."""
    if holding is None:
        return flags
    others: list[str] = []
    scopes = set()
    words = iter(flags)
    for word in words:
        if match := _SCOPE_FLAG.match(word):
            scopes.add(match[1])
            if "=" not in word:
                next(words, None)
        else:
            others.append(word)
    if holding.excludes and "target" not in scopes:
        return [*flags, *holding.excludes]
    if not holding.targets:
        raise TriageError("Nothing within the plan's own -target can go ahead, so there is nothing to verify.")
    return [*others, *holding.targets]


def _for_the_copy(argument: str, root: Path, copied: Iterable[str]) -> str:
    """The copy is planned from another folder, and has its own variable files, which the marks may edit."""
    flag, _, path = argument.partition("=")
    if flag != "-var-file" or not os.path.exists(path):
        return argument
    in_copy = (name for name in copied if os.path.realpath(root / name) == os.path.realpath(path))
    return f"{flag}={next(in_copy, os.path.abspath(path))}"


class Verifier:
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
        check_arguments(arguments)
        if not refresh or "-refresh=false" in arguments:
            self._warnings.append("Without a refresh, state edits are unproved: the next real plan may undo them.")
        if fix.scenario.imports:
            self._warnings.append("This engine has no import block, so the re-plan shows reimported objects as new.")
        flags = _carried_arguments(self._plan, arguments) + ([] if refresh else ["-refresh=false"])
        root, program = Path(os.path.realpath(config.root)), find_engine(engine, self._plan.engine.name)
        var_files = fix.scenario.variables.files
        flags = [_for_the_copy(flag, root, var_files) for flag in flags]
        outside = {*_outside(config, root), *(Path(os.path.abspath(root / name)) for name in var_files)}
        state = (
            self._plan.state.content if self._plan.state else self._pull(Engine(program, root, progress=self._progress))
        )
        edited = self._edited(state)
        self._progress.step("Copying the configuration")
        with scratch_copy(root, outside, program, self._progress) as scratch:
            scratch.set_state(state)
            self._progress.step("Initialising the copy")
            scratch.initialise(encrypted=_is_encrypted(config))
            self._progress.step("Planning without the marks")
            baseline = _actions(self._replan(scratch, flags)[0])
            self._check_baseline(baseline)
            for name, text in fix.edited.items():
                scratch.write(name, encode_source(text or ""))
            scratch.set_state(edited)
            self._progress.step("Planning with the marks")
            replanned, error = self._replan(scratch, _with_holding(flags, fix.holding))
        predicted = self._trials.predict(fix).remaining()
        result = Verification(_actions(self._plan), baseline, predicted, _actions(replanned), self._warnings, error)
        result.unreached = {address for address in result.planned if error and address not in replanned.planned}
        return result

    def _pull(self, engine: Engine) -> bytes:
        self._progress.step("Reading the state from the backend")
        return engine.pull_state()

    def _edited(self, state: bytes) -> bytes:
        document = decode_state(state, "The state")
        edits = list(self._fix.state_edits)
        if self._plan.state and self._plan.sources:  # a saved plan's state has the pending moves applied
            places = {c.moved_from.instance: c.address.instance for c in self._plan.changes.values() if c.moved_from}
            edits = [replace(e, address=places.get(e.address, e.address), to=places.get(e.to, e.to)) for e in edits]
        apply_edits(document, edits, self._plan)
        return jsontext.encode(document)

    def _replan(self, scratch: Scratch, flags: list[str]) -> tuple[Plan, str]:
        shown, error = scratch.plan(self._fix.scenario.variables.files, _variables(self._trials, self._fix), flags)
        plan = PlanReader().read(shown, "The re-plan")[0]
        self._trials.secrets.collect(plan)
        return plan, self._trials.secrets.scrub(error)

    def _check_baseline(self, baseline: dict[Address, Action]) -> None:
        """If the copy does not show the problem, its absence afterwards would prove nothing."""
        planned = _actions(self._plan)
        problem = [a for a, action in planned.items() if action in DESTRUCTIVE] or list(planned)
        lost = [
            a
            for a, action in baseline.items()
            if action is Action.CREATE and planned.get(a) in (Action.REPLACE, Action.UPDATE)
        ]
        if lost or (problem and not any(baseline.get(address) is planned[address] for address in problem)):
            raise TriageError(
                "Nothing can be proved: without any mark, the copy already plans differently for "
                f"{listing(lost or problem)}. "
                "Plan again, check the state and the workspace, and pass the plan's own arguments after `--`."
            )
        if differing := [
            address for address in planned | baseline if planned.get(address) is not baseline.get(address)
        ]:
            self._warnings.append(
                f"Without any mark, the copy already plans differently for {listing(differing)}. "
                "The result proves nothing for those; pass the plan's own arguments after `--`, or plan again."
            )
