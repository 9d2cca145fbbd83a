"""The top line, and the screens of text about the plan as a whole."""

from tftriage.causes.recurrence import compare
from tftriage.common.text import listing, plural
from tftriage.journal.presence import Visitor
from tftriage.model.change import DESTRUCTIVE
from tftriage.model.plan import counts_text
from tftriage.reports.lines import BLANK, Line, Span, Tone, dim, line, strong
from tftriage.reports.text import change_lines, data_loss_text, drift_lines, inputs_text, totals
from tftriage.reports.wrapping import cells
from tftriage.triage.session import Session


class Status:
    """Counting is done when the marks change, not at each redraw."""

    def __init__(self, session: Session) -> None:
        self._session, self._totals = session, totals(session)
        self._with_data = [(unit, f.address) for unit in session.units for f in unit.findings.values() if f.loses_data]
        self.recount()

    def recount(self) -> None:
        session = self._session
        self.left = sum(
            any(not unit.is_reviewed(group.root) for group in alike)
            for unit in session.units
            for alike in unit.explanation.groups.folded
        )
        self._data_at_risk = sum(unit.prediction.action(address) in DESTRUCTIVE for unit, address in self._with_data)
        self._warnings = len(session.warnings(of_marks=False))

    def top_line(self, width: int, visitors: list[Visitor]) -> Line:
        """On a narrow screen the least important parts give way."""
        session = self._session
        name = (session.inputs.plan.name if session.inputs.plan else "") or session.units[0].plan.name
        left = session.summary(predicted=True)
        predicted = f"→ {counts_text(left, ' · ')}" if left != session.summary() else ""
        parts: list[tuple[int, Span]] = [
            (1, ("tftriage", Tone.KEYWORD)),
            (2, dim(name)),
            (9, strong(self._totals[0])),
            (8, (predicted, Tone.GOOD)),
            *((3, (text, Tone.PLAIN)) for text in self._totals[1:2]),
            (5, (data_loss_text(self._data_at_risk), Tone.DANGER)),
            (6, (f"{self.left:,} to review" if self.left else "all reviewed" if self._totals[1:] else "", Tone.PLAIN)),
            (7, (f"! {plural(self._warnings, 'warning')}" if self._warnings else "", Tone.WARNING)),
            (7, (f"here: {listing([visitor.name for visitor in visitors], 2)}" if visitors else "", Tone.KEYWORD)),
        ]
        parts = [part for part in parts if part[1][0]]
        while len(parts) > 1 and sum(cells(text) + 2 for _, (text, _) in parts) > width + 1:
            parts.remove(min(parts, key=lambda part: part[0]))
        return line(" ", *(piece for _, span in parts for piece in (span, "  ")))


def overview_lines(session: Session) -> list[Line]:
    lines = [line(("! ", Tone.WARNING), text, hang=2) for text in session.warnings()[:200]]
    for unit in session.units[:50]:
        lines += [*([BLANK] if lines else []), line(strong(unit.name or unit.plan.name)), line(dim(inputs_text(unit)))]
        if since := unit.explanation.since_previous:
            lines += change_lines("New since the previous plan", since.new) + change_lines(
                "Gone since then", since.gone
            )
        lines += drift_lines(unit)
    return [*lines, BLANK, line(dim(f"Journal: {session.journal.path or 'in memory only, because of --mark'}"))]


def no_changes_lines(session: Session) -> list[Line]:
    is_whole = not any(unit.plan.partial or unit.plan.errored for unit in session.units)
    verdict = (
        ("✓ No changes.", Tone.GOOD) if is_whole else ("No changes were read, but the plan is not whole.", Tone.WARNING)
    )
    return [line(verdict, " Nothing is created, updated or destroyed." * is_whole), BLANK, *overview_lines(session)]


def reload_lines(old: Session, new: Session) -> list[Line]:
    lines = [line(f"{counts_text(old.summary())} → ", strong(counts_text(new.summary())))]
    for unit in new.units:
        for earlier in (each for each in old.units if each.name == unit.name):
            came, went = compare(unit.plan, earlier.plan)
            lines += change_lines(f"Went {unit.name}", went) + change_lines(f"Came {unit.name}", came)
    stale = sum(len(ledger.stale) for ledger in new.ledgers.values())
    return lines + (
        [BLANK, line((f"Stale now, and left out: {plural(stale, 'mark')}.", Tone.WARNING))] if stale else []
    )
