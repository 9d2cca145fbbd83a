"""The variable files that a plan of a root module may have been given."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from tftriage.common.folders import real_path, relative_name
from tftriage.engine.git import GitFailed, find_repository
from tftriage.engine.units import UNIT_FILE
from tftriage.hcl import syntax as s
from tftriage.hcl.bodies import parse_file
from tftriage.hcl.config import Configuration
from tftriage.hcl.module import EXTENSIONS, VAR_FILE_EXTENSIONS

_DEEPEST = 3
_NEIGHBOURS = ("envs", "env", "environments", "vars", "tfvars", "variables")


@lru_cache(maxsize=4)
def candidate_files(config: Configuration) -> tuple[str, ...]:
    """Those that set a variable of the root module, and that the engine does not load by itself."""
    root = config.module(())
    if config.root is None or root is None or not root.variables:
        return ()
    nearby = list(_nearby(config.root))
    # A file that lies further off may be for any root module, so it counts only if all of it fits this one.
    # A Terragrunt unit names such files itself.
    elsewhere = () if config.layout.gives_variables else _in_repository(config.root)
    further = (name for name in elsewhere if _attributes(config, name).keys() <= root.variables.keys())
    found = dict.fromkeys([*nearby, *further])
    automatic = config.automatic_variable_files
    return tuple(name for name in found if name not in automatic and assigned_in(config, name))


def assigned_in(config: Configuration, name: str) -> dict[str, s.Attribute]:
    """A file's assignments to variables that the root module declares."""
    root = config.module(())
    return {each: value for each, value in _attributes(config, name).items() if root and each in root.variables}


def _attributes(config: Configuration, name: str) -> dict[str, s.Attribute]:
    with suppress(s.SyntaxProblem):
        return parse_file(name, config.read(name) or "").attributes
    return {}


def _nearby(root: Path) -> Iterator[str]:
    """Below the root module, or in a folder for them beside it."""
    for top in (root, *(root / ".." / name for name in _NEIGHBOURS)):
        for parent, folders, names in os.walk(top):
            is_deep = len(Path(parent).relative_to(top).parts) >= _DEEPEST
            folders[:] = [] if is_deep else sorted(name for name in folders if not name.startswith("."))
            files = (Path(parent, name) for name in sorted(names) if name.endswith(VAR_FILE_EXTENSIONS))
            yield from (relative_name(file, root) for file in files)


def _in_repository(root: Path) -> Iterator[str]:
    """Those that git has, unless they lie in another root module's folder."""
    repository, real_root = find_repository(root), real_path(root)
    if repository is None:
        return
    holds_configuration = cache(_holds_configuration)
    with suppress(GitFailed):
        for path in repository.indexed([f"*{ending}" for ending in VAR_FILE_EXTENSIONS]):
            file = repository.top / path
            folders = (each for each in file.parents if each.is_relative_to(repository.top))
            owner = next(filter(holds_configuration, folders), real_root)
            if real_root.is_relative_to(owner):
                yield relative_name(file, real_root)


def _holds_configuration(folder: Path) -> bool:
    return any(path.name.endswith((*EXTENSIONS, UNIT_FILE)) for path in folder.glob("*"))
