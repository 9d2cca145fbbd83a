"""The `moved` blocks that other environments need beside ours, where each has instance keys of its own."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from tftriage.elsewhere.keys import KeyTranslation
from tftriage.hcl.config import Calls
from tftriage.hcl.edits.blocks import NewBlock, moved_block
from tftriage.marks.source_editor import SourceEditor
from tftriage.masking.aliases import string_keys
from tftriage.model.address import Address, unkeyed
from tftriage.model.extent import Relocation

_CHAIN = "Only one move may lead to an address, so these keys form a chain. No object moves between environments."


def _translated(address: Address, keys: KeyTranslation) -> Address:
    module = tuple((name, keys.of(key)) for name, key in address.module)
    return replace(address, module=module, key=keys.of(address.key))


def _is_keyed_move(block: NewBlock) -> bool:
    return bool(block.kind == "moved" and block.source and any(string_keys(block.source)))


def _can_be_added(source: SourceEditor, calls: Calls, old: Address, new: Address) -> bool:
    """It must not spell a secret. Nor may it take from an address of our own plan, which no mark has asked for."""
    if any(source.secrets.is_in(key) for each in (old, new) for key in string_keys(each)):
        return False
    here = (replace(each, module=(*unkeyed(calls), *each.module)) for each in (old, new))
    return not source.elsewhere.plan.within(Relocation.of(*here).source)


def _their_moves(source: SourceEditor, calls: Calls, block: NewBlock) -> Iterator[tuple[Address, Address]]:
    assert block.source
    for keys in source.elsewhere.key_translations(calls):
        old, new = _translated(block.source, keys), _translated(block.near, keys)
        if _can_be_added(source, calls, old, new):
            yield old, new


def _chain(sources: list[Address], target: Address, note: str) -> Iterator[NewBlock]:
    """The engine refuses two moves to one address. So each source moves to the next, and only the last arrives."""
    *links, last = pairwise([*sources, target])
    yield from (moved_block(old, new, "" if place else _CHAIN) for place, (old, new) in enumerate(links))
    yield moved_block(*last, note)


def with_other_keys(source: SourceEditor, blocks: list[NewBlock]) -> list[NewBlock] | None:
    """The blocks, and their moves for each environment that reads them. None if no other move is found.

    The moves are sorted, so that every environment's fix writes the same text.
    """
    ours = list(filter(_is_keyed_move, blocks))
    theirs = [(each.within, *move) for each in ours for move in _their_moves(source, each.within or (), each)]
    if not theirs:
        return None
    arriving: dict[tuple[Calls | None, Address], set[Address]] = {}
    for within, old, new in [*((each.within, each.source, each.near) for each in ours if each.source), *theirs]:
        arriving.setdefault((within, new), set()).add(old)
    notes = {(each.within, each.near): each.note for each in ours}
    found = [each for each in blocks if not _is_keyed_move(each)]
    for within, new in sorted(arriving, key=lambda place: (place[0] or (), str(place[1]))):
        chain = _chain(sorted(arriving[within, new], key=str), new, notes.get((within, new), ""))
        # A link goes in the file of the move that it leads to.
        found += [each._replace(near=new, within=within) for each in chain]
    return found
