"""From single links to roots and chains. Every walk is a loop, so depth and cycles do no harm."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from tftriage.causes.evaluation.trail import Source, Trail, Via
from tftriage.causes.finding import Driver, Finding
from tftriage.causes.rootset import NO_ROOTS, RootSet, Unions, only
from tftriage.model.address import Address
from tftriage.model.change import Action
from tftriage.providers.catalogue import Catalogue
from tftriage.values.path import covers, overlap
from tftriage.values.plain import UNKNOWN, holds, lookup

Link: TypeAlias = Finding | Driver | Trail


class Resolved(NamedTuple):
    roots: RootSet
    via: int
    nearest: Address | None = None  # the first managed instance on the way to `roots.first`


_NOTHING = Resolved(NO_ROOTS, 0)


class RootGraph:
    def __init__(self, finding_at: Callable[[Address], Finding | None], catalogue: Catalogue) -> None:
        self._finding_at, self._catalogue = finding_at, catalogue
        self._resolved: dict[Link, Resolved] = {}
        self._alone: dict[Address, RootSet] = {}
        self._unions = Unions()

    def behind(self, link: Link) -> Sequence[Link]:
        if isinstance(link, Source):
            return self._behind_attribute(link)
        if isinstance(link, Trail):
            return link.parts
        if isinstance(link, Driver):
            return [link.trail] if link.trail else []
        return [link.trigger, *link.decisive] if link.trigger else link.decisive

    def _behind_attribute(self, source: Source) -> Sequence[Link]:
        """An argument changes for its own reasons. A computed attribute changes because its instance does."""
        finding = self._finding_at(source.address)
        if finding is None:
            return []
        path = source.path
        if not path or not finding.drivers:
            return [finding]
        if around := [driver for driver in finding.drivers if covers(driver.path, path)]:
            return around
        if copied := self._catalogue.of(source.address.type).copies.get(str(path[0])):
            return [finding, *(driver for driver in finding.drivers if driver.path[0] == copied)]
        inside = [driver for driver in finding.drivers if overlap(driver.path, path)]
        is_computed = finding.change.action is Action.REPLACE and holds(lookup(finding.change.after, path), UNKNOWN)
        return [*inside, finding] if is_computed or not inside else inside

    def resolve(self, start: Link) -> Resolved:
        resolved = self._resolved
        pending: list[tuple[Link, Sequence[Link] | None]] = [(start, None)]
        while pending:
            link, parts = pending.pop()
            if parts is not None:
                resolved[link] = self._combine(link, [resolved[part] for part in parts])
            elif link not in resolved:
                resolved[link] = _NOTHING  # what a cycle finds
                parts = self.behind(link)
                pending.append((link, parts))
                pending += [(part, None) for part in parts if part not in resolved]
        return resolved[start]

    def _combine(self, link: Link, parts: list[Resolved]) -> Resolved:
        own, via = None, 0
        if isinstance(link, Trail):
            via = link.flags
        elif isinstance(link, Driver):
            own = link.owner if link.own else None
            via = Via.INFERRED if link.doubt and link.trail else 0
        else:
            own = link.address if link.is_root else None
        # Upstream parts come first, so that `first` is the far end of a chain.
        if isinstance(link, Finding):
            parts.sort(key=lambda part: not part.via & Via.SOURCE)
        sets = [part.roots for part in parts]
        for part in parts:
            via |= part.via
        if own:
            sets.append(self._alone.get(own) or self._alone.setdefault(own, only(own)))
        if isinstance(link, Source) and link.address.mode == "managed":
            nearest: Address | None = link.address
        else:
            nearest = next((part.nearest for part in parts if part.nearest), None)
        return Resolved(sets[0] if len(sets) == 1 else self._unions.of(list(dict.fromkeys(sets))), via, nearest)

    def walk(self, finding: Finding, root: Address | None = None) -> Iterator[Link]:
        """The links from a finding back to one of its roots."""
        root = root if root and root != finding.address and root in finding.roots else finding.roots.first
        seen: set[Link] = set()
        link: Link | None = finding
        while link is not None:
            yield link
            seen.add(link)
            link = self._next(link, root, seen)

    def _next(self, link: Link, root: Address | None, seen: set[Link]) -> Link | None:
        parts = (part for part in self.behind(link) if part not in seen)
        if isinstance(link, Trail):
            return next((part for part in parts if self._leads_to(part, root)), None)
        if root == (link.owner if isinstance(link, Driver) else link.address):
            return next((part for part in parts if isinstance(part, Driver) and part.own), None)
        options = [part for part in parts if self._leads_to(part, root)]
        return min(options, key=lambda part: not self.resolve(part).via & Via.SOURCE, default=None)

    def _leads_to(self, link: Link, root: Address | None) -> bool:
        roots, via, _ = self.resolve(link)
        return root in roots if root else bool(via & Via.SOURCE) or not isinstance(link, Trail)

    def parent(self, finding: Finding, root: Address) -> Address | None:
        """The managed instance that it follows directly, on the way to that root."""
        if root == finding.roots.first:
            return finding.follows
        on_the_way = (link.address for link in self.walk(finding, root) if isinstance(link, Source))
        return next((address for address in on_the_way if address.mode == "managed"), None)
