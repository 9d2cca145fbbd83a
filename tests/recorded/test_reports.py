"""No report of a recorded plan changes unnoticed."""

import pytest
from recorded import pinning


@pytest.mark.parametrize("name", pinning.NAMES)
def test_the_report_is_the_pinned_one(name):
    pinned = pinning.pinned_file(name).read_text(encoding="utf-8")
    advice = "If the change is meant, run `PYTHONPATH=tests python -m recorded.pinning` and read `git diff`."
    assert pinning.current_text(name).splitlines() == pinned.splitlines(), advice
