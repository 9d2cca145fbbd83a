"""One explained plan. Every other view of it is reached from here."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from tftriage.causes.caps import Cap
from tftriage.common.errors import TriageError
from tftriage.common.text import listing
from tftriage.engine.checkout import Checkout
from tftriage.journal.store import prepare_for_writing
from tftriage.model.address import Address
from tftriage.model.apply import ApplyStep
from tftriage.model.checks import FailedCheck
from tftriage.model.gap import Gap
from tftriage.model.invocation import Invocation
from tftriage.origins.mistakes import Mistake
from tftriage.origins.search_result import HistoryUsed
from tftriage.session.aliasing import shown_table
from tftriage.session.outlook import Outlook
from tftriage.session.unit import Unit
from tftriage.session.views.aftermath import AftermathView
from tftriage.session.views.apply import ApplyView, ApplyViews
from tftriage.session.views.chain import SourceLine
from tftriage.session.views.change import ChangeView, ChangeViews, InstanceView
from tftriage.session.views.fixes import SuggestionView, suggestion_views
from tftriage.session.views.groups import CauseView, GroupView, cause_views, plain_creates, ranked_groups
from tftriage.session.views.marks import MarksView
from tftriage.session.views.offers import Offers
from tftriage.session.views.origins import history_used, mistakes
from tftriage.session.views.overview import (
    DriftView,
    InputNames,
    drift_views,
    failed_checks,
    input_names,
    invocations,
)
from tftriage.session.views.preview import PreviewView, preview_view
from tftriage.session.views.previous import ComparisonView, comparison_view


class UnitView:
    """One root module's plan, explained and masked. Only `marks` ever changes: it follows the journal."""

    def __init__(self, unit: Unit) -> None:
        self._unit, self._instances = unit, ChangeViews(unit)
        self._applies = ApplyViews(unit)
        self._marks, self._marks_ledger = MarksView(unit), unit.mark_set

    # The plan as a whole

    @property
    def name(self) -> str:
        """Empty unless the input holds several plans, or names its one."""
        return self._unit.name

    @property
    def inputs(self) -> InputNames:
        return input_names(self._unit)

    @property
    def config_folder(self) -> Path | None:
        return self._unit.config.root

    @property
    def form(self) -> str:
        """What kind of input the plan was read from."""
        return "preview" if self._unit.plan.preview else self._unit.plan.form.value

    @property
    def has_exact_values(self) -> bool:
        return self._unit.plan.capabilities.has_exact_values

    @property
    def engine(self) -> str:
        """Its name and version, as far as they are known."""
        return str(self._unit.plan.engine)

    @property
    def is_errored(self) -> bool:
        return self._unit.plan.errored

    @property
    def is_partial(self) -> bool:
        return self._unit.plan.partial

    @cached_property
    def gaps(self) -> list[Gap]:
        """Why a whole plan may have more changes. Empty if nothing says so."""
        return self._unit.plan.gaps

    @cached_property
    def preview(self) -> PreviewView | None:
        """None for a plan of the engine."""
        return preview_view(self._unit)

    @cached_property
    def aftermath(self) -> AftermathView | None:
        """None unless the input shows what the apply did."""
        return self._applies.log

    def summary(self) -> dict[str, int]:
        return self._unit.plan.summary()

    def warnings(self) -> list[str]:
        """About its inputs."""
        return list(map(self._unit.masker.text, self._unit.warnings))

    @property
    def has_unknown_settings(self) -> bool:
        """Whether `.tftriage.toml` has a key that means nothing to us, as a misspelt one would."""
        return bool(self._unit.catalogue.unknown_settings)

    def invocations(self) -> list[Invocation]:
        """The actions that it will run."""
        return invocations(self._unit)

    def failed_checks(self) -> list[FailedCheck]:
        return failed_checks(self._unit)

    def drift(self) -> list[DriftView]:
        return drift_views(self._unit)

    @property
    def drifted_count(self) -> int:
        """How many objects the refresh found changed. Those that `drift` leaves out are noise."""
        return len(self._unit.plan.drift)

    @cached_property
    def comparison(self) -> ComparisonView | None:
        """None without a previous plan."""
        previous = self._unit.previous
        return comparison_view(self._unit, self._instances, previous) if previous else None

    def source(self, file: str) -> str | None:
        """The text of one of the configuration's files, if we have it."""
        return self._unit.masker.file(file)

    @cached_property
    def _checkout(self) -> Checkout | None:
        return Checkout(self.config_folder) if self.config_folder else None

    def in_pull_request(self, place: SourceLine) -> SourceLine | None:
        """The line as GitHub names it. None if the pull request's files do not have it."""
        if self._checkout is None or self._unit.config.is_downloaded(place.file):
            return None
        found = self._checkout.place(*place)
        return SourceLine(*found) if found else None

    # Its apply

    @property
    def apply(self) -> ApplyView:
        """With the marks. It is `planned_apply` itself unless they change the plan."""
        return self._applies.with_marks

    @property
    def planned_apply(self) -> ApplyView:
        """Of the plan as it is."""
        return self._applies.planned

    @property
    def unsupposed_apply(self) -> ApplyView:
        """Of the plan as it is, with no step supposed to fail."""
        return self._applies.unsupposed

    @property
    def supposed_steps(self) -> list[ApplyStep]:
        masker = self._unit.masker
        return [ApplyStep(masker.address(address), kind) for address, kind in self._unit.apply.supposed]

    # Its instances

    @property
    def change_count(self) -> int:
        return len(self._unit.findings)

    def changes(self) -> list[ChangeView]:
        """In the plan's order."""
        return list(map(self._instances.changing, self._unit.findings.values()))

    def losing_data(self) -> list[Address]:
        losing = (address for address, finding in self._unit.findings.items() if finding.loses_data)
        return self._unless_logged_as_spared(map(self._unit.masker.address, losing))

    def _unless_logged_as_spared(self, addresses: Iterable[Address]) -> list[Address]:
        return [each for each in addresses if not (self.aftermath and self.planned_apply.spares(each))]

    def of_unknown_risk(self) -> list[Address]:
        """The destroyed objects of which it is not known whether they hold data."""
        return self._unless_logged_as_spared(change.address for change in self.changes() if change.has_unknown_risk)

    def unchanged(self) -> list[InstanceView]:
        """Every other instance, data sources included."""
        unit = self._unit
        return [self._instances.of(each) for address, each in unit.plan.changes.items() if address not in unit.findings]

    def change(self, address: Address) -> ChangeView | None:
        finding = self._unit.findings.get(self._unit.masker.real(address))
        return self._instances.changing(finding) if finding else None

    def instance(self, address: Address) -> InstanceView | None:
        """By any address that a mark may use for it."""
        change = self._unit.trials.change_at(self._unit.masker.real(address))
        return self._instances.of(change) if change else None

    def select(self, address: Address) -> list[InstanceView]:
        """An instance, or every changing instance of a resource. If none of those changes, its first."""
        if instance := self.instance(address):
            return [instance]
        plan = self._unit.plan
        instances = list(map(self._instances.of, plan.by_resource.get(self._unit.masker.real(address), [])))
        if not instances:
            namesakes = [str(each.address) for each in plan.pending if each.address.name == address.name]
            advice = f"It has {listing(namesakes)}." if namesakes else "Check the address."
            raise TriageError(f"{address} is not in {plan.name}. {advice}")
        return [each for each in instances if isinstance(each, ChangeView)] or instances[:1]

    # Its causes

    @cached_property
    def groups(self) -> Sequence[GroupView]:
        """Worst first."""
        return ranked_groups(self._unit, self._instances)

    @cached_property
    def all_causes(self) -> Sequence[CauseView]:
        """Worst first. Together with `plain_creates` they hold every change."""
        return cause_views(self._unit, self._instances)

    @cached_property
    def causes(self) -> Sequence[CauseView]:
        """Those that are not muted."""
        return [cause for cause in self.all_causes if not cause.muting_reason]

    def muted(self) -> dict[str, list[ChangeView]]:
        """The changes of the muted causes, by reason."""
        found: dict[str, dict[ChangeView, None]] = {}
        for cause in self.all_causes:
            if cause.muting_reason:
                found.setdefault(cause.muting_reason, {}).update(dict.fromkeys(cause.members))
        return {reason: list(changes) for reason, changes in found.items()}

    @property
    def mistakes(self) -> list[Mistake]:
        """Those that concern the whole plan."""
        return mistakes(self._unit)

    def outlook(self) -> Outlook:
        """What will follow from outputs that are about to change, with the marks of all units."""
        outlook, masker = self._unit.outlook(), self._unit.masker
        forecasts = [
            each._replace(
                destroyed=shown_table(masker, each.destroyed),
                doubtful=list(map(masker.address, each.doubtful)),
                with_data=list(map(masker.address, each.with_data)),
                of_unknown_risk=list(map(masker.address, each.of_unknown_risk)),
            )
            for each in outlook.forecasts
        ]
        return outlook._replace(forecasts=forecasts)

    @property
    def caps(self) -> list[Cap]:
        """The limits at which a search for a cause or an origin stopped short."""
        return self._unit.origins.caps

    @property
    def history(self) -> HistoryUsed:
        return history_used(self._unit)

    @property
    def var_files(self) -> tuple[str, ...]:
        """Those that were given or found to match, beside the ones that the engine loads by itself."""
        return self._unit.variables.sure_files

    def plain_creates(self) -> list[ChangeView]:
        """The changes that add something and disturb nothing."""
        return plain_creates(self._unit, self._instances, self.all_causes)

    # What can be done

    @property
    def marks(self) -> MarksView:
        if self._marks_ledger is not self._unit.mark_set:
            self._marks, self._marks_ledger = MarksView(self._unit), self._unit.mark_set
        return self._marks

    def prepare_for_marks(self) -> None:
        """Build ahead of time what the first mark would have to wait for."""
        self._unit.trials.prepare()
        _ = self._unit.rescue_trials
        prepare_for_writing()

    def suggestions(self, change: ChangeView) -> list[SuggestionView]:
        """Best first."""
        unit, finding = self._unit, self._unit.finding_at(change.address)
        return suggestion_views(unit.masker, lambda: unit.adviser.suggest(finding))

    def best_suggestion(self, change: ChangeView) -> SuggestionView | None:
        """The first of `suggestions`, usually found without trying out the others."""
        unit, finding = self._unit, self._unit.finding_at(change.address)
        return next(iter(suggestion_views(unit.masker, lambda: unit.adviser.best(finding))), None)

    def offers(self, change: ChangeView) -> Offers:
        return Offers(self._unit, [change], change, False)

    def offers_for_all(self, members: Sequence[InstanceView], *, are_alike: bool) -> Offers | None:
        """For a heading. Marks on an attribute are offered only if its members `are_alike`. None if none changes."""
        changes = [member for member in members if isinstance(member, ChangeView)]
        if not changes:
            return None
        return Offers(self._unit, changes, changes[0] if are_alike else None, True)
