"""Bundles, as a session writes them."""

import json

from support import Case, explain, flags, tftriage, write


def test_export_leaves_the_users_own_files_alone(tmp_path):
    write(tmp_path, {"docs/README.md": "mine"})
    arguments = [*Case("aws-incident").arguments(), *flags(["accept:aws_db_instance.main"])]
    assert tftriage("export", *arguments, "--out", "docs").code == 2
    assert (tmp_path / "docs/README.md").read_text() == "mine"
    assert tftriage("export", *arguments, "--out", "fix", *flags(["untaint:module.app.aws_instance.node[1]"])).code == 0
    assert json.loads((tmp_path / "fix/state-edits.json").read_text())["format_version"] == 1
    assert tftriage("export", *arguments, "--out", "fix").code == 0
    assert [path.name for path in (tmp_path / "fix").iterdir()] == ["README.md"]
    assert explain(*arguments)["predicted"]["aws_db_instance.main"] == "replace"
