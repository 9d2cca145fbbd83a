"""Functions on strings and paths."""

import posixpath
from collections.abc import Sequence

from tftriage.evaluation.functions.signature import Function, Needs, Parameter, check_length, scalar, string_list, whole
from tftriage.values.conversion import as_string
from tftriage.values.numbers import Number
from tftriage.values.types import BOOL, NUMBER, STRING, list_of
from tftriage.values.value import Elements, Invalid, NotComputed, Unknown, Value, undecided

# Unicode's White_Space. Python's own idea of it takes in four control characters more.
_SPACE = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))


def graphemes(text: str) -> Sequence[str]:
    """The characters as a reader sees them, which is how the engine counts."""
    if text.isascii() and "\r\n" not in text:
        return text
    import regex

    # The engine's Unicode tables are older than the rule that joins Indic consonants.
    return [cluster for run in regex.split(r"(?=\p{InCB=Consonant})", text) for cluster in regex.findall(r"\X", run)]


def _upper_letter(letter: str) -> str:
    """The engine maps one code point to one, so `ß` stays as it is."""
    return next((mapped for mapped in (letter.upper(), letter.title()) if len(mapped) == 1), letter)


def _upper(text: str) -> str:
    return text.upper() if text.isascii() else "".join(map(_upper_letter, text))


def _lower(text: str) -> str:
    return text.lower() if text.isascii() else "".join(letter.lower()[0] for letter in text)


def _separates_words(letter: str) -> bool:
    if letter.isascii():
        return not (letter.isalnum() or letter == "_")
    return letter in _SPACE


def _title(text: str) -> str:
    letters = []
    for before, letter in zip(" " + text, text, strict=False):
        letters.append(letter.title() if _separates_words(before) and len(letter.title()) == 1 else letter)
    return "".join(letters)


def _substr(text: str, offset: Number, length: Number) -> str:
    rest = graphemes(text)[whole(offset) :]
    takes_all = whole(length) < 0 or (length == 0 and offset < 0)  # the second is a quirk of the engine
    return "".join(rest if takes_all else rest[: whole(length)])


def _split(separator: str, text: str) -> Elements:
    return string_list(text.split(separator) if separator else list(text))


def _join(separator: str, *lists: list[str]) -> str:
    texts = [text for each in lists for text in each]
    if not lists or None in texts:
        raise Invalid
    check_length(sum(map(len, texts)) + len(separator) * len(texts))
    return separator.join(texts)


def _indent(width: Number, text: str) -> str:
    if whole(width) < 0:
        raise Invalid
    check_length(whole(width) * (text.count("\n") + 1))
    return text.replace("\n", "\n" + " " * whole(width))


def _startswith(text: Value, prefix: Value) -> Value:
    wanted = as_string(prefix)
    if not isinstance(text.data, Unknown):
        return Value(as_string(text).startswith(wanted))
    if len(text.data.prefix.encode()) >= len(wanted.encode()):
        return Value(text.data.prefix.startswith(wanted))
    return undecided(Unknown(BOOL), text)


def _basename(path: str) -> str:
    return posixpath.basename(path.rstrip("/")) or path[:1] or "."


def _dirname(path: str) -> str:
    return posixpath.normpath(posixpath.dirname(path)).replace("//", "/")


def _pathexpand(path: str) -> str:
    if path.startswith("~"):
        raise NotComputed  # the home folder is that of whoever made the plan
    return path


FUNCTIONS = {
    "basename": scalar(_basename, STRING),
    "chomp": scalar(lambda text: text.rstrip("\r\n"), STRING),
    "dirname": scalar(_dirname, STRING),
    "endswith": scalar(str.endswith, STRING, STRING, returns=BOOL),
    "indent": scalar(_indent, NUMBER, STRING),
    "join": scalar(_join, STRING, rest=list_of(STRING)),
    "lower": scalar(_lower, STRING),
    "pathexpand": scalar(_pathexpand, STRING),
    "split": scalar(_split, STRING, STRING, returns=list_of(STRING)),
    "startswith": Function(_startswith, (Parameter(STRING, Needs.NOTHING), Parameter(STRING)), returns=BOOL),
    "strcontains": scalar(lambda text, part: part in text, STRING, STRING, returns=BOOL, not_null=False),
    "strrev": scalar(lambda text: "".join(reversed(graphemes(text))), STRING),
    "substr": scalar(_substr, STRING, NUMBER, NUMBER),
    "title": scalar(_title, STRING),
    "trim": scalar(str.strip, STRING, STRING),
    "trimprefix": scalar(str.removeprefix, STRING, STRING),
    "trimspace": scalar(lambda text: text.strip(_SPACE), STRING),
    "trimsuffix": scalar(str.removesuffix, STRING, STRING),
    "upper": scalar(_upper, STRING),
}
