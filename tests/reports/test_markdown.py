"""The incident report."""

from support import Case, change, tftriage, write_plan

import tftriage as api
from tftriage.reports.markdown import COMMENT_LIMIT


def test_the_incident_report_has_decisions_and_fits_a_comment(tmp_path):
    api.open(Case("aws-incident").folder / "plan.json", journal="j", author="ana").mark(
        "accept:aws_db_instance.main", note="backed up"
    )
    report = tftriage("explain", *Case("aws-incident").arguments(), "--journal", "j", "--format", "markdown").out
    assert "```mermaid" in report and "modules/app/main.tf:49" in report and "Left out" not in report
    assert "`accept:aws_db_instance.main`, by ana at 20" in report and "backed up" in report
    many = [change(f"a_b.n{n}", {"v": "a"}, {"v": "b" * 50}, forcing=[["v"]]) for n in range(800)]
    large = tftriage("explain", write_plan(tmp_path, many), "--format", "markdown").out
    assert COMMENT_LIMIT * 0.8 < len(large) <= COMMENT_LIMIT and "smaller causes" in large.splitlines()[-2]
