"""`hold:ADDRESS`: leave this change out of the next apply."""

from collections.abc import Iterator

from tftriage.common.text import listing
from tftriage.fixes.draft import Draft
from tftriage.fixes.kinds.base import Costs, MarkKind
from tftriage.fixes.marks import Kind, Mark
from tftriage.hcl.edits.splice import Unwritable


class Hold(MarkKind):
    """It edits nothing. `fixes/holding.py` works out all holds together, once the other marks have had their effect."""

    kind = Kind.HOLD

    def write(self, draft: Draft, mark: Mark, note: str) -> None:
        if mark.address not in draft.explanation.findings and not draft.has_touched(mark.address):
            raise Unwritable("the plan does not change it")
        draft.held.append(mark.address)

    def cautions(self, costs: Costs) -> Iterator[str]:
        holding = costs.fix.holding
        if holding is None or costs.mark.address not in holding.held:
            yield f"With the other marks {costs.mark.address} no longer changes, so there is nothing to hold."
            return
        yield "A hold only postpones: any plan without its arguments has the held changes again."
        if holding.undermined:
            names = listing(holding.undermined)
            yield f"What is held back still uses {names}, which this apply destroys. Consider holding that too."
        if holding.lacks_source:
            yield "Without all the source, some dependencies are not known. Check that the new plan leaves it out."
