"""What a mark costs, as a code with its subjects. `reports/cautions.py` has the words."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import TypeAlias, TypeVar

import msgspec
from msgspec.structs import replace

from tftriage.marks.mark import Kind
from tftriage.model.address import Address

_Named = TypeVar("_Named")

_MOST_NAMES = 20


class CautionCode(StrEnum):
    """The JSON report gives these, so none may be renamed."""

    BEING_CREATED = auto()
    LEAVING = auto()
    TAINT_STAYS = auto()
    REPLACE_FLAG_STAYS = auto()
    TRIGGER_STAYS = auto()
    ATTRIBUTE_UNCHANGED = auto()
    LEAVES_UNIT = auto()
    REFERS_TO_DESTROYED = auto()
    HIDES_INDEX_SHIFT = auto()
    STILL_REPLACED = auto()
    OVERRIDES_MODULE = auto()
    REACHES_CALLERS = auto()
    REACHES_INSTANCES = auto()
    IN_MODULE = auto()
    LOSES_DATA = auto()
    LOSES_OTHER_DATA = auto()
    MAY_LOSE_DATA = auto()
    PREVENT_DESTROY = auto()
    UNMANAGED = auto()
    CREATED_AGAIN = auto()
    LEAVES_DEPOSED = auto()
    NOTHING_TO_HOLD = auto()
    ONLY_POSTPONES = auto()
    HELD_USES_DESTROYED = auto()
    DEPENDENCIES_UNKNOWN = auto()
    UNKNOWN_MAP = auto()
    IGNORES_MORE = auto()
    SENT_TWICE = auto()
    HIDES_EDIT = auto()
    HIDES_RECURRING_EDIT = auto()
    IGNORES_LATER_EDITS = auto()
    INDEX_INTO_SET = auto()
    MAY_INDEX_INTO_SET = auto()
    ELEMENT_MISSING = auto()
    INDEX_NOT_NEEDED = auto()
    INDEX_DOES_NOT_WRAP = auto()
    NOT_TAINTED = auto()
    MAY_BE_UNHEALTHY = auto()
    TAINT_HID_REASON = auto()
    TAINT_MAY_HIDE_REASON = auto()
    REPLACED_AT_TARGET = auto()
    CREATED_FIRST_AT_TARGET = auto()
    DESTROYED_AT_TARGET = auto()
    DATA_LOST_AT_TARGET = auto()
    RENAME_INFERRED = auto()
    MUST_MOVE_TOO = auto()
    HALF_OF_MOVED_VALUE = auto()
    BECOMES_LITERAL = auto()
    REVERTS_CHANGE = auto()
    OTHER_CHANGE_STAYS = auto()
    ADOPTS_DRIFT = auto()
    NOT_IMPORTABLE = auto()
    IMPORT_ID_GUESSED = auto()
    OLD_ADDRESS_DESTROYED = auto()
    IMPORT_IS_PARTIAL = auto()
    NEWER_OBJECT_DESTROYED = auto()
    NEWER_OBJECT_LEFT = auto()
    REINSTATED_DOES_NOT_FIT = auto()
    OTHER_ORIGIN_STAYS = auto()
    NEEDS_INIT = auto()
    OLD_TEXT_GUESSED = auto()
    PARTLY_APPLIED = auto()
    CLEARING_LASTS = auto()
    CLEARING_UNDONE = auto()
    CLEARING_MAY_LAST = auto()
    ALREADY_STORED = auto()
    REFRESH_UNDOES = auto()
    STATE_IS_UNTRUE = auto()
    SHARED_FILE = auto()
    LEAVES_EXPOSED = auto()
    MAY_LEAVE_EXPOSED = auto()
    MOVED_TO_ROOT = auto()
    MOVES_FIT_ONE_STATE = auto()
    LISTS_MUST_MATCH = auto()
    LEAVES_LOOKUP = auto()
    LOSES_ORDER = auto()
    DISTURBS = auto()
    PLAN_ERRORED = auto()
    UNCERTAIN = auto()
    APPLY_FAILS = auto()
    STILL_USED = auto()
    DESTROYS_NEEDED_DEPOSED = auto()
    INTERRUPTS = auto()
    LIFTS_PROTECTION = auto()


class Caution(msgspec.Struct, frozen=True):
    """One thing to know before making a mark. It has only the subjects that its code speaks of."""

    code: CautionCode
    address: Address | None = None
    attribute: str = ""
    place: str = ""  # a file, or FILE:LINE
    kind: Kind | None = None
    version: int | None = None  # a provider's major version
    names: tuple[str, ...] = ()  # the first of the other things that it is about
    count: int = 0  # how many of those there are

    def naming(self, others: Sequence[_Named], name: Callable[[_Named], str] = str) -> "Caution":
        return replace(self, names=tuple(map(name, others[:_MOST_NAMES])), count=len(others))


CautionWording: TypeAlias = Callable[[Caution], str]
