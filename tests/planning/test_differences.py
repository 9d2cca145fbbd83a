"""Which differences of a replacement the configuration asks for."""

from support import change, explain, write, write_plan

TABLE = """resource "acme_table" "main" {
  name = "new"
  dynamic "index" {
    for_each = []
    content {}
  }
}
"""


def test_a_dynamic_block_that_gives_no_block_leaves_it_to_the_provider(tmp_path):
    write(tmp_path, {"main.tf": TABLE})
    before, after = {"id": "one", "name": "old", "index": [{"size": 1}]}, {"id": "?", "name": "new", "index": "?"}
    plan = write_plan(tmp_path, [change("acme_table.main", before, after, forcing=[["name"]])])
    assert explain(plan, "--config", tmp_path, "--mark", "pin:acme_table.main:name")["predicted"] == {}
