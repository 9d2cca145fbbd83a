"""The report for a terminal or a CI log. It stays short however large the plan."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from tftriage.common.text import listing, plural
from tftriage.model.address import Address
from tftriage.reports import origins, wording
from tftriage.reports.apply import apply_phrase, head_lines, tag
from tftriage.reports.cautions import suggestion_warnings
from tftriage.reports.diff import diff_lines
from tftriage.reports.effects import effect_lines
from tftriage.reports.hold import hold_lines
from tftriage.reports.lines import BLANK, Line, Span, Tone, dim, indented, line, more_lines, strong
from tftriage.reports.preview import basis_text, doubts_of, preview_notice, uncertain_lines, uncertain_text
from tftriage.reports.previous import closing_comparison_lines, leading_comparison_lines, stack_comparison_lines
from tftriage.reports.reasons import settle_text
from tftriage.reports.tree import TreeItem, descendants, reported_causes, worst_first
from tftriage.reports.why import (
    blame_lines,
    caution_lines,
    decision_lines,
    difference_line,
    mark_flag_line,
    paste_lines,
    risk_lines,
    suggestion_lines,
    why_lines,
)
from tftriage.session.session import Session
from tftriage.session.views import Cause, ChangeView, MarksView, PlannedAction, SuggestionView, UnitView, counts_text

_MOST_CAUSES = 25
_MOST_FOLLOWERS = 14
_MOST_LISTED = 12
_MOST_DIFFERENCES = 4
_DEEPEST_INDENT = 8
_ELSEWHERE = "the JSON report and the app have them all"


def causes_text(session: Session) -> str:
    count = sum(len(reported_causes(unit) if unit.aftermath else unit.causes) for unit in session.units)
    return plural(count, "cause") if count else ""


def data_loss_text(count: int) -> str:
    if count == 0:
        return ""
    return f"{count:,} {'loses' if count == 1 else 'lose'} data"


def unknown_risk_text(count: int) -> str:
    return f"{count:,} may lose data" if count else ""


def incomplete_text(session: Session) -> str:
    return "incomplete plan" if any(unit.gaps for unit in session.units) else ""


def planned_text(summary: dict[str, int], units: Sequence[UnitView]) -> str:
    """What the plans do. One that only invokes an action does not read "no changes"."""
    invoked = sum(len(unit.invocations()) for unit in units)
    changes = counts_text(summary, " · ") if any(summary.values()) or not invoked else ""
    if not any(summary.values()) and any(unit.aftermath and not unit.aftermath.has_succeeded for unit in units):
        changes = "no step shown"
    elif changes and not any(summary.values()) and doubts_of(units):
        changes = "no sure change"
    return wording.joined(" · ", changes, f"{plural(invoked, 'action')} to invoke" if invoked else "")


def totals_text(session: Session) -> str:
    losing_data = sum(len(unit.losing_data()) for unit in session.units)
    counts = planned_text(session.summary(), session.units)
    muted = {change for unit in session.units for changes in unit.muted().values() for change in changes}
    muted_text = f"{len(muted):,} muted" if muted else ""
    unknown = sum(len(unit.of_unknown_risk()) for unit in session.units)
    risks = data_loss_text(losing_data), unknown_risk_text(unknown), uncertain_text(session.units)
    return wording.joined(" · ", counts, causes_text(session), muted_text, *risks, incomplete_text(session))


def unit_totals_text(unit: UnitView) -> str:
    risks = data_loss_text(len(unit.losing_data())), unknown_risk_text(len(unit.of_unknown_risk()))
    return wording.joined(" · ", planned_text(unit.summary(), [unit]), *risks, uncertain_text([unit]))


def plan_name(session: Session) -> str:
    return str(session.inputs.plan or session.units[0].inputs.plan)


def inputs_text(unit: UnitView) -> str:
    inputs = unit.inputs
    text = f"{unit.form}, {unit.engine} · configuration: {inputs.config or 'none'} · state: {inputs.state or 'none'}"
    if unit.var_files:
        text += f" · variables: {listing(unit.var_files)}"
    if history := basis_text(unit) or origins.history_text(unit):
        text += f" · {history}"
    if inputs.previous:
        text += f" · previous: {inputs.previous}"
    return text


def reach_text(item: TreeItem) -> str:
    """A lone root's blast radius. Like roots may share followers, so theirs cannot be added up."""
    if item.cause:
        counts = counts_text(Counter(member.action.value for member in item.members))
        return wording.joined("; ", counts, data_loss_text(item.cause.reach.data_lost))
    reach, parts = item.groups[0].reach, []
    if reach.changed > 1:
        verb = "each reaches" if len(item.groups) > 1 else "reaches"
        parts.append(f"{verb} {reach.changed - 1:,} more")
    if reach.destroyed > 1:
        parts.append(f"{reach.destroyed:,} destroyed")
    if reach.data_lost:
        parts.append(f"{reach.data_lost:,} with data")
    return ", ".join(parts)


def run_size(item: TreeItem) -> str:
    """What follows the name of a run."""
    return f" ×{len(item.members):,}" if item.is_run else ""


def _follower_line(depth: int, item: TreeItem) -> Line:
    change = item.change
    assert change
    chain = change.chain(item.root)
    what = "replace_triggered_by" if change.cause is Cause.TRIGGERED else wording.brief(change)
    details = [what, wording.brief_list_reading(chain), wording.place_text(chain[0])]
    if change.next_step:
        details.append(change.confidence)
    spans = [wording.SYMBOLS[change.action], (f" {item.name}{run_size(item)}", Tone.PLAIN)]
    if change.loses_data:
        spans.append((" DATA", Tone.DANGER))
    elif change.has_unknown_risk:
        spans.append((" DATA?", Tone.WARNING))
    spans.append(tag(item.unit.planned_apply, (each.address for each in item.instances)))
    spans.append(dim(f"  {wording.joined(' · ', *details)}"))
    return line(*spans, indent=3 + 2 * min(depth, _DEEPEST_INDENT), hang=4)


def _explanation_lines(unit: UnitView, change: ChangeView) -> list[Line]:
    lines = [line(wording.sentence(unit, change)), *risk_lines(unit, change)]
    for difference in change.deciding[:_MOST_DIFFERENCES]:
        shown = difference_line(difference)
        if difference.place:
            shown.spans += line(dim(f"  {difference.place}")).spans
        lines.append(shown)
    if change.next_step:
        lines.append(
            line((f"{change.confidence.capitalize()}. ", Tone.WARNING), f"To be sure: {settle_text(change.next_step)}")
        )
    return lines


def _advice_lines(best: SuggestionView) -> list[Line]:
    saving = (f"  {wording.saving(best)}", Tone.GOOD)
    lines = [line(("→ ", Tone.GOOD), strong(best.title), saving, indent=3, hang=2)]
    lines += paste_lines(best, indent=5)
    if best.is_fix and not best.is_only_pasted:
        lines += [mark_flag_line(mark, indent=5) for mark in best.marks[:_MOST_LISTED]]
        if len(best.marks) > _MOST_LISTED:
            lines.append(line(("…", Tone.CODE), indent=5))
    lines += [line("• ", step, indent=5, hang=2) for step in best.steps]
    return lines + caution_lines(suggestion_warnings(best), 5, most=2)


def _alternative_lines(second: SuggestionView) -> list[Line]:
    lines = [line(dim("or "), second.title, dim(f"  {wording.saving(second)}"), indent=3, hang=3)]
    lines += paste_lines(second, indent=6)
    if len(second.marks) == 1 and not second.is_only_pasted:
        lines.append(mark_flag_line(second.marks[0], indent=6))
    if second.is_way_forward:
        lines += [line("• ", step, indent=6, hang=2) for step in second.steps]
    return lines + caution_lines(suggestion_warnings(second), 6, most=1)


def cause_word(item: TreeItem) -> str:
    if item.cause:
        return origins.cause_kind(item.cause)
    assert item.change
    return item.change.cause


def _cause_lines(number: int, item: TreeItem, shown_edits: origins.ShownEdits) -> list[Line]:
    change = item.victim
    assert change
    heading = [(cause_word(item), Tone.WARNING), (" ", Tone.PLAIN), strong(item.name + run_size(item))]
    if reach := reach_text(item):
        heading.append(dim(f"  ({reach})"))
    body = _explanation_lines(item.unit, change)
    if item.cause:
        body = origins.origin_lines(item.cause.origins, shown_edits) + body
    else:
        body += blame_lines(change.origins[:1], shown_edits)
    lines = [line(f"{number}. ", *heading, hang=3), *indented(body, 3)]
    followers = list(islice(descendants(item.first), _MOST_FOLLOWERS + 1))
    lines += [_follower_line(depth, follower) for depth, follower in followers[:_MOST_FOLLOWERS]]
    if len(followers) > _MOST_FOLLOWERS:
        lines.append(line(dim(f"… and more; {_ELSEWHERE}"), indent=3))
    for place, suggestion in enumerate(item.advice()):
        lines += _alternative_lines(suggestion) if place else _advice_lines(suggestion)
    return lines


def _action_lines(changes: Sequence[PlannedAction | ChangeView], most: int) -> list[Line]:
    lines = [line(wording.SYMBOLS[each.action], f" {each.address}", indent=2) for each in changes[:most]]
    return lines + more_lines(len(changes) - most, indent=2)


def change_lines(title: str, changes: Sequence[PlannedAction | ChangeView]) -> list[Line]:
    """A titled list, or nothing if it would be empty."""
    if not changes:
        return []
    return [BLANK, line(strong(title)), *_action_lines(changes, _MOST_LISTED)]


def muted_lines(unit: UnitView) -> list[Line]:
    """A titled list for each reason."""
    return [each for reason, changes in unit.muted().items() for each in change_lines(f"Muted: {reason}", changes)]


def drift_lines(unit: UnitView) -> list[Line]:
    """A titled list, or nothing if the refresh found no change at all."""
    if not unit.drifted_count:
        return []
    drift = unit.drift()
    heading = [strong(f"Changed outside Terraform: {len(drift):,}")]
    if noise := unit.drifted_count - len(drift):
        heading.append(dim(f"  ({noise:,} more are refresh noise)"))
    lines = [BLANK, line(*heading)]
    for address, attributes in drift[:_MOST_LISTED]:
        lines.append(line(str(address), dim(f"  {listing(attributes) or 'deleted'}"), indent=2))
    return lines + more_lines(len(drift) - _MOST_LISTED, indent=2)


def invocation_lines(unit: UnitView, trigger: Address | None = None) -> list[Line]:
    """A titled list of the actions, or of those that one instance triggers. Nothing if there are none."""
    invocations = [each for each in unit.invocations() if trigger is None or each.trigger == trigger]
    if not invocations:
        return []
    lines = [BLANK, line(strong(f"Actions to invoke: {len(invocations):,}"))]
    for action, resource, event in invocations[:_MOST_LISTED]:
        when = f"{event.replace('_', ' ')} of {resource}" if resource else "by -invoke"
        lines.append(line((action, Tone.WARNING), dim(f"  {when}"), indent=2))
    return lines + more_lines(len(invocations) - _MOST_LISTED, indent=2)


def _prediction_lines(marks: MarksView) -> list[Line]:
    heading = line(strong(f"With {plural(marks.count, 'mark')}: "), counts_text(marks.prediction.summary()))
    remaining = [PlannedAction(address, action) for address, action in marks.prediction.remaining().items()]
    actions = _action_lines(remaining, _MOST_CAUSES)
    return [BLANK, heading, *actions, *effect_lines(marks.effects()), *hold_lines(marks.hold)]


def _unit_lines(unit: UnitView, shown_edits: origins.ShownEdits) -> list[Line]:
    causes = reported_causes(unit)
    lines = [
        line(dim(inputs_text(unit))),
        *origins.notice_lines(unit),
        *leading_comparison_lines(unit),
        *head_lines(unit),
    ]
    for number, item in enumerate(causes[:_MOST_CAUSES], 1):
        lines += [BLANK, *_cause_lines(number, item, shown_edits)]
    if len(causes) > _MOST_CAUSES:
        lines += [BLANK, line(dim(f"… {plural(len(causes) - _MOST_CAUSES, 'smaller cause')}; {_ELSEWHERE}"))]
    lines += uncertain_lines(unit)
    lines += invocation_lines(unit)
    lines += change_lines("New", [] if unit.aftermath else unit.plain_creates())
    lines += muted_lines(unit)
    lines += closing_comparison_lines(unit)
    lines += drift_lines(unit)
    if unit.marks.count:
        lines += _prediction_lines(unit.marks)
    return lines


def troubled_applies(session: Session) -> list[tuple[str, Span]]:
    """Each unit whose apply has something in its way, with a phrase for that."""
    phrases = ((unit.name, apply_phrase([unit.planned_apply])) for unit in worst_first(session.units))
    return [(name, phrase) for name, phrase in phrases if phrase[0]]


def summary_lines(session: Session) -> list[Line]:
    lines = [line(strong(plan_name(session)), "  ", totals_text(session))]
    if session.has_several_units:  # each has its own forecast, which may be far down
        lines += stack_comparison_lines(worst_first(session.units))
        lines += [line(strong(f"{name}: "), phrase) for name, phrase in troubled_applies(session)]
    if notice := preview_notice(session.units):
        lines.append(line((notice, Tone.WARNING)))
        if session.has_several_units:
            lines += [line(strong(f"{unit.name}: "), unit_totals_text(unit)) for unit in worst_first(session.units)]
    shown_edits = origins.ShownEdits()
    for unit in worst_first(session.units):
        if session.has_several_units:
            lines += [BLANK, line(strong(f"== {unit.name}"), "  ", planned_text(unit.summary(), [unit]))]
        lines += _unit_lines(unit, shown_edits)
    return lines


def address_lines(session: Session, address: Address) -> list[Line]:
    """All that is known about an instance, or about each changing instance of a resource."""
    unit, instances = session.select(address)
    lines: list[Line] = []
    shown_edits = origins.ShownEdits()
    for instance in instances[:_MOST_CAUSES]:
        if lines:
            lines.append(BLANK)
        if not isinstance(instance, ChangeView):
            lines.append(line(strong(instance.address), f" {wording.VERBS[instance.action]}."))
            continue
        lines += why_lines(unit, instance, shown_edits)
        lines += decision_lines(unit.marks, instance.address, str(instance.address))
        lines += invocation_lines(unit, instance.address)
        lines += [BLANK, line(strong("Diff")), *indented(diff_lines(instance, instance.values()), 2)]
        fixes = suggestion_lines(unit.suggestions(instance), as_flags=True)
        lines += [BLANK, line(strong("Fixes")), *indented(fixes, 2)]
    return lines
