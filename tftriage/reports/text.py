"""The report for a terminal or a CI log. It stays short however large the plan."""

from collections.abc import Iterator
from itertools import islice

from tftriage.causes.chain import chain_of
from tftriage.causes.drift import real_drift
from tftriage.causes.finding import Cause
from tftriage.common.errors import TriageError
from tftriage.common.text import listing, plural
from tftriage.model.address import Address
from tftriage.model.change import Change
from tftriage.model.plan import counts_text
from tftriage.reports import wording
from tftriage.reports.diff import Values
from tftriage.reports.lines import BLANK, Line, Span, Tone, dim, indented, line, strong
from tftriage.reports.tree import Node, cause_nodes, worst_first
from tftriage.reports.why import caution_lines, decision_lines, driver_line, mark_flag, suggestion_lines, why_lines
from tftriage.triage.session import Session
from tftriage.triage.unit import Unit
from tftriage.values.path import path_text

_MOST_CAUSES = 25
_MOST_FOLLOWERS = 14
_MOST_LISTED = 12
_DEEPEST_INDENT = 8


def totals(session: Session) -> list[str]:
    causes = sum(len(unit.explanation.groups.folded) for unit in session.units)
    data = sum(finding.loses_data for unit in session.units for finding in unit.findings.values())
    parts = [counts_text(session.summary(), " · "), plural(causes, "cause") if causes else "", data_loss_text(data)]
    return list(filter(None, parts))


def data_loss_text(count: int) -> str:
    return f"{count:,} {'loses' if count == 1 else 'lose'} data" if count else ""


def inputs_text(unit: Unit) -> str:
    used = unit.used
    parts = [f"configuration: {used['config'] or 'none'}", f"state: {used['state'] or 'none'}"]
    return " · ".join(
        [
            f"{unit.plan.form}, {unit.plan.engine}",
            *parts,
            *([f"previous: {used['previous']}"] if used["previous"] else []),
        ]
    )


def reach_text(node: Node) -> str:
    """A lone root's blast radius. Like roots may share followers, so theirs cannot be added up."""
    reach = node.groups[0].reach
    each = "each " if len(node.groups) > 1 else ""
    parts = [f"{each}reaches {reach.changed - 1:,} more" if reach.changed > 1 else ""]
    parts += [f"{reach.destroyed:,} destroyed" if reach.destroyed > 1 else ""]
    return ", ".join(filter(None, [*parts, f"{reach.data_lost:,} with data" if reach.data_lost else ""]))


def descendants(node: Node) -> Iterator[tuple[int, Node]]:
    """Depth first, without opening folded runs."""
    pending = [(0, child) for child in reversed(node.children)]
    while pending:
        depth, each = pending.pop()
        yield depth, each
        pending += [] if each.is_run else [(depth + 1, child) for child in reversed(each.children)]


def _follower_lines(depth: int, node: Node) -> list[Line]:
    finding = node.finding
    assert finding
    chain = chain_of(node.unit.explanation, finding, node.root)
    hops = wording.own_hops(chain)
    spreader = next((f"whole list, by {hop.spread_by}()" for hop in reversed(hops) if hop.spread_by), "")
    reading = spreader or (
        "" if not any(hop.splat for hop in hops) else "whole list" if hops[0].whole_list else "own element"
    )
    what = "replace_triggered_by" if finding.cause is Cause.TRIGGERED else wording.brief(finding)
    detail = " · ".join(
        filter(None, [what, reading, wording.place_of(chain[0]), finding.confidence if finding.doubt else ""])
    )
    name = node.name + (f" ×{len(node.members):,}" if node.is_run else "")
    data: Span | str = (" DATA", Tone.DANGER) if finding.loses_data else ""
    indent = 3 + 2 * min(depth, _DEEPEST_INDENT)
    return [
        line(
            wording.SYMBOLS[finding.change.action],
            f" {name}",
            data,
            dim(f"  {node.unit.secrets.scrub(detail)}"),
            indent=indent,
            hang=4,
        )
    ]


def _cause_lines(number: int, node: Node) -> list[Line]:
    unit, finding = node.unit, node.finding
    assert finding
    name = node.name + (f" ×{len(node.members):,}" if node.is_run else "")
    reach = reach_text(node)
    lines = [
        line(
            f"{number}. ",
            (finding.cause, Tone.WARNING),
            " ",
            strong(name),
            dim(f"  ({reach})" if reach else ""),
            hang=3,
        )
    ]
    body = [line(wording.sentence(unit, finding))]
    body += [line(*(part for risk in risks for part in (risk, " ")))] if (risks := wording.risks(finding)) else []
    for driver in finding.decisive[:4]:
        body.append(driver_line(unit, finding, driver))
        body[-1].spans += (
            line(dim(f"  {driver.node.file.name}:{driver.node.line}")).spans
            if driver.node and driver.node.file.name
            else []
        )
    body += (
        [line((f"{finding.confidence.capitalize()}. ", Tone.WARNING), f"To settle it: {finding.doubt}")]
        if finding.doubt
        else []
    )
    lines += indented(body, 3)
    followers = list(islice(descendants(node.first), _MOST_FOLLOWERS + 1))
    lines += [each for follower in followers[:_MOST_FOLLOWERS] for each in _follower_lines(*follower)]
    lines += (
        [line(dim("… and more; the JSON report and the app have them all"), indent=3)]
        if followers[_MOST_FOLLOWERS:]
        else []
    )
    for best in unit.suggester.best(finding):
        lines.append(
            line(("→ ", Tone.GOOD), strong(best.title), (f"  {wording.saving(best)}", Tone.GOOD), indent=3, hang=2)
        )
        flags = [*map(mark_flag, best.marks[:_MOST_LISTED]), *(["…"] if best.marks[_MOST_LISTED:] else [])]
        lines += [line((flag, Tone.CODE), indent=5) for flag in flags if best.is_fix]
        lines += [line("• ", step, indent=5, hang=2) for step in best.steps] + caution_lines(
            unit, best.warnings, 5, most=2
        )
    return lines


def change_lines(title: str, changes: list[Change]) -> list[Line]:
    lines = [line(wording.SYMBOLS[change.action], f" {change.address}", indent=2) for change in changes[:_MOST_LISTED]]
    lines += [line(dim(f"… {len(changes) - _MOST_LISTED:,} more"), indent=2)] if changes[_MOST_LISTED:] else []
    return [BLANK, line(strong(title)), *lines] if changes else []


def drift_lines(unit: Unit) -> list[Line]:
    if not unit.plan.drift:
        return []
    real = real_drift(unit.explanation)
    noise = len(unit.plan.drift) - len(real)
    lines = [
        BLANK,
        line(
            strong(f"Changed outside Terraform: {len(real):,}"),
            dim(f"  ({noise:,} more are refresh noise)" if noise else ""),
        ),
    ]
    for change, paths in real[:_MOST_LISTED]:
        what = unit.secrets.scrub(listing([path_text(path) for path in paths])) or "deleted"
        lines.append(line(str(change.address), dim(f"  {what}"), indent=2))
    return lines + ([line(dim(f"… {len(real) - _MOST_LISTED:,} more"), indent=2)] if real[_MOST_LISTED:] else [])


def _unit_lines(unit: Unit) -> list[Line]:
    nodes = cause_nodes(unit, shortest_run=2)
    lines = [line(dim(inputs_text(unit)))]
    for number, node in enumerate(nodes[:_MOST_CAUSES], 1):
        lines += [BLANK, *_cause_lines(number, node)]
    if len(nodes) > _MOST_CAUSES:
        lines += [
            BLANK,
            line(
                dim(
                    f"… {plural(len(nodes) - _MOST_CAUSES, 'smaller cause')}; the JSON report and the app have them all"
                )
            ),
        ]
    lines += change_lines(
        "New", [group.root.change for group in unit.explanation.groups.ranked if group.is_plain_create]
    )
    if since := unit.explanation.since_previous:
        lines += change_lines("New since the previous plan", since.new) + change_lines(
            "Gone since the previous plan", since.gone
        )
    lines += drift_lines(unit)
    if unit.decisions:
        remaining = list(unit.prediction.remaining().items())
        lines += [
            BLANK,
            line(strong(f"With {plural(len(unit.decisions), 'mark')}: "), counts_text(unit.prediction.summary())),
        ]
        lines += [
            line(wording.SYMBOLS[action], f" {address}", indent=2) for address, action in remaining[:_MOST_CAUSES]
        ]
        lines += [line(dim(f"… {len(remaining) - _MOST_CAUSES:,} more"), indent=2)] if remaining[_MOST_CAUSES:] else []
    return lines


def summary_lines(session: Session) -> list[Line]:
    name = session.inputs.plan or session.units[0].plan.name
    lines = [line(strong(name), "  ", " · ".join(totals(session)))]
    for unit in worst_first(session.units):
        if len(session.units) > 1:
            lines += [BLANK, line(strong(f"== {unit.name}"), "  ", counts_text(unit.plan.summary(), " · "))]
        lines += _unit_lines(unit)
    return lines


def selected(session: Session, address: Address) -> tuple[Unit, list[Change]]:
    """An instance, or every changing instance of a resource."""
    unit = session.unit_with(address, address.with_key(0))
    if change := unit.bench.change_at(address):
        return unit, [change]
    changes = unit.plan.by_resource.get(address, [])
    if not changes:
        near = [str(each.address) for each in unit.plan.pending if address.name == each.address.name]
        raise TriageError(
            f"{address} is not in {unit.plan.name}." + (f" It has {listing(near)}." if near else " Check the address.")
        )
    return unit, [each for each in changes if each.address in unit.findings] or changes[:1]


def address_lines(session: Session, address: Address) -> list[Line]:
    unit, changes = selected(session, address)
    lines: list[Line] = []
    for change in changes[:_MOST_CAUSES]:
        lines += [BLANK] if lines else []
        finding = unit.findings.get(change.address)
        if finding is None:
            lines.append(line(strong(change.address), f" {wording.VERBS[change.action]}."))
            continue
        lines += why_lines(unit, finding) + decision_lines(
            unit, session.ledgers[unit], change.address, str(change.address)
        )
        lines += [BLANK, line(strong("Diff")), *indented(Values(unit, change).diff(), 2)]
        lines += [
            BLANK,
            line(strong("Fixes")),
            *indented(suggestion_lines(unit, unit.suggester.suggest(finding), as_flags=True), 2),
        ]
    return lines
