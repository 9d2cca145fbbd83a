"""Import what exists: an object that a create ran into, or one that the code now declares as another type."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from tftriage.causes.finding import Cause
from tftriage.common.caches import plan_cache
from tftriage.common.text import listing, quote
from tftriage.environments.others import Listing
from tftriage.hcl.edits.blocks import NewBlock, add_blocks, removed_block
from tftriage.hcl.edits.splice import Unwritable
from tftriage.marks.import_ids import id_under_new_type
from tftriage.model.address import Address
from tftriage.model.apply import ApplyStep, StepKind, StopKind
from tftriage.model.change import Action, Change
from tftriage.proceed.editing import BlockEditor
from tftriage.proceed.instructions import About, Sentences
from tftriage.proceed.route import ConfigEdit, NoRoute, Route, RouteStep
from tftriage.proceed.routes.failure import asks_for_the_same, last_failure
from tftriage.proceed.routes.import_ids import guessed_id, id_of_namesake
from tftriage.proceed.situation import Situation
from tftriage.providers.errors import id_in_error
from tftriage.providers.successors import predecessors, successor_rules
from tftriage.state.edits import StateEdit


def import_block(address: Address, import_id: str) -> NewBlock:
    return NewBlock("import", address, (f"to = {address}", f"id = {quote(import_id)}"))


def check_importable(situation: Situation, kind: str) -> None:
    if not situation.facts.of(kind).importable:
        raise NoRoute(f"{kind} cannot be imported.")
    if not situation.plan.engine.at_least(1, 5):
        raise NoRoute("It must be imported, and this engine has no import block. Use its import command by hand.")


def forgetting(situation: Situation, changes: list[Change], title: str) -> RouteStep:
    """A `removed` block takes all of a resource, in every state of its root module. Less takes a state edit."""
    plan, engine, leaving = situation.plan, situation.plan.engine, set(changes)
    siblings = situation.trials.source.elsewhere.environments.of_own_root
    may_use_blocks = (
        engine.name and engine.at_least(1, 7) and all(each.listing is Listing.POSSIBLE for each in siblings)
    )
    blocks, state_edits = [], []
    for block in dict.fromkeys(change.address.block for change in changes):
        every = plan.by_block[block]
        is_whole = all(each in leaving and not each.moved_from for each in every)
        if may_use_blocks and is_whole and situation.config.declaration(block) is None:
            blocks.append(removed_block(every[0].address, engine))
        else:
            state_edits += [StateEdit("forget", each.state_address.instance) for each in every if each in leaving]
    edits = (partial(add_blocks, blocks=blocks),) if blocks else ()
    return RouteStep(title=title, temporary=edits, state_edits=tuple(state_edits))


def _guard(situation: Situation, change: Change) -> tuple[ConfigEdit, ...]:
    """No plan has shown yet whether the object fits its block. If it does not, this fails the plan."""
    if not any(each.destroys for each in situation.plan.by_block[change.address.block]):
        editor = BlockEditor(situation, change)
        with suppress(Unwritable):
            if not editor.is_shared:
                return (editor.set_lifecycle("prevent_destroy", "true"),)
    return ()


def _importing(situation: Situation, ids: dict[Change, str]) -> RouteStep:
    blocks = [import_block(change.address, import_id) for change, import_id in ids.items()]
    one_of_each_block = {change.address.block: change for change in ids}.values()
    guards = (edit for change in one_of_each_block for edit in _guard(situation, change))
    names = listing([change.address for change in ids])
    return RouteStep(
        title=f"Import {names}",
        temporary=(partial(add_blocks, blocks=blocks), *guards),
        by_hand=("Read this stage's plan. It may update what it imports, but must not replace it.",),
        going_back=(f"Take {names} out of the state with `state rm`. That destroys nothing.",),
    )


def import_what_exists(situation: Situation, change: Change) -> Route | None:
    """For a create that the last apply failed at, because its object was there already."""
    failure, step = last_failure(situation), ApplyStep(change.address, StepKind.CREATE)
    if failure is None or change.action is not Action.CREATE:
        return None
    if not any(stop.step == step and stop.kind is StopKind.EXISTS_UNMANAGED for stop in failure.outcome.stops):
        return None
    if not asks_for_the_same(situation, change) or change in _succeeded(situation):
        return None
    check_importable(situation, change.address.type)
    logged = (id_in_error(error.text) for error in failure.errors_of(step))
    sure_id = id_of_namesake(situation, change) or next(filter(None, logged), None)
    import_id = sure_id or guessed_id(situation, change)
    if import_id is None or situation.trials.secrets.is_in(import_id):
        raise NoRoute("Neither the plan nor the log gives its import id.")
    by_hand: list[Sentences] = [
        f"Check that {import_id} is meant to be {change.address}, and that no other state manages it. "
        "This stage gives it the settings of your code."
    ]
    if not sure_id:
        by_hand.append(
            About(
                change.address, "Its name is taken for its import id. If the plan refuses that, correct the id of {}."
            )
        )
    main = RouteStep(title=f"Import {change.address}", by_hand=tuple(by_hand))
    return Route(subjects=(change.address,), main=main.joined(_importing(situation, {change: import_id})))


def _leaving(situation: Situation) -> Iterable[Change]:
    return (each for each in situation.plan.pending if each.action is Action.DELETE and not each.address.deposed)


def _predecessors(situation: Situation, new: Change) -> Iterator[tuple[Change, str | None]]:
    """The leaving objects of another type that are this very one, each with its import id."""
    facts, secrets = situation.facts, situation.trials.secrets
    for old, _ in predecessors(facts, new, _leaving(situation)):
        yield old, id_under_new_type(facts, secrets, old, new)
    finding = situation.explanation.findings.get(new.address)
    partner = situation.plan.changes.get(finding.partner) if finding and finding.partner else None
    if finding and finding.cause is Cause.RENAMED and partner and partner.address.type != new.address.type:
        has_rule = successor_rules(facts, partner.address.type, new.address.type)
        if partner.action is Action.DELETE and not has_rule:
            yield partner, id_under_new_type(facts, secrets, partner, new)


@plan_cache(maxsize=1)
def _succeeded(situation: Situation) -> dict[Change, tuple[Change, str | None]]:
    """For each create that is an old object under a new type, that object and its import id."""
    creates = (each for each in situation.plan.pending if each.action is Action.CREATE)
    return {new: found for new in creates if (found := next(_predecessors(situation, new), None))}


def _destroying_first(old: Change, new: Change) -> Route:
    step = RouteStep(
        title=f"Destroy {old.address}, and create it as {new.address.type}",
        by_hand=(
            f"The state has no id by which {new.address} could be imported, and its create fails while "
            f"{old.address} exists. First apply with -target for the latter. It is then missing until this stage.",
        ),
    )
    return Route(subjects=(new.address,), main=step)


def change_the_type(situation: Situation, change: Change) -> Route | None:
    """The destroy and the create would race for one real object. It is forgotten and imported in one apply instead.

    One route takes all such objects, so that one `removed` block can forget a whole resource.
    """
    succeeded = _succeeded(situation)
    if change not in succeeded:
        return None
    check_importable(situation, change.address.type)
    if succeeded[change][1] is None:
        return _destroying_first(succeeded[change][0], change)
    ids = {
        new: each for new, (_, each) in succeeded.items() if each and situation.facts.of(new.address.type).importable
    }
    old = list(dict.fromkeys(succeeded[new][0] for new in ids))
    title = f"Forget {listing([each.address for each in old], 1)}, to import as another type"
    main = forgetting(situation, old, title).joined(_importing(situation, ids))
    return Route(subjects=tuple(each.address for each in (*old, *ids)), main=main)
