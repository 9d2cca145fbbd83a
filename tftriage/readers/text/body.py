"""The lines of one change, as a tree. Brackets give the structure, so lost indentation does no harm."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from tftriage.common.limits import MAX_NESTING
from tftriage.common.text import QUOTED, unescape
from tftriage.readers.text.headers import read_header
from tftriage.values.plain import CONCEALED, OPAQUE, UNKNOWN, Plain, as_number

_SYMBOL = re.compile(r"\s*(?:([-+~!])\s+)?")
_KEY = re.compile(rf"({QUOTED}|[^\s=\"]+)\s+=\s*")
_BLOCK = re.compile(rf"([\w-]+)(?: ({QUOTED}))?\s+(\{{\}}?|\(known after apply\))\s*(#.*)?$")
_SCALAR = re.compile(rf"{QUOTED}|\([^()]*\)|\{{\}}|\[\]|jsonencode\([^\s#()]+\)|[^\s,#]+")
_OPENER = re.compile(r"(\{|\[|jsonencode\(|<<[-~]?EOT)\s*(#.*)?$")
_HEREDOC_END = re.compile(r"(\s*)EOT(,?|,? +(->|#) .*)\s*$")
_GAP = re.compile(r"[\s#<\[(]*(\.{3,}|…|snip\b|truncated\b|omitted\b)", re.IGNORECASE)
_FORCES = re.compile(r"#.*\bforces? replacement")
_WORDS = {"null": None, "true": True, "false": False, "(known after apply)": UNKNOWN}
_KINDS = {"{": "map", "[": "list", "j": "json"}
_END_OF_CHANGES = re.compile(r"\s*(Plan: \d|Changes to Outputs:|```|─{5})")


@dataclass
class Printed:
    """An attribute, element or block as the plan prints it, with all that is printed inside it."""

    symbol: str = ""  # "+", "-", "~" or ""
    key: str | None = None
    kind: str = "scalar"  # or text, map, list, json, block, or hidden for list elements that are left out
    value: Plain = None  # for text, the old and the new
    label: str | None = None
    children: list[Printed] = field(default_factory=list)
    becomes: Printed | None = None  # what follows `->`
    forces: bool = False
    whitespace_only: bool = False
    hides: bool = False  # some of its children are not printed


def _scalar(token: str) -> Plain:
    if token.startswith('"') and token.endswith('"') and len(token) > 1:
        return unescape(token[1:-1])
    if token in ("{}", "[]"):
        return {} if token == "{}" else []
    if token.startswith("jsonencode("):
        return token[len("jsonencode(") : -1]
    if token.startswith(("(sensitive", "(write-only")):
        return CONCEALED
    number = as_number(token)
    return _WORDS.get(token, OPAQUE if number is None else number)


class BodyReader:
    """Reads on from `position`. `incomplete` tells whether it met a gap or a cut."""

    def __init__(self, lines: list[str], position: int) -> None:
        self.lines, self.position = lines, position
        self.incomplete = False
        self._depth = 0
        self._is_only_marked = False  # a warning has said that the next entry changes only in sensitivity

    def fill(self, parent: Printed, closer: str) -> str:
        """Read entries up to `closer`, and return what follows it on its line."""
        self._depth += 1
        try:
            while self.position < len(self.lines) and self._depth < MAX_NESTING:
                line = self.lines[self.position]
                if read_header(line) or _END_OF_CHANGES.match(line):
                    break
                symbol = _SYMBOL.match(line)
                assert symbol
                rest = line[symbol.end() :].rstrip()
                if rest[:1] in ("}", "]", ")") and rest[0] != closer and self._depth > 1:
                    break  # our closer fell into a gap; this one is an outer entry's
                self.position += 1
                if rest.startswith(closer):
                    return rest[1:]
                self._line(parent, (symbol[1] or "").replace("!", "~"), rest, symbol.end())
            parent.hides = self.incomplete = True
            return ""
        finally:
            self._depth -= 1

    def _line(self, parent: Printed, symbol: str, rest: str, column: int) -> None:
        if self._is_only_marked and symbol == "~":
            symbol, self._is_only_marked = "", False
        if _GAP.match(rest):
            parent.hides = self.incomplete = True
        elif rest.startswith("#"):
            parent.hides |= "hidden)" in rest
            self._is_only_marked |= "The value is unchanged" in rest
            if "contents will not be displayed" in rest:
                parent.value = CONCEALED
            elif "hidden)" in rest and parent.kind == "list":
                parent.children.append(Printed(kind="hidden"))
        elif block := _BLOCK.match(rest):
            parent.children.append(self._block(symbol, block))
        elif rest and ((key := _KEY.match(rest)) or parent.kind in ("list", "json")):
            entry = self._value(symbol, rest[key.end() :] if key else rest, column)
            if key:
                entry.key = _scalar(key[1]) if key[1].startswith('"') else key[1]
            parent.children.append(entry)

    def _block(self, symbol: str, match: re.Match[str]) -> Printed:
        entry = Printed(symbol, match[1], "block", label=unescape(match[2][1:-1]) if match[2] else None)
        tail = self.fill(entry, "}") if match[3] == "{" else ""
        if match[3].startswith("("):
            entry.value = UNKNOWN
        entry.forces = bool(_FORCES.search((match[4] or "") + tail))
        return entry

    def _value(self, symbol: str, text: str, column: int) -> Printed:
        entry, remarks = Printed(symbol), ""
        if opener := _OPENER.match(text):
            remarks = opener[2] or ""
            entry.kind = _KINDS.get(text[0], "text")
            closer = {"map": "}", "list": "]", "json": ")"}.get(entry.kind)
            tail = self.fill(entry, closer) if closer else self._heredoc(entry, column)
        elif scalar := _SCALAR.match(text):
            entry.value, tail = _scalar(scalar[0]), text[scalar.end() :]
        else:
            entry.value, tail = OPAQUE, ""
        arrow = re.match(r"\s*(#[^\"]*?)?->\s*", tail)
        if arrow and tail[arrow.end() :]:
            entry.becomes = self._value("+", tail[arrow.end() :], column)
            tail = arrow[1] or ""
        entry.forces = bool(_FORCES.search(remarks + tail) or (entry.becomes and entry.becomes.forces))
        entry.whitespace_only = "whitespace changes" in remarks
        return entry

    def _heredoc(self, entry: Printed, column: int) -> str:
        start = self.position
        for end in range(start, len(self.lines)):
            closing = _HEREDOC_END.match(self.lines[end])
            if closing and len(closing[1]) <= column + 2:
                entry.value = _both_texts(self.lines[start:end], len(closing[1]), entry.symbol == "~")
                self.position = end + 1
                return closing[2]
            # Inside a heredoc every line is indented past its attribute, so this header is a real one.
            if self.lines[end][: column + 1].strip() and column > 2 and read_header(self.lines[end]):
                break
        entry.kind, entry.value, self.incomplete = "scalar", OPAQUE, True
        return ""


def _both_texts(lines: list[str], indent: int, changed: bool) -> tuple[str, str]:
    """The old and the new text of a heredoc."""
    old, new = [], []
    for line in lines:
        if indent:
            symbol, text = line[: indent + 4].strip(), line[indent + 4 :]
        elif changed and line[:2] in ("+ ", "- ", "+", "-"):
            symbol, text = line[0], line[2:]
        else:
            symbol, text = "", line
        if symbol != "+" or not changed:
            old.append(text + "\n")
        if symbol != "-" or not changed:
            new.append(text + "\n")
    return "".join(old), "".join(new)
