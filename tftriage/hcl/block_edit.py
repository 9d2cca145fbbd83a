"""Adding `moved`, `removed` and `import` blocks to the root module."""

from tftriage.hcl.config import Configuration
from tftriage.hcl.module import is_override
from tftriage.hcl.splice import INDENT, appended, comment
from tftriage.model.address import Address

_OWN_FILE = "refactoring.tf"


def _home(config: Configuration, near: Address) -> str:
    """The file that declares the resource or its module. These blocks do not work in override files."""
    root = config.module(())
    usable = [name for name in (root.files if root else ()) if not is_override(name) and not name.endswith(".json")]
    declaration = root and (root.calls.get(near.module[0][0]) if near.module else root.resources.get(near[1:4]))
    preferred = [declaration.written[0].file.name if declaration else "", "main.tf"]
    return next((name for name in preferred if name in usable), _OWN_FILE)


def add_block(config: Configuration, near: Address, kind: str, body: list[str], note: str) -> dict[str, str]:
    name = _home(config, near)
    text = config.read(name) or ""
    lines = [f"{kind} {{", *(INDENT + line if line else "" for line in body), "}"]
    if " ".join(" ".join(lines).split()) in " ".join(text.split()):
        return {}
    return {name: appended(text, [*comment(note), *lines])}
