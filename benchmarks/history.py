"""usage: python benchmarks/history.py [--runs N] [--keep FOLDER]

Builds a repository of 2,000 commits. 50 of them edit the stack after its last apply, and the others touch unrelated
folders. Prints the CPU time of `explain`, git included, with that history and without it. The exit status is 1 if the
history adds 3 s or more, or if the guilty commits are not the ones named.
"""

import argparse
import compileall
import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import HERE, in_turns

COMMITS, EDITS, SERVICES = 2_000, 50, 100
BUDGET_SECONDS = 3
ROOT = "live/prod"
PROVIDER = "terraform.io/builtin/terraform"

SERVICE = """\
variable "{name}_image" {{
  type    = string
  default = "{default}"
}}

locals {{
  # {remark}
  {name}_name = join("-", [var.namespace, "{name}"])
}}

resource "terraform_data" "{name}" {{
  triggers_replace = {{
    name  = local.{name}_name
    image = var.{name}_image
  }}

  input = {{
    size = "{size}"
  }}
}}

resource "terraform_data" "{name}_record" {{
  triggers_replace = {{
    target = terraform_data.{name}.id
  }}
}}

output "{name}" {{
  value = local.{name}_name
}}

"""


@dataclass
class Service:
    """A server and its DNS record, as one revision has them."""

    name: str
    image: str = "v1"  # in terraform.tfvars, so `default` is overridden
    size: str = "small"
    default: str = "v0"
    remark: str = "Shown in the console."


def stack_files(services):
    files = {"main.tf": 'variable "namespace" {\n  type = string\n}\n', "terraform.tfvars": 'namespace = "acme"\n'}
    for number, service in enumerate(services):
        path = f"services_{number // 10}.tf"
        files[path] = files.get(path, "") + SERVICE.format(**vars(service))
        files["terraform.tfvars"] += f'{service.name}_image = "{service.image}"\n'
    return {f"{ROOT}/{path}": text for path, text in files.items()}


def edit(services, number):
    """Makes the stack's edit of this number, and returns its commit's subject. The very first one is guilty."""
    service = services[number * 7 % SERVICES]
    if number % 10 == 0:
        service.image = "v2"
        return f"Upgrade {service.name}"
    if number % 10 == 5:
        service.size = "large"
        return f"Resize {service.name}"
    if number % 2:
        service.default = "v9"
    else:
        service.remark = "Shown in the console and in alerts."
    return f"Tidy {service.name}"


def commit(number, subject, files):
    """A commit as `git fast-import` reads it. All the text is ASCII."""
    text = f"commit refs/heads/main\ncommitter team <team@example.com> {1_790_000_000 + 600 * number} +0000\n"
    text += f"data {len(subject)}\n{subject}\n"
    return text + "".join(f"M 100644 inline {path}\ndata {len(body)}\n{body}\n" for path, body in files.items())


def build_repository(top, services):
    """Commits every edit, spread evenly over the history, and returns the subjects of the guilty ones."""
    commits, guilty, spacing = [commit(0, "Start the stack", stack_files(services))], set(), COMMITS // EDITS
    for number in range(1, COMMITS):
        if number % spacing == 1:
            subject = edit(services, number // spacing)
            commits.append(commit(number, subject, stack_files(services)))
            if not subject.startswith("Tidy"):
                guilty.add(subject)
        else:
            path = f"apps/app{number % 37}/source{number % 11}.py"
            commits.append(commit(number, f"Release build {number}", {path: f"BUILD = {number}\n"}))
    subprocess.run(["git", "init", "-q", "-b", "main", top], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=top, input="".join(commits).encode(), check=True)
    subprocess.run(["git", "reset", "-q", "--hard"], cwd=top, check=True)
    return guilty


def objects(service):
    """The attributes of the service's two resources, by their names."""
    size, triggers = {"size": service.size}, {"name": f"acme-{service.name}", "image": service.image}
    server = {"id": f"id-{service.name}", "input": size, "output": size, "triggers_replace": triggers}
    record = {"id": f"dns-{service.name}", "input": None, "output": None, "triggers_replace": {"target": server["id"]}}
    return {service.name: server, f"{service.name}_record": record}


def identity(name):
    return {"address": f"terraform_data.{name}", "mode": "managed", "type": "terraform_data", "name": name}


def resource_change(name, before, after, unknown):
    """An entry of the plan. `unknown` names what is not known because of another resource."""
    change, entry = {"actions": ["no-op"], "before": before}, identity(name) | {"provider_name": PROVIDER}
    if unknown or before["triggers_replace"] != after["triggers_replace"]:
        change |= {"actions": ["delete", "create"], "replace_paths": [["triggers_replace"]]}
        entry["action_reason"] = "replace_because_cannot_update"
        unknown = unknown | {"id": True}
    elif before != after:
        change["actions"] = ["update"]
    if change["actions"] != ["no-op"] and after["input"]:
        unknown = unknown | {"output": True}
    after = {key: value for key, value in after.items() if unknown.get(key) is not True}
    if "triggers_replace" in unknown:
        after["triggers_replace"] = {}
    change |= {"after": after, "after_unknown": unknown, "before_sensitive": {}, "after_sensitive": {}}
    return entry | {"change": change}


def plan_document(applied, services):
    changes, variables = [], {"namespace": {"value": "acme"}}
    for old, new in zip(applied, services, strict=True):
        variables[f"{new.name}_image"] = {"value": new.image}
        for name, before in objects(old).items():
            unknown = {}
            if name != new.name and old.image != new.image:
                unknown = {"triggers_replace": {"target": True}}
            changes.append(resource_change(name, before, objects(new)[name], unknown))
    stored = [identity(each["name"]) | {"values": each["change"]["before"]} for each in changes]
    return {
        "format_version": "1.2",
        "terraform_version": "1.15.5",
        "complete": True,
        "variables": variables,
        "resource_changes": changes,
        "prior_state": {"format_version": "1.0", "values": {"root_module": {"resources": stored}}},
    }


def state_document(applied):
    def typed(value):
        """The state gives each dynamic attribute its type."""
        return (
            {"value": value, "type": ["object", dict.fromkeys(value, "string")]} if isinstance(value, dict) else value
        )

    resources = []
    for service in applied:
        for name, attributes in objects(service).items():
            instance = {"schema_version": 0, "attributes": {key: typed(value) for key, value in attributes.items()}}
            header = {"mode": "managed", "type": "terraform_data", "name": name, "provider": f'provider["{PROVIDER}"]'}
            resources.append(header | {"instances": [instance]})
    return {"version": 4, "terraform_version": "1.15.5", "serial": 1, "lineage": "benchmark", "resources": resources}


def build(folder):
    """Writes the plan, the state, the repository and a copy with no history. Returns the guilty commits' subjects."""
    applied, services = ([Service(f"service{number}") for number in range(SERVICES)] for _ in range(2))
    guilty = build_repository(folder / "with-history", services)
    shutil.copytree(folder / "with-history", folder / "without-history", ignore=shutil.ignore_patterns(".git"))
    (folder / "plan.json").write_text(json.dumps(plan_document(applied, services)))
    (folder / "terraform.tfstate").write_text(json.dumps(state_document(applied)))
    return guilty


def explain(folder, tree):
    inputs = [folder / "plan.json", "--config", folder / tree / ROOT, "--state", folder / "terraform.tfstate"]
    return [sys.executable, "-m", "tftriage", "explain", *inputs]


def blamed_commits(command):
    report = json.loads(subprocess.check_output([*command, "--format", "json"]))
    origins = [origin for resource in report["resources"] for origin in resource.get("origins", [])]
    return {origin["commit"]["subject"] for origin in origins if origin["commit"]}


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="build in this new folder, and leave it there")
    options = parser.parse_args()
    compileall.compile_dir(HERE.parent / "tftriage", quiet=1)  # as an installer does
    with TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        guilty = build(folder)
        lines = sum(len(path.read_text().splitlines()) for path in (folder / "with-history" / ROOT).iterdir())
        blamed = blamed_commits(explain(folder, "with-history"))
        commands = [explain(folder, "with-history"), explain(folder, "without-history")]
        with_history, without_history = (run.seconds for run in in_turns(commands, options.runs))
    added = with_history - without_history
    print("| Measure | Result |\n|---|---|")
    print(f"| `explain`, {lines:,} lines, {COMMITS:,} commits, baseline {EDITS} edits back | {with_history:.2f} s |")
    print(f"| The same with no history | {without_history:.2f} s |")
    print(f"| Added by the history (must be under {BUDGET_SECONDS} s) | {added:.2f} s |")
    print(
        f"| Guilty commits named, and innocent ones | {len(blamed & guilty)} of {len(guilty)}, {len(blamed - guilty)} |"
    )
    return int(added >= BUDGET_SECONDS or blamed != guilty)


if __name__ == "__main__":
    sys.exit(main())
