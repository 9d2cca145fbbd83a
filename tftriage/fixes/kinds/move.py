"""`move:ADDRESS:NEW`: keep the object under a new address."""

from collections.abc import Iterator

from tftriage.common.errors import TriageError
from tftriage.common.text import listing
from tftriage.fixes.draft import Draft
from tftriage.fixes.kinds.base import Costs, MarkKind
from tftriage.fixes.marks import Kind, Mark
from tftriage.hcl.edits.blocks import NewBlock
from tftriage.hcl.edits.splice import Unwritable
from tftriage.model.address import Address, parse_address
from tftriage.model.change import LEAVING, Action, Change
from tftriage.state.edits import StateEdit


class Move(MarkKind):
    kind = Kind.MOVE

    def parse(self, address: Address, argument: str) -> Mark:
        if not argument:
            raise TriageError(f"Write it as {self.kind}:ADDRESS:NEW-ADDRESS.")
        return Mark(self.kind, address, target=parse_address(argument))

    def write(self, draft: Draft, mark: Mark, note: str) -> None:
        source, target = mark.address, mark.target
        assert target
        stored = draft.required_object(source)
        if (source.mode, source.type) != (target.mode, target.type):
            raise Unwritable(f"{target} is of another type. Use reimport, or forget it and import the new address")
        if draft.object_at(target):
            raise Unwritable(f"{target} holds another object. Move or forget that one first")
        if self._block_can_move(draft, stored.origin, source, target):
            block = NewBlock("moved", target, (f"from = {source}", f"to   = {target}"), note)
            draft.add_block(block, takes=source, to=target)
            return
        if source.resource in draft.ordered_resources and not draft.identities.of(stored.origin).is_known:
            raise Unwritable("the plan does not identify the object, so the move cannot be checked. Give --state")
        # A pending `moved` block has yet to rename the resource in the state.
        place = draft.stored_at(stored).with_key(target.key) if source.resource == target.resource else target
        draft.edit_state(StateEdit("move", "", to=place.instance), stored, moves_to=place)
        draft.put_object(source, None)
        draft.put_object(target, stored)

    def _block_can_move(self, draft: Draft, origin: Change, source: Address, target: Address) -> bool:
        """The engine refuses a `moved` block whose source is still declared, and skips one whose target is occupied."""
        modules = [draft.config.module(place.block.calls) for place in (source, target)]
        is_local = not any(module and module.downloaded for module in modules)
        if not draft.accepts_blocks_of(1, 1 if is_local else 3) or origin.moved_from or origin.action not in LEAVING:
            return False
        if draft.ordered_resources & {source.resource, target.resource} or target not in draft.plan.changes:
            return False
        moves_every_instance = source.key is None and target.key is None
        if moves_every_instance and any(len(draft.plan.by_resource[each.resource]) > 1 for each in (source, target)):
            return False
        return bool(origin.reason) or draft.config.declaration(source.block) is None

    def cautions(self, costs: Costs) -> Iterator[str]:
        address, target, explanation = costs.change.address, costs.mark.target, costs.explanation
        assert target
        action = costs.prediction.action(target) if costs.fix.moved.get(target) is costs.change else None
        rename = explanation.renames.get(address)
        if action is Action.REPLACE:
            yield f"{address} does not fit {target}, and is replaced there. Is it the same object?"
        elif action is Action.DELETE:
            lost = ", with its data" if explanation.facts.of(address.type).holds_data else ""
            yield f"The object now at {address} is destroyed{lost}. To keep it unmanaged, forget it instead."
        elif rename and not rename.is_close:
            yield f"That {address} and {target} are one object is inferred. Compare them first."
        if shift := explanation.shifts.of(address):
            followers = explanation.shifts.followers(shift)
            left = [
                each for each in followers if each.series.at(next(iter(each.moves.values()))) not in costs.fix.moved
            ]
            if left:
                yield f"Half a fix: {listing([each.series.first.resource for each in left])} must move in step."
