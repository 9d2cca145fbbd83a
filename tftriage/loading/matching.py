"""Whether a configuration or a state is the one that a plan was made from."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.hcl.module import Declaration, Module
from tftriage.hcl.outline import members
from tftriage.model.address import Address
from tftriage.model.change import LEAVING, Action, Change
from tftriage.model.plan import Plan
from tftriage.model.state import State, StoredObject
from tftriage.values.plain import Plain, alike, lookup


class Match(NamedTuple):
    """How many of the objects or blocks that were compared agree with the plan, and the names of the others."""

    agreeing: int
    differing: list[str]

    @property
    def is_foreign(self) -> bool:
        return len(self.differing) > self.agreeing


def state_match(plan: Plan, state: State) -> Match:
    """Compares the ids of the objects that the plan takes to exist. Those that change count twice."""
    agreeing, differing = 0, []
    for change in [*plan.pending, *plan.changes.values()]:
        is_new = change.action is Action.CREATE or change.importing
        if is_new or change.address.mode != "managed" or change.address.deposed:
            continue
        stored = _stored(change, state)
        ids = (lookup(change.before, ("id",)), plan.stored(change, ("id",)))
        known_ids = [each for each in ids if isinstance(each, str)]
        if stored and (not known_ids or lookup(stored.attributes, ("id",)) in known_ids):
            agreeing += 1
        else:
            differing.append(str(change.address))
    return Match(agreeing, list(dict.fromkeys(differing)))


def _stored(change: Change, state: State) -> StoredObject | None:
    # A saved plan's state has its moves applied, and adding or dropping `count = 1` moves an object without saying so.
    other_key = None if change.address.key == 0 else 0
    for address in (change.state_address, change.address, change.address.with_key(other_key)):
        if address in state.objects:
            return state.objects[address]
    return None


def config_match(plan: Plan, config: Configuration) -> Match:
    """Compares blocks with the plan's outline of them or, if it has none, looks for the blocks that it changes."""
    blocks = _changed_blocks(plan, config.module(())) if plan.plan_config is None else _outlined_blocks(config)
    agrees = dict(blocks)
    return Match(sum(agrees.values()), [name for name in agrees if not agrees[name]])


def _changed_blocks(plan: Plan, root: Module | None) -> Iterator[tuple[str, bool]]:
    """The resources that the plan keeps, and whether the root module declares each or calls its module."""
    for change in plan.pending:
        if change.action in LEAVING:
            continue
        if root and _declares(root, change.address):
            yield str(change.address.resource), True
        elif root is None or not root.unreadable:  # else it may be in a file that cannot be read
            yield str(change.address.resource), False


def _declares(root: Module, address: Address) -> bool:
    if address.module:
        call, _ = address.module[0]
        return call in root.calls
    return (address.mode, address.type, address.name) in root.resources


def _outlined_blocks(config: Configuration) -> Iterator[tuple[str, bool]]:
    """The blocks of every module that has been read, and whether each is as the plan's outline has it."""
    config.module(())
    for calls, module in config.loaded().items():
        prefix = "".join(f"module.{name}." for name in calls)
        resources = config.outlined_resources(calls)
        module_calls = members(config.plan_config_of(calls), "module_calls")
        blocks = [(Address((), *key).local, each, resources.get(key)) for key, each in module.resources.items()]
        blocks += [(f"module.{name}", each, module_calls.get(name)) for name, each in module.calls.items()]
        for name, declaration, outlined in blocks:
            if declaration.has_source:
                yield prefix + name, outlined is not None and _agrees(declaration, outlined)
            elif not module.unreadable:
                yield prefix + name, False


def _agrees(declaration: Declaration, outlined: dict[str, Plain]) -> bool:
    for name, recorded in members(outlined, "expressions").items():
        if name not in declaration.arguments:
            return False
        attribute = declaration.body.attributes.get(name)
        if attribute and not attribute.file.is_json and not _is_as_recorded(attribute, recorded):
            return False
    return True


def _is_as_recorded(attribute: s.Attribute, recorded: dict[str, Plain]) -> bool:
    """The plan records an argument's constant value, or what it refers to. Only a scalar constant is parsed."""
    if "constant_value" in recorded and not isinstance(recorded["constant_value"], dict | list):
        expr = attribute.value
        return not isinstance(expr, s.Literal) or "\n" in expr.text or alike(expr.value, recorded["constant_value"])
    references = recorded.get("references")
    if not isinstance(references, list):
        return True
    words = {word for text in references for word in re.split(r"[.\[]", str(text))[:2]}
    written = attribute.text.partition("=")[2]
    return all(word in written for word in words if word.isidentifier())
