"""A list of marks, worked out."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from tftriage.marks.mark import Decision
from tftriage.model.address import Address
from tftriage.model.change import Change
from tftriage.planning.scenario import Scenario
from tftriage.state.edits import StateEdit

if TYPE_CHECKING:
    from tftriage.marks.hold import Hold


class MarkResult(NamedTuple):
    """What became of one mark."""

    decision: Decision
    edits_configuration: bool = False
    edits_state: bool = False
    refusal: str = ""  # why it cannot be written, if it cannot
    only_lacks_source: bool = False  # it is refused, but is predicted all the same and is still good advice

    @property
    def refusal_text(self) -> str:
        return f"{self.decision.mark} cannot be written: {self.refusal}."


class Upstream(NamedTuple):
    """The edits that a downloaded module would need."""

    package: str
    texts: Mapping[str, str]


class Fix(msgspec.Struct, frozen=True, eq=False, dict=True):
    """The edits that some marks come to, and the scenario that those make."""

    scenario: Scenario  # its configuration's `edited` holds the new text of each changed file
    steps: tuple[MarkResult, ...]
    edited: Mapping[str, str | None]  # of those, the files that the marks change
    state_edits: tuple[StateEdit, ...]  # without their objects' identities, which the export adds
    edited_objects: tuple[Change, ...]  # for each of those, the change whose old object it edits
    moved: Mapping[Address, Change]  # for an address, the change whose old object the marks move there
    pinned_alone: frozenset[Address]  # the instances whose pins leave the others of their block as they are
    imposes_a_value: bool  # a pin gives its value to other instances of its module, which have their own
    reimported: frozenset[Address]
    upstream: Upstream | None
    hold: Hold | None = None  # None unless a `hold` mark leaves a change out
    has_other_keys: bool = False  # its moves are also written with other environments' instance keys

    @property
    def failed(self) -> list[MarkResult]:
        """The marks that have no effect, not even on the prediction."""
        return [step for step in self.steps if step.refusal and not step.only_lacks_source]

    @property
    def refusals(self) -> list[str]:
        return [step.refusal_text for step in self.steps if step.refusal]
