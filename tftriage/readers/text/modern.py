"""Plan text from Terraform 0.12 on, and from OpenTofu."""

import re

from tftriage.model.address import Address
from tftriage.model.change import LEAVING, Action, Change, Values
from tftriage.model.plan import Plan
from tftriage.model.state import State
from tftriage.readers.text.body import BodyReader, Printed
from tftriage.readers.text.headers import Header, annotate, read_header
from tftriage.readers.text.sides import Sides

OPENING = re.compile(r'\s*(-/\+|\+/-|\./\+|\+/\.|<=|[-+~!.])?\s*(resource|data) "([\w-]+)" "([\w-]+)"\s*\{(\})?')
_SYMBOLS = {
    "+": Action.CREATE,
    "-": Action.DELETE,
    "~": Action.UPDATE,
    "!": Action.UPDATE,
    "<=": Action.READ,
    ".": Action.FORGET,
}


def _headless(opening: re.Match[str]) -> Header:
    address = Address((), "data" if opening[2] == "data" else "managed", opening[3], opening[4])
    return Header(address, _SYMBOLS.get(opening[1], Action.REPLACE))


def _set_values(change: Change, body: Printed, state: State | None) -> None:
    stored = state.objects.get(change.state_address) if state and change.action is not Action.CREATE else None
    sides = Sides()
    before, after = sides.of(body, stored.attributes if stored else None)
    if change.action is Action.CREATE:
        before = None
    if change.action in LEAVING:
        after = None
    sensitive = tuple(sides.sensitive)
    if stored:
        sensitive += stored.sensitive
    values = Values(before, after, sensitive)
    change.load, change.may_hold_secrets = lambda: values, bool(sensitive)
    if change.action is Action.REPLACE:
        change.forcing = tuple(dict.fromkeys(sides.forcing))


def read_change(lines: list[str], position: int, plan: Plan, state: State | None) -> int | None:
    """If a change starts at `position`, add it to the plan and return the position after it."""
    header, remarks = read_header(lines[position]), []
    if header is None:
        opening = OPENING.match(lines[position])
        if opening is None or not opening[1] or _headless(opening).address in plan.changes:
            return None
        header = _headless(opening)
        plan.warnings.append(f"{header.address} has lost its heading, so its module and index are not known.")
    else:
        position += 1
        while position < len(lines) and lines[position].strip()[:1] in ("#", "") and not read_header(lines[position]):
            remarks.append(lines[position])
            position += 1
    opening = OPENING.match(lines[position]) if position < len(lines) else None
    if opening:
        position += 1
    reader, body = BodyReader(lines, position), Printed(kind="map", hides=opening is None)
    if opening is None or not opening[5]:
        reader.fill(body, "}")
    change = Change(header.address, header.action, lambda: Values(None, None))
    annotate(change, header, remarks)
    change.create_first = bool(opening and opening[1] in ("+/-", "+/."))
    _set_values(change, body, state)
    if header.is_drift:
        plan.drift[change.address] = change
    else:
        plan.changes[change.address] = change
    plan.partial |= reader.incomplete
    return reader.position
