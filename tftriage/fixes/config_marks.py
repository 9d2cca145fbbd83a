"""Turning `ignore`, `pin` and `index` marks into edits of the configuration."""

from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property

from tftriage.causes.explanation import Explanation
from tftriage.common.text import quote
from tftriage.fixes.effects import Effects, Pinned
from tftriage.fixes.marks import Decision
from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.hcl.edits.ignore import add_ignore
from tftriage.hcl.edits.index import element_calls, rewrite_as_index
from tftriage.hcl.edits.pin import Pin
from tftriage.hcl.edits.splice import Unwritable
from tftriage.hcl.module import Declaration
from tftriage.masking.secrets import Secrets
from tftriage.model.address import Address, BlockId, Key, module_text
from tftriage.model.change import Change
from tftriage.model.plan import Form
from tftriage.values.path import AttrPath, covers, path_text
from tftriage.values.plain import ELIDED, Plain, assign, canonical, holds, lookup


class Downloaded(Unwritable):
    """The block is in a downloaded module. `texts` is the edit for its upstream, if one could be made."""

    def __init__(self, address: Address, texts: dict[str, str]) -> None:
        super().__init__(
            f"it is in {module_text(address.module) or 'a cache'}, a downloaded module, which init overwrites. "
            "Pin the caller's input, edit the state, or send the module's maintainers a patch"
        )
        self.texts = texts


def check_attribute(change: Change, path: AttrPath) -> None:
    names = {**(change.before or {}), **(change.after or {})}
    if path[0] not in names and ELIDED not in names:
        close = get_close_matches(str(path[0]), names, 1)
        raise Unwritable(f"it has no attribute {path[0]}" + (f"; {close[0]} is the nearest" if close else ""))


def is_exact(value: Plain) -> bool:
    """Plan text leaves parts out."""
    return not holds(value) and ELIDED not in str(value)


def _condition(key: Key) -> str:
    return f"each.key == {quote(key)}" if isinstance(key, str) else f"count.index == {key}"


class ConfigMarks:
    """Edits are remembered by what they do, since many instances and suggestions ask for the same one."""

    def __init__(self, explanation: Explanation, secrets: Secrets) -> None:
        self._explanation, self._plan, self._secrets = explanation, explanation.plan, secrets
        self._edits: dict[object, Configuration] = {}
        self._values: dict[tuple[BlockId, AttrPath], dict[object, set[object]]] = {}

    @cached_property
    def _blocks_by_place(self) -> dict[object, list[BlockId]]:
        found: dict[object, list[BlockId]] = {}
        for block in self._plan.by_block:
            found.setdefault(self._place(block), []).append(block)
        return found

    def _place(self, block: BlockId) -> object:
        module = self._explanation.config.module(block.calls)
        return (module.folder, *block[1:]) if module and module.files else block

    def sharing(self, block: BlockId) -> list[BlockId]:
        """The same block in every call of its module."""
        return self._blocks_by_place.get(self._place(block), [block])

    def edit(self, config: Configuration, key: object, make: Callable[[], dict[str, str]]) -> Configuration:
        if (config, key) not in self._edits:
            texts = make()
            self._edits[config, key] = config.with_edits(texts) if texts else config
        return self._edits[config, key]

    def _declaration(self, config: Configuration, address: Address) -> Declaration:
        declaration, module = config.declaration(address.block), config.module(address.block.calls)
        if declaration and declaration.has_source:
            return declaration
        if not config.has_source:
            raise Unwritable("it needs the configuration. Give its folder with --config")
        if module and module.downloaded:
            raise Downloaded(address, {})
        problem = f" ({module.problems[0]})" if module and module.problems else ""
        raise Unwritable(f"its block was not found in the configuration{problem}")

    def _in_place(
        self, config: Configuration, address: Address, key: object, make: Callable[[], dict[str, str]]
    ) -> Configuration:
        module = config.module(address.block.calls)
        if module and module.downloaded:
            raise Downloaded(address, make())
        return self.edit(config, (self._place(address.block), key), make)

    def ignore(self, config: Configuration, effects: Effects, change: Change, decision: Decision) -> Configuration:
        address, path = change.address, decision.mark.path
        declaration = self._declaration(config, address)
        if path[0] not in declaration.arguments and self._plan.form is Form.JSON:
            check_attribute(change, path)
        config = self._in_place(
            config,
            address,
            ("ignore", path, decision.note),
            lambda: add_ignore(declaration, path, decision.note, legacy=self._plan.engine.legacy),
        )
        effects.ignored.update((block, path) for block in self.sharing(address.block))
        return config

    def index(self, config: Configuration, effects: Effects, change: Change, decision: Decision) -> Configuration:
        address = change.address
        declaration = self._declaration(config, address)
        node = self._explanation.written(config, change, decision.mark.path).node
        calls = element_calls(node)
        if not calls:
            if element_calls(self._explanation.written(self._explanation.config, change, decision.mark.path).node):
                return config  # another instance's mark has rewritten it
            raise Unwritable(f"{path_text(decision.mark.path)} has no element() call of its own to rewrite")
        top = next(block for block in declaration.written if block.file is calls[0].file)
        legacy = self._plan.engine.legacy
        config = self._in_place(
            config, address, ("index", calls[0].start), lambda: rewrite_as_index(top, calls, legacy=legacy)
        )
        effects.config = config
        effects.rewritten.update(self.sharing(address.block))
        return config

    def pin(self, config: Configuration, effects: Effects, change: Change, decision: Decision) -> Configuration:
        """Only the parts that differ are written, so the rest keeps following its expressions."""
        path, finding = decision.mark.path, self._explanation.findings.get(change.address)
        if change.before is None:
            raise Unwritable("it does not exist yet, so it has no value to pin")
        check_attribute(change, path)
        parts = [driver.path for driver in (finding.drivers if finding else ()) if covers(path, driver.path)] or [path]
        values = {part: self._real_value(change, part) for part in parts}
        pins = []
        for part, value in values.items():
            config, only = self._pin_part(config, change, part, value, decision.note, effects)
            pins += [
                Pinned(block, part, only)
                for block in ([change.address.block] if only else self.sharing(change.address.block))
            ]
        effects.pinned.update(pins)
        return config

    def _real_value(self, change: Change, path: AttrPath) -> Plain:
        finding = self._explanation.findings.get(change.address)
        same = (driver.diff.before for driver in (finding.drivers if finding else ()) if driver.path == path)
        value = next(same, lookup(change.before, path))
        if self._secrets.hides(change, path, value) or any(covers(each, path) for each in change.values.sensitive):
            raise Unwritable(f"{path_text(path)} is a secret, and a secret is never written into the configuration")
        if not is_exact(value):
            raise Unwritable(f"the plan text does not show all of {path_text(path)}. Give the state with --state")
        return value

    def _held_by_others(self, address: Address, path: AttrPath) -> dict[object, set[object]]:
        """The values at `path` in each module instance that the block is part of."""
        if (address.block, path) not in self._values:
            found = self._values[address.block, path] = {}
            for block in self.sharing(address.block):
                for change in self._plan.by_block.get(block, ()):
                    if change.after is not None:
                        held = lookup(change.before or change.after, path)
                        for place in (change.address.module, None):
                            found.setdefault(place, set()).add(canonical(held))
        return self._values[address.block, path]

    def _pin_part(
        self, config: Configuration, change: Change, path: AttrPath, value: Plain, note: str, effects: Effects
    ) -> tuple[Configuration, Address | None]:
        address = change.address
        declaration, held = self._declaration(config, address), self._held_by_others(address, path)
        is_shared = len(held.get(None, ())) <= 1
        condition = _condition(address.key) if len(held.get(address.module, ())) > 1 else ""
        written = self._explanation.written(config, change, path)
        argument = _holding(change.before.get(path[0]), written.path[1:], value)
        pin = Pin(written.path, argument, condition, note, self._plan.engine.legacy)
        module = config.module(address.block.calls)
        wants_caller = not condition and (not is_shared or bool(module and module.downloaded))
        if wants_caller and (at_caller := self._pin_input(config, address, pin, written.node, written.depth)):
            effects.config = at_caller
            inside = address.block.calls
            effects.rewritten.update(block for block in self._plan.by_block if block.calls[: len(inside)] == inside)
            return at_caller, address
        config = self._in_place(
            config, address, ("pin", pin.path, canonical(value), condition, note), lambda: pin.write(declaration)
        )
        if not is_shared and (not condition or len(held) > 2):  # other callers of the module get the value too
            effects.config = config
            effects.rewritten.update(self.sharing(address.block))
        return config, None if is_shared else address

    def _pin_input(
        self, config: Configuration, address: Address, pin: Pin, node: s.Node | None, depth: int
    ) -> Configuration | None:
        """Where the value is simply `var.x`, write it at the module's call."""
        steps = s.traversal(node) if isinstance(node, s.Expr) else None
        caller = config.module(address.block.calls[:-1]) if address.module else None
        if not steps or len(steps) != 2 or steps[0] != "var" or caller is None or caller.downloaded:
            return None
        (name, key), variable = address.module[-1], str(steps[1])
        call = caller.calls[name]
        default = variable not in call.body.attributes
        if not call.has_source or (key is not None and default):
            return None
        rest = () if default else pin.path[depth:]
        values = lookup(pin.values, pin.path[1:depth])
        at_call = replace(pin, path=(variable, *rest), values=values, condition="" if key is None else _condition(key))
        return self.edit(
            config, ("input", address.module, at_call.path, canonical(values)), lambda: at_call.write(call)
        )


def _holding(argument: Plain, path: AttrPath, value: Plain) -> Plain:
    """The argument with `value` at `path`, which may number blocks differently from the plan."""
    return argument if lookup(argument, path) == value else assign(argument, path, value)
