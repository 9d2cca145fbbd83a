"""Why one instance changes, and what can be done about it."""

import shlex
from typing import NamedTuple

from tftriage.causes.chain import ChainHop, chain_of
from tftriage.causes.finding import Cause, Driver, Finding
from tftriage.common.text import shorten
from tftriage.fixes.suggestions import Suggestion
from tftriage.hcl.syntax import Literal
from tftriage.model.address import Address
from tftriage.model.change import Action
from tftriage.reports import wording
from tftriage.reports.lines import BLANK, Line, Tone, dim, line, strong
from tftriage.triage.ledger import Ledger
from tftriage.triage.unit import Unit
from tftriage.values.path import path_text

_MOST_DRIVERS = 12
_MOST_HOPS = 40
_MOST_MARKS = 12
_MOST_WARNINGS = 8


class Jump(NamedTuple):
    """Where a hop leads: to an instance's row, or else to a line of source."""

    instance: Address | None
    file: str = ""
    line: int = 0


def driver_line(unit: Unit, finding: Finding, driver: Driver) -> Line:
    path, before, after = driver.diff
    old, new = (wording.shown(unit, finding.change, path, value) for value in (before, after))
    name = (unit.secrets.scrub(path_text(path)), Tone.FORCING if driver.forces else Tone.STRONG)
    note = ("  forces replacement", Tone.DANGER) if driver.forces else ""
    return line(name, "  ", (old, Tone.REMOVED), " → ", (new, Tone.ADDED), note, hang=2)


def _hop_lines(unit: Unit, hop: ChainHop, *, first: bool, last: bool) -> list[Line]:
    source, finding = hop.source, unit.findings.get(hop.instance) if hop.instance else None
    jump = Jump(None if first or not finding else hop.instance, *((source.file.name, source.line) if source else ()))
    target = jump if jump.instance or jump.file else None
    if last and finding and not hop.path and hop.kind == "instance":
        what = f" {wording.VERBS[finding.change.action]}: " if finding.cause is not Cause.TAINTED else " is "
        return [
            line(
                "← ",
                strong(hop.name),
                what,
                (finding.cause, Tone.WARNING),
                dim(f"  {wording.place_of(hop)}"),
                hang=2,
                target=target,
            )
        ]
    if first and isinstance(source, Literal):  # the line above has its value
        return [line(dim(f"written at {wording.place_of(hop)}"), indent=2, target=target)]
    name = hop.name + (f".{path_text(hop.path)}" if hop.path else "")
    tags = [hop.kind if hop.kind not in ("attribute", "instance", "local") else "", "splat" * hop.splat]
    tags += [f"spread by {hop.spread_by}()" if hop.spread_by else "", wording.place_of(hop)]
    expression = shorten(" ".join(wording.expression_of(unit, hop).split()), 200)
    lines = [] if first else [line("← ", strong(unit.secrets.scrub(name)), hang=2, target=target)]
    if expression:
        lines.append(
            line(
                "← " if first else "= ",
                (expression, Tone.CODE),
                indent=0 if first else 2,
                hang=2,
                target=target if first else None,
            )
        )
    if any(tags):
        lines.append(line(dim(" · ".join(filter(None, tags))), indent=2 if first else 4))
    return lines


def chain_lines(unit: Unit, chain: list[ChainHop]) -> list[Line]:
    lines = []
    for position, hop in enumerate(chain):
        if position < _MOST_HOPS or position == len(chain) - 1:
            lines += _hop_lines(unit, hop, first=position == 0, last=position == len(chain) - 1 and position > 0)
        elif position == _MOST_HOPS:
            lines.append(line(dim(f"← … {len(chain) - _MOST_HOPS - 1:,} more hops")))
    return lines


def why_lines(unit: Unit, finding: Finding, root: Address | None = None) -> list[Line]:
    unit.learn_written_secrets()
    verb, chain = wording.VERBS[finding.change.action], chain_of(unit.explanation, finding, root)
    lines = [line(strong(finding.address), f" {verb} because {unit.secrets.scrub(wording.reason(unit, finding))}.")]
    if risks := wording.risks(finding):
        lines.append(line(*(part for risk in risks for part in (risk, " "))))
    drivers = sorted(finding.decisive, key=lambda driver: driver.path == chain[0].path)[-_MOST_DRIVERS:]
    lines += [BLANK] if drivers or chain[0].source else []
    for driver in drivers:
        lines.append(driver_line(unit, finding, driver))
        if driver.own and driver.evidence != finding.evidence and finding.cause is not Cause.INDEX_SHIFT:
            lines.append(line(dim(unit.secrets.scrub(driver.evidence)), indent=2))
    if len(finding.decisive) > _MOST_DRIVERS:
        lines.insert(-len(drivers), line(dim(f"… {len(finding.decisive) - _MOST_DRIVERS} more attributes")))
    if drivers or len(chain) > 1:
        lines += chain_lines(unit, chain)
    elif source := chain[0].source:
        lines.append(
            line(dim(f"declared at {wording.place_of(chain[0])}"), target=Jump(None, source.file.name, source.line))
        )
    verdict = (finding.confidence.capitalize() + ".", Tone.WARNING if finding.doubt else Tone.GOOD)
    remarks = [wording.list_reading(chain), f"To settle it: {finding.doubt}" if finding.doubt else ""]
    return [*lines, BLANK, line(verdict, *(f" {remark}" for remark in remarks if remark))]


def suggestion_title(key: object, suggestion: Suggestion) -> Line:
    saving = (f"  {wording.saving(suggestion)}", Tone.GOOD if suggestion.helps else Tone.DIM)
    return line((f"{key} ", Tone.KEYWORD), strong(suggestion.title), saving, hang=2, target=suggestion)


def caution_lines(
    unit: Unit, warnings: list[str] | tuple[str, ...], indent: int, most: int = _MOST_WARNINGS
) -> list[Line]:
    lines = [line(("! ", Tone.WARNING), unit.secrets.scrub(text), indent=indent, hang=2) for text in warnings[:most]]
    return lines + (
        [line(dim(f"… {len(warnings) - most:,} more warnings"), indent=indent)] if len(warnings) > most else []
    )


def mark_flag(mark: object) -> str:
    return f"--mark {shlex.quote(str(mark))}"


def suggestion_lines(unit: Unit, suggestions: list[Suggestion], *, as_flags: bool = False) -> list[Line]:
    lines: list[Line] = []
    for number, suggestion in enumerate(suggestions, 1):
        lines += [*([BLANK] if lines else []), suggestion_title(number, suggestion)]
        for mark in suggestion.marks[:_MOST_MARKS]:
            lines.append(line((mark_flag(mark) if as_flags else str(mark), Tone.CODE), indent=2, hang=2))
        if len(suggestion.marks) > _MOST_MARKS:
            lines.append(line(dim(f"… {len(suggestion.marks) - _MOST_MARKS:,} more marks"), indent=2))
        lines += [line("• ", step, indent=2, hang=2) for step in suggestion.steps]
        lines += caution_lines(unit, suggestion.warnings, 2)
    return lines


def decision_lines(unit: Unit, ledger: Ledger, address: Address | None, row: str) -> list[Line]:
    """The marks and notes on a row."""
    lines = []
    for decision, trouble in ledger.on(address) if address else ():
        status = (f"{trouble.upper()} ", Tone.DANGER) if trouble else ("✓ ", Tone.GOOD)
        lines.append(
            line(status, (str(decision.mark), Tone.CODE), dim(f"  {decision.author} {decision.time[11:16]}"), hang=2)
        )
    for entry in ledger.notes.get(row, ()):
        note = " ".join(unit.secrets.scrub(entry.note).split("\n"))
        lines.append(line(("✎ ", Tone.KEYWORD), note, dim(f"  {entry.author} {entry.time[11:16]}"), hang=2))
    if address and address in unit.prediction.differs:
        action = unit.prediction.action(address)
        lines.append(
            line((f"With the marks it {wording.VERBS[action]}.", Tone.GOOD if action is Action.NOOP else Tone.WARNING))
        )
    return lines
