"""Editing HCL without disturbing anything else."""

import subprocess

from hcl.declarations import BLOCK, declared, evaluate
from hypothesis import given
from hypothesis import strategies as st

from tftriage.hcl.config import Configuration
from tftriage.hcl.edits.ignore import add_ignore
from tftriage.hcl.edits.pin import Pin

ITEMS = [
    '  name = "x" # why\n',
    "  size = 1 + 2\n",
    '  tags = { a = "1" }\n',
    '  labels = {\n    a  = "1"\n    bb = "2"\n  }\n',
    "  script = <<-EOT\n    }\n    lifecycle {\n  EOT\n",
    "  disk {\n    size = 1\n  }\n",
    "  /* lifecycle { } */\n",
]
LIFECYCLES = [
    "",
    "  lifecycle {}\n",
    "  lifecycle { prevent_destroy = true }\n",
    "  lifecycle {\n    create_before_destroy = true\n  }\n",
    "  lifecycle {\n    ignore_changes = []\n  }\n",
    "  lifecycle {\n    ignore_changes = [old]\n  }\n",
    "  lifecycle {\n    ignore_changes = [\n      old,\n    ]\n  }\n",
    "  lifecycle {\n    ignore_changes = [\n      old // last ]\n    ]\n  }\n",
]
BEFORE, AFTER = '# é\nresource "a_b" "other" {\n  x   =   1\n}\n\n', "\nlocals {   y = 2 }"
KEYS = st.text(st.characters(codec="utf-8") | st.sampled_from('"$%{}\\\n'), max_size=6)


@st.composite
def files(draw):
    items = draw(
        st.permutations([*draw(st.lists(st.sampled_from(ITEMS), unique=True)), draw(st.sampled_from(LIFECYCLES))])
    )
    body = draw(st.sampled_from(["\n" + "\n".join(filter(None, items))] * 4 + ["", " size = 1 "]))
    return f'{BEFORE}resource "a_b" "c" {{{body}}}\n{AFTER}'.replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


def check_edit(old, new):
    newline = "\r\n" if "\r\n" in old else "\n"
    assert new.startswith(BEFORE.replace("\n", newline)) and new.endswith(AFTER.replace("\n", newline))
    assert new.count("\n") == new.count(newline)


@given(files(), KEYS, KEYS)
def test_ignore_parses_only_adds_and_does_nothing_twice(text, key, note):
    path = ("tags", key)
    patched = add_ignore(declared(text), path, note)["main.tf"]
    check_edit(text, patched)
    assert set(declared(patched).ignored) == {*declared(text).ignored, path}
    remaining = iter("".join(patched.split()))
    assert all(char in remaining for char in "".join(text.split()))
    assert add_ignore(declared(patched), path, note) == {}


@given(files(), st.sampled_from(["name", "size", "tags", "labels", "script", "fresh"]), KEYS, KEYS)
def test_pin_parses_changes_one_value_and_does_nothing_twice(text, name, key, value):
    def values(source):
        return {each: evaluate(attribute.value) for each, attribute in declared(source).body.attributes.items()}

    wanted = values(text).get(name, {}) | {key: value} if name in ("tags", "labels") else value
    pin = Pin((name, key) if name in ("tags", "labels") else (name,), wanted, note="kept")
    patched = pin.write(declared(text)).get("main.tf", text)
    check_edit(text, patched)
    assert values(patched) == values(text) | {name: wanted}
    assert pin.write(declared(patched)) == {}


def test_edits_stay_clean_under_fmt(terraform, tmp_path):
    body = '  name = "x" # why\n  size = 1   # and\n\n' + "\n".join(ITEMS[2:])
    edits = [
        lambda each: add_ignore(each, ("disk", 0, "size"), "a note"),
        lambda each: add_ignore(each, ("name",)),
        Pin(("name",), "longer").write,
        Pin(("labels", "much-longer"), {"much-longer": "3"}).write,
        Pin(("labels", "bb"), {}).write,
        Pin(("disk", 0, "disk_name"), [{"disk_name": "d"}], note="a note").write,
        Pin(("tags", "b"), {"b": "2"}, "count.index == 1").write,
        Pin(("appended",), ["a"]).write,
    ]
    for number, (lifecycle, edit) in enumerate((lifecycle, edit) for lifecycle in LIFECYCLES for edit in edits):
        text = f'resource "a_b" "c" {{\n{body}{lifecycle}}}\n'
        (tmp_path / f"{number}-before.tf").write_text(text)
        (tmp_path / f"{number}.tf").write_text(edit(declared(text))["main.tf"])
    done = subprocess.run(["terraform", "fmt", "-check", "-diff"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_list_in_force_is_the_one_extended():
    original = 'resource "a_b" "c" {\n  lifecycle {\n    ignore_changes = [a]\n  }\n}\n'
    override = '{"resource": {"a_b": {"c": {"lifecycle": {"ignore_changes": ["b"]}}}}}'
    declaration = Configuration(archived={"main.tf": original, "override.tf.json": override}).declaration(BLOCK)
    assert add_ignore(declaration, ("tags", "k")) == {
        "override.tf.json": override.replace('"b"', r'"b", "tags[\"k\"]"')
    }


def test_pins_in_json_and_into_computed_maps():
    text = '{"resource": {"a_b": {"c": {"tags": {"a": "1"}}}}}'
    assert (
        '{"a": "1", "b": "$${x}"}' in Pin(("tags", "b"), {"b": "${x}"}).write(declared(text, "m.tf.json"))["m.tf.json"]
    )
    computed = declared('resource "a_b" "c" {\n  tags = var.tags\n}\n')
    assert 'merge(var.tags, { b = "2" })' in Pin(("tags", "b"), {"b": "2"}).write(computed)["main.tf"]
