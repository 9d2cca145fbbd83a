"""An option that has been tried out."""

from functools import cached_property

import msgspec

from tftriage.marks.caution import Caution
from tftriage.marks.kinds.table import kind_of
from tftriage.marks.mark import Kind, Mark
from tftriage.marks.traits import Remedy
from tftriage.model.effect import Effect


class Suggestion(msgspec.Struct, frozen=True, eq=False, dict=True):
    """Marks, or steps by hand, with what they save and what they cost."""

    title: str
    marks: tuple[Mark, ...]
    steps: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()  # to paste, where there is no configuration to patch
    lacks_source: bool = False  # its marks can be written only with the configuration
    refusals: tuple[str, ...] = ()  # a sentence for each mark that cannot be written
    cautions: tuple[Caution, ...] = ()
    spared: int = 0  # objects no longer destroyed
    removed_changes: int = 0  # changes that go away
    may_spare: int = 0  # and those of which that is predicted, but uncertain
    may_remove: int = 0
    refused: bool = False
    is_stopgap: bool = False  # it comes first only because no fix for this one change is safe
    is_way_forward: bool = False  # it tells how to make the change safely, and not how to avoid it
    is_partial: bool = False  # an object that it is about is replaced all the same
    effects: tuple[Effect, ...] = ()  # in the other environments that it reaches
    is_harmful: bool = False  # it accepts something that is not known to be harmless, or loses other data
    is_false_claim: bool = False  # it makes the state say what is not so
    undoes_harmless_edit: bool = False  # one that destroys only through a depends_on, or another edit
    fails_the_apply: bool = False
    destroys_what_is_used: bool = False  # by an object that stays, or what such an object lies in

    @property
    def may_harm_elsewhere(self) -> bool:
        return any(effect.may_harm for effect in self.effects)

    @cached_property
    def pins(self) -> bool:
        """One suggestion with thousands of marks may be asked for as many changes."""
        return any(mark.kind is Kind.PIN for mark in self.marks)

    @property
    def is_fix(self) -> bool:
        return any(kind_of(mark).remedy is not Remedy.ACCEPTS for mark in self.marks)

    @property
    def reverts(self) -> bool:
        return any(kind_of(mark).remedy is Remedy.REVERTS for mark in self.marks)

    @property
    def gain(self) -> tuple[int, int]:
        """The objects spared and the changes removed, sure or not."""
        return self.spared + self.may_spare, self.removed_changes + self.may_remove

    @property
    def helps(self) -> bool:
        """Whether it is expected to gain anything, sure or not. Accepting and steps by hand count as helping."""
        if self.refused:
            return False
        return not self.is_fix or self.gain > (0, 0)
