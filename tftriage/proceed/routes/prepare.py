"""Prepare first: apply a setting alone, and then make the change that needs it."""

from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from tftriage.apply.evidence import values_named
from tftriage.apply.hazard import Hazard
from tftriage.common.text import listing
from tftriage.model.apply import NoteKind, StopKind
from tftriage.model.change import Action, Change
from tftriage.proceed.editing import BlockEditor
from tftriage.proceed.instructions import About
from tftriage.proceed.route import ConfigEdit, Route, RouteStep
from tftriage.proceed.routes.reordering import reordered
from tftriage.proceed.situation import Situation
from tftriage.values.plain import Plain, lookup, render

_NAMES = ("identifier", "cluster_identifier", "replication_group_id", "cluster_id", "name", "id")
_IDENTITIES = ("resource_id", "cluster_resource_id", "arn", "id")
_LONGEST_STEM = 32


class Preparation(NamedTuple):
    """The settings that let a change through, by dotted attribute."""

    harmless: dict[str, Plain]
    giving_up: dict[str, Plain]  # they lift protection, or force the destroy


def backup_name(change: Change, purpose: str) -> str:
    """A name for a snapshot that every cloud takes. It is the same in each run, and another for a later object."""
    names = (lookup(change.before, (name,)) for name in _NAMES)
    name = next((each for each in names if each and isinstance(each, str)), change.address.name)
    words = "".join(each if each.isascii() and each.isalnum() else " " for each in name.lower()[:_LONGEST_STEM]).split()
    stem = "-".join(words if words and words[0][0].isalpha() else ["of", *words])
    identity = repr([lookup(change.before, (each,)) for each in _IDENTITIES])
    return f"{stem}-{purpose}-{sha256(identity.encode()).hexdigest()[:6]}"


def preparation(situation: Situation, change: Change) -> Preparation:
    """What an earlier apply must set on the old object."""
    found = Preparation({}, {})
    for hazard in situation.hazards_of(change):
        if hazard.snapshot_name:
            found.harmless[hazard.snapshot_name] = backup_name(change, "final")
        elif _is_lifted_on_own_object(hazard):
            found.giving_up.update(hazard.lift)
    return found


def _is_lifted_on_own_object(hazard: Hazard) -> bool:
    stop = hazard.stop
    return stop.kind is not StopKind.NEEDS_STOP and not (stop.kind is StopKind.NAME_HELD and stop.others)


def settings_text(settings: dict[str, Plain]) -> str:
    return listing([f"{name} = {render(value)}" for name, value in settings.items()], len(settings))


def setting_edits(situation: Situation, change: Change, settings: dict[str, Plain]) -> tuple[ConfigEdit, ...]:
    editor = BlockEditor(situation, change)
    return tuple(editor.set(name, render(value, source=True)) for name, value in settings.items())


def preparing_step(situation: Situation, change: Change, settings: dict[str, Plain]) -> RouteStep:
    address, old = change.address, {name: old_value(change, name) for name in settings}
    return RouteStep(
        title=f"Set {settings_text(settings)} on {address}",
        temporary=setting_edits(situation, change, settings),
        checks=(About(address, f"{{}} is still there, and now has {settings_text(settings)}."),),
        going_back=(About(address, f"Give {{}} {settings_text(old)} again, and apply."),),
    )


def old_value(change: Change, dotted: str) -> Plain:
    return next(iter(values_named(change.before, dotted)), None)


def changing_step(situation: Situation, change: Change) -> RouteStep:
    """The wanted destroy or replacement, with nothing added."""
    address, verb = change.address, "Replace" if change.action is Action.REPLACE else "Destroy"
    notes = [
        About(address, f"{{}}: {note.text}")
        for note in situation.forecast.notes_on(change)
        if note.kind is NoteKind.RECOVERABLE
    ]
    loses_data = situation.risk(change).holds_data
    return RouteStep(
        title=f"{verb} {address}",
        by_hand=(About(address, "Copy what you still need from {}. This stage destroys it, with its data."),)
        * loses_data,
        going_back=(About(address, "The old object of {} cannot be brought back.", "each address below"), *notes),
    )


def prepare_first(situation: Situation, change: Change) -> Route | None:
    if change.action is Action.UPDATE:
        return _allowed_to_stop(situation, change)
    needed, may_lose = preparation(situation, change), situation.may_lose(change.address)
    settings = needed.harmless | (needed.giving_up if may_lose else {})
    order = reordered(situation, change, is_name_freed=may_lose and bool(needed.giving_up))
    if not change.destroys or not (settings or may_lose or order):
        return None
    before = (preparing_step(situation, change, settings),) if settings else ()
    main = changing_step(situation, change)
    if order:
        return replace(order, before=before, main=order.main.joined(main))
    return Route(subjects=(change.address,), before=before, main=main)


def _allowed_to_stop(situation: Situation, change: Change) -> Route | None:
    """An update reads the new values, so the same apply will do."""
    hazards = (hazard for hazard in situation.hazards_of(change) if hazard.stop.kind is StopKind.NEEDS_STOP)
    settings: dict[str, Plain] = {name: value for hazard in hazards for name, value in hazard.lift.items()}
    if not settings:
        return None
    address = change.address
    step = RouteStep(
        title=f"Update {address}, and allow it to stop",
        temporary=setting_edits(situation, change, settings),
        by_hand=(About(address, "Choose a time at which {} may be out of service."),),
        checks=(About(address, "{} is running again."),),
        going_back=(
            About(address, f"Give {{}} its old values, keep {settings_text(settings)}, and apply. It stops once more."),
        ),
    )
    return Route(subjects=(address,), main=step)
