"""What the command and the Python API do to their process."""

import gc
import json
import signal
import subprocess
import sys
import weakref

import pytest
from driving import driving
from support import Case, change, tftriage, write_plan

import tftriage as api
from tftriage.cli.runtime import AppCollector, interrupt_event_loop
from tftriage.loading.inputs import Inputs
from tftriage.model.plan import Plan


@pytest.fixture
def read_plans(monkeypatch):
    """Weak references to the plans that are read."""
    references, read = [], Inputs.read_plans

    def watched(inputs, progress):
        plans = read(inputs, progress)
        references.extend(map(weakref.ref, plans))
        return plans

    monkeypatch.setattr(Inputs, "read_plans", watched)
    return references


async def test_a_reload_frees_the_plan_that_it_replaces(read_plans, tmp_path):
    async with driving(Case("aws-incident").inputs(tmp_path / "journal"), collector=AppCollector()) as app:
        await app.press("space", "enter", "2", "P")  # the search for stages fills caches with the plan
        await app.see("─ Proceed")
        await app.press("escape", "R")
        await app.see("Reloaded")
        old, new = read_plans
        await app.until(lambda: old() is None)
        assert isinstance(new(), Plan)


async def test_a_plan_that_is_still_named_at_the_first_try_is_freed_later(read_plans, tmp_path):
    screens = []

    class LettingGoLate(AppCollector):
        def free_unused(self):
            super().free_unused()
            screens.clear()

    async with driving(Case("aws-incident").inputs(tmp_path / "journal"), collector=LettingGoLate()) as app:
        screens.append(app.app.main)
        await app.press("R")
        await app.see("Reloaded")
        await app.until(lambda: read_plans[0]() is None)


@pytest.fixture
def deep_plan(tmp_path):
    """A plan that is within the limit of nesting, in a process with Python's own recursion limit."""
    before, after = (json.loads('{"a":' * 480 + leaf + "}" * 480) for leaf in ("1", "2"))
    entry = change("a_b.c", {"v": before}, {"v": 0}, ["update"])
    entry["change"]["after"] = {"v": after}
    plan, limit = write_plan(tmp_path, [entry]), sys.getrecursionlimit()
    sys.setrecursionlimit(1000)
    yield plan
    sys.setrecursionlimit(limit)


def test_the_command_raises_the_recursion_limit(deep_plan):
    assert tftriage("explain", deep_plan).code == 0 and sys.getrecursionlimit() >= 5000


def test_the_api_raises_the_recursion_limit_and_leaves_the_collector_alone(deep_plan):
    assert api.open(deep_plan).explain()["summary"]["update"] == 1
    assert sys.getrecursionlimit() >= 5000 and gc.isenabled()


TERMINATED = """
import asyncio, signal
from tftriage.cli import runtime

async def serve():
    signal.raise_signal(signal.SIGTERM)
    print("finished the step")
    await asyncio.sleep(60)

signal.signal(signal.SIGINT, signal.%s)
runtime.stop_like_ctrl_c(runtime.interrupt_event_loop)
try:
    asyncio.run(serve())
except KeyboardInterrupt:
    print("stopped")
"""


@pytest.mark.parametrize(
    ("ctrl_c", "printed"), [("default_int_handler", "finished the step\nstopped\n"), ("SIG_IGN", "stopped\n")]
)
def test_being_terminated_stops_an_event_loop_as_ctrl_c_does(ctrl_c, printed):
    assert subprocess.check_output([sys.executable, "-c", TERMINATED % ctrl_c], text=True) == printed


def test_a_shared_session_is_stopped_through_its_event_loop(monkeypatch, tmp_path):
    handlers, when_serving = {}, {}
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr("tftriage.share.server.serve", lambda *arguments, **options: when_serving.update(handlers))
    assert tftriage("share", *Case("aws-incident").arguments(), "--journal", tmp_path / "journal").code == 0
    assert when_serving[signal.SIGTERM] is interrupt_event_loop


def test_the_commands_load_nothing_of_the_triage_until_one_runs():
    script = "import sys, tftriage.cli.commands; print([name for name in sys.modules if '.session' in name])"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
