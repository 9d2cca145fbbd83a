"""The incident report. It fits a pull-request comment, and says what it left out to do so."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from tftriage.causes.chain import chain_of
from tftriage.common.markdown import code, escape, fenced
from tftriage.common.text import plural, shorten, visible
from tftriage.model.plan import counts_text
from tftriage.reports import wording
from tftriage.reports.text import descendants, drift_lines, reach_text, totals
from tftriage.reports.tree import Node, cause_nodes, worst_first
from tftriage.reports.why import chain_lines, driver_line
from tftriage.triage.session import Session

COMMENT_LIMIT = 65_536
_MOST_IN_PICTURE = 40
_MOST_FOLLOWERS = 15
_LONGEST_TEXT = 600


@dataclass
class _Budget:
    """Sections take their turn by importance, and each keeps what still fits."""

    left: int
    omitted: list[str] = field(default_factory=list)

    def section(self, heading: list[str], items: Iterable[list[str]], count: int, noun: str, share: float) -> list[str]:
        lines, allowed, kept = list(heading), self.left * share, 0
        size = _size(lines)
        for item in items:
            if size + _size(item) > allowed:
                break
            lines, size, kept = lines + item, size + _size(item), kept + 1
        if kept < count:
            self.omitted.append(plural(count - kept, noun))
        self.left -= size if kept else 0
        return [*lines, ""] if kept else []


def _size(lines: list[str]) -> int:
    """GitHub counts UTF-16 units."""
    return sum(len(text.encode("utf-16-le", "replace")) // 2 + 1 for text in lines) + 1


def _title(node: Node, many_units: bool) -> str:
    name = shorten(node.name, 200) + (f" ×{len(node.members):,}" if node.is_run else "")
    return f"{node.unit.name}: {name}" if many_units else name


def _picture(nodes: list[Node], many_units: bool) -> tuple[list[str], bool]:
    """The cascade in Mermaid, and whether it is whole."""
    lines, count = ["flowchart LR"], 0

    def add(node: Node, parent: int | None) -> int:
        nonlocal count
        count += 1
        assert node.finding
        what = node.finding.cause if parent is None else node.finding.change.action
        # Only entities are safe inside a label.
        label = re.sub(
            r"[^A-Za-z0-9 ._×-]", lambda match: f"#{ord(match[0])};", visible(shorten(_title(node, many_units), 80))
        )
        lines.append(f'  n{count}["{label}<br/>{what}{", data lost" if node.finding.loses_data else ""}"]')
        lines.extend([f"  n{parent} --> n{count}"] if parent else [])
        return count

    for node in nodes:
        path: list[int] = []
        for depth, each in [
            (-1, node),
            *islice(descendants(node.first), _MOST_IN_PICTURE),
        ]:
            if count >= _MOST_IN_PICTURE:
                return fenced(lines, "mermaid"), False
            path[depth + 1 :] = [add(each, path[depth] if depth >= 0 else None)]
    return fenced(lines, "mermaid"), True


def _cause(number: int, node: Node, many_units: bool) -> list[str]:
    unit, finding = node.unit, node.finding
    assert finding
    lines = [f"### {number}. {escape(finding.cause)}: {code(_title(node, many_units))}", ""]
    remarks = [wording.sentence(unit, finding), *(text for text, _ in wording.risks(finding))]
    remarks += [f"{finding.confidence.capitalize()}. To settle it: {finding.doubt}"] if finding.doubt else []
    remarks += [f"Blast radius: {reach}."] if (reach := reach_text(node)) else []
    lines += [escape(shorten(" ".join(remarks), 2 * _LONGEST_TEXT)), ""]
    if finding.decisive:
        lines += [*fenced([driver_line(unit, finding, driver).text for driver in finding.decisive[:6]]), ""]
    followers = list(islice(descendants(node.first), _MOST_FOLLOWERS + 1))
    chains = []
    for _, each in followers[:_MOST_FOLLOWERS]:
        assert each.finding
        chain = chain_of(unit.explanation, each.finding, each.root)
        symbol, data = wording.SYMBOLS[each.finding.change.action][0], " DATA" * each.finding.loses_data
        chains += [f"{symbol} {_title(each, False)}{data}  {unit.secrets.scrub(wording.names(each.finding.decisive))}"]
        chains += [f"    {hop.text}" for hop in chain_lines(unit, chain[: len(wording.own_hops(chain)) + 1])]
    if chains:
        more = ["… further followers are left out"] if followers[_MOST_FOLLOWERS:] else []
        lines += ["<details><summary>Chains</summary>", "", *fenced(chains + more), "", "</details>", ""]
    for best in unit.suggester.best(finding):
        advice = [best.title + (f" ({wording.saving(best)})." if best.is_fix else "."), *best.steps, *best.warnings[:2]]
        lines += [f"**Suggested:** {escape(shorten(unit.secrets.scrub(' '.join(advice)), 2 * _LONGEST_TEXT))}", ""]
    return lines


def _decisions(session: Session) -> list[list[str]]:
    items = []
    for unit in session.units:
        where = f"{escape(unit.name)}: " if len(session.units) > 1 else ""
        said = [(str(each.mark), each.author, each.time, each.note) for each in unit.decisions]
        said += [
            (row, e.author, e.time, e.note) for row, entries in session.ledgers[unit].notes.items() for e in entries
        ]
        for subject, author, time, note in said:
            who = escape(f"{shorten(author, 60)} at {time[:20]}")
            why = f": {escape(shorten(session.secrets.scrub(note), _LONGEST_TEXT))}" if note else ""
            items.append([f"- {where}{code(shorten(subject, 300))}, by {who}{why}"])
    return items


def markdown(session: Session) -> str:
    many = len(session.units) > 1
    for unit in session.units:
        unit.learn_written_secrets()
    nodes = [node for unit in worst_first(session.units) for node in cause_nodes(unit, shortest_run=2)]
    name = shorten(str(session.inputs.plan or session.units[0].plan.name), 200)
    head = [f"## Plan triage: {code(name)}", "", f"**{escape(' · '.join(totals(session)))}**", ""]
    head += (
        [f"With the marks: {counts_text(session.summary(predicted=True))} (predicted).", ""]
        if session.has_marks
        else []
    )
    picture, is_whole = _picture(nodes, many) if nodes else ([], True)
    budget = _Budget(COMMENT_LIMIT - _size(head + picture) - 500, [] if is_whole else ["part of the picture"])
    warnings, decisions = session.warnings(), _decisions(session)
    warned = budget.section(
        ["### Warnings", ""],
        ([f"- {escape(shorten(w, _LONGEST_TEXT))}"] for w in warnings),
        len(warnings),
        "warning",
        0.15,
    )
    decided = budget.section(["### Decisions", ""], decisions, len(decisions), "decision", 0.4)
    causes = budget.section(
        [], (_cause(n, node, many) for n, node in enumerate(nodes, 1)), len(nodes), "smaller cause", 0.95
    )
    drifts = [
        fenced([shorten(each.text, 200) for each in lines[1:]])
        for unit in session.units
        if (lines := drift_lines(unit))
    ]
    drifted = budget.section(["### Drift", ""], drifts, len(drifts), "list of drift", 1)
    left_out = [f"*Left out to fit a comment: {', '.join(budget.omitted)}. The JSON report has everything.*", ""]
    return "\n".join([*head, *picture, "", *causes, *decided, *warned, *drifted, *(left_out if budget.omitted else [])])
