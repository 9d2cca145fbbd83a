"""What an edit of shared files does in another environment."""

import msgspec


class Effect(msgspec.Struct, frozen=True):
    """How its next plan with the edit differs from the one without. It has only counts, so it can hold no secret."""

    environment: str
    destroys: int = 0  # objects that it would otherwise keep
    disturbs: int = 0  # other objects that change only with the edit, or that get other values by it
    saves: int = 0
    still_destroys: int = 0  # objects like those that the edit saves in the plan's own environment
    is_sure: bool = True  # its state shows this. Otherwise the counts are the worst that may come
    is_evaluated: bool = True
    lacks_objects: bool = False  # the edit reaches it, but neither its state nor all its old code is here

    @property
    def may_harm(self) -> bool:
        """What cannot be told counts as harm."""
        return bool(self.destroys or self.disturbs) or not self.is_evaluated

    def is_worse_than(self, other: "Effect | None") -> bool:
        """`other` is the harm of a part of the same edit, if that does any."""
        if other is None or not self.is_evaluated:
            return self.may_harm
        return self.destroys > other.destroys or self.disturbs > other.disturbs
