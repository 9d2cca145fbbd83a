"""Parsing one resource block, and reading the value of a constant expression in it."""

from tftriage.evaluation.evaluator import Evaluator
from tftriage.evaluation.variables import Variables
from tftriage.hcl.config import Configuration
from tftriage.model.address import BlockId
from tftriage.model.plan import EngineId

BLOCK = BlockId((), "managed", "a_b", "c")


def declared(text, name="main.tf"):
    declaration = Configuration(archived={name: text}).declaration(BLOCK)
    assert declaration, text
    return declaration


def evaluate(expr):
    config = Configuration()
    return Evaluator(config, Variables(config, {}), None, EngineId()).module(()).evaluate(expr).plain
