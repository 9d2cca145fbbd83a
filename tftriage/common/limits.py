"""Sizes above any real plan. Input past them is refused before it can exhaust the machine."""

import sys

MAX_BYTES = 2 * 1024**3
MAX_NESTING = 500
MAX_INSTANCES = 500_000


def allow_deep_values() -> None:
    """Values are walked recursively, a few frames to a level."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_NESTING * 10))
