"""The catalogue of facts about resource types, and a project's additions to it."""

from causes.plans import tainted
from support import tftriage, write, write_plan


def test_the_project_extends_the_catalogue_and_gates_on_it(tmp_path):
    plan = write_plan(tmp_path, [tainted("acme_vault.v")])
    assert tftriage("explain", plan, "--fail-on", "data-loss", "--fail-on", "delete").code == 0
    write(tmp_path, {".tftriage.toml": '[data]\ntypes = ["acme_v*"]\n'})
    assert tftriage("explain", plan, "--fail-on", "data-loss").code == 1
    assert tftriage("explain", plan, "--fail-on", "recurring", "--previous", plan).code == 1
    write(tmp_path, {".tftriage.toml": "[data]\ntypes = 3\n"})
    assert ".tftriage.toml" in tftriage("explain", plan).err
