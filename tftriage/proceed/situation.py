"""Where the routes start: the objects as they are, and the plan of the configuration that is wanted."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from tftriage.apply.forecast import ApplyForecast
from tftriage.apply.hazard import Hazard
from tftriage.environments.others import Listing
from tftriage.hcl.config import Configuration
from tftriage.hcl.edits.splice import Unwritable
from tftriage.marks.edits.local import LocalEdit
from tftriage.marks.patchable import check_patchable
from tftriage.marks.trials import Trials
from tftriage.model.address import Address
from tftriage.model.change import Change
from tftriage.planning.edited import edited_files
from tftriage.planning.recorded import RecordedPlan
from tftriage.planning.scenarios import Scenarios
from tftriage.proceed.batching import batched
from tftriage.proceed.route import ConfigEdit
from tftriage.proceed.sharing import SharedText
from tftriage.providers.destroy_risk import DestroyRisk


def risk_of(recorded: RecordedPlan, change: Change) -> DestroyRisk:
    return DestroyRisk(recorded.facts, change, recorded.config.declaration(change.address.block))


class Situation:
    """On a first run, `wanted` is the real plan. Half-way, it is that of the code without its scaffolding."""

    def __init__(self, trials: Trials, start: Scenarios, config: Configuration, lose: Collection[Address]) -> None:
        """`start` has the objects as they are, and `config` is what is wanted."""
        self.trials, self.start, self.config, self._lose = trials, start, config, lose
        self.explanation = trials.explanation  # of the real plan
        self.facts = self.explanation.facts
        self.is_half_way = config is not trials.source.config
        is_real = config is self.explanation.config
        self.wanted = (start if is_real else self._planned(config)).recorded
        self.plan = self.wanted.plan
        self.shared_text = SharedText(trials, self.wanted)

    @cached_property
    def forecast(self) -> ApplyForecast:
        return ApplyForecast(self.wanted)

    def hazards_of(self, change: Change) -> list[Hazard]:
        return self.forecast.hazards_of(change)

    def risk(self, change: Change) -> DestroyRisk:
        return risk_of(self.wanted, change)

    def may_lose(self, address: Address) -> bool:
        """Whether `--lose` names the object, its instance, or its resource."""
        if address.deposed and (address in self._lose or replace(address, deposed="deposed") in self._lose):
            return True
        return replace(address, deposed=None) in self._lose or address.resource in self._lose

    def edited(self, config: Configuration, edits: Iterable[ConfigEdit]) -> Configuration:
        """Raises Unwritable for an edit that no patch can make, or that would not last."""
        for edit in batched(edits):
            before, config = config, self.trials.source.with_texts(config, edit(config))
            config = self._made_local(before, config)
            check_patchable(before, config, self.wanted.scenario.variables)
        return config

    def is_shared(self, file: str) -> bool:
        """Whether another environment is known to read it."""
        readers = self.trials.source.elsewhere.environments.reading(file)
        return any(each.listing is not Listing.POSSIBLE for each in readers)

    def _made_local(self, before: Configuration, after: Configuration) -> Configuration:
        """An edit that no condition can hold, such as one of `lifecycle`, stays as it is, to be judged."""
        source = self.trials.source
        if any(map(self.is_shared, edited_files(before, after))):
            local = LocalEdit(
                source.elsewhere.environments, self.trials.secrets, self.plan.workspace, before, "override"
            )
            with suppress(Unwritable):
                return source.with_texts(before, local.texts(after))
        return after

    def trial(self, edits: Iterable[ConfigEdit]) -> ApplyForecast:
        """The forecast of the wanted plan with some edits, for a route that has to choose."""
        return ApplyForecast(self._planned(self.edited(self.config, edits)).recorded)

    def _planned(self, config: Configuration) -> Scenarios:
        return self.start.plan(replace(self.start.recorded.scenario, config=config))
