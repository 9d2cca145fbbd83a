"""What the kinds of mark share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property

import msgspec

from tftriage.causes.explanation import Explanation
from tftriage.causes.finding import Cause, Finding, Trace
from tftriage.common.errors import TriageError
from tftriage.evaluation.provenance import sources
from tftriage.hcl.edits.overrides import OVERRIDE_FILE
from tftriage.marks.builder import FixBuilder
from tftriage.marks.caution import Caution, CautionCode
from tftriage.marks.fix import Fix
from tftriage.marks.mark import Kind, Mark
from tftriage.marks.source_editor import SourceEditor
from tftriage.marks.traits import MarkSubject, Remedy, SideEffect
from tftriage.model.address import Address, BlockId, module_text, scan_address, unkeyed
from tftriage.model.change import DESTRUCTIVE, LEAVING, Action, Change
from tftriage.origins.origin import OriginKind
from tftriage.origins.origins import Origins
from tftriage.planning.prediction import Prediction
from tftriage.values.path import overlap, parse_path, path_text

_NOT_BY_A_VALUE = {
    Cause.TAINTED: CautionCode.TAINT_STAYS,
    Cause.REQUESTED: CautionCode.REPLACE_FLAG_STAYS,
    Cause.TRIGGERED: CautionCode.TRIGGER_STAYS,
}
_MOST_SOURCES = 8


class CautionContext(msgspec.Struct, dict=True):
    """One mark within a fix, and the cautions that several kinds have in common."""

    origins: Origins
    source: SourceEditor
    fix: Fix
    prediction: Prediction
    mark: Mark
    change: Change

    @property
    def explanation(self) -> Explanation:
        return self.origins.explanation

    @property
    def finding(self) -> Finding | None:
        return self.explanation.findings.get(self.change.address)

    @property
    def cause(self) -> Cause | None:
        return self.finding.cause if self.finding else None

    @property
    def action(self) -> Action:
        """What becomes of the instance with the whole fix."""
        return self.prediction.action(self.change.address)

    @property
    def attribute(self) -> str:
        return path_text(self.mark.path)

    @cached_property
    def traces(self) -> list[Trace]:
        """The differences at the mark's path."""
        return [trace for trace in self.finding.traces if overlap(trace.path, self.mark.path)] if self.finding else []

    def has_own(self, cause: Cause) -> bool:
        """Whether a difference at the mark's path has this cause."""
        return self.finding is not None and any(self.finding.cause_of(trace) is cause for trace in self.traces)

    def if_useless(self) -> Iterator[Caution]:
        """A caution if the mark cannot change anything."""
        mark = self.mark
        if self.change.action is Action.CREATE:
            yield Caution(CautionCode.BEING_CREATED, address=mark.address, kind=mark.kind)
        elif self.change.action in LEAVING:
            yield Caution(CautionCode.LEAVING, address=mark.address, kind=mark.kind)
        elif self.cause in _NOT_BY_A_VALUE and self.action is Action.REPLACE:
            yield Caution(_NOT_BY_A_VALUE[self.cause], address=mark.address, kind=mark.kind)
        elif not self.traces:
            yield Caution(CautionCode.ATTRIBUTE_UNCHANGED, address=mark.address, attribute=self.attribute)

    def of_leaving_another_unit(self) -> Iterator[Caution]:
        for blame in (blame for trace in self.traces for blame in self.origins.of_difference(trace)):
            if blame.origin.kind is OriginKind.UNIT_OUTPUT:
                yield Caution(CautionCode.LEAVES_UNIT, attribute=self.attribute).naming([blame.origin.unit])

    def of_keeping_the_old_value(self) -> Iterator[Caution]:
        upstream = [source for trace in self.traces for source in sources(trace.trail, _MOST_SOURCES)]
        doomed = [each for each in upstream if each.mode == "managed" and self.prediction.action(each) in DESTRUCTIVE]
        if doomed:
            yield Caution(CautionCode.REFERS_TO_DESTROYED, attribute=self.attribute).naming(doomed)
        if self.cause is Cause.INDEX_SHIFT:
            yield Caution(CautionCode.HIDES_INDEX_SHIFT)
        if self.finding and self.action is Action.REPLACE and self.cause not in _NOT_BY_A_VALUE:
            others = [path_text(trace.path) for trace in self.finding.deciding if trace not in self.traces]
            yield Caution(CautionCode.STILL_REPLACED, address=self.mark.address).naming(others)

    def of_moving_to_another_root(self) -> Caution | None:
        went = self.source.elsewhere.departures.of(self.finding) if self.finding else None
        if went is None:
            return None
        return Caution(CautionCode.MOVED_TO_ROOT, self.change.address, place=went.root).naming([went.address])

    def of_editing_the_block(self) -> Iterator[Caution]:
        if any(name.endswith(OVERRIDE_FILE) for name in self.fix.edited):
            yield Caution(CautionCode.OVERRIDES_MODULE, place=OVERRIDE_FILE)
        address = self.change.address
        blocks = self.source.blocks_with_same_text(address.block)
        count = len(self.explanation.plan.by_block.get(address.block, ()))
        if len(blocks) > 1:
            yield Caution(CautionCode.REACHES_CALLERS).naming(blocks, _caller_of)
        elif count > 1:
            yield Caution(CautionCode.REACHES_INSTANCES, count=count)
        elif address.module:
            yield Caution(CautionCode.IN_MODULE)


def _caller_of(block: BlockId) -> str:
    return module_text(unkeyed(block.calls))


class MarkKind(ABC):
    """How one kind of mark is read and written, and what it costs. By default it takes no argument.

    A kind states each trait as a class attribute. None has a default, so that none can be overlooked.
    """

    @property
    @abstractmethod
    def kind(self) -> Kind: ...

    @property
    @abstractmethod
    def remedy(self) -> Remedy: ...

    @property
    @abstractmethod
    def subject(self) -> MarkSubject: ...

    @property
    @abstractmethod
    def side_effect(self) -> SideEffect: ...

    @property
    @abstractmethod
    def vacates_address(self) -> bool:
        """Whether it takes the object from its address. The order of such marks matters, and two can conflict."""

    @property
    @abstractmethod
    def spells_address(self) -> bool:
        """Whether a bundle may have to spell out its address, whose keys must then be no secrets."""

    @property
    @abstractmethod
    def helps_without_source(self) -> bool:
        """Whether it is still predicted, and good advice, when it cannot be written for lack of the configuration."""

    def scan_address(self, text: str, start: int) -> tuple[Address, int] | None:
        """The address in a mark's text, and where it ends."""
        return scan_address(text, start)

    def parse(self, address: Address, argument: str) -> Mark:
        """The mark for an address and the text after it. Raises TriageError with the right spelling."""
        if argument:
            raise TriageError(f"Write it as {self.kind}:ADDRESS, with nothing after.")
        return Mark(self.kind, address)

    def names_many(self, builder: FixBuilder, mark: Mark) -> bool:
        """Whether the mark's address stands for all that is in a module or a resource, and not for one instance."""
        return False

    @abstractmethod
    def write(self, builder: FixBuilder, mark: Mark, note: str) -> None:
        """Make the mark's edits in the builder. Raises Unwritable with the reason."""

    @abstractmethod
    def cautions(self, context: CautionContext) -> Iterator[Caution]:
        """What the mark costs."""


class AttributeMarkKind(MarkKind):
    """A kind of mark whose argument is an attribute's path."""

    def parse(self, address: Address, argument: str) -> Mark:
        if not argument:
            raise TriageError(f"Write it as {self.kind}:ADDRESS:PATH.")
        return Mark(self.kind, address, parse_path(argument))
