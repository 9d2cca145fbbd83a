"""Turning `move`, `forget`, `reimport`, `untaint` and `set` marks into blocks or state edits."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property

from msgspec.structs import replace

from tftriage.causes.explanation import Explanation
from tftriage.common.text import quote
from tftriage.fixes.config_marks import check_attribute, is_exact
from tftriage.fixes.marks import Decision, Kind
from tftriage.fixes.remedy import Remedy
from tftriage.hcl.edits.blocks import NewBlock
from tftriage.hcl.edits.splice import Unwritable
from tftriage.masking.secrets import Secrets
from tftriage.model.address import Address
from tftriage.model.change import LEAVING, Action, Change
from tftriage.model.plan import Form, Plan
from tftriage.state.edits import Identity, StateEdit, digest
from tftriage.values.path import path_text
from tftriage.values.plain import UNKNOWN, Blank, holds, leaves, lookup


class Identities:
    def __init__(self, plan: Plan, secrets: Secrets) -> None:
        self._plan, self._secrets = plan, secrets
        self._ids: dict[Address, Counter[str]] = {}

    def of(self, change: Change, changing: Collection[object] = ()) -> Identity:
        """`changing` names the attributes that edits will alter."""
        identifier, resource = lookup(change.before, ("id",)), change.address.resource
        if resource not in self._ids:
            self._ids[resource] = Counter(str(lookup(c.before, ("id",))) for c in self._plan.by_resource[resource])
        is_usable = isinstance(identifier, str) and identifier not in ("", "none") and "id" not in changing
        if is_usable and self._ids[resource][identifier] == 1 and not self._secrets.hides(change, ("id",), identifier):
            return Identity(identifier)
        stored = {name: self._plan.stored(change, (name,)) for name in change.before or {} if name not in changing}
        names = tuple(sorted(name for name, value in stored.items() if isinstance(value, str) and is_exact(value)))
        # A digest of a short secret could be reversed by guessing.
        names = tuple(n for n in names if len(stored[n]) >= 24 or not self._secrets.hides(change, (n,), stored[n]))
        return Identity(attributes=names, sha256=digest(stored, names)) if names else Identity()


class StateMarks:
    """One pass over a list of decisions. It keeps track of where each object is, in the plan and in the state."""

    def __init__(
        self,
        explanation: Explanation,
        secrets: Secrets,
        identities: Identities,
        remedy: Remedy,
        decisions: list[Decision],
    ) -> None:
        self._explanation, self._plan, self._secrets = explanation, explanation.plan, secrets
        self._identities, self._remedy = identities, remedy
        self._marks = [decision.mark for decision in decisions]
        self._stored_at: dict[Change, Address] = {}

    def _object(self, address: Address) -> Change:
        origin = self._remedy.effects.occupant(self._plan, address)
        if origin is None:
            raise Unwritable(
                "the state has no object at that address" + (" by then" if self._remedy.effects.occupants else "")
            )
        return origin

    def _edit(self, edit: StateEdit, origin: Change) -> None:
        """Fills in where the object is by now, and how to recognise it."""
        place = self._stored_at.get(origin, origin.state_address)
        identity = self._identities.of(origin, self._attributes_set)
        self._remedy.state_edits.append(replace(edit, address=place.instance, object=identity))

    @cached_property
    def _attributes_set(self) -> frozenset[object]:
        return frozenset(mark.path[0] for mark in self._marks if mark.kind is Kind.SET)

    def _add_block(self, near: Address, kind: str, body: list[str], note: str) -> None:
        self._remedy.new_blocks.append(NewBlock(kind, near, tuple(body), note))

    def _accepts(self, *version: int) -> bool:
        root = self._remedy.config.module(())
        return self._plan.engine.at_least(*version) and bool(root and root.files and not root.problems)

    def untaint(self, decision: Decision) -> None:
        origin = self._object(decision.mark.address)
        if origin.tainted and origin not in self._remedy.effects.untainted:
            self._edit(StateEdit("untaint", ""), origin)
            self._remedy.effects.untainted.add(origin)

    def set(self, decision: Decision) -> None:
        address, path = decision.mark.address, decision.mark.path
        origin, change = self._object(address), self._plan.changes.get(address)
        if change is None or change.action in LEAVING:
            raise Unwritable("the plan gives it no new value")
        check_attribute(change, path)
        value = lookup(change.after, path)
        if holds(value, UNKNOWN):
            raise Unwritable(f"the planned value of {path_text(path)} is not known until apply")
        if not is_exact(value) or (self._plan.form is Form.TEXT and any("\n" in str(v) for _, v in leaves(value))):
            raise Unwritable(f"plan text does not give {path_text(path)} exactly. Open the saved plan or its JSON")
        if any(isinstance(step, int) and lookup(origin.before, path[: n + 1]) is None for n, step in enumerate(path)):
            raise Unwritable(f"the state has no {path_text(path)}; set the list that holds it")
        expected = [lookup(origin.before, path), self._plan.stored(origin, path)]
        if self._secrets.hides(change, path, value) or any(self._secrets.hides(origin, path, old) for old in expected):
            self._edit(StateEdit("set", "", path=path_text(path), from_plan=address.instance), origin)
        else:
            known = [old for n, old in enumerate(expected) if not isinstance(old, Blank) and old not in expected[:n]]
            self._edit(StateEdit("set", "", path=path_text(path), expected=known, value=value), origin)
        if self._explanation.catalogue.of(address.type).state_only:
            self._remedy.effects.stated.add((address, path))

    @cached_property
    def _entangled(self) -> frozenset[Address]:
        """The resources whose moves depend on other marks. Only state edits have an order."""
        places = Counter(
            place
            for mark in self._marks
            if mark.kind in (Kind.MOVE, Kind.FORGET, Kind.REIMPORT)
            for place in filter(None, (mark.address, mark.target))
        )
        return frozenset(place.resource for place, count in places.items() if count > 1)

    def _block_can_move(self, origin: Change, source: Address, target: Address) -> bool:
        """The engine refuses a `moved` block whose source is still declared, and skips one whose target is occupied."""
        modules = [self._remedy.config.module(place.block.calls) for place in (source, target)]
        is_local = not any(module and module.downloaded for module in modules)
        if not self._accepts(1, 1 if is_local else 3) or origin.moved_from or origin.action not in LEAVING:
            return False
        if self._entangled & {source.resource, target.resource} or target not in self._plan.changes:
            return False
        if source.key is None and target.key is None:  # that form moves every instance
            is_alone = all(len(self._plan.by_resource[place.resource]) == 1 for place in (source, target))
            if not is_alone:
                return False
        return bool(origin.reason) or self._remedy.config.declaration(source.block) is None

    def move(self, decision: Decision) -> None:
        source, target, effects = decision.mark.address, decision.mark.target, self._remedy.effects
        assert target
        origin = self._object(source)
        if (source.mode, source.type) != (target.mode, target.type):
            raise Unwritable(f"{target} is of another type. Use reimport, or forget it and import the new address")
        if effects.occupant(self._plan, target):
            raise Unwritable(f"{target} holds another object. Move or forget that one first")
        if self._block_can_move(origin, source, target):
            self._add_block(target, "moved", [f"from = {source}", f"to   = {target}"], decision.note)
        else:
            if source.resource in self._entangled and not self._identities.of(origin).is_known:
                raise Unwritable("the plan does not identify the object, so the move cannot be checked. Give --state")
            stored = self._stored_at.get(origin, origin.state_address)
            # A pending `moved` block has yet to rename the resource in the state.
            place = stored.with_key(target.key) if source.resource == target.resource else target
            self._edit(StateEdit("move", "", to=place.instance), origin)
            self._stored_at[origin] = place
        effects.occupants |= {source: None, target: origin}

    @cached_property
    def _forgotten(self) -> frozenset[Address]:
        return frozenset(mark.address for mark in self._marks if mark.kind is Kind.FORGET)

    def _block_can_forget(self, address: Address) -> bool:
        """`removed` takes a whole resource, in every instance of its modules, and only once its block is gone."""
        engine = self._plan.engine
        # Without `lifecycle` Terraform destroys, and OpenTofu before 1.10 rejects it: we must know which it is.
        if not self._accepts(1, 7) or not engine.name or not self._plan.lists_everything:
            return False
        changes = self._plan.by_block.get(address.block, [])
        is_whole = all(c.address in self._forgotten and c.action is Action.DELETE and not c.moved_from for c in changes)
        root = self._remedy.config.module(())
        has_block = any(address.local.partition("[")[0] in b.text for b in (root.top_blocks("removed") if root else ()))
        is_gone = self._remedy.config.declaration(address.block) is None and address.resource not in self._entangled
        return bool(changes) and is_whole and is_gone and not has_block

    def forget(self, decision: Decision) -> None:
        address, engine = decision.mark.address, self._plan.engine
        origin = self._object(address)
        if self._block_can_forget(address):
            whole = Address(tuple((name, None) for name, _ in address.module), *address[1:4])
            keeps = engine.name == "terraform" or engine.at_least(1, 10)
            body = [f"from = {whole}", *(["", "lifecycle {", "  destroy = false", "}"] if keeps else [])]
            self._add_block(address, "removed", body, decision.note)
        else:
            self._edit(StateEdit("forget", ""), origin)
        self._remedy.effects.occupants[address] = None

    def reimport(self, decision: Decision) -> None:
        address, effects = decision.mark.address, self._remedy.effects
        origin, change = effects.occupant(self._plan, address), self._plan.changes.get(address)
        if change is None or change.action in LEAVING:
            raise Unwritable("the configuration does not declare it, so there is nothing to import into")
        identifier = decision.mark.import_id or lookup(origin.before if origin else None, ("id",))
        if not isinstance(identifier, str) or not identifier or self._secrets.hides(change, ("id",), identifier):
            raise Unwritable("its import id is not known or is a secret. Write it as reimport:ADDRESS:ID")
        if origin:
            self._edit(StateEdit("forget", ""), origin)
            effects.untainted.add(origin)
        effects.imported.add(address)
        if self._accepts(1, 5):
            self._add_block(address, "import", [f"to = {address}", f"id = {quote(identifier)}"], decision.note)
        else:
            self._remedy.imports.append((address, identifier))
