"""Functions that move elements about, and so keep each one's provenance apart."""

import itertools
from collections.abc import Callable

from tftriage.causes.evaluation.operators import boolean, equal, index, string, whole
from tftriage.causes.evaluation.trail import Trail, Via, flagged, merge
from tftriage.causes.evaluation.val import NULL, Container, Invalid, Obj, Seq, Val, collapsed
from tftriage.values.plain import OPAQUE, Blank, Plain, canonical

_MOST_ELEMENTS = 1_000_000


def _shapes(*vals: Val) -> Trail | None:
    return merge(val.shape for val in vals)


def _is_uncertain_set(val: Val) -> bool:
    """Unknown members may turn out equal, so such a set has no known length or order."""
    return isinstance(val.data, Seq) and val.data.is_set and val.blank is not None


def _unordered(val: Val) -> Val:
    return Val(val.blank, val.deep)


def _element(items: Val, position: Val) -> Val:
    if not isinstance(items.data, Seq) or not items.data.items:
        raise Invalid
    wanted, count = whole(position.data), len(items.data.items)
    found = index(items, Val(wanted % count, position.trail))
    return found if 0 <= wanted < count else found.also(flagged(items.shape, Via.DOUBT))


def _length(val: Val) -> Val:
    if _is_uncertain_set(val):
        return _unordered(val)
    if isinstance(val.data, Container):
        return Val(len(val.data.items if isinstance(val.data, Seq) else val.members()), val.shape)
    return Val(len(string(val.data)), val.trail)


def _concat(*lists: Val) -> Val:
    return Val(Seq([item for each in lists for item in each.elements()], _shapes(*lists)))


def _flatten(nested: Val) -> Val:
    items, shapes, pending = [], [], [nested]
    while pending:
        val = pending.pop()
        if _is_uncertain_set(val):
            return collapsed([_unordered(val), nested])
        if isinstance(val.data, Seq):
            pending += reversed(val.elements())
            shapes.append(val.shape)
        elif val.data is OPAQUE:  # it may be a list itself
            return collapsed([val, nested])
        else:
            items.append(val)
    return Val(Seq(items, merge(shapes)))


def _merge(*maps: Val) -> Val:
    given = [each for each in maps if each.data is not None]
    return Val(Obj({key: item for each in given for key, item in each.members().items()}, _shapes(*maps)))


def _lookup(mapping: Val, key: Val, default: Val | None = None) -> Val:
    if isinstance(mapping.data, Blank) or isinstance(key.data, Blank):
        return collapsed([mapping, key], default.deep if default else None)
    try:
        return index(mapping, key)
    except Invalid:
        if default is None:
            raise
        return default.also(flagged(merge((key.trail, mapping.shape)), Via.DOUBT))


def _slice(items: Val, start: Val, end: Val) -> Val:
    first, last = whole(start.data), whole(end.data)
    if not isinstance(items.data, Seq) or not 0 <= first <= last <= len(items.data.items):
        raise Invalid
    return Val(Seq([items.part(item) for item in items.data.items[first:last]], end.trail), start.trail)


def _zipmap(keys: Val, values: Val) -> Val:
    if keys.blank:
        return collapsed([_unordered(keys), values])
    pairs = zip(keys.elements(), values.elements(), strict=True)
    return Val(Obj({string(key.data): value.also(key.trail) for key, value in pairs}, keys.deep))


def to_set(*lists: Val) -> Val:
    items = [item for each in lists for item in each.elements()]
    known = {canonical(item.plain): item for item in items if not item.blank}
    ordered = sorted(known.values(), key=lambda item: _set_order(item.plain))
    return Val(Seq(ordered + [item for item in items if item.blank], merge(each.deep for each in lists), is_set=True))


def _set_order(value: Plain) -> tuple[Plain, str]:
    return (value, "") if isinstance(value, int) else (0, str(value))


def _to_list(items: Val) -> Val:
    if _is_uncertain_set(items):
        return _unordered(items)
    is_set = isinstance(items.data, Seq) and items.data.is_set
    return Val(Seq(items.elements(), items.shape)) if is_set else items


def _first(is_wanted: Callable[[Plain], bool]) -> Callable[..., Val]:
    def first(*options: Val) -> Val:
        for position, option in enumerate(options):
            if isinstance(option.data, Blank):
                return collapsed([option], *(other.deep for other in options))
            if is_wanted(option.data):
                return option.also(flagged(_shapes(*options[:position]), Via.DOUBT))
        raise Invalid

    return first


def _search(items: Val, matches: Callable[[Plain], bool], result: Callable[[int | None], Plain], *more: Val) -> Val:
    """A match among the known elements settles it, whatever the unknown ones become."""
    for position, item in enumerate(items.elements()):
        if not item.blank and matches(item.plain):
            return Val(result(position), flagged(merge((item.deep, *(val.deep for val in more))), Via.DOUBT))
    return Val(items.blank or result(None), flagged(merge(val.deep for val in (items, *more)), Via.DOUBT))


def _contains(items: Val, wanted: Val) -> Val:
    return _search(items, lambda value: equal(value, wanted.plain), lambda position: position is not None, wanted)


def _one(items: Val) -> Val:
    elements = items.elements()
    if len(elements) > 1:
        raise Invalid
    return elements[0] if elements else NULL.also(items.shape)


def _chunklist(items: Val, size: Val) -> Val:
    elements = items.elements()
    step = whole(size.data) or len(elements) or 1
    chunks = [Val(Seq(elements[start : start + step], items.shape)) for start in range(0, len(elements), step)]
    return Val(Seq(chunks, items.shape), size.trail)


def _setproduct(*lists: Val) -> Val:
    rows = itertools.islice(itertools.product(*(each.elements() for each in lists)), _MOST_ELEMENTS)
    return Val(Seq([Val(Seq(list(row))) for row in rows], _shapes(*lists)))


def _legacy_map(*items: Val) -> Val:
    return Val(Obj({string(key.data): value for key, value in zip(items[::2], items[1::2], strict=True)}))


# An argument that is blank as a whole makes the result blank, before any of these is called.
STRUCTURAL: dict[str, Callable[..., Val]] = {
    "alltrue": lambda items: _search(items, lambda value: not boolean(value), lambda found: found is None),
    "anytrue": lambda items: _search(items, boolean, lambda found: found is not None),
    "chunklist": _chunklist,
    "concat": _concat,
    "contains": _contains,
    "element": _element,
    "flatten": _flatten,
    "keys": lambda mapping: Val(Seq([Val(key) for key in sorted(mapping.members())]), mapping.shape),
    "length": _length,
    "merge": _merge,
    "one": _one,
    "reverse": lambda items: Val(Seq(items.elements()[::-1]), items.shape),
    "setproduct": _setproduct,
    "setunion": to_set,
    "slice": _slice,
    "tolist": _to_list,
    "toset": to_set,
    "values": lambda mapping: Val(Seq([item for _, item in sorted(mapping.members().items())], mapping.shape)),
    "zipmap": _zipmap,
}

# These can pass over a blank argument.
SELECTING: dict[str, Callable[..., Val]] = {
    "coalesce": _first(lambda data: data is not None and data != ""),
    "coalescelist": _first(lambda data: isinstance(data, Seq) and bool(data.items)),
    "list": lambda *items: Val(Seq(list(items))),
    "lookup": _lookup,
    "map": _legacy_map,
    **dict.fromkeys(("ephemeralasnull", "nonsensitive", "sensitive", "tomap"), lambda val: val),
}
