"""The backups that the stages of an earlier run have made, as the state and the temporary edits show them."""

import re
from functools import cached_property

from tftriage.common.caches import plan_cache
from tftriage.model.address import Address, ModulePath, call_names
from tftriage.proceed.situation import Situation

LABEL_START = "proceed_"
_LABEL = re.compile(rf"\b{LABEL_START}[\w-]+")
_ENDING = re.compile(r"-before-[0-9a-f]{6}\b")  # the part of a backup's name that stands for the object's identity
_NAME = re.compile(r'\bname = "([^"]+)"')  # in a row of a table


def is_backup(address: Address) -> bool:
    """Whether a stage has added its block."""
    return address.name.startswith(LABEL_START)


class EarlierBackups:
    """A block with `for_each` holds the backups of several objects. Each is known by its name."""

    def __init__(self, situation: Situation) -> None:
        self._plan, self._code = situation.plan, situation.trials.source.config
        self._released: dict[str, dict[str, str]] = {}

    @cached_property
    def _labels_in_state(self) -> set[str]:
        return {address.name for address in self._plan.changes if is_backup(address)}

    def has_label(self, path: ModulePath, label: str) -> bool:
        return label in self._labels_in_state or label in self.released(path)

    @cached_property
    def _by_ending(self) -> dict[tuple[ModulePath, str], list[Address]]:
        found: dict[tuple[ModulePath, str], list[Address]] = {}
        for address, change in self._plan.changes.items():
            if is_backup(address) and isinstance(address.key, str) and not change.tainted:
                for ending in set(_ENDING.findall(repr(change.before))):
                    found.setdefault((address.module, ending), []).append(address)
        return found

    def in_state(self, module: ModulePath, name: str) -> list[Address]:
        """The instances of such blocks that are not tainted, and whose values name the same object as this name."""
        return self._by_ending.get((module, _ENDING.findall(name)[-1]), [])

    def released(self, path: ModulePath) -> dict[str, str]:
        """The labels that a module has `removed` blocks for, each by itself and by every name in its table."""
        module = self._code.module(call_names(path))
        if module is None:
            return {}
        if module.folder not in self._released:
            found = self._released[module.folder] = {}
            for label in (each for block in module.top_blocks("removed") for each in _LABEL.findall(block.text)):
                table = module.definition("local", label)
                found |= dict.fromkeys([label, *(_NAME.findall(table.text) if table else ())], label)
        return self._released[module.folder]


@plan_cache(maxsize=4)
def earlier_backups(situation: Situation) -> EarlierBackups:
    return EarlierBackups(situation)
