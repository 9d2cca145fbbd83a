"""Finding what was last applied: the newest revision at which each symptom is gone."""

from collections.abc import Callable

from msgspec.structs import replace

from tftriage.hcl.config import Configuration
from tftriage.hcl.files import folder_of
from tftriage.hcl.module import EXTENSIONS
from tftriage.origins.config_diff import ConfigDiff, does_not_parse
from tftriage.origins.revisions import Revision
from tftriage.origins.symptoms import Observation, Symptom, SymptomStatus
from tftriage.planning.planner import Planner
from tftriage.planning.scenario import Scenario
from tftriage.planning.scenarios import Scenarios

# Some symptoms are no edit's doing. Once others have found their revision, the search for these ends this much further.
PATIENCE = 25


class Baselines:
    """Evaluates revisions against the state, newest first. After a partial apply, symptoms end at different ones."""

    def __init__(self, scenarios: Scenarios, base: Scenario, revisions: list[Revision]) -> None:
        """The first of `revisions` is the plan's own configuration."""
        self._scenarios, self._base, self.revisions = scenarios, base, revisions
        self.found: dict[Symptom, int] = {}  # an index into `revisions`
        self.seen: dict[Symptom, list[Observation]] = {}  # at each revision, as far back as it was followed
        self.searched = 0
        self._fits: dict[int, bool] = {}
        self._comparisons: dict[int, ConfigDiff] = {}
        self._readable: dict[int, bool] = {0: True}

    def scenario(self, config: Configuration) -> Scenario:
        return replace(self._base, config=config)

    def search(self, symptoms: list[Symptom], step: Callable[[], None]) -> None:
        """`step` is called before each revision, and may cancel."""
        waiting, last_found = list(symptoms), None
        for index in range(len(self.revisions)):
            if not waiting or (last_found and index - last_found > PATIENCE):
                break
            step()
            planner, self.searched = self._planner(index), index
            observed = {symptom: symptom.observe(planner) for symptom in waiting}
            # Comparing revisions costs more than observing, so one that shows nothing new is taken on trust.
            is_new = index > 0 and any(seen != self.seen[each][-1] for each, seen in observed.items())
            if is_new and not self.is_readable(index):
                observed = dict.fromkeys(observed, Observation(SymptomStatus.UNREADABLE))
            for symptom, seen in observed.items():
                self.seen.setdefault(symptom, []).append(seen)
                if seen.status is SymptomStatus.GONE:
                    self.found[symptom] = last_found = index
            waiting = [symptom for symptom in waiting if symptom not in self.found]

    def comparison(self, index: int) -> ConfigDiff:
        """From that revision to today's."""
        if index not in self._comparisons:
            baseline = self.revisions[index].config
            self._comparisons[index] = ConfigDiff(baseline, self.revisions[0].config, baseline.edited)
        return self._comparisons[index]

    def is_readable(self, index: int) -> bool:
        """Whether all that the engine would read of a revision parses. If not, it was never applied."""
        if index not in self._readable:
            config, today = self.revisions[index].config, self.revisions[0].config
            broken = [name for name in config.edited if does_not_parse(name, config, today)]
            is_broken = any(self._is_read(name, config) for name in broken)
            if not is_broken:  # the file's structure may parse while one of its expressions does not
                edits = self.comparison(index).all_edits
                is_broken = any(edit.fixes_syntax and self._is_read(edit.file, config) for edit in edits)
            self._readable[index] = not is_broken
        return self._readable[index]

    def _is_read(self, name: str, config: Configuration) -> bool:
        if name.endswith(EXTENSIONS):
            return any(module.folder == folder_of(name) for _, module in config.walk())
        if ".tfvars" in name:
            return name in (*self._base.variables.files, *config.automatic_variable_files)
        return self.revisions[0].config.read(name) is not None

    def _planner(self, index: int) -> Planner:
        return self._scenarios.planner(self.scenario(self.revisions[index].config))

    def planner_with(self, config: Configuration, var_files: tuple[str, ...]) -> Planner:
        """For a revision, had it been planned with other variable files."""
        variables = self._base.variables.supposing(var_files)
        return self._scenarios.planner(replace(self.scenario(config), variables=variables))

    def gone_at(self, index: int, symptoms: list[Symptom]) -> list[Symptom]:
        planner = self._planner(index)
        return [symptom for symptom in symptoms if symptom.observe(planner).status is SymptomStatus.GONE]

    def last_different(self, symptom: Symptom, status: SymptomStatus) -> int | None:
        """The newest revision at which a symptom shows that way."""
        return next((n for n, each in enumerate(self.seen.get(symptom, ())) if each.status is status), None)

    def possibly_applied(self, newest: int) -> tuple[Configuration, ...]:
        """That revision, and the oldest of those just before it which the state fits as well."""
        oldest, symptoms = newest, list(self.found)
        for index in range(newest + 1, min(newest + 1 + PATIENCE, len(self.revisions))):
            if self.is_readable(index):
                if self.gone_at(index, symptoms) != symptoms or not self.fits_the_rest(index):
                    break
                oldest = index
        return tuple(self.revisions[index].config for index in sorted({newest, oldest}))

    def fits_the_rest(self, index: int) -> bool:
        """Whether that revision leaves alone all that the plan leaves alone, as one that was applied whole would.

        One that does not parse is no evidence against that.
        """
        if index not in self._fits:
            self._fits[index] = not self.is_readable(index) or self._planner(index).disturbs_nothing_more()
        return self._fits[index]
