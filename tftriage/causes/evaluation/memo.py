"""Memoised recursion that no chain can overflow and no cycle can hang."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

_DEEPEST = 25
_BUSY: Any = object()
_Job = tuple[dict[Any, Any], Hashable, Callable[[], Any]]


class _TooDeep(Exception):
    def __init__(self, job: _Job) -> None:
        self.job = job


class Memo:
    """Past a certain depth the stack is unwound, the deep part is worked out first, and the rest is tried again."""

    def __init__(self) -> None:
        self._depth = 0

    def get(self, table: dict[Any, T], key: Hashable, compute: Callable[[], T], in_cycle: T) -> T:
        if key in table:
            return in_cycle if table[key] is _BUSY else table[key]
        if self._depth >= _DEEPEST:
            raise _TooDeep((table, key, compute))
        if self._depth == 0:
            self._drive((table, key, compute))
            return table[key]
        try:
            self._run((table, key, compute))
        except BaseException:
            del table[key]
            raise
        return table[key]

    def _run(self, job: _Job) -> None:
        table, key, compute = job
        table[key] = _BUSY
        self._depth += 1
        try:
            table[key] = compute()
        finally:
            self._depth -= 1

    def _drive(self, job: _Job) -> None:
        waiting = [job]
        try:
            while waiting:
                try:
                    self._run(waiting[-1])
                    waiting.pop()
                except _TooDeep as deeper:
                    waiting.append(deeper.job)
        finally:
            for table, key, _ in waiting:
                table.pop(key, None)
