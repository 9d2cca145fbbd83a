"""What one row of the tree says. Every state has a word or a sign, not only a colour."""

from tftriage.common.text import shorten, visible
from tftriage.model.change import Action
from tftriage.reports import wording
from tftriage.reports.lines import Span, Tone, dim, line
from tftriage.reports.tree import Node
from tftriage.reports.wrapping import cells, fitting
from tftriage.triage.ledger import Ledger
from tftriage.tui.rows import Row


def _status(node: Node, ledger: Ledger) -> list[Span]:
    unit, subject = node.unit, node.subject
    spans: list[Span] = [(" ✎", Tone.KEYWORD)] if node.name in ledger.notes else []
    if subject is None:
        return spans
    address = subject.address
    if address in ledger.troubled:
        spans.append((f" {ledger.troubled[address].upper()}", Tone.DANGER))
    elif address in unit.marked:
        spans.append((f" ✓{unit.marked[address][-1].mark.kind}", Tone.GOOD))
    if address in unit.prediction.differs:
        action = unit.prediction.action(address)
        spans.append((" →quiet", Tone.GOOD) if action is Action.NOOP else (f" →{action}", Tone.WARNING))
    return spans


def _badges(node: Node) -> list[Span]:
    finding, reach = node.finding, node.groups[0].reach if node.groups else None
    spans: list[Span] = [dim(f" ×{len(node.members):,}")] if node.members else []
    spans += [dim(f" +{reach.changed - 1:,}")] if reach and reach.changed > 1 else []
    if finding and finding.loses_data:
        spans.append((" DATA", Tone.DANGER))
    elif reach and reach.data_lost:
        spans.append((" DATA↓", Tone.DANGER))
    spans += [(" ↻", Tone.WARNING)] if finding and finding.recurring else []
    return spans + ([(" ?", Tone.WARNING)] if finding and finding.confidence != "certain" else [])


def _squeezed(name: str, width: int) -> str:
    """The end of an address tells most, so its start gives way."""
    if cells(name) > width:
        name = name.replace("module.", "")
    return name if cells(name) <= width else "…" + name[len(name) - fitting(name[::-1], width - 1) :]


def label(
    row: Row, ledger: Ledger, width: int, *, is_open: bool, visitors: list[str], unit_name: str = ""
) -> list[Span]:
    node, finding = row.node, row.node.finding
    guides = f"  {row.guides}{'└' if row.is_last else '├'}" if row.depth else ""
    left: list[Span] = [dim(guides), dim((" " if not node.grow else "▾" if is_open else "▸") + " " * (not row.depth))]
    left += [wording.SYMBOLS[node.subject.action], (" ", Tone.PLAIN)] if node.subject else []
    is_head = finding is not None and bool(node.groups)
    left += [(f"{finding.cause} ", Tone.WARNING)] if finding and is_head else []
    status = _status(node, ledger)
    right = _badges(node) + status + [(f" @{shorten(name, 12)}", Tone.KEYWORD) for name in visitors]
    room = width - sum(cells(text) for text, _ in left + right)
    why = "" if finding is None else wording.names(finding.decisive) if is_head else wording.brief(finding)
    why = visible(node.unit.secrets.scrub(why))
    name = visible(f"{unit_name}: {node.name}" if unit_name else node.name)
    name = name.replace("module.", "") if cells(name) + len(why) + 2 > room and not is_head else name
    name = _squeezed(name, max(8, room))
    is_quiet = node.subject is not None and node.unit.prediction.action(node.subject.address) is Action.NOOP
    tone = Tone.DIM if is_quiet else Tone.STRONG if is_head or not node.subject else Tone.PLAIN
    rest = room - cells(name) - 2
    return line(*left, (name, tone), *right, dim(f"  {shorten(why, rest)}" if why and rest > 5 else "")).spans
