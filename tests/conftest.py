import gc
import os
import shutil
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support import Project

from tftriage.common.bugs import RAISE_BUGS
from tftriage.engine.engine import Engine

os.environ[RAISE_BUGS] = "1"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def need(present, reason):
    """CI installs everything, so there a missing tool is a failure and not a skip."""
    if not present:
        (pytest.fail if os.environ.get("TFTRIAGE_REQUIRE_TOOLS") else pytest.skip)(reason)


@cache
def terraform_version():
    return Engine("terraform", Path()).identity.version


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "xdg-state"))
    monkeypatch.setenv("CHECKPOINT_DISABLE", "1")
    for name in ("GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "BASE_BRANCH_NAME", "GITHUB_STEP_SUMMARY"):
        monkeypatch.delenv(name, raising=False)  # of the pipeline that runs these tests
    thresholds = gc.get_threshold()
    yield
    # The command keeps the collector away, since its process is about to end.
    gc.set_threshold(*thresholds)
    gc.unfreeze()


@pytest.fixture
def terraform():
    need(shutil.which("terraform"), "terraform is not on PATH")
    need(terraform_version() >= (1, 8), "terraform is older than 1.8")


@pytest.fixture
def providers():
    """Tests never download a provider."""
    has_engines = shutil.which("terraform") and shutil.which("tofu")
    need(has_engines and os.environ.get("TF_CLI_CONFIG_FILE"), "needs both engines and a provider mirror; see .ci/run")


@pytest.fixture
def project(terraform, tmp_path):
    return Project(tmp_path / "infra")


@pytest.fixture(scope="module")
def terragrunt():
    need(shutil.which("terragrunt") and shutil.which("terraform"), "terragrunt and terraform are not on PATH")
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"TG_TF_PATH": "terraform", "TG_NON_INTERACTIVE": "true", "CHECKPOINT_DISABLE": "1"}.items():
            patch.setenv(name, value)
        yield


@pytest.fixture
def terraform_011():
    program = os.environ.get("TFTRIAGE_TERRAFORM_011")
    need(program, "TFTRIAGE_TERRAFORM_011 does not name a terraform 0.11; see .ci/run")
    return program


@pytest.fixture
def actionlint():
    need(shutil.which("actionlint"), "actionlint is not on PATH")


@pytest.fixture
def chromium():
    need(shutil.which("chromium"), "chromium is not on PATH")
    return shutil.which("chromium")
