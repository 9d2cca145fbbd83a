"""Splices for configuration that is written in JSON."""

from tftriage.common import jsontext
from tftriage.hcl.edits.splice import INDENT, Splice, indent_at, newline_of, starts_line
from tftriage.hcl.syntax import Node
from tftriage.values.plain import Plain


def literal(value: Plain, *, template: bool = True) -> str:
    """A value as JSON. Most strings in these files are templates, so their `${` must be escaped."""
    text = jsontext.encode(value, indent=0).decode()
    return text.replace("${", "$${").replace("%{", "%%{") if template else text


def add_item(container: Node, item: str) -> Splice:
    """Append to an object or an array."""
    text, close = container.file.text, container.end - 1
    last = len(text[:close].rstrip())
    comma = "" if text[last - 1] in "{[" else ","
    if starts_line(text, close):
        indent = indent_at(text, last - 1) if comma else indent_at(text, close) + INDENT
        return Splice(last, last, f"{comma}{newline_of(text)}{indent}{item}")
    return Splice(last, last, f"{comma} {item}" if comma else item)


def add_member(container: Node, key: str, value: Plain, *, template: bool = True) -> Splice:
    return add_item(container, f"{literal(key, template=template)}: {literal(value, template=template)}")
