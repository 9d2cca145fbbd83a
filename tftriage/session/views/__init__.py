"""All that the reports, the app, the commands and the Python API may know of a triage.

A view is read-only, and whatever it gives is already masked. An instance key that is a secret has an alias, which
every view and the session take back. The one way to a secret is `ValuesView.reveal`.

Most views are thin, and do their work when asked: a plan may have 500,000 instances, of which a person reads a few.
Such views have no `repr`, since it would print the unmasked objects behind them.
"""

from tftriage.causes.caps import Cap
from tftriage.causes.finding import Cause, Reason
from tftriage.causes.grounds import Confidence, NextStep
from tftriage.causes.rootset import RootSet
from tftriage.common.errors import Cancelled
from tftriage.engine.git import Commit
from tftriage.engine.process import Progress
from tftriage.export.verification import NOTICE as VERIFICATION_NOTICE
from tftriage.marks.caution import Caution, CautionCode
from tftriage.marks.kinds.table import KINDS, kind_of, parse_mark
from tftriage.marks.mark import Kind, Mark
from tftriage.marks.traits import MarkSubject, Remedy
from tftriage.model.change import DESTRUCTIVE, Action
from tftriage.model.plan import counts_text
from tftriage.origins.mistakes import MistakeKind
from tftriage.origins.origin import OriginKind
from tftriage.origins.search_result import Shortfall
from tftriage.planning.differences import Forcing
from tftriage.proceed.stage import Obstacle, ObstacleKind
from tftriage.session.mark_set import Trouble
from tftriage.session.outlook import Forecast, UnplannedReader
from tftriage.session.views.apply import ApplyView, Fate, OrderedStep, StepState
from tftriage.session.views.chain import HopKind, HopView, SourceLine
from tftriage.session.views.change import ChangeView, DifferenceView, Evidence, InstanceView, Passage
from tftriage.session.views.fixes import (
    BundleView,
    HoldView,
    PredictionView,
    RescueView,
    SuggestionView,
    VerificationView,
)
from tftriage.session.views.groups import BlastRadiusView, CauseView, GroupView
from tftriage.session.views.marks import DecisionView, EntryView, MarksView, News, NoteView, SecondFix, StepView
from tftriage.session.views.offers import Offer, Offers
from tftriage.session.views.origins import BlameView, OriginView
from tftriage.session.views.outcome import Survival
from tftriage.session.views.overview import DriftView, InputNames, PlanDiffView, PlannedAction
from tftriage.session.views.previous import ComparisonView, UnreviewedView
from tftriage.session.views.stages import ProcedureView, StageView
from tftriage.session.views.steps import StepsView
from tftriage.session.views.unit import UnitView
from tftriage.session.views.values import AttributeView, SecretHandle, StoredView, ValuePair, ValuesView

__all__ = [
    "DESTRUCTIVE",
    "KINDS",
    "VERIFICATION_NOTICE",
    "Action",
    "ApplyView",
    "AttributeView",
    "BlameView",
    "BlastRadiusView",
    "BundleView",
    "Cancelled",
    "Cap",
    "Cause",
    "CauseView",
    "Caution",
    "CautionCode",
    "ChangeView",
    "Commit",
    "ComparisonView",
    "Confidence",
    "DecisionView",
    "DifferenceView",
    "DriftView",
    "EntryView",
    "Evidence",
    "Fate",
    "Forcing",
    "Forecast",
    "GroupView",
    "HoldView",
    "HopKind",
    "HopView",
    "InputNames",
    "InstanceView",
    "Kind",
    "Mark",
    "MarkSubject",
    "MarksView",
    "MistakeKind",
    "News",
    "NextStep",
    "NoteView",
    "Obstacle",
    "ObstacleKind",
    "Offer",
    "Offers",
    "OrderedStep",
    "OriginKind",
    "OriginView",
    "Passage",
    "PlanDiffView",
    "PlannedAction",
    "PredictionView",
    "ProcedureView",
    "Progress",
    "Reason",
    "Remedy",
    "RescueView",
    "RootSet",
    "SecondFix",
    "SecretHandle",
    "Shortfall",
    "SourceLine",
    "StageView",
    "StepState",
    "StepView",
    "StepsView",
    "StoredView",
    "SuggestionView",
    "Survival",
    "Trouble",
    "UnitView",
    "UnplannedReader",
    "UnreviewedView",
    "ValuePair",
    "ValuesView",
    "VerificationView",
    "counts_text",
    "kind_of",
    "parse_mark",
]  # fmt: skip
