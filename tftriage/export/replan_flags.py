"""The flags with which a scratch copy is planned, so that it plans as the original would."""

import os
from collections.abc import Sequence
from pathlib import Path

from tftriage.common.errors import TriageError
from tftriage.engine.arguments import flag_name
from tftriage.engine.engine import Engine
from tftriage.engine.scratch import Scratch, given_flags, inherited_flags
from tftriage.fixes.fix import Fix
from tftriage.fixes.holding import Holding, is_destroy_plan
from tftriage.model.plan import Plan
from tftriage.values.plain import Plain

_TARGETS = ("-target", "-target-file")
_EXCLUSIONS = ("-exclude", "-exclude-file")
_FILE_FLAGS = ("-var-file", "-target-file", "-exclude-file")
_FALSE = ("false", "f", "0")


class ReplanFlags:
    """The flags for both plans of a verification.

    In rising precedence: TF_CLI_ARGS, the plan's variable files, its values, and the arguments after `--`.
    """

    def __init__(self, original: Engine, plan: Plan, fix: Fix, arguments: Sequence[str], *, refresh: bool) -> None:
        root = original.folder
        start = Path(os.path.realpath(fix.scenario.config.root or root))  # of a unit, and not of its cache
        early = [*inherited_flags(original), *(f"-var-file={start / name}" for name in fix.scenario.variables.files)]
        self._early = [_with_full_path(flag, root) for flag in early]
        given = [_with_full_path(flag, Path.cwd(), root) for flag in given_flags(arguments)]
        self._late = [flag for flag in _carried(plan) if flag not in given] + given
        if not refresh:
            self._late.append("-refresh=false")

    @property
    def refreshes(self) -> bool:
        settings = [flag.partition("=")[2] for flag in (*self._early, *self._late) if flag_name(flag) == "-refresh"]
        return not settings or settings[-1].lower() not in _FALSE

    @property
    def files(self) -> list[Path]:
        """The files that the flags name. The copy needs its own, since the marks may edit them."""
        return [path for flag in (*self._early, *self._late) if (path := _file_of(flag))]

    def for_copy(self, scratch: Scratch, variables: dict[str, Plain], holding: Holding | None) -> list[str]:
        """The flags for one plan in the copy, which name its own files."""

        def in_copy(flag: str) -> str:
            path = _file_of(flag)
            return f"{flag_name(flag)}={scratch.mirror.place_of(path.parent) / path.name}" if path else flag

        flags = [*map(in_copy, self._early), scratch.variable_file(variables), *map(in_copy, self._late)]
        return _with_holding(flags, holding) if holding else flags


def _file_of(flag: str) -> Path | None:
    """The file that a flag names, if it is one that can be copied."""
    name, _, path = flag.partition("=")
    return Path(path) if name in _FILE_FLAGS and os.path.isabs(path) and os.path.isfile(path) else None


def _with_full_path(flag: str, *folders: Path) -> str:
    """The flag with its file named in full, from the first of `folders` that has it. The copy lies elsewhere."""
    name, _, path = flag.partition("=")
    if name in _FILE_FLAGS:
        for folder in folders:
            if os.path.isfile(folder / path):
                return f"{name}={Path(os.path.realpath((folder / path).parent), Path(path).name)}"
    return flag


def _carried(plan: Plan) -> list[str]:
    """What the plan shows of the command that made it."""
    found = [f"-replace={change.address.instance}" for change in plan.pending if change.reason == "replace_by_request"]
    if is_destroy_plan(plan):
        found.append("-destroy")
    return found


def _with_holding(flags: list[str], holding: Holding) -> list[str]:
    """The flags with a hold's arguments.

    Targets add up, and cannot be mixed with exclusions. So ours take the place of those that the plan had.
    """
    if holding.excludes and not any(flag_name(flag) in _TARGETS for flag in flags):
        return [*flags, *holding.excludes]
    if not holding.targets:
        raise TriageError("Nothing within the plan's own -target can go ahead, so there is nothing to verify.")
    return [*(flag for flag in flags if flag_name(flag) not in _TARGETS + _EXCLUSIONS), *holding.targets]
