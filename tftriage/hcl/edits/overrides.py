"""Copying one argument of a resource into an override file, where it can be edited for one Terragrunt unit alone."""

from tftriage.common.text import quote
from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.hcl.edits.ignore import ignore_list
from tftriage.hcl.edits.splice import INDENT, Unwritable, appended
from tftriage.hcl.module import Declaration

OVERRIDE_FILE = "unit_override.tf"
IGNORED = "lifecycle"  # stands for its `ignore_changes`; the engine keeps the original's other settings


def _copy_of(declaration: Declaration, argument: str) -> list[str]:
    if argument == IGNORED:
        entries = ", ".join(item.text for item in s.listed(ignore_list(declaration)))
        return ["lifecycle {", f"{INDENT}ignore_changes = [{entries}]", "}"]
    body = declaration.body
    attributes = [each for name, each in body.attributes.items() if name == argument]
    # Each keeps its own line breaks and indentation, which a heredoc depends on.
    return [item.text for item in (*attributes, *(block for block in body.blocks if block.produces == argument))]


def overriding_block(declaration: Declaration, name: str, argument: str) -> s.Block | None:
    """The block of the file `name` that has the argument, or else an empty one."""
    blocks = [block for block in declaration.written if block.file.name == name]
    defining = [block for block in blocks if block.sets(argument)]
    empty = [block for block in blocks if not block.attributes and not block.blocks]
    return next(iter(defining or empty), None)


def add_override(config: Configuration, name: str, declaration: Declaration, argument: str) -> dict[str, str]:
    """The file `name` with a block that says what the argument says today."""
    if overriding_block(declaration, name, argument):
        return {}
    if any(block.file.is_json for block in declaration.written):
        raise Unwritable("its block is JSON, which cannot be copied to an override file")
    labels = " ".join(map(quote, declaration.written[0].labels))
    lines = [f"resource {labels} {{", *(INDENT + line for line in _copy_of(declaration, argument)), "}"]
    return {name: appended(config.read(name) or "", lines)}
