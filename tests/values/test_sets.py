"""Sets: their members, and what their order depends on."""

from tftriage.values.plain import OPAQUE, UNKNOWN
from tftriage.values.sets import make_set
from tftriage.values.trail import Hop, Step, Via, passes
from tftriage.values.types import STRING
from tftriage.values.value import Null, Opaque, Unknown, Value


def test_equal_members_are_one_but_unknowns_never_are():
    members = make_set(map(Value, [Null(STRING), Unknown(STRING), "b", "a", "b", Unknown(STRING)]), STRING)
    assert members.plain == ["a", "b", UNKNOWN, UNKNOWN, None]
    assert not members.data.has_known_length


def test_an_opaque_member_hides_the_length_and_order():
    assert make_set([Value("a"), Value(Opaque())], STRING).plain is OPAQUE


def test_the_shape_depends_even_on_a_member_that_fell_together_with_another():
    members = make_set([Value("a"), Value("a", Hop(Step(Via.INPUT)))], STRING)
    assert passes(members.shape, Via.INPUT)
