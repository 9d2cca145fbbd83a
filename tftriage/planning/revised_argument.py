"""The value that a scenario asks for: the real plan's, revised only where our evaluation of the two differs."""

from collections.abc import Callable

import msgspec

from tftriage.evaluation.arguments import NestedBlock
from tftriage.planning.storage import Agreement, Storage
from tftriage.values.path import AttrPath
from tftriage.values.plain import ELIDED, OPAQUE, UNKNOWN, Plain, is_exact, is_zero, lookup, scalar_text
from tftriage.values.trail import Via, passes
from tftriage.values.value import NULL, Attributes, Container, Elements, Value, same


class AssumptionRefused(Exception):
    """A run that may assume nothing has come to something that it cannot tell."""


class Assumptions(msgspec.Struct):
    """Where we cannot tell what the engine would do, one run hopes for the best and another fears the worst."""

    is_worst_case: bool = False
    are_refused: bool = False
    is_calm: bool = False  # where no engine has planned: an object has each value that it may have already
    count: int = 0  # in the whole run. Results are memoised, so it does not tell which of them rest on one
    has_opaque_changes: bool = False  # a value that we cannot compute has been taken to differ from the object's

    def hope(self) -> bool:
        """Make an assumption. Returns whether this run assumes the best."""
        if self.are_refused:
            raise AssumptionRefused
        self.count += 1
        return not self.is_worst_case


class RevisedArgument(msgspec.Struct):
    """The revision of one argument of one instance."""

    storage: Storage
    assumptions: Assumptions
    # The argument at a path, as it would be if nothing upstream changed.
    undisturbed: Callable[[AttrPath], Value]
    # Whether a value at a path is the one that the object was applied with.
    is_as_applied: Callable[[AttrPath, Value], bool] = lambda path, value: False
    paths: list[AttrPath] = msgspec.field(default_factory=list)  # where the result is not the plan's

    def revised(self, path: AttrPath, old: Value, new: Value, held: Plain, planned: Plain) -> Plain:
        """`old` and `new` are our values for the real plan and the scenario. `held` is the object's."""
        if same(old, new):
            return planned
        if self.fits_as_applied(path, new, held):
            self.paths.append(path)
            return held
        was, now = old.data, new.data
        if isinstance(was, Attributes) and isinstance(now, Attributes) and isinstance(planned, dict):
            return self._revised_attributes(path, old, new, held, planned)
        if isinstance(was, Elements) and isinstance(now, Elements) and isinstance(planned, list):
            is_parallel = len(was.items) == len(now.items) == len(planned)
            if is_parallel and all(isinstance(item, dict) for item in planned):
                olds, news = old.elements(), new.elements()
                return [
                    self.revised((*path, index), olds[position], news[position], lookup(held, (index,)), planned[index])
                    for index, position in enumerate(self.storage.positions(was.items, planned))
                ]
        return self._revised_whole(path, old, new, held, planned)

    def fits_as_applied(self, path: AttrPath, given: Value, held: Plain) -> bool:
        """An object fits the value that it was applied with, unless it plainly has another."""
        if given.blank is UNKNOWN or not self.is_as_applied(path, given):
            return False
        return given.is_null or self.storage.agreement(given, held) is not Agreement.DIFFERENT

    def _revised_whole(self, path: AttrPath, old: Value, new: Value, held: Plain, planned: Plain) -> Plain:
        if new.has_opaque and new.blank is not UNKNOWN:
            return self._revised_opaque(path, old, new, held, planned)
        self.paths.append(path)
        return self.as_stored(new, held, is_attribute=len(path) == 1 or isinstance(path[-2], int))

    def _revised_attributes(self, path: AttrPath, old: Value, new: Value, held: Plain, planned: Plain) -> Plain:
        assert isinstance(old.data, Attributes) and isinstance(new.data, Attributes)
        result = dict(planned)
        for key in {**old.data.fields, **new.data.fields}:
            was, now = old.data.get(key), new.data.get(key)
            sides = old.part(was or NULL), new.part(now or NULL)
            result[key] = self.revised((*path, key), *sides, lookup(held, (key,)), lookup(planned, (key,)))
            if not isinstance(new.data, NestedBlock) and (was is None) != (now is None):
                self.paths.append((*path, key))  # a null key and a missing one differ
                if now is None:
                    del result[key]
        return result

    def _revised_opaque(self, path: AttrPath, old: Value, new: Value, held: Plain, planned: Plain) -> Plain:
        if passes(new.deep, Via.UNSEEN):
            # Inferred links speak for the differences that the plan has. Whether there is a new one, nothing can tell.
            is_newly_disturbed = passes(new.deep, Via.CHANGE) and not passes(old.deep, Via.CHANGE)
            if not is_newly_disturbed or self.assumptions.hope():
                return planned
        elif same(new, self.undisturbed(path)):
            if is_exact(planned) and passes(old.deep, Via.CHANGE) and not passes(old.deep, Via.KNOWN_CHANGE):
                return planned  # the engine knew it beside the unknowns, so it is the same whatever they are
            if self.assumptions.hope():
                self.paths.append(path)
                return held
        self.paths.append(path)
        self.assumptions.has_opaque_changes = True
        return OPAQUE

    def as_stored(self, given: Value, held: Plain, *, is_attribute: bool) -> Plain:
        """What the plan would show for `given`: the object's own spelling wherever the two agree."""
        agreement = self.storage.agreement(given, held)
        if agreement is Agreement.SAME or (agreement is Agreement.REFORMATTED and self.assumptions.hope()):
            return held
        data = given.data
        if given.is_null and is_attribute and self.storage.reformats and self.assumptions.hope():
            return held  # the provider may be the one that filled it in
        if agreement is Agreement.UNTOLD and given.blank is None and self.assumptions.hope():
            return held  # the plan hides the old value
        if isinstance(data, Attributes) and isinstance(held, dict):
            return self._attributes_as_stored(data, held)
        if isinstance(data, Elements) and isinstance(held, list) and len(data.items) == len(held):
            positions = self.storage.positions(data.items, held) if self.storage.reformats else range(len(held))
            return [
                self.as_stored(data.items[position], element, is_attribute=False)
                for position, element in zip(positions, held, strict=True)
            ]
        is_scalar = not (isinstance(data, Container) or given.is_blank or given.is_null)
        return scalar_text(data) if is_scalar and self.storage.converts and isinstance(held, str) else given.plain

    def _attributes_as_stored(self, given: Attributes, held: dict[str, Plain]) -> Plain:
        is_block = isinstance(given, NestedBlock)
        result = dict(held) if is_block or ELIDED in held else {}
        for key, value in given.fields.items():
            if not (is_block and value.is_null):
                result[key] = self.as_stored(value, lookup(held, (key,)), is_attribute=is_block)
        if self.storage.converts:
            result |= {key: value for key, value in held.items() if key not in result and is_zero(value)}
        return result
