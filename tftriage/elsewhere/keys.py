"""What one of our instance keys is in another environment, to judge by the inputs that each gives a module."""

import re
from collections.abc import Iterator

from tftriage.evaluation.evaluator import Evaluator
from tftriage.hcl.module import Module
from tftriage.model.address import Key, ModulePath
from tftriage.values.plain import Plain


def inputs_of(evaluator: Evaluator, path: ModulePath, module: Module) -> dict[str, Plain]:
    names = evaluator.module(path)
    return {name: names.named("var", name).plain for name in module.variables}


def _differing(ours: Plain, theirs: Plain) -> Iterator[tuple[str, str]]:
    """The texts that stand in the same place of two values. A map's key counts if it is the only one that differs."""
    if isinstance(ours, str) and isinstance(theirs, str):
        if ours and ours != theirs:
            yield ours, theirs
    elif isinstance(ours, list) and isinstance(theirs, list):
        for one, other in zip(ours, theirs, strict=False):
            yield from _differing(one, other)
    elif isinstance(ours, dict) and isinstance(theirs, dict):
        for key in ours.keys() & theirs.keys():
            yield from _differing(ours[key], theirs[key])
        only_ours, only_theirs = list(ours.keys() - theirs.keys()), list(theirs.keys() - ours.keys())
        if len(only_ours) == len(only_theirs) == 1:
            yield from _differing(only_ours[0], only_theirs[0])


class KeyTranslation:
    """It is a guess: a key that holds one of our inputs is taken to hold theirs there."""

    def __init__(self, ours: dict[str, Plain], theirs: dict[str, Plain]) -> None:
        found: dict[str, set[str]] = {}
        for one, other in _differing(ours, theirs):
            found.setdefault(one, set()).add(other)
        self._texts = {one: others.pop() for one, others in found.items() if len(others) == 1}
        longest_first = "|".join(map(re.escape, sorted(self._texts, key=len, reverse=True)))
        self._pattern = re.compile(rf"(?<![^\W_])(?:{longest_first})(?![^\W_])")

    def of(self, key: Key) -> Key:
        if not isinstance(key, str) or not self._texts:
            return key
        return self._pattern.sub(lambda found: self._texts[found[0]], key)
