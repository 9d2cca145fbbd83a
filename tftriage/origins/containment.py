"""A search for origins that meets a bug leaves out the changes that meet it, and serves the others."""

from collections.abc import Callable, Collection
from functools import partial

from tftriage.causes.explanation import Explanation
from tftriage.common.bugs import Bug, contained
from tftriage.model.address import Address
from tftriage.origins.search_result import SearchResult

_MOST_TRIES = 32  # each is a search of its own. What is still under suspicion after them is not explained

SearchFor = Callable[[Collection[Address]], SearchResult]


def _meeting_bugs(search: SearchFor, addresses: list[Address], bug: Bug) -> dict[Address, Bug]:
    """Halves the changes until each bug is down to one of them."""
    found: dict[Address, Bug] = {}
    pending, tries = [(addresses, bug)], 0
    while pending:
        suspects, bug = pending.pop()
        if len(suspects) == 1 or tries >= _MOST_TRIES:
            found |= dict.fromkeys(suspects, bug)
            continue
        middle = len(suspects) // 2
        for half in (suspects[:middle], suspects[middle:]):
            tries += 1
            if isinstance(result := contained(search, set(half)), Bug):
                pending.append((half, result))
    return found


def search_past_bugs(explanation: Explanation, search: SearchFor) -> SearchResult:
    """`search` looks for the origins of the changes that it is given."""
    for_the_explained = partial(_for_the_explained, explanation, search)
    found = contained(for_the_explained)
    if isinstance(found, Bug):
        explanation.leave_unexplained(_meeting_bugs(search, list(explanation.findings), found))
        found = contained(for_the_explained)
    if isinstance(found, Bug):  # it is no single change's
        explanation.leave_unexplained(dict.fromkeys(explanation.findings, found))
        return SearchResult()
    return found


def _for_the_explained(explanation: Explanation, search: SearchFor) -> SearchResult:
    return search(explanation.findings.keys() - explanation.bugs.keys())
