import pytest
from msgspec.structs import replace
from support import Case, change, explain, opened_unit, write_plan

from tftriage.model.address import parse_address
from tftriage.model.change import Action, Change
from tftriage.model.plan import Form, Plan
from tftriage.planning.prediction import Prediction


@pytest.mark.parametrize(("actions", "saves"), [(["delete", "create"], 1), (["create", "forget"], 0)])
def test_a_replacement_that_keeps_the_old_object_leaves_nothing_to_save(tmp_path, actions, saves):
    before, after = {"id": "1"}, {"id": "?"}
    entry = change("null_resource.a", before, after, actions, action_reason="replace_because_tainted")
    best = explain(write_plan(tmp_path, [entry]))["resources"][0]["suggestions"][0]
    assert (best["marks"], best["saves"], best["quiets"]) == (["untaint:null_resource.a"], saves, 1)


def test_destroying_what_the_plan_only_forgets_is_a_loss():
    address = parse_address("null_resource.a")
    forgotten = Change(address, Action.FORGET, lambda: None, keeps_old_object=True)
    prediction = Prediction(Plan("", Form.JSON, {address: forgotten}), {address: Action.DELETE})
    assert prediction.destroys(address, Action.DELETE) and prediction.spared == -1


def test_a_revised_plan_no_longer_counts_a_change_that_became_a_no_op():
    plan = opened_unit(Case("aws-incident")).plan
    gone, *others = plan.pending
    revised = plan.with_revised({gone.address: replace(gone, action=Action.NOOP)})
    assert revised.pending == others and revised.changes[gone.address].action is Action.NOOP
