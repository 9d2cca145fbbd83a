"""GitHub's workflow annotations: one on each line that makes the plan change something, worst first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import msgspec

from tftriage.common.text import capitalised, listing, plural, shorten, visible, without_inline_commands
from tftriage.reports import origins, wording
from tftriage.reports.apply import apply_phrase, head_lines
from tftriage.reports.cautions import suggestion_warnings
from tftriage.reports.doubts import gaps_of, gaps_text
from tftriage.reports.lines import Line, Tone, more_lines
from tftriage.reports.preview import doubts_of, uncertain_lines
from tftriage.reports.previous import reviewed_comparison
from tftriage.reports.text import data_loss_text, unknown_risk_text
from tftriage.session.session import Session
from tftriage.session.views import (
    DESTRUCTIVE,
    CauseView,
    ChangeView,
    Fate,
    OriginKind,
    OriginView,
    SourceLine,
    UnitView,
    counts_text,
)

_MOST_OF_A_LEVEL = 10  # in one step. GitHub drops the rest without a word
_LONGEST_TITLE, _LONGEST_MESSAGE, _LONGEST_SENTENCE = 200, 3500, 600  # its runner cuts a message at 4,096
_MOST_ABOUT_THE_PLAN = 4
_MOST_NAMED = 5
_FAILING = {Fate.FAILS, Fate.LEFT_DESTROYED}
_HARMLESS = {None, Fate.NOT_REACHED, Fate.MAY_NOT_BE_REACHED}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


class Level(IntEnum):
    """Worst first."""

    ERROR = 0
    WARNING = 1
    NOTICE = 2


class Annotation(msgspec.Struct):
    """A message on a line, or on the whole run."""

    level: Level
    title: str
    sentences: list[str]
    place: SourceLine | None = None  # from the top of the repository
    other_titles: dict[str, None] = msgspec.field(default_factory=dict)  # of the further causes on its line

    def command(self) -> str:
        """The line that asks GitHub's runner for it."""
        properties = {"file": self.place.file, "line": str(self.place.line)} if self.place else {}
        properties["title"] = shorten(visible(self.title), _LONGEST_TITLE)
        head = ",".join(f"{name}={value.translate(_IN_PROPERTY)}" for name, value in properties.items())
        others = [f"Also: {title}" for title in islice(self.other_titles, _MOST_NAMED)]
        others += [each.text for each in more_lines(len(self.other_titles) - _MOST_NAMED)]
        sentences = [*self.sentences[:1], *others, *self.sentences[1:]]
        message = "\n".join(shorten(visible(text), _LONGEST_SENTENCE) for text in sentences if text)
        rest = f"{head}::{shorten(message, _LONGEST_MESSAGE).translate(_IN_MESSAGE)}"
        return f"::{self.level.name.lower()} {without_inline_commands(rest)}"


class _RatedCause(NamedTuple):
    unit: UnitView
    cause: CauseView
    level: Level
    title: str
    doubts: list[str]  # of a preview: its changes that may be destroyed after all
    unreviewed: list[ChangeView]


class _GuiltyLine(NamedTuple):
    rated: _RatedCause
    place: SourceLine | None  # None if the pull request's files do not have it
    origin: OriginView | None


def _texts(lines: list[Line]) -> list[str]:
    return [each.text.strip() for each in lines]


def _rated_causes(unit: UnitView) -> Iterator[_RatedCause]:
    fates, since = unit.planned_apply.fates, reviewed_comparison(unit)
    doubtful = {doubt.address for doubt in doubts_of([unit]) if doubt.worst in DESTRUCTIVE}
    unreviewed = {each.change for each in (*since.new, *since.with_other_values)} if since else set()
    for cause in unit.causes:
        members = cause.members
        their_fates = {fates.get(each.address) for each in members}
        doubts = [str(each.address) for each in members if each.address in doubtful and not each.destroys]
        if cause.reach.data_lost or their_fates & _FAILING:
            level = Level.ERROR
        elif cause.reach.destroyed or doubts or their_fates - _HARMLESS:
            level = Level.WARNING
        else:
            level = Level.NOTICE
        new = [each for each in members if each in unreviewed]
        yield _RatedCause(unit, cause, level, _unit_prefix(unit) + _title(cause), doubts, new)


def _guilty_lines(rated: _RatedCause) -> list[_GuiltyLine]:
    """The lines of its edits. With none, the line where the root's value or its block is written."""
    unit, cause, lead = rated.unit, rated.cause, rated.cause.heads[0]
    edits: dict[SourceLine, OriginView] = {}
    for origin in cause.origins:
        if place := unit.in_pull_request(origin.place):
            edits.setdefault(place, origin)
    if edits:
        return [_GuiltyLine(rated, place, origin) for place, origin in edits.items()]
    first = cause.origins[0] if cause.origins else None
    if first and not first.is_guess and first.kind is OriginKind.EDIT:
        return [_GuiltyLine(rated, None, first)]  # another line would take the blame for it
    written = filter(None, [*(each.place for each in lead.deciding if each.is_own), lead.declared_at])
    return [_GuiltyLine(rated, next(filter(None, map(unit.in_pull_request, written)), None), first)]


def _title(cause: CauseView) -> str:
    lead = cause.heads[0]
    what = f"{lead.cause} {lead.address}"
    if cause.is_headed:
        what = f"{origins.cause_kind(cause)} {origins.cause_title(cause)}"
    counts = counts_text(Counter(each.action.value for each in cause.members))
    unknown = unknown_risk_text(sum(each.has_unknown_risk for each in cause.members))
    return f"{wording.joined('; ', counts, data_loss_text(cause.reach.data_lost), unknown)}: {what}"


def _sentences(rated: _RatedCause, origin: OriginView | None) -> list[str]:
    unit, cause, lead = rated.unit, rated.cause, rated.cause.heads[0]
    lists: dict[str, Sequence[object]] = {
        "New or different since the previous plan": [each.address for each in rated.unreviewed],
        "Data is lost in": [each.address for each in cause.members if each.loses_data],
        "May be destroyed in the real plan": rated.doubts,
        "Also destroyed": [
            each.address for each in cause.members if each.destroys and not each.loses_data and each is not lead
        ],
    }
    sentences = [wording.sentence(unit, lead), " ".join(text for text, _ in wording.risks(unit, lead))]
    if lead.next_step:
        sentences.append(f"This cause is {lead.confidence}, not certain.")
    sentences += [f"{title}: {listing(names, _MOST_NAMED)}." for title, names in lists.items() if names]
    if origin:
        sentences.append(
            wording.joined("  ", f"{origin.place}: {origins.title([origin])}", origins.commit_text(origin))
        )
    if unit.mistakes:  # advice for one change would distract from what is wrong with the whole plan
        sentences += origins.mistake_texts(unit)
    elif best := unit.best_suggestion(lead):
        sentences += [f"Suggested: {best.title}.", *best.steps, *suggestion_warnings(best)[:2]]
    return sentences


def _unit_prefix(unit: UnitView) -> str:
    return f"{unit.name}: " if unit.name else ""


def _about_the_plan(session: Session) -> list[Annotation]:
    """What belongs to no one line, worst first."""
    found = []
    if gaps := gaps_of(session):
        found.append(Annotation(Level.WARNING, "The plan is incomplete", [gaps_text(gaps)]))
    for unit in session.units:
        where = _unit_prefix(unit)
        if notices := origins.notices(unit):
            found.append(Annotation(Level.ERROR if unit.mistakes else Level.WARNING, where + "Read first", notices))
        phrase, tone = apply_phrase([unit.planned_apply])
        if phrase:
            level = Level.ERROR if tone is Tone.DANGER else Level.WARNING
            found.append(Annotation(level, where + capitalised(phrase), _texts(head_lines(unit))))
        if any(doubt.worst in DESTRUCTIVE for doubt in doubts_of([unit])):
            title = where + "The real plan may destroy more"
            found.append(Annotation(Level.WARNING, title, _texts(uncertain_lines(unit))))
    return sorted(found, key=lambda each: each.level)


class _Room:
    """The annotations that GitHub will show."""

    def __init__(self, about_the_plan: list[Annotation]) -> None:
        self._about_the_plan = about_the_plan[:_MOST_ABOUT_THE_PLAN]
        self._about_lines: list[Annotation] = []
        self._taken = Counter(each.level for each in self._about_the_plan)
        self._taken[Level.NOTICE] += 1  # to say what is left out
        self.left_out = len(about_the_plan) - len(self._about_the_plan)

    def free_level(self, wanted: Level) -> Level | None:
        """When a level is full, the next one takes what is left over."""
        return next((level for level in Level if level >= wanted and self._taken[level] < _MOST_OF_A_LEVEL), None)

    def add(self, annotation: Annotation) -> None:
        self._about_lines.append(annotation)
        self._taken[annotation.level] += 1

    def worst_first(self) -> list[Annotation]:
        found = sorted(self._about_lines + self._about_the_plan, key=lambda each: each.level)
        if self.left_out:
            sentences = ["GitHub shows only ten annotations of each level. See the summary of this job."]
            found.append(Annotation(Level.NOTICE, f"{plural(self.left_out, 'more annotation')} left out", sentences))
        return found


def _in_turns(causes: list[_RatedCause]) -> Iterator[_GuiltyLine]:
    """Each cause gets one line before any gets a second."""
    return filter(None, chain.from_iterable(zip_longest(*map(_guilty_lines, causes))))


def annotation_commands(session: Session) -> list[str]:
    """Causes that share a line, as the environments of one module do, share its annotation."""
    causes = [rated for unit in session.units for rated in _rated_causes(unit)]
    causes.sort(key=lambda each: (-each.level, bool(each.unreviewed), each.cause.reach), reverse=True)
    room = _Room(_about_the_plan(session))
    at_place: dict[SourceLine | None, Annotation] = {}
    for rated, place, origin in _in_turns(causes):
        if place and place in at_place:
            at_place[place].other_titles[rated.title] = None
        elif (level := room.free_level(rated.level)) is not None:
            at_place[place] = Annotation(level, rated.title, _sentences(rated, origin), place)
            room.add(at_place[place])
        else:
            room.left_out += 1
    return [annotation.command() for annotation in room.worst_first()]
