"""Where references lead, forwards and backwards."""

import pytest
from support import write

from tftriage.graph.dependencies import DependencyGraph
from tftriage.graph.readers import Reader, Readers
from tftriage.hcl.config import Configuration
from tftriage.model.address import BlockId

BLOCKS = """
resource "x_db" "one" {}
resource "x_db" "counted" { count = 2 }
resource "x_db" "keyed" { for_each = toset(["main"]) }
data "x_image" "base" {}
module "one" { source = "./part" }
module "counted" {
  source = "./part"
  count  = 2
}
module "keyed" {
  source   = "./part"
  for_each = toset(["main"])
}
module "missing" { source = "example/missing/x" }
"""
PART = (
    'resource "x_db" "a" {}\nresource "x_db" "b" {}\noutput "id" { value = x_db.a.id }\noutput "main" { value = 1 }\n'
)
READER = BlockId((), "managed", "x_app", "reader")


def graph_of(folder, expression):
    reader = f'resource "x_app" "reader" {{\n  value = {expression}\n}}\n'
    write(folder, {"main.tf": BLOCKS + reader, "part/main.tf": PART})
    return DependencyGraph(Configuration(folder))


def edges(graph):
    return list(graph.edges((), [graph.config.declaration(READER).body.value("value")]))


@pytest.mark.parametrize(
    ("expression", "resource", "attribute"),
    [
        ("x_db.one.id", "x_db.one", "id"),
        ("resource.x_db.one.id", "x_db.one", "id"),
        ("x_db /* why */ . one", "x_db.one", ""),
        ("x_db.counted[count.index].id", "x_db.counted", "id"),
        ("x_db.counted.*.id[0]", "x_db.counted", "id"),
        ("x_db.counted.0.id", "x_db.counted", "id"),
        ("x_db.keyed.main.id", "x_db.keyed", "id"),
        ("x_db.keyed.main", "x_db.keyed", ""),
        ("x_db.keyed[*].main.id", "x_db.keyed", ""),
        ('"${[for each in [1] : data.x_image.base.name][0]}"', "data.x_image.base", "name"),
    ],
)
def test_a_reference_leads_to_its_resource_and_back(tmp_path, expression, resource, attribute):
    graph = graph_of(tmp_path, expression)
    (edge,) = edges(graph)
    assert (str(edge.target), edge.attribute) == (resource, attribute)
    assert Readers(graph).of(edge.target) == [Reader(READER.resource_key, "value")]


@pytest.mark.parametrize(
    ("expression", "reads", "waits_for"),
    [
        ("module.one.id", ["id"], "a"),
        ('module.keyed["main"].id', ["id"], "a"),
        ("module.counted[0].id", ["id"], "a"),
        ("module.keyed.main.id", ["id"], "ab"),
        ("module.counted[*].id", ["id"], "ab"),
        ("module.keyed[each.key].id", ["id"], "ab"),
        ("(module.one).id", ["id"], "ab"),
        ("module.keyed.main", ["id", "main"], "ab"),
        ("module.one", ["id", "main"], "ab"),
        ("module.one.no_such_output", ["id", "main"], "ab"),
    ],
)
def test_a_module_is_read_by_output_and_waited_for_as_the_engine_does(tmp_path, expression, reads, waits_for):
    graph = graph_of(tmp_path, expression)
    calls, readers = edges(graph)[0].target.calls, Readers(graph)
    assert [name for name in ("id", "main") if readers.of(BlockId(calls, "output", "", name))] == reads
    assert sorted(block.name for block in graph.resources_before(READER)) == list(waits_for)


def test_a_name_in_a_string_or_a_comment_is_no_reference(tmp_path):
    graph = graph_of(tmp_path, '"x_db.one.id" # x_db.one.id')
    assert Readers(graph).of(BlockId((), "managed", "x_db", "one")) == []


def test_a_module_with_no_source_waits_for_all_that_its_call_reads(tmp_path):
    graph_of(tmp_path, "module.missing.id")
    text = (tmp_path / "main.tf").read_text().replace('x" }', 'x"\n  given = x_db.one.id\n}')
    write(tmp_path, {"main.tf": text.replace('{ source = "example', '{\n  source = "example')})
    assert set(map(str, DependencyGraph(Configuration(tmp_path)).resources_before(READER))) == {"x_db.one"}


def test_a_resource_in_an_unreadable_file_may_wait_for_anything_beside_it(tmp_path):
    write(tmp_path, {"broken.tf": 'resource "x_db" "hidden" {\n'})
    graph = graph_of(tmp_path, "x_db.hidden.id")
    assert {"x_db.one", "module.keyed.x_db.b"} <= set(map(str, graph.resources_before(READER)))


@pytest.mark.parametrize("expression", ["x_db.one.id", "x_db. one.id", "(x_db.\n  one.id)", "x_db./* the db */one.id"])
def test_a_reader_is_found_whatever_stands_after_the_dot(tmp_path, expression):
    found = Readers(graph_of(tmp_path, expression)).of(BlockId((), "managed", "x_db", "one"))
    assert found == [Reader(READER.resource_key, "value")]


@pytest.mark.parametrize(
    ("expression", "reads"),
    [("var.size", True), ('"${var. size}"', True), ("[var.sizes, var.size-2]", False), ("[var.a, x.size]", False)],
)
def test_a_variable_is_read_only_under_its_whole_name(tmp_path, expression, reads):
    assert bool(Readers(graph_of(tmp_path, expression)).of(BlockId((), "var", "", "size"))) is reads
