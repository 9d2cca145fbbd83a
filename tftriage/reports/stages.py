"""The stages of `proceed`, or why there are none, as text and as JSON."""

import shlex
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from tftriage.common.text import listing, plural
from tftriage.reports.apply_json import forecast_object
from tftriage.reports.json_report import Json, qualified, report
from tftriage.reports.lines import BLANK, Line, Span, Tone, dim, line, more_lines, strong
from tftriage.session.session import Session
from tftriage.session.views import DESTRUCTIVE, ObstacleKind, ProcedureView, StageView, UnitView

_MOST_LISTED = 12
_Instructions: TypeAlias = Sequence[tuple[str, Sequence[str]]]  # each text, with the subjects that it lists


def verdict(procedure: ProcedureView) -> Span:
    if any(each.kind is ObstacleKind.NO_ROUTE for each in procedure.obstacles):
        return "No safe way to make this change is known.", Tone.DANGER
    if procedure.obstacles:
        return "Every known way to make this change loses something.", Tone.DANGER
    if not procedure.stages:
        return "There is nothing left to apply.", Tone.GOOD
    stages = f"The change takes {plural(len(procedure.stages), 'stage')}"
    if procedure.lost:
        return f"{stages}, and loses the data of {listing(procedure.lost)}.", Tone.WARNING
    return f"{stages}, and is predicted to lose no data.", Tone.GOOD


def _labelled(label: str, instructions: _Instructions, tone: Tone = Tone.PLAIN) -> list[Line]:
    lines = [line(dim(label), indent=2)] if instructions else []
    for text, subjects in instructions:
        lines.append(line("- ", (text, tone), indent=4, hang=2))
        lines += [line(subject, indent=8, hang=2) for subject in subjects[:_MOST_LISTED]]
        if len(subjects) > _MOST_LISTED:
            more = f"and {len(subjects) - _MOST_LISTED:,} more. The stage's README lists them all."
            lines.append(line((more, tone), indent=8))
    return lines


def _plain(texts: Sequence[str]) -> _Instructions:
    return [(text, ()) for text in texts]


def _texts(instructions: _Instructions) -> list[str]:
    """Each subject is a line of its text."""
    return ["\n- ".join([text, *subjects]) for text, subjects in instructions]


def _plan_lines(stage: StageView) -> list[Line]:
    """Destroys come first, so that none is cut off in favour of an update."""
    actions = sorted(stage.actions.items(), key=lambda each: each[1] not in DESTRUCTIVE)
    lines = [line(dim("Predicted plan  "), stage.counts_text, indent=2)]
    lines += [line("import  ", str(address), indent=4) for address in stage.imports[:_MOST_LISTED]]
    lines += more_lines(len(stage.imports) - _MOST_LISTED, indent=4)
    for address, action in actions[:_MOST_LISTED]:
        lines.append(
            line((f"{action:<8}", Tone.DANGER if action in DESTRUCTIVE else Tone.PLAIN), str(address), indent=4)
        )
    return lines + more_lines(len(actions) - _MOST_LISTED, indent=4)


def _risks(stage: StageView) -> list[str]:
    apply = stage.apply
    risks = [f"The {stop.step.kind} of {stop.step.address} may fail. {stop.reason}" for stop in apply.stops]
    risks += [f"{each.address}: {each.reason}" for each in apply.interrupts]
    if stage.uncertain:
        risks.append(f"The plan may do more to {listing(stage.uncertain)}. Read it before you apply it.")
    if apply.unchecked:
        risks.append(f"tftriage cannot tell whether a step fails for {listing(apply.unchecked)}.")
    return risks


def _edits(stage: StageView) -> list[str]:
    edits = [f"Patch {listing(stage.files)}."] if stage.files else []
    edits += [f"In the state, {edit}." for edit in stage.state_edits]
    where = "" if stage.root == "." else f" in {stage.root},"
    return edits + ([f"Plan{where} with {shlex.join(stage.engine_args)}"] if stage.engine_args else [])


def stage_lines(stage: StageView) -> list[Line]:
    return [
        line(strong(f"Stage {stage.number}: {stage.title}"), hang=2),
        *_labelled("Is the stage before applied?", stage.ready),
        *_labelled("By hand, first", stage.by_hand, Tone.WARNING),
        *_labelled("Edits", _plain(_edits(stage))),
        *_plan_lines(stage),
        *_labelled("Forecast", _plain(_risks(stage)), Tone.WARNING),
        *_labelled("Check", stage.checks),
        *_labelled("To go back", stage.going_back),
    ]


def _obstacle_lines(procedure: ProcedureView, *, with_flags: bool) -> list[Line]:
    lines = [BLANK]
    for each in procedure.obstacles:
        lines.append(
            line(("✗ ", Tone.DANGER), strong(f"{each.address}: " if each.address else ""), each.reason, hang=2)
        )
    losses = [each.address for each in procedure.obstacles if each.kind is ObstacleKind.GIVES_UP]
    if losses and with_flags:
        flags = shlex.join(word for address in losses for word in ("--lose", str(address)))
        lines += [
            BLANK,
            line(strong("Your choices")),
            line("- Keep it, and revert the edit: `tftriage rescue` finds how.", indent=2, hang=2),
            line("- Copy what you need by hand, and then give it up:", indent=2, hang=2),
            replace(line((flags, Tone.CODE), indent=6), is_for_copying=True),
        ]
    return lines


def procedure_lines(procedure: ProcedureView, *, with_flags: bool = True) -> list[Line]:
    """`with_flags` adds the choices as they are made on the command line."""
    lines = [line(verdict(procedure))]
    if procedure.obstacles:
        return lines + _obstacle_lines(procedure, with_flags=with_flags)
    return lines + [each for stage in procedure.stages for each in (BLANK, *stage_lines(stage))]


def _stage_entry(session: Session, unit: UnitView, stage: StageView) -> Json:
    name = partial(qualified, session, unit)
    return {
        "title": stage.title,
        "folder": session.stage_folder(unit, stage),
        "unit": unit.name or None,
        "root": stage.root,
        "engine_args": stage.engine_args,
        "ready": _texts(stage.ready),
        "by_hand": _texts(stage.by_hand),
        "checks": _texts(stage.checks),
        "going_back": _texts(stage.going_back),
        "files": stage.files,
        "state_edits": stage.state_edits,
        "predicted": {name(address): action.value for address, action in stage.actions.items()},
        "imports": [name(address) if stage.root == "." else str(address) for address in stage.imports],
        "uncertain": sorted(map(name, stage.uncertain)),
        "apply": forecast_object(stage.apply, name),
    }


def proceed_report(session: Session, procedures: Mapping[UnitView, ProcedureView]) -> Json:
    """The JSON report. If any unit has an obstacle, none has stages."""
    obstacles = [
        {
            "kind": each.kind.value,
            "address": each.address and qualified(session, unit, each.address),
            "reason": each.reason,
        }
        for unit, procedure in procedures.items()
        for each in procedure.obstacles
    ]
    passable = {} if obstacles else procedures
    return report(session) | {
        "stages": [_stage_entry(session, unit, stage) for unit, each in passable.items() for stage in each.stages],
        "obstacles": obstacles,
        "given_up": [qualified(session, unit, address) for unit, each in passable.items() for address in each.lost],
    }
