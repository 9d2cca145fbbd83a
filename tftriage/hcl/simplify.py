"""Rewriting valid HCL that python-hcl2 rejects or misreads into text of the same length that it reads."""

import re

from tftriage.hcl.syntax import SourceFile, SyntaxProblem
from tftriage.hcl.template import closing_brace

_ORDINARY = r"[\w \t.,=*+>&|?-]"
# Most of a file stays as it is, with its innermost brackets. Passing over that in one step makes this quick.
_TOKEN = re.compile(
    rf"""(?a:(?P<kept>(?:{_ORDINARY}++|\n|\({_ORDINARY}*+\)|\[{_ORDINARY}*+\])*+))
    (?: (?P<plain>"[^"\\$%\n]*+")
      | (?P<quote>")
      | (?P<open>[(\[]|\{{(?:\s*for\s+\w)?)
      | (?P<close>[)\]}}])
      | (?P<blank>(?:\#|//)[^\n]*|/\*.*?\*/|\ufeff)
      | (?P<heredoc><<-?(?P<tag>[^\W\d][\w-]*)\r?\n(?:.*?\n)??[^\S\n]*(?P=tag)(?=[^\S\n]*(?:\n|\Z)))
      | (?P<negations>!(?:\s*!)+)
      | (?P<in_name>::|[^\x00-\x7f])
      | (?P<other>.|\Z)
    )""",
    re.DOTALL | re.VERBOSE,
)
_IN_STRING = re.compile(r'(?:\\.[^"\\$%\n]*+)++|\$\$\{|%%\{|[$%]\{|["\n]')


def _string_end(file: SourceFile, position: int, end: int) -> int:
    """The offset after the quote that closes a string, from a `position` inside it."""
    while (match := _IN_STRING.search(file.text, position, end)) and match[0] != "\n":
        if match[0] == '"':
            return match.end()
        position = match.end()
        if match[0] in ("${", "%{"):
            position = closing_brace(file, position, end) + 1
    raise SyntaxProblem(file, position, "a string is never closed")


def simplified(file: SourceFile, start: int, end: int, *, in_brackets: bool) -> str:
    """The span with comments and meaningless newlines blanked, and strings and heredocs made into plain strings.

    Names and templates are then read from the original by offset.
    """
    text, parts, position = file.text, [], start
    skips_newlines = [in_brackets]  # for each open bracket; only a block or an object keeps them
    while position < end and (match := _TOKEN.match(text, position, end)):
        kind = match.lastgroup or "other"
        kept, token, position = match["kept"], match[kind], match.end()
        parts.append(kept.replace("\n", " ") if skips_newlines[-1] else kept)
        if kind in ("plain", "quote", "heredoc"):
            if kind == "quote":
                position = _string_end(file, position, end)
            token = '"' + "x" * (position - match.start(kind) - 2) + '"'
        elif kind == "open":
            skips_newlines.append(token != "{")
            token = token.replace("\n", " ")
        elif kind == "close" and len(skips_newlines) > 1:
            skips_newlines.pop()
        elif kind == "negations":
            token = "!".ljust(len(token))  # the library takes only one
        elif kind == "blank":
            token = " " * len(token)
        elif kind == "in_name":
            token = "_" * len(token)
        parts.append(token)
    return "".join(parts)
