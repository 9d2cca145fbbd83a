"""Telling whether a mark was made for the change that the plan has now."""

import hashlib

from tftriage.fixes.marks import Kind, Mark
from tftriage.model.change import Change
from tftriage.triage.unit import Unit
from tftriage.values.path import AttrPath
from tftriage.values.plain import lookup, render


def fingerprint(unit: Unit, mark: Mark) -> str:
    """A digest of what a mark was made for. A new plan that gives another digest makes the mark stale.

    Journals store it, so neither the facts nor their spelling may change between releases.
    """
    change = unit.fixer.change_at(mark.address)
    facts = _facts(unit, mark, change) if change else []
    if change is None and mark.kind is Kind.MOVE:  # of a module or a whole resource
        objects = [unit.plan.changes.get(address) for address in sorted(unit.fixer.instances_of(mark), key=str)]
        facts = [[str(each.address), *_facts(unit, mark, each)] for each in objects if each]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]


def _facts(unit: Unit, mark: Mark, change: Change) -> list[object]:
    if mark.kind in (Kind.IGNORE, Kind.INDEX):  # these fit for as long as the attribute differs at all
        return [lookup(change.before, mark.path) != lookup(change.after, mark.path)]
    places = [(path, side) for path in _paths(unit, mark, change) for side in (change.before, change.after)]
    if mark.kind is not Kind.PIN:  # a pin is about a value, and the others about one object
        places.append((("id",), change.before))
    # Masked, because a short digest of a secret would let it be guessed.
    values = [render(unit.secrets.mask(change, path, lookup(side, path))) for path, side in places]
    return [change.action.value, change.tainted, *values]


def _paths(unit: Unit, mark: Mark, change: Change) -> list[AttrPath]:
    if mark.path:
        return [mark.path]
    finding = unit.findings.get(change.address)
    if finding is None:
        return []
    return [trace.path for trace in finding.deciding]
