"""Search words and filters. Values are not searched, so a search cannot be used to guess a secret."""

from collections import Counter
from functools import cached_property

from tftriage.model.address import call_names
from tftriage.model.change import Change
from tftriage.reports.tree import Node, unchanged_in
from tftriage.triage.unit import Unit
from tftriage.tui.rows import Row

_FILTERS = ("action:", "cause:", "module:", "is:")
_UNREVIEWED = "is:unreviewed"
_MOST_MODULES = 20


class _Entries:
    """Parallel lists, since a keystroke scans them whole."""

    def __init__(self, changes: list[tuple[Unit, Change]]) -> None:
        self.rows = [Row(Node(unit, change)) for unit, change in changes]
        self.texts: list[str] = []
        self.tags: list[str] = []
        for unit, change in changes:
            finding, calls = unit.findings.get(change.address), call_names(change.address.module)
            words = f"{unit.name} {change.address} {change.action}"
            tags = f" action:{change.action} module:{'.'.join(calls) or 'root'}"
            if finding:
                words += f" {finding.cause} {' '.join(str(driver.path[0]) for driver in finding.decisive)}"
                tags += (
                    f" cause:{finding.cause}{' is:data-loss' * finding.loses_data}{' is:recurring' * finding.recurring}"
                )
            self.texts.append(words.lower())
            self.tags.append(tags.lower())
        self.tag_counts = Counter(self.tags)

    def matching(self, terms: list[str]) -> list[Row]:
        found: range | list[int] = range(len(self.rows))
        for word in (term for term in terms if not term.startswith(_FILTERS)):
            texts = self.texts
            found = [n for n in found if word in texts[n]]
        # Several values of one filter are alternatives. Each `is:` must hold.
        groups = [[f" {term}" for term in terms if term.startswith(kind)] for kind in _FILTERS[:-1]]
        groups += [[f" {term}"] for term in terms if term.startswith("is:") and term != _UNREVIEWED]
        for options in filter(None, groups):
            fitting = {tags for tags in self.tag_counts if any(option in tags for option in options)}
            found = [n for n in found if self.tags[n] in fitting]
        rows = [self.rows[n] for n in found]
        if _UNREVIEWED in terms:
            return [row for row in rows if (finding := row.node.finding) and not row.node.unit.is_reviewed(finding)]
        return rows


class Search:
    def __init__(self, units: list[Unit]) -> None:
        self._units = units

    @cached_property
    def _changing(self) -> _Entries:
        findings = [(unit, finding) for unit in self._units for finding in unit.findings.values()]
        findings.sort(key=lambda pair: (not pair[1].loses_data, not pair[1].change.destroys))
        return _Entries([(unit, finding.change) for unit, finding in findings])

    @cached_property
    def _unchanged(self) -> _Entries:
        return _Entries([(unit, change) for unit in self._units for change in unchanged_in(unit)])

    def matching(self, query: str, *, with_unchanged: bool) -> list[Row]:
        terms = query.lower().split()
        return self._changing.matching(terms) + (self._unchanged.matching(terms) if with_unchanged else [])

    def prepare(self) -> None:
        """Build the index ahead of the first letter."""
        self.matching("", with_unchanged=False)

    def filters(self) -> list[tuple[str, int]]:
        """Those that match anything, with how much."""
        counts: Counter[str] = Counter()
        for tags, count in self._changing.tag_counts.items():
            counts.update(dict.fromkeys(tags.split(), count))
        counts[_UNREVIEWED] = len(self._changing.matching([_UNREVIEWED]))
        kinds = ("is:", *_FILTERS[:-1])
        return [
            pair
            for kind in kinds
            for pair in [p for p in counts.most_common() if p[0].startswith(kind)][:_MOST_MODULES]
        ]
