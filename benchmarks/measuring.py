"""What a command costs."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

HERE = Path(__file__).parent
TFTRIAGE = [sys.executable, "-m", "tftriage"]


class Usage(NamedTuple):
    seconds: float  # of CPU
    megabytes: float  # at the peak
    output: int  # in bytes


def usage(command, runs=1, folder=None):
    """That of the quickest run."""
    results = []
    for _ in range(runs):
        with TemporaryFile() as output:
            process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.DEVNULL)
            _, status, used = os.wait4(process.pid, 0)
            if status:
                sys.exit(f"{command} failed")
            results.append(Usage(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, output.tell()))
    return min(results)


def in_turns(commands, runs):
    """The quickest run of each command. They take turns, so a busy spell of the machine slows them all."""
    rounds = [[usage(command) for command in commands] for _ in range(runs)]
    return [min(results) for results in zip(*rounds, strict=True)]
