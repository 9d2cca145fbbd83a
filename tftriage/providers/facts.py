"""The one place that answers questions about resource types and their instances."""

from collections.abc import Hashable
from typing import NamedTuple

from tftriage.model.change import Change
from tftriage.model.plan import Plan, parse_version
from tftriage.providers.answer import Answer, FactOrigin
from tftriage.providers.catalogue import Catalogue, TypeFacts
from tftriage.providers.conditions import UNSEEN, BeforeAndAfter
from tftriage.providers.evidence import PlanEvidence
from tftriage.providers.hazard_rules import HazardRules
from tftriage.providers.installed import Schemas
from tftriage.providers.merging import in_argument
from tftriage.providers.packs import bundled_pack, bundled_schema
from tftriage.providers.replacement import Replacements, in_place_since
from tftriage.providers.risk import Refill, Risk, Risks
from tftriage.providers.schema import Forces, Schema
from tftriage.providers.shape import Shape, shape_of
from tftriage.values.path import AttrPath
from tftriage.values.plain import Plain, lookup
from tftriage.values.types import TypeKind


class VersionGap(NamedTuple):
    """The bundled facts are of another version of a provider than the lock file's."""

    provider: str
    bundled: str
    locked: str


class ProviderFacts:
    """Answers from the plan's own evidence, then a given schema, then the bundled facts, then the catalogue."""

    def __init__(self, catalogue: Catalogue, plan: Plan, schemas: Schemas | None = None) -> None:
        self.catalogue, self._plan, self._schemas = catalogue, plan, schemas or Schemas()
        self._evidence, self._risks = PlanEvidence(plan), Risks(catalogue, plan)
        self._schema_of: dict[str, Answer[Schema | None]] = {}
        self._shapes: dict[tuple[str, AttrPath], Shape | None] = {}
        self._replacements = Replacements(catalogue, self._evidence, self._may_differ_in_version)

    def of(self, kind: str) -> TypeFacts:
        return self.catalogue.of(kind)

    def settings_behind(self, kind: str, path: AttrPath) -> list[AttrPath]:
        """Where in the provider block a value that the resource does not set may be written."""
        facts = self.of(kind)
        for name in facts.merges:
            if name in path and in_argument(facts.merges, path):
                path = path[path.index(name) :]  # a merged map may lie in a block
        setting = facts.settings.get(str(path[0]))
        return [(*setting.split("."), *path[1:])] if setting else []

    def locked_version(self, kind: str) -> str:
        """Of the type's provider. Empty without a lock file."""
        locked = self._schemas.provider_of(kind)
        return locked.version if locked else ""

    def version_gap(self, kind: str) -> VersionGap | None:
        """None if the versions agree, or if either is missing."""
        locked, pack = self._schemas.provider_of(kind), bundled_pack(kind)
        if locked is None or pack is None or locked.version == pack.version:
            return None
        return VersionGap(pack.provider, pack.version, locked.version)

    # Replacement

    def forces(self, kind: str, path: AttrPath, values: BeforeAndAfter = UNSEEN) -> Answer[Forces]:
        """Whether a change there forces a replacement. Without the object's `values`, the answer is for any change.

        A schema does not say, so a given one plays no part.
        """
        return self._replacements.forces(kind, path, values)

    def is_known_to_force(self, kind: str, path: AttrPath, values: BeforeAndAfter = UNSEEN) -> bool:
        return self.forces(kind, path, values).value is Forces.YES

    def is_safe_in_place(self, kind: str, path: AttrPath, values: BeforeAndAfter = UNSEEN) -> bool:
        """Whether a change there is known not to force. Of some attributes, neither this nor the opposite is known."""
        return self.forces(kind, path, values).value is Forces.NO

    def _may_differ_in_version(self, kind: str, path: AttrPath) -> bool:
        """Whether the provider in use may force a replacement where the bundled one does not."""
        gap = self.version_gap(kind)
        if gap is None:
            return self._plan.engine.legacy
        locked = parse_version(gap.locked)
        return locked[:1] != parse_version(gap.bundled)[:1] or locked < in_place_since(kind, path)

    # Shape

    def _schema(self, kind: str) -> Answer[Schema | None]:
        if kind not in self._schema_of:
            if given := self._schemas.of(kind):
                self._schema_of[kind] = Answer(given, FactOrigin.SCHEMA)
            else:
                self._schema_of[kind] = Answer(bundled_schema(kind), FactOrigin.BUNDLED)
        return self._schema_of[kind]

    def _along(self, kind: str, path: AttrPath) -> tuple[list[Schema] | None, FactOrigin]:
        schema = self._schema(kind)
        return schema.value.along(path) if schema.value else None, schema.source

    def shape(self, kind: str, path: AttrPath) -> Shape | None:
        """None if no schema has the path. It is as in plan JSON, with an index into each list or set of blocks."""
        if (kind, path) not in self._shapes:
            passed, source = self._along(kind, path)
            self._shapes[kind, path] = shape_of(passed, source) if passed else None
        return self._shapes[kind, path]

    def attributes(self, kind: str) -> list[str]:
        """The names of its top-level attributes and blocks, if a schema has the type."""
        schema = self._schema(kind).value
        return list(schema.members) if schema else []

    def indexing(self, kind: str, path: AttrPath, held: Plain) -> Answer[bool | None]:
        """Whether the collection at `path` of the object `held` takes an index. A set does not, nor what is in one."""
        # The engine's forcing paths go into a list of blocks, and stop at a set.
        if self._evidence.forces_below(kind, path):
            return Answer(True, FactOrigin.PLAN)
        passed, source = self._along(kind, path)
        if passed:
            is_indexed = passed[-1].kind in (TypeKind.LIST, TypeKind.MAP, TypeKind.DYNAMIC)
            return Answer(is_indexed and all(each.kind is not TypeKind.SET for each in passed), source)
        facts = self.of(kind)
        if path[0] in facts.dynamic:
            return Answer(True, FactOrigin.CATALOGUE)
        if path[-1] in facts.sets:
            return Answer(False, FactOrigin.CATALOGUE)
        # The rest are only signs: a list that grows is also named whole, and a set may have one member.
        if len(path) == 1 and self._evidence.forces_at(kind, path):
            return Answer(False, FactOrigin.PLAN)
        blocks = lookup(held, path)
        if len(path) == 1 and isinstance(blocks, list) and len(blocks) == 1 and isinstance(blocks[0], dict):
            return Answer(True, FactOrigin.PLAN)
        return Answer(None, FactOrigin.NONE)

    def can_index(self, kind: str, path: AttrPath, held: Plain) -> bool | None:
        return self.indexing(kind, path, held).value

    # Risk. `attributes` are those of the object that would be destroyed.

    def risk(self, kind: str, attributes: Plain) -> Answer[Risk]:
        """Whether destroying it loses data."""
        return self._risks.risk(kind, attributes)

    def labelled_type(self, change: Change) -> str:
        """The name by which the catalogue's lists know its object: its type, or `kind/NAME` for a manifest."""
        return self._risks.labelled_type(change)

    def refill(self, change: Change) -> Refill | None:
        """None unless all its data is one value, which the configuration can give to a replacement."""
        return self._risks.refill(change)

    def leaving_setting(self, change: Change) -> str:
        """The old setting, if any, by which a destroy leaves the object in place. None saves it from its container."""
        return self._risks.leaving_setting(change)

    def can_be_down(self, kind: str, attributes: Plain) -> Answer[bool | None]:
        """Whether it serves something, as a server or a DNS record does and a policy does not. None if not known."""
        return self._risks.can_be_down(kind, attributes)

    def is_harmless(self, kind: str, attributes: Plain) -> Answer[bool]:
        """Whether replacing it is known to cost nothing by itself. What follows from it is another matter."""
        return self._risks.is_harmless(kind, attributes)

    def container(self, kind: str, attributes: Plain) -> Answer[str | None]:
        """What it is called, such as "namespace", if destroying it destroys what is in it."""
        return self._risks.container(kind, attributes)

    def contents(self, container: Change) -> list[Change]:
        """The plan's managed instances whose objects lie in this one's, whatever the plan does to them."""
        return self._risks.contents(container)

    def unique_name(self, kind: str, attributes: Plain) -> Answer[AttrPath | None]:
        """The attribute that holds a name which no second object can have."""
        return self._risks.unique_name(kind, attributes)

    def name_collision(self, change: Change) -> Answer[AttrPath | None]:
        """The unique name that a replacement keeps, so that creating the new object first would collide."""
        return self._risks.name_collision(change)

    def name_key(self, kind: str, attributes: Plain) -> Hashable | None:
        """Equal for objects with one unique name in one scope, leaving aside their region, project and zone."""
        return self._risks.name_key(kind, attributes)

    # The apply

    def hazards(self, kind: str) -> HazardRules:
        """The rules by which a step of this type fails or hurts."""
        return self.catalogue.hazards_of(kind)
