"""usage: PYTHONPATH=tests python -m engine.differential FIRST-SEED COUNT

Builds random configurations and lets the real engine judge. Each disturbed instance is planned alone, which shows
the true roots of every change; then all are planned together, explained, and compared. One disturbance is then undone
by a mark, and the prediction is compared with the engine too.
"""

import json
import random
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from support import Project, by_address, explain, flags, write

KEYS = ["a", "b", "c"]
MODULE = """
variable "given" { type = string }
variable "all" { type = list(string) }
variable "unused" { default = "" }
resource "terraform_data" "inner" { triggers_replace = { v = var.given } }
output "id" { value = terraform_data.inner.id }
output "passed" { value = { first = var.all[0], given = var.given } }
"""


class Generator:
    """Every list has three elements, and every map the keys a, b and c."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.blocks, self.lists, self.maps, self.scalars, self.instances = [], [], [], [], []

    def pick(self, *options):
        return self.random.choice(options)()

    def position(self, scope):
        n = self.random.randrange(3)
        return self.random.choice(["count.index", f"(count.index + {n}) % 3"]) if scope == "count" else str(n)

    def key(self, scope):
        return "each.key" if scope == "each" else f'"{self.random.choice(KEYS)}"'

    def scalar(self, scope, depth=2):
        if depth <= 0:
            return self.pick(
                lambda: f"({self.list(scope, 0)})[{self.position(scope)}]",
                lambda: f"{self.map(scope, 0)}[{self.key(scope)}]",
                lambda: self.random.choice(self.scalars),
            )

        def s():
            return self.scalar(scope, depth - 1)

        def items():
            return self.list(scope, depth - 1)

        def mapping():
            return self.map(scope, depth - 1)

        return self.pick(
            s,
            s,
            lambda: f"element({items()}, {self.position(scope)})",
            lambda: f"({items()})[{self.position(scope)}]",
            lambda: f'lookup({mapping()}, {self.key(scope)}, "none")',
            lambda: f'lookup({mapping()}, "z", {s()})',
            lambda: f'join(",", {items()})',
            lambda: f'"${{{s()}}}-${{{s()}}}"',
            lambda: f"(var.flag ? {s()} : {s()})",
            lambda: f"({self.position(scope)} == 1 ? {s()} : {s()})",
            lambda: f"(length({s()}) > 0 ? {s()} : {s()})",
            lambda: f"try({mapping()}.z, {s()})",
            lambda: f"coalesce({s()}, {s()})",
            lambda: f'"n${{length({items()})}}"',
            lambda: f"{self.random.choice(['upper', 'md5', 'base64encode', 'base64gzip'])}({s()})",
            lambda: f"jsonencode({mapping()})",
            lambda: f'format("%s/%s", {s()}, {s()})',
            lambda: f'"%{{for x in {items()}}}${{x}};%{{endfor}}"',
            lambda: f"keys({mapping()})[0]",
        )

    def list(self, scope, depth):
        if depth <= 0:
            return self.random.choice(self.lists)

        def items():
            return self.list(scope, depth - 1)

        return self.pick(
            items,
            lambda: f"reverse({items()})",
            lambda: f"sort({items()})",
            lambda: f"values({self.map(scope, depth - 1)})",
            lambda: f"slice(concat({items()}, {items()}), 1, 4)",
            lambda: f'[for x in {items()} : "${{x}}!"]',
            lambda: f"[for n, x in flatten([{items()}, {items()}]) : x if n % 2 == 0]",
            lambda: f'formatlist("h-%s", {items()})',
            lambda: f"[{', '.join(self.scalar(scope, depth - 1) for _ in KEYS)}]",
        )

    def map(self, scope, depth):
        if depth <= 0:
            return self.random.choice(self.maps)
        return self.pick(
            lambda: self.map(scope, 0),
            lambda: f"zipmap({json.dumps(KEYS)}, {self.list(scope, depth - 1)})",
            lambda: f"merge({self.map(scope, depth - 1)}, {{ b = {self.scalar(scope, depth - 1)} }})",
            lambda: f"{{ for k, v in {self.map(scope, depth - 1)} : k => lower(v) }}",
        )

    def resource(self, name, scope, *, reads=True):
        address = f"terraform_data.{name}"
        repeat = {"count": "count = 3", "each": f"for_each = toset({json.dumps(KEYS)})", "": ""}[scope]
        key = {"count": "[${count.index}]", "each": r"[\"${each.key}\"]", "": ""}[scope]
        own = f'lookup(var.edits, "{address}{key}", "same")'
        triggers = f"triggers_replace = {{ v = {self.scalar(scope)} }}" if reads else ""
        self.blocks.append(f'resource "terraform_data" "{name}" {{\n{repeat}\ninput = {own}\n{triggers}\n}}')
        for attribute in ("id", "id", "input", "output"):  # `input` is a decoy unless it is edited
            if scope == "count":
                self.lists.append(self.random.choice([f"{address}[*].{attribute}", f"{address}.*.{attribute}"]))
            elif scope == "each":
                self.maps.append(f"({{ for k, v in {address} : k => v.{attribute} }})")
            else:
                self.scalars.append(f"{address}.{attribute}")
        keys = {"count": ["[0]", "[1]", "[2]"], "each": [f'["{k}"]' for k in KEYS], "": [""]}[scope]
        self.instances += [address + k for k in keys]

    def local(self, name):
        make, pool = self.random.choice([(self.scalar, self.scalars), (self.list, self.lists), (self.map, self.maps)])
        self.blocks.append(f"locals {{\n{name} = {make('', 2)}\n}}")
        pool += [f"local.{name}"] * 3

    def module(self, name):
        arguments = f"given = {self.scalar('count', 1)}\nall = {self.list('count', 1)}\nunused = {self.scalar('', 0)}"
        self.blocks.append(f'module "{name}" {{\nsource = "./part"\ncount = 3\n{arguments}\n}}')
        self.lists += [f"module.{name}[*].id", f"module.{name}[*].passed.first", f"module.{name}[*].passed.given"]
        self.instances += [f"module.{name}[{n}].terraform_data.inner" for n in range(3)]

    def files(self):
        flag = self.random.choice(["true", "false"])
        self.blocks.append(f'variable "flag" {{ default = {flag} }}\nvariable "edits" {{ default = {{}} }}')
        for number, scope in enumerate(("count", "each", "")):
            self.resource(f"base{number}", scope, reads=False)
        for number in range(7):
            kind = self.random.random()
            if kind < 0.25:
                self.local(f"l{number}")
            elif kind < 0.4:
                self.module(f"m{number}")
            else:
                self.resource(f"r{number}", self.random.choice(["count", "each", ""]))
        return {"main.tf": "\n\n".join(self.blocks) + "\n", "part/main.tf": MODULE}


def plan_with(project, state, tainted, edited):
    document = json.loads(state)
    for resource in document["resources"]:
        name = ".".join(filter(None, [resource.get("module"), resource["type"], resource["name"]]))
        for instance in resource["instances"]:
            if name + (f"[{json.dumps(instance['index_key'])}]" if "index_key" in instance else "") in tainted:
                instance["status"] = "tainted"
    edits = json.dumps({"edits": dict.fromkeys(edited, "edited")})
    write(project.folder, {"terraform.tfstate": json.dumps(document), "terraform.tfvars.json": edits})
    return project.plan()


def compare(seed, folder):
    """Counts of what was judged, and a line for each disagreement."""
    generator = Generator(seed)
    project = Project(folder / "infra").apply(generator.files())
    state = (project.folder / "terraform.tfstate").read_text()
    chosen = generator.random.sample(generator.instances[:7], 2) + generator.random.sample(generator.instances, 1)
    edited = {chosen[0]} - {*chosen[1:]} if generator.random.random() < 0.6 else set()
    tainted = set(chosen) - edited
    alone = {root: plan_with(project, state, tainted & {root}, edited & {root}) for root in dict.fromkeys(chosen)}
    undone = sorted(tainted)[0]
    after_fix = plan_with(project, state, tainted - {undone}, edited)
    together = plan_with(project, state, tainted, edited)
    report = explain(*project.arguments, *flags([f"untaint:{undone}"]))
    counts, faults = Counter(predictions=1, predicted=report["predicted"] == after_fix), []
    if report["predicted"] != after_fix:
        faults.append(f"seed {seed}: predicted {set(report['predicted'].items()) ^ set(after_fix.items())} wrongly")
    for address, found in by_address(report).items():
        # A change that only updates an instance is not among the roots of its replacement.
        true_roots = {root for root, actions in alone.items() if actions.get(address) == together[address]}
        is_right, is_certain = set(found["roots"]) == true_roots, found["confidence"] == "certain"
        counts.update(changes=1, right=is_right, certain=is_certain, wrong_and_certain=is_certain and not is_right)
        if not is_right:
            faults.append(f"seed {seed}: {address} {found['confidence']} {found['roots']}, really {sorted(true_roots)}")
    return counts, faults


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    totals = Counter()
    for seed in range(first, first + count):
        with TemporaryDirectory() as scratch:
            counts, faults = compare(seed, Path(scratch))
        totals.update(counts)
        print("".join(f"{fault}\n" for fault in faults), end="", flush=True)
    print({name: int(count) for name, count in totals.items()})
