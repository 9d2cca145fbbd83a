"""The expressions of the recorded edge-case plan come out as they did in the engine."""

import json
import re
from pathlib import Path

import pytest
from evaluation.standalone import TERRAFORM, Folder, Names, as_variable, evaluate, parsed, spelled

from tftriage.evaluation.expressions import Expressions
from tftriage.evaluation.scope import Scope
from tftriage.hcl.structure import parse_body
from tftriage.hcl.syntax import SourceFile
from tftriage.values.types import STRING, object_of
from tftriage.values.value import Attributes, Unknown, Value

CASE = Path(__file__).parents[1] / "recorded/expressions/edge-cases"
ROWS = [row for row in json.loads((CASE / "expected.json").read_text())["resources"].values() if "expression" in row]
NOT_COMPUTED = {'base64gzip("x")', 'issensitive("x")'}


def tainted(name):
    fields = {
        "id": Value(Unknown(STRING, not_null=True)),
        "input": evaluate(f'{{ name = "{name}" }}'),
        "output": Value(Unknown(object_of({"name": STRING}))),
    }
    return Value(Attributes(fields))


def blocks(path):
    return parse_body(SourceFile(path.name, path.read_text())).blocks


@pytest.fixture(scope="module")
def names():
    known = {"terraform_data": {name: tainted(name) for name in "abk"}, "path": {"module": Value(".")}}
    known |= {"local": {"tpl": Value("hi ${n}")}, "terraform": {"workspace": Value("default")}, "module": {}}
    for path in (CASE / "config").glob("*.tf"):
        if not re.search("^module ", path.read_text(), re.MULTILINE):
            continue
        for call in blocks(path):
            if call.type == "module":
                variable = blocks(CASE / "config" / call.labels[0] / "main.tf")[0]
                held = as_variable(variable.value("type").text, evaluate(call.value("v").text, **known))
                known["module"][call.labels[0]] = Value(Attributes({"v": held}))
    return known


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["expression"][:60])
def test_an_expression_has_the_value_that_the_engine_gave_it(row, names):
    ours = spelled(evaluate(row["expression"], folder=CASE / "config", **names).plain)
    expected = "(opaque)" if row["expression"] in NOT_COMPUTED else row["result"]
    assert json.dumps(ours, sort_keys=True) == json.dumps(expected, sort_keys=True)


def test_a_constant_that_has_been_evaluated_still_starts_a_trail_on_request():
    expr, scope = parsed('{ zones = ["a"] }'), Scope(Names({}))
    plain, tracing = (Expressions(TERRAFORM, Folder(None), traces_inputs=each) for each in (False, True))
    assert plain.value(expr, scope) is plain.value(expr, scope)
    assert tracing.value(expr, scope).deep is not None
    assert plain.value(expr, scope).deep is None
