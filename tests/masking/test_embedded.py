"""Secrets that no plan marks, since they lie inside a document."""

import pytest
from support import change, tftriage, write_plan

OLD, NEW = "canary-old-1187", "canary-new-5530"
DOCUMENTS = {
    "YAML text": lambda secret: {"values": [f"level: debug\nadmin:\n  password: {secret}\n"]},
    "a manifest": lambda secret: {"manifest": {"kind": "Secret", "data": {"signing": secret}}},
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_secret_inside_a_document_is_masked(tmp_path, name):
    plan = write_plan(tmp_path, [change("acme_thing.one", DOCUMENTS[name](OLD), DOCUMENTS[name](NEW), ["update"])])
    shown = tftriage("explain", plan, "--address", "acme_thing.one").out
    assert "sensitive" in shown
    assert OLD not in shown and NEW not in shown
