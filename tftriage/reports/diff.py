"""An instance's old and new values: forcing attributes first, and the provider's noise folded."""

import json
from difflib import unified_diff
from typing import NamedTuple

from tftriage.common.text import plural, shorten
from tftriage.model.change import Action, Change
from tftriage.reports.lines import BLANK, Line, Tone, dim, line
from tftriage.triage.unit import Unit
from tftriage.values.diff import Diff, differences, unmatched
from tftriage.values.path import AttrPath, path_text
from tftriage.values.plain import ELIDED, UNKNOWN, Plain, is_zero, leaves, render

_WIDEST_INLINE = 60
_LONGEST_VALUE = 2000
_MOST_LINES = 400


class Secret(NamedTuple):
    """A masked value that can be revealed."""

    path: AttrPath


class Unfold(NamedTuple):
    """The line that stands for the folded differences."""


def _as_lines(value: Plain) -> list[str] | None:
    """JSON and multi-line strings are compared inside."""
    if not isinstance(value, str):
        return None
    try:
        document = json.loads(value) if value.lstrip()[:1] in ("{", "[") else None
    except (ValueError, RecursionError):
        document = None
    if document is not None:
        return json.dumps(document, indent=2, sort_keys=True, ensure_ascii=False).split("\n")
    return value.removesuffix("\n").split("\n") if "\n" in value else None


def _signed(sign: str, text: str) -> Line:
    tone = {"+": Tone.ADDED, "-": Tone.REMOVED}.get(sign, Tone.DIM)
    return line((f"{sign} {shorten(text.expandtabs(4), _LONGEST_VALUE)}", tone), indent=2, hang=2)


def _inside(old: Plain, new: Plain) -> list[Line]:
    if isinstance(old, list | None) and isinstance(new, list | None):
        gone, come = unmatched(old or [], new or []), unmatched(new or [], old or [])
        lines = [_signed("-", render((old or [])[n])) for n in gone] + [
            _signed("+", render((new or [])[n])) for n in come
        ]
        kept = len(old or []) - len(gone)
        remark = f"{plural(kept, 'element')} {'unchanged' if lines else 'in another order'}"
        return lines + ([line(dim(remark), indent=4)] if kept else [])
    before, after = _as_lines(old), _as_lines(new)
    if (before or not old) and (after or not new):
        changes = list(unified_diff((before or [])[:5000], (after or [])[:5000], n=2, lineterm=""))[3:]
        lines = [line(dim("…"), indent=4) if text[0] == "@" else _signed(text[0], text[1:]) for text in changes]
        return lines or [line(dim("the same content, written differently"), indent=4)]
    return [_signed("-", render(old)), _signed("+", render(new))]


class Values:
    """Renders the values of one instance. At most one secret, `revealed`, is shown."""

    def __init__(self, unit: Unit, change: Change, revealed: AttrPath | None = None) -> None:
        self._unit, self._change, self._revealed = unit, change, revealed

    def _masked(self, path: AttrPath, *values: Plain) -> tuple[list[Plain], Secret | None]:
        masked = [self._unit.secrets.mask(self._change, path, value) for value in values]
        return list(values) if path == self._revealed else masked, Secret(path) if masked != list(values) else None

    def _name(self, path: AttrPath) -> str:
        return self._unit.secrets.scrub(path_text(path))

    def _difference(self, diff: Diff, *, forces: bool) -> list[Line]:
        (old, new), secret = self._masked(diff.path, diff.before, diff.after)
        name = (self._name(diff.path), Tone.FORCING if forces else Tone.STRONG)
        note = ("  forces replacement", Tone.DANGER) if forces else ""
        texts = render(old), render(new)
        if max(map(len, texts)) <= _WIDEST_INLINE and "\\n" not in "".join(texts):
            return [
                line(name, "  ", (texts[0], Tone.REMOVED), " → ", (texts[1], Tone.ADDED), note, hang=2, target=secret)
            ]
        return [line(name, note, target=secret), *_inside(old, new)[:_MOST_LINES]]

    def diff(self, *, unfolded: bool = False) -> list[Line]:
        change, finding = self._change, self._unit.findings.get(self._change.address)
        if change.action not in (Action.UPDATE, Action.REPLACE) or finding is None:
            is_new = change.action in (Action.CREATE, Action.READ)
            sign = "+" if is_new else "-" if change.action is Action.DELETE else " "
            return self.listing(change.after if is_new else change.before, sign)
        drivers = sorted(finding.drivers, key=lambda driver: not driver.forces)
        lines = [each for driver in drivers for each in self._difference(driver.diff, forces=driver.forces)]
        shown = {driver.path for driver in drivers}
        noise = [diff for diff in differences(change.before or {}, change.after or {}) if diff.path not in shown]
        if not lines:
            lines.append(line(dim("Nothing that the configuration sets differs.")))
        if noise:
            summary = (
                f"{'▾' if unfolded else '▸'} {plural(len(noise), 'attribute')} that the provider computes or respells"
            )
            lines += [BLANK, line(dim(summary), target=Unfold())]
            lines += [each for diff in noise for each in self._difference(diff, forces=False)] if unfolded else []
        return lines

    def listing(self, value: Plain, sign: str = " ") -> list[Line]:
        tone = {"+": Tone.ADDED, "-": Tone.REMOVED}.get(sign, Tone.PLAIN)
        lines = []
        for path, leaf in leaves(value or {}):
            if ELIDED in path or (is_zero(leaf) and isinstance(leaf, str)):
                continue
            masked = self._unit.secrets.mask(self._change, path, leaf)
            text = shorten(render(leaf if path == self._revealed else masked), _LONGEST_VALUE)
            parts = (
                (f"{sign} ".lstrip(), tone),
                (self._name(path), Tone.STRONG),
                " = ",
                (text, Tone.DIM if leaf is UNKNOWN else tone),
            )
            lines.append(line(*parts, hang=4, target=Secret(path) if masked != leaf else None))
        return lines or [line(dim("The inputs hold no values for it."))]


def state_lines(unit: Unit, change: Change, revealed: AttrPath | None = None) -> list[Line]:
    state = unit.plan.state
    stored = state.objects.get(change.state_address) or state.objects.get(change.address) if state else None
    if stored is None and change.before is None:
        return [line(dim("It is not in the state yet."))]
    origin = f"{state.name}, serial {state.serial}" if state and stored else "the plan, after its refresh"
    heading = line(dim(f"From {origin}"), ("  tainted", Tone.WARNING) if change.tainted else "")
    return [heading, BLANK, *Values(unit, change, revealed).listing(stored.attributes if stored else change.before)]
