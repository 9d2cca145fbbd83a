"""Putting `moved` and `removed` blocks into the shared module that was refactored, so that every caller has them."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from tftriage.hcl.config import Calls, Configuration
from tftriage.hcl.edits.blocks import NewBlock, add_blocks, moved_block
from tftriage.hcl.files import folder_of
from tftriage.hcl.module import Declaration
from tftriage.marks.other_keys import with_other_keys
from tftriage.marks.source_editor import SourceEditor
from tftriage.marks.wide_moves import objects_in
from tftriage.model.address import Address, BlockId, call_names
from tftriage.model.change import Change
from tftriage.model.effect import Effect
from tftriage.model.extent import Extent
from tftriage.providers.identity import family


class _Inside(NamedTuple):
    """A block as a module would have it."""

    folder: str
    source: Address
    block: NewBlock
    has_own_keys: bool = False  # other callers may have other keys


def _relative(address: Address, depth: int) -> Address:
    return replace(address, module=address.module[depth:])


def _declarations(config: Configuration, calls: Calls, address: Address) -> Iterator[Declaration | None]:
    """Those that an address passes through, from the module at `calls` down to what it names."""
    names = call_names(address.module)
    yield from (config.call((*calls, *names[:depth])) for depth in range(1, len(names) + 1))
    if not address.is_module:
        module = config.module((*calls, *names))
        yield module.resources.get(address.resource_key) if module else None


def _has_common_keys(config: Configuration, calls: Calls, address: Address) -> bool:
    """Whether its keys mean the same in every caller."""
    keys = [key for _, key in address.module] + ([] if address.is_module else [address.key])
    keyed = (each for each, key in zip(_declarations(config, calls, address), keys, strict=True) if key is not None)
    return not any(each and each.repetition and each.repetition.free_names for each in keyed)


class SharedBlocks:
    """Finds the module for each new block of one fix."""

    def __init__(self, source: SourceEditor, config: Configuration, blocks: list[NewBlock]) -> None:
        self._source, self._config, self._blocks = source, config, blocks

    def placed(self) -> list[NewBlock]:
        """Blocks whose keys may be ours alone go in the module only if they are seen to save every caller."""
        inside = [self._inside(block) for block in self._blocks]
        widest = self._unless_ambiguous(inside)
        for_all = with_other_keys(self._source, widest)
        if for_all and not self._saves_every_caller(widest) and self._may_save_every_caller(for_all):
            return for_all
        if not any(each and each.has_own_keys for each in inside) or self._saves_every_caller(widest):
            return widest
        return self._unless_ambiguous([None if each and each.has_own_keys else each for each in inside])

    def _saves_every_caller(self, blocks: list[NewBlock]) -> bool:
        return not any(each.may_harm or each.still_destroys for each in self._effects(blocks))

    def _may_save_every_caller(self, blocks: list[NewBlock]) -> bool:
        """Where a caller's objects are not known, moves with its keys are its best chance."""
        effects = self._effects(blocks)
        return not any(each.may_harm or (each.still_destroys and not each.lacks_objects) for each in effects)

    def _effects(self, blocks: list[NewBlock]) -> list[Effect]:
        config = self._config.with_edits(add_blocks(self._config, blocks))
        saved = {(block.source.type, block.source.name) for block in self._blocks if block.source}
        modules = (block.source for block in self._blocks if block.source and block.source.is_module)
        saved |= {(each.address.type, each.address.name) for module in modules for each in self._objects_in(module)}
        return self._source.elsewhere.effects(config, saved)

    def _objects_in(self, module: Address) -> list[Change]:
        return objects_in(self._source.elsewhere.plan, Extent(module, is_whole=module.module[-1][1] is None))

    def _unless_ambiguous(self, inside: list[_Inside | None]) -> list[NewBlock]:
        """A module's block holds for all its calls. So it stays in the root if the marks tell those apart."""
        targets: dict[tuple[str, Address], set[Address]] = {}
        for each in filter(None, inside):
            targets.setdefault((each.folder, each.source), set()).add(each.block.near)
        # A move of all instances clashes with any other move out of the same resource.
        moves = Counter((folder, source.with_key(None)) for folder, source in targets)

        def is_unambiguous(each: _Inside) -> bool:
            whole = each.folder, each.source.with_key(None)
            return len(targets[each.folder, each.source]) == 1 and (whole not in targets or moves[whole] == 1)

        pairs = zip(self._blocks, inside, strict=True)
        return [each.block if each and is_unambiguous(each) else block for block, each in pairs]

    def _holder(self, source: Address, target: Address) -> Calls | None:
        """The innermost module of the person's own around both, if another root module or unit uses it."""
        steps = [each.module[:-1] if each.is_module else each.module for each in (source, target)]
        depth = next(n for n in range(len(steps[0]), -1, -1) if steps[0][:n] == steps[1][:n] and n <= len(steps[1]))
        for calls in (call_names(source.module[:n]) for n in range(depth, -1, -1)):
            module = self._config.module(calls)
            if module and module.files and not module.downloaded:
                own = [name for name in module.files if folder_of(name) == module.folder]
                is_root = not calls and not self._config.working.has_source_elsewhere
                return calls if own and not is_root and self._is_used_by_another_root(own[0]) else None
        return None

    def _is_used_by_another_root(self, file: str) -> bool:
        environments = self._source.elsewhere.environments
        return any(each not in environments.of_own_root for each in environments.reading(file))

    def _inside(self, block: NewBlock) -> _Inside | None:
        calls = self._holder(block.source, block.near) if block.source else None
        module = None if calls is None else self._config.module(calls)
        if block.source is None or calls is None or module is None:
            return None
        source, target = (_relative(each, len(calls)) for each in (block.source, block.near))
        if block.kind == "removed":
            if family(block.near.type) in self._imported:
                return None  # the other callers have no import, so they would make their objects a second time
            if not set(self._source.blocks_with_same_text(block.near.block)) <= self._removed:
                return None
            body = (f"from = {source}", *block.body[1:])
            return _Inside(module.folder, source, NewBlock(block.kind, source, body, block.note, within=calls))
        *_, declared = _declarations(self._config, calls, source)
        if declared is None and not source.is_module and source.key == target.key:
            source, target = source.with_key(None), target.with_key(None)  # other callers have other keys
        has_own_keys = not all(_has_common_keys(self._config, calls, each) for each in (source, target))
        is_repeated = any(key is not None for _, key in block.source.module[: len(calls)])
        if has_own_keys and (is_repeated or len(self._config.calls_of(module.folder)) > 1):
            return None  # our own other instances of the module may have other keys too
        inner = moved_block(source, target, block.note)._replace(within=calls)
        return _Inside(module.folder, source, inner, has_own_keys)

    @cached_property
    def _imported(self) -> set[str]:
        return {family(block.near.type) for block in self._blocks if block.kind == "import"}

    @cached_property
    def _removed(self) -> set[BlockId]:
        return {block.near.block for block in self._blocks if block.kind == "removed"}
