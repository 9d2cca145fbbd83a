"""The rule for shared code: an edit that we choose leaves every other environment as it was, or better."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from tftriage.common.bugs import Bug, contained
from tftriage.common.folders import real_path
from tftriage.elsewhere.departures import Departures
from tftriage.elsewhere.keys import KeyTranslation, inputs_of
from tftriage.environments.others import Listing, OtherEnvironment, OtherEnvironments
from tftriage.hcl.config import Calls, Configuration
from tftriage.hcl.edits.changed import drops_a_reference, only_adds_safeguards
from tftriage.hcl.module import Module
from tftriage.model.address import unkeyed
from tftriage.model.effect import Effect
from tftriage.origins.origins import Origins
from tftriage.planning.edited import edited_files

if TYPE_CHECKING:
    from tftriage.elsewhere.next_plan import Comparison
    from tftriage.elsewhere.pasts import Pasts, Texts

MOST_EVALUATED = 30  # environments, for one edit
_KEPT_EFFECTS = 64


class Elsewhere:
    """Evaluates edits of the plan's configuration in the other environments that read the edited files."""

    def __init__(self, origins: Origins, on_disk: Configuration) -> None:
        """Every edit is one of `on_disk`."""
        self._origins, self._on_disk, self.plan = origins, on_disk, origins.explanation.plan
        self.environments = OtherEnvironments(origins.explanation.scenarios.recorded)
        self.departures = Departures(origins, self.environments)
        self._pasts: dict[OtherEnvironment, Pasts] = {}
        self._effects = lru_cache(maxsize=_KEPT_EFFECTS)(self._new_effects)
        self.key_translations = cache(self._key_translations)

    def harmed(self, config: Configuration) -> list[Effect]:
        """The rule's one entry point: where an edited configuration may do harm. Empty if it may be chosen."""
        return [effect for effect in self.effects(config) if effect.may_harm]

    def effects(
        self, config: Configuration, saved: Collection[tuple[str, str]] = (), causes: Iterable[str] = ()
    ) -> list[Effect]:
        """One for each environment that reads an edited file.

        `saved` has the types and names of what the edit saves here, and `causes` the files that endangered those. An
        environment that reads only the latter is left exposed.
        """
        texts = frozenset((name, config.read(name)) for name in edited_files(self._on_disk, config))
        texts = frozenset((name, text) for name, text in texts if text != self._on_disk.read(name))
        return self._effects(texts, frozenset(saved), frozenset(causes))

    def _new_effects(
        self, edit: frozenset[tuple[str, str | None]], saved: frozenset[tuple[str, str]], causes: frozenset[str]
    ) -> list[Effect]:
        texts = dict(edit)
        reached = dict.fromkeys(each for name in sorted(texts) for each in self.environments.reading(name))
        exposed = [each for name in sorted(causes) for each in self.environments.reading(name) if each not in reached]
        found = []
        for place, environment in enumerate(reached):
            if environment.listing is Listing.POSSIBLE and not drops_a_reference(self._on_disk, texts):
                continue
            if place < MOST_EVALUATED:
                effect = contained(self._effect, environment, texts, saved)
                found.append(Effect(environment.name, is_evaluated=False) if isinstance(effect, Bug) else effect)
            else:
                is_safe = only_adds_safeguards(self._on_disk, texts)
                found.append(Effect(environment.name, is_sure=False, is_evaluated=is_safe))
        for environment in [each for each in dict.fromkeys(exposed) if each.listing is Listing.NAMED][:MOST_EVALUATED]:
            effect = contained(self._effect, environment, {}, saved)
            if isinstance(effect, Effect) and effect.still_destroys:
                found.append(effect)
        return found

    def _by_real_path(self, texts: Iterable[tuple[str, str | None]]) -> Texts:
        root = self.environments.folders.root
        return {real_path(root / name): text for name, text in texts}

    @cached_property
    def _earlier(self) -> Texts:
        """The files as they were before the edits behind the plan."""
        baselines = dict.fromkeys(origin.edit.baseline for origin in self._origins.reached if origin.edit)
        return self._by_real_path(item for baseline in baselines for item in baseline.edited.items())

    def _pasts_of(self, environment: OtherEnvironment) -> Pasts:
        if environment not in self._pasts:
            from tftriage.elsewhere.pasts import Pasts

            self._pasts[environment] = Pasts(environment, self._origins.explanation.facts, self._earlier)
        return self._pasts[environment]

    def _key_translations(self, calls: Calls) -> list[KeyTranslation]:
        """One for each call that another environment makes of one of our own modules."""
        module = self._on_disk.module(calls)
        if module is None or _is_repeated(self._on_disk, calls):
            return []
        readers = dict.fromkeys(each for name in module.files for each in self.environments.reading(name))
        named = [each for each in readers if each.listing is Listing.NAMED and each.config.root]
        found = (contained(self._translations_for, each, calls, module) for each in named[:MOST_EVALUATED])
        return [keys for each in found if not isinstance(each, Bug) for keys in each]

    def _translations_for(self, environment: OtherEnvironment, calls: Calls, module: Module) -> list[KeyTranslation]:
        ours = inputs_of(self._origins.explanation.scenarios.recorded.evaluator, unkeyed(calls), module)
        folder, evaluator = real_path(self.environments.folders.root / module.folder), self._pasts_of(environment).today
        return [
            KeyTranslation(ours, inputs_of(evaluator, unkeyed(their_calls), each))
            for their_calls, each in environment.config.walk()
            if real_path(environment.root / each.folder) == folder and not _is_repeated(environment.config, their_calls)
        ]

    def _effect(
        self, environment: OtherEnvironment, texts: dict[str, str | None], saved: frozenset[tuple[str, str]]
    ) -> Effect:
        pasts = self._pasts_of(environment)
        root = environment.config.module(())
        if root is None or not root.files or any(each.problems for each in _own_modules(environment.config)):
            return Effect(environment.name, is_sure=False, is_evaluated=only_adds_safeguards(self._on_disk, texts))
        plans = pasts.next_plans  # first, since only evaluation shows which files its functions read
        config = pasts.with_texts(self._by_real_path(texts.items()))
        compared = [plan.compared_with(config) for plan in plans]
        if environment.listing is Listing.POSSIBLE:
            return Effect(environment.name, disturbs=len(compared[0].overwritten), is_sure=False)
        counts = [_counts(each, saved) for each in compared]
        is_sure = pasts.has_state and len(set(counts)) == 1 and not any(each.doubted for each in compared)
        destroys, disturbs, saves, exposed = worst = [max(each) for each in zip(*counts, strict=True)]
        if saved and not any(worst) and not pasts.has_state and any(plan.has_unseen_past for plan in plans):
            return Effect(environment.name, still_destroys=len(saved), is_sure=False, lacks_objects=bool(texts))
        return Effect(environment.name, destroys, disturbs, saves, exposed, is_sure=is_sure or not any(worst))


def _is_repeated(config: Configuration, calls: Calls) -> bool:
    """Whether a module may have several instances, each with its own inputs."""
    on_the_way = (config.call(calls[:depth]) for depth in range(1, len(calls) + 1))
    return any(call and call.repetition for call in on_the_way)


def _own_modules(config: Configuration) -> list[Module]:
    return [module for _, module in config.walk() if not module.downloaded]


def _counts(comparison: Comparison, saved: frozenset[tuple[str, str]]) -> tuple[int, int, int, int]:
    exposed = sum((each.type, each.name) in saved for each in comparison.still_destroyed)
    return len(comparison.destroyed), len(comparison.disturbed), len(comparison.saved), exposed
