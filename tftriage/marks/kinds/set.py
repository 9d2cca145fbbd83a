"""`set:ADDRESS:PATH`: make the state hold the planned value."""

from collections.abc import Iterator

from msgspec.structs import replace

from tftriage.causes.rules.unread import may_be_masked
from tftriage.hcl.edits.splice import Unwritable
from tftriage.marks.builder import FixBuilder
from tftriage.marks.caution import Caution, CautionCode
from tftriage.marks.cleared_attributes import cleared_attribute
from tftriage.marks.kinds.base import AttributeMarkKind, CautionContext
from tftriage.marks.mark import Kind, Mark
from tftriage.marks.traits import MarkSubject, Remedy, SideEffect
from tftriage.model.change import LEAVING, Change
from tftriage.state.edits import StateEdit
from tftriage.values.path import AttrPath, path_text
from tftriage.values.plain import UNKNOWN, Blank, Plain, alike, holds, is_exact, leaves, lookup

# By `ClearedAttribute.lasts`.
_CLEARING = {True: CautionCode.CLEARING_LASTS, False: CautionCode.CLEARING_UNDONE, None: CautionCode.CLEARING_MAY_LAST}


class SetValue(AttributeMarkKind):
    """Writes a state edit. A secret value is left out of it, and read from the plan when the edit is made."""

    kind = Kind.SET
    remedy = Remedy.COVERS
    subject = MarkSubject.OBJECT
    side_effect = SideEffect.UNTRUE_STATE
    vacates_address = False
    spells_address = True
    helps_without_source = False

    def write(self, builder: FixBuilder, mark: Mark, note: str) -> None:
        address, path, secrets = mark.address, mark.path, builder.secrets
        stored, change = builder.required_object(address), builder.plan.changes.get(address)
        if change is None or change.action in LEAVING:
            raise Unwritable("the plan gives it no new value")
        builder.check_attribute(change, path)
        value, origin = lookup(change.after, path), stored.origin
        self._check_value(builder, origin, path, value)
        expected = [lookup(origin.before, path), builder.plan.stored(origin, path)]
        if secrets.hides(change, path, value) or any(secrets.hides(origin, path, old) for old in expected):
            builder.edit_state(StateEdit("set", "", path=path_text(path), from_plan=address.instance), stored)
        else:
            known = []
            for old in expected:
                if not isinstance(old, Blank) and old not in known:
                    known.append(old)
            builder.edit_state(StateEdit("set", "", path=path_text(path), expected=known, value=value), stored)
        # Where an API stands behind the object, the next refresh reads the real value back.
        cleared = cleared_attribute(builder.explanation, change, path)
        if builder.facts.of(address.type).state_only or (cleared and cleared.lasts):
            builder.put_object(address, replace(stored, edits=(*stored.edits, path), values=change))

    def _check_value(self, builder: FixBuilder, origin: Change, path: AttrPath, value: Plain) -> None:
        if holds(value, UNKNOWN):
            raise Unwritable(f"the planned value of {path_text(path)} is not known until apply")
        is_laid_out = builder.plan.capabilities.lays_out_strings and any("\n" in str(leaf) for _, leaf in leaves(value))
        is_guessed = origin.has_guessed_text and any(isinstance(leaf, str) for _, leaf in leaves(value))
        if is_laid_out or is_guessed or not is_exact(value) or may_be_masked(builder.plan, origin, path, value):
            raise Unwritable(f"plan text does not give {path_text(path)} exactly. Open the saved plan or its JSON")
        for depth, step in enumerate(path, 1):
            if isinstance(step, int) and lookup(origin.before, path[:depth]) is None:
                raise Unwritable(f"the state has no {path_text(path)}; set the list that holds it")

    def cautions(self, context: CautionContext) -> Iterator[Caution]:
        change, path, name = context.change, context.mark.path, context.attribute
        yield from context.if_useless()
        if cleared := cleared_attribute(context.explanation, change, path):
            yield Caution(_CLEARING[cleared.lasts], attribute=name, version=cleared.since)
        elif context.traces and alike(context.explanation.plan.stored(change, path), lookup(change.after, path)):
            yield Caution(CautionCode.ALREADY_STORED, attribute=name)
        elif not context.explanation.facts.of(change.address.type).state_only:
            yield Caution(CautionCode.REFRESH_UNDOES, attribute=name)
        elif context.traces:
            yield Caution(CautionCode.STATE_IS_UNTRUE, attribute=name)
