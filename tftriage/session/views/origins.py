"""What lies behind the roots: edits, versions and outside values, and the history in which they were found."""

from functools import cached_property
from textwrap import dedent
from typing import NamedTuple

from tftriage.causes.grounds import Confidence
from tftriage.common.caches import plan_cache
from tftriage.engine.git import Commit
from tftriage.masking.filtered import filtered_files
from tftriage.masking.secrets import MASK
from tftriage.origins.edits import lines_of
from tftriage.origins.mistakes import Mistake
from tftriage.origins.origin import Origin, OriginKind
from tftriage.origins.search_result import HistoryUsed
from tftriage.origins.secrecy import is_secret
from tftriage.session.unit import Unit
from tftriage.session.views.base import View
from tftriage.session.views.chain import SourceLine


def _commit(unit: Unit, commit: Commit | None) -> Commit | None:
    return commit._replace(subject=unit.masker.text(commit.subject)) if commit else None


@plan_cache(maxsize=256)
def _is_secret_as_of(unit: Unit, origin: Origin, secrets_version: int) -> bool:
    """The answer rests on every change that the origin reaches, and each of them asks for it."""
    return is_secret(unit.origins, origin, unit.secrets)


class OriginView(View, frozen=True, eq=True, dict=True):
    """One edit, or one thing that changed without an edit."""

    _unit: Unit
    _origin: Origin

    @property
    def kind(self) -> OriginKind:
        return self._origin.kind

    @property
    def place(self) -> SourceLine:
        return SourceLine(self._origin.file, self._origin.line)

    @property
    def subject(self) -> str:
        return self._unit.masker.text(self._origin.subject)

    @property
    def unit(self) -> str | None:
        """For another unit's output: that unit."""
        return self._origin.unit

    @property
    def instance(self) -> str | None:
        """The instance of that unit whose id the output holds, if its plan shows one."""
        instance = self._origin.instance
        return str(self._unit.masker.address(instance)) if instance else None

    @property
    def is_guess(self) -> bool:
        """Whether it was found from values alone."""
        return self._origin.is_guess

    @cached_property
    def _is_secret(self) -> bool:
        if edit := self._origin.edit:
            self._unit.masker.learn(edit.baseline)
        return _is_secret_as_of(self._unit, self._origin, self._unit.secrets.version)

    def _masked(self, text: str | None) -> str | None:
        if text is None:
            return None
        return MASK if self._is_secret else self._unit.masker.source(text)

    @property
    def before(self) -> str | None:
        """None if there was no text, or it is not known."""
        return self._masked(self._origin.before)

    @property
    def after(self) -> str | None:
        return self._masked(self._origin.after)

    @cached_property
    def lines(self) -> tuple[list[str], list[str]]:
        """The whole lines that it takes out, and those that it puts in. None of an encrypted file."""
        edit = self._origin.edit
        if edit is None or self._is_secret or filtered_files(self._unit.config).is_encrypted(edit.file):
            return [], []
        sides = ("\n".join(side) for side in lines_of(self._unit.config, edit))
        old, new = (dedent(self._unit.masker.source(side)).strip("\n").splitlines() for side in sides)
        return old, new

    @property
    def commit(self) -> Commit | None:
        """None if it is uncommitted, or not known."""
        return _commit(self._unit, self._origin.commit)


class BlameView(NamedTuple):
    """An origin of one change, and how sure that is."""

    origin: OriginView
    confidence: Confidence


def history_used(unit: Unit) -> HistoryUsed:
    history = unit.origins.history
    return history._replace(since=_commit(unit, history.since), detail=unit.masker.text(history.detail))


def mistakes(unit: Unit) -> list[Mistake]:
    return [each._replace(subjects=tuple(map(unit.masker.text, each.subjects))) for each in unit.origins.mistakes]
