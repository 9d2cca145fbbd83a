"""What a person at the app may do."""

from enum import IntEnum


class Role(IntEnum):
    VIEWER = 0  # may look
    GUEST = 1  # may also write to the journal
    HOST = 2  # may also reveal secrets, start programs and write files
