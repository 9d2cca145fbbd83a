"""Calling a function by name."""

from tftriage.evaluation.functions.context import CallContext
from tftriage.values.value import Value, opaque


def call_function(name: str, arguments: list[Value], context: CallContext) -> Value:
    """A function that we do not have gives an opaque result."""
    return opaque(*arguments)
