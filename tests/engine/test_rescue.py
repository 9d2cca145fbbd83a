"""`rescue`, judged by the real engine's plan after its bundle is applied."""

from engine.projects import data
from support import tftriage, write


def replanned(project, kept):
    bundle = project.folder.parent / "bundle"
    result = tftriage("rescue", *project.arguments, "--keep", kept, "--out", bundle)
    assert result.code == 0, result.err
    project.apply_bundle(bundle)
    return project.plan()


def test_every_root_is_dealt_with_and_an_unrelated_change_goes_ahead(project):
    source = (
        data("vm", "")
        + data("net", 'triggers_replace = "old-net"')
        + data("disk", "triggers_replace = [terraform_data.vm.id, terraform_data.net.id]")
        + data("other", 'triggers_replace = "old-other"')
    )
    write(project.apply({"main.tf": source}).folder, {"main.tf": source.replace("old", "new")})
    project.run("taint", "terraform_data.vm")
    assert len(project.plan()) == 4
    assert replanned(project, "terraform_data.disk") == {"terraform_data.other": "replace"}


def test_a_renamed_object_is_moved_and_not_forgotten(project):
    body = 'triggers_replace = "the-store"'
    write(project.apply({"main.tf": data("old", body)}).folder, {"main.tf": data("new", body)})
    project.plan()
    assert replanned(project, "terraform_data.old") == {}
    assert "moved {" in (project.folder.parent / "bundle/config.patch").read_text()


def test_the_other_parts_of_a_renamed_module_move_with_the_kept_one(project):
    parts = data("store", 'triggers_replace = "the-store"') + data("policy", 'triggers_replace = "the-policy"')
    call = 'module "{}" {{\nsource = "./part"\n}}\n'
    project.apply({"part/main.tf": parts, "main.tf": call.format("old")})
    write(project.folder, {"main.tf": call.format("new")})
    project.run("init")
    project.plan()
    assert replanned(project, "module.old.terraform_data.store") == {}
