"""Trying marks out against one explained plan."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from tftriage.hcl.edits.splice import Unwritable
from tftriage.hcl.syntax import Expr
from tftriage.marks.builder import FixBuilder
from tftriage.marks.caution import Caution, CautionCode
from tftriage.marks.edits.own_patch import OWN_PATCH
from tftriage.marks.fix import Fix, MarkResult
from tftriage.marks.identities import Identities
from tftriage.marks.kinds.base import CautionContext
from tftriage.marks.kinds.table import kind_of
from tftriage.marks.leftovers import stranded, too_late_for_marks
from tftriage.marks.mark import Decision, Mark
from tftriage.marks.patchable import check_patchable
from tftriage.marks.secret_keys import check_arguments, check_spells_no_secret
from tftriage.marks.source_editor import Downloaded, SourceEditor
from tftriage.marks.traits import MarkSubject, Remedy
from tftriage.marks.wide_moves import instance_marks
from tftriage.masking.secrets import Secrets
from tftriage.model.address import Address
from tftriage.model.change import Action, Change
from tftriage.model.effect import Effect
from tftriage.origins.origins import Origins
from tftriage.planning.prediction import Prediction
from tftriage.values.value import Value


def _with_holds_refused(fix: Fix, refusal: str) -> Fix:
    steps = list(fix.steps)
    for position, step in enumerate(steps):
        if kind_of(step.decision.mark).remedy is Remedy.POSTPONES and not step.refusal:
            steps[position] = step._replace(refusal=refusal)
    return replace(fix, steps=tuple(steps))


class Trials:
    """Works marks out into a fix, predicts the plan that follows it, and says what it costs."""

    def __init__(self, origins: Origins, secrets: Secrets) -> None:
        self.origins, explanation = origins, origins.explanation
        self.explanation, self.plan, self.secrets = explanation, explanation.plan, secrets
        self.source = SourceEditor(origins, secrets)
        self._identities = Identities(self.plan, secrets)
        self._last_effects: tuple[Fix, list[Effect]] | None = None
        self._last_prediction: tuple[Fix, Prediction] | None = None

    def prepare(self) -> None:
        """Build ahead of time the indexes that the first mark would have to wait for."""
        for change in self.plan.pending[:1]:
            self.source.blocks_with_same_text(change.address.block)
        self.explanation.predict(self.explanation.scenario)
        if quick := self.explanation.predictor.quick:
            quick.prepare()

    def evaluate_at_root(self, expr: Expr) -> Value:
        return self.explanation.scenarios.recorded.evaluator.module(()).evaluate(expr)

    def change_at(self, address: Address) -> Change | None:
        """The change that an address names, also as before a pending move, or as a deposed object without its key."""
        if address in self.plan.changes:
            return self.plan.changes[address]
        if address.deposed:
            instances = self.plan.by_resource.get(address.resource, ())
            return next((change for change in instances if str(change.address) == str(address)), None)
        return self.plan.by_old_address.get(address)

    def instances_of(self, mark: Mark) -> list[Address]:
        """What a mark is on: its own address, or each object of a module or a resource that it moves."""
        return [each.address for each in instance_marks(self.plan, mark)]

    def _resolved(self, mark: Mark) -> Mark:
        """The mark with the address that the plan uses. One that edits a block may name just the resource."""
        change = self.change_at(mark.address)
        if change is None and mark.address.key is None and kind_of(mark).subject is MarkSubject.ARGUMENT:
            change = next(iter(self.plan.by_resource.get(mark.address, ())), None)
        return replace(mark, address=change.address) if change and change.address != mark.address else mark

    def work_out(self, decisions: list[Decision]) -> Fix:
        """Make the marks into a fix, in order. One that cannot be written becomes a step with a refusal."""
        marks = [self._resolved(decision.mark) for decision in decisions]
        vacating = [mark for mark in marks if kind_of(mark).vacates_address]
        forgotten = frozenset(mark.address for mark in vacating if kind_of(mark).remedy is Remedy.ABANDONS)
        builder = FixBuilder(self.origins, self.source, self.secrets, self._identities, vacating, forgotten)
        steps, done = [], set()
        for decision, mark in zip(decisions, marks, strict=True):
            if mark not in done or mark.target:  # a repeated move may take another object
                done.add(mark)
                steps.append(self._step(builder, decision, mark))
        return self._with_hold(builder.finished(steps), builder)

    def _with_hold(self, fix: Fix, builder: FixBuilder) -> Fix:
        """The fix with its holds. They apply to the plan that the other marks leave, and stand or fall together."""
        if not builder.held:
            return fix
        prediction = self.predict(fix)
        held = [
            each for each in builder.held if prediction.action(each) is not Action.NOOP or each in prediction.uncertain
        ]
        if not held:
            return fix
        imports = [block.near for block in builder.new_blocks if block.kind == "import"]
        from tftriage.marks.hold import HoldPlanner

        try:
            hold = HoldPlanner(fix.scenario.config, prediction, held, builder.moves_by_block, imports).hold()
            check_arguments(self.secrets, hold.arguments)
        except Unwritable as error:
            return _with_holds_refused(fix, str(error))
        return replace(fix, hold=hold)

    def _step(self, builder: FixBuilder, decision: Decision, mark: Mark) -> MarkResult:
        """Write one mark to the builder, and say what became of it."""
        config, blocks, state_edits = builder.config, len(builder.new_blocks), len(builder.state_edits)
        try:
            self._check_not_too_late(mark)
            self._check_address(builder, mark)
            check_spells_no_secret(self.secrets, self.plan, mark)
            kind_of(mark).write(builder, mark, self.secrets.scrub(decision.note))
            check_patchable(config, builder.config, self.explanation.scenario.variables)
        except Unwritable as error:
            builder.config = config
            if isinstance(error, Downloaded):
                builder.upstream = builder.upstream or error.upstream
            return MarkResult(decision, refusal=str(error), only_lacks_source=self._only_lacks_source(mark))
        edits_configuration = builder.config is not config or len(builder.new_blocks) > blocks
        return MarkResult(decision, edits_configuration, len(builder.state_edits) > state_edits)

    def _only_lacks_source(self, mark: Mark) -> bool:
        if self.source.config.has_source or not kind_of(mark).helps_without_source or self._is_too_late(mark):
            return False
        return mark.address in self.plan.changes

    @cached_property
    def _too_late(self) -> frozenset[Address]:
        return too_late_for_marks(self.origins)

    def _is_too_late(self, mark: Mark) -> bool:
        if not self._too_late or kind_of(mark).remedy is Remedy.ACCEPTS:
            return False
        # A person's own patch, or a mark on what the plan leaves alone, may reach any change.
        addresses = self.instances_of(mark)
        is_own_patch = mark.what.startswith(OWN_PATCH)
        is_unbounded = is_own_patch or any(each not in self.explanation.findings for each in addresses)
        return is_unbounded or not self._too_late.isdisjoint(addresses)

    def _check_not_too_late(self, mark: Mark) -> None:
        if self._is_too_late(mark):
            raise Unwritable(
                "the log shows that this plan is applied, wholly or in part. Plan again, and mark that plan"
            )

    def _check_address(self, builder: FixBuilder, mark: Mark) -> None:
        address = mark.address
        if kind_of(mark).names_many(builder, mark):
            return
        if address not in self.plan.changes and not builder.has_touched(address):
            others = self.plan.by_resource.get(address.resource, [])
            raise Unwritable("the plan has no such instance" + (f"; it has {others[0].address}" if others else ""))
        is_untouchable = address.deposed or address.mode != "managed" or (mark.target and mark.target.deposed)
        if is_untouchable and kind_of(mark).remedy is not Remedy.ACCEPTS:
            raise Unwritable("a deposed object or a data source can only be accepted")

    def predict(self, fix: Fix) -> Prediction:
        """The plan that follows a fix."""
        # Each mark of a fix asks for this, and finding it by its scenario takes as long as the fix is large.
        last = self._last_prediction
        if last is None or last[0] is not fix:
            last = self._last_prediction = fix, self._predict(fix)
        return last[1]

    def _predict(self, fix: Fix) -> Prediction:
        if fix.hold:
            return fix.hold.prediction
        scenario, state_edits = fix.scenario, fix.scenario.state.edits
        is_edited = scenario.config is not self.source.config or state_edits or scenario.imports or scenario.kept
        # With any mark, what an errored plan never reached is uncertain.
        if not is_edited and not (fix.steps and self.plan.errored) and not self.plan.preview:
            return Prediction(self.plan)
        return self.explanation.predict(scenario)

    def effects(self, fix: Fix) -> list[Effect]:
        """What a fix does in the other environments. Those that its moves and forgets leave exposed are among them."""
        last = self._last_effects
        if last is None or last[0] is not fix:
            marks = (step.decision.mark for step in fix.steps if not step.refusal)
            vacated = (each for mark in marks if kind_of(mark).vacates_address for each in self.instances_of(mark))
            findings = list(filter(None, map(self.explanation.findings.get, vacated)))
            saved = {(each.address.type, each.address.name) for each in findings}
            causes = {origin.file for each in findings for origin in self.origins.leading(each) if origin.edit}
            last = self._last_effects = fix, self.source.elsewhere.effects(fix.scenario.config, saved, causes)
        return last[1]

    def _cautions_elsewhere(self, fix: Fix) -> Iterator[Caution]:
        effects, reading = self.effects(fix), self.source.elsewhere.environments.reading
        if harmed := [each.environment for each in effects if each.may_harm]:
            file = next(name for name in sorted(fix.edited) if reading(name))
            yield Caution(CautionCode.SHARED_FILE, place=file).naming(harmed)
        unseen = [each.environment for each in effects if each.lacks_objects and fix.has_other_keys]
        if exposed := [each.environment for each in effects if each.still_destroys and each.environment not in unseen]:
            yield Caution(CautionCode.LEAVES_EXPOSED).naming(exposed)
        if unseen:
            yield Caution(CautionCode.MAY_LEAVE_EXPOSED).naming(unseen)

    def cautions_of(self, fix: Fix, mark: Mark) -> list[Caution]:
        """What one mark costs: what it hides, whom else it touches, and whether it lasts."""
        found: list[Caution] = []
        for each in instance_marks(self.plan, self._resolved(mark)):
            if change := self.plan.changes.get(each.address):
                context = CautionContext(self.origins, self.source, fix, self.predict(fix), each, change)
                found += kind_of(each).cautions(context)
        return [*self._cautions_elsewhere(fix), *found] if kind_of(mark).remedy.avoids_the_change else found

    def cautions(self, fix: Fix) -> list[Caution]:
        """What a whole fix costs: the cautions of each mark, and what its prediction leaves worse or in doubt."""
        prediction = self.predict(fix)
        predicted = (step.decision.mark for step in fix.steps if not step.refusal or step.only_lacks_source)
        found = [each for mark in predicted for each in self.cautions_of(fix, mark)]
        if needed := stranded(self.explanation.leftovers.in_use, fix, prediction):
            found.insert(0, Caution(CautionCode.DESTROYS_NEEDED_DEPOSED).naming(needed))
        if prediction.worsened:
            names = sorted(map(str, prediction.worsened))
            found.append(Caution(CautionCode.DISTURBS).naming(names))
        if self.plan.errored and any(step.edits_configuration or step.edits_state for step in fix.steps):
            found.append(Caution(CautionCode.PLAN_ERRORED))
        elif prediction.uncertain and fix.steps:
            names = sorted(map(str, prediction.uncertain))
            found.append(Caution(CautionCode.UNCERTAIN).naming(names))
        return list(dict.fromkeys(found))
