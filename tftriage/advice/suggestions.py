"""Suggestions: each option is tried out, to learn what it saves and what it costs."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from tftriage.advice.apply_checks import ApplyChecks
from tftriage.advice.combining import combined
from tftriage.advice.downloaded import in_downloaded_module
from tftriage.advice.option import Option
from tftriage.advice.options import FOLLOWING_CAUSES, Options
from tftriage.advice.ranking import Rank, best_first, rank_of
from tftriage.advice.snippets import Snippets
from tftriage.advice.suggestion import Suggestion
from tftriage.advice.victims import MOST_ROOTS, Victims, roots_of
from tftriage.causes.finding import Cause, Finding
from tftriage.causes.rootset import RootSet
from tftriage.marks.fix import Fix
from tftriage.marks.kinds.edit import for_one_environment
from tftriage.marks.kinds.table import kind_of
from tftriage.marks.mark import Decision, Kind, Marks, joined
from tftriage.marks.traits import MarkSubject, Remedy
from tftriage.marks.trials import Trials
from tftriage.marks.wide_moves import instance_marks
from tftriage.model.address import Address
from tftriage.model.change import DESTRUCTIVE, Action
from tftriage.origins.origin import VERSIONS
from tftriage.origins.top_causes import TopCause
from tftriage.planning.prediction import Prediction
from tftriage.providers.risk import Risk

_IMPOSES_A_VALUE = "The pin would give this value to every instance of the module. They have values of their own."


def _keeps_the_edit(marks: Marks) -> bool:
    """Whether they remove a side effect and give nothing up. An import under a new type is a move by other means."""
    remedies = {kind_of(mark).remedy for mark in marks}
    is_import = {mark.kind for mark in marks} - {Kind.MOVE} == {Kind.FORGET, Kind.REIMPORT}
    return remedies == {Remedy.ADAPTS} or is_import


def _is_lone_root(finding: Finding) -> bool:
    return finding.cause not in FOLLOWING_CAUSES and len(finding.roots) <= 1


class Suggester:
    """Ranks the options for a change by what they are predicted to do."""

    def __init__(self, trials: Trials) -> None:
        self._trials, self._findings = trials, trials.explanation.findings
        self.options = Options(trials.origins, trials.source)
        self.apply_checks = ApplyChecks(trials)
        self.victims = Victims(trials.origins)
        self._snippets = Snippets(trials)
        self._tried: dict[Option, Suggestion] = {}
        self._at_root: dict[Address, list[Suggestion]] = {}
        self._keeping: dict[TopCause, list[Suggestion]] = {}
        self._combined: dict[RootSet, list[Suggestion]] = {}
        self._for_change = lru_cache(maxsize=1)(self._ranked_for_change)  # `best` and `suggest` ask in turn

    def try_out(self, option: Option) -> Suggestion:
        if option not in self._tried:
            self._tried[option] = self._try_out(option)
        return self._tried[option]

    def _try_out(self, option: Option) -> Suggestion:
        marks = option.marks
        fix = self._trials.work_out([Decision(mark) for mark in marks])
        if fix.imposes_a_value and option.title:
            # Marks that a person has chosen have no title, and are still predicted.
            return Suggestion(option.title, marks, refusals=(_IMPOSES_A_VALUE,), refused=True)
        prediction, apply = self._trials.predict(fix), self.apply_checks.of(fix)
        lines = () if fix.failed else option.lines or self._snippets.of(marks)
        return Suggestion(
            title=option.title,
            marks=marks,
            steps=option.steps,
            lines=lines,
            lacks_source=any(step.only_lacks_source for step in fix.steps),
            refusals=() if lines else tuple(fix.refusals),
            cautions=tuple(apply.with_cautions(self._trials.cautions(fix))),
            spared=prediction.spared,
            removed_changes=prediction.removed_changes,
            may_spare=prediction.may_spare,
            may_remove=prediction.may_remove,
            refused=self._is_refused(marks, fix),
            is_partial=self._leaves_a_replacement(marks, prediction),
            effects=tuple(self._trials.effects(fix)),
            is_harmful=self._accepts_harm(marks) or self._loses_other_data(prediction) or bool(apply.needed_deposed),
            fails_the_apply=bool(apply.failing),
            destroys_what_is_used=bool(apply.left_in_use or apply.lost_with_container),
            is_false_claim=any(map(self.options.is_false_claim, marks)),
            undoes_harmless_edit=any(map(self.options.undoes_harmless_edit, marks)),
        )

    def _is_refused(self, marks: Marks, fix: Fix) -> bool:
        if fix.failed:
            return True
        # Nobody could type such a mark back, since its key is shown masked.
        return any(self._trials.secrets.scrub_path(mark.path) != mark.path for mark in marks)

    def _leaves_a_replacement(self, marks: Marks, prediction: Prediction) -> bool:
        fixing = (mark for mark in marks if kind_of(mark).remedy is not Remedy.ACCEPTS)
        for_each_object = (each for mark in fixing for each in instance_marks(self._trials.plan, mark))
        places = (mark.target or mark.address for mark in for_each_object)
        return any(prediction.action(place) is Action.REPLACE for place in places)

    def _ranked(self, suggestions: list[Suggestion]) -> list[Suggestion]:
        """Best first. One that may harm another environment is also tried for this one alone."""
        found, pins = [], []
        for shared in suggestions:
            # A local pin needs a new input for one value, so any edit at the origin is better.
            if shared.pins:
                pins += self._local(shared)
            else:
                found += self._local(shared)
            found.append(shared)
        return best_first(list(dict.fromkeys([*found, *pins])))

    def _local(self, shared: Suggestion) -> list[Suggestion]:
        marks = for_one_environment(shared.marks) if shared.may_harm_elsewhere and shared.helps else shared.marks
        if marks == shared.marks:
            return []
        local = self.try_out(Option(shared.title, shared.marks, shared.steps).only_here(marks))
        return [local] if local.helps and not local.may_harm_elsewhere else []

    def _accepts_harm(self, marks: Marks) -> bool:
        accepted = (self._findings.get(mark.address) for mark in marks if kind_of(mark).remedy is Remedy.ACCEPTS)
        return any(not self.options.may_accept(finding) for finding in accepted if finding)

    def _loses_other_data(self, prediction: Prediction) -> bool:
        """Whether it destroys data that the plan leaves alone, as reverting a half-applied edit may."""
        changes, facts = self._trials.plan.changes, self._trials.explanation.facts
        destroyed = (changes[each] for each in prediction.worsened if prediction.action(each) in DESTRUCTIVE)
        return any(facts.risk(each.address.type, each.before).value is Risk.HOLDS_DATA for each in destroyed)

    def _for_root(self, root: Address) -> list[Suggestion]:
        if root not in self._at_root:
            tried = [self.try_out(option) for option in self.options.at_root(self._findings[root])]
            if self._findings[root].cause is Cause.RENAMED:
                tried.sort(key=lambda suggestion: (not suggestion.is_fix, suggestion.is_partial))
            self._at_root[root] = self._ranked(self._or_by_hand(self._findings[root], tried))
        return self._at_root[root]

    def _or_by_hand(self, root: Finding, tried: list[Suggestion]) -> list[Suggestion]:
        """Where all that was tried cannot be written, the first of it may still be done by hand."""
        if not tried or not tried[0].refused or any(each.is_fix and not each.refused for each in tried):
            return tried
        option = in_downloaded_module(self._trials.explanation, self._snippets, root, tried[0].marks)
        return [self.try_out(option), *(each for each in tried if not each.refused)] if option else tried

    def _keeping_the_edit(self, finding: Finding) -> list[Suggestion]:
        """At most one: the fixes that keep the edit at each root of its cause, if together they gain the most."""
        cause = self.victims.cause_of(finding) if finding.change.destroys or finding.partner else None
        if cause is None:
            return []
        if cause not in self._keeping:
            roots = [self._findings[root] for root in sorted(roots_of(self.victims.of(cause)), key=str)]
            if len(roots) > MOST_ROOTS:  # the moves for one instance cover its block
                roots = list({root.address.block: root for root in roots if root.partner}.values())[:MOST_ROOTS]
            roots = self._trials.explanation.groups.worst_first(roots)
            self._keeping[cause] = self._adapting(roots, cause) if len(roots) > 1 else []
        return self._keeping[cause]

    def _adapting(self, roots: list[Finding], cause: TopCause) -> list[Suggestion]:
        firsts = map(self._first_that_adapts, roots)
        parts = list(dict.fromkeys(filter(None, firsts)))
        if len(parts) <= 1:
            return []
        aim = "Keep the upgrade" if any(each.kind in VERSIONS for each in cause.origins) else "Keep the edit"
        whole = self.try_out(combined(self._trials.plan, aim, joined(part.marks for part in parts), parts))
        return [whole] if rank_of(whole) is Rank.CLEAN and all(whole.gain > part.gain for part in parts) else []

    def _first_that_adapts(self, root: Finding) -> Suggestion | None:
        """The first is taken even if it has a catch alone: an object may fit only once what it reads has moved too."""
        options = (each for each in self.options.at_root(root) if _keeps_the_edit(each.marks))
        return next((tried for tried in map(self.try_out, options) if not tried.refused), None)

    def _for_roots(self, roots: RootSet) -> list[Suggestion]:
        """The first option of every root together, since only that ends their follower; then the first root's own."""
        if roots not in self._combined:
            ordered = sorted(roots, key=str)[: MOST_ROOTS + 1]
            firsts = [next(self.options.at_root(self._findings[root])) for root in ordered]
            found = []
            if len(ordered) <= MOST_ROOTS and all(option.marks for option in firsts):
                found = [self._together(firsts, f"its {len(ordered)}")]
            self._combined[roots] = found + (self._for_root(roots.first) if roots.first else [])
        return self._combined[roots]

    def best(self, finding: Finding, count: int = 1) -> list[Suggestion]:
        """The start of `suggest`. Usually that is the first options, and the others need not be tried."""
        if _is_lone_root(finding) and finding.cause is not Cause.RENAMED and not self._keeping_the_edit(finding):
            first = [self.try_out(option) for option in islice(self.options.at_root(finding), count)]
            if all(rank_of(each) is Rank.CLEAN for each in first):
                return first
        return self.suggest(finding)[:count]

    def suggest(self, finding: Finding) -> list[Suggestion]:
        """All the suggestions for a change, best first."""
        return self._keeping_the_edit(finding) + self._for_change(finding)

    def _ranked_for_change(self, finding: Finding) -> list[Suggestion]:
        if _is_lone_root(finding):
            return self._for_root(finding.address)
        if len(finding.roots) > 1:
            found = self._for_roots(finding.roots)
        else:
            found = self._for_root(finding.roots.first) if finding.roots.first else []
        if finding.address in finding.roots:
            found = found + self._for_root(finding.address)
        at_link = [self.try_out(option) for option in self.options.at_link(finding)]
        in_place = [self.try_out(option) for option in self.options.in_place(finding)]
        return self._ranked([*at_link, *found, *in_place])

    def for_all(self, findings: list[Finding]) -> list[Suggestion]:
        """For a group: each root's first option together, then each one's second, and so on."""
        roots = roots_of(findings)
        if len(roots) <= 1:
            return self.suggest(findings[0])
        # The group's own order leads, so that an edit for all is named after its worst change.
        ordered = dict.fromkeys([*(finding.address for finding in findings), *self._findings])
        options = [list(self.options.at_root(self._findings[address])) for address in ordered if address in roots]
        together = [self._together(alike, f"all {len(roots):,}") for alike in zip(*options, strict=False)]
        if all(each.refused for each in together):
            return self.suggest(findings[0])  # it may have a way by hand
        return list(dict.fromkeys(self._keeping_the_edit(findings[0]) + self._ranked(together)))

    def _together(self, options: Sequence[Option], how_many: str) -> Suggestion:
        """One option of each root, tried out as one. If the first serves them all, it keeps its own title."""
        first, marks = options[0], joined(option.marks for option in options)
        if marks == first.marks:
            return self.try_out(first)
        kinds = " and ".join(dict.fromkeys(mark.kind for mark in marks)).capitalize()
        whole = self.try_out(Option(f"{kinds} at {how_many} roots", marks))
        if any(kind_of(mark).subject is MarkSubject.EDIT for mark in first.marks):
            alone = self.try_out(first)
            if alone.is_fix and alone.gain >= whole.gain:
                return alone
        return whole
