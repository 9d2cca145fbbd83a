"""Unifying types. The tables in tests/evaluation hold the engine's own answers for many more."""

import pytest

from tftriage.values.types import (
    BOOL,
    DYNAMIC,
    NUMBER,
    STRING,
    is_convertible,
    list_of,
    map_of,
    object_of,
    resolved,
    set_of,
    tuple_of,
    unify,
)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (NUMBER, STRING, STRING),
        (NUMBER, BOOL, None),
        (NUMBER, DYNAMIC, NUMBER),
        (list_of(NUMBER), DYNAMIC, DYNAMIC),
        (list_of(NUMBER), set_of(STRING), list_of(NUMBER)),
        (tuple_of([]), tuple_of([NUMBER]), list_of(NUMBER)),
        (tuple_of([NUMBER]), tuple_of([STRING]), tuple_of([STRING])),
        (object_of({}), map_of(STRING), map_of(STRING)),
        (object_of({"a": NUMBER}), object_of({"b": STRING}), map_of(STRING)),
        (object_of({}), tuple_of([]), None),
    ],
)
def test_two_types_unify_alike_in_either_order(one, other, expected):
    assert unify([one, other]) == unify([other, one]) == expected


def test_an_object_needs_every_attribute_that_is_not_optional():
    have = object_of({"a": NUMBER})
    assert is_convertible(have, object_of({"a": STRING, "b": STRING}, optional=["b"]))
    assert not is_convertible(have, object_of({"a": STRING, "b": STRING}))


def test_any_takes_the_type_that_the_value_brings():
    assert resolved(list_of(DYNAMIC), tuple_of([NUMBER, STRING])) == list_of(STRING)
