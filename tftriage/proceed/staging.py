"""From a plan to its stages: find the routes, merge them, and predict and judge each stage on top of the one before."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from tftriage.hcl.config import Configuration
from tftriage.hcl.edits.scaffolding import with_scaffolding
from tftriage.hcl.edits.splice import Unwritable
from tftriage.marks.fix import Fix
from tftriage.marks.trials import Trials
from tftriage.model.address import Address, parse_address
from tftriage.model.change import Action, Change
from tftriage.model.options import PlanOptions
from tftriage.planning.edited import edited_files
from tftriage.planning.objects import Objects
from tftriage.planning.predictor import Predictor
from tftriage.planning.scenario import Scenario
from tftriage.proceed.instructions import Instruction, Sentences, gathered
from tftriage.proceed.judging import StageJudge
from tftriage.proceed.merging import StageDraft, main_position, merged
from tftriage.proceed.postponing import Postponement
from tftriage.proceed.resuming import wanted_config
from tftriage.proceed.route import ConfigEdit, Handover, NoRoute, Route, RouteStep
from tftriage.proceed.routes.earlier_backups import is_backup
from tftriage.proceed.routes.failure import past_the_failure
from tftriage.proceed.routes.keep_data import backed_up
from tftriage.proceed.routes.table import FINDERS
from tftriage.proceed.situation import Situation
from tftriage.proceed.stage import Obstacle, ObstacleKind, Procedure, Stage
from tftriage.state.edits import StateEdit

_AS_IT_IS = RouteStep(title="Apply the plan as it is")
_IN_PLACE = RouteStep(
    title="Finish the stage that is in the code already",
    by_hand=("Do what that stage's README asks for first, if you have not.",),
)
_CLEAN_UP = RouteStep(
    title="Take the temporary edits out",
    going_back=("There is nothing to go back from: this stage leaves the code as you asked for it.",),
)
_EMPTY_PLAN = "Before you apply this stage's patch, make a plan. It must show no changes."
_MOST_TITLES = 3


def find_procedure(trials: Trials, lose: Collection[Address], given: Sequence[Route] = ()) -> Procedure:
    """`given` are routes that take more than this plan to find, such as another unit or the log of an apply."""
    try:
        _check_input(trials)
        return _Stager(trials, lose, given).procedure()
    except NoRoute as error:
        reason = str(error)
    except Unwritable as error:
        reason = f"A stage cannot be written: {error}."
    return Procedure(obstacles=(Obstacle(ObstacleKind.NO_ROUTE, None, reason),))


def _check_input(trials: Trials) -> None:
    """Raises NoRoute unless we see all that a stage could touch."""
    plan = trials.plan
    if trials.source.config.root is None:
        raise NoRoute("Stages are edits of the configuration. Give its folder with --config.")
    if plan.applied:
        raise NoRoute("This plan has been applied already. Plan again, and give this log with --previous.")
    if plan.errored:
        raise NoRoute("The plan stopped at an error, so it omits what came after. Fix that, and plan again.")
    if not plan.capabilities.has_exact_values or plan.gaps or plan.options.scope_arguments:
        raise NoRoute("Stages need a whole plan with all values. Give a saved plan or its JSON, with no -target.")
    if plan.options.is_destroy or plan.options.is_refresh_only:
        raise NoRoute("Stages lead to what the configuration asks for. Plan without -destroy and -refresh-only.")


def _all(groups: Iterable[Iterable[Sentences]]) -> tuple[Instruction, ...]:
    return gathered(each for group in groups for each in group)


def _title(steps: list[RouteStep]) -> str:
    first, *others = dict.fromkeys(step.title for step in steps)
    shown = [first, *(title[0].lower() + title[1:] for title in others[: _MOST_TITLES - 1])]
    more = len(others) + 1 - len(shown)
    return "; ".join([*shown, f"and {more:,} more"] if more else shown)


class _Stager:
    """Makes the stages one after the other. `_now` has the objects, and `_code` the files, as the last leaves them."""

    def __init__(self, trials: Trials, lose: Collection[Address], given: Sequence[Route]) -> None:
        self._trials, self._lose, self._given = trials, lose, given
        self._now, self._code = trials.explanation.scenarios, trials.source.config
        self._wanted = wanted_config(self._code, self._now.recorded.scenario.variables.files)
        self._stages: list[Stage] = []
        self._why: dict[Address, str] = {}
        self._spent: list[str] = []  # the files of other root modules that the next stage deletes

    def procedure(self) -> Procedure:
        lost: dict[Address, None] = {}
        for obstacles, judge in self._attempts():
            if obstacles:
                return Procedure(obstacles=tuple({each.address: each for each in obstacles}.values()))
            lost |= judge.lost
        return Procedure(tuple(self._stages), lost=tuple(lost))

    def _attempts(self) -> Iterator[tuple[list[Obstacle], StageJudge]]:
        """Adds each stage in turn, and gives what speaks against it."""
        situation = Situation(self._trials, self._now, self._wanted, self._lose)
        if situation.is_half_way and self._is_stage_pending():
            judge = StageJudge(situation, backed_up(situation), (), {})
            stage = self._add([_IN_PLACE], self._code, [], self._trials.plan.options.replace)
            yield list(judge.obstacles(stage, ())), judge
            situation = Situation(self._trials, self._now, self._wanted, self._lose)
        routes = list(self._routes(situation))
        if not routes and not situation.is_half_way and not situation.plan.pending:
            return
        kept = {address for route in routes for address in route.keeps}
        judge = StageJudge(situation, kept, [address for route in routes for address in route.destroys], self._why)
        subjects = [address for route in routes if route.before for address in route.subjects]
        waiting = Postponement(situation, subjects)
        for handover in filter(None, (route.handover for route in routes)):
            self._add_handover(handover)
        for stage, is_early in self._stages_of(situation, routes, waiting):
            yield list(judge.obstacles(stage, waiting.addresses if is_early else ())), judge

    def _is_stage_pending(self) -> bool:
        """A backup that is made never counts: the next stage stops managing it, whatever the provider makes of it."""
        pending = self._trials.plan.pending
        if any(change.importing or change.moved_from for change in self._trials.plan.changes.values()):
            return True
        return any(each.action is Action.CREATE or each.tainted or not is_backup(each.address) for each in pending)

    def _routes(self, situation: Situation) -> Iterator[Route]:
        yield from self._given
        routed = {address for route in self._given for address in route.subjects}
        for change in situation.plan.pending:
            if change.address not in routed and (route := self._route_for(situation, change)):
                routed.update(route.subjects)
                yield route
        if route := past_the_failure(situation, routed, self._why):
            yield route

    def _route_for(self, situation: Situation, change: Change) -> Route | None:
        for find in FINDERS:
            try:
                if route := find(situation, change):
                    steps = (*route.before, route.main, *route.after)
                    if change.action is not Action.DELETE:  # a block that is gone comes back only while it waits
                        for step in steps:
                            situation.edited(situation.config, (*step.lasting, *step.temporary))
                    return route
            except NoRoute as error:
                self._why.setdefault(change.address, str(error))
            except Unwritable as error:
                self._why.setdefault(change.address, f"The way through cannot be written: {error}.")
        return None

    def _stages_of(
        self, situation: Situation, routes: list[Route], waiting: Postponement
    ) -> Iterator[tuple[Stage, bool]]:
        """Each with whether it comes before the main stage."""
        lasting, main = situation.config, main_position(routes)
        postponing = waiting.edits()
        for position, draft in enumerate(merged(routes, waiting)):
            lasting = situation.edited(lasting, (edit for step in draft.steps for edit in step.lasting))
            config = _scaffolded(situation, lasting, [*(postponing if position < main else ()), *draft.temporary])
            state_edits = [edit for step in draft.steps for edit in step.state_edits]
            replaces = [address for step in draft.steps for address in step.replaces]
            if position == 0:
                state_edits += waiting.state_edits
                replaces += [each for each in situation.plan.options.replace if each not in waiting.addresses]
            if position == main:
                replaces += waiting.replaces
            yield self._add(self._steps(situation, draft), config, state_edits, replaces), position < main

    def _steps(self, situation: Situation, draft: StageDraft) -> list[RouteStep]:
        if draft.steps:
            return draft.steps
        return [_CLEAN_UP if self._stages or situation.is_half_way else _AS_IT_IS]

    def _add_handover(self, handover: Handover) -> None:
        """Its plan is limited to the imports, since we have not seen what else that root would do."""
        start, step = self._code, handover.step
        self._spent.append(handover.file)
        if not handover.imports:
            return
        self._code = start.with_edits({handover.file: handover.text})
        options = PlanOptions(targets=tuple(each.instance for each in handover.imports))
        scenario = replace(self._now.recorded.scenario, options=options)
        edited = {} if start.read(handover.file) == handover.text else {handover.file: handover.text}
        stage = Stage(
            title=step.title,
            start=start,
            fix=_fix(scenario, edited),
            planned=handover.planned,
            uncertain={},
            by_hand=gathered(step.by_hand),
            checks=gathered(step.checks),
            going_back=gathered(step.going_back),
            handover=handover,
        )
        self._stages.append(stage)

    def _add(
        self, steps: list[RouteStep], config: Configuration, state_edits: list[StateEdit], replaces: Iterable[Address]
    ) -> Stage:
        now, start = self._now, self._code
        options = PlanOptions(replace=tuple(dict.fromkeys(replaces)))
        state = _edited_state(now.recorded.scenario.state, state_edits)
        scenario = replace(now.recorded.scenario, config=config, options=options, state=state)
        real = Objects(self._trials.plan)
        objects = [real.at(parse_address(edit.address)) for edit in state_edits]
        texts = {name: config.read(name) for name in edited_files(start, config)} | dict.fromkeys(self._spent)
        edited = {name: text for name, text in texts.items() if text != start.read(name)}
        fix = _fix(scenario, edited, state_edits, [stored.origin for stored in objects if stored])
        follows_own = bool(self._stages) and self._stages[-1].handover is None
        self._spent = []
        stage = Stage(
            title=_title(steps),
            start=start,
            fix=fix,
            planned=now.plan(scenario),
            uncertain=dict(Predictor(now).by_planning(scenario).uncertain),
            ready=_all([[_EMPTY_PLAN] * follows_own, *(step.ready for step in steps)]) if self._stages else (),
            by_hand=_all(step.by_hand for step in steps),
            checks=_all(step.checks for step in steps),
            going_back=_all(step.going_back for step in steps),
        )
        self._stages.append(stage)
        self._now, self._code = stage.planned.apply(), config
        return stage


def _fix(
    scenario: Scenario,
    edited: Mapping[str, str | None],
    state_edits: Sequence[StateEdit] = (),
    edited_objects: Sequence[Change] = (),
) -> Fix:
    return Fix(
        scenario=scenario,
        steps=(),
        edited=edited,
        state_edits=tuple(state_edits),
        edited_objects=tuple(edited_objects),
        moved={},
        pinned_alone=frozenset(),
        imposes_a_value=False,
        reimported=frozenset(),
        upstream=None,
    )


def _scaffolded(situation: Situation, lasting: Configuration, edits: list[ConfigEdit]) -> Configuration:
    temporary = situation.edited(lasting, edits)
    texts = {}
    for name in edited_files(lasting, temporary):
        old, new = lasting.read(name) or "", temporary.read(name) or ""
        if old != new:
            texts[name] = with_scaffolding(name, old, new)
    return lasting.with_edits(texts) if texts else lasting


def _edited_state(state: Objects, edits: list[StateEdit]) -> Objects:
    for edit in edits:
        address = parse_address(edit.address)
        stored = state.at(address)
        if stored is None or edit.kind == "set":
            raise NoRoute(f"A stage cannot {edit}, since its effect cannot be predicted.")
        changed = {address: replace(stored, tainted=False) if edit.kind == "untaint" else None}
        if edit.to:
            changed[parse_address(edit.to)] = stored
        state = Objects(state.plan, {**state.edits, **changed})
    return state
