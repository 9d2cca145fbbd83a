"""The origins of every change of a plan."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property

from tftriage.causes.caps import Cap
from tftriage.causes.explanation import Explanation
from tftriage.causes.finding import Finding, Reason, Trace
from tftriage.causes.grounds import Confidence
from tftriage.causes.roots import Link
from tftriage.common.bugs import Bug, contained
from tftriage.model.address import Address
from tftriage.origins.containment import search_past_bugs
from tftriage.origins.guesses import MOST_GUESSES
from tftriage.origins.leftovers import BlamesAt, LeftoverOrigins
from tftriage.origins.origin import Blame, Origin
from tftriage.origins.search import OriginSearch
from tftriage.origins.unit_outputs import Suppliers

_AFTER_AN_EDIT = {Reason.OTHER_VALUE: Reason.NEW_VALUE, Reason.ONLY_OBJECT_HAS_IT: Reason.NO_LONGER_SET}


class Origins:
    """What is behind each change: its own origins, and those of what it follows."""

    def __init__(
        self, explanation: Explanation, since: str | None, suppliers: Suppliers, step: Callable[[], None]
    ) -> None:
        """`step` is called between revisions, and may cancel."""
        self.explanation = explanation
        found = search_past_bugs(
            explanation, lambda wanted: OriginSearch(explanation, since, suppliers, step).run(wanted)
        )
        self.mistakes, self.history = found.mistakes, found.history
        of_causes = {finding.verdict.grounds.cap for finding in explanation.findings.values()}
        self.caps = [cap for cap in Cap if cap in found.caps or cap in of_causes]  # those that the plan has reached
        self.behind = found.behind  # the roots that would undo later commits, each with the branch that has those
        self.applied = cache(found.applied)
        self.repeating = cache(self._repeating)  # each of the N changes that an edit reaches asks, about all N
        self.undecided = found.undecided  # the origins that rest on a guess at the variable files
        blamed = {symptom: blames for symptom, blames in found.of_symptoms.items() if blames}
        self._direct: dict[Link, tuple[Blame, ...]] = {each.link: tuple(blames) for each, blames in blamed.items()}
        self._blamed_roots = {symptom.finding.address for symptom in blamed}
        self._of_findings = found.of_findings
        self._gathered: dict[Link, tuple[Blame, ...]] = {}
        self._runners_up = {blame.origin for each in self._direct.values() for blame in each if blame.origin.is_guess}
        self._runners_up -= {each[0].origin for each in self._direct.values()}
        self._values: dict[Origin, list[tuple[Finding, Trace]]] = {}
        for symptom, blames in found.of_symptoms.items():
            for blame in blames:
                if symptom.trace:
                    self._values.setdefault(blame.origin, []).append((symptom.finding, symptom.trace))
        self.restored: set[Finding] = set()  # the creates that history shows to make a destroyed object again
        self._add_leftovers(found.missing, lambda earlier: Origins(earlier, since, suppliers, step)._at)

    def _at(self, address: Address) -> list[Blame]:
        finding = self.explanation.findings.get(address)
        return [each for each in self.of(finding) if each.origin not in self._runners_up] if finding else []

    def _add_leftovers(self, missing: set[Finding], search: Callable[[Explanation], BlamesAt]) -> None:
        """What a failed apply has left belongs to the edit that began it. A bug here costs only that link."""
        if not self.explanation.config.has_source:
            return
        known = [blame.origin for blames in self._direct.values() for blame in blames]
        leftovers = LeftoverOrigins(self.explanation, known, self._at, search)
        found = contained(lambda: dict(leftovers.blames(missing)))
        if isinstance(found, Bug) or not found:
            return
        self._direct |= {finding.traced: tuple(blames) for finding, blames in found.items()}
        self._blamed_roots.update(finding.address for finding in found)
        self._gathered.clear()
        self.restored = missing.intersection(found)

    def of_difference(self, trace: Trace) -> tuple[Blame, ...]:
        return self._direct.get(trace, ())

    def reason(self, reason: Reason, traces: Iterable[Trace]) -> Reason:
        """A rule's reason for some differences, with what their origins add. A plan shows no earlier configuration."""
        if reason not in _AFTER_AN_EDIT:
            return reason
        if any(not blame.origin.is_guess for trace in traces for blame in self.of_difference(trace)):
            return _AFTER_AN_EDIT[reason]
        return Reason.NO_EDIT_FOUND if reason is Reason.OTHER_VALUE and self.history.searched else reason

    def own(self, finding: Finding) -> list[Origin]:
        """Those behind the change's own reasons, as against what it follows."""
        links: list[Link] = [finding.traced, *finding.deciding]
        blames = [blame for link in links for blame in self._direct.get(link, ())]
        return list(dict.fromkeys(blame.origin for blame in blames))

    def letting_through(self, finding: Finding) -> list[Origin]:
        """The edits that change no value of it, but let a change upstream reach it."""
        return [blame.origin for blame in self._of_findings.get(finding, ())]

    def values_of(self, origin: Origin) -> list[tuple[Finding, Trace]]:
        """The differences that it is blamed for directly."""
        return self._values.get(origin, [])

    def _repeating(self, origin: Origin) -> list[Origin]:
        """The edits that give a nested block the same new name, such as a table's key. They go together."""
        found: list[Origin] = []
        for finding, edited in self.values_of(origin):
            values = edited.difference.before, edited.difference.after
            if not edited.difference.forces or not all(isinstance(value, str) for value in values):
                continue
            for trace in finding.traces:
                is_in_block = any(isinstance(step, int) for step in trace.path[:-1])
                if is_in_block and (trace.difference.before, trace.difference.after) == values:
                    found += (blame.origin for blame in self.of_difference(trace)[:1] if blame.origin.edit)
        return list(dict.fromkeys(found))

    def of(self, finding: Finding) -> list[Blame]:
        """What brings its action about, best first. None is surer than the way from it to the change."""
        if finding not in self._of_findings and not self._may_be_behind(finding):
            return []
        blames = [*self._behind(finding.traced), *self._of_findings.get(finding, ())]
        if len(blames) > 1:
            blames = self._best_first(_merged(blames))
        if finding.verdict.grounds.cap or self.explanation.graph.resolve(finding.traced).grounds.next_step:
            return [blame._replace(confidence=Confidence.LIKELY) for blame in blames]
        return blames

    def _best_first(self, blames: list[Blame]) -> list[Blame]:
        guesses = [blame for blame in blames if blame.origin.is_guess]
        guesses.sort(key=lambda blame: blame.origin in self._runners_up)
        return [blame for blame in blames if not blame.origin.is_guess] + guesses[:MOST_GUESSES]

    def _may_be_behind(self, finding: Finding) -> bool:
        """Origins are found for what roots have of their own, so only a change with such a root has one."""
        roots = finding.roots
        return bool(self._blamed_roots) and (bool(roots.bulk) or not self._blamed_roots.isdisjoint(roots.extra))

    def _behind(self, start: Link) -> tuple[Blame, ...]:
        graph, gathered = self.explanation.graph, self._gathered
        pending: list[tuple[Link, Sequence[Link] | None]] = [(start, None)]
        while pending:
            link, behind = pending.pop()
            if behind is not None:
                parts = [each for part in behind if (each := gathered[part])]
                if own := self._direct.get(link):
                    parts.insert(0, own)
                gathered[link] = parts[0] if len(parts) == 1 else tuple(_merged(b for each in parts for b in each))
            elif link not in gathered:
                gathered[link], behind = (), graph.well_behind(link)
                pending.append((link, behind))
                pending += [(part, None) for part in behind]
        return gathered[start]

    def leading(self, finding: Finding) -> list[Origin]:
        """Its origins, without the guesses that are nowhere the best."""
        return [blame.origin for blame in self.of(finding) if blame.origin not in self._runners_up]

    @cached_property
    def reached(self) -> dict[Origin, list[Finding]]:
        """The changes that each leading origin brings about."""
        found: dict[Origin, list[Finding]] = {}
        for finding in self.explanation.findings.values():
            for origin in self.leading(finding):
                found.setdefault(origin, []).append(finding)
        return found


def _merged(blames: Iterable[Blame]) -> list[Blame]:
    """Each origin once, as sure as its surest way."""
    found: dict[Origin, Blame] = {}
    for blame in blames:
        if blame.origin not in found or blame.confidence is Confidence.CERTAIN:
            found[blame.origin] = blame
    return list(found.values())
