"""Terraform 0.11's flat attributes: `tags.%`, `tags.Name`, `disk.#`, `disk.0.size`."""

from tftriage.common.limits import MAX_NESTING
from tftriage.values.path import AttrPath, Step
from tftriage.values.plain import UNKNOWN, Plain

_LARGEST_INDEX = 999  # a larger number is the hash of a set element


def _is_position(step: str) -> bool:
    """Whether a step is a list's index or a set element's hash, which has a `~` if it is not yet known."""
    return step.removeprefix("~").isdecimal() and len(step) < 20


def _is_index(step: str) -> bool:
    return _is_position(step) and step.isdecimal() and int(step) <= _LARGEST_INDEX


def _grouped(flat: dict[str, Plain], depth: int) -> tuple[dict[str, Plain], dict[str, dict[str, Plain]]]:
    """The scalars, and the parts under each other name."""
    scalars: dict[str, Plain] = {}
    groups: dict[str, dict[str, Plain]] = {}
    for key, value in flat.items():
        name, dot, rest = key.partition(".")
        if dot and depth < MAX_NESTING // 2:
            groups.setdefault(name, {})[rest] = value
        else:
            scalars[key] = value
    return scalars, groups


def unflatten(flat: dict[str, Plain], depth: int = 0) -> dict[str, Plain]:
    scalars, groups = _grouped(flat, depth)
    return scalars | {name: _collection(parts, depth) for name, parts in groups.items()}


def _collection(parts: dict[str, Plain], depth: int) -> Plain:
    """The map, list or set whose flat keys are `parts`. `%` holds the size of a map, and `#` that of the others."""
    if parts.get("%", parts.get("#")) is UNKNOWN:
        return UNKNOWN
    items = {key: value for key, value in parts.items() if key not in ("%", "#")}
    if "%" in parts or not all(_is_position(key.partition(".")[0]) for key in items):
        return items
    elements, groups = _grouped(items, depth + 1)
    for position, members in groups.items():
        is_block = not members.keys() & {"%", "#"}
        elements[position] = unflatten(members, depth + 2) if is_block else _collection(members, depth + 1)
    return [elements[position] for position in sorted(elements, key=lambda step: int(step.removeprefix("~")))]


def container_path(key: str) -> AttrPath:
    """The path that a modern engine would report for a flat key: it stops at maps, sets and lists of scalars."""
    name, *rest = key.split(".")
    path: list[Step] = [name]
    while len(rest) > 1 and _is_index(rest[0]):
        path += [int(rest[0]), rest[1]]
        rest = rest[2:]
    return tuple(path)
