"""How a state edit recognises the object that it was planned for."""

from collections import Counter
from collections.abc import Collection

from tftriage.masking.secrets import Secrets
from tftriage.model.address import Address
from tftriage.model.change import Change
from tftriage.model.plan import Plan
from tftriage.state.edits import Identity, digest
from tftriage.values.plain import Plain, canonical, is_exact, leaves, lookup

_SHORTEST_DIGESTED_SECRET = 24  # a digest of a shorter one could be reversed by guessing


class Identities:
    """By its id or, where that is missing, shared or secret, by a digest of its strings or of one structure."""

    def __init__(self, plan: Plan, secrets: Secrets) -> None:
        self._plan, self._secrets = plan, secrets
        self._ids: dict[Address, Counter[str]] = {}
        self._held: dict[tuple[Address, str], Counter[object]] = {}

    def _own_id(self, change: Change) -> str | None:
        identifier, resource = lookup(change.before, ("id",)), change.address.resource
        if resource not in self._ids:
            self._ids[resource] = Counter(
                str(lookup(each.before, ("id",))) for each in self._plan.by_resource[resource]
            )
        if not isinstance(identifier, str) or identifier in ("", "none") or self._ids[resource][identifier] != 1:
            return None
        return None if self._secrets.hides(change, ("id",), identifier) else identifier

    def of(self, change: Change, changing: Collection[object] = ()) -> Identity:
        """`changing` names the attributes that edits will alter."""
        if "id" not in changing and (identifier := self._own_id(change)):
            return Identity(identifier)
        stored = {}
        for name in sorted(change.before or {}):
            value = self._plan.stored(change, (name,))
            if name in changing or not isinstance(value, str) or not is_exact(value):
                continue
            if len(value) >= _SHORTEST_DIGESTED_SECRET or not self._secrets.hides(change, (name,), value):
                stored[name] = value
        stored = stored or self._own_structure(change, changing)
        return Identity(attributes=tuple(stored), sha256=digest(stored, tuple(stored))) if stored else Identity()

    def _own_structure(self, change: Change, changing: Collection[object]) -> dict[str, Plain]:
        """One list or object that no other instance of the resource has, such as a Kubernetes manifest.

        The smallest is taken, since what an API fills in and may alter makes the others larger.
        """
        found = []
        for name in sorted(change.before or {}):
            value = self._plan.stored(change, (name,))
            if name in changing or not isinstance(value, dict | list) or not any(leaves(value)) or not is_exact(value):
                continue
            if self._holders(change.address.resource, name)[canonical(value)] == 1 and self._is_safe(change, name):
                found.append({name: value})
        return min(found, key=lambda each: len(str(each)), default={})

    def _holders(self, resource: Address, name: str) -> Counter[object]:
        if (resource, name) not in self._held:
            values = (self._plan.stored(each, (name,)) for each in self._plan.by_resource[resource])
            self._held[resource, name] = Counter(map(canonical, values))
        return self._held[resource, name]

    def _is_safe(self, change: Change, name: str) -> bool:
        """Whether its digest gives no secret away. One long string may be public, so every secret must be long."""
        value = self._plan.stored(change, (name,))
        masked = self._secrets.mask(change, (name,), value)
        hidden = (leaf for path, leaf in leaves(value) if lookup(masked, path) != leaf)
        return all(len(str(leaf)) >= _SHORTEST_DIGESTED_SECRET for leaf in hidden)
