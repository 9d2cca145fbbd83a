"""Helpers that tests share: recorded cases, the command, and real engines."""

import contextlib
import io
import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tftriage.cli.main import run
from tftriage.common.limits import allow_deep_values
from tftriage.engine.process import Progress
from tftriage.loading.inputs import Inputs
from tftriage.masking.secrets import Secrets
from tftriage.session.opening import load_units

TESTS = Path(__file__).parent
SAMPLES = TESTS.parent / "sample_plans"
# The recorded cases have no history, though they lie in this project's repository.
os.environ["GIT_CEILING_DIRECTORIES"] = os.pathsep.join([str(TESTS), str(SAMPLES)])
RECORDED = TESTS / "recorded"
CASES = RECORDED / "cases"
SECRET = "canary-s3cret-7731"
CASE_NAMES = sorted(path.name for path in CASES.iterdir() if path.is_dir())


class Case:
    """A recorded plan and its true answers. The samples' files are not repeated under tests/."""

    def __init__(self, name):
        self.truth = json.loads((CASES / name / "expected.json").read_text(encoding="utf-8"))
        self.folder = SAMPLES / name if (SAMPLES / name).exists() else CASES / name
        self.has_json = (self.folder / "plan.json").exists()

    def arguments(self, plan="plan.json"):
        words = [self.folder / (plan if self.has_json else "plan.txt")]
        for flag, name in (("--config", "config"), ("--state", "terraform.tfstate"), ("--previous", "previous.json")):
            words += [flag, self.folder / name] if (self.folder / name).exists() else []
        return words

    def inputs(self, journal, author="ana"):
        return Inputs(self.folder / "plan.json", self.folder / "config", journal=journal, author=author)


# A fix that the engine refused has no re-plan to compare with.
FIX_NAMES = [
    f"{name}/{number}"
    for name in CASE_NAMES
    for number, fix in enumerate(Case(name).truth["fixes"])
    if fix["remaining"] is not None
]


def recorded_fix(name):
    """The case and the fix that one of FIX_NAMES stands for."""
    case_name, number = name.split("/")
    case = Case(case_name)
    return case, case.truth["fixes"][int(number)]


@dataclass
class Result:
    code: int
    out: str
    err: str


def tftriage(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = run([str(word) for word in arguments])
    return Result(code, out.getvalue(), err.getvalue())


def flags(marks):
    return [word for mark in marks for word in ("--mark", mark)]


def explain(*arguments):
    result = tftriage("explain", *arguments, "--format", "json")
    assert result.code == 0, result.err
    return json.loads(result.out)


def by_address(report):
    return {each["address"] + " (deposed)" * bool(each["deposed"]): each for each in report["resources"]}


def without_forgets(actions):
    """A `removed` block shows in a plan and `state rm` does not; both are right."""
    return {address: action for address, action in actions.items() if action != "forget"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def write_downloaded(folder, arguments, source):
    """A root module that calls `module.m` with these arguments. Init has downloaded that, with this source."""
    record = {
        "Key": "m",
        "Source": "registry.terraform.io/acme/x/aws",
        "Version": "1.0.0",
        "Dir": ".terraform/modules/m",
    }
    call = f'module "m" {{\n  source  = "acme/x/aws"\n  version = "1.0.0"\n  {arguments}\n}}\n'
    manifest = json.dumps({"Modules": [record]})
    write(
        folder, {"main.tf": call, ".terraform/modules/modules.json": manifest, ".terraform/modules/m/main.tf": source}
    )


def change(address, before, after, actions=("delete", "create"), forcing=None, **more):
    """An entry of a made-up plan's `resource_changes`. "?" stands for an unknown value."""

    def unknowns(value):
        return {key: unknowns(item) for key, item in value.items()} if isinstance(value, dict) else value == "?"

    body = {"actions": list(actions), "before": before, "after": after, "after_unknown": unknowns(after or {})}
    return {"address": address, "change": body | {"after_sensitive": {}, "replace_paths": forcing}} | more


def write_plan(folder, changes, **more):
    document = {"format_version": "1.2", "terraform_version": "1.15.5", "complete": True, "resource_changes": changes}
    write(folder, {"plan.json": json.dumps(document | more)})
    return folder / "plan.json"


class Project:
    """A folder in which a real engine runs."""

    def __init__(self, folder, engine="terraform"):
        self.folder, self.engine = folder, engine
        self.plan_file = folder.parent / f"{folder.name}.plan.json"
        self.saved = folder.parent / f"{folder.name}.tfplan"

    @classmethod
    def of_case(cls, case, folder):
        shutil.copytree(case.folder / "config", folder)
        shutil.copy(case.folder / "terraform.tfstate", folder)
        project = cls(folder, case.truth["engine"].split()[0])
        project.run("init")
        return project

    def run(self, *arguments, check=True):
        done = subprocess.run([self.engine, *map(str, arguments)], cwd=self.folder, capture_output=True, text=True)
        assert not (check and done.returncode), done.stderr
        return done

    def apply(self, files):
        write(self.folder, files)
        self.run("init")
        self.run("apply", "-auto-approve")
        return self

    def plan(self, *arguments):
        """Saves the plan and its JSON, and returns its actions."""
        self.saved.unlink(missing_ok=True)
        planned = self.run("plan", f"-out={self.saved}", *arguments, check=False)
        assert self.saved.exists(), planned.stderr
        self.plan_file.write_text(self.run("show", "-json", self.saved).stdout, encoding="utf-8")
        changes = json.loads(self.plan_file.read_text(encoding="utf-8")).get("resource_changes", [])
        return {
            each["address"] + " (deposed)" * ("deposed" in each): "replace" if len(actions) == 2 else actions[0]
            for each in changes
            if each["mode"] == "managed" and (actions := each["change"]["actions"]) != ["no-op"]
        }

    @property
    def arguments(self):
        return [self.plan_file, "--config", self.folder]

    def apply_bundle(self, bundle):
        if (bundle / "config.patch").exists():
            subprocess.run(
                ["git", "apply", "--whitespace=nowarn", bundle / "config.patch"], cwd=self.folder, check=True
            )
        if (bundle / "state-edits.json").exists():
            options = ["--config", self.folder, "--plan", self.plan_file, "--engine", self.engine, "--yes"]
            result = tftriage("apply-state", bundle, *options)
            assert result.code == 0, result.err

    def fix(self, *marks):
        bundle = self.folder.parent / "bundle"
        result = tftriage("export", *self.arguments, "--out", bundle, *flags(marks))
        assert result.code == 0, result.err
        self.apply_bundle(bundle)
        return bundle


def opened_unit(case):
    """A recorded case as the core sees it, for tests below the views."""
    allow_deep_values()
    inputs = Inputs(case.folder / "plan.json", case.folder / "config", case.folder / "terraform.tfstate")
    return load_units(inputs, Secrets(), Progress())[0]
