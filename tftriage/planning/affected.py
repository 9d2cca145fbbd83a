"""What a scenario can alter: what it edits, and whatever mentions that. All else is as in the real plan.

This is the planner's own shortcut. With `Affected.everything` it plans every instance, to the same result.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import product
from typing import NamedTuple

from tftriage.evaluation.evaluator import FOR_EACH
from tftriage.graph.dependencies import workspace
from tftriage.graph.readers import IMPORTS, PROVIDERS, Reader
from tftriage.hcl.config import Calls
from tftriage.hcl.module import EXTENSIONS, Module, Name
from tftriage.model.address import Address, BlockId, Key, ModulePath, call_names
from tftriage.planning.edited import (
    REPETITION,
    edited_declarations,
    edited_files,
    edited_locals,
    edited_modules,
    edited_variables,
    has_edited_blocks,
)
from tftriage.planning.recorded import RecordedPlan
from tftriage.planning.scenario import Scenario
from tftriage.planning.single_instances import only_keys_edited, planned_instances


class _Everything(frozenset[str]):
    def __contains__(self, name: object) -> bool:
        return True


ALL_ARGUMENTS = _Everything()
_INSIDE = "inside"  # with a call's name: something in that module, which a `depends_on` of the module waits for


class Within(NamedTuple):
    """The instances of a module that lie under one module instance, which may be the root."""

    calls: Calls
    prefix: ModulePath = ()

    @property
    def caller(self) -> "Within":
        return Within(self.calls[:-1], self.prefix[: len(self.calls) - 1])

    def child(self, name: str) -> "Within":
        return Within((*self.calls, name), self.prefix)


class Affected:
    """The named values, arguments and instances whose evaluation may differ from the real plan's."""

    def __init__(self, recorded: RecordedPlan, scenario: Scenario) -> None:
        self._recorded = recorded
        self._plan, self._planned, self._scenario = recorded.plan, recorded.scenario, scenario
        self._config, self._graph, self._readers = recorded.config, recorded.graph, recorded.readers
        self.resources: dict[tuple[Within, Name], Collection[str]] = {}  # with the arguments that are affected
        self.instances: set[Address] = set()
        self._of_one_instance: dict[Address, Collection[str]] = {}  # the arguments that are edited for it alone
        self._resource_names: set[Name] = set()  # those of `resources`, in whatever module
        self._names: set[tuple[Within, Name]] = set()
        self._pending: list[tuple[Within, Name]] = []
        self._whole: set[Within] = set()

    @classmethod
    def everything(cls, recorded: RecordedPlan, scenario: Scenario, addresses: Iterable[Address]) -> "Affected":
        reach = cls(recorded, scenario)
        reach._add_module(Within(()))
        for block in recorded.plan.by_block:  # neither configuration may declare it
            reach._add_block(block)
        reach.instances.update(recorded.plan.changes, addresses)
        return reach

    def by(self, addresses: Iterable[Address], blocks: Iterable[BlockId]) -> "Affected":
        """The objects at `addresses` are not the real plan's, and `blocks` are imported into otherwise."""
        for address in addresses:
            self._add_instance(address)
        for block in blocks:
            self._add_block(block)
        for calls in edited_modules(self._config, self._scenario.config):
            self._add_edits(calls)
        self._add_inputs()
        self._follow_all()
        return self

    def _places(self, module: ModulePath) -> Iterator[Within]:
        calls = call_names(module)
        return (Within(calls, module[:depth]) for depth in range(len(module) + 1))

    def has_name(self, module: ModulePath, name: Name) -> bool:
        return any((within, name) in self._names or within in self._whole for within in self._places(module))

    def arguments(self, address: Address) -> Collection[str] | None:
        """The arguments and meta-arguments of an instance that are affected. None if it is out of reach."""
        is_singled_out = address in self.instances or address in self._of_one_instance
        if not is_singled_out and address.resource_key not in self._resource_names:
            return None  # the quick answer, since a splat asks for every instance in every trial
        found = [self.resources.get((within, address.resource_key)) for within in self._places(address.module)]
        found.append(self._of_one_instance.get(address))
        if any(each is ALL_ARGUMENTS for each in found):
            return ALL_ARGUMENTS
        if address not in self.instances and all(each is None for each in found):
            return None
        return {name for each in found for name in each or ()}

    def _add_name(self, within: Within, name: Name) -> None:
        if (within, name) not in self._names:
            self._names.add((within, name))
            self._pending.append((within, name))

    def _add_instance(self, address: Address) -> None:
        self.instances.add(address)
        self._add_name(Within(call_names(address.module), address.module), address.resource_key)

    def _add_block(self, block: BlockId) -> None:
        self._add_reader(Within(block.calls), Reader(block.resource_key))

    def _add_reader(self, within: Within, reader: Reader) -> None:
        kind = reader.name[0]
        if reader.argument in ("", FOR_EACH):
            self._names.add((within, (FOR_EACH, ".".join(reader.name))))
        if kind == "module":
            self._add_call_argument(within, reader.name[1], reader.argument)
            return
        if reader.name == PROVIDERS:
            self._add_settings(within)
            return
        if reader.name == IMPORTS:
            for block in self._graph.import_blocks:
                self._add_block(block)
            return
        if kind in ("managed", "data"):
            known = self.resources.get((within, reader.name), ())
            # Another value of `count` leaves an instance its `count.index`. One of `for_each` may alter `each.value`.
            is_all = known is ALL_ARGUMENTS or reader.argument in ("", "for_each")
            self.resources[within, reader.name] = ALL_ARGUMENTS if is_all else {*known, reader.argument}
            self._resource_names.add(reader.name)
            if self._stays_without_instances(within, reader):
                return
        self._add_name(within, reader.name)

    def _stays_without_instances(self, within: Within, reader: Reader) -> bool:
        """Such an argument reaches no reader of its block. Most blocks of a public module are switched off."""
        if reader.name[0] != "managed" or reader.argument in ("", "lifecycle", *REPETITION):
            return False
        return self._plan.lists_everything and BlockId(within.calls, *reader.name) not in self._plan.by_block

    def _add_settings(self, within: Within) -> None:
        """A provider block serves its own module and all below it."""
        for calls, module in self._config.walk(within.calls):
            for name in module.resources:
                if name[0] == "managed":
                    self._add_reader(Within(calls, within.prefix), Reader(name, "provider"))

    def _add_call_argument(self, within: Within, call: str, argument: str, key: Key = None) -> None:
        """With a key, of that instance alone. `within` is then one module instance."""
        module = self._config.module((*within.calls, call))
        is_unseen = module is not None and not module.files and self._config.has_source  # its locals may read anything
        if is_unseen or argument in ("", "source", "depends_on", "providers", "lifecycle", *REPETITION):
            self._add_module(within.child(call))
        elif key is not None:
            self._add_name(Within((*within.calls, call), (*within.prefix, (call, key))), ("var", argument))
        else:
            self._add_name(within.child(call), ("var", argument))

    def _add_module(self, within: Within) -> None:
        if within in self._whole:
            return
        if within.calls:
            self._add_name(within.caller, ("module", within.calls[-1]))
        self._add_contents(within)

    def _add_contents(self, within: Within) -> None:
        """Everything in a module and below it, in either configuration."""
        for config in (self._config, self._scenario.config):
            for calls, module in config.walk(within.calls):
                inside = Within(calls, within.prefix)
                self._whole.add(inside)
                for name in module.resources:
                    self._add_reader(inside, Reader(name, ""))
                if not module.files and not module.resources:  # only the plan tells what it has
                    for block in self._blocks_below.get(calls, ()):
                        self._add_reader(Within(block.calls, within.prefix), Reader(block.resource_key, ""))

    @cached_property
    def _blocks_below(self) -> dict[Calls, list[BlockId]]:
        found: dict[Calls, list[BlockId]] = {}
        for block in self._plan.by_block:
            for depth in range(1, len(block.calls) + 1):
                found.setdefault(block.calls[:depth], []).append(block)
        return found

    def _follow_all(self) -> None:
        while self._pending:
            self._follow(*self._pending.pop())

    def _follow(self, within: Within, name: Name) -> None:
        self._follow_readers(within, name)
        if name[0] == "output" and within.calls:
            self._follow_output(within, BlockId(within.calls, "output", "", name[1]))
        if name[0] in ("managed", "data", "var", _INSIDE) and within.calls:
            self._add_name(within.caller, (_INSIDE, within.calls[-1]))
        if name[0] in ("managed", "data") and self._scenario.links.by_reader:
            self._follow_links(within, name)

    def _follow_readers(self, within: Within, name: Name) -> None:
        for reader in self._readers_of(within.calls, name):
            self._add_reader(within, reader)

    def _follow_output(self, within: Within, output: BlockId) -> None:
        for reader in self._readers.of(output):
            self._add_reader(within.caller, reader)

    def _readers_of(self, calls: Calls, name: Name) -> list[Reader]:
        """Those in the name's own module."""
        kind = name[0]
        if kind == "module":
            return self._readers.of_call((*calls, name[1]))
        if kind == _INSIDE:
            return self._readers.depending_on_call((*calls, name[1]))
        if kind in ("managed", "data"):
            return self._readers.of(BlockId(calls, *name))
        return [] if kind == "output" else self._readers.of(BlockId(calls, kind, "", name[1]))

    def _follow_links(self, within: Within, name: Name) -> None:
        if len(within.prefix) == len(within.calls):
            resources = {Address(within.prefix, *name)}
        else:
            resources = {
                change.address.resource for change in self._plan.by_block.get(BlockId(within.calls, *name), ())
            }
        for resource in resources:
            for reader in self._scenario.links.readers.get(resource, ()):
                self._add_instance(reader)

    def _add_edits(self, calls: Calls) -> None:
        old, new = (config.module(calls) or Module("") for config in (self._config, self._scenario.config))
        within = Within(calls)
        for name in edited_locals(old, new):
            self._add_name(within, ("local", name))
        if has_edited_blocks(old, new, "provider"):
            self._add_settings(within)
        for declared, arguments in edited_declarations(old, new).items():
            for argument in arguments:
                reader = Reader(declared, argument)
                keys = only_keys_edited(self._recorded, calls, reader, old, new)
                if keys is None:
                    self._add_reader(within, reader)
                else:
                    self._add_for_keys(calls, reader, keys)

    def _add_for_keys(self, calls: Calls, reader: Reader, keys: list[Key]) -> None:
        """An argument of a repeated block, in only some of its instances."""
        kind, name = reader.name[:2]
        for module, key in product(planned_instances(self._recorded, calls), keys):
            if kind == "module":
                self._add_name(Within((*calls, name), (*module, (name, key))), ("var", reader.argument))
            elif (address := Address(module, kind, name, reader.name[2], key)) in self._plan.changes:
                self._of_one_instance[address] = {*self._of_one_instance.get(address, ()), reader.argument}
                self._add_instance(address)

    def _add_inputs(self) -> None:
        """Variables, the files that functions read, and the workspace."""
        planned, scenario = self._planned, self._scenario
        others = [name for name in edited_files(self._config, scenario.config) if not name.endswith(EXTENSIONS)]
        for name in planned.variables.edited_in(scenario.config):
            self._add_name(Within(()), ("var", name))
        if others or scenario.variables is not planned.variables or scenario.config.layout.gives_variables:
            for name in edited_variables(planned, scenario):
                self._add_name(Within(()), ("var", name))
            for name in {*planned.variables.given, *scenario.variables.given}:
                self._add_name(Within(()), ("var", name))
        if any(".tfvars" not in name for name in others):
            self._add_in_every_module(self._readers.of_files)
        if scenario.workspace != planned.workspace:
            self._add_in_every_module(lambda calls: self._readers.of(workspace(calls)))

    def _add_in_every_module(self, readers_in: Callable[[Calls], list[Reader]]) -> None:
        for calls, _ in self._config.walk():
            for reader in readers_in(calls):
                self._add_reader(Within(calls), reader)
