"""Finding the origins of one plan: from outside values, then history, then versions, and last by guessing."""

from __future__ import annotations

from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tftriage.causes.caps import Cap
from tftriage.causes.explanation import Explanation
from tftriage.causes.grounds import Confidence
from tftriage.common.errors import TriageError
from tftriage.engine.git import GitFailed, find_repository
from tftriage.model.address import Address
from tftriage.origins import mistakes
from tftriage.origins.behind import behind_branch
from tftriage.origins.external_inputs import ExternalInputs
from tftriage.origins.guesses import Guesser
from tftriage.origins.origin import VERSIONS, Blame, Origin
from tftriage.origins.revisions import History, Revision, Watched, folder_revision
from tftriage.origins.search_result import HistoryResult, HistoryUsed, SearchResult, Shortfall
from tftriage.origins.symptoms import Symptom, symptoms_of
from tftriage.origins.unit_outputs import Suppliers, UnitOutputs

if TYPE_CHECKING:
    from tftriage.origins.baseline import Baselines


def _is_for_want_of_better(origin: Origin) -> bool:
    """An upgrade, or the edit that first gave a variable its value: before it, there is nothing to compare with."""
    return origin.kind in VERSIONS or (origin.before is None and origin.subject.startswith("inputs."))


class OriginSearch:
    """One pass over the evidence, strongest first."""

    def __init__(
        self, explanation: Explanation, since: str | None, suppliers: Suppliers, step: Callable[[], None]
    ) -> None:
        self._explanation, self._config, self._since, self._step = explanation, explanation.config, since, step
        self._found = SearchResult(mistakes=mistakes.mistakes_of_state(explanation))
        self._outputs = UnitOutputs(explanation, suppliers)

    def run(self, wanted: Collection[Address]) -> SearchResult:
        """The origins of the `wanted` changes."""
        found = self._found
        if not self._config.has_source or not self._explanation.findings:
            return found
        symptoms = [each for each in symptoms_of(self._explanation) if each.finding.address in wanted]
        symptoms = self._not_from_a_later_commit(symptoms)
        outside = ExternalInputs(self._explanation)
        from_outside, explained = outside.blames(symptoms)
        found.add({symptom: self._outputs.renamed(symptom, blames) for symptom, blames in from_outside.items()})
        unexplained = [symptom for symptom in symptoms if symptom not in explained]
        try:
            history = self._search_history(outside, unexplained)
        except GitFailed as error:
            if self._since:
                raise
            history, found.history = HistoryResult(), HistoryUsed(shortfall=Shortfall.GIT_FAILED, detail=str(error))
        self._compare_environments(unexplained)
        without_baseline = [symptom for symptom in unexplained if not history.has_baseline(symptom)]
        doubtful = self._blame_outputs(without_baseline, is_history_whole=history.is_whole)
        unblamed = [symptom for symptom in symptoms if symptom not in found.of_symptoms]
        partly_blamed = [symptom for symptom in history.partly_blamed if symptom in found.of_symptoms]
        guesser = Guesser(self._explanation, history.cleared)
        found.add(guesser.blames([*doubtful, *unblamed, *partly_blamed]))
        if guesser.is_cut_short:
            found.caps.add(Cap.GUESSES)
        if self._explanation.scenario.variables.rivals:
            self._doubt_the_variable_files(history.baselines)
        return found

    def _not_from_a_later_commit(self, symptoms: list[Symptom]) -> list[Symptom]:
        """What the default branch has changed since is no earlier commit's doing, so nothing is blamed for it."""
        with suppress(GitFailed):  # the search of history reports that
            if behind := behind_branch(self._explanation, symptoms):
                self._found.mistakes.insert(0, behind.mistake)
                self._found.behind = {each.finding.address: behind.mistake.subjects[0] for each in behind.symptoms}
                merged = set(behind.symptoms)
                return [each for each in symptoms if each not in merged]
        return symptoms

    def _doubt_the_variable_files(self, baselines: Baselines | None) -> None:
        from tftriage.origins.blame import weakened
        from tftriage.origins.variable_history import undecided_origins, with_other_past

        found = self._found
        every = dict.fromkeys(blame.origin for blames in found.of_symptoms.values() for blame in blames)
        undecided = set(undecided_origins(self._explanation, every))
        other_past = with_other_past(self._explanation, baselines) if baselines else set()
        for symptom, blames in found.of_symptoms.items():
            if doubted := [blame.origin for blame in blames if symptom in other_past or blame.origin in undecided]:
                found.undecided.update(doubted)
                found.of_symptoms[symptom] = weakened(blames)

    def _blame_outputs(self, symptoms: list[Symptom], *, is_history_whole: bool) -> list[Symptom]:
        """Blames other units' outputs for what no revision accounts for. Returns where that is a mere possibility."""
        doubtful = []
        for symptom in symptoms:
            suspicion = self._outputs.suspicion(symptom)
            if not suspicion.origins:
                continue
            others = self._found.of_symptoms.get(symptom, [])
            is_sure = suspicion.is_sole and is_history_whole and not others
            declaration = self._config.declaration(symptom.finding.address.block)
            if suspicion.is_evident and declaration and declaration.has_source:
                others = [blame for blame in others if not _is_for_want_of_better(blame.origin)]
            elif not suspicion.is_evident and not others:
                doubtful.append(symptom)
            confidence = Confidence.CERTAIN if is_sure else Confidence.LIKELY
            self._found.of_symptoms[symptom] = [*others, *(Blame(each, confidence) for each in suspicion.origins)]
        return doubtful

    def _revisions(self) -> tuple[list[Revision], History | None]:
        """Today's first."""
        config, since, today = self._config, self._since, Revision(self._config, None)
        repository = find_repository(config.root) if config.root else None
        if repository is None and since is None:
            return [today], None
        watched = Watched.of(config, self._explanation.scenario.variables.possible_files)
        if since and Path(since).is_dir():
            return [today, folder_revision(config, watched, Path(since))], None
        stop = repository.resolve(since) if repository and since else None
        if repository is None or (since and stop is None):
            raise TriageError(f"--since {since} is neither a folder nor a revision of the configuration's repository.")
        history, head = History(repository, config, watched), repository.resolve("HEAD")
        earlier = history.revisions(head, stop) if head else []
        if stop and (not earlier or not earlier[-1].commit or earlier[-1].commit.id != stop):
            earlier.append(history.at(stop))  # it may lie on another branch
        if earlier and not earlier[0].config.edited and len(earlier) > 1:
            return [Revision(config, earlier[0].commit), *earlier[1:]], history
        return [today, *earlier], history

    def _search_history(self, outside: ExternalInputs, symptoms: list[Symptom]) -> HistoryResult:
        revisions, history = self._revisions()
        if len(revisions) < 2:
            if history and symptoms and history.repository.is_shallow:
                self._found.history = HistoryUsed(shortfall=Shortfall.SHALLOW)
            return HistoryResult()
        from tftriage.origins.baseline import Baselines
        from tftriage.origins.history_search import HistorySearch

        baselines = Baselines(self._explanation.scenarios, outside.as_it_was(), revisions)
        baselines.search(symptoms, self._step)
        return HistorySearch(self._explanation, baselines, history, self._found, self._since).run(symptoms)

    def _compare_environments(self, symptoms: list[Symptom]) -> None:
        """One environment's file is often a copy of another's, so its history can fit the wrong state too."""
        found = self._found
        other = mistakes.other_environment(self._explanation, symptoms)
        if other is None:
            return
        from tftriage.origins.blame import weakened

        for symptom in other.symptoms:
            blames = found.of_symptoms.get(symptom)
            found.of_symptoms[symptom] = weakened(blames) if blames else [Blame(other.origin, Confidence.LIKELY)]
        found.mistakes.insert(0, other.mistake)
