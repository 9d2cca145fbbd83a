"""The value that a scenario asks for where no engine has planned: it is compared with the revision that was applied."""

from collections.abc import Callable

import msgspec

from tftriage.planning.revised_argument import Assumptions, RevisedArgument
from tftriage.planning.storage import Agreement
from tftriage.providers.shape import Shape
from tftriage.providers.spelling import Spelling, spelling_difference
from tftriage.values.path import AttrPath, is_map_key
from tftriage.values.plain import OPAQUE, SYMBOL, UNKNOWN, Plain, canonical, is_zero
from tftriage.values.types import TypeKind
from tftriage.values.value import Opaque, Value, same


class _PlainlyDifferent(RevisedArgument):
    """Takes the object's value wherever it may be the configuration's."""

    def as_stored(self, given: Value, held: Plain, *, is_attribute: bool) -> Plain:
        # The provider may fill in what is left out, at any depth.
        if isinstance(given.data, Opaque) or (self.storage.converts and (given.is_null or given.plain == [])):
            return held
        return super().as_stored(given, held, is_attribute=is_attribute)


class EditedArgument(RevisedArgument, kw_only=True):
    """One argument of an object that is only taken to fit the configuration that was applied."""

    shape: Callable[[AttrPath], Shape | None]
    unsure: list[AttrPath] = msgspec.field(default_factory=list)  # revised, though the object may fit already

    def revised(self, path: AttrPath, old: Value, new: Value, held: Plain, planned: Plain) -> Plain:
        """The parts beside an edited one are compared with the state too, since a -var may have changed them."""
        if same(old, new):
            return self.unedited(path, new, held)
        return super().revised(path, old, new, held, planned)

    def unedited(self, path: AttrPath, given: Value, held: Plain) -> Plain:
        """For a value that is as it was applied. It changes only if the state plainly has something else."""
        shape = self.shape(path)
        is_different = self.storage.agreement(given, held) is Agreement.DIFFERENT
        if given.blank is not UNKNOWN and not is_different:
            return held
        if (shape and shape.is_write_only) or (given.is_null and self.storage.converts):
            return held
        self.paths.append(path)
        hopeful = _PlainlyDifferent(self.storage, Assumptions(), self.undisturbed)
        return hopeful.as_stored(given, held, is_attribute=not is_map_key(path))

    def without_past(self, path: AttrPath, given: Value, held: Plain) -> Plain:
        """For an argument of which we cannot see how it was applied. Only the state tells."""
        shape = self.shape(path)
        if shape and (shape.is_write_only or shape.is_computed_only):
            return held
        if given.is_null and self.storage.converts:
            is_filled_in = shape is None or shape.is_optional_and_computed or shape.is_block
            if is_filled_in or is_zero(held) or self.assumptions.hope():
                return held  # it may be a default, or an argument that has been removed
        elif given.has_opaque and given.blank is not UNKNOWN and self.assumptions.hope():
            return self.unedited(path, given, held)
        self.paths.append(path)
        return None if given.is_null else self._compared(path, given, held)

    def _revised_whole(self, path: AttrPath, old: Value, new: Value, held: Plain, planned: Plain) -> Plain:
        shape = self.shape(path)
        if shape and shape.is_write_only:
            return held
        self.paths.append(path)
        if new.is_null:
            return self._removed(path, held)
        if new.has_opaque and new.blank is not UNKNOWN:
            if self.storage.agreement(new, held) is not Agreement.DIFFERENT:
                self.unsure.append(path)
            return new.plain
        if held is SYMBOL and new.blank is None:
            return self._over_symbol(path, old, new)
        is_reformatted = spelling_difference(held, new.plain) in (Spelling.CASE, Spelling.ORDER)
        if is_reformatted and old.plain == held and shape and shape.kind is not TypeKind.SET:
            self.unsure.append(path)
            return new.plain  # the provider kept the old spelling, so it most likely tells the two apart
        return self._compared(path, new, held)

    def _compared(self, path: AttrPath, given: Value, held: Plain) -> Plain:
        shape = self.shape(path)
        if shape and shape.kind is TypeKind.SET and isinstance(given.plain, list) and isinstance(held, list):
            members, held_members = ({canonical(each) for each in side} for side in (given.plain, held))
            if members == held_members and OPAQUE not in members:
                return held
        return self.as_stored(given, held, is_attribute=not is_map_key(path))

    def _removed(self, path: AttrPath, held: Plain) -> Plain:
        shape = self.shape(path)
        if is_map_key(path) or not self.storage.converts:
            return None
        if shape and shape.is_optional_and_computed:
            return held  # the provider keeps what it has
        if is_zero(held):
            return held if held is None or self.assumptions.hope() else None  # its default may not be zero
        if shape is None or shape.kind not in (TypeKind.MAP, TypeKind.LIST, TypeKind.SET):
            self.unsure.append(path)  # what it held may be the default
        return None

    def _over_symbol(self, path: AttrPath, old: Value, new: Value) -> Plain:
        """A known value, where the object has one that we cannot see: a default, or something computed."""
        if old.is_null and is_zero(new.plain) and self.assumptions.hope():
            return SYMBOL
        self.unsure.append(path)
        return new.plain
