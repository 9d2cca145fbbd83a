"""Edits of one instance's block that leave the block's other instances as they are."""

from collections.abc import Callable, Hashable
from functools import cached_property, partial

from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.hcl.edits.arguments import set_argument, written_argument
from tftriage.hcl.edits.ignore import add_ignore
from tftriage.hcl.edits.splice import Unwritable
from tftriage.hcl.module import Declaration
from tftriage.marks.source_editor import Downloaded
from tftriage.model.address import Key, ModulePath, call_names
from tftriage.model.change import Change
from tftriage.proceed.batching import AddedBlocks, ArgumentEdit, BlockEdit
from tftriage.proceed.route import ConfigEdit
from tftriage.proceed.selecting import InstanceSelector
from tftriage.proceed.situation import Situation
from tftriage.values.path import AttrPath


class BlockEditor:
    """Makes the edits for one instance. Making or running one may raise Unwritable.

    Its `home` is the module in which they are made: its own or, if that is downloaded, the nearest caller that is not.
    """

    def __init__(self, situation: Situation, change: Change) -> None:
        self._situation, self._address = situation, change.address

    @cached_property
    def home(self) -> ModulePath:
        home, config = self._address.module, self._situation.config
        while home and (module := config.module(call_names(home))) and module.downloaded:
            home = home[:-1]
        return home

    @property
    def is_downloaded(self) -> bool:
        return self.home != self._address.module

    def declaration(self, config: Configuration) -> Declaration:
        """The instance's block, if it is the person's own to edit."""
        declaration = self._situation.trials.source.declaration(config, self._address)
        if config.is_downloaded(declaration.written[0].file.name):
            raise Downloaded(self._address)
        return declaration

    def at_home(self, config: Configuration) -> Declaration:
        """The instance's block, or the call of the downloaded module that has it."""
        call = config.call(self._address.block.calls[: len(self.home) + 1]) if self.is_downloaded else None
        return call or self.declaration(config)

    def _name_at_home(self, config: Configuration, dotted: str) -> str:
        """For a downloaded block, the call's argument that is handed down to it unchanged."""
        calls, declaration = self._address.block.calls, self._situation.trials.source.declaration(config, self._address)
        while len(calls) > len(self.home):
            argument, call = written_argument(declaration, dotted), config.call(calls)
            steps = s.traversal(argument.value) if argument else None
            if not steps or len(steps) != 2 or steps[0] != "var" or call is None:
                raise Unwritable(f"it is in a downloaded module, which has no input that is simply its {dotted}")
            calls, declaration, dotted = calls[:-1], call, str(steps[1])
        return dotted

    def written(self, dotted: str) -> s.Expr | None:
        """The expression that the wanted code gives an argument, as it stands in the `home` module."""
        config = self._situation.config
        argument = written_argument(self.at_home(config), self._name_at_home(config, dotted))
        return argument.value if argument else None

    def sets(self, dotted: str) -> bool:
        return self.written(dotted) is not None

    @property
    def is_shared(self) -> bool:
        """Whether another environment has the block too."""
        return self._situation.is_shared(self.file_at_home)

    @property
    def is_alone(self) -> bool:
        """Whether the block's text is that of no other instance, here or elsewhere."""
        return not self._has_others_within(()) and not self.is_shared

    def _has_others_within(self, module: ModulePath) -> bool:
        return bool(self._situation.shared_text.others_within(self._address, module))

    @property
    def key_at_home(self) -> Key:
        """That of the instance, or of the call of the downloaded module that has it."""
        return self._address.module[len(self.home)][1] if self.is_downloaded else self._address.key

    def selector(self) -> InstanceSelector:
        """Picks the instance from those that have the text at home."""
        needs_key = self.is_downloaded or self._has_others_within(self.home)
        return self._situation.shared_text.module_selector(self.home)._replace(
            key=self.key_at_home if needs_key else None
        )

    @property
    def _place(self) -> Hashable:
        return self._situation.trials.source.place_of(self._address.block)

    def set(self, dotted: str, expression: str) -> ConfigEdit:
        """Give the instance an argument. In a downloaded module, set the input that the argument is."""
        target: Hashable = self._place, dotted
        if self.is_downloaded:
            # One input may feed several arguments, so the edits go by the input.
            config = self._situation.config
            name, call = self._name_at_home(config, dotted), self.at_home(config).written[0]
            if self._has_others_within(self._address.module[: len(self.home) + 1]):
                raise Unwritable(f"it is in a downloaded module, whose input {name} reaches other instances too")
            target = call.file.name, call.labels[0], name
        return ArgumentEdit(target, partial(self._argument, dotted), [(self.selector, expression)])

    def _argument(self, dotted: str, config: Configuration) -> tuple[Declaration, str]:
        return self.at_home(config), self._name_at_home(config, dotted)

    def set_lifecycle(self, name: str, value: str) -> ConfigEdit:
        """For every instance of the block."""
        return BlockEdit((self._place, name, value), self.rewrite(f"lifecycle.{name}", lambda _: value))

    def rewrite(self, dotted: str, rewrite: Callable[[str | None], str | None], *, renamed: str = "") -> ConfigEdit:
        """Rewrite an argument for every instance of the block. See `set_argument`."""
        return lambda config: set_argument(self.declaration(config), dotted, rewrite, renamed=renamed)

    def rewrite_call(self, name: str, rewrite: Callable[[str | None], str | None]) -> ConfigEdit:
        """Rewrite an input of the downloaded module that has the block."""
        return lambda config: set_argument(self.at_home(config), name, rewrite)

    def ignore(self, path: AttrPath, note: str = "") -> ConfigEdit:
        return BlockEdit((self._place, path), lambda config: add_ignore(self.declaration(config), path, note))

    def provider(self) -> str:
        """The `provider` argument that gives a new block at home the instance's provider. Empty for the default."""
        config, calls = self._situation.config, self._address.block.calls
        own = self._situation.trials.source.declaration(config, self._address).body.value("provider")
        name = own.text if own else self._address.type.partition("_")[0]
        for depth in range(len(calls), len(self.home), -1):
            call = config.call(calls[:depth])
            passed = call.body.value("providers") if call else None
            pairs = passed.pairs if isinstance(passed, s.Mapping) else []
            name = next((pair.value.text for pair in pairs if pair.key.text == name), name)
        return "" if name == self._address.type.partition("_")[0] else name

    @property
    def file_at_home(self) -> str:
        """The file that has the instance's block or its call."""
        return self.at_home(self._situation.config).written[0].file.name

    def add_beside(self, lines: list[str], name: str = "") -> ConfigEdit:
        """Add top-level blocks to that file. See `AddedBlocks`."""
        return AddedBlocks(self.file_at_home, lines, name)
