"""The source that cannot be read. An expression is parsed only on demand, so these ask for each one."""

from collections.abc import Iterable, Iterator

from tftriage.common.text import listing
from tftriage.hcl import syntax as s
from tftriage.hcl.bodies import TopNode
from tftriage.hcl.config import Configuration
from tftriage.hcl.module import CONFIGURATION_EXTENSIONS
from tftriage.hcl.module_loader import NOT_HERE


def source_warnings(config: Configuration) -> Iterator[str]:
    """One for all the modules that are not downloaded, and one for whatever else could not be read so far."""
    problems = list(dict.fromkeys(each for module in config.loaded().values() for each in module.problems))
    if missing := [each.removesuffix(NOT_HERE) for each in problems if each.endswith(NOT_HERE)]:
        yield f"No source for {listing(sorted(missing))}. Run init."
    if unreadable := [each for each in problems if not each.endswith(NOT_HERE)]:
        yield f"Some source is not read: {listing(unreadable)}."


def unreadable_expressions(nodes: Iterable[TopNode]) -> Iterator[s.Mentions]:
    for node in nodes:
        if isinstance(node, s.Block):
            yield from unreadable_expressions([*node.attributes.values(), *node.blocks])
        elif isinstance(node.value, s.Mentions) and node.value.problem:
            yield node.value


def new_problems(old: Configuration, new: Configuration, names: Iterable[str]) -> Iterator[str]:
    """What an edit of these files leaves unreadable, and was readable before."""
    for name in names:
        if name.endswith(CONFIGURATION_EXTENSIONS) and new.read(name):
            yield from _new_in_file(old, new, name)
    for calls in new.unlike_original:
        before, after = old.module(calls), new.module(calls)
        yield from (each for each in (after.unreadable if after else ()) if not before or each not in before.unreadable)


def _new_in_file(old: Configuration, new: Configuration, name: str) -> Iterator[str]:
    try:
        before = old.body_of(name) if old.read(name) else None
    except s.SyntaxProblem:
        return
    try:
        after = new.body_of(name)
    except s.SyntaxProblem as problem:
        yield str(problem)
        return
    known = {expr.text for expr in unreadable_expressions(before.not_in(after) if before else ())}
    yield from (expr.problem for expr in unreadable_expressions(after.not_in(before)) if expr.text not in known)
