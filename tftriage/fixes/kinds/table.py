"""Every kind of mark, and reading a mark from its text."""

from tftriage.common.errors import TriageError
from tftriage.common.text import shorten
from tftriage.fixes.kinds.accept import Accept
from tftriage.fixes.kinds.base import MarkKind
from tftriage.fixes.kinds.edit import EditSource
from tftriage.fixes.kinds.forget import Forget
from tftriage.fixes.kinds.hold import Hold
from tftriage.fixes.kinds.ignore import Ignore
from tftriage.fixes.kinds.index import Index
from tftriage.fixes.kinds.move import Move
from tftriage.fixes.kinds.pin import PinValue
from tftriage.fixes.kinds.reimport import Reimport
from tftriage.fixes.kinds.revert import Revert
from tftriage.fixes.kinds.set import SetValue
from tftriage.fixes.kinds.untaint import Untaint
from tftriage.fixes.marks import Kind, Mark
from tftriage.model.address import scan_address, scan_movable

KINDS: dict[Kind, MarkKind] = {
    each.kind: each
    for each in (
        Ignore(),
        PinValue(),
        Index(),
        Move(),
        Forget(),
        Untaint(),
        SetValue(),
        Reimport(),
        Hold(),
        Accept(),
        Revert(),
        EditSource(),
    )
}


def _parse(text: str) -> Mark:
    name = text.partition(":")[0]
    if name not in KINDS:
        raise TriageError(f"It must start with one of {', '.join(Kind)}, and a colon.")
    scan = scan_movable if name == Kind.MOVE else scan_address
    address, end = scan(text, len(name) + 1) or (None, 0)
    if address is None or text[end : end + 1] not in ("", ":"):
        raise TriageError(f"Write its address like {name}:module.app.aws_instance.web[0], quoted for the shell.")
    return KINDS[Kind(name)].parse(address, text[end + 1 :])


def parse_mark(text: str) -> Mark:
    try:
        return _parse(text.strip())
    except TriageError as error:
        raise TriageError(f"{shorten(text, 160)!r} is not a mark. {error}") from None
