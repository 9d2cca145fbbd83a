"""The workspace that a saved plan was made in. `show -json` leaves it out, so it is read from the plan's protobuf."""

from collections.abc import Iterator

# The fields that lead to it: the plan's backend, and that backend's workspace.
_FIELDS = (13, 3)
_VARINT, _WITH_LENGTH = 0, 2


def _varint(data: memoryview, position: int) -> tuple[int, int]:
    """The number, and where it ends."""
    number = 0
    for shift in range(0, 70, 7):
        byte = data[position]
        position += 1
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return number, position


def _fields(message: memoryview) -> Iterator[tuple[int, memoryview]]:
    """The strings and messages in a message, by number. It stops at a kind of field that plans do not have."""
    position = 0
    while position < len(message):
        tag, position = _varint(message, position)
        field_number, wire_type = divmod(tag, 8)
        if wire_type == _VARINT:
            _, position = _varint(message, position)
        elif wire_type == _WITH_LENGTH:
            length, position = _varint(message, position)
            yield field_number, message[position : position + length]
            position += length
        else:
            return


def saved_workspace(plan: bytes) -> str:
    """The workspace's name, or an empty string if it cannot be told."""
    part = memoryview(plan)
    try:
        for wanted in _FIELDS:
            part = next(content for number, content in _fields(part) if number == wanted)
        return bytes(part).decode()
    except (IndexError, StopIteration, UnicodeDecodeError):
        return ""
