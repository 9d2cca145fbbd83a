"""The incident report. It fits a pull-request comment, and says what it left out to do so."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import msgspec

from tftriage.common.markdown import code, escape, fenced
from tftriage.common.text import plural, shorten, visible
from tftriage.reports import origins, wording
from tftriage.reports.apply import head_lines, tag
from tftriage.reports.cautions import all_warnings, suggestion_warnings
from tftriage.reports.effects import effects_text
from tftriage.reports.hold import hold_lines
from tftriage.reports.lines import Line, Tone
from tftriage.reports.preview import preview_notice, uncertain_lines
from tftriage.reports.previous import leading_comparison_lines, stack_comparison_lines
from tftriage.reports.reasons import settle_text
from tftriage.reports.text import (
    cause_word,
    drift_lines,
    invocation_lines,
    muted_lines,
    plan_name,
    reach_text,
    run_size,
    totals_text,
    unit_totals_text,
)
from tftriage.reports.tree import TreeItem, descendants, reported_causes, worst_first
from tftriage.reports.why import chain_lines, difference_line
from tftriage.session.session import Session
from tftriage.session.views import DESTRUCTIVE, SuggestionView, UnitView, counts_text

COMMENT_LIMIT = 65_536
_ROOM_FOR_FOOTNOTE = 500
_MOST_IN_PICTURE = 40
_MOST_FOLLOWERS = 15
_MOST_DIFFERENCES = 6
_MOST_NOTICES = 5
_LONGEST_TEXT = 600


class _Budget(msgspec.Struct):
    """The room that is left. Sections take their turn by importance, and each keeps what still fits."""

    left: int
    omitted: list[str] = msgspec.field(default_factory=list)

    def section(self, title: str, items: Iterable[list[str]], count: int, noun: str, share: float) -> list[str]:
        """As many of `count` items as fit in a `share` of the room. Items past those are never built."""
        lines = [f"### {title}", ""] if title else []
        size, kept = _size(lines), 0
        for item in items:
            if size + _size(item) > self.left * share:
                break
            lines += item
            size += _size(item)
            kept += 1
        if kept < count:
            self.omitted.append(plural(count - kept, noun))
        if kept == 0:
            return []
        self.left -= size
        return [*lines, ""]


def _size(lines: list[str]) -> int:
    """GitHub counts UTF-16 units."""
    return sum(len(text.encode("utf-16-le", "replace")) // 2 + 1 for text in lines) + 1


def _title(item: TreeItem, *, with_unit: bool = False) -> str:
    name = shorten(item.name, 200) + run_size(item)
    return f"{item.unit.name}: {name}" if with_unit else name


def _box_label(item: TreeItem, *, is_cause: bool, with_unit: bool) -> str:
    change = item.lead
    assert change
    title = visible(shorten(_title(item, with_unit=with_unit), 80))
    label = re.sub(r"[^A-Za-z0-9 ._×-]", lambda match: f"#{ord(match[0])};", title)  # only entities are safe here
    label += f"<br/>{cause_word(item) if is_cause else change.action}"
    apply = item.unit.planned_apply
    if change.loses_data and not apply.spares(change.address):
        label += ", data lost"
    if fate := apply.fates.get(change.address):
        label += f", {fate}"
    return label


def _is_destroyed(item: TreeItem) -> bool:
    return item.change is not None and item.change.action in DESTRUCTIVE


def _destroyed_followers(cause: TreeItem) -> Iterator[tuple[int, TreeItem]]:
    """Each with its depth below the cause, in a tree that has only them."""
    ancestors: list[int] = []  # their depths in the whole tree
    for depth, item in descendants(cause.first):
        while ancestors and ancestors[-1] >= depth:
            ancestors.pop()
        if _is_destroyed(item):
            ancestors.append(depth)
            yield len(ancestors), item


def _picture(causes: list[TreeItem], *, with_unit: bool) -> tuple[list[str], bool]:
    """What is destroyed, by cause, in Mermaid; and whether that is all of it."""
    lines, count = ["flowchart LR"], 0
    for cause in causes:
        followers = list(islice(_destroyed_followers(cause), _MOST_IN_PICTURE))
        if not followers and not _is_destroyed(cause.first):
            continue
        last_at_depth: dict[int, int] = {}
        for depth, item in [(0, cause), *followers]:
            if count == _MOST_IN_PICTURE:
                return fenced(lines, "mermaid"), False
            count += 1
            last_at_depth[depth] = count
            lines.append(f'  n{count}["{_box_label(item, is_cause=depth == 0, with_unit=with_unit)}"]')
            if depth > 0:
                lines.append(f"  n{last_at_depth[depth - 1]} --> n{count}")
    return fenced(lines, "mermaid") if count else [], True


def _follower(item: TreeItem) -> list[str]:
    """Its row, and its chain as far as the instance that it follows."""
    change = item.change
    assert change
    symbol, _ = wording.SYMBOLS[change.action]
    data = " DATA" if change.loses_data else " DATA?" if change.has_unknown_risk else ""
    data += tag(item.unit.planned_apply, (each.address for each in item.instances))[0]
    chain = change.chain(item.root)
    hops = chain_lines(item.unit, chain[: len(wording.own_hops(chain)) + 1])
    return [f"{symbol} {_title(item)}{data}  {wording.names(change.deciding)}", *(f"    {hop.text}" for hop in hops)]


def _chains(cause: TreeItem) -> list[str]:
    followers = [item for _, item in islice(descendants(cause.first), _MOST_FOLLOWERS + 1)]
    if not followers:
        return []
    lines = [text for item in followers[:_MOST_FOLLOWERS] for text in _follower(item)]
    if len(followers) > _MOST_FOLLOWERS:
        lines.append("… further followers are left out")
    return ["<details><summary>Chains</summary>", "", *fenced(lines), "", "</details>", ""]


def _paragraph(sentences: list[str]) -> str:
    return escape(shorten(" ".join(sentences), 2 * _LONGEST_TEXT))


def _advice(label: str, best: SuggestionView) -> list[str]:
    title = f"{best.title} ({wording.saving(best)})." if best.is_fix else f"{best.title}."
    lines = [f"**{label}:** {_paragraph([title, *best.steps, *suggestion_warnings(best)[:2]])}", ""]
    return [*lines, *fenced(best.lines, "hcl"), ""] if best.lines else lines


def _cause(number: int, item: TreeItem, shown_edits: origins.ShownEdits, *, with_unit: bool) -> list[str]:
    change = item.victim
    assert change
    sentences = [wording.sentence(item.unit, change), *(text for text, _ in wording.risks(item.unit, change))]
    if change.next_step:
        sentences.append(f"{change.confidence.capitalize()}. To be sure: {settle_text(change.next_step)}")
    if reach := reach_text(item):
        sentences.append(f"Blast radius: {reach}.")
    heading = f"### {number}. {escape(cause_word(item))}: {code(_title(item, with_unit=with_unit))}"
    lines = [heading, ""]
    if behind := item.cause.origins if item.cause else [blame.origin for blame in change.origins[:1]]:
        lines += [*fenced([each.text for each in origins.origin_lines(behind, shown_edits)], "diff"), ""]
    lines += [_paragraph(sentences), ""]
    if change.deciding:
        lines += [*fenced([difference_line(each).text for each in change.deciding[:_MOST_DIFFERENCES]]), ""]
    lines += _chains(item)
    for place, suggestion in enumerate(item.advice()):
        lines += _advice("Or" if place else "Suggested", suggestion)
    return lines


def _decisions(session: Session) -> list[list[str]]:
    """An item for each mark and each note."""
    items = []
    for unit in session.units:
        where = escape(session.prefix(unit))
        decisions = (each for decision in unit.marks.decisions() if not decision.trouble for each in decision.makers)
        said = [(str(each.mark), each.author, each.time, each.note) for each in decisions]
        said += [(each.row, each.author, each.time, each.text) for each in unit.marks.notes()]
        for subject, author, time, note in said:
            who = escape(f"{shorten(author, 60)} at {time[:20]}")
            why = f": {escape(shorten(note, _LONGEST_TEXT))}" if note else ""
            items.append([f"- {where}{code(shorten(subject, 300))}, by {who}{why}"])
    return items


def _holdings(session: Session) -> list[list[str]]:
    """An item for each unit that holds something back."""
    items = []
    for unit in session.units:
        if lines := hold_lines(unit.marks.hold):
            where = [f"{escape(unit.name)}:", ""] if session.has_several_units else []
            items.append([*where, *fenced([each.text for each in lines if each.spans])])
    return items


def _lists(session: Session, lines_of: Callable[[UnitView], list[Line]]) -> list[list[str]]:
    """An item for each unit that has any such lines."""
    items = []
    for unit in session.units:
        if lines := lines_of(unit):
            items.append(fenced([shorten(each.text, 200) for each in lines if each.spans]))
    return items


def _comparisons(session: Session) -> list[list[str]]:
    """An item for each unit that has a previous plan. In a stack, an item for all units comes first."""
    units, items = worst_first(session.units), []
    if session.has_several_units and (overview := stack_comparison_lines(units)):
        items.append([*(f"- {escape(shorten(each.text, _LONGEST_TEXT))}" for each in overview), ""])
    for unit in units:
        heading, *details = [shorten(each.text, _LONGEST_TEXT) for each in leading_comparison_lines(unit)] or [""]
        where = session.prefix(unit)
        if details:
            items.append([f"**{escape(where + heading)}**", "", *fenced([text[2:] for text in details]), ""])
        elif heading and not where:
            items.append([f"**{escape(heading)}**"])
    return items


def _forecast(unit: UnitView, *, with_unit: bool) -> list[str]:
    """A sentence for the apply, and under it a list of what is in its way."""
    where, lines = f"{escape(unit.name)}: " if with_unit else "", []
    for each in head_lines(unit):
        text = escape(shorten(each.text.strip(), 2 * _LONGEST_TEXT))
        if each.indent:
            lines.append(f"- {text}")
        else:
            is_grave = each.spans[0][1] is not Tone.DIM
            lines += [""] if lines and lines[-1] else []
            lines += [f"**{where}{text}**" if is_grave else where + text, ""]
    return [*lines, ""] if lines and lines[-1] else lines


def _forecasts(session: Session) -> list[list[str]]:
    """An item for each unit that has changes. Those with something in their way come first."""
    units = sorted(worst_first(session.units), key=lambda unit: not unit.planned_apply.fates)
    items = (_forecast(unit, with_unit=session.has_several_units) for unit in units)
    return [item for item in items if item]


def markdown(session: Session) -> str:
    with_unit = session.has_several_units
    causes = [item for unit in worst_first(session.units) for item in reported_causes(unit)]
    head = [f"## Plan triage: {code(shorten(plan_name(session), 200))}", "", f"**{escape(totals_text(session))}**", ""]
    if notice := preview_notice(session.units):
        head += [f"*{notice}*", ""]
    notices = [text for unit in session.units for text in origins.notices(unit)]
    for text in notices[:_MOST_NOTICES]:
        head += [f"> **{escape(shorten(text, _LONGEST_TEXT))}**", ""]
    if session.has_marks:
        head += [f"With the marks: {counts_text(session.predicted_summary())} (predicted).", ""]
        if elsewhere := effects_text([effect for unit in session.units for effect in unit.marks.effects()]):
            head += [_paragraph([f"In other environments: {elsewhere}."]), ""]
    picture, is_whole = _picture(causes, with_unit=with_unit)
    budget = _Budget(COMMENT_LIMIT - _size(head + picture) - _ROOM_FOR_FOOTNOTE)
    if not is_whole:
        budget.omitted.append("part of the picture")

    comparisons = _comparisons(session)
    head += budget.section("", comparisons, len(comparisons), "comparison", share=0.4)
    forecasts = _forecasts(session)
    head += budget.section("", forecasts, len(forecasts), "forecast", share=0.5)
    previewed = [unit for unit in worst_first(session.units) if unit.preview and with_unit]
    totals = ([f"- {code(shorten(unit.name, 200))}: {escape(unit_totals_text(unit))}"] for unit in previewed)
    head += budget.section("", totals, len(previewed), "unit", share=0.1)
    doubts = _lists(session, uncertain_lines)
    doubted = budget.section("Uncertain", doubts, len(doubts), "list of uncertain changes", share=0.2)
    warnings = [[f"- {escape(shorten(text, _LONGEST_TEXT))}"] for text in all_warnings(session)]
    warned = budget.section("Warnings", warnings, len(warnings), "warning", share=0.15)
    decisions = _decisions(session)
    decided = budget.section("Decisions", decisions, len(decisions), "decision", share=0.4)
    holdings = _holdings(session)
    held = budget.section("Held", holdings, len(holdings), "list of held changes", share=0.5)
    actions = _lists(session, invocation_lines)
    invoked = budget.section("Actions", actions, len(actions), "list of actions", share=0.2)
    shown_edits = origins.ShownEdits()
    explanations = (_cause(number, item, shown_edits, with_unit=with_unit) for number, item in enumerate(causes, 1))
    explained = budget.section("", explanations, len(causes), "smaller cause", share=0.95)
    noise = _lists(session, muted_lines)
    muted = budget.section("Known noise", noise, len(noise), "list of muted changes", share=0.5)
    drifts = _lists(session, drift_lines)
    drifted = budget.section("Drift", drifts, len(drifts), "list of drift", share=1)

    lines = [*head, *picture, "", *explained, *doubted, *invoked, *decided, *held, *warned, *muted, *drifted]
    if budget.omitted:
        lines += [f"*Left out to fit a comment: {', '.join(budget.omitted)}. The JSON report has everything.*", ""]
    return "\n".join(lines)
