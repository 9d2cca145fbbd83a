"""Side by side: add the new object, move its users over, and only then let the old one go."""

from functools import partial

from tftriage.causes.finding import Cause, Finding
from tftriage.common.text import listing
from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.hcl.edits.blocks import add_blocks, moved_block
from tftriage.hcl.edits.splice import Splice, Unwritable, spliced
from tftriage.marks.edits.suggested import carried_over
from tftriage.model.address import Address
from tftriage.model.apply import StopKind
from tftriage.model.change import Action, Change
from tftriage.origins.edits import Edit, reverted_texts
from tftriage.proceed.editing import BlockEditor
from tftriage.proceed.instructions import About
from tftriage.proceed.route import ConfigEdit, NoRoute, Route, RouteStep
from tftriage.proceed.situation import Situation
from tftriage.state.edits import StateEdit
from tftriage.values.plain import holds, lookup

_NAME_STOPS = (StopKind.NAME_TAKEN, StopKind.NAME_HELD)


def _edits_behind(situation: Situation, finding: Finding) -> list[Edit]:
    origins = situation.trials.origins.leading(finding)
    return [origin.edit for origin in origins if origin.edit and origin.is_own_text and not origin.is_guess]


def _keeping_old_code(situation: Situation, edits: list[Edit]) -> ConfigEdit | None:
    """Puts back what the edits took out, and leaves what they added."""
    removals = [piece for edit in edits for piece in edit.pieces if piece.after is None]
    config = situation.trials.source.config
    return partial(carried_over, reverted_texts(config, removals), config) if removals else None


def _removing(address: Address, successors: str) -> RouteStep:
    return RouteStep(
        title=f"Destroy {address}",
        by_hand=(About(address, f"Move all that runs on {{}}, or uses it, to {successors}."),),
        going_back=(About(address, "{} cannot be brought back. Its old code makes a new one."),),
    )


def add_before_removing(situation: Situation, change: Change) -> Route | None:
    """For something that serves, and whose successor is at another address. Nothing orders those two steps."""
    finding, kind = situation.explanation.findings.get(change.address), change.address.type
    if change.action is not Action.DELETE or change.address.deposed:
        return None
    if not situation.facts.can_be_down(kind, change.before).value or situation.risk(change).holds_data:
        return None
    if finding is None:  # only the temporary edits of an earlier stage keep it
        return Route(subjects=(change.address,), main=_removing(change.address, "its successor"))
    if situation.is_half_way:
        return None
    edits = _edits_behind(situation, finding)
    origins = situation.trials.origins
    reached = [each.change for origin in origins.leading(finding) for each in origins.reached[origin]]
    reached += [situation.plan.changes[finding.partner]] if finding.cause is Cause.RENAMED and finding.partner else []
    new = list(dict.fromkeys(each for each in reached if each.action is Action.CREATE and each.address.type == kind))
    keeping = _keeping_old_code(situation, edits) if new else None
    if keeping is None:
        return None
    trial = situation.trial([keeping])
    both = trial.plan.changes
    if both[change.address].destroys or any(each.address not in both for each in new):
        return None
    if any(hazard.stop.kind in _NAME_STOPS for each in new for hazard in trial.hazards_of(both[each.address])):
        return None
    spared = [each.address for each in situation.plan.pending if each.destroys and not both[each.address].destroys]
    successors = listing([each.address for each in new])
    adding = RouteStep(
        title=f"Add {successors}, and keep the old one",
        temporary=(keeping,),
        checks=(f"{successors} is healthy.",),
        going_back=(f"Take the code of {successors} out, and apply. {change.address} is as it was.",),
    )
    return Route(subjects=tuple(spared), main=adding, after=(_removing(change.address, successors),))


def _copy_of(block: s.Block, name: str) -> list[str]:
    """The block's lines under another name. `self` aside, a block cannot refer to itself."""
    heading = f'resource "{block.labels[0]}" "{name}" '
    return spliced(block.text, [Splice(0, block.opening - block.start, heading)]).splitlines()


def _has_other_name(situation: Situation, change: Change) -> bool:
    """Whether both objects are known to be able to exist at once."""
    path = situation.facts.unique_name(change.address.type, change.after).value
    return path is None or (
        situation.facts.name_collision(change).value is None and isinstance(lookup(change.after, path), str)
    )


class _Twin:
    """A replaced object that holds data, and its successor, which is made under another address for a time."""

    def __init__(self, situation: Situation, change: Change) -> None:
        self._situation, self._change, self._editor = situation, change, BlockEditor(situation, change)
        self._address = address = change.address
        self._new = Address(address.module, *address.resource_key[:2], f"{address.name}_new")

    def _check(self) -> None:
        situation, change = self._situation, self._change
        if not _has_other_name(situation, change):
            raise NoRoute("A new object cannot be made beside it, since both would have one name.")
        declaration = self._editor.declaration(situation.config)
        is_single = self._editor.is_alone and self._address.key is None and len(declaration.written) == 1
        if not is_single or declaration.written[0].file.is_json or not situation.plan.engine.at_least(1, 1):
            raise Unwritable("a second object beside it needs a plain block that has no other instance")
        if situation.config.declaration(self._new.block):
            raise Unwritable(f"{self._new} is taken")

    def _adding(self) -> RouteStep:
        block = self._editor.declaration(self._situation.config).written[0]
        return RouteStep(
            title=f"Make the new {self._address} beside the old one, as {self._new}",
            temporary=(self._editor.add_beside(_copy_of(block, self._new.name)),),
            checks=(f"{self._new} exists, and is empty. All readers still use the old object.",),
            going_back=(f"Take the temporary edits and your change out, and apply. That destroys only {self._new}.",),
        )

    def _moving(self, config: Configuration) -> dict[str, str]:
        return add_blocks(config, [moved_block(self._new, self._address)])

    def route(self) -> Route:
        self._check()
        address, new, changes = self._address, self._new, self._situation.plan.changes
        switching = RouteStep(
            title=f"Switch to the new {address}, and keep the old one",
            # The guard fails the plan if the state edit is left out.
            temporary=(self._moving, self._editor.set_lifecycle("prevent_destroy", "true")),
            state_edits=(StateEdit("forget", self._change.state_address.instance),),
            by_hand=(
                f"Stop all writes to {address}. Copy its data to {new}. No plan can show that the copy is whole.",
            ),
            checks=(
                f"All readers work with the new {address}.",
                f"The old object of {address} still exists, and no state manages it. What this stage replaces or "
                "destroys no longer guards it. Delete it by hand once you are sure of the copy.",
            ),
            going_back=(f"Restore the old code, take {address} out of the state, and import the old object there.",),
        )
        is_made = new in changes and not changes[new].tainted
        return Route(subjects=(address,), before=() if is_made else (self._adding(),), main=switching)


def copy_by_hand(situation: Situation, change: Change) -> Route | None:
    """For data that no restore can bring over. The old object is forgotten, never destroyed."""
    if change.action is not Action.REPLACE or not change.destroys or situation.may_lose(change.address):
        return None
    risk = situation.risk(change)
    if not risk.holds_data or risk.leaving_setting or risk.container or change.tainted or not change.forcing:
        return None
    if any(holds(lookup(change.after, path)) for path in change.forcing):
        return None  # it follows another replacement, and so would an object beside it
    return _Twin(situation, change).route()
