"""The lines of one change, as a tree. Brackets give the structure, so lost indentation does no harm."""

from __future__ import annotations

import re
from collections.abc import Iterator

import msgspec

from tftriage.common.limits import MAX_NESTING
from tftriage.common.text import QUOTED, unescape
from tftriage.readers.text.flaws import Flaw
from tftriage.readers.text.grammar import ELEMENT, GAP, HEREDOC_END, KEY, OPENER, OPENING
from tftriage.readers.text.headers import read_header
from tftriage.values.plain import CONCEALED, ELIDED, NUMBERS, OPAQUE, UNKNOWN, Plain, as_number

_SYMBOL = re.compile(r'\s*(?:(-/\+|\+/-|[-+~!])(?:\s+|(?=[A-Za-z"{]))|([*•◦])\s+)?')
_KEY = re.compile(rf"({KEY})\s*=(?!>)\s*")
# The engine puts spaces around the sign. A log's masker has written this over the line, whatever it held.
_MASKED_LINE = re.compile(rf"(?:{KEY})=\(sensitive[^()]*\)")
_BLOCK = re.compile(rf"([\w-]+)(?: ({QUOTED})(?: {QUOTED})*)?\s+(\{{\}}?|\(known after apply\))\s*(#.*|forces .*)?$")
_SCALAR = re.compile(rf"{QUOTED}|\([^()]*\)|\{{\}}|\[ ?\]|jsonencode\([^\s#()]+\)|<[^<>]*>|\[[^\[\]]*\]|[^\s,#]+")
_OPENER = re.compile(rf"({OPENER})\s*((?:#|forces |whitespace |<-).*)?$")
_ARROW = re.compile(r'\s*((?:#|forces )[^"]*?)?(?:->|→)\s*')
_FORCES = re.compile(r"\bforces? replacement", re.IGNORECASE)
_CUT_MARKER = re.compile(r"#(?: f\w*(?: (?!replacement)\w*)?)?\s*$")
# After a value: the engine's comment, with or without its #, or one that somebody added.
_TAIL = re.compile(r"\s*+,?\s*+(?:(?:#|//|<-|forces replacement|whitespace changes).*)?$")
_NOTE = re.compile(
    r"#|//|\(\d+ unchanged |Warning: this|(?:not )?display in UI|after applying this|At least one attr|so its contents"
)
_WORDS = {"null": None, "true": True, "false": False, "(known after apply)": UNKNOWN}
_KINDS = {"{": "map", "[": "list", "j": "json"}
_CLOSERS = {"map": "}", "list": "]", "json": ")"}
_END_OF_CHANGES = re.compile(
    r"[\s*]*(?:Plan: \d|Changes to Outputs:|```|~~~|─{5}|-{20}|Unless you have made equivalent|This is a refresh-only"
    r"|(?:Terraform|OpenTofu) (?:will perform|used the selected))"
)
_CLOSING_BRACKETS = ("}", "]", ")")
_FLAT = 2  # the column of a name that has only its symbol before it


class Printed(msgspec.Struct):
    """An attribute, element or block as the plan prints it, with all that is printed inside it."""

    symbol: str = ""  # "+", "-", "~" or ""
    key: str | None = None
    kind: str = "scalar"  # or text, map, list, json, block, or hidden for list elements that are left out
    value: Plain = None  # for text, the old and the new
    label: str | None = None
    children: list[Printed] = msgspec.field(default_factory=list)
    becomes: Printed | None = None  # what follows `->`
    forces: bool = False
    whitespace_only: bool = False
    hides: bool = False  # some of its children are not printed
    is_cut: bool = False  # the text ends before its closing bracket
    gaps: list[int] = msgspec.field(default_factory=list)  # where lines are lost: how many children come before
    changes_sensitivity: bool = False  # its sensitivity changes, and perhaps nothing else
    column: int = 0

    def walk(self) -> Iterator[Printed]:
        pending = [self]
        while pending:
            entry = pending.pop()
            yield entry
            pending += entry.children

    @property
    def hides_its_difference(self) -> bool:
        return bool(self.gaps) and not any(child.symbol for child in self.children)

    def add_gap(self) -> None:
        self.hides = True
        self.gaps.append(len(self.children))


def ends_change(line: str) -> bool:
    """Whether a line opens the next change, or follows the last one."""
    return bool(_END_OF_CHANGES.match(line) or OPENING.match(line) or read_header(line))


def _needs_arrow(changed: Printed) -> bool:
    """Whether the engine would print `old -> new` for a changed entry of this kind."""
    return changed.kind == "scalar" and (changed.value is OPAQUE or isinstance(changed.value, (str, *NUMBERS)))


def _may_turn_unknown(cut: Printed) -> bool:
    """Whether all that is left of a value is removed, as it is before a closing `-> (known after apply)`."""
    shown = cut.children[:-1] if cut.kind == "list" else cut.children
    return all(child.symbol == "-" and child.becomes is None for child in shown)


def _lacks_new_value(changed: Printed) -> bool:
    """Whether a gap in a changed entry may hold its difference, or what takes the place of a removed element."""
    if changed.hides_its_difference or (changed.is_cut and _may_turn_unknown(changed)):
        return True
    if changed.kind not in ("list", "json") or not any(entry.gaps for entry in changed.walk()):
        return False
    symbols = {entry.symbol for entry in changed.walk()}
    return "-" in symbols or ("+" not in symbols and not any(entry.becomes for entry in changed.walk()))


class BodyReader:
    """Reads a change's lines from `position` on, and notes in `flaws` whatever is not as the engine prints it.

    With `by_indentation`, columns outweigh brackets. That is for text in which a gap has swallowed some.
    """

    def __init__(self, lines: list[str], position: int, *, by_indentation: bool = False) -> None:
        self.lines, self.position, self._by_indentation = lines, position, by_indentation
        self.flaws: set[Flaw] = set()
        self.is_indented = True  # so far, each entry starts to the right of what holds it
        self._depth = 0
        self._searched = 0  # how far the end of a heredoc has been looked for
        self._note = ""  # the engine's comments on the next entry

    def fill(self, parent: Printed, closer: str) -> str:
        """Read entries up to `closer`, and return what follows it on its line."""
        self._depth += 1
        try:
            while self.position < len(self.lines) and self._depth < MAX_NESTING:
                line = self.lines[self.position]
                symbol, rest, column = self._parts(line)
                if ends_change(line) or (self._depth > 1 and self._is_outside(parent, closer, rest, column)):
                    break
                self.position += 1
                if not rest.startswith(_CLOSING_BRACKETS):
                    self._read_line(parent, symbol, rest, column)
                elif rest[0] == closer and not self._closes_inner(parent, column):
                    return rest[1:]
                else:
                    self.flaws.add(Flaw.CUT)
            self._drop_cut_number(parent)
            parent.is_cut = True
            parent.add_gap()
            self.flaws.add(Flaw.CUT)
            if parent.kind == "list":
                parent.children.append(Printed(kind="hidden"))
            return ""
        finally:
            self._depth -= 1

    def _drop_cut_number(self, parent: Printed) -> None:
        """A number has no closing quote, so one at the very end of the text may have lost digits."""
        last = parent.children[-1].becomes if parent.children else None
        if last and self.position == len(self.lines) and self.lines[-1][-1:].isdigit():
            last.value = OPAQUE

    def fill_fragment(self, parent: Printed) -> None:
        """Read entries that nothing encloses, up to the first line that is not an entry."""
        self._depth, parent.hides = 1, True
        elements = Printed(key="unnamed", kind="list")  # for those whose list opens above the first line
        while self.position < len(self.lines) and not ends_change(self.lines[self.position]):
            symbol, rest, column = self._parts(self.lines[self.position])
            is_entry = _BLOCK.match(rest) or _KEY.match(rest) or _NOTE.match(rest) or GAP.match(rest)
            if rest and not (is_entry or symbol or rest[0] in '}])"'):
                return
            self.position += 1
            if ELEMENT.match(rest):
                if not elements.children:
                    parent.children.append(elements)
                self._read_line(elements, symbol, rest, column)
            elif not rest.startswith(_CLOSING_BRACKETS):
                self._read_line(parent, symbol, rest, column)

    def _parts(self, line: str) -> tuple[str, str, int]:
        """The symbol, the text after it, and the column at which that starts."""
        margin = _SYMBOL.match(line)
        assert margin
        symbol, rest = margin[1] or "", line[margin.end() :].rstrip()
        if symbol not in ("", "+", "-"):  # Atlantis writes "!", and people write the resource's own symbol
            symbol = "~"
        if margin[2]:  # Markdown has made a bullet of a plus or a minus
            symbol = "-" if "-> null" in rest else "+"
            self.flaws.add(Flaw.UNREAD)
        return symbol, rest, margin.end()

    def _is_outside(self, parent: Printed, closer: str, rest: str, column: int) -> bool:
        """Whether the line belongs to an outer entry, because the parent's closer is lost."""
        is_closer = rest.startswith(_CLOSING_BRACKETS)
        if not self._by_indentation or parent.column <= _FLAT:
            return is_closer and rest[0] != closer
        if is_closer:
            return column < parent.column
        return column <= parent.column and bool(_KEY.match(rest) or _BLOCK.match(rest))

    def _closes_inner(self, parent: Printed, column: int) -> bool:
        """Whether a closer belongs to an entry inside the parent, whose opener is lost."""
        columns = (child.column for child in parent.children if child.kind != "hidden")
        return self._by_indentation and column >= min(columns, default=column + 1) > _FLAT

    def _read_line(self, parent: Printed, symbol: str, rest: str, column: int) -> None:
        """Add to `parent` the entry that starts on this line, with all the lines inside it."""
        if not rest:
            return
        if GAP.match(rest):
            parent.add_gap()
            self.flaws.add(Flaw.CUT)
            return
        if _NOTE.match(rest):
            self._read_note(parent, rest)
            return
        if not parent.children and not parent.hides and self._depth > 1:
            self.is_indented &= column > parent.column
        note, self._note = self._note, ""
        is_unchanged = "The value is unchanged" in note
        if is_unchanged and symbol == "~":
            symbol = ""
        if block := _BLOCK.match(rest):
            entry = self._block(symbol, block, column)
        elif key := _KEY.match(rest):
            entry = self._value(symbol, rest[key.end() :], column)
            entry.key = unescape(key[1][1:-1]) if key[1].startswith('"') else key[1]
            if symbol == "-" and _MASKED_LINE.fullmatch(rest):
                entry.value = OPAQUE
                self.flaws.add(Flaw.BLOTTED_VALUE)
        elif parent.kind in ("list", "json"):
            entry = self._value(symbol, rest, column)
        else:
            parent.add_gap()
            self.flaws.add(Flaw.UNREAD)
            return
        # The release that began to tell of an unchanged value also gave the note its full stop.
        entry.changes_sensitivity = "marked as sensitive" in note and (is_unchanged or "this change." not in note)
        parent.children.append(entry)

    def _read_note(self, parent: Printed, note: str) -> None:
        if "hidden)" in note:
            parent.hides = True
            if parent.kind == "list":
                parent.children.append(Printed(kind="hidden"))
        elif "contents will not be displayed" in note:
            parent.value = CONCEALED
        elif _FORCES.search(note) or (note.count("(") > note.count(")")):
            self.flaws.add(Flaw.UNREAD)
        else:
            self._note += note

    def _block(self, symbol: str, match: re.Match[str], column: int) -> Printed:
        name, quoted_label, opener, remarks = match.groups("")
        label = unescape(quoted_label[1:-1]) if quoted_label else None
        entry = Printed(symbol, name, "block", label=label, column=column)
        if opener == "{":
            remarks += self.fill(entry, "}")
        elif opener == "(known after apply)":
            entry.value = UNKNOWN
        entry.forces = bool(_FORCES.search(remarks))
        return entry

    def _value(self, symbol: str, text: str, column: int) -> Printed:
        """The value that `text` starts, with what it becomes if an arrow follows."""
        entry, remarks = Printed(symbol, column=column), ""
        if opener := _OPENER.match(text):
            remarks = opener[2] or ""
            entry.kind = _KINDS.get(text[0], "text")
            closer = _CLOSERS.get(entry.kind)
            tail = self.fill(entry, closer) if closer else self._heredoc(entry)
            if symbol == "~" and _lacks_new_value(entry):
                entry.becomes = Printed("+", value=OPAQUE)
        elif symbol == "~" and text.startswith("->"):
            entry.value, tail = OPAQUE, text
            self.flaws.add(Flaw.BLOTTED_VALUE)
        elif scalar := _SCALAR.match(text):
            entry.value, tail = self._scalar(scalar[0]), text[scalar.end() :]
        else:
            entry.value, tail = OPAQUE, text
            self.flaws.add(Flaw.UNREAD)
        arrow = _ARROW.match(tail)
        if arrow and tail[arrow.end() :]:
            entry.becomes = self._new_value(entry, tail[arrow.end() :])
            tail = arrow[1] or ""
        elif not _TAIL.match(tail):
            self.flaws.add(Flaw.UNREAD)
        elif symbol == "~" and _needs_arrow(entry):
            entry.becomes = Printed("+", value=ELIDED if entry.value is OPAQUE else OPAQUE)
            self.flaws.add(Flaw.CUT)
        elif _CUT_MARKER.search(remarks + tail):
            self.flaws.add(Flaw.CUT)
        entry.forces = bool(_FORCES.search(remarks + tail) or (entry.becomes and entry.becomes.forces))
        entry.whitespace_only = "whitespace changes" in remarks
        return entry

    def _new_value(self, old: Printed, text: str) -> Printed:
        new = self._value("+", text, old.column)
        is_same = old.kind == new.kind == "scalar" and type(old.value) is type(new.value) and old.value == new.value
        if is_same and (isinstance(old.value, str) or old.value is OPAQUE):
            # The plan says that they differ, so somebody has written the same thing over both.
            shown = _SCALAR.match(text)
            old.value, new.value = OPAQUE, shown[0].strip('"') if shown else text
            self.flaws.add(Flaw.BLOTTED_VALUE)
        return new

    def _scalar(self, token: str) -> Plain:
        if token.startswith('"') and token.endswith('"') and len(token) > 1:
            return unescape(token[1:-1])
        if token in _WORDS:
            return _WORDS[token]
        if token in ("{}", "[]", "[ ]"):
            return {} if token == "{}" else []
        if token.startswith("jsonencode("):
            return token[len("jsonencode(") : -1]
        if token.startswith(("(sensitive", "(write-only")):
            return CONCEALED
        number = as_number(token)
        if number is not None:
            return number
        self.flaws.add(Flaw.UNREAD if token.startswith(('"', "(")) else Flaw.BLOTTED_VALUE)
        return OPAQUE

    def _heredoc(self, entry: Printed) -> str:
        """Read a heredoc into `entry`, and return what follows its EOT. One with no end is opaque."""
        start, column = self.position, entry.column
        for end in range(max(start, self._searched), len(self.lines)):
            self._searched = end
            line = self.lines[end]
            closing = HEREDOC_END.match(line)
            if closing and len(closing[1]) <= column + 2:
                entry.value = self._both_texts(self.lines[start:end], len(closing[1]), entry.symbol == "~")
                self.position = end + 1
                return closing[2]
            # Inside a heredoc every line is indented past its attribute, so this header is a real one.
            if line[: column + 1].strip() and column > _FLAT and read_header(line):
                break
        self._skip_cut_heredoc(entry)
        return ""

    def _skip_cut_heredoc(self, entry: Printed) -> None:
        while self.position < len(self.lines) and not self.lines[self.position][: entry.column + 1].strip():
            self.position += 1
        entry.kind, entry.value = "scalar", OPAQUE
        if entry.symbol == "~":
            entry.becomes = Printed("+", value=ELIDED)
        self.flaws.add(Flaw.CUT)

    def _both_texts(self, lines: list[str], indent: int, changed: bool) -> tuple[str, str]:
        """The old and the new text of a heredoc."""
        old, new = [], []
        for line in lines:
            symbol, text = "", line
            if indent and line[: indent + 4].strip() in ("", "+", "-", "~", "!"):
                symbol, text = line[: indent + 4].strip(), line[indent + 4 :]
            elif indent:
                self.flaws.add(Flaw.UNREAD)
                symbol, text, _ = self._parts(line)
            elif changed:
                # With no margin, a line of the text that starts with a minus looks like a removed one.
                self.flaws.add(Flaw.UNREAD)
                if line[:2] in ("+ ", "- ", "+", "-"):
                    symbol, text = line[0], line[2:]
            if symbol != "+" or not changed:
                old.append(text + "\n")
            if symbol != "-" or not changed:
                new.append(text + "\n")
        return "".join(old), "".join(new)
