"""One pass over a list of marks. Each turns the scenario so far into the next, and adds the edits that do so."""

from collections import Counter
from difflib import get_close_matches
from functools import cached_property

from msgspec.structs import replace

from tftriage.hcl.edits.blocks import OWN_FILE, NewBlock, add_blocks
from tftriage.hcl.edits.splice import Unwritable
from tftriage.marks.edits.reverting import Reverter
from tftriage.marks.fix import Fix, MarkResult, Upstream
from tftriage.marks.identities import Identities
from tftriage.marks.mark import Mark
from tftriage.marks.shared_blocks import SharedBlocks
from tftriage.marks.source_editor import SourceEditor
from tftriage.marks.wide_moves import Overlaps
from tftriage.masking.filtered import filtered_files
from tftriage.masking.secrets import Secrets
from tftriage.model.address import Address
from tftriage.model.change import Change
from tftriage.origins.origins import Origins
from tftriage.planning.moves import DeclaredMoves
from tftriage.planning.objects import Objects, StateObject, object_in_plan
from tftriage.planning.scenario import AssumedIgnore
from tftriage.state.edits import StateEdit
from tftriage.values.path import AttrPath
from tftriage.values.plain import ELIDED


class FixBuilder:
    """A scenario under construction. It is changed in place, since a rename can take thousands of marks."""

    def __init__(
        self,
        origins: Origins,
        source: SourceEditor,
        secrets: Secrets,
        identities: Identities,
        vacating: list[Mark],
        forgotten: frozenset[Address],
    ) -> None:
        """Some marks must look ahead: to all that are `vacating` an address, and to the `forgotten` objects."""
        self.origins, explanation = origins, origins.explanation
        self.explanation, self.plan, self.facts = explanation, explanation.plan, explanation.facts
        self.source, self.secrets, self.identities = source, secrets, identities
        self._vacating, self.forgotten = vacating, forgotten
        self.config = source.config
        self.new_blocks: list[NewBlock] = []
        self.state_edits: list[StateEdit] = []
        self.imports: dict[Address, str] = {}
        self.reimported: set[Address] = set()
        self.kept: set[AssumedIgnore] = set()
        self.pinned_alone: set[Address] = set()
        self.imposes_a_value = False
        self.reverter = Reverter(source.config, source.edits_since)
        self.upstream: Upstream | None = None
        self.held: list[Address] = []
        # What the state edits change in the state, by the plan's addresses.
        self._objects: dict[Address, StateObject | None] = {}
        # For an address that a new block fills or empties, where in that state its object comes from.
        self._after_blocks: dict[Address, Address | None] = {}
        self._stored_at: dict[Change, Address] = {}
        self._edited_objects: list[Change] = []

    def change(self, address: Address) -> Change:
        """The plan's change for a declared instance."""
        change = self.plan.changes.get(address)
        if change is None:
            raise Unwritable("the configuration does not declare it")
        return change

    def check_attribute(self, change: Change, path: AttrPath) -> None:
        """Raises Unwritable if the object has no attribute at which the path could start."""
        names = {**(change.before or {}), **(change.after or {})}
        if path[0] not in names and ELIDED not in names:
            close = get_close_matches(str(path[0]), names, 1)
            raise Unwritable(f"it has no attribute {path[0]}" + (f"; {close[0]} is the nearest" if close else ""))

    def has_touched(self, address: Address) -> bool:
        return address in self._objects or address in self._after_blocks

    def touched(self) -> list[Address]:
        """The addresses whose objects the marks so far have edited, brought or taken."""
        return [*self._objects, *self._after_blocks]

    def object_at(self, address: Address) -> StateObject | None:
        """What the marks so far leave at an address."""
        in_state = self._after_blocks.get(address, address)
        if in_state is None:
            return None
        return self._objects[in_state] if in_state in self._objects else object_in_plan(self.plan, in_state)

    def required_object(self, address: Address) -> StateObject:
        """Like `object_at`, but raises Unwritable if there is none."""
        stored = self.object_at(address)
        if stored is None:
            is_later = bool(self._objects or self._after_blocks)
            raise Unwritable("the state has no object at that address" + (" by then" if is_later else ""))
        return stored

    def put_object(self, address: Address, stored: StateObject | None) -> None:
        self._objects[self._after_blocks.get(address) or address] = stored

    def stored_at(self, stored: StateObject) -> Address:
        """An object's address in the state file after the edits so far. Pending `moved` blocks do not count."""
        return self._stored_at.get(stored.origin, stored.origin.state_address)

    def edit_state(self, edit: StateEdit, stored: StateObject, *, moves_to: Address | None = None) -> None:
        """Add an edit of an object. The edit's address is filled in here, with where the object is by then."""
        self.state_edits.append(replace(edit, address=self.stored_at(stored).instance))
        self._edited_objects.append(stored.origin)
        if moves_to:
            self.note_stored_at(stored, moves_to)

    def note_stored_at(self, stored: StateObject, address: Address) -> None:
        self._stored_at[stored.origin] = address

    def add_block(self, block: NewBlock, *, takes: Address | None = None, to: Address | None = None) -> None:
        """A `moved` or `removed` block `takes` an object from its address, and perhaps `to` another."""
        self.new_blocks.append(block)
        if takes:
            self.take_by_block(takes, to)

    def take_by_block(self, address: Address, to: Address | None) -> None:
        """Note that a new block takes the object from an address, to another or out of the state."""
        self._after_blocks[address] = None
        if to:
            self._after_blocks[to] = address

    @property
    def moves_by_block(self) -> dict[Address, Address]:
        """From each new address to the old one."""
        return {new: old for new, old in self._after_blocks.items() if old}

    def accepts_blocks_of(self, *version: int) -> bool:
        """Whether new blocks that need this engine version can be added to the root module."""
        root, working = self.config.module(()), self.config.working
        if self.source.generator_of(working.own_file(OWN_FILE)):
            return False  # a generated folder would not keep them
        if self.source.config.working.stack_using_it:
            return False
        if root and any(map(filtered_files(self.config).is_filtered, root.files)):
            return False  # no patch can change such a file
        return self.plan.engine.at_least(*version) and root is not None and bool(root.files) and not root.unreadable

    @cached_property
    def ordered_resources(self) -> frozenset[Address]:
        """The resources whose moves depend on other marks. Only state edits have an order."""
        places = Counter(place for mark in self._vacating for place in (mark.address, mark.target) if place)
        return frozenset(place.resource for place, count in places.items() if count > 1)

    @cached_property
    def overlaps(self) -> Overlaps:
        return Overlaps(self._vacating)

    @cached_property
    def declared_moves(self) -> DeclaredMoves:
        return DeclaredMoves(self.source.config)

    def finished(self, steps: list[MarkResult]) -> Fix:
        """The fix that the marks have come to."""
        config, blocks = self.config, self.new_blocks
        if blocks:
            blocks = SharedBlocks(self.source, config, blocks).placed()
            config = self.source.with_texts(config, add_blocks(config, blocks))
        scenario = replace(
            self.explanation.scenario,
            config=config,
            state=self._state(),
            imports=self.imports,
            kept=frozenset(self.kept),
            applied=self.origins.applied() if self.reverter.is_used else (),
        )
        before = self.source.config.edited
        edited = {name: text for name, text in config.edited.items() if name not in before or before[name] != text}
        return Fix(
            scenario=scenario,
            steps=tuple(steps),
            edited=edited,
            state_edits=tuple(self.state_edits),
            edited_objects=tuple(self._edited_objects),
            moved=self._moved(),
            pinned_alone=frozenset(self.pinned_alone),
            reimported=frozenset(self.reimported),
            imposes_a_value=self.imposes_a_value,
            has_other_keys=len(blocks) > len(self.new_blocks),
            upstream=self.upstream,
        )

    def _state(self) -> Objects:
        """The state file as the state edits leave it."""
        unedited = filter(None, (object_in_plan(self.plan, address) for address in self._objects))
        emptied = dict.fromkeys(stored.origin.state_address for stored in unedited)
        filled = {self.stored_at(stored): stored for stored in self._objects.values() if stored}
        return Objects(self.plan, emptied | filled)

    def _moved(self) -> dict[Address, Change]:
        moved = {}
        for address in self.touched():
            stored = self.object_at(address)
            if stored and stored.origin.address != address:
                moved[address] = stored.origin
        return moved
