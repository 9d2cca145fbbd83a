"""What belongs to the process as a whole: the garbage collector, the recursion limit and signals."""

import gc
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import FrameType

from tftriage.common.limits import allow_deep_values
from tftriage.common.private_folders import sweep
from tftriage.tui.collector import Collector

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_COLLECTIONS_BETWEEN_SECOND_LOOKS = 10
_NEVER = 2**30


def prepare() -> None:
    """Before any command."""
    allow_deep_values()
    sweep()


def interrupt_event_loop(number: int, frame: FrameType | None) -> None:
    """asyncio has its own handler for Ctrl-C. An exception in the middle of its loop can leave a task stuck."""
    handler = signal.getsignal(signal.SIGINT)
    if callable(handler):
        handler(signal.SIGINT, frame)
    else:
        raise KeyboardInterrupt


def stop_like_ctrl_c(handler: Callable[[int, FrameType | None], object] = signal.default_int_handler) -> None:
    """Being told to stop must clean up like Ctrl-C does: scratch copies hold secrets."""
    signal.signal(signal.SIGTERM, handler)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, handler)


def stop_collecting() -> None:
    """For a process that is about to end, and needs all that it imports and loads until then.

    Only young objects are still looked at, each twice, since every trial of a fix leaves some behind in cycles.
    """
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, _COLLECTIONS_BETWEEN_SECOND_LOOKS, _NEVER)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Loading makes millions of objects that all stay; collecting among them would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def loading_for_good() -> Iterator[None]:
    """What is loaded within this stays until the process ends, so no later collection goes through it."""
    with collector_paused():
        yield
        gc.freeze()


class AppCollector(Collector):
    """Keeps the garbage collector away from the open plan: a pass over a large one stalls a key press for a second."""

    def paused(self) -> AbstractContextManager[None]:
        return collector_paused()

    def keep_all(self) -> None:
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)  # at Python's own pace, a fifth of a large mark is collecting

    def free_unused(self) -> None:
        gc.unfreeze()
        gc.collect()
        gc.freeze()
