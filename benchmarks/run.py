"""usage: python benchmarks/run.py [--peer PATH-TO-readtheplan] [--runs N]

Prints the table in docs/measurements.md. Times are CPU time, the least of N runs; floor and peer run alongside.
"""

import argparse
import compileall
import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
FLOOR = "import gc, os, sys, orjson; gc.disable(); kept = orjson.loads(open(sys.argv[1], 'rb').read()); os._exit(0)"


def usage(command, runs):
    """CPU seconds and peak megabytes."""
    results = []
    for _ in range(runs):
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, used = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{command} failed")
        results.append((used.ru_utime + used.ru_stime, used.ru_maxrss / 1024))
    return min(results)


def explain(folder):
    return [sys.executable, "-m", "tftriage", "explain", folder / "plan.json", "--config", folder / "config"]


def in_app(folder, runs):
    outputs = [subprocess.check_output([sys.executable, HERE / "keys.py", folder]) for _ in range(runs)]
    results = [json.loads(output) for output in outputs]
    return {name: min(result[name] for result in results) for name in results[0]}


def rows(scratch, peer, runs):
    def plan(shape, size):
        folder = scratch / f"{shape}-{size}"
        if not folder.exists():
            subprocess.check_output([sys.executable, HERE / "big_plan.py", shape, str(size), folder])
        return folder

    stacks = plan("stacks", 10_000)
    floor = usage([sys.executable, "-c", FLOOR, stacks / "plan.json"], runs)
    ours = usage(explain(stacks), runs)
    if peer:
        theirs = usage([peer, "analyze", stacks / "plan.json"], runs)
        yield (
            "`explain`, `stacks 10000`, against the peer",
            f"{ours[0] / theirs[0]:.2f}x ({ours[0]:.2f} s, {theirs[0]:.2f} s)",
        )
    yield (
        "`explain`, `stacks 10000`: peak memory, against the floor",
        f"{ours[1] / floor[1]:.2f}x ({ours[1]:.0f} MB, {floor[1]:.0f} MB)",
    )
    launch = in_app(stacks, runs)["launch"]
    yield "App to a usable tree, against the floor", f"{launch / floor[0]:.1f}x ({launch:.2f} s, {floor[0]:.2f} s)"
    for shape in ("stacks", "wide"):
        small, large = (usage(explain(plan(shape, size)), runs) for size in (5_000, 50_000))
        growth = f"{large[0] / small[0]:.1f}x and {large[1] / small[1]:.1f}x ({large[0]:.1f} s, {large[1]:.0f} MB)"
        yield f"`{shape}`, 5,000 to 50,000: time and memory", growth
        keys = in_app(plan(shape, 50_000), runs)
        yield (
            f"`{shape} 50000`: a key, a fold, a filter keystroke",
            "{key:.0f}, {fold:.0f}, {filter:.0f} ms".format(**keys),
        )
        yield (
            f"`{shape} 50000`: an untaint, an ignore, with prediction",
            "{untaint:.0f}, {ignore:.0f} ms".format(**keys),
        )
    sample = usage(explain(HERE.parent / "sample_plans/aws-incident"), runs * 2)[0]
    textual = usage([sys.executable, "-c", "import textual.app"], runs * 2)[0]
    yield (
        "`explain`, `aws-incident`, against importing Textual",
        f"{sample / textual:.1f}x ({sample:.2f} s, {textual:.2f} s)",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--peer")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    compileall.compile_dir(HERE.parent / "tftriage", quiet=1)  # as an installer does
    print("| Measure | Result |\n|---|---|")
    with TemporaryDirectory() as folder:
        for measure, result in rows(Path(folder), options.peer, options.runs):
            print(f"| {measure} | {result} |", flush=True)
