"""Following one difference back to the changing instances that it comes from."""

from functools import cached_property

from tftriage.causes.evaluation.arguments import Arguments, agrees
from tftriage.causes.evaluation.evaluator import Evaluator
from tftriage.causes.evaluation.frame import Scope
from tftriage.causes.evaluation.trail import Hop, Source, Trail, Via, flagged, has, merge, sources
from tftriage.causes.evaluation.val import Seq, Val
from tftriage.causes.evaluation.world import PriorWorld, World
from tftriage.causes.finding import Driver, Settle
from tftriage.causes.lookalikes import Lookalikes
from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.hcl.parser import parse_template
from tftriage.hcl.references import References, expressions_in
from tftriage.model.address import Address, BlockId, call_names
from tftriage.model.change import Action, Change
from tftriage.model.plan import Form, Plan
from tftriage.providers.catalogue import Catalogue
from tftriage.values.plain import CONCEALED_NEW, OPAQUE, UNKNOWN, holds

_MOST_TO_TRY_ALONE = 24
# Each trial world may evaluate every splat afresh, so their number shrinks as the plan grows.
_TRIAL_BUDGET = 200_000


def _same(one: Val, other: Val) -> bool:
    return not one.blank and not other.blank and one.plain == other.plain


def _volatile_call(trail: Trail | None) -> s.Node | None:
    while trail and not (isinstance(trail, Hop) and trail.step.kind == Via.VOLATILE):
        trail = next((part for part in trail.parts if part.flags & Via.VOLATILE), None)
    return trail.step.node if isinstance(trail, Hop) else None


class Tracer:
    def __init__(self, plan: Plan, config: Configuration, catalogue: Catalogue) -> None:
        self.plan, self.config, self._catalogue = plan, config, catalogue
        self.references = References(config)
        self.world = World(plan)
        self.world.is_reread = self._is_reread
        self.planned = Evaluator(config, self.world)
        self.prior = Evaluator(config, PriorWorld(self.world))
        self.lookalikes = Lookalikes(plan)
        self._alone: dict[Address, Evaluator] = {}
        self._reread: dict[Address, bool] = {}
        self._sources: dict[Trail, frozenset[Address]] = {}

    def _is_reread(self, change: Change) -> bool:
        def compute() -> bool:
            return any(has(val.deep, Via.SOURCE) for val, _ in Arguments(self.planned, change.address).everything())

        declaration = self.config.declaration(change.address.block)
        return bool(declaration and declaration.has_source) and self.planned.memo.get(
            self._reread, change.address, compute, False
        )

    @cached_property
    def changing(self) -> dict[BlockId, list[Change]]:
        found: dict[BlockId, list[Change]] = {}
        for change in self.plan.changes.values():
            if change.action is not Action.NOOP:
                found.setdefault(change.address.block, []).append(change)
        return found

    def trace(self, change: Change, driver: Driver, arguments: Arguments) -> None:
        """Fill in what the driver follows, and whether it is a change of its own as well."""
        if driver.node is None:
            if driver.is_set is None or (holds(driver.diff.after, UNKNOWN) and driver.forces):
                self._infer(change, driver, self._printed_expression(change, driver), hidden=True)
            return
        val = arguments.at(driver.path, change.after).val
        trail = val.deep
        driver.volatile = _volatile_call(trail)
        driver.whole_list = isinstance(val.data, Seq) and len(val.data.items) > 1
        driver.unknown_map = val.data is UNKNOWN and isinstance(driver.diff.before, dict)
        if has(trail, Via.UNSEEN):
            self._infer(change, driver, trail, hidden=True)
        elif has(trail, Via.SOURCE):
            self._confirm(change, driver, val)
        elif not isinstance(driver.node, s.Literal):
            self._look_again(change, driver, val)

    def _earlier(self, change: Change, driver: Driver, evaluator: Evaluator) -> Val:
        return Arguments(evaluator, change.address).at(driver.path, change.before).val

    def _confirm(self, change: Change, driver: Driver, val: Val) -> None:
        earlier = self._earlier(change, driver, self.prior)
        if _same(val, earlier):
            return
        if val.blank is UNKNOWN and not holds(driver.diff.after):
            driver.doubt = Settle.VERIFY  # the engine knew more than we could work out
            if not has(val.deep, Via.KNOWN):
                return
        driver.trail = self._narrow(change, driver, val.deep, earlier)
        if driver.trail:
            self._weigh_own_part(change, driver, earlier)

    def _narrow(self, change: Change, driver: Driver, trail: Trail | None, earlier: Val) -> Trail | None:
        """Where the evaluation leaves a choice, let each source change alone and see whether the value follows."""
        if not has(trail, Via.GUESS | Via.DOUBT | Via.KNOWN):
            return trail
        suspects = sources(trail, _MOST_TO_TRY_ALONE)
        if len(suspects) > 1:
            affordable = (len(self._alone) + len(suspects)) * len(self.plan.changes) <= _TRIAL_BUDGET
            if len(suspects) <= _MOST_TO_TRY_ALONE and (affordable or all(each in self._alone for each in suspects)):
                alone = merge(self._effect_of(each, change, driver, earlier) for each in suspects)
                driver.doubt = driver.doubt or (None if alone else Settle.VERIFY)  # they matter only together
                trail = alone or trail
            elif has(trail, Via.DOUBT):
                driver.doubt = Settle.VERIFY
        if has(trail, Via.GUESS) and (len(sources(trail, 1)) > 1 or not holds(driver.diff.after, UNKNOWN)):
            driver.doubt = Settle.VERIFY
        return trail

    def _effect_of(self, suspect: Address, change: Change, driver: Driver, earlier: Val) -> Trail | None:
        if suspect not in self._alone:
            self._alone[suspect] = Evaluator(self.config, PriorWorld(self.world, only=suspect))
        val = self._earlier(change, driver, self._alone[suspect])
        if _same(val, earlier):
            return None
        if has(val.deep, Via.SOURCE):
            return flagged(val.deep, Via.GUESS) if val.blank is OPAQUE and has(val.deep, Via.KNOWN) else val.deep
        return None if val.blank and earlier.blank else Source(suspect)

    def _weigh_own_part(self, change: Change, driver: Driver, earlier: Val) -> None:
        held = agrees(earlier, driver.diff.before)
        driver.is_stale = held is False and self._has_deposed_source(driver.trail)
        held = True if driver.is_stale else held
        driver.own = held is False or driver.volatile is not None
        # Plan text does not record variables, so the values that we assumed may have taken another branch.
        assumed = self.plan.form is not Form.JSON and held is not True and self._reads_root_variable(change, driver)
        respelled = held is False and not self._catalogue.of(change.address.type).state_only
        untested = held is None and not holds(driver.diff.after) and not holds(driver.diff.before)
        if assumed or respelled or untested:
            driver.doubt = driver.doubt or (Settle.SAVED_PLAN if assumed else Settle.VERIFY)

    @cached_property
    def _with_deposed(self) -> set[Address]:
        return {address._replace(deposed=None) for address in self.plan.changes if address.deposed}

    def _has_deposed_source(self, trail: Trail | None) -> bool:
        return bool(self._with_deposed) and not self._with_deposed.isdisjoint(self._all_sources(trail))

    def mentions(self, driver: Driver) -> set[BlockId]:
        """Everything that the driver's expression refers to, directly or not."""
        node, calls = driver.node, call_names(driver.owner.module)
        expressions = (
            [node] if isinstance(node, s.Expr) else list(expressions_in(node)) if isinstance(node, s.Block) else []
        )
        declaration = self.config.declaration(driver.owner.block)
        if declaration and any("each" in expr.free_names for expr in expressions):
            expressions += filter(None, [declaration.body.value("for_each")])
        return {mention.target for expr in expressions for mention in self.references.reached(calls, expr)}

    def _reads_root_variable(self, change: Change, driver: Driver) -> bool:
        return any(target.mode == "var" and not target.calls for target in self.mentions(driver))

    def _look_again(self, change: Change, driver: Driver, val: Val) -> None:
        """No trail, yet a value can depend on what is absent: `try(x[0].id, "")` once x is gone."""
        blocks = [block for block in self.mentions(driver) if block in self.changing]
        is_unexplained = holds(driver.diff.after, UNKNOWN) and driver.volatile is None
        if not blocks and not is_unexplained:
            return
        earlier = self._earlier(change, driver, self.prior)
        if not is_unexplained and (val.blank or earlier.blank or _same(val, earlier)):
            return
        suspects = merge(Source(each.address) for block in sorted(blocks) for each in self._near(change, block))
        if is_unexplained:
            self._infer(change, driver, suspects, hidden=False)
        else:
            driver.trail = self._narrow(change, driver, flagged(suspects, Via.DOUBT), earlier)
            self._weigh_own_part(change, driver, earlier)

    def _near(self, reader: Change, block: BlockId) -> list[Change]:
        if block.calls != call_names(reader.address.module):
            return self.changing[block][: _MOST_TO_TRY_ALONE + 1]
        changes = self.plan.by_resource.get(Address(reader.address.module, *block[1:]), [])
        return [change for change in changes if change.action is not Action.NOOP][: _MOST_TO_TRY_ALONE + 1]

    def _printed_expression(self, change: Change, driver: Driver) -> Trail | None:
        text = (change.expressions or {}).get(driver.path)
        try:
            expr = parse_template(s.SourceFile("", text)) if text else None
        except s.SyntaxProblem:
            return None
        scope = Scope(self.planned.frame(change.address.module), key=change.address.key)
        return self.planned.value(expr, scope).deep if expr else None

    def _all_sources(self, trail: Trail | None) -> frozenset[Address]:
        """Cached part by part: many readers share a large part."""
        while trail and len(trail.parts) == 1:
            trail = trail.parts[0]
        if trail and trail not in self._sources:
            self._sources[trail] = frozenset(sources(trail))
        return self._sources[trail] if trail else frozenset()

    def _infer(self, change: Change, driver: Driver, mentioned: Trail | None, *, hidden: bool) -> None:
        """Without source to evaluate, the plan's references name suspects and the values choose among them."""
        suspects = self._all_sources(mentioned)
        is_pending = holds(driver.diff.after, UNKNOWN, CONCEALED_NEW)
        if driver.diff.before is None and not suspects and not is_pending:
            return
        trail = self.lookalikes.origin(change.address, driver.diff, suspects) if suspects else None
        if trail is None and is_pending:
            if suspects and change.expressions:
                trail = mentioned
            elif suspects:
                trail = self.lookalikes.origin(change.address, driver.diff, None) or self._likeliest(change, suspects)
            else:
                trail = self.lookalikes.origin(change.address, driver.diff, None) or self._deferred_near(change, driver)
        if trail:
            driver.trail, driver.own = trail, False
        if trail or is_pending or suspects:
            driver.doubt = Settle.SOURCE if hidden else Settle.VERIFY

    def _likeliest(self, change: Change, suspects: frozenset[Address]) -> Trail | None:
        if len(suspects) > _MOST_TO_TRY_ALONE**2:
            return Source(next(iter(suspects)))
        peers = [each for each in suspects if each.key is not None and each.key == change.address.key]
        return merge(Source(each) for each in sorted(peers or suspects, key=str))

    def _deferred_near(self, change: Change, driver: Driver) -> Trail | None:
        """A forcing value that turns unknown must come from somewhere: a data source put off in the same module."""
        if not driver.forces or not holds(driver.diff.after, UNKNOWN) or driver.is_set is not None:
            return None
        return merge(Source(each.address) for each in self._deferred.get(change.address.module, ()))

    @cached_property
    def _deferred(self) -> dict[object, list[Change]]:
        found: dict[object, list[Change]] = {}
        for change in self.plan.changes.values():
            if change.action is Action.READ:
                found.setdefault(change.address.module, []).append(change)
        return found
