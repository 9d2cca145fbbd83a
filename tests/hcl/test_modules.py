"""Finding the modules that `init` installed."""

import json

import pytest
from causes.plans import ROOT, block, follower, tainted
from support import by_address, explain, flags, tftriage, write, write_plan

READER = "module.m.null_resource.reader"


@pytest.fixture(params=[".terraform", ".data", "absolute"])
def plan(request, tmp_path, monkeypatch):
    """A plan with a downloaded module. A relative TF_DATA_DIR starts at the configuration, where the engine runs."""
    folder, data_dir = tmp_path / "infra", request.param
    if data_dir == "absolute":
        data_dir = str(tmp_path / "cache")
    if data_dir != ".terraform":
        monkeypatch.setenv("TF_DATA_DIR", data_dir)
    files = {
        "main.tf": ROOT + 'module "m" {\n  source = "acme/box/aws"\n  given = null_resource.r0.id\n}\n',
        f"{data_dir}/modules/modules.json": json.dumps({"Modules": [{"Key": "m", "Dir": f"{data_dir}/modules/m"}]}),
        f"{data_dir}/modules/m/main.tf": 'variable "given" {}\n' + block("reader", "var.given"),
    }
    write(folder, files)
    return write_plan(folder, [tainted("null_resource.r0"), follower(READER, "null_resource.r0")])


def test_an_installed_module_is_read_and_never_patched(plan):
    report = explain(plan, "--config", plan.parent)
    found = by_address(report)[READER]
    assert (found["roots"], found["confidence"], report["warnings"]) == (["null_resource.r0"], "certain", [])
    refused = tftriage("export", plan, "--config", plan.parent, "--out", "fix", *flags([f"ignore:{READER}:triggers"]))
    assert refused.code == 2 and "downloaded module" in refused.err
