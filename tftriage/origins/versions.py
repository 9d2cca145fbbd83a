"""A new version of a module or a provider. Its old code is gone, so it is blamed for what nothing else accounts for."""

from collections.abc import Iterator
from functools import cached_property

from tftriage.causes.explanation import Explanation
from tftriage.causes.grounds import Confidence
from tftriage.hcl.config import Calls, Configuration
from tftriage.model.address import call_names
from tftriage.origins.attribution import Attribution, is_module_version, is_provider_version
from tftriage.origins.baseline import Baselines
from tftriage.origins.edits import Edit, EditScope, reverted_texts
from tftriage.origins.origin import Blame, Origin, OriginKind
from tftriage.origins.revisions import LOCK_FILE
from tftriage.origins.symptoms import Symptom

_FURTHEST = 25  # revisions past the oldest that is known to be unapplied


def _source_of(config: Configuration) -> str:
    return config.working.source


class Versions:
    """The upgrades that may not have been applied."""

    def __init__(self, explanation: Explanation, baselines: Baselines, attribution: Attribution) -> None:
        self._explanation, self._config = explanation, explanation.config
        self._baselines, self._attribution = baselines, attribution
        self._oldest = max(baselines.found.values(), default=0)
        self._upgrades: dict[tuple[EditScope, str], Origin | None] = {}

    def _last_change(self, scope: EditScope, provider: str) -> tuple[Edit, int] | None:
        for index in range(1, min(len(self._baselines.revisions), self._oldest + _FURTHEST + 1)):
            for edit in self._baselines.comparison(index).in_scope(scope):
                is_upgrade = is_module_version(edit) or (is_provider_version(edit) and self._locks(edit, provider))
                if is_upgrade and self._baselines.is_readable(index):
                    return edit, index
        return None

    def _locks(self, edit: Edit, provider: str) -> bool:
        lines = (self._config.read(LOCK_FILE) or "").splitlines()[: edit.line]
        heading = next((line for line in reversed(lines) if line.startswith("provider ")), "")
        return f'/{provider}"' in heading or f"/{provider}-" in heading

    def _upgrade(self, scope: EditScope, kind: OriginKind, provider: str = "") -> Origin | None:
        """The state does not record versions. An upgrade counts unless a later commit has been applied."""
        if (scope, provider) not in self._upgrades:
            found = self._last_change(scope, provider)
            self._upgrades[scope, provider] = self._if_pending(*found, kind) if found else None
        return self._upgrades[scope, provider]

    def _if_pending(self, edit: Edit, index: int, kind: OriginKind) -> Origin | None:
        is_pending = index <= max(self._oldest, 1) or self._baselines.fits_the_rest(index - 1)
        return self._attribution.origin(edit, index, None, kind) if is_pending else None

    @cached_property
    def _of_unit_source(self) -> Origin | None:
        """A Terragrunt unit's `source` is often computed, so the edit may be of a local in any file that it reads."""
        config, revisions = self._config, self._baselines.revisions[: self._oldest + _FURTHEST + 1]
        for index, revision in enumerate(revisions[1:], 1):
            if _source_of(revision.config) not in (_source_of(config), ""):
                for edit in self._attribution.edits(index):
                    if _source_of(config.with_edits(reverted_texts(config, [edit]))) != _source_of(config):
                        return self._if_pending(edit, index, OriginKind.MODULE_VERSION)
        return None

    def of_module(self, calls: Calls) -> Origin | None:
        """The upgrade of the downloaded package that a module belongs to."""
        if self._config.working.package:
            return self._of_unit_source
        for depth in range(1, len(calls) + 1):
            caller, module = self._config.module(calls[: depth - 1]), self._config.module(calls[:depth])
            if caller and (module is None or module.downloaded):
                return self._upgrade(EditScope(caller.folder, ("module", calls[depth - 1])), OriginKind.MODULE_VERSION)
        return None

    def _modules_behind(self, symptom: Symptom) -> Iterator[Calls]:
        yield symptom.finding.address.block.calls
        if symptom.trace:
            for each in self._explanation.inputs.of(symptom.finding.change, symptom.trace.path):
                yield call_names(each.module)

    def blames(self, symptom: Symptom) -> list[Blame]:
        upgrades = (self.of_module(calls) for calls in dict.fromkeys(self._modules_behind(symptom)))
        origin = next(filter(None, upgrades), None)
        if origin is None and symptom.trace:
            provider = symptom.finding.address.type.partition("_")[0]
            origin = self._upgrade(EditScope(LOCK_FILE), OriginKind.PROVIDER_VERSION, provider)
        return [Blame(origin, Confidence.LIKELY)] if origin else []

    def adapted_to(self, origin: Origin) -> Origin | None:
        """The upgrade that an edit of a module's call is part of, if one commit made both."""
        edit = origin.edit
        if edit is None or edit.scope.block[:1] != ("module",) or origin.kind is not OriginKind.EDIT:
            return None
        upgrade = self._upgrade(edit.scope, OriginKind.MODULE_VERSION)
        return upgrade if upgrade and upgrade.commit == origin.commit and origin.commit else None
