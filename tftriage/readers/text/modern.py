"""Plan text from Terraform 0.12 on, and from OpenTofu."""

import re
from itertools import takewhile

from msgspec.structs import replace

from tftriage.model.address import UNNAMED, Address
from tftriage.model.change import LEAVING, Action, Change, Values
from tftriage.model.state import State
from tftriage.readers.text.body import BodyReader, Printed, ends_change
from tftriage.readers.text.entry import PrintedChange
from tftriage.readers.text.flaws import Flaw
from tftriage.readers.text.grammar import (
    ACTION_OPENING,
    CHANGED_LINE,
    DEFERRED_HEADING,
    ELEMENT,
    GAP,
    KEY,
    OPENING,
    PLANNED_LINE,
)
from tftriage.readers.text.headers import ChangeHeader, annotate, as_name, is_remark, read_header
from tftriage.readers.text.sides import Sides
from tftriage.values.plain import UNKNOWN

_SYMBOLS = {
    "+": Action.CREATE,
    "-": Action.DELETE,
    "~": Action.UPDATE,
    "!": Action.UPDATE,
    "<=": Action.READ,
    ".": Action.FORGET,
}
_OPENS_VALUE = re.compile(rf"\s*(?:{KEY}\s+=\s+[{{\[]|[\w-]+ \{{)\s*$")
_ENDS_VALUE = re.compile(r"\s*(?:[}\])] -> |# \(\d+ unchanged)")  # as only a plan does
_INNER_LINE = re.compile(r"\s{4,}\S|[-+!]\s{4,}\S")


def read_entry(lines: list[str], position: int, state: State | None, *, is_lone: bool) -> PrintedChange | None:
    """The change that starts at `position`, if one does. With `is_lone`, a plus or a minus is sign enough."""
    line = lines[position]
    if header := read_header(line):
        return _with_heading(header, lines, position + 1, state)
    if ACTION_OPENING.match(line):
        return _passed_over(lines, position + 1)
    if DEFERRED_HEADING.match(line):
        return _deferred(lines, position + 1)
    if opening := OPENING.match(line):
        return _headless(opening, lines, position + 1, state)
    if PLANNED_LINE.match(line) or CHANGED_LINE.match(line) or _OPENS_VALUE.match(line) or ELEMENT.match(line):
        return _fragment(lines, position, is_lone=is_lone)
    return None


def _passed_over(lines: list[str], start: int) -> PrintedChange:
    """A block that is no change, though its lines look like those of one."""
    reader = BodyReader(lines, start)
    reader.fill(Printed(kind="map"), "}")
    return PrintedChange(None, reader.position, set())


def _deferred(lines: list[str], position: int) -> PrintedChange:
    """What a later plan may do is printed as a change, and this plan does not make it."""
    while position < len(lines) and lines[position].lstrip().startswith("# ("):
        position += 1
    opening = OPENING.match(lines[position]) if position < len(lines) else None
    if opening and not opening["closed"]:
        return _passed_over(lines, position + 1)
    return PrintedChange(None, position + 1 if opening else position, set())


def _with_heading(header: ChangeHeader, lines: list[str], position: int, state: State | None) -> PrintedChange:
    """The change below a heading. `position` is that of the line after the heading."""
    remarks = []
    while position < len(lines) and is_remark(lines[position]) and not read_header(lines[position]):
        remarks.append(lines[position])
        position += 1
    opening = OPENING.match(lines[position]) if position < len(lines) else None
    body, end, flaws = _read_body(lines, position + 1 if opening else position, opening)
    change = Change(header.address, header.action, lambda: Values(None, None))
    annotate(change, header, remarks)
    if opening and (header.is_blotted or _has_other_type(change.address, opening)):
        change.address = replace(_declared(opening), module=header.address.module, key=header.address.key)
        flaws.add(Flaw.BLOTTED_ADDRESS)
    if header.is_blotted:
        flaws.add(Flaw.BLOTTED_ADDRESS)
    if any(map(GAP.match, remarks)):
        flaws.add(Flaw.CUT)
    if not header.has_hash:
        flaws.add(Flaw.NO_HASHES)
    _set_values(change, body, opening, state)
    return PrintedChange(change, end, flaws, header.is_drift)


def _has_other_type(address: Address, opening: re.Match[str]) -> bool:
    """Whether the resource line has a real type, and the heading only something like one."""
    return address.type != opening["type"] and bool(re.fullmatch(r"(?!.*xxx)[a-z0-9]+_\w+", opening["type"]))


def _headless(opening: re.Match[str], lines: list[str], start: int, state: State | None) -> PrintedChange:
    """The change whose `resource` line has no heading above it, unless that line opens a block of source."""
    body, end, flaws = _read_body(lines, start, opening)
    symbol = opening["symbol"]
    # Source has such a line with no symbol, and a diff of source has it with no space after the symbol.
    is_like_source = symbol is None or opening.end("symbol") == opening.start("mode")
    if is_like_source and not any(map(PLANNED_LINE.match, lines[start:end])):
        return PrintedChange(None, end, set())
    flaws.add(Flaw.HEADLESS)
    if symbol and not any(entry.forces for entry in body.walk()):
        action = _SYMBOLS.get(symbol, Action.REPLACE)
    else:
        action = _action_shown(body, flaws, is_whole=Flaw.CUT not in flaws)
    change = Change(_declared(opening), action, lambda: Values(None, None))
    above = (lines[position] for position in range(start - 2, -1, -1))
    remarks = takewhile(lambda line: line.lstrip().startswith(("# (", "# Warning: this will")), above)
    annotate(change, ChangeHeader(change.address, action), list(remarks))
    _set_values(change, body, opening, state)
    return PrintedChange(change, end, flaws)


def _fragment(lines: list[str], start: int, *, is_lone: bool) -> PrintedChange:
    """The change that attribute lines belong to, where they have neither a heading nor a `resource` line."""
    reader, body = BodyReader(lines, start), Printed(kind="map")
    reader.fill_fragment(body)
    own = lines[start : reader.position]
    is_of_a_plan = any(map(PLANNED_LINE.match, own)) or (is_lone and any(entry.symbol for entry in body.walk()))
    if not is_of_a_plan:
        flaws = {Flaw.CUT} if any(map(_ENDS_VALUE.match, own)) else set()
        return PrintedChange(None, reader.position, flaws)
    change = Change(UNNAMED, _action_shown(body, set(), is_whole=False), lambda: Values(None, None))
    _set_values(change, body, None, None)
    return PrintedChange(change, reader.position, reader.flaws | {Flaw.UNNAMED})


def _declared(opening: re.Match[str]) -> Address:
    """The address that a `resource` or `data` line gives, which has no module and no key."""
    mode = "data" if opening["mode"] == "data" else "managed"
    return Address((), mode, re.sub(r"^(?=[\d-])", "_", as_name(opening["type"])), as_name(opening["name"]))


def _action_shown(body: Printed, flaws: set[Flaw], *, is_whole: bool) -> Action:
    """The action that the attributes suggest. Unless one forces a replacement, it is a guess, and adds a flaw."""
    if any(entry.forces for entry in body.walk()):
        return Action.REPLACE
    flaws.add(Flaw.NO_ACTION)
    identity = next((entry for entry in body.children if entry.key == "id"), None)
    if identity and identity.becomes and identity.becomes.value is UNKNOWN:
        return Action.REPLACE
    symbols = {entry.symbol for entry in body.children}
    if symbols in ({"+"}, {"-"}) and (is_whole or identity):
        return _SYMBOLS[symbols.pop()]
    return Action.UPDATE


def _read_body(lines: list[str], start: int, opening: re.Match[str] | None) -> tuple[Printed, int, set[Flaw]]:
    """The attributes, the position after them, and what is wrong with them."""
    if opening and opening["closed"]:
        return Printed(kind="map"), start, set()
    reader, body = BodyReader(lines, start), Printed(kind="map", hides=opening is None)
    reader.fill(body, "}")
    if reader.is_indented and (Flaw.CUT in reader.flaws or _goes_on(lines, reader.position)):
        reader, body = BodyReader(lines, start, by_indentation=True), Printed(kind="map", hides=True)
        reader.fill(body, "}")
        reader.flaws.add(Flaw.CUT)
    if _repeats_a_name(body):
        reader.flaws.add(Flaw.UNREAD)
    return body, reader.position, reader.flaws


def _goes_on(lines: list[str], position: int) -> bool:
    """Whether more of a change follows what looked like its last bracket."""
    while position < len(lines) and (not lines[position].strip() or GAP.match(lines[position])):
        position += 1
    if position == len(lines) or ends_change(lines[position]) or not _INNER_LINE.match(lines[position]):
        return False
    return bool(re.match(r"[\s~!+-]*(?:[}\])]|# \(|\S+\s+[={])", lines[position]))


def _repeats_a_name(body: Printed) -> bool:
    """Whether an attribute comes twice, as where the end of one change and the start of the next were cut out."""
    names = [(entry.symbol, entry.key) for entry in body.children if entry.kind != "block"]
    return len(set(names)) < len(names)


def _set_values(change: Change, body: Printed, opening: re.Match[str] | None, state: State | None) -> None:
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
    change.load = lambda: values
    change.may_hold_secrets = bool(sensitive)
    change.sensitivity_changed = tuple(sides.sensitivity_changed)
    change.create_first = opening is not None and opening["symbol"] in ("+/-", "+/.")
    if change.action is Action.REPLACE:
        change.forcing = tuple(dict.fromkeys(sides.forcing))
