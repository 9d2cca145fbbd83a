"""One thing that stands in the way of a step, and what would lift it."""

from collections.abc import Mapping

import msgspec

from tftriage.model.apply import Stop
from tftriage.providers.hazard_rules import Setting


class Hazard(msgspec.Struct, frozen=True):
    """A step may have several. `stop.others` are the objects that are in its way."""

    stop: Stop
    # By dotted attribute, the values that lift it. For a destroy or a held name, an earlier apply must have set them.
    lift: Mapping[str, Setting] = {}
    snapshot_name: str = ""  # the attribute that lifts it when it is given any free name, and keeps the data


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def steps_in(dotted: str) -> tuple[str, ...]:
    """The steps of an attribute as a rule names it."""
    return tuple(dotted.split("."))
