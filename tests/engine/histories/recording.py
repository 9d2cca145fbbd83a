"""Recording one seed in the form of `tests/recorded/edits`. tftriage takes no part in it."""

import json
from random import Random

from engine.differential.recording import ENGINES, _stored_instances
from engine.differential.workspace import EngineError
from engine.histories.guilt import Evidence, changes_by_address
from engine.histories.parts import generate
from engine.histories.stack import COMMAND_LINE
from engine.histories.workspace import Workspace
from support import write

_FIRST_COMMIT_TIME = 1_790_000_000


class Recorder:
    def __init__(self, scratch):
        self._scratch, self._workspaces = scratch, {}

    def record(self, seed, folder):
        """Writes `expected.json` last, so a folder that has one is complete."""
        engine = ENGINES[seed % 2]
        if engine not in self._workspaces:
            self._workspaces[engine] = Workspace(self._scratch / engine, engine)
        random, truth = Random(seed), None
        while not (truth and truth["resources"]):  # a few histories only create, or change nothing
            truth = _record(random, generate(random), self._workspaces[engine], folder)
        write(folder, {"expected.part": json.dumps({"engine": engine, "needs": []} | truth, indent=1)})
        (folder / "expected.part").replace(folder / "expected.json")


def _record(random, stack, workspace, folder):
    today, recent = stack.made_by(1), [edit for edit in stack.edits if edit.time > 0]
    first_state = state = workspace.apply(stack, stack.made_by(0))
    in_files = [edit for edit in stack.edits if edit.kind != COMMAND_LINE]
    unsaved = [edit for edit in in_files[len(in_files) - random.choice([0, 0, 1, 2]) :] if edit.time > 0]
    committed = [edit for edit in in_files if edit not in unsaved]

    partly_applied, targets = set(), []
    if midway := _draw_partial_apply(random, stack, committed):
        instances = sorted(_objects(state))
        targets = random.sample(instances, len(instances) // 3 + 1)
        state = workspace.apply(stack, stack.made_by(midway), state, targets)
        partly_applied = stack.made_by(midway) - stack.made_by(0)
    reached, tainted = _differing_objects(first_state, state), None
    if stack.chance(0.2):
        tainted = random.choice(sorted(_objects(state)))
        _objects(state)[tainted]["status"] = "tainted"

    plan_text = workspace.plan(stack, today, state)
    plan = changes_by_address(json.loads(plan_text).get("resource_changes", []))
    if all(change.action == "create" for change in plan.values()):
        return None
    suspects = [edit for edit in recent if edit.is_suspect]
    harmless = {edit.name for edit in recent if not edit.is_suspect}
    revisions = [today - harmless, *(today - {edit.name} for edit in suspects)]
    control, *replans = map(changes_by_address, workspace.changes(stack, revisions, state))
    # This also shows that a revision plans the same as a module as it does as the root.
    if control != plan:
        raise EngineError(f"edits that are meant to be harmless alter the plan: {sorted(harmless)}")
    without = {edit.name: replan for edit, replan in zip(suspects, replans, strict=True)}
    evidence = Evidence(plan, without, stack.links, tainted, frozenset(partly_applied), reached)

    write(folder / "config", stack.files(today))
    write(folder, {"plan.json": plan_text, "terraform.tfstate": json.dumps(state)})
    write(folder, {"history.fi": _fast_import_stream(stack, committed)})
    places = stack.places()
    return {
        "root": stack.root,
        "plan_args": stack.arguments(today),
        "tainted": tainted,
        "partial_apply": {"edits": sorted(partly_applied), "targets": targets, "changed": sorted(reached)},
        "edits": {
            edit.name: {
                "kind": edit.kind,
                "commit": edit.subject if edit in committed else None,
                "places": places[edit.name],
                "remaining_without": None if edit.kind == COMMAND_LINE else _actions(without[edit.name]),
            }
            for edit in suspects
        },
        "applied_earlier": [],
        "harmless_edits": [edit.subject for edit in recent if not edit.is_suspect],
        "resources": {
            address: _answer(evidence, address) for address, change in plan.items() if change.action != "create"
        },
    }


def _draw_partial_apply(random, stack, committed):
    """The time of a commit to apply in part, or None. A value that will be changed back is never applied."""
    times = [edit.time for edit in committed if edit.is_suspect]
    times = [time for time in times if not any(there <= time < back for there, back in stack.detours)]
    return random.choice(times) if times and stack.chance(0.25) else None


def _objects(state):
    managed = [resource for resource in state["resources"] if resource["mode"] == "managed"]
    return {address: instance for address, (instance, _) in _stored_instances({"resources": managed}).items()}


def _differing_objects(*states):
    old, new = ({address: each["attributes"] for address, each in _objects(state).items()} for state in states)
    return frozenset(address for address in old | new if old.get(address) != new.get(address))


def _actions(plan):
    return {address: change.action for address, change in plan.items()}


def _answer(evidence, address):
    blame = evidence.blame(address)
    undecided = blame.undecided
    if not (blame.guilty or undecided or blame.follows_a_taint):
        undecided = evidence.without.keys()  # several edits would each do it, and each hides the others
    return {"action": evidence.plan[address].action, "edits": sorted(blame.guilty), "undecided": sorted(undecided)}


def _fast_import_stream(stack, committed):
    def data(text):
        return f"data {len(text.encode())}\n{text}\n"

    stream, made = [], set()
    for number, edit in enumerate([None, *committed]):
        if edit:
            made.add(edit.name)
        stamp = f"platform-team <platform-team@example.com> {_FIRST_COMMIT_TIME + 3600 * number} +0000"
        stream += [f"commit refs/heads/main\nauthor {stamp}\ncommitter {stamp}\n"]
        stream += [data(edit.subject if edit else "Start the stack"), "deleteall\n"]
        for path, text in ({".gitignore": ".terraform*\n*.tfstate*\n"} | stack.files(made)).items():
            stream += [f"M 100644 inline {path}\n", data(text)]
    return "".join(stream)
