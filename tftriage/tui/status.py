"""The top line, and the screens of text about the plan as a whole."""

from typing import NamedTuple

from tftriage.common.text import listing, plural
from tftriage.journal.presence import Visitor
from tftriage.reports.lines import BLANK, Line, Tone, dim, line, spaced, strong
from tftriage.reports.origins import notice_lines, since_text
from tftriage.reports.text import causes_text, change_lines, data_loss_text, drift_lines, inputs_text
from tftriage.reports.wrapping import cells
from tftriage.triage.session import Session
from tftriage.triage.views import DESTRUCTIVE, counts_text

_GAP = "  "
_MOST_WARNINGS = 200
_MOST_UNITS = 50


class _Part(NamedTuple):
    importance: int
    text: str
    tone: Tone


class Status:
    """The top line. Counting is done when the marks change, not at each redraw."""

    def __init__(self, session: Session) -> None:
        self._session, self._causes = session, causes_text(session)
        self._losing_data = [(unit, address) for unit in session.units for address in unit.losing_data()]
        self._notices = sum(len(notice_lines(unit)) for unit in session.units)
        self._since = "" if session.has_several_units else since_text(session.units[0])
        self.recount()

    def recount(self) -> None:
        self._to_review = 0
        for unit in self._session.units:
            for cause in unit.causes:
                if not all(map(unit.marks.is_reviewed, cause.heads)):
                    self._to_review += 1
        actions = (unit.marks.prediction.action(address) for unit, address in self._losing_data)
        self._data_at_risk = sum(action in DESTRUCTIVE for action in actions)
        self._warnings = len(self._session.warnings(cautions=False)) + self._notices

    def _parts(self, visitors: list[Visitor]) -> list[_Part]:
        session = self._session
        name = session.inputs.plan.name if session.inputs.plan else ""
        planned, predicted = session.summary(), session.predicted_summary()
        parts = [
            _Part(1, "tftriage", Tone.KEYWORD),
            _Part(2, name or session.units[0].inputs.plan, Tone.DIM),
            _Part(9, counts_text(planned, " · "), Tone.STRONG),
        ]
        if predicted != planned:
            parts.append(_Part(8, f"→ {counts_text(predicted, ' · ')}", Tone.GOOD))
        if self._causes:
            parts.append(_Part(3, self._causes, Tone.PLAIN))
        if self._data_at_risk:
            parts.append(_Part(5, data_loss_text(self._data_at_risk), Tone.DANGER))
        if self._to_review:
            parts.append(_Part(6, f"{self._to_review:,} to review", Tone.PLAIN))
        elif self._causes:
            parts.append(_Part(6, "all reviewed", Tone.PLAIN))
        if self._warnings:
            parts.append(_Part(7, f"! {plural(self._warnings, 'warning')}", Tone.WARNING))
        if self._since:
            parts.append(_Part(0, self._since, Tone.DIM))
        if visitors:
            parts.append(_Part(7, f"here: {listing([visitor.name for visitor in visitors], 2)}", Tone.KEYWORD))
        return parts

    def top_line(self, width: int, visitors: list[Visitor]) -> Line:
        """On a narrow screen the least important parts give way."""
        parts = self._parts(visitors)
        while len(parts) > 1 and cells(" " + _GAP.join(part.text for part in parts)) > width:
            parts.remove(min(parts, key=lambda part: part.importance))
        return line(" ", *spaced(((part.text, part.tone) for part in parts), _GAP))


def overview_lines(session: Session) -> list[Line]:
    lines = [line(("! ", Tone.WARNING), text, hang=2) for text in session.warnings()[:_MOST_WARNINGS]]
    for unit in session.units[:_MOST_UNITS]:
        if lines:
            lines.append(BLANK)
        lines += [line(strong(unit.name or unit.inputs.plan)), line(dim(inputs_text(unit))), *notice_lines(unit)]
        if since := unit.since_previous():
            lines += change_lines("New since the previous plan", since.new)
            lines += change_lines("Gone since then", since.gone)
        lines += drift_lines(unit)
    return [*lines, BLANK, line(dim(f"Journal: {session.journal_file or 'in memory only, because of --mark'}"))]


def no_changes_lines(session: Session) -> list[Line]:
    if any(unit.is_partial or unit.is_errored for unit in session.units):
        verdict = line(("No changes were read, but the plan is not whole.", Tone.WARNING))
    else:
        verdict = line(("✓ No changes.", Tone.GOOD), " Nothing is created, updated or destroyed.")
    return [verdict, BLANK, *overview_lines(session)]


def reload_lines(old: Session, new: Session) -> list[Line]:
    lines = [line(f"{counts_text(old.summary())} → ", strong(counts_text(new.summary())))]
    for unit, since in new.changes_since(old):
        lines += change_lines(f"Went {unit.name}", since.gone) + change_lines(f"Came {unit.name}", since.new)
    if stale := sum(unit.marks.stale_count for unit in new.units):
        lines += [BLANK, line((f"Stale now, and left out: {plural(stale, 'mark')}.", Tone.WARNING))]
    return lines
