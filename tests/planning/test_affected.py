"""The planner's shortcut gives what planning every instance gives."""

import pytest
from msgspec.structs import replace
from support import CASE_NAMES, Case, change, opened_unit, write, write_plan

from tftriage.engine.process import Progress
from tftriage.hcl import grammar, parser
from tftriage.loading.inputs import Inputs
from tftriage.marks.kinds.table import parse_mark
from tftriage.marks.mark import Decision
from tftriage.marks.trials import Trials
from tftriage.masking.secrets import Secrets
from tftriage.model.address import parse_address
from tftriage.session.opening import load_units

WITH_JSON = [name for name in CASE_NAMES if Case(name).has_json]


@pytest.mark.parametrize("name", WITH_JSON)
def test_with_no_mark_every_instance_is_planned_as_the_engine_planned_it(name):
    explanation = opened_unit(Case(name)).explanation
    assert explanation.predictor.by_planning(explanation.scenario, takes_shortcut=False).differs == {}


@pytest.mark.parametrize("name", [name for name in WITH_JSON if Case(name).truth["fixes"]])
def test_the_shortcut_changes_no_prediction(name):
    unit = opened_unit(Case(name))
    trials, predictor = Trials(unit.origins, unit.secrets), unit.explanation.predictor
    for recorded in Case(name).truth["fixes"]:
        scenario = trials.work_out([Decision(parse_mark(mark)) for mark in recorded["marks"]]).scenario
        quick, plain = (predictor.by_planning(scenario, takes_shortcut=each) for each in (True, False))
        assert (quick.differs, quick.uncertain) == (plain.differs, plain.uncertain), recorded["marks"]


def test_a_trial_gives_the_grammar_only_what_the_mark_wrote(monkeypatch):
    unit = opened_unit(Case("aws-incident"))
    trials, parsed = Trials(unit.origins, unit.secrets), []

    def predict(mark):
        return trials.predict(trials.work_out([Decision(parse_mark(mark))]))

    def watched(skeleton):
        parsed.append(skeleton)
        return grammar.tree_of(skeleton)

    predict("ignore:aws_db_instance.main:engine")
    monkeypatch.setattr(parser, "tree_of", watched)
    assert predict("ignore:aws_db_instance.main:storage_encrypted").differs
    assert set(parsed) <= {"x=[a]\n"}  # another test may have parsed even that


@pytest.mark.parametrize(
    ("old", "new", "is_left_alone"),
    [('input = "a"', 'input = "b"', True), ("count = 1", "count = 0", False), ('"large"', '"small"', False)],
)
def test_an_argument_is_left_alone_only_if_its_instance_and_its_value_are(tmp_path, old, new, is_left_alone):
    text = 'resource "terraform_data" "a" {\n  count = 1\n  input = "a"\n  triggers_replace = "large"\n}\n'
    write(tmp_path, {"main.tf": text})
    values = ({"triggers_replace": size} for size in ("small", "large"))
    inputs = Inputs(write_plan(tmp_path, [change("terraform_data.a[0]", *values)]), tmp_path)
    explanation = load_units(inputs, Secrets(), Progress())[0].explanation
    config = explanation.config.with_edits({"main.tf": text.replace(old, new)})
    planner = explanation.scenarios.planner(replace(explanation.scenario, config=config))
    assert planner.leaves_alone(parse_address("terraform_data.a[0]"), "triggers_replace") is is_left_alone


SWITCHED_OFF = """
resource "terraform_data" "off" {
  count = 0
  input = "a"
}

resource "terraform_data" "reader" {
  triggers_replace = join("", terraform_data.off[*].input)
}
"""


@pytest.mark.parametrize(
    ("old", "new", "is_partial", "is_reached"),
    [
        ('input = "a"', 'input = "b"', False, False),
        ('input = "a"', 'input = "b"', True, True),  # such a plan does not show that the block has no instance
        ("count = 0", "count = 1", False, True),
        ("count = 0", "count = 0\n  lifecycle {\n    create_before_destroy = true\n  }", False, True),
    ],
)
def test_only_its_repetition_leads_past_a_block_with_no_instance(tmp_path, old, new, is_partial, is_reached):
    write(tmp_path, {"main.tf": SWITCHED_OFF})
    plan = write_plan(tmp_path, [change("terraform_data.reader", {"triggers_replace": "a"}, {"triggers_replace": ""})])
    explanation = load_units(Inputs(plan, tmp_path), Secrets(), Progress())[0].explanation
    explanation.plan.partial = is_partial
    config = explanation.config.with_edits({"main.tf": SWITCHED_OFF.replace(old, new)})
    planner = explanation.scenarios.planner(replace(explanation.scenario, config=config))
    assert planner.reaches(parse_address("terraform_data.reader")) is is_reached
