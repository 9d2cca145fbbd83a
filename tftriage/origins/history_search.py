"""Blaming the edits and upgrades since the baselines, and judging how much history has settled."""

from __future__ import annotations

from functools import partial

from tftriage.causes.caps import Cap
from tftriage.causes.explanation import Explanation
from tftriage.causes.finding import Finding, Reason
from tftriage.causes.grounds import Confidence
from tftriage.origins import mistakes
from tftriage.origins.attribution import Attribution
from tftriage.origins.baseline import Baselines
from tftriage.origins.blame import Blamer
from tftriage.origins.origin import Blame
from tftriage.origins.revisions import MOST_COMMITS, History
from tftriage.origins.search_result import HistoryResult, HistoryUsed, SearchResult, Shortfall
from tftriage.origins.symptoms import Symptom, SymptomStatus
from tftriage.origins.versions import Versions

_FEWEST_TO_CLEAR = 2  # revisions. With no more than these, the repository may have begun after the last apply


def _missing(baselines: Baselines, symptoms: list[Symptom]) -> set[Finding]:
    """The creates that the last applied revision would plan too.

    Not one for which the state fits a revision from before its block, since it may never have run.
    """
    applied = max((index for symptom, index in baselines.found.items() if symptom.trace), default=0)
    if not applied:
        return set()
    missing = set()
    for symptom in symptoms:
        if symptom.finding.verdict.reason is not Reason.NEW_BLOCK:
            continue
        seen = baselines.seen[symptom]
        if applied >= len(seen) or seen[applied].status is not SymptomStatus.AS_PLANNED:
            continue
        if symptom not in baselines.found or not baselines.fits_the_rest(baselines.found[symptom]):
            missing.add(symptom.finding)
    return missing


class HistorySearch:
    """Adds what history shows to `found`, once the baselines have been sought. `since` is that of `--since`."""

    def __init__(
        self,
        explanation: Explanation,
        baselines: Baselines,
        history: History | None,
        found: SearchResult,
        since: str | None,
    ) -> None:
        self._explanation, self._baselines, self._history = explanation, baselines, history
        self._found, self._since = found, since
        self._attribution = Attribution(baselines, history)
        self._blamer = Blamer(explanation, baselines, self._attribution)

    def run(self, symptoms: list[Symptom]) -> HistoryResult:
        found, baselines, history = self._found, self._baselines, self._history
        found.missing = _missing(baselines, symptoms)
        by_baseline, partly_blamed = self._by_baseline(symptoms)
        found.add(self._with_upgrades(symptoms, self._blamer.of_symptoms(by_baseline)))
        oldest = len(baselines.revisions) - 1 if self._since else max(baselines.found.values(), default=0)
        found.of_findings = self._blamer.of_links(oldest) | self._blames_of_vanished()
        if self._blamer.crowded:
            found.caps.add(Cap.EDITS)

        leaves_some_unblamed = any(symptom not in found.of_symptoms for symptom in symptoms)
        is_cut_short = leaves_some_unblamed and baselines.searched < len(baselines.revisions) - 1
        if is_cut_short:
            found.caps.add(Cap.COMMITS)
        shortfall = self._shortfall() if leaves_some_unblamed and not is_cut_short else None
        self._note_last_apply(oldest, shortfall)

        is_whole = not is_cut_short and bool(self._since or (shortfall is None and history and history.has_past))
        can_clear = shortfall is None and len(baselines.revisions) > _FEWEST_TO_CLEAR
        cleared = history.tracked if history and can_clear else set()
        return HistoryResult(baselines, is_whole, cleared, partly_blamed if cleared else ())

    def _by_baseline(self, symptoms: list[Symptom]) -> tuple[dict[int, list[Symptom]], list[Symptom]]:
        """A value that we cannot compute fits no revision, so the last edit that changed it is suspected.

        Nor does one fit that something outside has changed as well. It is given the baseline of the other symptoms,
        and is also returned apart.
        """
        baselines = self._baselines
        found: dict[int, list[Symptom]] = {}
        partly_blamed, oldest = [], max(baselines.found.values(), default=None)
        for symptom in symptoms:
            index = baselines.found.get(symptom, baselines.last_different(symptom, SymptomStatus.OPAQUE))
            if index is None and self._since:
                index = len(baselines.revisions) - 1
            elif index is None and baselines.last_different(symptom, SymptomStatus.OTHERWISE):
                index = oldest
                partly_blamed.append(symptom)
            if index:
                found.setdefault(index, []).append(symptom)
        return found, partly_blamed

    def _with_upgrades(
        self, symptoms: list[Symptom], of_edits: dict[Symptom, list[Blame]]
    ) -> dict[Symptom, list[Blame]]:
        """An upgrade is blamed for what has no baseline, and in place of an edit that only adapts the code to it."""
        versions, blames = Versions(self._explanation, self._baselines, self._attribution), dict(of_edits)
        for symptom in symptoms:
            if symptom not in self._baselines.found and (upgrades := versions.blames(symptom)):
                blames[symptom] = upgrades

        def or_its_upgrade(blame: Blame) -> Blame:
            upgrade = versions.adapted_to(blame.origin)
            return Blame(upgrade, Confidence.LIKELY) if upgrade else blame

        return {symptom: list(map(or_its_upgrade, each)) for symptom, each in blames.items()}

    def _blames_of_vanished(self) -> dict[Finding, list[Blame]]:
        """Objects that have vanished together are put down to an edit that has the provider look elsewhere."""
        explanation, gone = self._explanation, mistakes.vanished(self._explanation)
        origins = mistakes.relocation(explanation, gone[0], self._baselines, self._attribution) if gone else []
        return {
            explanation.findings[each.address]: [Blame(origin, Confidence.LIKELY) for origin in origins]
            for each in gone
        }

    def _shortfall(self) -> Shortfall | None:
        """Why there are no more revisions to search."""
        if self._history is None or self._since:
            return None
        if self._history.repository.is_shallow:
            return Shortfall.SHALLOW
        return Shortfall.LIMIT if len(self._baselines.revisions) >= MOST_COMMITS else None

    def _note_last_apply(self, oldest: int, shortfall: Shortfall | None) -> None:
        """`oldest` is the position of the oldest baseline, and 0 if there is none."""
        baselines = self._baselines
        fits_the_state = bool(oldest) and baselines.fits_the_rest(oldest)
        self._found.history = HistoryUsed(
            searched=baselines.searched,
            since=baselines.revisions[oldest].commit if oldest else None,
            is_given=self._since is not None,
            is_mixed=not self._since and bool(oldest) and not fits_the_state,
            shortfall=shortfall,
        )
        is_one_apply = bool(self._since) or len(set(baselines.found.values())) <= 1
        if fits_the_state and is_one_apply:
            self._found.applied = partial(baselines.possibly_applied, oldest)
