"""Reading HCL expressions."""

import pytest
from hcl.declarations import declared, evaluate


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ('"$${a${1 + 1}}"', "${a2}"),
        ("false ? 1 : true ? 2 : 3", 2),
        ("[{ a = [1] }, { a = [2] }].*.a[0]", [1]),
        ("[{ a = [1] }, { a = [2] }][*].a[0]", [1, 2]),
        ("!!true", True),
        ("core::max(1, # why\n 4\n - 1)", 3),
        ("{ zürich = 1 }", {"zürich": 1}),
        ('"a ${~ "b" ~} c"', "abc"),
        ('<<-E\n    a\n      ${"b"}\n    E', "a\n  b\n"),
        ("<<E\n%{ for n in [1, 2] ~}\n${n}%{ if n == 1 },%{ else }.%{ endif }\n%{ endfor ~}\nE", "1,\n2.\n"),
        ('{ for k, v in { a = "x", b = "x" } : v => k... }', {"x": ["a", "b"]}),
        ('format("%02d-%s", 7, cidrsubnet("10.0.0.0/16", 8, 3))', "07-10.0.3.0/24"),
        ('try({}.a, element(["p", "q"], 3))', "q"),
        ("18446744073709551617 + 1", 18446744073709551618),
    ],
)
def test_expressions(source, value):
    expr = declared(f'\ufeffresource "a_b" "c" {{\n  x = {source}\n  # after\n}}').body.value("x")
    assert (evaluate(expr), expr.text) == (value, source)
