"""Suggestions: each option is tried out, to learn what it saves and what it costs."""

from tftriage.causes.finding import Cause, Finding
from tftriage.causes.rootset import RootSet
from tftriage.fixes.marks import Decision, Kind
from tftriage.fixes.option import Option
from tftriage.fixes.options import Options
from tftriage.fixes.ranking import Rank, best_first, rank_of
from tftriage.fixes.suggestion import Suggestion
from tftriage.fixes.trials import Trials
from tftriage.fixes.wide_moves import instance_marks
from tftriage.model.address import Address
from tftriage.model.change import Action

_MOST_ROOTS_TO_COMBINE = 200
# A `moved` block in a shared file moves only what stands at its old address.
_CHANGING_SOURCE = {Kind.PIN, Kind.IGNORE, Kind.INDEX, Kind.REVERT, Kind.EDIT}


class Suggester:
    """Ranks the options for a change by what they are predicted to do."""

    def __init__(self, trials: Trials) -> None:
        self._trials, self._findings = trials, trials.explanation.findings
        self.options = Options(trials.origins, trials.source)
        self._tried: dict[Option, Suggestion] = {}
        self._at_root: dict[Address, list[Suggestion]] = {}
        self._combined: dict[RootSet, list[Suggestion]] = {}

    def try_out(self, option: Option) -> Suggestion:
        if option not in self._tried:
            self._tried[option] = self._try_out(option)
        return self._tried[option]

    def _try_out(self, option: Option) -> Suggestion:
        fix = self._trials.work_out([Decision(mark) for mark in option.marks])
        prediction = self._trials.predict(fix)
        warnings = (*fix.refusals, *self._trials.cautions(fix))
        # Without the configuration a mark cannot be exported, but it is still the right advice.
        refused = bool(fix.refusals) and self._trials.source.config.has_source
        marks = (each for mark in option.marks for each in instance_marks(self._trials.plan, mark))
        places = (mark.target or mark.address for mark in marks if mark.kind is not Kind.ACCEPT)
        is_partial = any(prediction.action(place) is Action.REPLACE for place in places)
        gains = prediction.spared, prediction.quieted, prediction.may_spare, prediction.may_quiet
        changes_source = any(mark.kind in _CHANGING_SOURCE for mark in option.marks)
        is_shared = changes_source and any(map(self._trials.source.shared.others, fix.edited))
        accepted = (self._findings.get(mark.address) for mark in option.marks if mark.kind is Kind.ACCEPT)
        is_harmful = any(not self.options.may_accept(finding) for finding in accepted if finding)
        return Suggestion(*option, warnings, *gains, refused, is_partial, is_shared, is_harmful)

    def _for_root(self, root: Address) -> list[Suggestion]:
        if root not in self._at_root:
            tried = [self.try_out(option) for option in self.options.at_root(self._findings[root])]
            if self._findings[root].cause is Cause.RENAMED:
                tried.sort(key=lambda suggestion: (not suggestion.is_fix, suggestion.is_partial))
            self._at_root[root] = best_first(tried)
        return self._at_root[root]

    def _for_roots(self, roots: RootSet) -> list[Suggestion]:
        """A change with several roots goes away only when all are dealt with."""
        if roots not in self._combined:
            ordered = sorted(roots, key=str)[: _MOST_ROOTS_TO_COMBINE + 1]
            firsts = [next(self.options.at_root(self._findings[root])) for root in ordered]
            marks = tuple(dict.fromkeys(mark for option in firsts for mark in option.marks))
            found = []
            if len(ordered) <= _MOST_ROOTS_TO_COMBINE and all(option.marks for option in firsts):
                kinds = " and ".join(dict.fromkeys(mark.kind for mark in marks)).capitalize()
                option = (
                    firsts[0] if marks == firsts[0].marks else Option(f"{kinds} at its {len(ordered)} roots", marks)
                )
                found = [self.try_out(option)]
            self._combined[roots] = found + (self._for_root(roots.first) if roots.first else [])
        return self._combined[roots]

    def best(self, finding: Finding) -> list[Suggestion]:
        """The first of `suggest`, if any. Usually it is the first option, and the others need not be tried."""
        if finding.cause not in (Cause.UPSTREAM, Cause.TRIGGERED, Cause.RENAMED) and len(finding.roots) <= 1:
            first = self.try_out(next(self.options.at_root(finding)))
            if rank_of(first) is Rank.CLEAN:
                return [first]
        return self.suggest(finding)[:1]

    def suggest(self, finding: Finding) -> list[Suggestion]:
        is_own_matter = finding.cause not in (Cause.UPSTREAM, Cause.TRIGGERED)
        if is_own_matter and len(finding.roots) <= 1:
            return self._for_root(finding.address)
        if len(finding.roots) > 1:
            found = self._for_roots(finding.roots)
        else:
            found = self._for_root(finding.roots.first) if finding.roots.first else []
        if finding.address in finding.roots:
            found = found + self._for_root(finding.address)
        at_link = map(self.try_out, self.options.at_link(finding))
        return best_first(list(dict.fromkeys([*at_link, *found, *map(self.try_out, self.options.in_place(finding))])))

    def for_all(self, findings: list[Finding]) -> list[Suggestion]:
        """For a group: each root's first option together, then each one's second, and so on."""
        roots: set[Address] = set()
        for finding in findings:
            roots.update(finding.roots.extra, () if finding.roots.first in roots else finding.roots.bulk)
        if len(roots) <= 1:
            return self.suggest(findings[0])
        options = [
            list(self.options.at_root(finding)) for address, finding in self._findings.items() if address in roots
        ]
        combined = []
        for alike in zip(*options, strict=False):
            marks = tuple(dict.fromkeys(mark for option in alike for mark in option.marks))
            kinds = " and ".join(dict.fromkeys(mark.kind for mark in marks)).capitalize()
            combined.append(self.try_out(Option(f"{kinds} at all {len(roots):,} roots", marks) if marks else alike[0]))
        return best_first(combined)
