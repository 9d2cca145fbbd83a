"""The one place that answers questions about resource types."""

from fnmatch import fnmatchcase
from functools import cached_property

from tftriage.model.change import Action, Change
from tftriage.model.plan import Plan
from tftriage.providers.catalogue import Catalogue, TypeFacts
from tftriage.values.diff import differences
from tftriage.values.path import AttrPath, covers, is_map_key, overlap
from tftriage.values.plain import Plain, holds, lookup

_MOST_SAMPLED = 50  # instances of a type, for what it changes in place


def _general(path: AttrPath) -> AttrPath:
    """The path in any element of its lists."""
    return tuple(0 if isinstance(step, int) else step for step in path)


class ProviderFacts:
    """Answers from the catalogue, and from what the plan itself shows of other instances of the type."""

    def __init__(self, catalogue: Catalogue, plan: Plan) -> None:
        self.catalogue, self._plan = catalogue, plan
        self._in_place: dict[str, set[AttrPath]] = {}

    def of(self, kind: str) -> TypeFacts:
        return self.catalogue.of(kind)

    @cached_property
    def _changes_by_type(self) -> dict[str, list[Change]]:
        found: dict[str, list[Change]] = {}
        for change in self._plan.pending:
            found.setdefault(change.address.type, []).append(change)
        return found

    @cached_property
    def _seen_forcing(self) -> dict[str, set[AttrPath]]:
        return {
            kind: {_general(path) for change in changes for path in change.forcing}
            for kind, changes in self._changes_by_type.items()
        }

    def _seen_in_place(self, kind: str) -> set[AttrPath]:
        if kind not in self._in_place:
            updates = [change for change in self._changes_by_type.get(kind, ()) if change.action is Action.UPDATE]
            found = self._in_place[kind] = set()
            for change in updates[:_MOST_SAMPLED]:
                for path, _, after in differences(change.before or {}, change.after or {}):
                    if not holds(after):
                        found.add(_general(path[:-1] if is_map_key(path) else path))
        return self._in_place[kind]

    def is_known_to_force(self, kind: str, path: AttrPath) -> bool:
        if any(fnmatchcase(str(path[0]), pattern) for pattern in self.of(kind).forces):
            return True
        return any(overlap(_general(path), seen) for seen in self._seen_forcing.get(kind, ()))

    def is_safe_in_place(self, kind: str, path: AttrPath) -> bool:
        """Whether a change there is known not to force. Of most attributes, neither this nor the opposite is known."""
        facts = self.of(kind)
        if self.is_known_to_force(kind, path):
            return False
        if facts.state_only and facts.forces:
            return True
        return any(covers(seen, _general(path)) for seen in self._seen_in_place(kind))

    def settings_behind(self, kind: str, path: AttrPath) -> list[AttrPath]:
        """Where in the provider block a value that the resource does not set may be written."""
        setting = self.of(kind).settings.get(str(path[0]))
        return [(*setting.split("."), *path[1:])] if setting else []

    def can_index(self, kind: str, path: AttrPath, held: Plain) -> bool | None:
        """Whether the blocks at `path` of the object `held` are a list. A set has no indexes. None if not known."""
        facts, seen = self.of(kind), self._seen_forcing.get(kind, ())
        # The engine's forcing paths go into a list of blocks, and stop at a set.
        if path[0] in facts.dynamic or any(covers(_general(path), each) and len(each) > len(path) for each in seen):
            return True
        if path[-1] in facts.sets or (len(path) == 1 and path in seen):
            return False
        blocks = lookup(held, path)
        is_lone_block = len(path) == 1 and isinstance(blocks, list) and len(blocks) == 1 and isinstance(blocks[0], dict)
        return True if is_lone_block else None
