"""Running an engine on a revision of a stack, with one `init` for many seeds and many re-plans in one `plan`."""

import copy
import json
import os
import posixpath
import shutil
import subprocess

from engine.differential.configuration import provider_requirement
from engine.differential.workspace import _CHEAP, EngineError
from support import write

_LOCK_FILE = ".terraform.lock.hcl"


class Workspace:
    """A folder in which one engine runs on one repository after another. `made` names the edits of a revision."""

    def __init__(self, folder, engine):
        self._engine, self._installed = engine, folder / "installed"
        self._top, self._root = folder / "repository", self._installed
        write(self._installed, {"main.tf": provider_requirement("null")})
        self._run("init")

    def apply(self, stack, made, state=None, targets=()):
        """The state after an apply."""
        self._set_up(stack.files(made), stack.root, stack.calls, state, stack.has_null_provider)
        scope = [f"-target={target}" for target in targets]
        self._run("apply", "-auto-approve", "-refresh=false", "-no-color", *stack.arguments(made), *scope)
        return json.loads((self._root / "terraform.tfstate").read_bytes())

    def plan(self, stack, made, state):
        """The plan's JSON, as text."""
        self._set_up(stack.files(made), stack.root, stack.calls, state, stack.has_null_provider)
        return self._plan(*stack.arguments(made))

    def changes(self, stack, revisions, state):
        """Each revision's `resource_changes`. It becomes a module of one configuration, with its own objects."""
        files, calls, blocks, resources = {}, {}, [], []
        for number, made in enumerate(revisions):
            name = f"copy{number}"
            files |= {f"{name}/{path}": text for path, text in stack.files(made).items()}
            calls[name] = root = posixpath.normpath(f"{name}/{stack.root}")
            calls |= {f"{name}.{key}": posixpath.normpath(f"{root}/{folder}") for key, folder in stack.calls.items()}
            blocks.append(f'module "{name}" {{\nsource = "./{root}"\n{stack.winning_assignments(made)}}}\n')
            for resource in copy.deepcopy(state["resources"]):
                resource["module"] = f"module.{name}.{resource.get('module', '')}".removesuffix(".")
                for instance in resource["instances"]:
                    instance.pop("dependencies", None)  # they name the objects outside the copy
                resources.append(resource)
        if stack.has_null_provider:
            blocks.append(provider_requirement("null"))
        files["main.tf"] = "".join(blocks)
        self._set_up(files, ".", calls, state | {"resources": resources}, stack.has_null_provider)
        found = [[] for _ in revisions]
        for change in json.loads(self._plan())["resource_changes"]:
            _, name, address = change["address"].split(".", 2)
            found[int(name.removeprefix("copy"))].append(change | {"address": address})
        return found

    def _plan(self, *arguments):
        self._run("plan", "-refresh=false", "-no-color", "-out=tfplan", *arguments)
        return self._run("show", "-json", "tfplan")

    def _set_up(self, files, root, calls, state, has_null_provider):
        shutil.rmtree(self._top, ignore_errors=True)
        write(self._top, files)
        self._root = self._top / root
        write(self._root, {".terraform/modules/modules.json": json.dumps({"Modules": _module_records(calls)})})
        if has_null_provider:
            shutil.copy(self._installed / _LOCK_FILE, self._root)
            (self._root / ".terraform/providers").symlink_to(self._installed / ".terraform/providers")
        if state:
            write(self._root, {"terraform.tfstate": json.dumps(state)})

    def _run(self, *arguments):
        done = subprocess.run(
            [self._engine, *arguments], cwd=self._root, env=os.environ | _CHEAP, capture_output=True, encoding="utf-8"
        )
        if done.returncode:
            raise EngineError(f"{self._engine} {arguments[0]}: {done.stderr.strip()}")
        return done.stdout


def _module_records(calls):
    """What `init` would note about these local modules."""
    records = []
    for key, folder in calls.items():
        caller = calls.get(key.rpartition(".")[0], ".")
        source = posixpath.relpath(f"/a/b/{folder}", f"/a/b/{caller}")  # deep enough for a folder above the root
        records.append({"Key": key, "Source": source if source.startswith("../") else f"./{source}", "Dir": folder})
    return records
