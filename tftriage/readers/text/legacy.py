"""Plan text from Terraform 0.11 and before."""

import re

from tftriage.common.text import QUOTED, unescape
from tftriage.model.address import scan_address
from tftriage.model.change import Action, Change, Values
from tftriage.model.plan import Plan
from tftriage.model.state import State
from tftriage.readers.flatmap import container_path, unflatten
from tftriage.values.plain import CONCEALED, CONCEALED_NEW, ELIDED, OPAQUE, UNKNOWN, Plain

_SYMBOL = re.compile(r"\s*(-/\+|\+/-|<=|[-+~!]) +")
_REMARKS = re.compile(r"( \((tainted|new resource required|deposed[^)]*)\))*\s*$")
_VALUE = rf"{QUOTED}|<[\w ]+>"
_ATTRIBUTE = re.compile(rf"\s*([\w%#~][^\"]*?):\s+({_VALUE})(?: => ({_VALUE}))?(.*)")
_ACTIONS = {"+": Action.CREATE, "-": Action.DELETE, "~": Action.UPDATE, "!": Action.UPDATE, "<=": Action.READ}


def _header(line: str) -> Change | None:
    symbol = _SYMBOL.match(line)
    found = scan_address(line, symbol.end()) if symbol else None
    if symbol is None or found is None or not _REMARKS.match(line, found[1]):
        return None
    address = found[0]._replace(deposed="deposed" if "(deposed" in line else None)
    if "_" not in address.type and address.mode != "data":
        return None  # more likely an item of a Markdown list
    change = Change(address, _ACTIONS.get(symbol[1], Action.REPLACE), lambda: Values(None, None))
    change.tainted, change.create_first = "(tainted)" in line, symbol[1] == "+/-"
    change.reason = "replace_because_tainted" if change.tainted else ""
    return change


def _value(token: str) -> Plain:
    if token.startswith("<"):
        return CONCEALED if token == "<sensitive>" else UNKNOWN
    return unescape(token[1:-1])


def _nested(flat: dict[str, Plain]) -> dict[str, Plain]:
    """0.11 prints "" for an attribute or element that is not there."""
    return unflatten({key: value for key, value in flat.items() if value != ""})


def _set_values(change: Change, attributes: list[re.Match[str]], stored: dict[str, Plain]) -> None:
    before, after, sensitive = dict(stored), dict(stored), []
    change.expressions = {}
    for key, first, second, remark in (match.groups() for match in attributes):
        old, new = _value(first), _value(second or first)
        if CONCEALED in (old, new):
            sensitive.append(container_path(key))
            old = stored.get(key, CONCEALED)
            if new is not UNKNOWN:
                new = CONCEALED_NEW if remark.strip() else old  # only a remark tells that a secret changes
        elif isinstance(new, str) and new != old and "${" in new:
            change.expressions[container_path(key)], new = new, UNKNOWN
        before[key], after[key] = old, new
        if "forces new resource" in remark and key != "id" and container_path(key) not in change.forcing:
            change.forcing += (container_path(key),)
    old_value = None if change.action in (Action.CREATE, Action.READ) else _nested(before)
    values = Values(old_value, None if change.action is Action.DELETE else _nested(after), tuple(sensitive))
    change.load, change.may_hold_secrets = lambda: values, bool(sensitive)


def read_change(lines: list[str], position: int, plan: Plan, state: State | None) -> int | None:
    """If a change starts at `position`, add it to the plan and return the position after it."""
    change = _header(lines[position])
    if change is None:
        return None
    attributes: list[re.Match[str]] = []
    position += 1
    while position < len(lines) and not _header(lines[position]) and not lines[position].startswith(("Plan:", "---")):
        if attribute := _ATTRIBUTE.match(lines[position]):
            attributes.append(attribute)
        position += 1
    stored = state.objects.get(change.address) if state and change.action is not Action.CREATE else None
    unseen: dict[str, Plain] = {ELIDED: OPAQUE} if change.action in (Action.UPDATE, Action.DELETE) else {}
    _set_values(change, attributes, stored.flat if stored and stored.flat else unseen)
    plan.changes[change.address] = change
    return position
