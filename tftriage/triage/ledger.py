"""What the journal's entries mean for one plan: which marks hold, which are stale, and which conflict."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tftriage.common.errors import TriageError
from tftriage.common.text import listing
from tftriage.fixes.kinds.table import parse_mark
from tftriage.fixes.marks import Decision, Kind, Mark
from tftriage.journal.entry import EntryKind, JournalEntry
from tftriage.model.address import Address
from tftriage.model.extent import Extent, Relocation
from tftriage.values.path import overlap

_WHOLE_OBJECT = (Kind.FORGET, Kind.MOVE, Kind.REIMPORT)


class Trouble(StrEnum):
    """Why a mark is left out."""

    STALE = "stale"
    CONFLICT = "conflict"


class Removal(NamedTuple):
    """One person's mark, which another took off."""

    decision: Decision
    by: str
    time: str


def same_batch(decisions: Iterable[Decision], among: Iterable[Decision]) -> list[Decision]:
    """The moves of `among` that were made in one journal entry with a move of `decisions`.

    Such moves make room for each other, so some of them without the rest would do harm.
    """
    entries = {each.entry_id for each in decisions if each.mark.kind is Kind.MOVE}
    return [each for each in among if each.mark.kind is Kind.MOVE and each.entry_id in entries]


class Ledger(msgspec.Struct, frozen=True, dict=True):
    """The marks and notes that stand on one plan."""

    standing: list[Decision] = msgspec.field(default_factory=list)  # every mark that was made and not taken off
    holding: list[Decision] = msgspec.field(default_factory=list)  # those that are predicted, verified and exported
    stale: list[Decision] = msgspec.field(default_factory=list)
    conflicts: list[tuple[Decision, Decision]] = msgspec.field(default_factory=list)
    notes: dict[str, list[JournalEntry]] = msgspec.field(default_factory=dict)  # by the row that they are on
    removals: list[Removal] = msgspec.field(default_factory=list)  # until the mark is made again
    notes_over: dict[str, list[JournalEntry]] = msgspec.field(default_factory=dict)  # those on headings, by each member

    @cached_property
    def troubles(self) -> dict[Decision, Trouble]:
        disputed = [each for pair in self.conflicts for each in pair]
        return dict.fromkeys(self.stale, Trouble.STALE) | dict.fromkeys(disputed, Trouble.CONFLICT)

    def warnings(self) -> list[str]:
        found = [f"{each.mark} was made for another plan. It is stale, and is left out." for each in self.stale]
        found += [
            f"{one.mark} ({one.author}) conflicts with {other.mark} ({other.author}). Both are left out until one goes."
            for one, other in self.conflicts
        ]
        return found + self.removal_texts()

    def removal_texts(self) -> list[str]:
        """A sentence for each time that someone took off another's marks."""
        together: dict[tuple[str, str, str], list[Mark]] = {}
        for decision, by, time in self.removals:
            together.setdefault((by, decision.author, time), []).append(decision.mark)
        return [
            f"{by} took off {listing(marks)}, which {author} had marked, at {time}."
            for (by, author, time), marks in together.items()
        ]

    def with_their_batches(self, marks: list[Mark]) -> list[Mark]:
        """These marks, and the moves that must be taken off with them."""
        named = set(marks)
        batches = same_batch((each for each in self.standing if each.mark in named), self.standing)
        return list(dict.fromkeys([*marks, *(each.mark for each in batches)]))


class LedgerReader:
    """Turns journal entries into the ledger of one plan. Each entry is parsed and checked against the plan once."""

    def __init__(self, fits: Callable[[Mark, str], bool], real: Callable[[Mark], Mark]) -> None:
        """`fits` tells whether a mark with that fingerprint was made for this plan. `real` takes its aliases away."""
        self._fits, self._real = fits, real
        self._decisions: dict[JournalEntry, list[Decision]] = {}
        self._stale: set[Decision] = set()

    def read(self, entries: list[JournalEntry]) -> Ledger:
        notes: dict[str, list[JournalEntry]] = {}
        notes_over: dict[str, list[JournalEntry]] = {}
        made: dict[Mark, dict[str, Decision]] = {}  # by author. Marks and authors are in the order of their last entry
        removals: dict[Mark, list[Removal]] = {}
        for entry in entries:
            if entry.kind == EntryKind.NOTE:
                notes.setdefault(entry.address, []).append(entry)
                for member in entry.members:
                    notes_over.setdefault(member, []).append(entry)
            elif entry.kind == EntryKind.MARK:
                for decision in self._decisions_of(entry):
                    makers = made.pop(decision.mark, {})
                    makers.pop(entry.author, None)
                    made[decision.mark] = makers | {entry.author: decision}
                    removals.pop(decision.mark, None)
            elif entry.kind == EntryKind.UNMARK:
                for mark in (each.mark for each in self._decisions_of(entry) if each.mark in made):
                    others = (each for each in made.pop(mark).values() if each.author != entry.author)
                    removals[mark] = [Removal(each, entry.author, entry.time) for each in others]
        standing = [next(reversed(makers.values())) for makers in made.values()]
        stale = [each for each in standing if each in self._stale]
        fitting = [each for each in standing if each not in self._stale]
        conflicts = _conflicts(fitting)
        disputed = {each for pair in conflicts for each in pair}
        left_out = disputed.union(same_batch(disputed, fitting))
        holding = [_with_note(_with_note(each, notes), notes_over) for each in fitting if each not in left_out]
        taken_off = [each for found in removals.values() for each in found]
        return Ledger(standing, holding, stale, conflicts, notes, taken_off, notes_over)

    def _decisions_of(self, entry: JournalEntry) -> list[Decision]:
        if entry not in self._decisions:
            marks = map(self._real, _marks_of(entry))
            decisions = [Decision(mark, entry.author, entry.time, entry.note, entry.id) for mark in marks]
            stale = [
                decision
                for decision, made_for in zip(decisions, entry.fingerprints, strict=False)
                if made_for and not self._fits(decision.mark, made_for)
            ]
            self._stale.update(stale, same_batch(stale, decisions))
            self._decisions[entry] = decisions
        return self._decisions[entry]


def _marks_of(entry: JournalEntry) -> list[Mark]:
    try:
        return [parse_mark(text) for text in entry.marks]
    except TriageError:
        return []  # a kind of mark from a later version


def _contradict(one: Mark, other: Mark) -> bool:
    kinds = (one.kind, other.kind)
    if Kind.ACCEPT in kinds or Kind.FORGET in kinds:
        return True
    if one.kind in _WHOLE_OBJECT and other.kind in _WHOLE_OBJECT:
        return True
    return bool(one.path and other.path) and overlap(one.path, other.path)


def _conflicts(decisions: list[Decision]) -> list[tuple[Decision, Decision]]:
    """The pairs in which two people want different things for one instance."""
    by_address: dict[Address, dict[str, list[Decision]]] = {}
    for decision in decisions:
        by_address.setdefault(decision.mark.address, {}).setdefault(decision.author, []).append(decision)
    return _within_moves(decisions) + [
        (one, other)
        for by_author in by_address.values()
        for ones, others in combinations(by_author.values(), 2)
        for one, other in product(ones, others)
        if _contradict(one.mark, other.mark)
    ]


def _within_moves(decisions: list[Decision]) -> list[tuple[Decision, Decision]]:
    """The pairs in which one person moves a module or a whole resource, and another wants otherwise for a part."""
    moves: dict[Extent, list[Decision]] = {}
    extents = {}
    for decision in decisions:
        address, target = decision.mark.address, decision.mark.target
        extents[decision] = Relocation.of(address, target).source if target else Extent(address, is_whole=False)
        if target:
            moves.setdefault(extents[decision], []).append(decision)
    return [
        (move, other)
        for other, extent in extents.items()
        for outer in extent.around()
        for move in moves.get(outer, ())
        if move.author != other.author and move.mark.address != other.mark.address
        if _contradict(move.mark, other.mark)
    ]


def _with_note(decision: Decision, notes: dict[str, list[JournalEntry]]) -> Decision:
    """A mark that was made without a note gets the last one that its author wrote on its row, or over it."""
    if decision.note or not notes:
        return decision
    for entry in reversed(notes.get(str(decision.mark.address), [])):
        if entry.author == decision.author:
            return replace(decision, note=entry.note)
    return decision
