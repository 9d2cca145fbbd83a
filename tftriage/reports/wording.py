"""A finding in words."""

from tftriage.causes.chain import ChainHop
from tftriage.causes.evaluation.trail import Via
from tftriage.causes.finding import Cause, Driver, Finding
from tftriage.common.text import listing, plural, shorten
from tftriage.fixes.suggestions import Suggestion
from tftriage.hcl.syntax import Block
from tftriage.model.change import Action, Change
from tftriage.reports.lines import Span, Tone
from tftriage.triage.unit import Unit
from tftriage.values.path import path_text
from tftriage.values.plain import Plain, render

SYMBOLS: dict[Action, Span] = {
    Action.REPLACE: ("±", Tone.DANGER),
    Action.DELETE: ("-", Tone.DANGER),
    Action.UPDATE: ("~", Tone.WARNING),
    Action.CREATE: ("+", Tone.GOOD),
    Action.FORGET: (".", Tone.WARNING),
    Action.READ: ("<", Tone.DIM),
    Action.NOOP: ("=", Tone.DIM),
    Action.OTHER: ("?", Tone.WARNING),
}
VERBS = {
    Action.REPLACE: "is replaced",
    Action.DELETE: "is destroyed",
    Action.UPDATE: "is updated",
    Action.CREATE: "is created",
    Action.FORGET: "is forgotten",
    Action.READ: "is read during the apply",
    Action.NOOP: "does not change",
    Action.OTHER: "has an unknown action",
}
_WAYS = {
    "splat": "a splat",
    "local": "a local",
    "variable": "a module variable",
    "output": "a module output",
    "data": "a data source",
}
_STATED = {
    Cause.DEPOSED: "it is an old object, left by an interrupted create-before-destroy",
    Cause.TAINTED: "it is tainted in the state",
    Cause.REQUESTED: "-replace asked for it",
}
_MOST_NAMED = 3


def shown(unit: Unit, change: Change, path: tuple[str | int, ...], value: Plain, width: int = 70) -> str:
    return shorten(render(unit.secrets.mask(change, path, value)), width)


def names(drivers: list[Driver]) -> str:
    return listing(list(dict.fromkeys(path_text(driver.path) for driver in drivers)))


def _root_phrase(unit: Unit, finding: Finding) -> str:
    """`tainted vm[1]`, or `vm[0], vm[1] and 3 more`."""
    count = len(finding.roots) - (finding.address in finding.roots)
    if count > _MOST_NAMED:
        return f"the changes of {finding.roots.first} and {count - 1:,} more reach"
    roots = sorted((root for root in finding.roots if root != finding.address), key=str)
    if count != 1:
        return f"the changes of {listing(roots)} reach" if roots else "a change upstream reaches"
    root = unit.findings[roots[0]]
    noun = {Action.REPLACE: "replacement", Action.CREATE: "creation", Action.DELETE: "removal"}.get(
        root.change.action, "update"
    )
    return f"tainted {root.address} reaches" if root.cause is Cause.TAINTED else f"the {noun} of {root.address} reaches"


def _shift_reason(unit: Unit, finding: Finding) -> str:
    shift = unit.explanation.shifts.get(finding.address)
    if shift is None:
        return finding.evidence
    depth = shift.series.depth
    index = finding.address.key if depth is None else finding.address.module[depth][1]
    if isinstance(index, int) and index in shift.moves:
        return f"its count list has shifted: the object here now belongs at [{shift.moves[index]}]"
    source = next((old for old, new in shift.moves.items() if new == index), None)
    return "its count list has shifted" + (f": it gets the values that [{source}] had" if source is not None else "")


def reason(unit: Unit, finding: Finding) -> str:
    """What follows "because"."""
    cause, decisive = finding.cause, finding.decisive
    if cause in _STATED:
        return _STATED[cause]
    if cause is Cause.TRIGGERED:
        return f"{_root_phrase(unit, finding)} its replace_triggered_by"
    if cause is Cause.UPSTREAM:
        ways = [_WAYS[name] for name in Via.names(finding.via)]
        through = f" through {listing(ways, 5)}" if ways else ""
        own = [driver for driver in decisive if driver.own]
        also = f". It has a change of its own too, in {names(own)}" if own else ""
        return f"{_root_phrase(unit, finding)} its {names([d for d in decisive if d.trail])}{through}{also}"
    if cause is Cause.RENAMED:
        is_old = finding.change.action is Action.DELETE
        return f"it was renamed: the same object is {'created as' if is_old else 'destroyed as'} {finding.partner}"
    if cause is Cause.INDEX_SHIFT:
        return _shift_reason(unit, finding)
    if not decisive:
        return finding.evidence
    chosen = [driver for driver in decisive if driver.cause is cause] or decisive
    effect = "forces a new object" if finding.change.action is Action.REPLACE else "changes"
    if len({driver.path for driver in chosen}) > 1:
        effect = effect.replace("forces", "force").replace("changes", "change")
    return f"{names(chosen)} {effect}: {finding.evidence}"


def sentence(unit: Unit, finding: Finding) -> str:
    return unit.secrets.scrub(f"{finding.address} {VERBS[finding.change.action]} because {reason(unit, finding)}.")


def brief(finding: Finding) -> str:
    """The reason in a few words, to stand beside an address."""
    if finding.cause is Cause.UPSTREAM:
        return f"{names(finding.decisive)} ← {'splat' if finding.via & Via.SPLAT else 'upstream'}"
    if finding.cause is Cause.RENAMED and finding.partner:
        return f"renamed {'to' if finding.change.action is Action.DELETE else 'from'} {finding.partner.local}"
    if finding.cause in _STATED or not finding.decisive:
        return finding.cause
    return f"{finding.cause}: {names(finding.decisive)}"


def risks(finding: Finding) -> list[Span]:
    found: list[Span] = []
    if finding.loses_data:
        found.append(("Its data is lost.", Tone.DANGER))
    if finding.protected:
        found.append(("prevent_destroy stops the plan here.", Tone.DANGER))
    if finding.has_downtime:
        found.append(("It is destroyed before the new one is made, so expect downtime.", Tone.WARNING))
    if finding.change.keeps_old_object and finding.change.action is Action.REPLACE:
        found.append(("The old object is kept, unmanaged.", Tone.WARNING))
    if finding.recurring:
        found.append(("Recurring: the previous plan had the same change.", Tone.WARNING))
    if finding.change.moved_from:
        found.append((f"It moves from {finding.change.moved_from}.", Tone.DIM))
    return found


def own_hops(chain: list[ChainHop]) -> list[ChainHop]:
    """The hops up to the next instance."""
    return chain[: next((n for n, hop in enumerate(chain) if n and hop.instance), len(chain))]


def list_reading(chain: list[ChainHop]) -> str:
    """Whether a reader of a list needs one element or all of them."""
    hops = own_hops(chain)
    spreader = next((hop.spread_by for hop in reversed(hops) if hop.spread_by), "")
    if spreader == "element":
        return "It needs only its own element, but in Terraform 0.11 element() spreads one unknown over the whole list."
    has_splat = any(hop.splat for hop in hops)
    if spreader:
        return (
            f"It reads the whole {'list' if has_splat else 'collection'}: {spreader}() spreads a change in any element."
        )
    if has_splat:
        return "It reads the whole list." if hops[0].whole_list else "It needs only its own element of the list."
    return ""


def expression_of(unit: Unit, hop: ChainHop) -> str:
    """The source of a hop, masked. A block is given by its first line."""
    node = hop.source
    if node is None:
        return ""
    text = node.text.partition("\n")[0].rstrip("\r {") if isinstance(node, Block) else node.text
    if hop.path and "${" not in text and text.startswith(('"', "<<")) and _is_secret_at(unit, hop):
        return '"(sensitive)"'
    return unit.secrets.scrub_source(text)


def _is_secret_at(unit: Unit, hop: ChainHop) -> bool:
    change = unit.plan.changes.get(hop.instance) if hop.instance else None
    return change is not None and unit.secrets.hides(change, hop.path, "?")


def place_of(hop: ChainHop) -> str:
    return f"{hop.source.file.name}:{hop.source.line}" if hop.source else ""


def saving(suggestion: Suggestion) -> str:
    if not suggestion.is_fix:
        return ""
    if suggestion.spared > 0:
        return f"saves {plural(suggestion.spared, 'object')}"
    if suggestion.spared < 0:
        return f"destroys {-suggestion.spared:,} more"
    return f"quiets {plural(suggestion.quieted, 'change')}" if suggestion.quieted > 0 else "saves nothing"
