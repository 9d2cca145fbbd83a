"""What another environment may have applied last."""

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from tftriage.common.errors import TriageError
from tftriage.common.files import read_file
from tftriage.common.folders import real_path, relative_name
from tftriage.elsewhere.next_plan import NextPlan
from tftriage.environments.others import Listing, OtherEnvironment
from tftriage.evaluation.evaluator import Evaluator
from tftriage.hcl.config import Configuration
from tftriage.model.plan import Plan
from tftriage.model.state import State
from tftriage.planning.recorded import RecordedPlan
from tftriage.planning.scenario import Scenario
from tftriage.preview.applied import as_applied, engine_of, stored_plan
from tftriage.preview.base import base_of
from tftriage.preview.misfits import Misfits
from tftriage.providers.facts import ProviderFacts
from tftriage.readers.state import read_state

Texts = Mapping[Path, str | None]  # by each file's real path


class Pasts:
    """Its state tells, if that is here. Otherwise it may have applied the edit behind our plan, or not yet."""

    def __init__(self, environment: OtherEnvironment, facts: ProviderFacts, earlier: Texts) -> None:
        """`earlier` has the files as they were before that edit."""
        self._environment, self._config, self._facts, self._earlier = environment, environment.config, facts, earlier
        self._real_paths: dict[str, Path] = {}

    def with_texts(self, texts: Texts) -> Configuration:
        """Its configuration with those of the texts that it reads, under whatever names it has for them."""
        config, root = self._config, self._environment.root
        folders = {module.folder for _, module in config.walk() if not module.downloaded}
        config.assignments(self._environment.variables.files)  # reads them
        names = {relative_name(path, root) for path in texts}
        names.update(config.files_read())
        names.update(Path(os.path.normpath(Path(folder, path.name))).as_posix() for folder in folders for path in texts)
        for name in names - self._real_paths.keys():
            self._real_paths[name] = real_path(root / name)
        own = {name: texts[self._real_paths[name]] for name in sorted(names) if self._real_paths[name] in texts}
        edited = {name: text for name, text in own.items() if text != config.read(name)}
        return config.with_edits(edited) if edited else config

    @cached_property
    def _state(self) -> State | None:
        """One that cannot be read, as when it is encrypted, is as good as none. The error may quote it."""
        path = self._environment.state
        with suppress(TriageError):
            state = read_state(read_file(path), str(path)) if path else None
            return state if state and state.objects else None
        return None

    @cached_property
    def _stored(self) -> Plan:
        return stored_plan(self._state, engine_of(self._config, self._state), self._environment.workspace)

    def _against_state(self, config: Configuration) -> RecordedPlan:
        return RecordedPlan(self._stored, Scenario.of(self._stored, config, self._environment.variables), self._facts)

    @cached_property
    def today(self) -> Evaluator:
        """Evaluates its files as they are now."""
        return self._against_state(self._config).evaluator

    def _applied(self) -> list[Configuration]:
        today, earlier = self._config, self.with_texts(self._earlier)
        if self._environment.listing is Listing.POSSIBLE:
            return [today]
        if self._state is None:
            return list(dict.fromkeys([today, earlier]))
        against_state = cache(self._against_state)  # today's files are evaluated once
        with suppress(TriageError):
            earlier = base_of(against_state(today), None).config or earlier
        misfits = {each: Misfits(against_state(each)).in_all() for each in dict.fromkeys([today, earlier])}
        return [each for each, count in misfits.items() if count == min(misfits.values())]

    @property
    def has_state(self) -> bool:
        return self._state is not None

    @cached_property
    def next_plans(self) -> list[NextPlan]:
        """One for each revision that it may have applied."""
        variables = self._environment.variables
        return [
            NextPlan(as_applied(self._stored, each, variables, self._facts), self._config) for each in self._applied()
        ]
