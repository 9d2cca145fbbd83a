"""Whether a configuration or a state is the one that a plan was made from."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.hcl.module import Declaration, Module
from tftriage.hcl.outline import members, outlined_resources
from tftriage.model.address import Address
from tftriage.model.change import LEAVING, Action
from tftriage.model.plan import Plan
from tftriage.model.state import State
from tftriage.values.plain import Plain, alike, lookup

_SAMPLE = 500


class Fit(NamedTuple):
    agreeing: int
    differing: list[str]

    @property
    def is_foreign(self) -> bool:
        return len(self.differing) > self.agreeing


def state_fit(plan: Plan, state: State) -> Fit:
    agreeing, differing = 0, []
    for change in [*plan.pending[:_SAMPLE], *islice(plan.changes.values(), _SAMPLE)]:
        if (
            change.action is Action.CREATE
            or change.importing
            or change.address.mode != "managed"
            or change.address.deposed
        ):
            continue
        # Adding `count = 1` moves an object without saying so, and a saved plan's state has its moves applied.
        places = (change.state_address, change.address, change.address.with_key(None if change.address.key == 0 else 0))
        stored = next(filter(None, map(state.objects.get, places)), None)
        known = [id_ for id_ in (lookup(change.before, ("id",)), plan.stored(change, ("id",))) if isinstance(id_, str)]
        if stored and (not known or lookup(stored.attributes, ("id",)) in known):
            agreeing += 1
        else:
            differing.append(str(change.address))
    return Fit(agreeing, list(dict.fromkeys(differing)))


def _agrees(declaration: Declaration, entry: dict[str, Plain]) -> bool:
    """The plan records each argument's constant value, or what it refers to."""
    for name, recorded in members(entry, "expressions").items():
        expr, references = declaration.body.value(name), recorded.get("references")
        if name not in declaration.arguments:
            return False
        if isinstance(expr, s.Literal) and "constant_value" in recorded and not expr.file.is_json:
            if not alike(expr.value, recorded["constant_value"]) and "\n" not in expr.text:
                return False
        elif expr and isinstance(references, list) and not expr.file.is_json:
            words = {word for text in references for word in re.split(r"[.\[]", str(text))[:2] if word.isidentifier()}
            if not all(word in expr.text for word in words):
                return False
    return True


def _blocks(module: Module, outline: Plain) -> Iterator[tuple[str, bool]]:
    recorded = outlined_resources(outline)
    blocks = [(Address((), *key).local, each, recorded.get(key)) for key, each in module.resources.items()]
    calls = members(outline, "module_calls")
    blocks += [(f"module.{name}", each, calls.get(name)) for name, each in module.calls.items()]
    for name, declaration, entry in blocks:
        if declaration.has_source:
            yield name, entry is not None and _agrees(declaration, entry)
        elif not module.problems:
            yield name, False


def config_fit(plan: Plan, config: Configuration) -> Fit:
    verdicts: dict[str, bool] = {}
    if plan.outline is not None:
        config.module(())
        for calls, module in config.loaded().items():
            prefix = "".join(f"module.{name}." for name in calls)
            verdicts |= {prefix + name: agrees for name, agrees in _blocks(module, config.outline_of(calls))}
    else:
        root = config.module(())
        for address in (change.address for change in plan.pending[:_SAMPLE] if change.action not in LEAVING):
            is_declared = root and (
                address.module[0][0] in root.calls if address.module else address[1:4] in root.resources
            )
            verdicts |= (
                {str(address.resource): bool(is_declared)} if is_declared or not (root and root.problems) else {}
            )
    return Fit(sum(verdicts.values()), [name for name, agrees in verdicts.items() if not agrees])
