"""Keep the data: make a backup, restore it into the new object, and let the readers follow."""

from contextlib import suppress

from msgspec.structs import replace

from tftriage.apply.evidence import HazardEvidence
from tftriage.apply.restores import beyond_a_restore, restore_rule
from tftriage.common.caches import plan_cache
from tftriage.common.text import listing
from tftriage.hcl.edits.splice import Unwritable
from tftriage.model.address import Address, BlockId
from tftriage.model.change import Action, Change
from tftriage.proceed.editing import BlockEditor
from tftriage.proceed.instructions import About
from tftriage.proceed.route import ConfigEdit, NoRoute, Route, RouteStep
from tftriage.proceed.routes.backups import Backup
from tftriage.proceed.routes.prepare import old_value, preparation, preparing_step, setting_edits
from tftriage.proceed.routes.reordering import FreeName, destroying_first, reordered
from tftriage.proceed.situation import Situation
from tftriage.providers.hazard_rules import RestoreRule
from tftriage.state.edits import StateEdit
from tftriage.values.plain import UNKNOWN, Plain, lookup


def _rule_for(situation: Situation, change: Change) -> RestoreRule | None:
    return restore_rule(HazardEvidence(situation.wanted, situation.forecast.order), change)


@plan_cache(maxsize=1)
def _data_destroyed_with(situation: Situation) -> dict[BlockId, list[Address]]:
    """For each block, the objects with data that depend on it, and that the plan destroys."""
    found: dict[BlockId, list[Address]] = {}
    for each in situation.plan.pending:
        if each.destroys and situation.risk(each).holds_data:
            for block in situation.wanted.graph.resources_before(each.address.block):
                found.setdefault(block, []).append(each.address)
    return found


@plan_cache(maxsize=16)
def _may_lose_any(situation: Situation, block: BlockId) -> bool:
    return any(situation.may_lose(each.address) for each in situation.plan.by_block[block])


def backed_up(situation: Situation) -> list[Address]:
    """Half-way, the objects of which an earlier stage has made a backup, and which the code restores from it."""
    found = []
    for change in situation.plan.pending if situation.is_half_way else ():
        rule = _rule_for(situation, change) if change.action is Action.REPLACE else None
        with suppress(Unwritable):
            if rule and not rule.beside and _Keeping(situation, change, rule).is_safe_in_the_code_as_it_is:
                found.append(change.address)
    return found


def keep_the_data(situation: Situation, change: Change) -> Route | None:
    if change.action is not Action.REPLACE or situation.may_lose(change.address):
        return None
    risk = situation.risk(change)
    if not risk.holds_data or not change.destroys or risk.leaving_setting:
        return None
    rule = _rule_for(situation, change)
    if rule is None:
        raise NoRoute("tftriage knows no way to restore it into the new object.")
    if beyond := list(beyond_a_restore(situation.wanted, change, rule, BlockEditor(situation, change).sets)):
        raise NoRoute(f"A restore does not allow {listing(beyond)}.")
    keeping = _Keeping(situation, change, rule)
    return keeping.beside_the_old() if rule.beside else keeping.through_a_backup()


class _Keeping:
    """The steps for one object."""

    def __init__(self, situation: Situation, change: Change, rule: RestoreRule) -> None:
        self._situation, self._change, self._rule, self._address = situation, change, rule, change.address
        self._editor, self._backup = BlockEditor(situation, change), Backup(situation, change, rule)
        self._stop_writes = f"Stop all writes to {{}}. {rule.before_backup}".strip()

    def _unapplied(self) -> dict[str, Plain]:
        """The rule's settings that the old object still lacks."""
        asked = {name: self._backup.name if value == "$name" else value for name, value in self._rule.prepare.items()}
        return {name: value for name, value in asked.items() if old_value(self._change, name) != value}

    @property
    def is_safe_in_the_code_as_it_is(self) -> bool:
        """Whether its backup is made, and the real plan leaves it in place or restores it."""
        real = self._situation.trials.plan.changes.get(self._address)
        paths = [(name.partition(".")[0],) for name in self._rule.restore]
        is_emptied = (
            real
            and real.destroys
            and all(lookup(real.after, each) in (lookup(real.before, each), None, UNKNOWN) for each in paths)
        )
        return self._backup.is_made and not self._unapplied() and not is_emptied

    def through_a_backup(self) -> Route:
        situation, change, backup = self._situation, self._change, self._backup
        needed = preparation(situation, change)
        harmless = needed.harmless | self._unapplied()
        before = []
        if not backup.is_made:
            before.append(self._backing_up(harmless))
        if needed.giving_up and not self._rule.backups:
            raise NoRoute("Its only backup is the one that its destroy makes, and that is too late to lift protection.")
        if needed.giving_up or (harmless and not before):
            step = preparing_step(situation, change, harmless | needed.giving_up)
            before.append(replace(step, temporary=(*step.temporary, *backup.releasing())))
        main, order = self._restoring(), self._order()
        if order:
            route = replace(order, before=tuple(before), main=main.joined(order.main), keeps=(self._address,))
        else:
            route = Route(subjects=(self._address,), before=tuple(before), main=main, keeps=(self._address,))
        needs_marker = not self._rule.backups and (before or backup.marker in situation.plan.changes)
        return self._in_order(route) if needs_marker else route

    def _in_order(self, route: Route) -> Route:
        """Without the stage before, the destroy would leave no snapshot. So the main stage's plan fails until then."""
        if not self._situation.plan.engine.at_least(1, 4):
            raise NoRoute("The stages are kept in order by terraform_data. That needs an engine of 1.4 or later.")
        backup = self._backup
        return replace(
            route,
            before=tuple(replace(step, temporary=(*step.temporary, *backup.marking())) for step in route.before),
            main=replace(route.main, temporary=(*route.main.temporary, *backup.requiring_the_marker())),
            destroys=(*route.destroys, backup.marker),
        )

    def _order(self) -> Route | None:
        """Where the destroy makes the snapshot, it has to come first."""
        if self._rule.backups or not self._change.create_first:
            return reordered(self._situation, self._change) if self._rule.backups else None
        step = destroying_first(self._situation, self._change)
        if step is None:
            raise NoRoute("Its destroy makes the snapshot, and something makes the new object come before that.")
        return Route(subjects=(self._address,), main=step)

    def _backing_up(self, settings: dict[str, Plain]) -> RouteStep:
        if not self._situation.plan.engine.at_least(1, 7):
            raise NoRoute(
                "The backup must leave the state through a removed block. That needs an engine of 1.7 or later."
            )
        address = self._address
        return RouteStep(
            title=f"Take a snapshot of {address}",
            temporary=(*setting_edits(self._situation, self._change, settings), *self._backup.making()),
            by_hand=(
                About(
                    address, f"{self._stop_writes} What is written after the snapshot does not reach the new object."
                ),
            ),
            checks=(self._of_snapshot("{} is complete. Only a trial restore proves that it is whole."),),
            going_back=(
                About(address, "Start the writes to {} again. Nothing has been destroyed."),
                self._of_snapshot(
                    "{} is then out of date: do not go on with it. Reverse the patch, and the next apply deletes it."
                ),
            ),
        )

    def _restore_edits(self) -> tuple[tuple[ConfigEdit, ...], tuple[ConfigEdit, ...]]:
        """Those that stay, and the temporary ones. Taking an argument out again must not replace the object."""
        editor, kind = self._editor, self._address.type
        arguments = {
            name: text for name, text in self._backup.restoring().items() if text != "null" or editor.sets(name)
        }
        lasting, declaration = [], self._situation.config.declaration(self._address.block)
        for name in dict.fromkeys(dotted.partition(".")[0] for dotted in arguments):
            shape = self._situation.facts.shape(kind, (name,))
            is_filled_in = shape is not None and shape.is_optional_and_computed and not editor.sets(name)
            if is_filled_in or (declaration and {(), (name,)}.intersection(declaration.ignored)):
                continue
            if editor.is_downloaded:
                raise NoRoute(f"Its module is downloaded, and would replace it again once {name} is taken out.")
            lasting.append(editor.ignore((name,), "It was restored with another value. A change would replace it."))
        return tuple(lasting), tuple(editor.set(name, text) for name, text in arguments.items())

    def _of_snapshot(self, text: str) -> About:
        return About(f"{self._backup.name} of {self._address}", text, "each snapshot below", "The snapshot ")

    def _of_old_object(self, text: str) -> About:
        return About(self._address, f"The old object of {{}} {text}", "each address below")

    def _checks(self) -> list[About]:
        texts = ["No plan can prove that a restore is whole. Read the data in {} before writes start."]
        if self._rule.says:
            texts.append(f"{{}}: {self._rule.says}")
        return [About(self._address, text) for text in texts]

    def _restoring(self) -> RouteStep:
        address = self._address
        lasting, temporary = self._restore_edits()
        if self._rule.backups:
            ready = "{} is complete."
            by_hand = "Writes to {} must have stayed stopped since the snapshot. If they have not, go back."
        else:
            ready = "{} is set as the final snapshot in the state. Without that, the data is lost."
            by_hand = self._stop_writes
        return RouteStep(
            title=f"Restore {address} from its snapshot",
            lasting=lasting,
            temporary=(*temporary, *self._backup.releasing()),
            ready=(self._of_snapshot(ready),),
            by_hand=(About(address, by_hand), About(address, "{} is out of service until the restore ends.")),
            checks=(*self._checks(), self._of_snapshot("{} is in no state, and costs money until you delete it.")),
            going_back=(
                self._of_snapshot("{} has the data of an old object that is gone. Restore it with the old settings."),
            ),
        )

    def beside_the_old(self) -> Route:
        """The old object is the backup. It only leaves the state, so its protection stays on."""
        situation, change, address = self._situation, self._change, self._address
        # Such objects would be destroyed in the old one, and then fail to be made in the copy, which has them.
        if inside := _data_destroyed_with(situation).get(address.block):
            raise NoRoute(f"A copy would hold {listing(inside)} already, which this plan destroys and makes again.")
        path = situation.facts.name_collision(change).value
        names = [FreeName(situation, change, path)] if path else []
        lasting, temporary = self._restore_edits()
        if not _may_lose_any(situation, address.block):
            # It fails the plan if the state edit is left out.
            temporary += (self._editor.set_lifecycle("prevent_destroy", "true"),)
        main = RouteStep(
            title=f"Copy {address} into a new object, and keep the old one",
            lasting=(*(name.edit for name in names), *lasting),
            temporary=temporary,
            state_edits=(StateEdit("forget", (address if self._unapplied() else change.state_address).instance),),
            by_hand=(
                About(address, f"{self._stop_writes} What is written after the copy does not reach the new object."),
            ),
            checks=(
                *self._checks(),
                *(name.check for name in names),
                self._of_old_object("is in no state, and costs money until you delete it."),
            ),
            going_back=(self._of_old_object("is unchanged. Forget the new one, and import the old one."),),
        )
        before = [preparing_step(situation, change, settings) for settings in [self._unapplied()] if settings]
        return Route(subjects=(address,), before=tuple(before), main=main)
