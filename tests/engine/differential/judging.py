"""Comparing what tftriage says about a recorded seed with what the engine did. No engine runs here."""

import json
import traceback
from collections import Counter
from dataclasses import dataclass, field

from support import by_address, explain, flags, without_forgets

_LOSSES = ("replace", "delete")


@dataclass
class Judgement:
    counts: Counter = field(default_factory=Counter)
    grave: list[str] = field(default_factory=list)  # wrong and certain, an unforeseen loss, or a crash
    misses: list[str] = field(default_factory=list)  # wrong, but hedged or harmless
    undecided: list[str] = field(default_factory=list)  # the engine's plans allow more than one answer


def judge(folder):
    truth, judgement = json.loads((folder / "truth.json").read_text(encoding="utf-8")), Judgement()
    judgement.counts["seeds"] += 1
    judgement.counts["configurations refused by the engine, and drawn again"] += len(truth["refusals"])
    inputs = [folder / "plan.json", "--config", folder / "config", "--state", folder / "terraform.tfstate"]
    if report := _report(judgement, inputs, []):
        findings = by_address(report)
        for address, action in truth["plans"][-1]["actions"].items():
            if action != "create":
                _judge_roots(judgement, truth, findings[address], action)
    for mark, real in truth["replans"].items():
        if report := _report(judgement, inputs, [mark]):
            _judge_prediction(judgement, mark, report, real)
    return judgement


def _report(judgement, inputs, marks):
    try:
        return explain(*inputs, *flags(marks))
    except Exception:  # one seed's crash must not end a long run
        judgement.counts["failures of the command"] += 1
        judgement.grave.append(f"explain {marks} fails: {traceback.format_exc(limit=-2).strip()}")
        return None


def verdict_on_roots(truth, address, action, roots):
    """The verdict, and the true roots. "joint" and "steered" mean that the engine's plans cannot tell.

    A true root is a disturbance that brings the same action about alone.
    """
    enough = [set(plan["disturbed"]) for plan in truth["plans"] if plan["actions"].get(address) == action]
    smallest = [subset for subset in enough if not any(other < subset for other in enough)]
    true_roots = {root for subset in smallest if len(subset) == 1 for root in subset}
    if not roots or not roots <= truth["disturbances"].keys():
        return "wrong", true_roots
    if any(len(subset) > 1 for subset in smallest):
        return "joint", true_roots
    if roots == true_roots:
        return "right", true_roots
    # A new known value can switch a condition, and so bring another disturbance into play or take it out.
    if any(truth["disturbances"][root] != "taint" for root in roots & true_roots):
        return "steered", true_roots
    too_little = [set(plan["disturbed"]) for plan in truth["plans"] if plan["actions"].get(address) != action]
    called_off = {root for subset in too_little for root in subset & true_roots}
    if roots < true_roots and true_roots - roots <= called_off:
        return "steered", true_roots
    return "wrong", true_roots


def _judge_roots(judgement, truth, found, action):
    verdict, true_roots = verdict_on_roots(truth, found["address"], action, set(found["roots"]))
    is_certain = found["confidence"] == "certain"
    judgement.counts.update(["changes", f"changes {verdict}"])
    judgement.counts["changes called certain"] += is_certain
    line = f"{found['address']} {found['confidence']} {found['roots']}, alone {sorted(true_roots)}"
    if verdict == "wrong" and is_certain:
        judgement.counts["changes wrong and certain"] += 1
        judgement.grave.append(line)
    elif verdict == "wrong":
        judgement.misses.append(line)
    elif verdict != "right":
        judgement.undecided.append(f"{verdict}: {line}")


def _judge_prediction(judgement, mark, report, real):
    predicted, uncertain = without_forgets(report["predicted"]), report.get("uncertain", [])
    wrong = sorted(address for address in predicted | real if predicted.get(address) != real.get(address))
    judgement.counts.update(["predictions", f"predictions of {mark.partition(':')[0]}"])
    judgement.counts["predictions with something uncertain"] += bool(uncertain)
    if not wrong:
        judgement.counts["predictions right"] += 1
        return
    line = f"{mark}: " + "; ".join(f"{a} {predicted.get(a, 'no-op')}, really {real.get(a, 'no-op')}" for a in wrong)
    lost = [address for address in wrong if real.get(address) in _LOSSES and predicted.get(address) not in _LOSSES]
    if set(lost) - set(uncertain):
        judgement.counts["predictions with an unforeseen loss"] += 1
        judgement.grave.append(line)
    else:
        judgement.misses.append(line)
