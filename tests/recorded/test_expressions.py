"""The roots of the readers of awkward expressions, as the engine showed them one taint at a time."""

import json
from functools import cache

import pytest
from support import RECORDED, by_address, explain

FOLDER = RECORDED / "expressions/edge-cases"
TRUTH = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))["resources"]


@cache
def findings():
    state = FOLDER / "terraform.tfstate"
    return by_address(explain(FOLDER / "plan.json", "--config", FOLDER / "config", "--state", state))


def has_true_roots(address):
    return sorted(findings()[address]["roots"]) == sorted(TRUTH[address]["roots"])


@pytest.mark.parametrize("address", TRUTH)
def test_a_reader_has_its_true_roots(address):
    assert has_true_roots(address), (TRUTH[address], findings()[address]["roots"])


def test_no_wrong_root_is_certain():
    wrong = [address for address in TRUTH if not has_true_roots(address)]
    assert [address for address in wrong if findings()[address]["confidence"] == "certain"] == []
