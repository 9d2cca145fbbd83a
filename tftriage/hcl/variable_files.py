"""The variable files that the engine loads by itself, and the assignment that wins for each root variable."""

from collections import ChainMap
from collections.abc import Mapping, MutableMapping, Sequence
from typing import cast

from tftriage.hcl import syntax as s
from tftriage.hcl.bodies import EditedAttributes
from tftriage.hcl.config_files import ConfigFiles
from tftriage.hcl.files import Overlay

_AUTOMATIC = (".auto.tfvars", ".auto.tfvars.json")


def automatic_files(config: ConfigFiles) -> list[str]:
    """In load order. They are looked for on disk, since a saved plan's copy of the root module has none."""
    names = config.working.listing(Overlay(config.disk, config.edited).names_in)
    fixed = [names[entry] for entry in ("terraform.tfvars", "terraform.tfvars.json") if entry in names]
    return fixed + [names[entry] for entry in sorted(names) if entry.endswith(_AUTOMATIC)]


def edits_keep_automatic_files(config: ConfigFiles) -> bool:
    """Whether the edits are sure to add no such file, and to delete none."""
    if config.layout.overlays_module:
        return False
    edited = (name for name in config.edited if ".tfvars" in name)
    return all(config.edited[name] is not None and config.on_disk(name) is not None for name in edited)


def winning_assignments(config: ConfigFiles, names: Sequence[str]) -> Mapping[str, s.Attribute]:
    """The last of these files that assigns a variable wins."""
    each_file = [_assignments_in(config, name) for name in reversed(names)]
    return ChainMap(*cast("list[MutableMapping[str, s.Attribute]]", each_file))


def _assignments_in(config: ConfigFiles, name: str) -> Mapping[str, s.Attribute]:
    body = config.readable_body(name)
    unedited = config.original.readable_body(name) if config.original else body
    return body.attributes if body is unedited else EditedAttributes(unedited, body)
