"""What can be done about an object that is destroyed at one address and created at another."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from tftriage.advice.option import Option
from tftriage.causes.explanation import Explanation
from tftriage.causes.finding import Cause, Finding
from tftriage.causes.renames import ModuleMove
from tftriage.common.union_find import UnionFind
from tftriage.marks.import_ids import id_under_new_type
from tftriage.marks.mark import Kind, Mark, Marks, joined
from tftriage.marks.wide_moves import final_destination, instance_marks, is_undeclared, is_vacant, objects_in
from tftriage.masking.secrets import Secrets
from tftriage.model.address import Address, BlockId
from tftriage.model.change import Action
from tftriage.model.extent import Relocation, extents_around
from tftriage.planning.moves import DeclaredMoves
from tftriage.values.plain import lookup


def _wide_moves(old: Address, new: Address, declared: DeclaredMoves) -> Iterator[Relocation]:
    """The moves of a module or a whole resource that take `old` to `new`, widest first."""
    targets = extents_around(new)
    for source in extents_around(old):
        for target in targets:
            is_alike = source.is_whole == target.is_whole and source.address.is_module == target.address.is_module
            relocation = Relocation(source, target)
            can_be_written = is_alike and Relocation.of(source.address, target.address) == relocation
            if can_be_written and final_destination(relocation, old, declared) == new:
                yield relocation


class RenameOptions:
    """The candidate fixes for one plan's renames."""

    def __init__(self, explanation: Explanation, secrets: Secrets) -> None:
        self._explanation, self._plan, self._secrets = explanation, explanation.plan, secrets
        self._declared = DeclaredMoves(explanation.config)
        self._is_right: dict[Relocation, bool] = {}
        self._options: dict[BlockId, list[Option]] = {}
        self._replaced: dict[Marks, set[Address]] = {}

    def at_root(self, finding: Finding) -> Iterator[Option]:
        """The options for either half of a rename: best first, and accepting last."""
        old = finding.address if finding.change.action is Action.DELETE else finding.partner
        assert old
        if old.block not in self._options:
            self._options[old.block] = self._keeping(self._batches[old.block])
        yield from self._options[old.block]
        if self._partners[old].type != old.type:
            step = f"Declare it as {old.type} again, for as long as the provider has that type."
            yield Option("Keep the old type, by hand", steps=(step,))
        yield Option("Accept: destroy it, and create a new one", (Mark(Kind.ACCEPT, finding.address),))

    @cached_property
    def _partners(self) -> dict[Address, Address]:
        """The new address for each old one."""
        return {
            each.address: each.partner
            for each in self._explanation.findings.values()
            if each.cause is Cause.RENAMED and each.change.action is Action.DELETE and each.partner
        }

    @cached_property
    def _old_addresses(self) -> dict[Address, Address]:
        return {new: old for old, new in self._partners.items()}

    def _marks_for(self, old: Address, new: Address) -> Marks:
        """The marks that keep one renamed object: the widest move that is right, or else its own."""
        if old.type != new.type:
            # Few providers can convert an object's state, and the plan does not say which.
            return Mark(Kind.FORGET, old), Mark(Kind.REIMPORT, new, import_id=self._other_id(old, new))
        for relocation in _wide_moves(old, new, self._declared):
            if relocation not in self._is_right:
                self._is_right[relocation] = self._can_make(relocation) and self._follows_the_renames(relocation)
            if self._is_right[relocation]:
                return (Mark(Kind.MOVE, relocation.source.address, target=relocation.target.address),)
        return (Mark(Kind.MOVE, old, target=new),)

    def _other_id(self, old: Address, new: Address) -> str:
        """The import id, where the new type does not take the object's `id`."""
        before, after = self._plan.changes[old], self._plan.changes[new]
        import_id = id_under_new_type(self._explanation.facts, self._secrets, before, after)
        return import_id if import_id and import_id != lookup(before.before, ("id",)) else ""

    def _can_make(self, relocation: Relocation) -> bool:
        recorded = self._explanation.scenarios.recorded
        if not recorded.config.has_source and not self._plan.lists_everything:
            return False  # the source may hold unchanged objects that the plan does not show
        return is_undeclared(recorded, relocation.source) and is_vacant(self._plan, relocation.target)

    def _follows_the_renames(self, relocation: Relocation) -> bool:
        """Whether a wide move agrees with every rename on either side, and renames account for half of it or more."""
        objects = objects_in(self._plan, relocation.source)
        if any(change.action is not Action.DELETE or change.moved_from for change in objects):
            return False
        moves = {each.address: final_destination(relocation, each.address, self._declared) for each in objects}
        paired = moves.keys() & self._partners.keys()
        arriving = [self._old_addresses.get(change.address) for change in self._plan.within(relocation.target)]
        if any(self._partners[old] != moves[old] for old in paired) or any(old not in moves for old in arriving if old):
            return False
        return 2 * len(paired) >= len(moves)

    @cached_property
    def _marks(self) -> dict[Address, Marks]:
        return {old: self._marks_for(old, new) for old, new in self._partners.items()}

    @cached_property
    def _everything(self) -> Marks:
        return joined(self._marks.values())

    @cached_property
    def _batches(self) -> dict[BlockId, Marks]:
        """For each old block, the marks of one refactoring: all that leave one block or call, or arrive at one."""
        linked: UnionFind[BlockId] = UnionFind()
        first_of: dict[ModuleMove, BlockId] = {}
        for old, marks in self._marks.items():
            if move := ModuleMove.of(old, self._partners[old]):
                linked.link(old.block, first_of.setdefault(move, old.block))
            for place in (place for mark in marks for place in (mark.address, mark.target) if place):
                linked.link(old.block, place.block)
        members: dict[BlockId, dict[Mark, None]] = {}
        for old, marks in self._marks.items():
            members.setdefault(linked.leader(old.block), {}).update(dict.fromkeys(marks))
        batches = {block: tuple(marks) for block, marks in members.items()}
        return {old.block: batches[linked.leader(old.block)] for old in self._marks}

    def _keeping(self, batch: Marks) -> list[Option]:
        """The options to make one batch or every rename of the plan, the better first."""
        own = Option(self._title(batch), batch)
        if len(batch) == len(self._everything):
            return [own]
        verb = "Move" if all(mark.target for mark in self._everything) else "Keep"
        everything = Option(f"{verb} all {len(self._partners):,} renamed objects of this plan", self._everything)
        # An object that reads another renamed one is replaced unless that one moves too.
        replaced = self._replaced_after(batch)
        if replaced and not replaced <= self._replaced_after(self._everything):
            return [everything, own]
        return [own, everything]

    def _moves(self, marks: Marks) -> dict[Address, Address]:
        """The new address for each object that the marks move."""
        each_object = (each for mark in marks for each in instance_marks(self._plan, mark))
        return {each.address: self._partners.get(each.address, each.target) for each in each_object if each.target}

    def _replaced_after(self, marks: Marks) -> set[Address]:
        """The new addresses at which these moves leave a replacement."""
        if marks not in self._replaced:
            moves = self._moves(marks)
            scenario = self._explanation.scenario
            prediction = self._explanation.predict(replace(scenario, state=scenario.state.with_moves(moves)))
            self._replaced[marks] = {new for new in moves.values() if prediction.action(new) is Action.REPLACE}
        return self._replaced[marks]

    def _title(self, batch: Marks) -> str:
        imported = [mark.address for mark in batch if mark.kind is Kind.REIMPORT]
        moves = self._moves(batch)
        if imported and moves:
            return f"Keep all {len(imported) + len(moves):,}: move them, or import them where the type changes"
        if len(imported) == 1:
            return f"Forget it, and import it as {imported[0]}"
        if imported:
            return f"Forget all {len(imported):,}, and import them under their new type"
        if len(batch) > 1 and all(mark.address.is_module for mark in batch):
            return f"Move all {len(batch):,} modules to their new addresses"
        if len(batch) > 1:
            return f"Move all {len(moves):,} to their new addresses"
        mark = batch[0]
        return f"Move {'it' if mark.address in moves else mark.address} to {mark.target}"
