"""Predicting from traces gives what the planner gives, and declines where it might not."""

import pytest
from causes.plans import ROOT, block, follower, tainted, unchanged
from support import CASE_NAMES, Case, change, opened_unit, write, write_plan

from tftriage.engine.process import Progress
from tftriage.loading.inputs import Inputs
from tftriage.marks.kinds.table import parse_mark
from tftriage.marks.mark import Decision, Kind, Mark
from tftriage.marks.trials import Trials
from tftriage.masking.secrets import Secrets
from tftriage.session.opening import load_units


def from_traces(unit, marks):
    """The prediction if the shortcut gives one, checked against the planner's."""
    scenario = Trials(unit.origins, unit.secrets).work_out(list(map(Decision, marks))).scenario
    quick = unit.explanation.predictor.quick.predict(scenario)
    if quick is None:
        return None
    plain = unit.explanation.predictor.by_planning(scenario)
    assert (quick.differs, quick.uncertain) == (plain.differs, plain.uncertain), marks
    return {str(address): action for address, action in quick.remaining().items()}


def every_mark(unit):
    for finding in unit.findings.values():
        if finding.change.tainted:
            yield Mark(Kind.UNTAINT, finding.address)
        for trace in finding.deciding[:1]:
            yield from (Mark(kind, finding.address, trace.path) for kind in (Kind.IGNORE, Kind.PIN))


def test_the_recorded_plans_are_predicted_as_the_planner_predicts_them():
    units = [
        opened_unit(Case(name)) for name in CASE_NAMES if name.startswith(("taint-", "aws-")) and Case(name).has_json
    ]
    answers = [from_traces(unit, [mark]) for unit in units for mark in every_mark(unit)]
    assert sum(each is not None for each in answers) > len(answers) / 3


def predicted(tmp_path, source, changes, *marks):
    write(tmp_path, {"main.tf": source})
    (unit,) = load_units(Inputs(write_plan(tmp_path, changes), tmp_path), Secrets(), Progress())
    return from_traces(unit, list(map(parse_mark, marks)))


def test_a_cascade_goes_with_its_root(tmp_path):
    source = ROOT + block("r1", "null_resource.r0.id") + block("r2", "null_resource.r1.id")
    changes = [
        tainted("null_resource.r0"),
        *(follower(f"null_resource.r{n + 1}", f"null_resource.r{n}") for n in (0, 1)),
    ]
    assert predicted(tmp_path, source, changes, "untaint:null_resource.r0") == {}
    assert predicted(tmp_path, source, changes, "ignore:null_resource.r1:triggers") == {"null_resource.r0": "replace"}


@pytest.mark.parametrize("reading", ["null_resource.a.triggers.v", 'lookup(null_resource.a, "triggers").v'])
def test_it_declines_where_an_unchanged_instance_may_hold_the_new_value_already(tmp_path, reading):
    edited = change("null_resource.a", {"triggers": {"v": "old"}}, {"triggers": {"v": "new"}}, forcing=[["triggers"]])
    changes = [edited, unchanged("null_resource.b", triggers={"v": "new"})]
    source = block("a", '"new"') + block("b", reading)
    assert predicted(tmp_path, source, changes, "ignore:null_resource.a:triggers") is None


def test_it_declines_where_only_some_of_a_values_sources_are_called_off(tmp_path):
    source = ROOT + ROOT.replace("r0", "r1") + block("both", '"${null_resource.r0.id}${null_resource.r1.id}"')
    both = follower("null_resource.both", "null_resource.r0null_resource.r1")
    changes = [tainted("null_resource.r0"), tainted("null_resource.r1"), both]
    assert predicted(tmp_path, source, changes, "untaint:null_resource.r0") is None
    assert predicted(tmp_path, source, changes, "untaint:null_resource.r0", "untaint:null_resource.r1") == {}


def test_it_declines_where_a_value_passes_through_a_new_object(tmp_path):
    source = ROOT + block("new", "null_resource.r0.id") + block("reader", "null_resource.new.triggers.v")
    created = change("null_resource.new", None, {"id": "?", "triggers": {"v": "?"}}, ["create"])
    changes = [tainted("null_resource.r0"), created, follower("null_resource.reader", "null_resource.r0")]
    assert predicted(tmp_path, source, changes, "untaint:null_resource.r0") is None


def test_it_declines_a_mark_that_takes_an_object_away(tmp_path):
    assert predicted(tmp_path, ROOT, [tainted("null_resource.r0")], "forget:null_resource.r0") is None


@pytest.mark.parametrize(("planned", "remaining"), [("old", {}), ("new", {"null_resource.reader": "replace"})])
def test_a_value_that_the_engine_knew_does_not_depend_on_an_unknown(tmp_path, planned, remaining):
    """We cannot compute it, and so cannot tell that it takes the other branch."""
    source = ROOT + block("reader", f'provider::acme::is_live() ? null_resource.r0.id : "{planned}"')
    reader = unchanged("null_resource.reader", triggers={"v": "old"})
    if planned != "old":
        reader = change(
            reader["address"], {"triggers": {"v": "old"}}, {"triggers": {"v": planned}}, forcing=[["triggers"]]
        )
    prediction = by_planning(tmp_path, source, [tainted("null_resource.r0"), reader], "untaint:null_resource.r0")
    assert {str(address): action for address, action in prediction.remaining().items()} == remaining
    assert not prediction.uncertain


def test_a_value_that_the_engine_knew_may_depend_on_a_known_change(tmp_path):
    source = block("a", '"new"') + block("reader", "provider::acme::digest(null_resource.a.triggers.v)")
    edited = change("null_resource.a", {"triggers": {"v": "old"}}, {"triggers": {"v": "new"}}, forcing=[["triggers"]])
    changes = [edited, unchanged("null_resource.reader", triggers={"v": "digest"})]
    prediction = by_planning(tmp_path, source, changes, "ignore:null_resource.a:triggers")
    assert list(map(str, prediction.uncertain)) == ["null_resource.reader"]


def test_a_value_that_the_engine_did_not_know_may_go_with_its_unknown(tmp_path):
    source = ROOT + block("reader", "provider::acme::digest(null_resource.r0.id)")
    changes = [tainted("null_resource.r0"), follower("null_resource.reader", "digest")]
    prediction = by_planning(tmp_path, source, changes, "untaint:null_resource.r0")
    assert (prediction.remaining(), list(map(str, prediction.uncertain))) == ({}, ["null_resource.reader"])


def by_planning(tmp_path, source, changes, mark):
    write(tmp_path, {"main.tf": source})
    (unit,) = load_units(Inputs(write_plan(tmp_path, changes), tmp_path), Secrets(), Progress())
    from_traces(unit, [parse_mark(mark)])
    scenario = Trials(unit.origins, unit.secrets).work_out([Decision(parse_mark(mark))]).scenario
    return unit.explanation.predictor.by_planning(scenario)
