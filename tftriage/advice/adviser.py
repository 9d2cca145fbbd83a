"""Advice for a whole cause. Where a change's own best fix keeps only a part, a rescue of all of it comes first."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from tftriage.advice.combining import combined
from tftriage.advice.key_moves import KeyMoves
from tftriage.advice.option import Option
from tftriage.advice.ranking import Rank, rank_of
from tftriage.advice.rescue.search import Rescuer, RescueTools
from tftriage.advice.suggestion import Suggestion
from tftriage.advice.suggestions import Suggester
from tftriage.advice.victims import MOST_ROOTS, roots_of
from tftriage.advice.ways_forward import WaysForward
from tftriage.causes.finding import Finding
from tftriage.common.text import plural
from tftriage.marks.caution import CautionCode
from tftriage.marks.kinds.edit import for_one_environment
from tftriage.marks.mark import Mark, Marks
from tftriage.marks.trials import Trials
from tftriage.model.address import Address
from tftriage.origins.top_causes import TopCause


def _led_by(whole: Suggestion | None, others: list[Suggestion]) -> list[Suggestion]:
    if whole is None:
        return others
    marks = set(whole.marks)
    others = [each for each in others if not each.is_stopgap]
    return [whole, *(each for each in others if len(each.marks) != len(marks) or set(each.marks) != marks)]


def _has_no_catch(suggestion: Suggestion) -> bool:
    lifts_protection = any(each.code is CautionCode.LIFTS_PROTECTION for each in suggestion.cautions)
    return rank_of(suggestion) is Rank.CLEAN and not lifts_protection


def _may_be_outdone(best: list[Suggestion]) -> bool:
    """Advice to accept, or to do something by hand, stands: it is first because marks would be wrong."""
    return any(each.is_fix or each.is_stopgap for each in best)


def _is_another_way(suggestion: Suggestion, best: Suggestion) -> bool:
    """A part of the best fix is none, and nor is a revert beside a revert."""
    if suggestion is best or suggestion.is_stopgap or suggestion.undoes_harmless_edit:
        return False
    if suggestion.reverts and best.reverts:
        return False
    return not suggestion.marks or not set(best.marks).issuperset(suggestion.marks)


class Adviser:
    """Gives the suggestions that reports and the app show, best first."""

    def __init__(self, trials: Trials) -> None:
        self._trials, self._findings = trials, trials.explanation.findings
        self.suggester = Suggester(trials)
        self._victims = self.suggester.victims
        self._key_moves, self._ways = KeyMoves(trials, self.suggester), WaysForward(trials.origins)
        self._of_causes: dict[TopCause, tuple[Suggestion | None, frozenset[Address]]] = {}

    @cached_property
    def _tools(self) -> RescueTools:
        return RescueTools(self._trials, self.suggester)

    def rescuer(self, standing: Sequence[Mark], wanted: Sequence[Address]) -> Rescuer:
        return Rescuer(self._tools, standing, wanted)

    def suggest(self, finding: Finding) -> list[Suggestion]:
        found = _led_by(self._for_its_cause(finding), self.suggester.suggest(finding))
        return self._with_way_forward(found, self._victims.cause_of(finding)) if finding.change.destroys else found

    def best(self, finding: Finding) -> list[Suggestion]:
        """The first of `suggest`, if there is one. Usually the others need not be tried."""
        whole = self._for_its_cause(finding)
        return [whole] if whole else self.suggester.best(finding)

    def for_all(self, findings: list[Finding]) -> list[Suggestion]:
        """For a heading over several changes."""
        found = _led_by(self._for_heading(findings), self.suggester.for_all(findings))
        return self._with_way_forward(found, self._victims.cause_headed_by(findings))

    def _with_way_forward(self, found: list[Suggestion], cause: TopCause | None) -> list[Suggestion]:
        """It comes second, since we do not guess whether the change is wanted."""
        way = self._ways.of(cause) if cause and _may_be_outdone(found[:1]) else None
        return [found[0], way, *found[1:]] if way else found

    def in_short(self, findings: list[Finding]) -> list[Suggestion]:
        """The best for a heading, the way forward if it has one, and perhaps the next best."""
        return self._with_way_forward(self._best_two(findings), self._victims.cause_headed_by(findings))

    def _best_two(self, findings: list[Finding]) -> list[Suggestion]:
        """The second must be worth a look: the best does not accept, and it does no harm."""
        whole, lead = self._for_heading(findings), findings[0]
        best = [whole] if whole else self._at_each_root(findings)
        if not best or (best[0].marks and not best[0].is_fix):
            return best
        second = next((each for each in self._lazily(lead) if _is_another_way(each, best[0])), None)
        return [*best, second] if second and rank_of(second) < Rank.HARMFUL else best

    def _at_each_root(self, findings: list[Finding]) -> list[Suggestion]:
        """Where there is nothing to rescue: the first's fix, made for them all if that gains more."""
        best = self.suggester.best(findings[0])
        if best and best[0].is_fix and not best[0].lacks_source and 1 < len(findings) <= MOST_ROOTS:
            for each in self.suggester.for_all(findings)[:1]:
                if each.gain > best[0].gain and rank_of(each) <= rank_of(best[0]):
                    return [each]
        return best

    def _lazily(self, finding: Finding) -> Iterator[Suggestion]:
        yield from self.suggester.best(finding, 2)
        yield from self.suggester.suggest(finding)[2:]

    def _for_heading(self, findings: list[Finding]) -> Suggestion | None:
        if not _may_be_outdone(self.suggester.best(findings[0])):
            return None
        cause = self._victims.cause_headed_by(findings)
        return (self._for_cause(cause) if cause else self._keeping(self._victims.below(findings)))[0]

    def _for_its_cause(self, finding: Finding) -> Suggestion | None:
        cause = self._victims.cause_of(finding)
        if cause is None or not _may_be_outdone(self.suggester.best(finding)):
            return None
        whole, kept = self._for_cause(cause)
        is_concerned = finding.address in kept or finding.partner in kept or not finding.change.destroys
        return whole if is_concerned else None

    def _for_cause(self, cause: TopCause) -> tuple[Suggestion | None, frozenset[Address]]:
        if cause not in self._of_causes:
            self._of_causes[cause] = self._creating_first(cause) or self._keeping(self._victims.of(cause))
        return self._of_causes[cause]

    def _creating_first(self, cause: TopCause) -> tuple[Suggestion, frozenset[Address]] | None:
        """The one first choice that a rescue does not make, since the objects are still replaced. Its steps say so."""
        destroyed = [each for each in cause.members if each.change.destroys]
        moves = self._key_moves.creating_first(destroyed) if len(destroyed) <= MOST_ROOTS else None
        return (moves, frozenset(each.address for each in destroyed)) if moves else None

    def _keeping(self, victims: list[Finding]) -> tuple[Suggestion | None, frozenset[Address]]:
        """The fix that a rescue of the victims chooses, and those that it keeps. None if it is no first choice."""
        roots = roots_of(victims)
        own = next(iter(self.suggester.best(victims[0])), None) if victims and len(roots) <= MOST_ROOTS else None
        if own is None or not own.is_fix or own.lacks_source:
            return None, frozenset()
        wanted = [each.address for each in victims]
        if len(roots) == 1 and own.spared >= len(wanted) and _has_no_catch(own):
            return own, frozenset(wanted)  # a search would end at it too
        rescue = self.rescuer((), wanted).search(lambda: None)
        if not rescue.marks:
            return None, frozenset()
        whole = self._named(rescue.marks, victims, len(rescue.kept))
        return (whole if rank_of(whole) <= Rank.WITH_A_CATCH else None), frozenset(rescue.kept)

    def _named(self, marks: Marks, victims: list[Finding], kept: int) -> Suggestion:
        """The suggestion that has these marks, or a new one that names its parts."""
        wanted = set(marks)
        for each in self._lazily(victims[0]):
            if set(each.marks) == wanted:
                return each
        parts: list[Option] = []
        for option in dict.fromkeys(self._options(victims)):
            for form in dict.fromkeys([option.marks, for_one_environment(option.marks)]):
                if form and wanted.issuperset(form):
                    wanted.difference_update(form)
                    parts.append(option if form == option.marks else option.only_here(form))
        if len(parts) == 1 and not wanted:
            return self.suggester.try_out(parts[0])
        aim = f"Keep all {kept:,} objects" if kept == len(victims) > 1 else f"Keep {plural(kept, 'object')}"
        return self.suggester.try_out(combined(self._trials.plan, aim, marks, parts))

    def _options(self, victims: list[Finding]) -> Iterator[Option]:
        options = self.suggester.options
        for root in sorted(roots_of(victims), key=str):
            yield from options.at_root(self._findings[root])
        for victim in victims:
            if victim.follows:
                yield from (*options.at_link(victim), *options.in_place(victim))
            if pins := self._tools.candidates.keeping_protection(victim.address):
                yield Option(f"Keep the protection of {victim.address} on", pins)
