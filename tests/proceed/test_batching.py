"""Edits that are made in one go give the text that they give one after the other."""

import pytest
from support import write

from tftriage.hcl.config import Configuration
from tftriage.marks.edits.suggested import carried_over
from tftriage.model.address import parse_address
from tftriage.proceed.batching import AddedBlocks, ArgumentEdit, batched
from tftriage.proceed.selecting import InstanceSelector

SOURCE = 'resource "a_b" "c" {\n  size = 1\n}\n'
BLOCK = parse_address("a_b.c").block


def only_for(key):
    return ArgumentEdit(
        "size", lambda config: (config.declaration(BLOCK), "size"), [(lambda: InstanceSelector(key, key), "2")]
    )


def added(name):
    return AddedBlocks("main.tf", [f'resource "a_b" "{name}" {{}}'])


def renaming(config):
    return {"main.tf": config.read("main.tf").replace("var.", "local.").replace('"p"', '"r"')}


def text_after(folder, edits):
    config = Configuration(folder)
    for edit in edits:
        config = config.with_edits(edit(config))
    return config.read("main.tf")


@pytest.mark.parametrize(
    ("edits", "count"),
    [
        ([added("p"), only_for("p"), added("q"), only_for("q")], 2),
        ([added("q"), only_for("p"), renaming, added("p"), only_for("q")], 5),
    ],
)
def test_edits_are_joined_unless_another_lies_between_them(tmp_path, edits, count):
    write(tmp_path, {"main.tf": SOURCE})
    assert len(batched(edits)) == count
    assert text_after(tmp_path, batched(edits)) == text_after(tmp_path, edits)


@pytest.mark.parametrize("earlier", ["p", "q"])
def test_a_moved_block_that_is_carried_over_is_added_once(tmp_path, earlier):
    write(tmp_path, {"main.tf": SOURCE})
    moved, base = "\nmoved {{\n  from = a_b.{}\n  to   = a_b.c\n}}\n".format, Configuration(tmp_path)
    config = base.with_edits({"main.tf": SOURCE + moved(earlier)})
    text = config.with_edits(carried_over({"main.tf": SOURCE + moved("q")}, base, config)).read("main.tf")
    assert text == SOURCE + "".join(map(moved, dict.fromkeys([earlier, "q"])))
