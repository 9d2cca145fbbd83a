"""Functions that need every part of every argument. One unknown element makes the whole result unknown."""

import base64
import hashlib
import ipaddress
import json
import math
import posixpath
import re
from collections.abc import Callable
from urllib.parse import quote_plus

from tftriage.causes.evaluation.operators import boolean, number, string, whole
from tftriage.causes.evaluation.val import Invalid
from tftriage.values.plain import OPAQUE, Plain, canonical

_VERB = re.compile(r"%(?:%|([-+0 #]*)([0-9]{0,3})(\.[0-9]{1,3})?(?:\[([0-9]+)\])?([a-zA-Z]))")
_LONGEST_RANGE = 1024


def _json(value: Plain) -> str:
    text = json.dumps(value, separators=(",", ":"), sort_keys=True, ensure_ascii=False, default=float)
    return re.sub("[<>&\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", text)


def format_text(pattern: Plain, *values: Plain) -> str:
    position = 0

    def verb(match: re.Match[str]) -> str:
        nonlocal position
        if match[0] == "%%":
            return "%"
        position = int(match[4]) if match[4] else position + 1
        value, letter, layout = values[position - 1], match[5], f"%{match[1]}{match[2]}{match[3] or ''}"
        if letter in "dxXo":
            return (layout + letter) % whole(value)
        if letter in "eEfgG":
            return (layout + letter) % float(number(value))
        as_json = letter == "q" or (letter == "v" and ("#" in match[1] or isinstance(value, list | dict)))
        return (layout + "s") % (_json(value) if as_json else string(value))

    return _VERB.sub(verb, string(pattern))


def _replace(text: Plain, old: Plain, new: Plain) -> Plain:
    if len(old) > 1 and old[0] == old[-1] == "/":
        return OPAQUE  # Go's patterns differ from Python's, and a user's pattern could hang ours
    return string(text).replace(string(old), string(new))


def _substr(text: Plain, offset: Plain, length: Plain) -> str:
    rest = string(text)[whole(offset) :]
    return rest if whole(length) < 0 else rest[: whole(length)]


def _range(*limits: Plain) -> list[int]:
    start, stop, *step = map(whole, (0, *limits) if len(limits) == 1 else limits)
    return list(range(start, stop, step[0] if step else 1 if start <= stop else -1)[:_LONGEST_RANGE])


def _cidrsubnet(prefix: Plain, bits: Plain, position: Plain) -> str:
    network = ipaddress.ip_network(prefix, strict=False)
    length = network.prefixlen + whole(bits)
    return f"{network[whole(position) << (network.max_prefixlen - length)]}/{length}"


def _digest(algorithm: str, *, as_base64: bool = False) -> Callable[[Plain], str]:
    def digest(text: Plain) -> str:
        result = hashlib.new(algorithm, string(text).encode(), usedforsecurity=False)
        return base64.b64encode(result.digest()).decode() if as_base64 else result.hexdigest()

    return digest


def _distinct(items: list[Plain]) -> list[Plain]:
    return list({canonical(item): item for item in items}.values())


def _on_text(method: Callable[..., Plain]) -> Callable[..., Plain]:
    return lambda *values: method(*map(string, values))


def _unless_null(convert: Callable[[Plain], Plain]) -> Callable[[Plain], Plain]:
    return lambda value: None if value is None else convert(value)


def _position(items: list[Plain], wanted: Plain) -> int:
    if wanted not in items:
        raise Invalid
    return items.index(wanted)


SCALAR: dict[str, Callable[..., Plain]] = {
    "abs": lambda value: abs(number(value)),
    "base64decode": lambda text: base64.b64decode(text).decode(),
    "base64encode": lambda text: base64.b64encode(string(text).encode()).decode(),
    "base64sha256": _digest("sha256", as_base64=True),
    "base64sha512": _digest("sha512", as_base64=True),
    "basename": lambda path: posixpath.basename(path.rstrip("/")),
    "ceil": lambda value: math.ceil(number(value)),
    "chomp": lambda text: string(text).rstrip("\r\n"),
    "cidrhost": lambda prefix, host: str(ipaddress.ip_network(prefix, strict=False)[whole(host)]),
    "cidrsubnet": _cidrsubnet,
    "compact": lambda items: [string(item) for item in items if item not in (None, "")],
    "dirname": lambda path: posixpath.dirname(path) or ".",
    "distinct": _distinct,
    "endswith": _on_text(str.endswith),
    "floor": lambda value: math.floor(number(value)),
    "format": format_text,
    "indent": lambda width, text: text.replace("\n", "\n" + " " * min(whole(width), 1000)),
    "index": _position,
    "join": lambda separator, *lists: string(separator).join(string(item) for items in lists for item in items),
    "jsondecode": json.loads,
    "jsonencode": _json,
    "lower": _on_text(str.lower),
    "matchkeys": lambda values, keys, wanted: [v for v, key in zip(values, keys, strict=True) if key in wanted],
    "max": lambda *values: max(map(number, values)),
    "min": lambda *values: min(map(number, values)),
    "parseint": lambda text, base: int(text, whole(base)),
    "range": _range,
    "replace": _replace,
    "signum": lambda value: (number(value) > 0) - (number(value) < 0),
    "sort": lambda items: sorted(map(string, items)),
    "split": lambda separator, text: string(text).split(separator) if separator else list(string(text)),
    "startswith": _on_text(str.startswith),
    "strcontains": _on_text(str.__contains__),
    "strrev": lambda text: string(text)[::-1],
    "substr": _substr,
    "sum": lambda items: sum(map(number, items)),
    "title": lambda text: re.sub(r"\b\w", lambda match: match[0].upper(), string(text)),
    "tobool": _unless_null(boolean),
    "tonumber": _unless_null(number),
    "tostring": _unless_null(string),
    "trim": _on_text(str.strip),
    "trimprefix": _on_text(str.removeprefix),
    "trimspace": _on_text(str.strip),
    "trimsuffix": _on_text(str.removesuffix),
    "upper": _on_text(str.upper),
    "urlencode": _on_text(quote_plus),
    **{name: _digest(name) for name in ("md5", "sha1", "sha256", "sha512")},
    # Not computed, but known to spread an unknown.
    **dict.fromkeys(("transpose", "yamlencode"), lambda *values: OPAQUE),
}
