"""Advice for a pin or an ignore that cannot be written, since its block is in a downloaded module."""

from tftriage.advice.option import Option
from tftriage.advice.snippets import Snippets
from tftriage.causes.explanation import Explanation
from tftriage.causes.finding import Finding
from tftriage.common.text import listing
from tftriage.marks.mark import Kind, Marks
from tftriage.values.path import path_text

_VERBS = {Kind.PIN: "Pin", Kind.IGNORE: "Ignore changes to"}


def _own_inputs(explanation: Explanation, finding: Finding, marks: Marks) -> list[str]:
    """The lines outside the downloaded module that the marked values are made from."""
    nodes = (each.node for mark in marks for each in explanation.inputs.of(finding.change, mark.path))
    own = (node for node in nodes if node and node.file.name and not explanation.config.is_downloaded(node.file.name))
    return list(dict.fromkeys(f"{node.file.name}:{node.line}" for node in own))


def in_downloaded_module(explanation: Explanation, snippets: Snippets, finding: Finding, marks: Marks) -> Option | None:
    """The same fix by hand: at the module's inputs if they reach the value, and else in a copy of the module."""
    calls = explanation.config.own_call(finding.address.block.calls)
    package = explanation.config.module(calls) if calls else None
    kinds = {mark.kind for mark in marks}
    if calls is None or package is None or len(kinds) != 1 or not kinds <= _VERBS.keys():
        return None
    module, names = ".".join(f"module.{name}" for name in calls), listing([path_text(mark.path) for mark in marks])
    folder = package.folder if package.files else "the module"
    copy = f"copy {folder} into your repository. Set source to the copy, and remove version."
    last = "Put these lines in the copy. Then run init, and plan again."
    places = _own_inputs(explanation, finding, marks)
    if Kind.PIN in kinds and (places or not package.files):
        title = f"Pass {module} a value that keeps {names} as it is"
        first = f"Change what is written at {listing(places)}, so that the result is the value shown here."
        if not places:
            first = "Run init, and open the plan again. tftriage then looks for the input that gives this value."
        steps = (first, f"If no input can do that, {copy}", last)
    else:
        title = f"{_VERBS[marks[0].kind]} {names} in a copy of {module}"
        first = f"{module} is downloaded, and init overwrites it. First look for a version or an input that fixes this."
        steps = (first, f"If there is none, {copy}", last)
    return Option(title, steps=steps, lines=snippets.lines_of(marks))
