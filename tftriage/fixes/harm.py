"""Whether letting a change happen is known to cost nothing."""

from tftriage.causes.finding import Finding, Reason
from tftriage.model.address import Address
from tftriage.origins.origin import Origin, OriginKind
from tftriage.origins.origins import Origins
from tftriage.values.trail import Via


class Harm:
    """Judges a root by all that goes with it: its followers, and whatever else its origins bring about."""

    def __init__(self, origins: Origins) -> None:
        self._origins, self._explanation = origins, origins.explanation
        self._worst_of_origin: dict[Origin, Finding | None] = {}
        self._followers: dict[Address, list[Finding]] = {}

    def _is_harmful(self, finding: Finding) -> bool:
        """What is destroyed only because a lookup waits is a side effect, however cheap it is."""
        change = finding.change
        if not change.destroys:
            return False
        return Via.DEPENDS_ON in finding.via or not self._explanation.facts.is_harmless(
            change.address.type, change.before
        )

    def destroyed_with(self, root: Finding) -> list[Finding]:
        if root.address not in self._followers:
            members = self._explanation.groups.reached_by({root.address})
            self._followers[root.address] = [each for each in members if each.change.destroys]
        return self._followers[root.address]

    def is_lookup(self, root: Finding) -> bool:
        """Whether nobody asked for it: a data source, such as the latest image, has moved."""
        origins = self._origins.leading(root)
        return root.verdict.reason is Reason.READS_DATA or any(each.kind is OriginKind.DATA for each in origins)

    def is_harmless(self, root: Finding) -> bool:
        destroyed = self.destroyed_with(root)
        if self._is_harmful(root) or any(map(self._is_harmful, destroyed)) or (destroyed and self.is_lookup(root)):
            return False
        for origin in self._origins.leading(root):
            if origin not in self._worst_of_origin:
                self._worst_of_origin[origin] = next(filter(self._is_harmful, self._origins.reached[origin]), None)
            if self._worst_of_origin[origin]:
                return False
        return True
