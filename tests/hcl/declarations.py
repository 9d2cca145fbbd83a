"""Parsing one resource block, and reading the value of a constant expression in it."""

from tftriage.causes.evaluation.evaluator import Evaluator
from tftriage.causes.evaluation.world import World
from tftriage.hcl.config import Configuration
from tftriage.model.address import BlockId
from tftriage.model.plan import Form, Plan

BLOCK = BlockId((), "managed", "a_b", "c")


def declared(text, name="main.tf"):
    declaration = Configuration(archived={name: text}).declaration(BLOCK)
    assert declaration, text
    return declaration


def evaluate(expr):
    evaluator = Evaluator(Configuration(), World(Plan("", Form.JSON, {})))
    return evaluator.value(expr, evaluator.frame(()).scope).plain
