"""Which of an instance's differences the configuration asks for, and which of those force a replacement.

A replacement's diff is mostly noise: computed attributes turn unknown, and the API's spellings revert to the user's.
"""

from fnmatch import fnmatchcase
from functools import cached_property

from tftriage.causes.evaluation.arguments import Arguments
from tftriage.causes.finding import Driver, Settle
from tftriage.hcl.module import Declaration
from tftriage.model.change import Action, Change
from tftriage.model.plan import Plan
from tftriage.providers.catalogue import Catalogue
from tftriage.values.diff import Diff, differences
from tftriage.values.path import AttrPath, covers, is_map_key, overlap
from tftriage.values.plain import CONCEALED_NEW, UNKNOWN, is_empty, is_zero
from tftriage.values.spelling import NULL_OR_EMPTY, spelling_difference

STATED_REASONS = ("replace_because_tainted", "replace_by_request", "replace_by_triggers")


def _shape(path: AttrPath) -> AttrPath:
    return tuple(0 if isinstance(step, int) else step for step in path)


class Forcing:
    """Which attributes force a replacement, where the plan does not say so for the instance itself."""

    def __init__(self, plan: Plan, catalogue: Catalogue) -> None:
        self._plan, self._catalogue = plan, catalogue

    @cached_property
    def _seen(self) -> dict[str, set[AttrPath]]:
        found: dict[str, set[AttrPath]] = {}
        for change in self._plan.pending:
            found.setdefault(change.address.type, set()).update(map(_shape, change.forcing))
        return found

    def is_known_to(self, kind: str, path: AttrPath) -> bool:
        if any(fnmatchcase(str(path[0]), pattern) for pattern in self._catalogue.of(kind).forces):
            return True
        return any(overlap(_shape(path), seen) for seen in self._seen.get(kind, ()))

    def has_defaults(self, kind: str) -> bool:
        return not self._catalogue.of(kind).state_only

    def is_list(self, kind: str, path: AttrPath) -> bool | None:
        """The engine's forcing paths go into a list of blocks, and stop at a set."""
        seen = self._seen.get(kind, ())
        if any(covers(_shape(path), other) and len(other) > len(path) for other in seen):
            return True
        return False if path[-1] in self._catalogue.of(kind).sets or (_shape(path) in seen and len(path) == 1) else None


class Selector:
    def __init__(self, change: Change, declaration: Declaration | None, arguments: Arguments) -> None:
        self._change, self._declaration, self._arguments = change, declaration, arguments

    def _driver(self, diff: Diff, forces: bool = False) -> Driver:
        driver = Driver(self._change.address, diff, forces)
        if self._declaration:
            written = self._arguments.at(diff.path, self._change.after)
            driver.node, driver.is_set = written.node, written.is_set
        return driver

    def _is_computed(self, driver: Driver) -> bool:
        if driver.diff.after is not UNKNOWN and driver.diff.after is not CONCEALED_NEW:
            return False
        return not is_map_key(driver.path) if driver.is_set is None else not driver.is_set

    def _is_noise(self, driver: Driver) -> bool:
        _, before, after = driver.diff
        return self._is_computed(driver) or (not driver.is_set and is_empty(after) and is_zero(before))

    def drivers(self, forcing: Forcing) -> list[Driver]:
        change, ignored = self._change, self._declaration.ignored if self._declaration else ()
        diffs = differences(change.before or {}, change.after or {})
        if ignored:
            diffs = [diff for diff in diffs if not any(covers(path, diff.path) for path in ignored)] or diffs
        if change.action is not Action.REPLACE:
            return self._of_update(diffs)
        forced = [driver for path in change.forcing for driver in self._under(path, diffs)]
        names = {path[0] for path in change.forcing}
        rest = self._beside(
            [d for d in diffs if d.path[0] not in names or not any(overlap(d.path, path) for path in change.forcing)],
            forcing.has_defaults(change.address.type),
        )
        if not change.forcing:
            self._infer_forcing(rest, diffs, forcing)
        return list({driver.path: driver for driver in forced}.values()) + rest

    def _under(self, path: AttrPath, diffs: list[Diff]) -> list[Driver]:
        drivers = [self._driver(diff, True) for diff in diffs if overlap(diff.path, path)]
        return (
            [driver for driver in drivers if not self._is_noise(driver)]
            or [driver for driver in drivers if not self._is_computed(driver)]
            or drivers
        )

    def _beside(self, diffs: list[Diff], has_defaults: bool) -> list[Driver]:
        """What would remain as an update if the replacement were called off."""
        given = self._declaration.arguments if self._declaration else frozenset()
        drivers = []
        for diff in diffs:
            is_unset = diff.path[0] not in given and (diff.after is UNKNOWN or (not diff.after and not diff.before))
            if is_unset or self._is_noise(driver := self._driver(diff)):
                continue
            # A new object lacks the API's defaults, which is far commoner than an argument removed in the same plan.
            is_dropped = not driver.is_set and is_empty(diff.after) and not isinstance(diff.before, dict)
            is_default = has_defaults and is_dropped and not is_map_key(diff.path)
            if not is_default and not spelling_difference(diff.before, diff.after):
                drivers.append(driver)
        return self._without_echoes(drivers)

    def _infer_forcing(self, drivers: list[Driver], diffs: list[Diff], forcing: Forcing) -> None:
        change = self._change
        is_explained = change.tainted or change.reason in STATED_REASONS
        if not is_explained:
            chosen = {driver.path for driver in drivers}
            others = [self._driver(diff) for diff in diffs if diff.path not in chosen and diff.path != ("id",)]
            known = [d for d in others if d.is_set is not False and forcing.is_known_to(change.address.type, d.path)]
            drivers += known or (
                [] if drivers else [d for d in others if d.is_set is not False or not self._is_noise(d)]
            )
        for driver in drivers:
            driver.forces = forcing.is_known_to(change.address.type, driver.path)
        if not is_explained and not any(driver.forces for driver in drivers):
            for driver in drivers:
                driver.forces, driver.doubt = True, Settle.SAVED_PLAN if len(drivers) > 1 else None

    def _of_update(self, diffs: list[Diff]) -> list[Driver]:
        drivers = self._without_echoes([self._driver(diff) for diff in diffs])
        # Without the configuration, an unknown may be computed or passed in; tracing will tell.
        wanted = [
            driver
            for driver in drivers
            if (driver.is_set is not False or is_empty(driver.diff.after))
            and not (is_empty(driver.diff.after) and is_zero(driver.diff.before))
            and spelling_difference(driver.diff.before, driver.diff.after) != NULL_OR_EMPTY
        ]
        return wanted or [driver for driver in drivers if not self._is_computed(driver)] or drivers

    def _without_echoes(self, drivers: list[Driver]) -> list[Driver]:
        """`tags_all` repeats `tags`, and `effective_labels` repeats `labels`."""

        def is_echo(driver: Driver) -> bool:
            name = str(driver.path[0])
            return not driver.node and any(
                other.path[0] != name and str(other.path[0]) in name.split("_") and other.path[1:] == driver.path[1:]
                for other in drivers
            )

        return [d for d in drivers if not (is_map_key(d.path) and is_echo(d))] if 1 < len(drivers) < 200 else drivers
