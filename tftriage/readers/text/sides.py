"""From the tree of a change's text to its old and new value. The stored object fills in what the text hides."""

import json
from typing import NamedTuple, TypeAlias

from tftriage.readers.text.body import Printed
from tftriage.values.diff import unmatched
from tftriage.values.path import AttrPath
from tftriage.values.plain import CONCEALED, CONCEALED_NEW, ELIDED, OPAQUE, UNKNOWN, Blank, Plain, as_number, holds

Pair: TypeAlias = tuple[Plain, Plain]  # an old value and a new one


class _Element(NamedTuple):
    """An element of a list, or one of several blocks."""

    order: float
    entry: Printed
    stored: Plain  # what the state has for it


class Sides:
    """Works out old and new values, and notes the forcing and the sensitive paths that it passes."""

    def __init__(self) -> None:
        self.forcing: list[AttrPath] = []
        self.sensitive: list[AttrPath] = []
        self.sensitivity_changed: list[AttrPath] = []

    def of(self, entry: Printed, stored: Plain, path: AttrPath = (), inherited: str = "") -> Pair:
        """The old and the new value of an entry, for which the state has `stored`.

        `inherited` is "+" or "-" inside something that is added or removed as a whole.
        """
        symbol = inherited or entry.symbol
        whole = symbol if symbol in ("+", "-") else ""
        if entry.forces:
            self.forcing.append(path[:-1] if isinstance(path[-1], int) else path)
        if entry.changes_sensitivity:
            self.sensitivity_changed.append(path)
        old, new = self._content(entry, None if whole == "+" else stored, path, whole)
        if entry.becomes:
            new = self.of(entry.becomes, None, path)[1]
            if new is CONCEALED:
                new = CONCEALED_NEW
        if whole == "+":
            return None, new
        if whole == "-" and new is not UNKNOWN:
            return old, None
        return old, new

    def _content(self, entry: Printed, stored: Plain, path: AttrPath, whole: str) -> Pair:
        if entry.value is CONCEALED:
            self.sensitive.append(path)
            old = CONCEALED if stored is None else stored
            return old, CONCEALED_NEW if entry.symbol or whole else old
        if entry.kind == "scalar":
            return entry.value, entry.value
        if entry.kind == "text":
            return _exact_text(entry.value, stored)
        if entry.kind == "json":
            return self._json(entry, stored, path, whole)
        if entry.kind == "list":
            return self._elements(entry.children, entry.hides, stored, path, whole)
        return self._members(entry, stored if isinstance(stored, dict) else None, path, whole)

    def _members(self, entry: Printed, stored: dict[str, Plain] | None, path: AttrPath, whole: str) -> Pair:
        old: dict[str, Plain] = {}
        new: dict[str, Plain] = {}
        blocks: dict[str, list[Printed]] = {}
        gaps = set(entry.gaps)
        # The engine prints a changed block of a set as a removed one and then an added one. A gap may hold either.
        after_gap: set[str] = set()
        before_gap: set[str] = set()
        for position, child in enumerate(entry.children):
            key = child.key or ""
            if child.kind == "block":
                blocks.setdefault(key, []).append(child)
                if position in gaps and child.symbol == "+":
                    after_gap.add(key)
                if position + 1 in gaps and child.symbol == "-":
                    before_gap.add(key)
                continue
            before, after = self.of(child, (stored or {}).get(key), (*path, key), whole)
            if child.symbol != "+":
                old[key] = before
            if child.symbol != "-" or after is not None:
                new[key] = after
        for key, group in blocks.items():
            old[key], new[key] = self._blocks(group, entry.hides, (stored or {}).get(key), (*path, key), whole)
            if new[key] is UNKNOWN:
                continue
            if key in before_gap or _hides_new_side(group):
                new[key] = OPAQUE
            elif key in after_gap and stored is None:
                old[key] = OPAQUE
        if entry.hides:
            hidden = {ELIDED: OPAQUE} if stored is None else stored
            for key, value in hidden.items():
                if key not in old and key not in new:
                    old[key] = new[key] = value
        return old, new

    def _blocks(self, group: list[Printed], hides: bool, stored: Plain, path: AttrPath, whole: str) -> Pair:
        """The values of the nested blocks of one type: a map if they have labels, else one object or a list."""
        shown = [block for block in group if block.value is not UNKNOWN]
        if any(block.label is not None for block in shown):
            labelled = [Printed(b.symbol, b.label, "map", b.value, children=b.children, hides=b.hides) for b in shown]
            return self._members(Printed(children=labelled), stored if isinstance(stored, dict) else None, path, whole)
        if len(shown) == 1 and isinstance(stored, dict):
            return self.of(shown[0], stored, path, whole)
        old, new = self._elements(shown, hides and bool(stored), stored, path, whole)
        if any(block.forces and block.value is UNKNOWN for block in group):
            self.forcing.append(path)
        return old, new if len(shown) == len(group) else UNKNOWN

    def _elements(self, entries: list[Printed], hides: bool, stored: Plain, path: AttrPath, whole: str) -> Pair:
        can_fill = hides and isinstance(stored, list)
        old: list[Plain] = []
        new: list[Plain] = []
        for _, entry, counterpart in _in_order(entries, stored, can_fill=can_fill):
            before, after = OPAQUE, OPAQUE
            if entry.kind != "hidden":
                before, after = self.of(entry, counterpart, (*path, len(new)), whole)
            if entry.symbol != "+":
                old.append(before)
            if entry.symbol != "-":
                new.append(after)
        if can_fill and len(old) == len(new):
            new = _in_place_of_removed(old, new)
        return old, new

    def _json(self, entry: Printed, stored: Plain, path: AttrPath, whole: str) -> Pair:
        """The old and the new text of an attribute that the plan prints as `jsonencode(...)`."""
        try:
            parsed = json.loads(stored) if isinstance(stored, str) else None
        except ValueError:
            parsed = None
        inner = Sides()  # paths inside the document are no attribute paths
        old, new = inner.of(entry.children[0], parsed, path, whole) if entry.children else (OPAQUE, OPAQUE)
        if inner.forcing:
            self.forcing.append(path)
        old_text = stored if parsed is not None and parsed == old else _json_text(old)
        return old_text, _json_text(new, indent=1 if entry.whitespace_only else None)


def _hides_new_side(group: list[Printed]) -> bool:
    """Whether a gap inside the blocks of one type may hold what takes a removed one's place, or all that changes."""
    removed = [block for block in group if block.symbol == "-"]
    if any(len(block.children) in block.gaps for block in removed):
        return True
    if removed:
        return any(entry.gaps for block in group if block.symbol == "+" for entry in block.walk())
    changed = [block for block in group if block.symbol]
    return bool(changed) and all(block.symbol == "~" and block.hides_its_difference for block in changed)


def _in_order(entries: list[Printed], stored: Plain, *, can_fill: bool) -> list[_Element]:
    """The printed elements, each with its stored one. With `can_fill`, the other stored ones stand among them."""
    unpaired = dict(enumerate(stored)) if isinstance(stored, list) else {}
    elements: list[_Element] = []
    order = -1.0
    for entry in entries:
        if entry.kind == "hidden" and can_fill:
            continue
        position = None if entry.symbol == "+" else _closest(entry, unpaired)
        if can_fill and position is not None:
            order = position
        else:
            order += 1e-6  # just after the one that was printed before it
        elements.append(_Element(order, entry, None if position is None else unpaired.pop(position)))
    if can_fill:
        elements += [_Element(position, Printed(value=value), None) for position, value in unpaired.items()]
    return sorted(elements, key=lambda element: element.order)


def _json_text(value: Plain, indent: int | None = None) -> Plain:
    if holds(value, UNKNOWN):
        return UNKNOWN

    def encodable(item: Plain) -> Plain:
        return ELIDED if isinstance(item, Blank) else float(item)

    return json.dumps(
        value, indent=indent, separators=(",", ":"), sort_keys=True, ensure_ascii=False, default=encodable
    )


def _exact_text(texts: tuple[str, str], stored: Plain) -> Pair:
    """A heredoc's texts, with the stored one's white space, which the engine trims before it prints."""
    old, new = texts
    if isinstance(stored, str) and stored.split() == old.split():
        return stored, stored if new == old else new
    return old, new


def _closest(entry: Printed, candidates: dict[int, Plain]) -> int | None:
    """The position of the stored element that a printed one shows."""
    if entry.kind == "scalar":
        for position, value in candidates.items():
            if value == entry.value or as_number(value) == entry.value:
                return position
        return None
    known = [(child.key, child.value) for child in entry.children if child.kind == "scalar" and child.symbol != "+"]

    def agreement(position: int) -> int:
        value = candidates[position]
        return sum(value.get(key) == shown for key, shown in known) if isinstance(value, dict) else 0

    return max(candidates, key=agreement, default=None)


def _in_place_of_removed(old: list[Plain], new: list[Plain]) -> list[Plain]:
    """`new`, with each added element where a removed one stood: hidden neighbours do not tell where it goes."""
    gone, come = unmatched(old, new), unmatched(new, old)
    arrivals = dict(zip(gone, come, strict=True))
    if not arrivals:
        return new
    return [new[arrivals[index]] if index in arrivals else value for index, value in enumerate(old)]
