"""Telling real drift from the noise of a refresh."""

from typing import NamedTuple

from tftriage.causes.explanation import Explanation
from tftriage.model.change import Action, Change
from tftriage.values.diff import differences
from tftriage.values.path import AttrPath, overlap
from tftriage.values.plain import is_zero
from tftriage.values.spelling import spelling_difference


class Drifted(NamedTuple):
    change: Change
    paths: list[AttrPath]  # empty if the object was deleted


def real_drift(explanation: Explanation) -> list[Drifted]:
    """Deletions, and changes to values that the plan acts on, reads, or is told to ignore. The rest is noise."""
    found = []
    drivers = {driver.node: driver for f in explanation.findings.values() for driver in f.drivers if driver.own}
    read_by_changes = {block for driver in drivers.values() for block in explanation.tracer.mentions(driver)}
    for address, drift in explanation.plan.drift.items():
        if drift.action is Action.DELETE:
            found.append(Drifted(drift, []))
            continue
        declaration = explanation.config.declaration(address.block)
        finding = explanation.findings.get(address)
        if declaration and finding is None and not declaration.ignored and address.block not in read_by_changes:
            continue  # whatever drifted, the plan has no use for it; most of a large plan's drift ends here
        acted_on = [driver.path for driver in finding.drivers] if finding else []
        given = set(declaration.arguments) if declaration else set()
        given |= (
            explanation.tracer.references.attributes_read(address.block) if address.block in read_by_changes else set()
        )
        paths = [
            path
            for path, before, after in differences(drift.before or {}, drift.after or {})
            if not (is_zero(before) and is_zero(after)) and not spelling_difference(before, after)
            if any(overlap(path, other) for other in acted_on)
            or (path[0] in given and len(path) < 3 if declaration else finding is None)
        ]
        found += [Drifted(drift, paths)] if paths else []
    return found
