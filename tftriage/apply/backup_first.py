"""A stop may be all that saves some data, so the way past it starts with a backup."""

from collections.abc import Sequence

from msgspec.structs import replace

from tftriage.apply.hazard import sentences
from tftriage.common.text import listing
from tftriage.model.address import Address
from tftriage.model.apply import Stop, StopKind
from tftriage.model.change import Change
from tftriage.providers.destroy_risk import DestroyRisk
from tftriage.providers.facts import ProviderFacts
from tftriage.providers.risk import Risk

_MOST_NAMED = 3
# Enough to tell that there are more than are named, though one of them is the stop's own object.
ENOUGH_OTHERS = _MOST_NAMED + 2


def _named(addresses: Sequence[Address]) -> str:
    if len(addresses) > _MOST_NAMED:
        return f"{', '.join(map(str, addresses[:_MOST_NAMED]))} and others"
    return listing(addresses)


def backup_of_object(facts: ProviderFacts, change: Change) -> str:
    """What to say of the data that the destroy of this object takes. Empty if there is known to be none."""
    risk = DestroyRisk(facts, change)
    if not change.destroys or risk.leaving_setting:
        return ""
    if inside := [each.address for each in risk.contents_with_data]:
        return f"A destroy loses any data in it, and that of {_named(inside)}. Back it all up first."
    # Even a value that the code gives again is lost until the new object is made, and that step may be what fails.
    if facts.risk(change.address.type, change.before).value is Risk.HOLDS_DATA:
        return "A destroy loses any data in it. Back it up first."
    if risk.is_unknown:
        return "tftriage does not know whether it holds data. If it does, back it up first."
    return ""


def with_backup_first(stop: Stop, of_object: str, others: Sequence[Address]) -> Stop:
    """`of_object` is from `backup_of_object`. `others` lose their data in the apply that gets past the stop."""
    if not stop.remedy:
        return stop
    if stop.kind is StopKind.NAME_TAKEN and stop.others:  # the way past it is a move, which keeps the data
        return stop
    of_others = ""
    if others := [each for each in others if each != stop.step.address]:
        of_others = f"The apply also destroys the data of {_named(others)}. Back that up before you go on."
    return replace(stop, remedy=sentences(of_object, of_others, stop.remedy))
