"""Splitting text into plans, and checking each against its own summary."""

import re
from functools import partial

from tftriage.common.errors import TriageError
from tftriage.common.limits import MAX_INSTANCES
from tftriage.model.change import Action
from tftriage.model.plan import EngineId, Form, Plan, parse_version
from tftriage.model.state import State
from tftriage.readers.text import legacy, modern
from tftriage.readers.text.headers import read_header

_SUMMARY = re.compile(r"\W*Plan:\W*((?:[0-9]{1,9} to \w+[,.]? ?)+)")
_NOTHING_TO_DO = re.compile(r"\s*(No changes\.|Changes to Outputs:|This plan does nothing)")
_VERSION = re.compile(r"(?m)^(?:Terraform|OpenTofu) v[0-9.]+")
_OPENTOFU = re.compile(r"(?m)^\s*OpenTofu |is tainted, so it must")
_ERRORED = re.compile(r"but then encountered a problem|^\W{0,4}Error: ", re.MULTILINE)


def _counts(plan: Plan) -> dict[str, int]:
    found = plan.summary()
    kept = sum(change.keeps_old_object and change.action is Action.REPLACE for change in plan.pending)
    destroyed = found["delete"] + found["replace"] - kept
    return {"add": found["create"] + found["replace"], "change": found["update"], "destroy": destroyed}


def _check(plan: Plan, summaries: list[str]) -> None:
    read = _counts(plan)
    for summary in dict.fromkeys(summaries):
        stated = {word: int(number) for number, word in re.findall(r"([0-9]+) to (\w+)", summary)}
        if any(stated.get(word, 0) != count for word, count in read.items()):
            plan.partial = True
            plan.warnings.append(
                f"{plan.name} is partial or was misread: its Plan: line says {summary.strip(' .')}, but the text shows "
                f"{', '.join(f'{count} to {word}' for word, count in read.items())}. Try the saved plan."
            )
            return
    if plan.partial or (plan.pending and not summaries and not plan.errored):
        plan.partial = True
        lack = "parts are left out" if summaries else "it has no Plan: line"
        plan.warnings.append(f"{plan.name} is partial: {lack}, so changes may be missing.")


def _engine(text: str, is_legacy: bool) -> EngineId:
    version = parse_version(found[0]) if (found := _VERSION.search(text)) else ()
    if is_legacy:
        return EngineId("terraform", version or (0, 11))
    if _OPENTOFU.search(text):
        return EngineId("tofu", version)
    return EngineId("terraform" if "Terraform " in text else "", version)


def _read_one(
    lines: list[str], start: int, name: str, engine: EngineId, state: State | None
) -> tuple[Plan | None, int]:
    """The plan that starts at or after `start`, and where the next one may start."""
    plan = Plan(name, Form.TEXT, {}, engine, marks_secrets=False)
    read_change = legacy.read_change if engine.legacy else modern.read_change
    summaries: list[str] = []
    position, recognised = start, False
    while position < len(lines):
        line = lines[position]
        # A change after the summary belongs to a further plan.
        after = read_change(lines, position, Plan(name, Form.TEXT, {}) if summaries else plan, state)
        if after is not None and summaries:
            break
        if after is None:
            if summary := _SUMMARY.match(line):
                summaries.append(summary[1])
            recognised |= bool(_NOTHING_TO_DO.match(line))
            plan.errored |= bool(_ERRORED.search(line))
        if len(plan.changes) > MAX_INSTANCES:
            raise TriageError(
                f"{name} has more than the limit of {MAX_INSTANCES:,} instances. Plan a part with -target."
            )
        position = max(after or 0, position + 1)
    if not (plan.changes or summaries or recognised):
        return None, position
    _check(plan, summaries)
    plan.reread = partial(_read_again, lines, start, plan)
    return plan, position


def _read_again(lines: list[str], start: int, first: Plan, state: State) -> Plan:
    plan = _read_one(lines, start, first.name, first.engine, state)[0] or first
    plan.unit = first.unit
    return plan


def read_text(lines: list[str], name: str) -> list[Plan]:
    is_modern = any(read_header(line) or modern.OPENING.match(line) for line in lines)
    is_legacy = not is_modern and any(line.lstrip()[:1] in "-+~!<" and "." in line for line in lines)
    engine = _engine("\n".join(lines), is_legacy)
    plans: dict[object, Plan] = {}
    position = 0
    while position < len(lines):
        plan, position = _read_one(lines, position, name, engine, None)
        if plan:  # a log of `plan` and then `apply` shows the same plan twice
            shown = [(str(change.address), change.action, repr(change.values)) for change in plan.changes.values()]
            plans.setdefault(tuple(shown), plan)
    return list(plans.values())
