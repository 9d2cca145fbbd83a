"""What a route asks of the stages. It says nothing of safety: every stage is predicted and judged afterwards."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

import msgspec

from tftriage.common.errors import TriageError
from tftriage.hcl.config import Configuration
from tftriage.model.address import Address
from tftriage.planning.scenarios import Scenarios
from tftriage.proceed.instructions import Sentences
from tftriage.state.edits import StateEdit

# From the configuration so far to the new text of each file that changes. It may raise Unwritable.
ConfigEdit: TypeAlias = Callable[[Configuration], Mapping[str, str | None]]


class NoRoute(TriageError):
    """A route is meant for this change, and cannot be taken. The message says why, in whole sentences."""


class RouteStep(msgspec.Struct, frozen=True, kw_only=True):
    """One route's part in one stage. Its sentences are whole, and not masked yet."""

    title: str  # an order without a full stop, such as "Take a snapshot of aws_db_instance.main"
    lasting: tuple[ConfigEdit, ...] = ()  # they stay in all later stages
    temporary: tuple[ConfigEdit, ...] = ()  # they are marked as such, and the next stage takes them out
    # Each `address` is where the state has the object by then, and it must be one of the real plan's.
    state_edits: tuple[StateEdit, ...] = ()
    replaces: tuple[Address, ...] = ()  # by -replace
    ready: tuple[Sentences, ...] = ()  # how to see that the route's step before is applied, besides an empty plan
    by_hand: tuple[Sentences, ...] = ()  # what must be done first
    checks: tuple[Sentences, ...] = ()  # what to look at afterwards, and what no plan can prove
    going_back: tuple[Sentences, ...] = ()  # once it is applied

    def joined(self, other: "RouteStep | None") -> "RouteStep":
        """Both in one stage, under this one's title."""
        if other is None:
            return self
        fields = (name for name in self.__struct_fields__ if name != "title")
        return RouteStep(title=self.title, **{name: getattr(self, name) + getattr(other, name) for name in fields})


class Handover(NamedTuple):
    """A stage in another root module or unit, which imports objects before this one lets them go."""

    root: str  # relative to ours
    file: str  # it holds the import blocks, until our next stage deletes it
    text: str
    imports: tuple[Address, ...]  # as that root calls them. Empty if its state is seen to have them all
    planned: Scenarios  # of that root, with no change
    launcher: tuple[str, ...]  # the words that run its engine, if it is a unit
    step: RouteStep


class Route(msgspec.Struct, frozen=True, kw_only=True):
    """The way through for some of the wanted changes. The `main` steps of all routes with a `before` share a stage."""

    subjects: tuple[Address, ...]  # no other route is sought for these
    before: tuple[RouteStep, ...] = ()  # the subjects are not destroyed until these are applied
    main: RouteStep
    after: tuple[RouteStep, ...] = ()
    handover: Handover | None = None
    keeps: tuple[Address, ...] = ()  # their data is in a backup or in another object by the time they are destroyed
    destroys: tuple[Address, ...] = ()  # what it may destroy besides what the wanted plan does
