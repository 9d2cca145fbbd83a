"""A few seeds of the differential test, and the rules by which it judges."""

import json

import pytest
from causes.plans import ROOT, block, follower, tainted
from engine.differential.judging import judge, verdict_on_roots
from engine.differential.recording import Recorder
from support import write, write_plan


def judged(seed, tmp_path):
    Recorder(tmp_path / "scratch").record(seed, tmp_path / "seed")
    judgement = judge(tmp_path / "seed")
    if judgement.counts["changes"] < 2 or judgement.counts["predictions"] < 2:
        pytest.fail(f"the seed tests too little: {judgement.counts}")
    return judgement


@pytest.mark.parametrize("seed", [0, 2, 3, 7])
def test_random_configurations(providers, seed, tmp_path):
    judgement = judged(seed, tmp_path)
    assert judgement.grave + judgement.misses == []


@pytest.mark.parametrize("seed", [9, 17, 22, 25])
def test_harder_configurations_give_nothing_grave(providers, seed, tmp_path):
    assert judged(seed, tmp_path).grave == []


@pytest.mark.parametrize(
    ("replacing", "roots", "verdict"),
    [
        ("a ab ae abe", "a", "right"),
        ("a ab ae abe", "ab", "wrong"),
        ("a ab ae abe", "ae", "wrong"),
        ("a ab ae abe", "ax", "wrong"),
        ("a ab ae abe", "", "wrong"),
        ("a b ab ae be abe", "a", "wrong"),
        ("a e ab ae be abe", "a", "wrong"),
        ("ae abe", "a", "joint"),
        ("ae abe", "ax", "wrong"),
        ("e ae be abe", "ae", "steered"),
        ("a b ab ae abe", "a", "steered"),
    ],
)
def test_only_what_the_engine_disproves_is_called_wrong(replacing, roots, verdict):
    """`a` and `b` are tainted and `e` is edited. `replacing` lists the subsets of them that replace the reader."""
    plans = [
        {"disturbed": list(subset), "actions": {"reader": "replace" if subset in replacing.split() else "update"}}
        for subset in ["", "a", "b", "e", "ab", "ae", "be", "abe"]
    ]
    truth = {"disturbances": {"a": "taint", "b": "taint", "e": "edit"}, "plans": plans}
    assert verdict_on_roots(truth, "reader", "replace", set(roots))[0] == verdict


@pytest.mark.parametrize(("real", "grave", "misses"), [(None, 0, 0), ("update", 0, 1), ("replace", 1, 0)])
def test_an_unforeseen_loss_is_grave(tmp_path, real, grave, misses):
    root, reader = "null_resource.r0", "null_resource.reader"
    write_plan(tmp_path, [tainted(root), follower(reader, root)])
    truth = {
        "refusals": [],
        "disturbances": {root: "taint"},
        "plans": [{"disturbed": [root], "actions": {root: "replace", reader: "replace"}}],
        "replans": {f"untaint:{root}": {reader: real} if real else {}},
    }
    state = {"version": 4, "lineage": "l", "resources": []}
    write(tmp_path, {"config/main.tf": ROOT + block("reader", f"{root}.id")})
    write(tmp_path, {"truth.json": json.dumps(truth), "terraform.tfstate": json.dumps(state)})
    judgement = judge(tmp_path)
    assert (len(judgement.grave), len(judgement.misses)) == (grave, misses), judgement
