"""What is at stake when a change destroys its object."""

import msgspec

from tftriage.hcl.module import Declaration
from tftriage.model.change import LEAVING, Action, Change
from tftriage.providers.facts import ProviderFacts
from tftriage.providers.risk import Refill, Risk
from tftriage.values.path import AttrPath, overlap


class DestroyRisk(msgspec.Struct, frozen=True):
    """One change, put to the provider facts."""

    _facts: ProviderFacts
    _change: Change
    _declaration: Declaration | None = None  # tells whether a replacement gets its value from the configuration

    def _risk(self, change: Change) -> Risk:
        return self._facts.risk(change.address.type, change.before or change.after).value

    @property
    def leaving_setting(self) -> str:
        """The setting, if any, by which the provider leaves the object in place when it is told to destroy it."""
        return self._facts.leaving_setting(self._change) if self._change.destroys else ""

    @property
    def _is_gone(self) -> bool:
        return self._change.destroys and not self.leaving_setting

    @property
    def contents(self) -> list[Change]:
        """What lies in a container that is destroyed, and goes with it."""
        return self._facts.contents(self._change) if self._is_gone else []

    @property
    def contents_with_data(self) -> list[Change]:
        return [each for each in self.contents if self._risk(each) is Risk.HOLDS_DATA]

    @property
    def container(self) -> str | None:
        change = self._change
        return self._facts.container(change.address.type, change.before).value if self._is_gone else None

    @property
    def holds_data(self) -> bool:
        return self._holds_data(self._change.action)

    def would_lose_data(self, action: Action) -> bool:
        """Whether data is lost if a later plan replaces or deletes the object."""
        return self._holds_data(action) and not self._facts.leaving_setting(self._change)

    @property
    def would_be_unknown(self) -> bool:
        """Whether it is not known if such a plan loses data."""
        return self._risk(self._change) is Risk.NOT_KNOWN and not self._facts.leaving_setting(self._change)

    def _holds_data(self, action: Action) -> bool:
        if self._risk(self._change) is Risk.HOLDS_DATA:
            refill = self._facts.refill(self._change)
            return refill is None or action in LEAVING or not self._is_refilled(refill)
        return bool(self.contents_with_data)

    def _is_refilled(self, refill: Refill) -> bool:
        """Whether the configuration has the real value, and not a placeholder that someone overwrites by hand."""
        declaration, change = self._declaration, self._change
        arguments = declaration.arguments if declaration else frozenset()
        if not refill.is_given and not any(len(path) == 1 and path[0] in arguments for path in refill.paths):
            return False
        # A replacement is planned without ignore_changes, so its values tell what the new object gets.
        if change.action is Action.REPLACE and refill.is_same:
            return True
        if declaration and declaration.has_source:
            return not any(overlap(ignored, path) for ignored in declaration.ignored for path in refill.paths)
        is_forcing = any(overlap(forcing, path) for forcing in change.forcing for path in refill.paths)
        return change.action is not Action.REPLACE or is_forcing or refill.is_unknown

    @property
    def is_unknown(self) -> bool:
        """Whether it destroys something of a type that we know nothing about."""
        return self._change.destroys and self.would_be_unknown and not self.holds_data

    @property
    def has_downtime(self) -> bool:
        change = self._change
        has_gap = change.action is Action.REPLACE and not change.create_first and self._is_gone
        return has_gap and self.can_be_down

    @property
    def can_be_down(self) -> bool:
        return bool(self._facts.can_be_down(self._change.address.type, self._change.before))

    @property
    def colliding_name(self) -> AttrPath | None:
        """The fixed name that the new object is to take while the old one still has it."""
        change = self._change
        is_beside = change.action is Action.REPLACE and (change.create_first or bool(self.leaving_setting))
        return self._facts.name_collision(change).value if is_beside and change.destroys else None
