"""One value in two spellings."""

import base64
import hashlib
import json
import re
from collections.abc import Callable

from tftriage.values.plain import (
    CONCEALED_NEW,
    ELIDED,
    UNKNOWN,
    Blank,
    Plain,
    alike,
    canonical,
    holds,
    is_empty,
    is_zero,
    scalar_text,
)

_LINK = re.compile(r"https?://|arn:|/?(projects|subscriptions|organizations|folders)/|(global|regions|zones)/")
_LONGEST_YAML = 200_000

NULL_OR_EMPTY = "null against empty"
# After these nothing can differ. Case, order and links matter to some APIs.
CERTAIN = frozenset({NULL_OR_EMPTY, "JSON form", "type"})


def _json(text: str) -> Plain:
    try:
        return json.loads(text) if text.lstrip()[:1] in ("{", "[") else None
    except (ValueError, RecursionError):
        return None


def _yaml(text: str) -> Plain:
    # Aliases can make a short document enormous.
    if ":" not in text or len(text) > _LONGEST_YAML or re.search(r"[\s\[,]\*\w", text) or text.startswith("#!"):
        return None
    import yaml

    try:
        documents = list(yaml.safe_load_all(text))
    except (yaml.YAMLError, ValueError, RecursionError):
        return None
    return documents if documents and all(isinstance(document, dict | list) for document in documents) else None


def _loosened(value: Plain) -> Plain:
    """APIs add `false` and `0` for what is unset, and policy documents write one action either bare or as a list."""
    if isinstance(value, list):
        return _loosened(value[0]) if len(value) == 1 else list(map(_loosened, value))
    return {key: _loosened(item) for key, item in value.items() if item} if isinstance(value, dict) else value


def _is_link_to(link: str, name: str) -> bool:
    return bool(_LINK.match(link)) and link.lower().endswith((f"/{name.lower().lstrip('/')}", f":{name.lower()}"))


def _between_texts(old: str, new: str, siblings: Callable[[], list[Plain]]) -> str | None:
    if old.replace("\r\n", "\n") == new.replace("\r\n", "\n"):
        return "line endings"
    if (documents := (_json(old), _json(new)))[0] is not None and documents[1] is not None:
        if alike(*documents):
            return "JSON form"
        loose = [canonical(_loosened(document), ordered=False) for document in documents]
        return "JSON form, order or defaults" if loose[0] == loose[1] else None
    if [line.rstrip() for line in old.strip().splitlines()] == [line.rstrip() for line in new.strip().splitlines()]:
        return "white space"
    if old.lower() == new.lower():
        return "case"
    short, long = sorted((old, new), key=len)
    if short and _is_link_to(long, short):
        return "a short name against a link"
    if long.lower() == f"{short.lower()}." or (long == f"{short}/" and "/" in short):
        return "a trailing dot or slash"
    if short and long.lower().startswith(f"{short.lower()}."):
        zone = long[len(short) + 1 :].rstrip(".").lower()
        if "." in zone and any(isinstance(other, str) and other.rstrip(".").lower() == zone for other in siblings()):
            return "a short name against the full one"
    if "\n" in long.strip() and (document := _yaml(old)) is not None and document == _yaml(new):
        return "YAML form"
    return None


def _between_parts(pairs: list[tuple[Plain, Plain]]) -> str | None:
    ways = []
    for old, new in pairs:
        if old != new and not isinstance(new, Blank):
            ways.append(spelling_difference(old, new))
            if ways[-1] is None:
                return None
    return next((way for way in ways if way not in CERTAIN), ways[0]) if ways else None


def spelling_difference(old: Plain, new: Plain, siblings: Callable[[], list[Plain]] = list) -> str | None:
    """How the two differ, if it is only in spelling. `siblings` gives the instance's other values."""
    if isinstance(old, Blank) or isinstance(new, Blank):
        return None
    if is_empty(old) or is_empty(new):
        is_unset = is_empty(old) and (is_empty(new) or (old is None and not new))
        return NULL_OR_EMPTY if is_unset else None
    if isinstance(old, dict) and isinstance(new, dict):
        return _between_parts([(old.get(key), new.get(key)) for key in {**old, **new} if key != ELIDED]) or (
            NULL_OR_EMPTY if alike(old, new) else None
        )
    if isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new) or holds([old, new], UNKNOWN, CONCEALED_NEW):
            return None
        if canonical(old) != canonical(new) and canonical(old, ordered=False) == canonical(new, ordered=False):
            return "order"

        def by_name(items: list[Plain]) -> list[Plain]:
            return sorted(items, key=lambda item: str(item).lower().rpartition("/")[2])

        in_place = _between_parts(list(zip(old, new, strict=True)))
        return in_place or _between_parts(list(zip(by_name(old), by_name(new), strict=True)))
    if isinstance(old, str) and isinstance(new, str):
        return _between_texts(old, new, siblings)
    return "type" if alike(old, new) else None


def could_be_stored_as(given: Plain, held: Plain) -> bool:
    """Whether a provider may keep the scalar `given` as `held`: respelled, encoded or hashed."""
    if given == held or alike(given, held) or (is_zero(given) and is_zero(held)):
        return True
    if given is None or held is None:
        return False
    data = scalar_text(given).encode("utf-8", "replace")
    digests = (hashlib.new(name, data, usedforsecurity=False).hexdigest() for name in ("sha1", "sha256"))
    return held == base64.b64encode(data).decode() or held in digests or spelling_difference(given, held) is not None
