"""Calling a function on evaluated arguments."""

from tftriage.causes.evaluation.scalar import SCALAR, format_text
from tftriage.causes.evaluation.structural import SELECTING, STRUCTURAL
from tftriage.causes.evaluation.trail import Hop, Step, Trail, Via, flagged, merge
from tftriage.causes.evaluation.val import Container, Invalid, Obj, Seq, Val, collapsed, constant, worst_blank
from tftriage.hcl.syntax import Call
from tftriage.model.address import ModulePath
from tftriage.values.plain import OPAQUE, UNKNOWN, Blank

_VOLATILE = {"timestamp": UNKNOWN, "uuid": UNKNOWN, "bcrypt": UNKNOWN, "plantimestamp": OPAQUE}
_BAD_ARGUMENTS = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError)


def _is_many(val: Val) -> bool:
    data = val.data
    return len(data.items) > 1 if isinstance(data, Seq) else isinstance(data, Obj)


def spread(call: Call, module: ModulePath, arguments: list[Val]) -> Trail | None:
    """Everything that the arguments depend on, noting the function if it joins the elements of a collection."""
    step = Step(Via.SPREAD, call, module, call.name)
    return merge(Hop(step, trail) if _is_many(val) else trail for val in arguments if (trail := val.deep))


def _formatlist(pattern: Val, *values: Val) -> Val:
    columns = [value.elements() if isinstance(value.data, Seq) else None for value in values]
    rows = []
    for position in range(max((len(column) for column in columns if column is not None), default=1)):
        row = [pattern, *(value if c is None else c[position] for value, c in zip(values, columns, strict=True))]
        rows.append(Val(worst_blank(row) or format_text(*(val.plain for val in row)), merge(val.deep for val in row)))
    return Val(Seq(rows, merge(value.shape for value in values if isinstance(value.data, Container))))


_BY_ELEMENT = STRUCTURAL | {"formatlist": _formatlist}


def _call(call: Call, module: ModulePath, arguments: list[Val]) -> Val:
    if call.name in SELECTING:
        return SELECTING[call.name](*arguments)
    if call.name in _BY_ELEMENT:
        if any(isinstance(argument.data, Blank) for argument in arguments):
            return collapsed(arguments)
        result = _BY_ELEMENT[call.name](*arguments)
        if isinstance(result.data, Seq) and result.data.is_set:
            return result.through(Step(Via.SPREAD, call, module, call.name))
        return result
    trail = spread(call, module, arguments)
    if call.name in _VOLATILE:
        return Val(_VOLATILE[call.name], merge((trail, Hop(Step(Via.VOLATILE, call, module, call.name)))))
    if call.name in SCALAR:
        blank = worst_blank(arguments)
        if blank and call.name == "sort" and isinstance(items := arguments[0].data, Seq) and not items.is_set:
            return Val(Seq([Val(blank, trail)] * len(items.items), arguments[0].shape))  # its length stays known
        return Val(blank or constant(SCALAR[call.name](*(argument.plain for argument in arguments))).data, trail)
    # Any function of unknown scalars is unknown. What it makes of a collection, we cannot tell.
    if worst_blank(arguments) is UNKNOWN and not any(isinstance(val.data, Container) and val.deep for val in arguments):
        return Val(UNKNOWN, trail)
    return Val(OPAQUE, flagged(trail, Via.GUESS))


def call_function(call: Call, module: ModulePath, arguments: list[Val], *, legacy: bool) -> Val:
    """Terraform 0.11 calls no function whose arguments hold an unknown anywhere."""
    if legacy and worst_blank(arguments) is UNKNOWN:
        return Val(UNKNOWN, spread(call, module, arguments))
    try:
        return _call(call, module, arguments)
    except _BAD_ARGUMENTS:
        raise Invalid from None
