"""Create first, under a free name; or destroy first."""

import re
from functools import partial

from tftriage.apply.forecast import ApplyForecast
from tftriage.common.caches import plan_cache
from tftriage.common.text import listing, quote
from tftriage.hcl.edits.splice import Unwritable
from tftriage.model.address import Address, BlockId, module_text
from tftriage.model.apply import Likelihood, Stop, StopKind
from tftriage.model.change import Action, Change
from tftriage.proceed.editing import BlockEditor
from tftriage.proceed.instructions import About
from tftriage.proceed.route import ConfigEdit, NoRoute, Route, RouteStep
from tftriage.proceed.routes.ranges import as_range, free_range
from tftriage.proceed.situation import Situation
from tftriage.providers.hazard_rules import NameRule
from tftriage.providers.tables import without_indexes
from tftriage.values.path import AttrPath
from tftriage.values.plain import lookup

_CREATE_FIRST = "create_before_destroy"
_NAME_STOPS = (StopKind.NAME_TAKEN, StopKind.NAME_HELD)
_ANY_NAME = NameRule(types=[])


def _with_ending(ending: str, expression: str | None) -> str:
    """An expression for a string, with plain text after it."""
    if expression and re.fullmatch(r'"[^"\n]*"', expression):
        return f'{expression[:-1]}{ending}"'
    return f'"${{{expression}}}{ending}"'


class FreeName:
    """Another name for a new object, which stays in the code."""

    def __init__(self, situation: Situation, change: Change, path: AttrPath) -> None:
        self._editor, self._dotted = BlockEditor(situation, change), without_indexes(path)
        self._rule = next(iter(situation.facts.hazards(change.address.type).names), _ANY_NAME)
        name = lookup(change.after, path)
        if not isinstance(name, str) or situation.trials.secrets.hides(change, path, name):
            raise Unwritable(f"its {self._dotted} is hidden, so no other can be made from it")
        if not self._editor.sets(self._dotted):
            raise Unwritable(f"its block does not set {self._dotted}")
        self._name, own_range = name, as_range(name)
        self._range = free_range(situation.plan, change, path, own_range) if own_range else ""
        self.is_generated = self._editor.is_alone and len(name + self._rule.separator) <= self._rule.longest_prefix
        shown = f"a {self._dotted} that starts with {name}" if self.is_generated else f"the {self._dotted} {self._next}"
        self.check = f"{change.address} now has {shown}. Tell whatever knows it by its old name outside this code."
        if self._range:
            self.check = (
                f"{change.address} now has {shown}, which no other in this state has. "
                f"Correct the firewalls and routes that name {name}."
            )

    @property
    def _next(self) -> str:
        if self._range:
            return self._range
        ending = f"{self._rule.separator}2"
        stem = self._name[: self._rule.longest - len(ending)].rstrip(self._rule.separator)
        return stem + ending if stem + ending != self._name else f"{stem}{self._rule.separator}3"

    @property
    def edit(self) -> ConfigEdit:
        editor, dotted = self._editor, self._dotted
        if self.is_generated:
            return editor.rewrite(dotted, partial(_with_ending, self._rule.separator), renamed=f"{dotted}_prefix")
        if editor.is_alone and self._next.startswith(self._name):
            return editor.rewrite(dotted, partial(_with_ending, self._next.removeprefix(self._name)))
        return editor.set(dotted, quote(self._next))


def _stops(forecast: ApplyForecast, address: Address, *kinds: StopKind) -> list[Stop]:
    hazards = forecast.hazards_of(forecast.plan.changes[address])
    return [hazard.stop for hazard in hazards if hazard.stop.kind in kinds]


def _blocked_name(situation: Situation, forecast: ApplyForecast, address: Address) -> AttrPath | None:
    """The name that a replacement keeps, while the old object or the service still has it.

    Some creates do not fail then, but take the old object over. The destroy that follows would leave nothing.
    """
    change = forecast.plan.changes[address]
    if (
        change.action is Action.REPLACE
        and change.create_first
        and (path := situation.facts.name_collision(change).value)
    ):
        return path
    stops = _stops(forecast, address, *_NAME_STOPS)
    return next((stop.attributes[0] for stop in stops if not stop.others and stop.likelihood is Likelihood.MUST), None)


def destroying_first(situation: Situation, change: Change) -> RouteStep | None:
    """None if something that depends on it makes it create first all the same, or still uses it then."""
    edit = BlockEditor(situation, change).set_lifecycle(_CREATE_FIRST, "false")
    trial = situation.trial([edit])
    if trial.plan.changes[change.address].create_first or _stops(trial, change.address, StopKind.IN_USE):
        return None
    return RouteStep(
        title=f"Replace {change.address}, and destroy it first",
        temporary=(edit,),
        by_hand=(
            About(change.address, "Choose a time at which {} may be missing. It is destroyed before it is made again."),
        ),
    )


@plan_cache(maxsize=16)
def _names_to_free(situation: Situation, block: BlockId) -> tuple[ConfigEdit, list[FreeName]]:
    """The edit that makes a block create first, with the names that then stand in the way.

    The setting spreads to what the block depends on, so each of those that is replaced needs a free name too.
    """
    edit = BlockEditor(situation, situation.plan.by_block[block][0]).set_lifecycle(_CREATE_FIRST, "true")
    trial, names = situation.trial([edit]), []
    for each in situation.plan.pending:
        if each.action is Action.REPLACE and not each.create_first and trial.plan.changes[each.address].create_first:
            path = _blocked_name(situation, trial, each.address)
            names += [FreeName(situation, each, path)] if path else []
    return edit, names


def _creating_first(situation: Situation, change: Change) -> RouteStep:
    edit, names = _names_to_free(situation, change.address.block)
    # With a fixed name, the setting would make the next replacement fail.
    may_stay = all(name.is_generated for name in names)
    return RouteStep(
        title=f"Replace {change.address}, and create it first" + ", under a free name" * bool(names),
        lasting=(*(name.edit for name in names), *[edit] * may_stay),
        temporary=() if may_stay else (edit,),
        checks=(About(change.address, "All that used {} works with the new one."), *(name.check for name in names)),
    )


def _renaming_the_call(situation: Situation, change: Change, path: AttrPath) -> Route:
    """A downloaded module makes its names from an input. Whatever else it names so is replaced as well."""
    editor, address, name = BlockEditor(situation, change), change.address, lookup(change.after, path)
    call = address.module[: len(editor.home) + 1]
    inputs = situation.wanted.evaluator.module(call)
    for argument in sorted(editor.at_home(situation.config).arguments):
        value = inputs.named("var", argument).plain
        if editor.selector().steps or not (
            value and isinstance(value, str) and isinstance(name, str) and value in name
        ):
            continue
        edit = editor.rewrite_call(argument, partial(_with_ending, "-2"))
        trial = situation.trial([edit])
        if _blocked_name(situation, trial, address):
            continue
        renamed = [
            each.address for each in trial.plan.pending if each.destroys and each.address.module[: len(call)] == call
        ]
        more = tuple(each for each in renamed if not situation.plan.changes[each].destroys)
        check = f"The {argument} of {module_text(call)} now ends in -2. Tell whatever knows the old names."
        step = RouteStep(title=f"Replace {address} under a free name", lasting=(edit,), checks=(check,))
        freed = [
            each for each in renamed if each not in more and not situation.risk(situation.plan.changes[each]).holds_data
        ]
        return Route(subjects=tuple(dict.fromkeys([address, *freed])), main=step, destroys=more)
    raise NoRoute(f"Its module is downloaded, and no input was found that gives it another {without_indexes(path)}.")


def reordered(situation: Situation, change: Change, *, is_name_freed: bool = False) -> Route | None:
    """What a replacement needs in its own apply. `is_name_freed` if an earlier stage lets the service drop the name."""
    if change.action is not Action.REPLACE:
        return None
    forecast, address = situation.forecast, change.address
    if not change.create_first and _stops(forecast, address, StopKind.IN_USE):
        return Route(subjects=(address,), main=_creating_first(situation, change))
    path = _blocked_name(situation, forecast, address)
    if path is None or (is_name_freed and not change.create_first and _stops(forecast, address, StopKind.NAME_HELD)):
        return None
    if BlockEditor(situation, change).is_downloaded:
        return _renaming_the_call(situation, change, path)
    step = destroying_first(situation, change) if change.create_first and change.destroys else None
    if step is None:
        name = FreeName(situation, change, path)
        step = RouteStep(title=f"Replace {address} under a free name", lasting=(name.edit,), checks=(name.check,))
    return Route(subjects=(address,), main=step)


def users_first(situation: Situation, change: Change) -> Route | None:
    """For an object that goes for good, while its users are only updated."""
    stops = _stops(situation.forecast, change.address, StopKind.IN_USE) if change.action is Action.DELETE else []
    users = [user for stop in stops for user in stop.others]
    if not users or change.address.deposed or any(situation.wanted.action(user) is Action.NOOP for user in users):
        return None
    leaving = RouteStep(
        title=f"Take the users off {change.address}",
        checks=(f"These no longer use {change.address}: {listing(users)}.",),
        going_back=(f"Let {listing(users)} refer to {change.address} again, and apply. It is still there.",),
    )
    gone = (About(change.address, "{} cannot be brought back. Its old code makes a new one."),)
    return Route(
        subjects=(change.address,),
        before=(leaving,),
        main=RouteStep(title=f"Destroy {change.address}", going_back=gone),
    )
