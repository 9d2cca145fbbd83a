"""Why a value differs when nothing upstream accounts for it. Each rule looks at one difference."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from tftriage.causes.finding import Cause, Driver, Finding, Settle
from tftriage.causes.tracer import Tracer
from tftriage.common.text import listing
from tftriage.hcl.outline import outlined_resources
from tftriage.hcl.syntax import Literal, Mentions
from tftriage.model.address import Address
from tftriage.model.change import Action
from tftriage.model.plan import Form, Plan
from tftriage.providers.catalogue import TypeFacts
from tftriage.values.diff import Diff, differences
from tftriage.values.path import AttrPath, is_map_key, path_text
from tftriage.values.plain import UNKNOWN, Blank, Plain, alike, holds, is_empty, is_zero, leaves, lookup
from tftriage.values.spelling import CERTAIN, spelling_difference

_SIMILAR = 0.6
_LONGEST_COMPARED = 4000
_GENERIC_WORDS = frozenset({"id", "ids", "name", "names", "type", "arn", "all"})


class Verdict(NamedTuple):
    cause: Cause
    evidence: str
    doubt: Settle | None = None
    counterpart: AttrPath | None = None


def _words(path: AttrPath) -> set[str]:
    words = {word for step in path if isinstance(step, str) for word in re.split(r"[_.-]", step.lower())}
    return {word.removesuffix("s") for word in words - _GENERIC_WORDS}


def _texts(value: Plain) -> list[str]:
    return [
        leaf for _, leaf in leaves(value) if isinstance(leaf, str) and len(leaf) > 3 and leaf not in ("true", "false")
    ]


def _resembles(one: Plain, other: Plain, *, related: bool) -> bool:
    mine, theirs = _texts(one), _texts(other)
    if mine and set(mine) <= set(theirs):
        return True
    if not related or len(mine) != 1 or len(mine[0]) < 16:
        return False
    matchers = (SequenceMatcher(None, mine[0][:_LONGEST_COMPARED], text[:_LONGEST_COMPARED]) for text in theirs[:8])
    return any(matcher.ratio() >= _SIMILAR for matcher in matchers)


class OwnCauses:
    def __init__(self, finding: Finding, tracer: Tracer, facts: TypeFacts, previous: Plan | None) -> None:
        self._finding, self._change = finding, finding.change
        self._tracer, self._plan, self._facts, self._previous = tracer, tracer.plan, facts, previous

    @cached_property
    def _diffs(self) -> list[Diff]:
        return differences(self._change.before or {}, self._change.after or {})

    def judge(self, driver: Driver) -> Verdict:
        rules: tuple[Callable[[Driver], Verdict | None], ...] = (
            self._volatile,
            self._untraced,
            self._migration,
            self._equivalent,
            self._remote_default,
            self._drift,
            self._follows_drift,
        )
        return next(filter(None, (rule(driver) for rule in rules)), None) or self._config(driver)

    def _volatile(self, driver: Driver) -> Verdict | None:
        if driver.volatile is None:
            return None
        return Verdict(
            Cause.CONFIG, f"it calls {driver.volatile.text.partition('(')[0]}(), which differs on every plan"
        )

    def _untraced(self, driver: Driver) -> Verdict | None:
        if driver.trail or not holds(driver.diff.after, UNKNOWN):
            return None
        if isinstance(driver.node, Mentions) and not driver.node.references:
            return Verdict(
                Cause.CONFIG, "it reads no other object, so it calls a function like timestamp()", Settle.SOURCE
            )
        doubt = Settle.VERIFY if driver.node and driver.node.file.name else Settle.SOURCE
        return Verdict(Cause.UNKNOWN, "it becomes unknown, and the inputs do not show what it reads", doubt)

    def _migration(self, driver: Driver) -> Verdict | None:
        path, before, after = driver.diff
        if is_empty(before) == is_empty(after) or not _texts(before or after):
            return None
        for other in self._diffs:
            if other.path[0] == path[0] and (is_map_key(path) or is_map_key(other.path) or other.path == path):
                continue
            related = bool(_words(path) & _words(other.path))
            if is_empty(after) and not _resembles(before, other.before, related=False):
                moved = _resembles(before, other.after, related=related) and (related or is_empty(other.before))
            else:
                leaves_other = is_empty(other.after) or (related and other.after is UNKNOWN)
                moved = leaves_other and _resembles(after, other.before, related=related and is_empty(other.after))
            if moved:
                source, target = (path, other.path) if is_empty(after) else (other.path, path)
                evidence = f"the value moves from {path_text(source)} to {path_text(target)}"
                if other.after is UNKNOWN:
                    evidence = (
                        f"it is written in {path_text(path)}, but the API reports it under {path_text(other.path)}"
                    )
                is_exact = _texts(before or after) == _texts(other.after if is_empty(after) else other.before)
                return Verdict(Cause.MIGRATION, evidence, None if is_exact else Settle.PREVIOUS, other.path)
        return None

    def _equivalent(self, driver: Driver) -> Verdict | None:
        way = spelling_difference(*driver.diff[1:], siblings=lambda: list((self._change.before or {}).values()))
        if way is None:
            return None
        is_sure = way in CERTAIN or not alike(self._plan.stored(self._change, driver.path), driver.diff.before)
        return Verdict(Cause.EQUIVALENT, f"old and new differ only in {way}", None if is_sure else Settle.PROVIDER)

    def _was_written_before(self, path: AttrPath) -> bool:
        if self._previous is None:
            return False
        outline = self._previous.outline
        for name in self._change.address.block.calls:
            outline = lookup(outline, ("module_calls", name, "module"))
        return lookup(outlined_resources(outline).get(self._change.address[1:4]), ("expressions", *path)) is not None

    def _remote_default(self, driver: Driver) -> Verdict | None:
        path, before, after = driver.diff
        if not is_empty(after) or driver.is_set or self._facts.state_only or self._was_written_before(path):
            return None
        appeared = is_empty(self._plan.stored(self._change, path))
        recurs = self._finding.recurring
        if is_map_key(path):
            found = "it comes back after each apply" if appeared and recurs else None
        elif self._change.importing:
            found = "the object is being imported with it"
        elif appeared:
            found = "it appeared in a refresh" if driver.forces or recurs else None
        elif recurs:
            found = "the previous plan removed it too"
        elif is_zero(before) or (driver.forces and self._is_computed_elsewhere(before)):
            found = "it looks like a default"
        else:
            found = "the plan removes it" if driver.forces and driver.is_set is None else None
        if found is None:
            return None
        is_sure = driver.is_set is False and (recurs or appeared or self._change.importing)
        doubt = None if is_sure else Settle.SOURCE if driver.is_set is None else Settle.PREVIOUS
        return Verdict(
            Cause.REMOTE_DEFAULT, f"the API filled it in and the configuration does not set it: {found}", doubt
        )

    def _is_computed_elsewhere(self, value: Plain) -> bool:
        is_default = isinstance(value, str) and "default" in value.lower()
        return is_default or (
            bool(_texts(value)) and any(d.after is UNKNOWN and d.before == value for d in self._diffs)
        )

    def _drift(self, driver: Driver) -> Verdict | None:
        path, before, after = driver.diff
        stored = self._plan.stored(self._change, path)
        if isinstance(stored, Blank) or isinstance(before, Blank) or alike(stored, before):
            return None
        if not (alike(stored, after) or spelling_difference(stored, after) or (is_zero(stored) and is_zero(after))):
            return None
        doubt = None if self._change.address in self._plan.drift else Settle.SAVED_PLAN
        return Verdict(Cause.DRIFT, "it was changed outside Terraform, and the plan puts it back", doubt)

    def _follows_drift(self, driver: Driver) -> Verdict | None:
        if isinstance(driver.node, Literal) or not self._plan.drift:
            return None
        for block in sorted(self._tracer.mentions(driver)):
            for other in self._plan.by_block.get(block, ())[:64]:
                drift = self._plan.drift.get(other.address)
                for path, old, new in differences(drift.before, drift.after) if drift and drift.after else ():
                    if _texts(old) and _texts(old)[0] in str(driver.diff.before) and str(new) in str(driver.diff.after):
                        evidence = f"it reads {path_text(path)} of {other.address}, which was changed outside Terraform"
                        return Verdict(Cause.DRIFT, evidence, Settle.VERIFY)
        return None

    def _config(self, driver: Driver) -> Verdict:
        path, before, after = driver.diff
        if is_empty(after) and not driver.is_set:
            if self._finding.recurring:
                return Verdict(Cause.CONFIG, "it was removed from the configuration, but the API keeps it")
            is_sure = driver.is_set is False and (self._facts.state_only or self._was_written_before(path))
            is_sure |= is_map_key(path) and self._plan.form is Form.JSON and self._change.action is Action.UPDATE
            return Verdict(Cause.CONFIG, "the configuration no longer sets it", None if is_sure else Settle.PREVIOUS)
        mentioned = sorted(self._tracer.mentions(driver))
        if data := [Address((), *block[1:]) for block in mentioned if block.mode == "data"]:
            evidence = f"it reads {listing(data)}, which may return something new"
            return Verdict(Cause.CONFIG, evidence, Settle.PREVIOUS)
        variables = [f"var.{block.name}" for block in mentioned if block.mode == "var"]
        evidence = "the configuration gives a new value" + (f", through {listing(variables)}" if variables else "")
        if self._finding.recurring:
            return Verdict(Cause.CONFIG, "the previous plan set the same value, and it did not stay", Settle.PREVIOUS)
        if before is None and not self._facts.state_only and (self._change.importing or isinstance(after, Blank)):
            return Verdict(
                Cause.CONFIG, "the state lacks it, as after an import of a write-only value", Settle.PREVIOUS
            )
        if driver.is_set is None:
            return Verdict(Cause.CONFIG, evidence, Settle.SOURCE)
        if driver.is_set is False:
            return Verdict(Cause.CONFIG, "the provider or its settings give a new value", Settle.PREVIOUS)
        # Plan text hides most drift, so without the state an edit cannot be told from it.
        sees_drift = self._plan.form is Form.JSON or self._plan.state is not None or self._facts.state_only
        return Verdict(Cause.CONFIG, evidence, None if sees_drift else Settle.SAVED_PLAN)
