"""An expression cut down to its form, so that the grammar sees few tokens, and each form only once."""

import re
from typing import NamedTuple

from tftriage.common.text import IDENTIFIER

_KEYWORD = r"(?:for|in|if|else|true|false|null)(?![\w-])"
_TOKEN = re.compile(
    rf"""(?P<string>"x*")
      | \.\s*(?P<attribute>{IDENTIFIER})
      | (?P<names>(?!{_KEYWORD}){IDENTIFIER}(?:\.{IDENTIFIER})*)
      | (?P<newline>\s*\n\s*)
      | (?P<space>\s+)
      | {IDENTIFIER} | \d+(?:\.\d+)?(?:[eE][+-]?\d+)? | \.\.\. | .""",
    re.VERBOSE,
)
_SHORT = {"string": '"x"', "names": "a", "newline": "\n", "space": " "}
_AS_ZERO = str.maketrans("123456789", "000000000")


class Skeleton(NamedTuple):
    """The form of an expression, with the way back to its source."""

    text: str
    offsets: list[int]  # in the file, for each position in `text` and for its end


def skeleton(simplified: str, start: int) -> Skeleton:
    """A string becomes `"x"`, a digit `0`, and a name or a dotted run of names `a`. The text begins at `start`."""
    parts: list[str] = []
    offsets: list[int] = []
    for token in _TOKEN.finditer(simplified):
        if token.lastgroup == "attribute":
            parts.append(".a")
            offsets += (start + token.start(), start + token.start("attribute"))
        elif token.lastgroup:
            parts.append(_SHORT[token.lastgroup])
            offsets += [start + token.start()] * len(parts[-1])
        else:
            parts.append(token[0].translate(_AS_ZERO))
            offsets += range(start + token.start(), start + token.end())
    return Skeleton("".join(parts), [*offsets, start + len(simplified)])
