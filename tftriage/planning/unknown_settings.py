"""Settings of a newer engine, which may change what becomes of an instance in ways that we cannot follow."""

from collections.abc import Iterator

from tftriage.hcl.config import Calls, Configuration
from tftriage.hcl.module import Declaration
from tftriage.hcl.outline import members
from tftriage.model.address import BlockId
from tftriage.model.change import LEAVING
from tftriage.model.plan import Plan


def unknown_blocks_and_lifecycles(config: Configuration, block: BlockId) -> Iterator[str]:
    """Those of a resource, of the calls that lead to it, and of their modules. They show in the source alone."""
    for depth in range(len(block.calls) + 1):
        calls = block.calls[:depth]
        if module := config.module(calls):
            yield from module.unknown_blocks
        if calls and (call := config.call(calls)):
            yield from call.unknown_lifecycle_settings
    if declaration := config.declaration(block):
        yield from declaration.unknown_lifecycle_settings


def unknown_meta_arguments(plan: Plan, config: Configuration, block: BlockId) -> Iterator[str]:
    """The arguments that the plan shows as neither a provider's nor a module's, so that they are the engine's own."""
    for depth in range(1, len(block.calls) + 1):
        yield from _not_variables(config, block.calls[:depth])
    declaration = config.declaration(block)
    outlined = config.outlined_resources(block.calls).get(block.resource_key)
    if declaration and outlined and (names := _not_outlined(declaration, outlined)):
        change = next((each for each in plan.by_block.get(block, ()) if each.action not in LEAVING), None)
        if change and change.after:
            yield from (_located(declaration, name) for name in names if name not in change.after)


def _not_variables(config: Configuration, calls: Calls) -> Iterator[str]:
    call, module = config.call(calls), config.module(calls)
    outlined = members(config.plan_config_of(calls[:-1]), "module_calls").get(calls[-1])
    if call and module and outlined:
        yield from (_located(call, name) for name in _not_outlined(call, outlined) if name not in module.variables)


def _not_outlined(declaration: Declaration, outlined: dict[str, object]) -> list[str]:
    # In JSON syntax a `dynamic` block or a comment may look like an argument.
    if not declaration.has_source or declaration.body.file.is_json:
        return []
    return sorted(declaration.arguments - members(outlined, "expressions").keys())


def _located(declaration: Declaration, name: str) -> str:
    return f"{name} in {declaration.body.file.name}"
