"""`reinstate:ADDRESS[:KEY]`: make a deposed object current again."""

from collections.abc import Iterator

from tftriage.common.text import listing
from tftriage.hcl.edits.splice import Unwritable
from tftriage.marks.builder import FixBuilder
from tftriage.marks.caution import Caution, CautionCode
from tftriage.marks.kinds.base import CautionContext, MarkKind
from tftriage.marks.mark import Kind, Mark
from tftriage.marks.traits import MarkSubject, Remedy, SideEffect
from tftriage.model.address import Address
from tftriage.model.change import Action, Change
from tftriage.model.plan import Plan
from tftriage.providers.destroy_risk import DestroyRisk
from tftriage.providers.facts import ProviderFacts
from tftriage.state.edits import StateEdit
from tftriage.state.identity import Identity
from tftriage.values.plain import lookup


def deposed_at(plan: Plan, address: Address) -> list[Change]:
    """The deposed objects of an instance."""
    changes = plan.by_resource.get(address.resource, ())
    return [each for each in changes if each.address.deposed and each.address.current == address]


def reinstating(plan: Plan, deposed: Address) -> Mark:
    """The mark for a deposed object. It has the key only where the instance has several."""
    has_several = len(deposed_at(plan, deposed.current)) > 1
    key = deposed.deposed if has_several else None
    return Mark(Kind.REINSTATE, deposed.current, what=key or "")


def may_hold_data(facts: ProviderFacts, change: Change) -> bool:
    risk = DestroyRisk(facts, change)
    return risk.would_lose_data(Action.DELETE) or risk.would_be_unknown


class Reinstate(MarkKind):
    """Writes a state edit by which the two objects of a half-done replacement change places.

    A newer object that may hold data is forgotten instead, since something may have written to it.
    """

    kind = Kind.REINSTATE
    remedy = Remedy.REPAIRS
    subject = MarkSubject.OBJECT
    side_effect = SideEffect.NONE
    vacates_address = True
    spells_address = True
    helps_without_source = False

    def parse(self, address: Address, argument: str) -> Mark:
        key = address.deposed if address.deposed != "deposed" else None
        return Mark(self.kind, address.current, what=argument or key or "")

    def write(self, builder: FixBuilder, mark: Mark, note: str) -> None:
        deposed = self._chosen(builder.plan, mark)
        if builder.has_touched(mark.address):
            raise Unwritable("an earlier mark has edited that instance. Make this one first")
        old, new = builder.required_object(deposed.address), builder.object_at(mark.address)
        if deposed.moved_from or (new and new.origin.moved_from):
            raise Unwritable("a moved block for it is pending. Take that out, and plan again")
        displaced = self._told_apart(builder, deposed, new.origin) if new else None
        if not builder.identities.of(deposed).is_known:
            raise Unwritable("the plan does not tell which object the deposed one is. Open the saved plan")
        is_left = new is not None and may_hold_data(builder.facts, new.origin)
        key = deposed.address.deposed or ""
        edit = StateEdit("reinstate", "", deposed=key, displaces=displaced, forgets_displaced=is_left)
        builder.edit_state(edit, old, moves_to=mark.address)
        builder.put_object(mark.address, old)
        builder.put_object(deposed.address, None if is_left else new)
        if new:
            builder.note_stored_at(new, deposed.address)

    def _chosen(self, plan: Plan, mark: Mark) -> Change:
        found = [each for each in deposed_at(plan, mark.address) if mark.what in ("", each.address.deposed)]
        if not found:
            raise Unwritable("it has no deposed object" + (" with that key" if mark.what else ""))
        if len(found) > 1:
            keys = listing([str(each.address.deposed) for each in found])
            raise Unwritable(f"it has the deposed objects {keys}. Write it as {self.kind}:ADDRESS:KEY")
        if plan.engine.legacy or found[0].address.deposed == "deposed":
            raise Unwritable("the plan does not give the deposed object's key")
        return found[0]

    def _told_apart(self, builder: FixBuilder, deposed: Change, current: Change) -> Identity:
        """The current object's identity. If the two are one real object, to destroy either would destroy both."""
        identity, identifier = builder.identities.of(current), lookup(deposed.before, ("id",))
        has_same_id = identifier is not None and identifier == lookup(current.before, ("id",))
        if has_same_id or not identity.is_known or builder.identities.of(deposed).fits(current.before or {}):
            raise Unwritable("the plan does not show that the deposed object and the current one are two")
        return identity

    def cautions(self, context: CautionContext) -> Iterator[Caution]:
        change = context.change
        if change.action is not Action.CREATE:
            if may_hold_data(context.explanation.facts, change):
                yield Caution(CautionCode.NEWER_OBJECT_LEFT, address=change.address)
            else:
                yield Caution(CautionCode.NEWER_OBJECT_DESTROYED)
        if context.action in (Action.REPLACE, Action.DELETE):
            yield Caution(CautionCode.REINSTATED_DOES_NOT_FIT, address=change.address)
