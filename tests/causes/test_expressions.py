"""With two instances tainted, the value of an expression decides which of them is the root of its reader."""

import pytest
from causes.plans import block, follower, tainted
from support import by_address, explain, flags, write, write_plan

A, B = "null_resource.a", "null_resource.b"
READER = "null_resource.reader"
SOURCES = 'resource "null_resource" "a" {}\nresource "null_resource" "b" {}\n'


def plan_of(folder, files, old=A):
    write(folder, files)
    return write_plan(folder, [tainted(A), tainted(B), follower(READER, old)])


def assert_follows_only_a(plan, reader=READER):
    found = by_address(explain(plan))[reader]
    assert (found["cause"], found["roots"], found["confidence"]) == ("upstream", [A], "certain")
    assert explain(plan, *flags([f"untaint:{A}"]))["predicted"] == {B: "replace"}
    assert explain(plan, *flags([f"untaint:{B}"]))["predicted"] == {A: "replace", reader: "replace"}


@pytest.mark.parametrize(
    "expression",
    [
        f"element([{A}.id, {B}.id], 0)",
        f"element([{B}.id, {A}.id], 1)",
        f"element([{B}.id, {A}.id], 3)",
        f'contains(["x", "y"], "y") ? {A}.id : {B}.id',
        f'contains(["x", "y"], "z") ? {B}.id : {A}.id',
        (f'(true ? 1 : "x") == "1" ? {A}.id : {B}.id'),
        (f'tolist([1, "x"])[0] == "1" ? {A}.id : {B}.id'),
        (f"[1] == [true] ? {B}.id : {A}.id"),
    ],
)
def test_a_reader_follows_only_what_it_selects(tmp_path, expression):
    assert_follows_only_a(plan_of(tmp_path, {"main.tf": SOURCES + block("reader", expression)}))


@pytest.mark.parametrize(
    ("kind", "given", "condition"),
    [
        ("list(string)", "[80]", 'contains(var.given, "80")'),
        ("map(string)", "{ tls = true }", 'var.given["tls"] == "true"'),
        ("object({ port = optional(string, 80) })", "{}", 'var.given.port == "80"'),
    ],
)
def test_a_module_variable_holds_its_declared_type(tmp_path, kind, given, condition):
    call = f'module "m" {{\n  source = "./m"\n  given = {given}\n  a = {A}.id\n  b = {B}.id\n}}\n'
    variables = f'variable "given" {{ type = {kind} }}\nvariable "a" {{}}\nvariable "b" {{}}\n'
    module = variables + block("reader", f"{condition} ? var.a : var.b")
    write(tmp_path, {"main.tf": SOURCES + call, "m/main.tf": module})
    plan = write_plan(tmp_path, [tainted(A), tainted(B), follower(f"module.m.{READER}", A)])
    assert_follows_only_a(plan, f"module.m.{READER}")


@pytest.mark.parametrize(
    ("constant", "value"),
    [
        ('format("%05s", "7")', "00007"),
        ('tolist(toset([{ zone = 1, name = "y" }, { zone = 2, name = "x" }]))[0].name', "x"),
        ('can(cidrhost("10.0.0.1", 0)) ? "range" : "host"', "host"),
    ],
)
def test_a_constant_part_does_not_make_the_reader_a_root(tmp_path, constant, value):
    files = {"main.tf": SOURCES + block("reader", f'"${{{constant}}}-${{{A}.id}}"')}
    assert by_address(explain(plan_of(tmp_path, files, f"{value}-{A}")))[READER]["roots"] == [A]


def test_join_makes_both_roots(tmp_path):
    files = {"main.tf": SOURCES + block("reader", f'join(",", [{A}.id, {B}.id])')}
    assert by_address(explain(plan_of(tmp_path, files, f"{A},{B}")))[READER]["roots"] == [A, B]
