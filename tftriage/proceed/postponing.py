"""Keeping wanted destroys out of the stages that come before them, while every unrelated change goes ahead."""

from collections.abc import Iterable
from functools import partial

from tftriage.hcl.edits.splice import Unwritable
from tftriage.marks.edits.suggested import carried_over
from tftriage.marks.mark import Decision, Kind, Mark
from tftriage.model.address import Address
from tftriage.model.apply import ApplyStep, StepKind
from tftriage.model.change import Action, Change
from tftriage.proceed.editing import BlockEditor
from tftriage.proceed.route import ConfigEdit, NoRoute
from tftriage.proceed.situation import Situation
from tftriage.state.edits import StateEdit
from tftriage.values.path import AttrPath
from tftriage.values.plain import UNKNOWN, lookup, render


class Postponement:
    """Some destroys wait, and with them those of the objects that they still use.

    A replacement waits by `ignore_changes`, which writes no value and so suits every instance and environment. A
    downloaded module is given the old values. Failing that, the edit behind the change is reverted for the time being.
    """

    def __init__(self, situation: Situation, subjects: Iterable[Address]) -> None:
        self._situation = situation
        self._changes = self._with_upstream([situation.plan.changes[each] for each in subjects])
        self.addresses = {change.address for change in self._changes}
        self._blocks = {address.block for address in self.addresses}
        self._tainted = [change for change in self._changes if change.tainted and change.action is Action.REPLACE]

    def _with_upstream(self, subjects: list[Change]) -> list[Change]:
        situation = self._situation
        destroys = [ApplyStep(change.address, StepKind.DESTROY) for change in subjects if change.destroys]
        later = situation.forecast.order.after(destroys) if destroys else set()
        found = {step.address for step in (*destroys, *later) if step.kind is StepKind.DESTROY}
        for address in list(found):
            finding = situation.explanation.findings.get(address)
            while finding and finding.change.reason == "replace_by_triggers" and finding.follows not in found:
                finding = situation.explanation.findings.get(finding.follows) if finding.follows else None
                found.update([finding.address] if finding else [])
        return [change for change in situation.plan.pending if change.address in found]

    def may_lead_to(self, address: Address) -> bool:
        """Whether an instance depends on one that waits, so that its change may come only with that one's."""
        return not self._blocks.isdisjoint(self._situation.wanted.graph.resources_before(address.block))

    @property
    def state_edits(self) -> list[StateEdit]:
        """For the first stage. `replaces` brings those replacements back."""
        return [StateEdit("untaint", change.state_address.instance) for change in self._tainted]

    @property
    def replaces(self) -> list[Address]:
        """For the stage that ends the wait."""
        requested = [address for address in self._situation.plan.options.replace if address in self.addresses]
        return [*requested, *(change.address for change in self._tainted)]

    def edits(self) -> list[ConfigEdit]:
        """Raises NoRoute if a change cannot be made to wait."""
        direct: list[ConfigEdit] = []
        reverted = []
        for change in self._changes:
            editor = BlockEditor(self._situation, change)
            if change.action is not Action.DELETE and self._is_editable(editor):
                direct += map(editor.ignore, self._differing(change))
            elif change.action is Action.REPLACE and (pins := self._pins(editor, change)) is not None:
                direct += pins
            elif change.action is Action.DELETE or self._differing(change):
                reverted.append(change.address)
        return [self._revert(reverted), *direct] if reverted else direct

    def _pins(self, editor: BlockEditor, change: Change) -> list[ConfigEdit] | None:
        """The old values, given to a downloaded module's inputs. None if one that forces has no such input."""
        situation, found = self._situation, []
        for name in dict.fromkeys(str(each.path[0]) for each in situation.wanted.differences(change) if each.forces):
            old = lookup(change.before, (name,))
            if situation.trials.secrets.hides(change, (name,), old):
                return None
            try:
                pin = editor.set(name, render(None if old == "" else old, source=True))
                pin(situation.config)
                found.append(pin)
            except Unwritable:
                if lookup(change.after, (name,)) is not UNKNOWN:  # an unknown follows another object, which waits too
                    return None
        return found

    def _is_editable(self, editor: BlockEditor) -> bool:
        try:
            editor.declaration(self._situation.config)
        except Unwritable:
            return False
        return True

    def _differing(self, change: Change) -> list[AttrPath]:
        """Whole arguments, since a provider may refuse half of a change. But not a block that a stage may edit."""
        situation, kind = self._situation, change.address.type
        rules = situation.facts.hazards(kind)
        lifts = [name for rule in (*rules.refusals, *rules.uses, *rules.held_names) for name in rule.lift]
        lifts += [rule.snapshot_name for rule in rules.refusals]
        lifts += [name for rule in rules.restores for name in rule.prepare]
        edited_blocks = {name.partition(".")[0] for name in lifts if "." in name}
        paths: list[AttrPath] = []
        for difference in situation.wanted.differences(change):
            path, name = difference.path, str(difference.path[0])
            if name in edited_blocks:
                paths += [path] if difference.forces else []
            elif name not in lifts:
                shape = situation.facts.shape(kind, (name,))
                paths += [] if shape and shape.is_computed_only else [(name,)]
        return list(dict.fromkeys(paths))

    def _revert(self, addresses: list[Address]) -> ConfigEdit:
        trials = self._situation.trials
        if self._situation.is_half_way:
            raise NoRoute(
                f"{addresses[0]} must wait, which takes a revert. That cannot be worked out half-way. "
                "Go on with the stages of the first run."
            )
        fix = trials.work_out([Decision(Mark(Kind.REVERT, address)) for address in addresses])
        for step in fix.steps:
            if step.refusal:
                raise NoRoute(
                    f"{step.decision.mark.address} must wait for a stage, which takes its old code. "
                    f"That cannot be restored: {step.refusal}."
                )
        return partial(carried_over, dict(fix.edited), trials.source.config)
