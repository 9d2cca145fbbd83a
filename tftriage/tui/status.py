"""The top line, and the screens of text about the plan as a whole."""

from collections import Counter
from hashlib import sha256

from tftriage.common.text import plural
from tftriage.journal.entry import EntryKind
from tftriage.model.address import Address
from tftriage.reports.apply import apply_phrase, head_lines
from tftriage.reports.cautions import all_warnings
from tftriage.reports.lines import BLANK, Line, Tone, dim, line, more_lines, strong
from tftriage.reports.origins import notice_lines
from tftriage.reports.preview import doubts_of, preview_notice, uncertain_lines, uncertain_text
from tftriage.reports.previous import closing_comparison_lines, leading_comparison_lines
from tftriage.reports.text import (
    causes_text,
    change_lines,
    data_loss_text,
    drift_lines,
    incomplete_text,
    inputs_text,
    invocation_lines,
    planned_text,
    unknown_risk_text,
)
from tftriage.reports.why import note_line
from tftriage.session.session import Session
from tftriage.session.views import DESTRUCTIVE, EntryView, Survival, UnitView, counts_text
from tftriage.tui.bar import Part
from tftriage.tui.next_step import MarksProgress, Survivals, next_step

_MOST_WARNINGS = 200
_MOST_UNITS = 50
_MOST_NOTES = 50
_MOST_NEWS = 3
_DATA_PRIORITIES = {Tone.GOOD: 5, Tone.WARNING: 7, Tone.DANGER: 10}  # on a narrow screen, a loss outlasts the counts
_VERBS: dict[str, str] = {
    EntryKind.MARK: "marked",
    EntryKind.UNMARK: "removed",
    EntryKind.NOTE: "wrote a note on",
    EntryKind.UNDO: "undid",
    EntryKind.REDO: "redid",
}
_NOUNS: dict[str, str] = {EntryKind.MARK: "mark", EntryKind.UNMARK: "removal of", EntryKind.NOTE: "note on"}


def _tally(objects: dict[UnitView, frozenset[Address]]) -> Counter[Survival]:
    return sum((unit.marks.outcome.tally(addresses) for unit, addresses in objects.items()), Counter())


class Status:
    """The top line and the next step. They are worked out when the marks change, so drawing them needs no session."""

    def __init__(self, session: Session) -> None:
        self._session, self._causes = session, causes_text(session)
        self._losing_data = {unit: frozenset(unit.losing_data()) for unit in session.units}
        self._unknown = {unit: frozenset(unit.of_unknown_risk()) for unit in session.units}
        self.progress = MarksProgress.MARKED
        self._marks_at_progress = ""
        self.recount()

    def set_progress(self, progress: MarksProgress) -> None:
        """It holds until the marks change. An export does not make up for a verification that failed."""
        if not (self.progress is MarksProgress.REFUTED and progress is MarksProgress.EXPORTED):
            self.progress, self._marks_at_progress = progress, self.marks_digest()
        self.recount()

    def marks_digest(self) -> str:
        """The same in every app that has the same marks."""
        return sha256(ascii([sorted(unit.marks.active) for unit in self._session.units]).encode()).hexdigest()

    def recount(self) -> None:
        units = self._session.units
        self.to_review = sum(
            not all(map(unit.marks.is_reviewed, cause.heads)) for unit in units for cause in unit.causes
        )
        if self.progress is not MarksProgress.MARKED and self._marks_at_progress != self.marks_digest():
            self.progress = MarksProgress.MARKED
        for unit in units:
            unit.marks.outcome.set_refuted(self.progress is MarksProgress.REFUTED)
        risks = self._risks = Survivals(_tally(self._losing_data), _tally(self._unknown))
        self.data_at_risk = risks.with_data[Survival.LOST] + risks.with_data[Survival.ACCEPTED]
        self.unknown_risks = risks.unknown[Survival.LOST] + risks.unknown[Survival.ACCEPTED]
        self._warnings = len(self._session.warnings()) + sum(len(notice_lines(unit)) for unit in units)
        self.has_marks = self._session.has_marks
        self.next_step = next_step(self._session, risks, self.progress) if self.has_marks else None
        self._apply = apply_phrase([unit.apply for unit in units])
        self.destroys = any(self._session.predicted_summary()[action] for action in DESTRUCTIVE)
        self.parts = self._parts()

    @property
    def needs_stages(self) -> bool:
        """Whether it is not safe to go ahead with a plain apply."""
        return bool(self.data_at_risk or self.unknown_risks) or self._apply[1] is Tone.DANGER

    def _parts(self) -> list[Part]:
        session = self._session
        name = session.inputs.plan.name if session.inputs.plan else ""
        planned, predicted = session.summary(), session.predicted_summary()
        counts = planned_text(planned, session.units)
        parts = [Part([("tftriage", Tone.KEYWORD)], 1), Part([dim(name or session.units[0].inputs.plan)], 2)]
        if predicted == planned:
            parts.append(Part([strong(counts)], 9))
        else:
            parts += [Part([dim(counts)], 4), Part([strong(f"→ {counts_text(predicted, ' · ')}")], 10)]
        if self._causes:
            parts.append(Part([self._causes], 3))
        if self._causes and self.has_marks:
            parts.append(Part([f"{self.to_review:,} to review" if self.to_review else "all reviewed"], 5))
        parts += self._apply_parts() + self._data_parts()
        if session.inputs.is_preview:
            parts[1] = Part([("preview, cannot see drift", Tone.WARNING)], 8)
        if uncertain := uncertain_text(session.units):
            parts.append(Part([(f"! {uncertain}", Tone.WARNING)], 8))
        if incomplete := incomplete_text(session):
            parts.append(Part([(incomplete, Tone.DANGER)], 8))
        if self._warnings:
            parts.append(Part([(f"! {plural(self._warnings, 'warning')}", Tone.WARNING)], 6))
        return parts

    def _data_parts(self) -> list[Part]:
        risks, spans = self._risks, []
        if self.data_at_risk:
            spans.append((data_loss_text(self.data_at_risk), Tone.DANGER))
        if in_doubt := self.unknown_risks + risks.count(Survival.DOUBTFUL):
            spans.append((unknown_risk_text(in_doubt), Tone.WARNING))
        if held := risks.with_data[Survival.HELD]:
            spans.append((f"{held:,} held with data", Tone.WARNING))
        if self.progress is MarksProgress.REFUTED:
            spans.append(("not confirmed", Tone.DANGER))
        elif kept := risks.with_data[Survival.KEPT]:
            spans.append((f"{kept:,} {'keeps its' if kept == 1 else 'keep their'} data", Tone.GOOD))
        return [Part([span], _DATA_PRIORITIES[span[1]]) for span in spans]

    def _apply_parts(self) -> list[Part]:
        """It follows the marks. A failure is the last thing to give way, since no other part tells of it."""
        text, tone = self._apply
        if text:
            return [Part([(text, tone)], 11 if tone is Tone.DANGER else 7)]
        is_unchecked = any(unit.apply.unchecked for unit in self._session.units)
        return [Part([dim("apply not fully checked")])] if is_unchecked else []


def subject_text(entry: EntryView) -> str:
    """An entry as the subject of an undo or a redo."""
    return f"{_NOUNS.get(entry.kind, entry.kind)} {entry.subject}"


def _entry_text(entry: EntryView) -> str:
    subject = f"their {subject_text(entry.target)}" if entry.target else entry.subject
    return f"{entry.author} {_VERBS.get(entry.kind, entry.kind)} {subject or 'an entry'}."


def news_text(session: Session) -> str:
    """What others have done to the journal since this was last told."""
    entries, lost_count, losses = session.take_news()
    # That a mark has gone is what nobody may miss.
    entries.sort(key=lambda entry: entry.kind not in (EntryKind.UNMARK, EntryKind.UNDO))
    sentences = list(map(_entry_text, entries[:_MOST_NEWS]))
    if len(entries) > _MOST_NEWS:
        sentences.append(f"And {len(entries) - _MOST_NEWS:,} more.")
    if lost_count:
        sentences += ["The journal was deleted or replaced. Your work in this session was saved again.", *losses]
    return " ".join(sentences)


def overview_lines(session: Session) -> list[Line]:
    lines = [line(("! ", Tone.WARNING), text, hang=2) for text in all_warnings(session)[:_MOST_WARNINGS]]
    if notice := preview_notice(session.units):
        lines.insert(0, line(notice))
    for unit in session.units[:_MOST_UNITS]:
        if lines:
            lines.append(BLANK)
        lines += [line(strong(unit.name or unit.inputs.plan)), line(dim(inputs_text(unit))), *notice_lines(unit)]
        lines += [*leading_comparison_lines(unit), *head_lines(unit), *closing_comparison_lines(unit)]
        lines += [*uncertain_lines(unit), *invocation_lines(unit), *drift_lines(unit)]
        if notes := unit.marks.notes():
            lines += [BLANK, line(strong("Notes")), *map(note_line, notes[-_MOST_NOTES:])]
            lines += more_lines(len(notes) - _MOST_NOTES, "earlier notes")
    return [*lines, BLANK, line(dim(f"Journal: {session.journal_file or 'in memory only, because of --mark'}"))]


def no_changes_lines(session: Session) -> list[Line]:
    if any(unit.aftermath and not unit.aftermath.has_succeeded for unit in session.units):
        verdict = line(("The log shows no step of an apply.", Tone.WARNING))
    elif any(unit.gaps for unit in session.units):
        verdict = line(("No changes were read, but the plan is not whole.", Tone.WARNING))
    elif doubts_of(session.units):
        verdict = line(("No change is sure, but some cannot be ruled out.", Tone.WARNING))
    elif any(unit.invocations() for unit in session.units):
        verdict = line(("This plan invokes actions.", Tone.WARNING), " It creates, updates and destroys no object.")
    elif any(unit.failed_checks() for unit in session.units):
        verdict = line(("No changes, but a check has failed.", Tone.WARNING))
    else:
        verdict = line(("✓ No changes.", Tone.GOOD), " Nothing is created, updated or destroyed.")
    return [verdict, BLANK, *overview_lines(session)]


def reload_lines(old: Session, new: Session) -> list[Line]:
    lines = [line(f"{counts_text(old.summary())} → ", strong(counts_text(new.summary())))]
    for unit, since in new.changes_since(old):
        lines += change_lines(f"No longer in the plan {unit.name}", since.gone)
        lines += change_lines(f"New in the plan {unit.name}", since.new)
    if stale := sum(unit.marks.stale_count for unit in new.units):
        lines += [BLANK, line((f"Stale now, and left out: {plural(stale, 'mark')}.", Tone.WARNING))]
    return lines
