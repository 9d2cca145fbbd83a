"""Edits, written into a file's text as alternatives, so that any set of them can be made and each one's place found."""

import re
from dataclasses import dataclass

_ALTERNATIVES = re.compile(r"«([\w-]+)¦([^«»¦]*)¦([^«»¦]*)»")
_BOUNDS = re.compile(r"⟦([\w-]+):|⟧")
_ENDS_A_LINE = re.compile(r"\n[¦»]*\Z")


@dataclass(frozen=True)
class Edit:
    """One commit's worth of change. The stack is applied at time 0 and planned at time 1."""

    name: str
    kind: str
    time: float
    is_suspect: bool  # it is taken back by itself; the others are meant to be harmless, and are taken back together

    @property
    def subject(self):
        return f"Edit {self.name} ({self.kind})"

    def text(self, old, new):
        """Text that reads `old` before this edit and `new` after it. Either may hold other edits."""
        return f"«{self.name}¦{old}¦{new}»"


def lines(*items):
    """The items one to a line. An edit that adds or removes whole lines brings its own line end."""
    return "".join(item if _ENDS_A_LINE.search(item) else item + "\n" for item in items if item)


def block(header, *body, brackets="{}"):
    return f"{header} {brackets[0]}\n{lines(*body)}{brackets[1]}".lstrip()


def _marked(text, made):
    def choose(match):
        name, old, new = match.groups()
        return f"⟦{name}:{new}⟧" if name in made else old

    found = 1
    while found:
        text, found = _ALTERNATIVES.subn(choose, text)
    return text


def resolved(text, made):
    """The text once the edits named in `made` are made."""
    return _BOUNDS.sub("", _marked(text, made))


def places(text, made):
    """Each made edit's name, with its first and last line in the resolved text."""
    last_line = len(resolved(text, made).rstrip().splitlines())
    pieces, opened, seen = _BOUNDS.split(_marked(text, made)), [], ""
    for before, name in zip(pieces[::2], pieces[1::2], strict=False):
        seen += before
        if name:
            opened.append((name, len(seen)))
            continue
        closed, start = opened.pop()
        first = seen.count("\n", 0, start) + 1
        if written := seen[start:]:
            yield closed, [first, first + written.rstrip("\n").count("\n")]
        else:
            # A removal lies between two lines, and a diff may put a blank line on either side of it.
            yield closed, [max(1, min(first - 1, last_line)), first + 1]


def indented(hcl):
    depth, result = 0, []
    for line in hcl.rstrip().splitlines():
        depth -= line.startswith(("}", "]"))
        result.append(("  " * depth + line).rstrip())
        depth += line.endswith(("{", "["))
    return lines(*(line + "\n" for line in result))
