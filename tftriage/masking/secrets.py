"""Keeping secrets out of everything that is shown or stored."""

import base64
import json
import re
from functools import lru_cache
from urllib.parse import quote as url_quote

from tftriage.common.text import QUOTED, quote, quote_plain
from tftriage.model.change import Change
from tftriage.model.plan import Plan
from tftriage.providers.catalogue import Catalogue, built_in
from tftriage.values.path import AttrPath, covers
from tftriage.values.plain import CONCEALED, NUMBERS, Blank, Plain, leaves, lookup, scalar_text

MASK = "(sensitive)"

# Shorter strings are masked where they are marked, but not hunted: they would match ordinary text.
_SHORTEST = 4
_SHORTEST_PART = 8
_SECRET_NAME = re.compile(
    r"(^|_)(pass(word|wd|phrase)?s?|pwd|secrets?|tokens?|credentials?|apikey|connection_?strings?|kube_?config|"
    r"(private|secret|access|api|account|auth|master|shared|preshared|client|encryption|signing|license|primary|secondary)"
    r"_?keys?|bcrypt_hash|custom_data|plaintext)($|_)"
)
_ABOUT_A_SECRET = re.compile(
    r"_(ids?|arns?|names?|length|count|type|version|enabled|path|file|uri|url|endpoint|ttl|policy|units|age|ref|"
    r"link|algorithm|source|header|mode|status|expiry|expiration)$|^(http_tokens|creation_token|secret_key_ref)$"
)
_ASSIGNMENT = re.compile(rf'(?<![\w-])([\w-]+)("?[ \t]*[=:][ \t]*)({QUOTED})')
# An environment entry, in JSON or HCL: its name, and then its value.
_LABELLED = re.compile(rf'(name"?\s*[=:]\s*"([\w.-]+)",?\s*"?value"?\s*[=:]\s*)({QUOTED})', re.IGNORECASE)
# A line of YAML whose value has no quotes, and is no reference, block or collection. A diff puts a sign before it.
_BARE_ENTRY = re.compile(r"^([ \t+-]*([\w-]+):[ \t]+)[^\s\"{\[$%|>#(][^\r\n]*", re.MULTILINE)
_URL_PASSWORD = re.compile(r"(://[^\s/:@\"]{0,100}:)(?!\$\{)[^\s/@\"]{1,200}@")


@lru_cache(maxsize=8192)
def is_secret_name(name: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[-. ]", "_", name).lower()
    return bool(_SECRET_NAME.search(words)) and not _ABOUT_A_SECRET.search(words)


def _named_secret(path: AttrPath, value: Plain) -> bool:
    name = next((step for step in reversed(path) if isinstance(step, str)), "")
    return isinstance(value, str) and is_secret_name(name)


def _is_labelled_secret(item: dict[str, Plain]) -> bool:
    """An environment entry such as {name = "DB_PASSWORD", value = "..."}."""
    return "value" in item and isinstance(item.get("name"), str) and is_secret_name(item["name"])


class Secrets:
    """The known secrets of one triage. It finds them again inside longer text."""

    def __init__(self) -> None:
        self._by_start: dict[str, set[str]] = {}
        self._seen: set[str] = set()
        self._scrubbed: dict[str, str] = {}
        self._catalogues = [built_in()]

    def use(self, catalogue: Catalogue) -> None:
        """A project's own catalogue may name more attributes as secret."""
        if catalogue not in self._catalogues:
            self._catalogues.append(catalogue)

    def _secret_paths(self, change: Change) -> tuple[AttrPath, ...]:
        """Those that the plan marks, and those that it should."""
        paths = change.values.sensitive
        for catalogue in self._catalogues:
            facts = catalogue.of(change.address.type)
            paths += tuple((name,) for name in facts.secrets)
            for copy, original in facts.copies.items():  # the plan does not mark a copy
                paths += tuple((copy, *path[1:]) for path in paths if path[:1] == (original,))
        return paths

    def add(self, value: Plain) -> None:
        for _, leaf in leaves(value):
            if isinstance(leaf, (str, *NUMBERS)) and not isinstance(leaf, bool):
                self._add_text(scalar_text(leaf))

    def _add_text(self, text: str) -> None:
        if len(text) < _SHORTEST or text in self._seen or text in ("true", "false", "null"):
            return
        self._seen.add(text)
        self._scrubbed.clear()
        data = text.encode("utf-8", "replace")
        spellings = {text, text.strip(), quote(text)[1:-1], quote_plain(text)[1:-1], json.dumps(text)[1:-1]}
        spellings |= {url_quote(data, safe=""), base64.b64encode(data).decode().rstrip("=")}
        spellings.add(re.sub("[<>&]", lambda found: f"\\u{ord(found[0]):04x}", quote_plain(text)[1:-1]))  # jsonencode
        spellings |= {line.strip() for line in text.splitlines() if len(line.strip()) >= _SHORTEST_PART}
        for spelling in spellings:
            if len(spelling) >= _SHORTEST:
                self._by_start.setdefault(spelling[:_SHORTEST], set()).add(spelling)
        if text.lstrip().startswith("{"):
            for match in _ASSIGNMENT.finditer(text):
                if is_secret_name(match[1]):
                    self._add_text(match[3][1:-1])

    def collect(self, plan: Plan) -> None:
        """Learn the secrets of a plan and of its state."""
        self.add(plan.secrets)
        self.add([value for name, value in plan.variables.items() if isinstance(value, str) and is_secret_name(name)])
        for changes in (plan.changes, plan.drift):
            for change in changes.values():
                if change.may_hold_secrets or not plan.marks_secrets:
                    self._collect_from(change, change.before, by_name=not plan.marks_secrets)
                    if change.after is not change.before:
                        self._collect_from(change, change.after, by_name=not plan.marks_secrets)
        if plan.state:
            self.add(plan.state.secrets)
            for address, stored in plan.state.objects.items():
                self.add([lookup(stored.attributes, path) for path in stored.sensitive])
                known = plan.changes.get(address)
                if known and known.may_hold_secrets:
                    self._collect_from(known, stored.attributes, by_name=False)

    def _collect_from(self, change: Change, value: Plain, *, by_name: bool) -> None:
        for path in self._secret_paths(change):
            if found := lookup(value, path):
                self.add(found)
        if by_name:
            self.add([leaf for path, leaf in leaves(value) if _named_secret(path, leaf)])

    def _spans(self, text: str) -> list[tuple[int, int]]:
        """Where known secrets start and end in the text."""
        if not self._by_start:
            return []
        starts = {text[index : index + _SHORTEST] for index in range(len(text))}
        spans = []
        for start in starts & self._by_start.keys():
            for secret in self._by_start[start]:
                position = text.find(secret)
                while position >= 0:
                    spans.append((position, position + len(secret)))
                    position = text.find(secret, position + 1)
        return sorted(spans)

    def scrub(self, text: str) -> str:
        """Any text, with known secrets and anything assigned to a secret's name masked."""
        if text not in self._scrubbed:
            self._scrubbed[text] = _mask_by_look(_cover(text, self._spans(text)))
        return self._scrubbed[text]

    def scrub_source(self, text: str) -> str:
        """Like `scrub`, but line numbers hold, and a name in a reference is no secret: addresses show it anyway."""
        spans = [(start, end) for start, end in self._spans(text) if not _in_reference(text, start, end)]
        return _mask_by_look(_cover(text, spans, keep_lines=True))

    def mask(self, change: Change, path: AttrPath, value: Plain) -> Plain:
        """The part of an instance at `path`, fit to show."""
        marked = self._secret_paths(change)
        if path and any(lookup(side, (path[0], "kind")) == "Secret" for side in (change.before, change.after)):
            marked += ((path[0], "data"), (path[0], "stringData"))  # no plan marks what a manifest holds
        if path[-1:] == ("value",):
            holders = (lookup(side, path[:-1]) for side in (change.before, change.after))
            if any(isinstance(each, dict) and _is_labelled_secret(each) for each in holders):
                marked += (path,)
        return self._mask(value, path, marked)

    def hides(self, change: Change, path: AttrPath, value: Plain) -> bool:
        return bool(self.mask(change, path, value) != value)

    def _mask(self, value: Plain, path: AttrPath, marked: tuple[AttrPath, ...]) -> Plain:
        if value is None or isinstance(value, Blank) or value == "":
            return value
        if any(covers(secret, path) for secret in marked) or _named_secret(path, value):
            return CONCEALED
        if isinstance(value, dict):
            if _is_labelled_secret(value):
                marked += ((*path, "value"),)
            return {self.scrub(key): self._mask(item, (*path, key), marked) for key, item in value.items()}
        if isinstance(value, list):
            return [self._mask(item, (*path, index), marked) for index, item in enumerate(value)]
        if isinstance(value, str):
            return CONCEALED if value in self._seen else self.scrub(value)
        return CONCEALED if scalar_text(value) in self._seen else value


def _in_reference(text: str, start: int, end: int) -> bool:
    if not re.fullmatch(r"[a-z_]+", text[start:end]):
        return False
    before = text[max(0, start - 80) : start]
    return bool(re.search(r"\b(var|local|module|data|[a-z0-9]+_\w+)\.[\w.]*$", before))


def _cover(text: str, spans: list[tuple[int, int]], *, keep_lines: bool = False) -> str:
    parts, done = [], 0
    for start, end in spans:
        if start >= done:
            parts += [text[done:start], MASK]
        if keep_lines:
            parts.append("\n" * text.count("\n", max(start, done), end))
        done = max(done, end)
    return "".join([*parts, text[done:]])


def _mask_by_look(text: str) -> str:
    """Masks what only its place gives away: a password in a URL, or a string assigned to a secret's name."""

    def masked(start: str, name: str, quoted: str) -> str:
        is_literal = len(quoted) > 2 and "${" not in quoted and "\n" not in quoted
        return start + (f'"{MASK}"' if is_literal and is_secret_name(name) else quoted)

    if "://" in text:
        text = _URL_PASSWORD.sub(rf"\1{MASK}@", text)
    if ": " in text and "\n" in text:
        text = _BARE_ENTRY.sub(lambda match: match[1] + MASK if is_secret_name(match[2]) else match[0], text)
    if '"' in text:
        text = _LABELLED.sub(lambda match: masked(*match.groups()), text)
        text = _ASSIGNMENT.sub(lambda match: masked(match[1] + match[2], match[1], match[3]), text)
    return text
