"""Finding the Terragrunt unit that a plan was made in."""

import os
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from tftriage.common.files import short_path
from tftriage.common.text import listing
from tftriage.engine.units import UnitSearch, is_unit, search_tops, unit_at
from tftriage.hcl.config import Configuration
from tftriage.hcl.files import Disk
from tftriage.hcl.module import EXTENSIONS
from tftriage.loading.inputs import Inputs
from tftriage.loading.matching import config_match
from tftriage.model.plan import Plan
from tftriage.terragrunt.folder import unit_folder

_WRITTEN_BY_TERRAGRUNT = ("tfplan.json", "tfplan.tfplan")
_MOST_CANDIDATES = 60


class _CandidateUnit:
    """A unit, and how well it fits a plan."""

    def __init__(self, folder: Path, plan: Plan) -> None:
        from tftriage.terragrunt.layout import UnitLayout
        from tftriage.terragrunt.variables import UnitVariables

        tofu = plan.engine.name == "tofu"
        self.config = Configuration(
            folder,
            tofu=tofu,
            layout=UnitLayout.of(folder),
            plan_config=plan.plan_config,
            module_folders=plan.module_folders,
        )
        variables = UnitVariables(self.config, plan.variables if plan.capabilities.records_variables else None)
        self.match = config_match(plan, self.config)
        self.agreeing, self.contradicted = len(variables.agreeing()), len(variables.contradicted())

    @property
    def has_module(self) -> bool:
        """A terragrunt.hcl that is only there to be included has none."""
        folder, root = unit_folder(self.config), self.config.module(())
        assert folder
        files = root.files if root else ()
        return bool(folder.package) or any(not folder.is_overwritten(name) for name in files)

    @property
    def is_plausible(self) -> bool:
        return self.has_module and not self.match.is_foreign

    @property
    def fit(self) -> tuple[int, int, int]:
        return -len(self.match.differing), -self.contradicted, self.agreeing


def _named_folders(plan: Plan, inputs: Inputs, beside: Path) -> Iterator[Path]:
    """The units that the command line and the plan's own name lead straight to."""
    bases = [inputs.config] if inputs.config else [beside, Path()]
    # A unit's name comes from the input, so it may not lead out of the folder.
    if plan.unit and not os.path.isabs(plan.unit) and ".." not in Path(plan.unit).parts:
        yield from (base / plan.unit for base in bases if is_unit(base / plan.unit))
    yield from filter(None, map(unit_at, bases))


def _searched(plan: Plan, inputs: Inputs, beside: Path, search: UnitSearch) -> list[_CandidateUnit]:
    """The units that are named like the plan or, failing that, have its values."""
    is_in_out_dir = Path(plan.name).name in _WRITTEN_BY_TERRAGRUNT
    if not (plan.unit or is_in_out_dir) or _is_plain_root((inputs.config or Path()) / plan.unit):
        return []
    name = os.path.abspath(beside) if is_in_out_dir else plan.unit
    if namesakes := search.named(name, search_tops(inputs.config, beside)):
        return [_CandidateUnit(folder, plan) for folder in namesakes[:_MOST_CANDIDATES]]
    # `run --all -- show -json` does not say whose each plan is.
    candidates = (_CandidateUnit(folder, plan) for folder in search.below(inputs.config or Path())[:_MOST_CANDIDATES])
    return [each for each in candidates if each.match.agreeing]


def _is_plain_root(folder: Path) -> bool:
    return not is_unit(folder) and any(name.endswith(EXTENSIONS) for name in Disk(folder).names_in("."))


def _best(plan: Plan, inputs: Inputs, search: UnitSearch, *, only_plan: bool) -> _CandidateUnit | None:
    beside = Path(plan.name).parent if inputs.plan else Path()
    named = None
    for folder in _named_folders(plan, inputs, beside):
        candidate = _CandidateUnit(folder, plan)
        is_given = only_plan and (folder == inputs.config or inputs.plan_arguments is not None)
        if is_given and candidate.has_module:
            return candidate
        is_evident = candidate.match.agreeing or candidate.agreeing or folder.name == Path(plan.unit).name
        if candidate.is_plausible and (is_evident or not plan.pending):
            named = candidate
            break
    if named and not named.contradicted:
        return named
    # Environments have units of the same name and module. Only their values tell them apart.
    candidates = [each for each in _searched(plan, inputs, beside, search) if each.is_plausible]
    best = max((each.fit for each in candidates), default=None)
    if best is None or (named and named.fit >= best):
        return named
    fitting = [each for each in candidates if each.fit == best]
    if len(fitting) > 1:
        folders = listing([short_path(each.config.root) for each in fitting if each.config.root])
        plan.warnings.append(f"The plan fits several Terragrunt units ({folders}). Name the right one with --config.")
        return None
    return fitting[0]


def find_unit(
    plan: Plan, inputs: Inputs, search: UnitSearch, archived: dict[str, str], *, only_plan: bool
) -> Configuration | None:
    """`archived` is a saved plan's copy of the working folder."""
    best = _best(plan, inputs, search, only_plan=only_plan)
    folder = unit_folder(best.config) if best else None
    if best is None or folder is None:
        return None
    from tftriage.terragrunt.generated import is_signed

    kept = {path: text for path, text in archived.items() if path not in folder.generated and not is_signed(text)}
    return replace(best.config, archived={folder.name_of(path): text for path, text in kept.items()})
