"""The order of a root's options, and the check that decides, where the inputs do not show its cause."""

import re
import shlex

from tftriage.advice.option import Option
from tftriage.causes.finding import Finding, Reason, Suspect, Trace, Verdict
from tftriage.common.text import listing
from tftriage.marks.mark import Kind
from tftriage.masking.secrets import Secrets
from tftriage.model.change import Action
from tftriage.origins.origins import Origins
from tftriage.providers.patterns import is_masked
from tftriage.providers.rivalry import rivals_for
from tftriage.values.path import is_map_key, overlap, path_text
from tftriage.values.plain import is_empty, is_exact, leaves

# Longer texts, and those with a path in them, are mostly put together from parts.
_SEARCHABLE = re.compile(r"(?![0-9a-f]{32})(?!true|false)[A-Za-z][\w.-]{3,39}|[0-9]+(?:\.[0-9]+)+(?:/[0-9]+)?")
_RETURNING = frozenset({Suspect.API_VALUE, Suspect.RIVAL, Suspect.AUTOSCALER, Suspect.NOT_STORED, Suspect.PIPELINE})
# A value that the object lacks is an edit, unless it also looks like a default.
_UNREAD_DEFAULT = frozenset({Suspect.NEW_DEFAULT, Suspect.NOT_READ_BACK})


def _may_return(verdict: Verdict) -> bool:
    """Whether the next plan may well have the difference again."""
    suspects = frozenset(verdict.suspects)
    if verdict.known or verdict.reason is Reason.STAMPED:
        return True
    return bool(suspects & _RETURNING) or suspects >= _UNREAD_DEFAULT


def _kind(option: Option) -> Kind | None:
    return option.marks[0].kind if option.marks else None


class Undecided:
    """Arranges the options for differences that have suspects, or that the provider facts list."""

    def __init__(self, origins: Origins, secrets: Secrets) -> None:
        self._secrets = secrets
        self._origins, self._engine = origins, origins.explanation.plan.engine

    def _verdicts(self, finding: Finding) -> dict[Trace, Verdict]:
        """Nothing is undecided once the person's own edit is found."""
        found = {trace: each for trace, each in finding.own_verdicts.items() if each.suspects or each.known}
        if not found or self._is_edited(finding):
            return {}
        return found | {trace: each for trace, each in finding.own_verdicts.items() if each.reason is Reason.STAMPED}

    def _is_edited(self, finding: Finding) -> bool:
        """A deployed version fits a guess at an edit just as well."""
        edits = [origin for origin in self._origins.leading(finding) if origin.is_own_text]
        if any(verdict.may_undo_deployment for verdict in finding.own_verdicts.values()):
            return any(not origin.is_guess for origin in edits)
        return bool(edits)

    def deployed(self, finding: Finding) -> list[Trace]:
        """The differences that may undo a deployment from outside."""
        found = [trace for trace, verdict in finding.own_verdicts.items() if verdict.may_undo_deployment]
        undecided = self._verdicts(finding) if found else {}
        return [trace for trace in found if trace in undecided or finding.own_verdicts[trace].reason is Reason.DEPLOYED]

    def may_return(self, finding: Finding) -> bool:
        """Whether an apply may not end the change. A real edit beside it still has to be applied."""
        verdicts = self._verdicts(finding)
        return (
            bool(verdicts) and len(verdicts) == len(finding.own_verdicts) and all(map(_may_return, verdicts.values()))
        )

    def arranged(self, finding: Finding, options: list[Option]) -> list[Option]:
        """The options, with the likeliest to last in front. Each says how to tell whether it is the right one."""
        verdicts = self._verdicts(finding)
        if not verdicts:
            return options
        if self._is_best_ignored(finding, verdicts):
            options = sorted(options, key=lambda option: _kind(option) is not Kind.IGNORE)
        checks = self._checks(finding, verdicts)
        arranged = []
        for option in options:
            if _kind(option) in (Kind.PIN, Kind.IGNORE, Kind.ACCEPT):
                fitted = self._retitled(finding, self._narrowed(finding, verdicts, option))
                arranged.append(fitted._replace(steps=(*checks, *option.steps)))
            else:
                arranged.append(option)
        return arranged

    def _is_best_ignored(self, finding: Finding, verdicts: dict[Trace, Verdict]) -> bool:
        """To write the old value does not last if another writer changes it, or if the object has none."""
        for trace, verdict in verdicts.items():
            suspects = set(verdict.suspects)
            if verdict.known and verdict.known.is_best_ignored:
                return True
            if suspects & {Suspect.RIVAL, Suspect.AUTOSCALER, Suspect.PIPELINE, Suspect.IMPORT}:
                return True
            if Suspect.NOT_READ_BACK in suspects:
                return True
            if Suspect.API_VALUE in suspects and finding.change.action is Action.UPDATE:
                before = trace.difference.before
                return is_map_key(trace.path) or isinstance(before, dict) or not is_exact(before)
        return False

    def _narrowed(self, finding: Finding, verdicts: dict[Trace, Verdict], option: Option) -> Option:
        """An update ignores only what returns, so that a real edit beside it is still applied."""
        paths = [trace.path for trace, verdict in verdicts.items() if _may_return(verdict)]
        if _kind(option) is not Kind.IGNORE or finding.change.action is not Action.UPDATE:
            return option
        marks = tuple(mark for mark in option.marks if any(overlap(mark.path, path) for path in paths))
        if not marks or len(marks) == len(option.marks) or len(verdicts) < len(finding.own_verdicts):
            return option
        return Option(f"Ignore changes to {listing([path_text(mark.path) for mark in marks])}", marks)

    def _retitled(self, finding: Finding, option: Option) -> Option:
        """To pin what the object lacks is to remove it. To ignore a version stops deployments through Terraform."""
        if _kind(option) is Kind.IGNORE and Suspect.PIPELINE in finding.verdict.suspects:
            names = listing([path_text(mark.path) for mark in option.marks])
            return option._replace(title=f"If a pipeline deploys the code, ignore changes to {names}")
        if _kind(option) is not Kind.PIN or not all(is_empty(each.difference.before) for each in finding.own_verdicts):
            return option
        names = listing([path_text(mark.path) for mark in option.marks])
        return option._replace(title=f"Remove {names}, which the object does not have")

    def _checks(self, finding: Finding, verdicts: dict[Trace, Verdict]) -> list[str]:
        """For the difference that the explanation is about: what tells its suspects apart."""
        suspects, known = finding.verdict.suspects, finding.verdict.known
        trace = next((at for at, each in verdicts.items() if (each.suspects, each.known) == (suspects, known)), None)
        if trace is None or (not finding.verdict.suspects and (known is None or known.title)):
            return []
        name = path_text(trace.path)
        if Suspect.PIPELINE in suspects:
            return [
                "If Terraform deploys the code, just apply.",
                "If a pipeline does, this apply undoes its deployment.",
            ]
        found = [*(known.steps if known else ()), self._edit_check(finding, trace)]
        is_unread = Suspect.NOT_READ_BACK in suspects
        if is_unread and trace.difference.forces and is_empty(trace.difference.before):
            found.insert(0, "If the object was imported with this value, only the state lacks it. Then ignore it.")
        if Suspect.RIVAL in suspects:
            rivals = listing(rivals_for(finding.address.type, trace.path))
            found.append(f"Look for {rivals} in all your code. The apply removes what such a resource has added.")
        elif Suspect.AUTOSCALER in suspects:
            found.append(f"If an autoscaler sets {name}, the apply undoes its work.")
        elif Suspect.NEW_DEFAULT in suspects:
            found.append(f"If nothing sets {name}, look for a provider upgrade: git log -p .terraform.lock.hcl")
        elif is_unread and finding.change.action is Action.UPDATE and not self.may_return(finding):
            found.append(f"If the plan after the apply shows {name} again, add it to ignore_changes.")
        elif Suspect.OUTSIDE in suspects and not self._engine.legacy:
            found.append(f"To see a change made outside, run: {self._engine.command} plan -refresh-only")
        return found

    def _edit_check(self, finding: Finding, trace: Trace) -> str:
        is_update = finding.change.action is Action.UPDATE
        if is_update and self.may_return(finding):
            verb = "removed" if is_empty(trace.difference.after) else "set"
            return f"If you {verb} it on purpose, just apply. If not, the change may return after each apply."
        return f"To look for an edit, run: git diff HEAD; git log -p -G {shlex.quote(self._to_search(finding, trace))}"

    def _to_search(self, finding: Finding, trace: Trace) -> str:
        """A text that only one side has, wherever it is written. Else the name of the argument."""
        sides = trace.difference.before, trace.difference.after
        old, new = ([leaf for _, leaf in leaves(side) if isinstance(leaf, str)] for side in sides)
        if not any(self._secrets.hides(finding.change, trace.path, side) for side in sides):
            for text in (*old, *new):
                if (text in old) != (text in new) and _SEARCHABLE.fullmatch(text) and not is_masked(text):
                    return text
        return next(step for step in reversed(trace.path) if isinstance(step, str))
