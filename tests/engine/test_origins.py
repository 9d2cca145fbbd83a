"""A few seeds of the differential test of histories."""

import pytest
from engine.histories.judging import judge
from engine.histories.recording import Recorder


@pytest.mark.parametrize("seed", [0, 8, 10, 11, 14, 15])
def test_random_histories(providers, seed, tmp_path):
    Recorder(tmp_path / "scratch").record(seed, tmp_path / "seed")
    judgement = judge(tmp_path / "seed")
    assert judgement.grave == []
    counts = judgement.counts
    assert counts["origins right"] == counts["origins"] > 2, judgement.misses
    assert counts["predictions right"] == counts["predictions"] > 0, judgement.misses
