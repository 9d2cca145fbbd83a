"""Where marks are tried out against one explanation."""

from dataclasses import replace

from tftriage.causes.explanation import Explanation
from tftriage.fixes.config_marks import ConfigMarks, Downloaded
from tftriage.fixes.effects import Pinned
from tftriage.fixes.marks import Decision, Kind
from tftriage.fixes.prediction import Prediction, predict
from tftriage.fixes.remedy import Remedy, Step
from tftriage.fixes.state_marks import Identities, StateMarks
from tftriage.hcl.edits.blocks import add_blocks
from tftriage.hcl.edits.splice import Unwritable
from tftriage.masking.secrets import Secrets
from tftriage.model.address import Address
from tftriage.model.change import Change

_MOST_PREDICTIONS = 64


class Workbench:
    def __init__(self, explanation: Explanation, secrets: Secrets) -> None:
        self.explanation, self.plan, self.secrets = explanation, explanation.plan, secrets
        config = explanation.config
        # A patch must fit the files as they are now, not a saved plan's copy of them.
        self.config = replace(config, archived={}) if config.archived and config.root else config
        self.config_marks = ConfigMarks(explanation, secrets)
        self._identities = Identities(self.plan, secrets)
        self._predictions: dict[object, Prediction] = {}

    def prepare(self) -> None:
        """Build ahead of time the indexes that the first mark would have to wait for."""
        for change in self.plan.pending[:1]:
            self.config_marks.sharing(change.address.block)
            self.explanation.tracer.references.attributes_read(change.address.block)

    def change_at(self, address: Address) -> Change | None:
        """A deposed object may be named without its key."""
        if address.deposed and address not in self.plan.changes:
            return next(
                (c for c in self.plan.by_resource.get(address.resource, ()) if str(c.address) == str(address)), None
            )
        return self.plan.changes.get(address)

    def work_out(self, decisions: list[Decision]) -> Remedy:
        remedy = Remedy(self.config)
        state_marks = StateMarks(self.explanation, self.secrets, self._identities, remedy, decisions)
        done = set()
        for decision in decisions:
            step, edits = Step(decision), len(remedy.state_edits)
            source = (remedy.config, len(remedy.new_blocks))
            if decision.mark in done and decision.mark.kind is not Kind.MOVE:
                continue
            done.add(decision.mark)
            try:
                self._write(replace(decision, note=self.secrets.scrub(decision.note)), remedy, state_marks)
            except Unwritable as error:
                step.refusal = str(error)
                remedy.upstream |= error.texts if isinstance(error, Downloaded) else {}
            forms = {
                "configuration": source != (remedy.config, len(remedy.new_blocks)),
                "state": len(remedy.state_edits) > edits,
            }
            step.written_as = " and ".join(form for form, used in forms.items() if used)
            remedy.steps.append(step)
        if remedy.new_blocks:
            remedy.config = remedy.config.with_edits(add_blocks(remedy.config, remedy.new_blocks))
        return remedy

    def _write(self, decision: Decision, remedy: Remedy, state_marks: StateMarks) -> None:
        mark, effects = decision.mark, remedy.effects
        change = self.change_at(mark.address)
        if change is None and mark.address not in effects.occupants:
            instances = self.plan.by_resource.get(mark.address.resource, [])
            if not instances or mark.address.key is not None or mark.kind not in (Kind.IGNORE, Kind.INDEX):
                raise Unwritable(
                    "the plan has no such instance" + (f"; it has {instances[0].address}" if instances else "")
                )
            change = instances[0]  # these marks edit the block, so its address will do
        if mark.kind is Kind.ACCEPT:
            return
        if mark.address.deposed or mark.address.mode != "managed" or (mark.target and mark.target.deposed):
            raise Unwritable("a deposed object or a data source can only be accepted")
        if mark.kind not in (Kind.IGNORE, Kind.PIN, Kind.INDEX):
            getattr(state_marks, mark.kind)(decision)
            return
        if change is None:
            raise Unwritable("the configuration does not declare it")
        if not self.config.has_source:  # it cannot be written, but what it would do can still be foreseen
            if mark.kind is Kind.IGNORE:
                effects.ignored.add((change.address.block, mark.path))
            elif mark.kind is Kind.PIN:
                effects.pinned.add(Pinned(change.address.block, mark.path, change.address))
        remedy.config = getattr(self.config_marks, mark.kind)(remedy.config, effects, change, decision)

    def predict(self, remedy: Remedy) -> Prediction:
        key = remedy.effects.key
        prediction = self._predictions.pop(key, None) or predict(self.explanation, remedy.effects)
        self._predictions[key] = prediction
        if len(self._predictions) > _MOST_PREDICTIONS:
            del self._predictions[next(iter(self._predictions))]
        return prediction
