"""The journal under crashes and company."""

import subprocess
import sys

import pytest
from support import Case, change, write_plan

from tftriage import TriageError
from tftriage.fixes.marks import parse_mark
from tftriage.journal.entry import Entry
from tftriage.journal.store import Journal, default_location
from tftriage.triage.inputs import Inputs
from tftriage.triage.session import Session

WRITER = """
import sys
from pathlib import Path
from tftriage.journal.entry import Entry
from tftriage.journal.store import Journal
journal = Journal(Path(sys.argv[1]))
for _ in range(500):
    journal.append(entry := Entry("note", note="x" * 200))
    print(entry.id, flush=True)
"""
# As format 1 is written. Every later release must read it.
FORMAT_1 = (
    '{"kind":"mark","author":"ana","session":"s","unit":"","marks":["untaint:module.app.aws_instance.node[1]"],'
    '"bases":["4995626c2d93"],"address":"","note":"healthy","target":"","id":"1","time":"2026-12-25T10:00:00Z","version":1}\n'
)


def mark(session, *texts):
    session.mark(session.units[0], [parse_mark(text) for text in texts])


def marks_of(session):
    session.refresh()
    return [str(decision.mark) for decision in session.units[0].decisions]


def test_eight_writers_some_killed_lose_no_acknowledged_entry(tmp_path):
    command = [sys.executable, "-c", WRITER, tmp_path / "j"]
    writers = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(8)]
    acknowledged = []
    for number, writer in enumerate(writers[:3], 1):
        acknowledged += [writer.stdout.readline().strip() for _ in range(20 * number)]
        writer.kill()
    acknowledged += [line.strip() for writer in writers for line in writer.stdout]
    assert [writer.wait() for writer in writers[3:]] == [0] * 5
    assert len(acknowledged) > 2500 and set(acknowledged) <= {entry.id for entry in Journal(tmp_path / "j").entries}


def test_format_1_opens_and_a_torn_line_is_survived(tmp_path):
    (tmp_path / "j").write_text(FORMAT_1 + FORMAT_1[:50])
    session = Session(Case("aws-incident").inputs(tmp_path / "j"))
    mark(session, "accept:aws_db_instance.main")
    reopened = Session(session.inputs)
    assert marks_of(reopened) == ["untaint:module.app.aws_instance.node[1]", "accept:aws_db_instance.main"]
    assert "1 damaged line" in reopened.warnings()[-1]


@pytest.mark.parametrize(
    ("text", "cause"), [("terraform {}\n", "not a tftriage journal"), ('{"kind":"x","version":2}\n', "Upgrade")]
)
def test_a_file_that_is_not_ours_is_never_appended_to(tmp_path, text, cause):
    (tmp_path / "j").write_text(text)
    with pytest.raises(TriageError, match=cause):
        Journal(tmp_path / "j").append(Entry("note"))
    assert (tmp_path / "j").read_text() == text


def test_an_unwritable_folder_sends_the_journal_to_the_users_own(tmp_path, monkeypatch):
    assert default_location(tmp_path / "p") == tmp_path / "p.tftriage.jsonl"
    monkeypatch.setattr("os.access", lambda *arguments: False)
    assert default_location(tmp_path / "p").parent != tmp_path


def test_undo_takes_back_only_ones_own_and_conflicts_are_shown(tmp_path):
    ana, ben = (Session(Case("aws-incident").inputs(tmp_path / "j", name)) for name in ("ana", "ben"))
    mark(ana, "accept:aws_db_instance.main")
    mark(ben, "ignore:aws_db_instance.main:storage_encrypted")
    assert marks_of(ana) == [] and "(ana) conflicts with" in ana.warnings()[0]
    assert ana.undo(set()) and ana.undo(set()) is None
    assert marks_of(ben) == ["ignore:aws_db_instance.main:storage_encrypted"]
    assert ben.redo(set()) is None and ana.redo(set())
    assert marks_of(ben) == []


def test_marks_that_no_longer_fit_are_stale_and_not_exported(tmp_path):
    def session(identifier):
        changes = [
            change(f"a_b.{n}", {"id": id_}, {"id": "?"}, action_reason="replace_because_tainted")
            for n, id_ in (("x", "1"), ("y", identifier))
        ]
        return Session(Inputs(write_plan(tmp_path, changes)))

    mark(session("2"), "untaint:a_b.x", "untaint:a_b.y")
    later = session("3")
    assert marks_of(later) == ["untaint:a_b.x"] and "untaint:a_b.y was made for another plan" in later.warnings()[0]
    later.export(tmp_path / "fix")
    assert "a_b.y" not in (tmp_path / "fix/state-edits.json").read_text()
