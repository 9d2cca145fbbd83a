"""What the search for origins finds, and how far history took it."""

from __future__ import annotations

from collections.abc import Callable, Collection
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from tftriage.causes.caps import Cap
from tftriage.causes.finding import Finding
from tftriage.engine.git import Commit
from tftriage.hcl.config import Configuration
from tftriage.model.address import Address
from tftriage.origins.mistakes import Mistake
from tftriage.origins.origin import Blame, Origin
from tftriage.origins.symptoms import Symptom

if TYPE_CHECKING:
    from tftriage.origins.baseline import Baselines


class Shortfall(Enum):
    """Why history left some change without an origin."""

    SHALLOW = auto()
    LIMIT = auto()
    GIT_FAILED = auto()


class HistoryUsed(NamedTuple):
    """What the search for the baseline came to."""

    searched: int = 0  # how many earlier revisions were evaluated
    since: Commit | None = None  # the oldest that the state matches
    is_given: bool = False  # by --since
    is_mixed: bool = False  # other changes match later ones
    shortfall: Shortfall | None = None
    detail: str = ""


class SearchResult(msgspec.Struct):
    """What is blamed directly. What follows from it is worked out in `origins.py`."""

    of_symptoms: dict[Symptom, list[Blame]] = msgspec.field(default_factory=dict)
    of_findings: dict[Finding, list[Blame]] = msgspec.field(default_factory=dict)
    # The creates whose instances the last revision that was applied declares too.
    missing: set[Finding] = msgspec.field(default_factory=set)
    mistakes: list[Mistake] = msgspec.field(default_factory=list)
    history: HistoryUsed = msgspec.field(default_factory=HistoryUsed)
    undecided: set[Origin] = msgspec.field(default_factory=set)  # these rest on a guess at the variable files
    behind: dict[Address, str] = msgspec.field(default_factory=dict)  # for a root, the branch that has its values
    caps: set[Cap] = msgspec.field(default_factory=set)
    applied: Callable[[], tuple[Configuration, ...]] = tuple  # see `Scenario.applied`

    def add(self, blames: dict[Symptom, list[Blame]]) -> None:
        for symptom, each in blames.items():
            self.of_symptoms.setdefault(symptom, []).extend(each)


class HistoryResult(NamedTuple):
    """What the search of history leaves for the later steps."""

    baselines: Baselines | None = None
    is_whole: bool = False  # whether every edit that may be unapplied has been tried
    cleared: Collection[str] = ()  # the files whose every edit since the last apply has been tried
    partly_blamed: Collection[Symptom] = ()  # an edit alters these, and something outside the cleared files does too

    def has_baseline(self, symptom: Symptom) -> bool:
        return self.baselines is not None and symptom in self.baselines.found
