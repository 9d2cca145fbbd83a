"""How providers spell their names and values."""

import re
from functools import cache

import msgspec

from tftriage.providers.tables import read_table
from tftriage.values.plain import Plain, leaves


class _Forms(msgspec.Struct, forbid_unknown_fields=True):
    words: str
    old: str
    new: str
    differing: str | None = None

    def fit(self, old: str, new: str) -> bool:
        if not (re.fullmatch(self.old, old) and re.fullmatch(self.new, new)):
            return False
        return self.differing is None or re.sub(self.differing, "", old) == re.sub(self.differing, "", new)


class _PatternsFile(msgspec.Struct, forbid_unknown_fields=True):
    """`patterns.toml` says what each entry means."""

    upgraded_by_service: str
    cloud_id: str
    mask: str
    default_word: str
    public_identifiers: list[str]
    generic_words: frozenset[str]
    identifying: frozenset[str]
    places: frozenset[str]
    forms: list[_Forms]


@cache
def _table() -> _PatternsFile:
    return read_table("patterns.toml", _PatternsFile)


@cache
def _public_identifier() -> re.Pattern[str]:
    return re.compile("|".join(_table().public_identifiers))


def is_upgraded_by_service(attribute: str) -> bool:
    return re.fullmatch(_table().upgraded_by_service, attribute) is not None


def is_cloud_id(text: str) -> bool:
    return re.fullmatch(_table().cloud_id, text) is not None


def is_masked(text: str) -> bool:
    """Whether a person or a log has written over a part of the text."""
    return re.search(_table().mask, text) is not None


def holds_mask(value: Plain) -> bool:
    return any(isinstance(leaf, str) and is_masked(leaf) for _, leaf in leaves(value))


def is_placeholder(text: str) -> bool:
    """Whether all of the text has been written over."""
    return is_masked(text) and not re.search(r"\w", re.sub(_table().mask, "", text))


def looks_like_default(value: object) -> bool:
    return isinstance(value, str) and re.fullmatch(_table().default_word, value) is not None


def is_public_identifier(text: str) -> bool:
    return _public_identifier().fullmatch(text) is not None


def is_generic_word(word: str) -> bool:
    return word in _table().generic_words


def is_identifying(attribute: str) -> bool:
    return attribute in _table().identifying


def is_place(attribute: str) -> bool:
    return attribute in _table().places


def two_forms(old: str, new: str) -> str | None:
    """The words for them, if an API is known to take the two texts alike."""
    return next((forms.words for forms in _table().forms if forms.fit(old, new)), None)
