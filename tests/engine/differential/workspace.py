"""Running an engine as seldom as possible: one `init` for many seeds, and many re-plans in one `plan`."""

import copy
import json
import os
import shutil
import subprocess
from dataclasses import dataclass

from engine.differential.configuration import Configuration, provider_requirement
from support import write

# Most of a small run goes on collecting garbage, and on making keys for the local connection to a provider.
_CHEAP = {"GOGC": "800", "GOMAXPROCS": "1", "TF_DISABLE_PLUGIN_TLS": "1", "CHECKPOINT_DISABLE": "1"}


class EngineError(Exception):
    """The engine refused a configuration, or gave no truth that can be used."""


@dataclass
class Situation:
    """All that a plan is made from."""

    config: Configuration
    state: dict | None = None

    def assignments(self):
        return "".join(f"{name} = {value}\n" for name, value in self.config.values.items())

    def files(self):
        return self.config.files() | {"terraform.tfvars": self.assignments()}


def plan_actions(plan):
    actions = {each["address"]: each["change"]["actions"] for each in plan["resource_changes"]}
    return {
        address: "replace" if len(steps) == 2 else steps[0] for address, steps in actions.items() if steps != ["no-op"]
    }


class Workspace:
    """A folder initialised for one engine and one provider, and used for one configuration after another."""

    def __init__(self, folder, engine, provider):
        self._folder, self._engine, self._provider = folder, engine, provider
        write(folder, {"main.tf": provider_requirement(provider)})
        self._run("init")

    def apply(self, situation):
        """The state after a first apply."""
        self._set_up(situation.files(), None)
        self._run("apply", "-auto-approve", "-no-color")
        return json.loads((self._folder / "terraform.tfstate").read_bytes())

    def plan(self, situation):
        """The plan's JSON, as text."""
        self._set_up(situation.files(), situation.state)
        self._run("plan", "-refresh=false", "-no-color", "-out=tfplan")
        return self._run("show", "-json", "tfplan")

    def actions(self, situations):
        """The actions planned in each situation. Each becomes a module of one configuration, with its own objects."""
        files, calls, resources = {}, [provider_requirement(self._provider)], []
        for number, situation in enumerate(situations):
            files |= {f"copy{number}/{name}": text for name, text in situation.config.files().items()}
            calls.append(f'module "copy{number}" {{\nsource = "./copy{number}"\n{situation.assignments()}}}')
            for resource in copy.deepcopy(situation.state["resources"]):
                resource["module"] = f"module.copy{number}.{resource.get('module', '')}".removesuffix(".")
                for instance in resource["instances"]:
                    instance.pop("dependencies", None)  # they name the objects outside the copy
                resources.append(resource)
        self._set_up(files | {"main.tf": "\n".join(calls)}, situations[0].state | {"resources": resources})
        found = [{} for _ in situations]
        for message in map(json.loads, self._run("plan", "-refresh=false", "-json").splitlines()):
            if message["type"] == "planned_change":
                _, name, address = message["change"]["resource"]["addr"].split(".", 2)
                found[int(name.removeprefix("copy"))][address] = message["change"]["action"]
        return found

    def _set_up(self, files, state):
        for path in self._folder.iterdir():
            if path.name.startswith(".terraform"):
                continue
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
        # Every module is local and named like its folder, so the record that `init` would keep is easily written.
        folders = [os.path.dirname(name) for name in files if "/" in name]
        modules = [
            {"Key": each.replace("/", "."), "Source": f"./{os.path.basename(each)}", "Dir": each} for each in folders
        ]
        write(self._folder, files | {".terraform/modules/modules.json": json.dumps({"Modules": modules})})
        if state:
            write(self._folder, {"terraform.tfstate": json.dumps(state)})

    def _run(self, *arguments):
        done = subprocess.run(
            [self._engine, *arguments], cwd=self._folder, env=os.environ | _CHEAP, capture_output=True, encoding="utf-8"
        )
        if done.returncode:
            errors = [line for line in done.stdout.splitlines() if '"@level":"error"' in line]
            raise EngineError(f"{self._engine} {arguments[0]}: {done.stderr.strip() or errors}")
        return done.stdout
