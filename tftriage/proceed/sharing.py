"""Which instances of the wanted plan have the same text. Each answer is worked out once for all of them."""

from collections import Counter
from collections.abc import Hashable
from functools import cached_property

from tftriage.hcl.edits.splice import Unwritable
from tftriage.marks.trials import Trials
from tftriage.model.address import Address, ModulePath, call_names
from tftriage.planning.recorded import RecordedPlan
from tftriage.proceed.selecting import InstanceSelector


class SharedText:
    """The instances that one edit of a block, or of a module, would reach."""

    def __init__(self, trials: Trials, wanted: RecordedPlan) -> None:
        self._source, self._secrets, self._wanted = trials.source, trials.secrets, wanted
        self._counts: dict[Hashable, Counter[ModulePath]] = {}
        self._values: dict[tuple[str, str], Counter[object]] = {}

    def others_within(self, address: Address, module: ModulePath) -> int:
        """How many other instances have its block's text, in one of the modules that it lies in."""
        place = self._source.place_of(address.block)
        if place not in self._counts:
            blocks, by_block = self._source.blocks_with_same_text(address.block), self._wanted.plan.by_block
            paths = (
                each.address.module for block in blocks for each in by_block.get(block, ()) if not each.address.deposed
            )
            self._counts[place] = Counter(path[:depth] for path in paths for depth in range(len(path) + 1))
        is_counted = not address.deposed and address in self._wanted.plan.changes
        return self._counts[place][module] - is_counted

    @cached_property
    def _modules_by_folder(self) -> dict[str, set[ModulePath]]:
        found: dict[str, set[ModulePath]] = {}
        for (above, name), keys in self._wanted.module_instances.items():
            if module := self._wanted.config.module((*call_names(above), name)):
                found.setdefault(module.folder, set()).update((*above, (name, key)) for key in keys)
        return found

    def _value(self, path: ModulePath, variable: str) -> str | None:
        value = self._wanted.evaluator.module(path).named("var", variable).plain
        return value if isinstance(value, str) else None

    def module_selector(self, path: ModulePath) -> InstanceSelector:
        """Picks one instance of a module. It is empty if the module has no other. Raises Unwritable."""
        module = self._wanted.config.module(call_names(path))
        if not path or module is None:
            return InstanceSelector()
        paths = self._modules_by_folder.get(module.folder, set())
        own = int(path in paths)
        if len(paths) == own:
            return InstanceSelector()
        names = [name for name, each in module.variables.items() if not each.body.constant("sensitive")]
        for name in sorted(names, key=lambda each: "name" not in each):
            if (module.folder, name) not in self._values:
                self._values[module.folder, name] = Counter(self._value(each, name) for each in paths)
            value, counts = self._value(path, name), self._values[module.folder, name]
            if value is not None and None not in counts and counts[value] == own and not self._secrets.is_in(value):
                return InstanceSelector(name, value)
        raise Unwritable("its module is called more than once, and no variable tells this call from the others")
