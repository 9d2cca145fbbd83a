"""Which edits matter: they are reverted in scenarios, to see what each does to the plan."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial

from tftriage.causes.explanation import Explanation
from tftriage.causes.finding import Finding
from tftriage.causes.grounds import Confidence
from tftriage.evaluation.provenance import InputKind
from tftriage.model.change import Action
from tftriage.origins.attribution import Attribution
from tftriage.origins.baseline import Baselines
from tftriage.origins.edits import Edit, reverted_texts
from tftriage.origins.origin import Blame
from tftriage.origins.sifting import FEW, Sifted, sift
from tftriage.origins.symptoms import Observation, Symptom, SymptomStatus
from tftriage.planning.planner import Planner
from tftriage.values.trail import Via

_FURTHEST_DORMANT = 16  # revisions
_CONSTANT = re.compile(r'"[^$%]*"|true|false|null|-?[0-9.]+')
_LINKS = ("depends_on", "lifecycle")


class Blamer:
    """Blames the edits since each symptom's own baseline."""

    def __init__(self, explanation: Explanation, baselines: Baselines, attribution: Attribution) -> None:
        self._explanation, self._baselines, self._attribution = explanation, baselines, attribution
        self._config, self._edits = explanation.config, attribution.edits
        self._blamed: set[Hashable] = set()
        self.crowded: set[Symptom | Finding] = set()  # so many edits are behind each that they were not told apart

    def _without(self, index: int, edits: Iterable[Edit]) -> Planner:
        texts = reverted_texts(self._config, self._baselines.comparison(index).with_needed(edits))
        return self._explanation.scenarios.planner(self._baselines.scenario(self._config.with_edits(texts)))

    def _trial(self, index: int, edits: list[Edit]) -> Callable[[Symptom], Observation | None]:
        """How each symptom shows without the edits, if that is not as it shows today."""
        planner = self._without(index, edits)

        def effect(symptom: Symptom) -> Observation | None:
            seen = symptom.observe(planner)
            return None if seen.is_like(self._baselines.seen[symptom][0]) else seen

        return effect

    def of_symptoms(self, by_baseline: dict[int, list[Symptom]]) -> dict[Symptom, list[Blame]]:
        """The edits since each one's baseline that bring it about, and then older ones that lay dormant."""
        guilty, whole = self._guilty(by_baseline)
        found = {}
        for index, symptoms in by_baseline.items():
            doubtful = [each for each in symptoms if each in self._baselines.found and each not in whole]
            masked = self._masked(index, {each: guilty[each] for each in doubtful if each not in self.crowded})
            whole |= {symptom for symptom, more in masked.items() if more == []}
            for symptom in symptoms:
                if edits := [*guilty[symptom], *(masked.get(symptom) or ())]:
                    found[symptom] = self._blames(symptom, index, edits, is_whole=symptom in whole)
        for index, symptoms in by_baseline.items():
            for symptom, blame in self._dormant(index, [each for each in symptoms if each in found]):
                found[symptom].append(blame)
        return found

    def _guilty(self, by_baseline: dict[int, list[Symptom]]) -> tuple[dict[Symptom, list[Edit]], set[Symptom]]:
        """The edits that alter each symptom by themselves, and the symptoms that one edit is seen to account for."""
        edits_since = {index: {edit.meaning: edit for edit in self._edits(index)} for index in by_baseline}
        baseline_of = {symptom: index for index, symptoms in by_baseline.items() for symptom in symptoms}
        guilty: dict[Symptom, list[Edit]] = {symptom: [] for symptom in baseline_of}
        cured = set()
        for index, sifted in self._sifted_once(by_baseline, edits_since):
            for symptom, effects in sifted.effects.items():
                edits = [edit for edit, seen in effects.items() if self._counts(symptom, seen)]
                if baseline_of[symptom] != index:
                    # They were tried from an older baseline. The symptom's own has some of them, as other objects.
                    own = edits_since[baseline_of[symptom]]
                    edits = [own[edit.meaning] for edit in edits if edit.meaning in own]
                guilty[symptom] += edits
                # Each other edit was left in place in one of these trials, so the cure needs none of them.
                if len(effects) == 1 and edits and all(map(_is_gone, sifted.on_the_way[symptom])):
                    cured.add(symptom)
        order = {edit: number for index in by_baseline for number, edit in enumerate(self._edits(index))}
        for edits in guilty.values():
            edits.sort(key=order.__getitem__)
        return guilty, {symptom for symptom in cured if len(guilty[symptom]) == 1}

    def _sifted_once(
        self, by_baseline: dict[int, list[Symptom]], edits_since: Mapping[int, Mapping[Hashable, Edit]]
    ) -> Iterator[tuple[int, Sifted[Symptom, Edit, Observation]]]:
        """From the oldest baseline on, tries the edits not tried yet, for every symptom that has any of them."""
        tried: set[Hashable] = set()
        for index in sorted(by_baseline, reverse=True):
            edits = [edit for edit in self._edits(index) if edit.meaning not in tried]
            meanings = {edit.meaning for edit in edits}
            tried |= meanings
            concerned = [baseline for baseline in by_baseline if not meanings.isdisjoint(edits_since[baseline])]
            symptoms = [symptom for baseline in concerned for symptom in by_baseline[baseline]]
            sifted = sift(symptoms, edits, partial(self._trial, index))
            self.crowded |= sifted.crowded
            yield index, sifted

    def _masked(self, index: int, guilty: dict[Symptom, list[Edit]]) -> dict[Symptom, list[Edit] | None]:
        """What else must be reverted for each symptom to go, where one edit masks another. None if nothing helps."""
        by_edits: dict[tuple[Edit, ...], list[Symptom]] = {}
        for symptom, edits in guilty.items():
            by_edits.setdefault(tuple(edits), []).append(symptom)
        found: dict[Symptom, list[Edit] | None] = {}
        if len(by_edits) <= FEW:
            for known, symptoms in by_edits.items():
                if known:
                    planner = self._without(index, known)
                    found |= {symptom: [] for symptom in symptoms if _is_gone(symptom.observe(planner))}
        left = {symptom: edits for symptom, edits in guilty.items() if symptom not in found}
        if len(left) > FEW:
            return found | self._needed(index, left)
        return found | {symptom: self._together(symptom, index, edits) for symptom, edits in left.items()}

    def _needed(self, index: int, guilty: dict[Symptom, list[Edit]]) -> dict[Symptom, list[Edit] | None]:
        """For many symptoms at once: all is reverted, and an edit is needed if leaving it brings a symptom back."""
        edits = self._edits(index)

        def leaving(some: list[Edit]) -> Callable[[Symptom], bool | None]:
            left = set(some)
            planner = self._without(index, (edit for edit in edits if edit not in left))
            return lambda symptom: None if _is_gone(symptom.observe(planner)) else True

        everything = self._without(index, edits)
        curable = [symptom for symptom in guilty if _is_gone(symptom.observe(everything))]
        needed = sift(curable, edits, leaving).effects
        more = {each: [edit for edit in needed.get(each, ()) if edit not in guilty[each]] for each in curable}
        planner = self._without(index, (edit for each in curable for edit in (*guilty[each], *more[each])))
        return {each: more[each] if each in more and _is_gone(each.observe(planner)) else None for each in guilty}

    def _dormant(self, index: int, symptoms: list[Symptom]) -> Iterator[tuple[Symptom, Blame]]:
        """Earlier edits that changed nothing until a later one was made: an ignored value, or a branch not taken.

        The state does not show whether they were applied, so they count for as far back as revisions fit it.
        """
        if not symptoms:
            return
        seen = {piece.key for edit in self._edits(index) for piece in edit.pieces} | self._blamed
        unchecked: list[int] = []  # checking a whole revision is slow, so it waits until an edit is suspected
        for older in range(index + 1, min(len(self._baselines.revisions), index + _FURTHEST_DORMANT)):
            edits = [edit for edit in self._edits(older) if edit.key not in seen and _may_lie_dormant(edit)]
            seen.update(edit.key for edit in edits)
            if edits:
                unchecked.append(older)
            effects = sift(symptoms, edits, partial(self._trial, older)).effects
            cures = {each: [edit for edit, shown in own.items() if _is_gone(shown)] for each, own in effects.items()}
            while any(cures.values()) and unchecked:
                revision = unchecked.pop(0)
                symptoms = self._baselines.gone_at(revision, symptoms)
                if not symptoms or not self._baselines.fits_the_rest(revision):
                    return
            for symptom in symptoms:
                for edit in cures.get(symptom, ()):
                    yield symptom, Blame(self._attribution.origin(edit, older, None), Confidence.LIKELY)

    def _counts(self, symptom: Symptom, seen: Observation) -> bool:
        """A value that we can compute today and cannot without the edit shows only that the trial is broken."""
        if seen.status is SymptomStatus.OPAQUE:
            return symptom not in self._baselines.found
        return seen.status is not SymptomStatus.UNDECLARED

    def _blames(self, symptom: Symptom, index: int, edits: list[Edit], *, is_whole: bool) -> list[Blame]:
        self._blamed.update(piece.key for edit in edits for piece in edit.pieces)
        is_sure = is_whole and symptom in self._baselines.found and self._is_sure(symptom, index)
        confidence = Confidence.CERTAIN if is_sure else Confidence.LIKELY
        return [Blame(self._attribution.origin(edit, index, symptom), confidence) for edit in edits]

    def _together(self, symptom: Symptom, index: int, known: list[Edit]) -> list[Edit] | None:
        """The fewest further edits that make the symptom go, found by leaving out halves."""

        def cure(edits: list[Edit]) -> bool:
            return _is_gone(symptom.observe(self._without(index, [*known, *edits])))

        if known and cure([]):
            return []
        needed = [edit for edit in self._edits(index) if edit not in known]
        if not cure(needed):
            return None
        size = len(needed)
        while size > 1:
            size, start = (size + 1) // 2, 0
            while start < len(needed):
                rest = needed[:start] + needed[start + size :]
                if cure(rest):
                    needed = rest
                else:
                    start += size
        return needed

    def _is_sure(self, symptom: Symptom, index: int) -> bool:
        """An old revision can fit by chance if the value also comes from outside, where it may have changed since."""
        if self._baselines.seen[symptom][index].is_assumed:
            return False
        if symptom.trace is None:
            inputs = self._explanation.inputs.of_repetition(symptom.finding.address)
        else:
            inputs = self._explanation.inputs.of(symptom.finding.change, symptom.trace.path)
        is_exposed = any(each.kind in (InputKind.DATA, InputKind.VARIABLE, InputKind.UNIT_OUTPUT) for each in inputs)
        return not is_exposed or self._baselines.fits_the_rest(index)

    def of_links(self, oldest: int) -> dict[Finding, list[Blame]]:
        """Edits that change no value, but let a change through: a new `depends_on`, trigger or reference."""
        followers = [each for each in self._explanation.findings.values() if Via.CHANGE in each.via]
        if not followers:
            return {}
        found: dict[Finding, list[Blame]] = {}
        for edits, index, confidence in self._link_candidates(oldest, followers):
            sifted = sift(followers, edits, partial(self._link_trial, index))
            self.crowded |= sifted.crowded
            for finding, effects in sifted.effects.items():
                sureness = Confidence.LIKELY if finding in sifted.crowded else confidence
                blames = [Blame(self._attribution.origin(edit, index, None), sureness) for edit in effects]
                found.setdefault(finding, []).extend(blames)
        return found

    def _link_trial(self, index: int, edits: list[Edit]) -> Callable[[Finding], Action | None]:
        """The milder action that each follower has without the edits, if any."""
        planner = self._without(index, edits)

        def effect(finding: Finding) -> Action | None:
            action = planner.action(finding.address)
            return action if action is not finding.change.action and action in (Action.NOOP, Action.UPDATE) else None

        return effect

    def _link_candidates(self, oldest: int, followers: list[Finding]) -> Iterator[tuple[list[Edit], int, Confidence]]:
        """The state does not show whether one was applied. It counts if the revision before it would fit as well."""
        seen = set(self._blamed)
        new = [edit for edit in self._edits(oldest) if edit.key not in seen and _is_link(edit)]
        seen.update(edit.key for edit in new)
        yield new, oldest, Confidence.CERTAIN
        if not any({Via.DEPENDS_ON, Via.TRIGGER} & finding.via for finding in followers):
            return
        last = min(len(self._baselines.revisions) - 1, oldest + _FURTHEST_DORMANT)
        for index in range(oldest + 1, last + 1):
            new = [edit for edit in self._edits(index) if edit.key not in seen and _is_link(edit)]
            if new and not self._baselines.fits_the_rest(index):
                return
            seen.update(edit.key for edit in new)
            yield new, index, Confidence.LIKELY


def _is_gone(seen: Observation) -> bool:
    return seen.status is SymptomStatus.GONE


def _is_link(edit: Edit) -> bool:
    return bool(edit.path) and edit.path[0] in _LINKS


def _may_lie_dormant(edit: Edit) -> bool:
    """Reverting a refactor would undo the later edit as well, so only a value or a lifecycle setting counts."""
    sides = (edit.before, edit.after)
    return _is_link(edit) or all(side is not None and _CONSTANT.fullmatch(side) for side in sides)


def weakened(blames: list[Blame]) -> list[Blame]:
    return [blame._replace(confidence=Confidence.LIKELY) for blame in blames]
