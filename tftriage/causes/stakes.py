"""What is at stake when a change destroys its object."""

import msgspec

from tftriage.model.change import Action, Change
from tftriage.providers.facts import ProviderFacts
from tftriage.providers.risk import Risk
from tftriage.values.path import AttrPath


class Stakes(msgspec.Struct, frozen=True):
    """One change, put to the provider facts."""

    _facts: ProviderFacts
    _change: Change

    def _risk(self, change: Change) -> Risk:
        return self._facts.risk(change.address.type, change.before or change.after).value

    @property
    def contents(self) -> list[Change]:
        """What lies in a container that is destroyed, and goes with it."""
        return self._facts.contents(self._change) if self._change.destroys else []

    @property
    def container(self) -> str | None:
        change = self._change
        return self._facts.container(change.address.type, change.before).value if change.destroys else None

    @property
    def holds_data(self) -> bool:
        if self._risk(self._change) is Risk.HOLDS_DATA:
            return True
        return Risk.HOLDS_DATA in map(self._risk, self.contents)

    @property
    def is_unknown(self) -> bool:
        """Whether it destroys something of a type that we know nothing about."""
        return self._change.destroys and self._risk(self._change) is Risk.NOT_KNOWN and not self.holds_data

    @property
    def has_downtime(self) -> bool:
        change = self._change
        has_gap = change.action is Action.REPLACE and change.destroys and not change.create_first
        return has_gap and bool(self._facts.can_be_down(change.address.type, change.before))

    @property
    def colliding_name(self) -> AttrPath | None:
        """The fixed name that the new object is to take while the old one still has it."""
        change = self._change
        return self._facts.name_collision(change).value if change.create_first and change.destroys else None
