"""usage: PYTHONPATH=tests python -m engine.histories FIRST-SEED COUNT [--keep DIR] [--no-judge] [--undecided]

Each seed is a random repository, applied at one commit and then edited in guilty and harmless ways. Terraform (even
seeds) or OpenTofu (odd seeds) re-plans with each edit taken back, which shows the guilty ones. tftriage must name
those edits and their commits, come near them with no history, and predict each `revert`. The exit status is 1 if
anything is grave.
"""

import argparse
import gc
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.histories.judging import judge
from engine.histories.recording import Recorder


def main():
    parser = argparse.ArgumentParser(
        usage=argparse.SUPPRESS, description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="record here; a seed already here needs no engine")
    parser.add_argument("--no-judge", action="store_true", help="only record")
    parser.add_argument("--undecided", action="store_true", help="also list the answers that cannot be judged")
    options = parser.parse_args()
    totals, is_grave = Counter(), False
    with TemporaryDirectory() as scratch:
        recorder = Recorder(Path(scratch))
        for seed in range(options.first, options.first + options.count):
            folder = (options.keep or Path(scratch)) / str(seed)
            if not (folder / "expected.json").exists():
                recorder.record(seed, folder)
            if options.no_judge:
                continue
            judgement = judge(folder)
            gc.enable()  # the command turns it off
            totals.update(judgement.counts)
            is_grave = is_grave or bool(judgement.grave)
            lines = [f"GRAVE {line}" for line in judgement.grave] + judgement.misses
            if options.undecided:
                lines += judgement.undecided
            for line in lines:
                print(f"seed {seed}: {line}", flush=True)
    for name, count in sorted(totals.items()):
        print(f"{count:7,} {name}")
    return int(is_grave)


if __name__ == "__main__":
    sys.exit(main())
