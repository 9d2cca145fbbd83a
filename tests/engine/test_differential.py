"""A few seeds of the differential test."""

import pytest
from engine import differential


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 1008])  # the last slices past a sort() of unknowns
def test_random_configurations(terraform, seed, tmp_path):
    counts, faults = differential.compare(seed, tmp_path)
    assert not faults and counts["changes"] >= 2


def test_a_condition_that_the_engine_can_decide_makes_no_wrong_root_certain(terraform, tmp_path):
    counts, faults = differential.compare(102, tmp_path)  # length(jsonencode(unknown)) > 0
    assert counts["wrong_and_certain"] == 0 and all(" likely " in fault for fault in faults)
