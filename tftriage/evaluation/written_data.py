"""The value of an edited object or list of constants. It shares its unedited items with the value of the original."""

from collections.abc import Callable

from tftriage.hcl import syntax as s
from tftriage.hcl.edited_syntax import Splicing
from tftriage.values.value import Attributes, Elements, Value


def spliced_value(splicing: Splicing, evaluate: Callable[[s.Expr], Value]) -> Value | None:
    """None if it has to be evaluated item by item."""
    unedited, head, tail, middle, edit = splicing
    if unedited.constant is None:
        return None
    kind = s.Mapping if isinstance(unedited, s.Mapping) else s.Sequence
    old, new = evaluate(unedited).data, evaluate(kind(edit.file, 0, 0, middle)).data
    if isinstance(old, Elements) and isinstance(new, Elements):
        return Value(Elements([*old.items[:head], *new.items, *old.items[tail:]], is_stable=True))
    if not (isinstance(old, Attributes) and isinstance(new, Attributes)) or new.shape:
        return None
    fields = list(old.fields.items())
    if len(fields) < len(unedited.children):
        return None  # a key is written twice
    return Value(Attributes(dict([*fields[:head], *new.fields.items(), *fields[tail:]]), is_stable=True))
