"""`pin:ADDRESS:PATH`: write the real value into the configuration."""

from collections.abc import Iterator

from msgspec.structs import replace

from tftriage.causes.explanation import Explanation
from tftriage.causes.finding import Cause, Finding, Trace
from tftriage.causes.rules.unread import may_be_masked
from tftriage.environments.others import OtherEnvironments
from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.hcl.edits.pin import Pin
from tftriage.hcl.edits.splice import Unwritable
from tftriage.marks.builder import FixBuilder
from tftriage.marks.caution import Caution, CautionCode
from tftriage.marks.edits.unit_inputs import UnitPin
from tftriage.marks.kinds.base import AttributeMarkKind, CautionContext
from tftriage.marks.mark import Kind, Mark
from tftriage.marks.patchable import encrypted_source
from tftriage.marks.source_editor import Downloaded, Texts
from tftriage.marks.traits import MarkSubject, Remedy, SideEffect
from tftriage.masking.secrets import Secrets
from tftriage.model.address import Address, key_condition
from tftriage.model.change import Change
from tftriage.planning.scenario import AssumedIgnore
from tftriage.planning.written import Written
from tftriage.values.path import AttrPath, covers, path_text
from tftriage.values.plain import Plain, assign, is_exact, leaves, lookup


def _unit_texts(
    explanation: Explanation,
    others: OtherEnvironments,
    secrets: Secrets,
    trace: Trace,
    config: Configuration,
    note: str,
) -> Texts:
    return UnitPin(explanation, others, secrets, explanation.findings[trace.owner], trace).texts(config, note) or {}


class PinValue(AttributeMarkKind):
    """Writes at a unit's inputs, a module's call or the block itself, to reach as few other instances as it can."""

    kind = Kind.PIN
    remedy = Remedy.COVERS
    subject = MarkSubject.VALUE
    side_effect = SideEffect.FIXED_VALUE
    vacates_address = False
    spells_address = True
    helps_without_source = True

    def write(self, builder: FixBuilder, mark: Mark, note: str) -> None:
        """Only the parts that differ are written, so the rest keeps following its expressions."""
        change, finding = builder.change(mark.address), builder.explanation.findings.get(mark.address)
        if not builder.config.has_source and lookup(change.before, mark.path) != lookup(change.after, mark.path):
            # It cannot be written, but it can still be foreseen.
            builder.kept.add(AssumedIgnore(mark.address, mark.path))
        if change.before is None:
            raise Unwritable("it does not exist yet, so it has no value to pin")
        builder.check_attribute(change, mark.path)
        traces = [trace for trace in finding.traces if covers(mark.path, trace.path)] if finding else []
        values = {trace.path: trace.difference.before for trace in traces}
        values = values or {mark.path: lookup(change.before, mark.path)}
        for path, value in values.items():
            self._check_value(builder, change, path, value)
        config = builder.config
        for path, value in values.items():
            trace = next((each for each in traces if each.path == path), None)
            if finding and trace and (in_unit := self._pinned_in_unit(builder, config, finding, trace, note)):
                config = in_unit
                builder.pinned_alone.add(change.address)
                continue
            try:
                config = self._pinned(builder, config, change, path, value, note)
            except Downloaded:
                edit = builder.source.edits.at_input(finding, trace) if finding and trace else None
                if edit is None:
                    raise
                config = builder.source.with_edit(config, edit, builder.explanation.config)
                builder.pinned_alone.add(change.address)
        builder.config = config

    def _pinned_in_unit(
        self, builder: FixBuilder, config: Configuration, finding: Finding, trace: Trace, note: str
    ) -> Configuration | None:
        """The configuration with the value kept through a Terragrunt unit's inputs. None if they cannot keep it."""
        if not config.layout.gives_variables:
            return None
        around = builder.explanation, builder.source.elsewhere.environments, builder.secrets
        edited = builder.source.edited(config, _unit_texts, *around, trace, config, note)
        if edited is config and not UnitPin(*around, finding, trace).is_kept_in(config):
            return None
        return edited

    def _check_value(self, builder: FixBuilder, change: Change, path: AttrPath, value: Plain) -> None:
        if builder.secrets.hides(change, path, value) or any(covers(each, path) for each in change.values.sensitive):
            raise Unwritable(f"{path_text(path)} is a secret, and a secret is never written into the configuration")
        if builder.secrets.scrub_path(path) != path:
            raise Unwritable(f"a key of {path[0]} is a secret, and a secret is never written into the configuration")
        if file := encrypted_source(builder.explanation, change, path):
            raise Unwritable(f"{path_text(path)} comes from {file}, which is encrypted. Edit that file by hand")
        if not is_exact(value):
            raise Unwritable(f"the plan text does not show all of {path_text(path)}. Give the state with --state")
        if may_be_masked(builder.plan, change, path, value):
            raise Unwritable(f"a part of {path_text(path)} looks masked in the plan text. Open the saved plan")
        stored = builder.plan.state.objects.get(change.state_address) if builder.plan.state else None
        is_confirmed = stored is not None and lookup(stored.attributes, path) == value
        if change.has_guessed_text and not is_confirmed and any(isinstance(leaf, str) for _, leaf in leaves(value)):
            raise Unwritable(f"the text is damaged, so {path_text(path)} may not be exact. Open the saved plan")

    def _pinned(
        self, builder: FixBuilder, config: Configuration, change: Change, path: AttrPath, value: Plain, note: str
    ) -> Configuration:
        """The configuration with the value written in the instance's block, or else at its module's call."""
        address, source = change.address, builder.source
        declaration, held = source.declaration(config, address), source.values_held(address.block, path)
        is_same_everywhere = source.holds_one_value(address.block, path)
        condition = key_condition(address.key) if len(held.get(address.module, ())) > 1 else ""
        written = source.written(config, change, path)
        argument = change.before.get(path[0])
        if lookup(argument, written.path[1:]) != value:  # the source may number its blocks differently from the plan
            argument = assign(argument, written.path[1:], value)
        takes_blocks = path[0] not in builder.facts.of(address.type).dynamic
        pin = Pin(written.path, argument, condition, note, legacy=builder.plan.engine.legacy, takes_blocks=takes_blocks)
        module = config.module(address.block.calls)
        belongs_at_caller = not condition and (not is_same_everywhere or (module is not None and module.downloaded))
        if belongs_at_caller and (at_caller := self._pinned_at_caller(builder, config, address, pin, written)):
            builder.pinned_alone.add(address)
            return at_caller
        if condition:
            builder.pinned_alone.add(address)
        # A constant is the same for every unit, so its own line is the place to fix it.
        is_computed = isinstance(written.node, s.Expr) and bool(written.node.free_names)
        if is_computed or config.is_downloaded(declaration.written[0].file.name):
            config, declaration = source.overridden(config, address, str(path[0])) or (config, declaration)
        config = source.block_edited(config, address, Pin.write, pin, declaration)
        builder.imposes_a_value |= not condition and not is_same_everywhere
        return config

    def _pinned_at_caller(
        self, builder: FixBuilder, config: Configuration, address: Address, pin: Pin, written: Written
    ) -> Configuration | None:
        """Where the value is simply `var.x`, write it at the module's call."""
        steps = s.traversal(written.node) if isinstance(written.node, s.Expr) else None
        caller = config.module(address.block.calls[:-1]) if address.module else None
        if not steps or len(steps) != 2 or steps[0] != "var" or caller is None or caller.downloaded:
            return None
        (name, key), variable = address.module[-1], str(steps[1])
        call = caller.calls[name]
        is_passed = variable in call.body.attributes
        if not call.has_source or (key is not None and not is_passed):
            return None
        path = (variable, *pin.path[written.depth :]) if is_passed else (variable,)
        values = lookup(pin.values, pin.path[1 : written.depth])
        condition = "" if key is None else key_condition(key)
        at_call = replace(pin, path=path, values=values, condition=condition, takes_blocks=False)
        return builder.source.edited(config, Pin.write, at_call, call)

    def cautions(self, context: CautionContext) -> Iterator[Caution]:
        name, finding = context.attribute, context.finding
        yield from context.if_useless()
        yield from context.of_leaving_another_unit()
        if context.has_own(Cause.MIGRATION):
            yield Caution(CautionCode.HALF_OF_MOVED_VALUE, attribute=name)
        elif any(trace.trail for trace in context.traces):
            yield Caution(CautionCode.BECOMES_LITERAL, attribute=name)
        elif finding and context.has_own(Cause.CONFIG) and not finding.recurring and not finding.verdict.may_be_no_edit:
            yield Caution(CautionCode.REVERTS_CHANGE, attribute=name)
            marks = (context.mark, *(step.decision.mark for step in context.fix.steps))
            pinned = [mark.path for mark in marks if mark.kind is Kind.PIN]
            edited = [trace.path for trace in finding.traces if trace.is_own and trace.difference.is_set]
            if rest := [path_text(path) for path in edited if not any(covers(each, path) for each in pinned)]:
                yield Caution(CautionCode.OTHER_CHANGE_STAYS, attribute=name).naming(rest)
        elif context.has_own(Cause.DRIFT):
            yield Caution(CautionCode.ADOPTS_DRIFT, attribute=name)
        yield from context.of_keeping_the_old_value()
        if context.change.address not in context.fix.pinned_alone or context.prediction.worsened:
            yield from context.of_editing_the_block()
