"""A list of marks, worked out: the edits that they come to."""

from dataclasses import dataclass, field

from tftriage.fixes.effects import Effects
from tftriage.fixes.marks import Decision
from tftriage.hcl.config import Configuration
from tftriage.hcl.edits.blocks import NewBlock
from tftriage.model.address import Address
from tftriage.state.edits import StateEdit


@dataclass
class Step:
    decision: Decision
    written_as: str = ""  # "configuration", "state", both, or nothing
    refusal: str = ""


@dataclass
class Remedy:
    config: Configuration  # its `edited` holds the new text of each changed file
    steps: list[Step] = field(default_factory=list)
    effects: Effects = field(default_factory=Effects)
    state_edits: list[StateEdit] = field(default_factory=list)
    imports: list[tuple[Address, str]] = field(default_factory=list)  # for engines without `import` blocks
    new_blocks: list[NewBlock] = field(default_factory=list)
    upstream: dict[str, str] = field(default_factory=dict)  # edits that a downloaded module would need

    @property
    def refusals(self) -> list[str]:
        return [f"{step.decision.mark} cannot be written: {step.refusal}." for step in self.steps if step.refusal]
