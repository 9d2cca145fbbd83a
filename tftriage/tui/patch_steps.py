"""The Patch pane: what makes the marks real, as numbered steps in a safe order."""

import re

from msgspec.structs import replace

from tftriage.common.text import listing, plural, visible
from tftriage.loading.role import Role
from tftriage.reports.cautions import caution_texts
from tftriage.reports.effects import effect_lines
from tftriage.reports.hold import held_lines, hold_title
from tftriage.reports.lines import BLANK, Line, Tone, dim, line, more_lines, strong
from tftriage.reports.source import patch_line
from tftriage.reports.why import caution_lines
from tftriage.session.views import MarksView, StepsView, counts_text
from tftriage.tui import keys
from tftriage.tui.pane import Button

_MOST_LINES = 1500
_MOST_WARNINGS_AHEAD = 4
_MOST_WARNINGS = 40


class CopyButton(Button, frozen=True):
    """Puts a text on the clipboard exactly as it is."""

    text: str
    what: str


def _copy_line(text: str, what: str) -> Line:
    return line(f"Copy {what}", target=CopyButton(text, what))


def _command_lines(commands: list[str]) -> list[Line]:
    lines = [line((command, Tone.CODE), hang=4) for command in commands[:_MOST_LINES]]
    what = "the command" if len(commands) == 1 else f"the {len(commands):,} commands"
    copy = _copy_line("\n".join(map(visible, commands)), what)
    return [*lines, *more_lines(len(commands) - _MOST_LINES, "more commands"), copy]


def _patch_step(steps: StepsView) -> list[Line]:
    texts = steps.patch.removesuffix("\n").split("\n")
    shown = [patch_line(text.removesuffix("\r")) for text in texts[:_MOST_LINES]]
    shown += more_lines(len(texts) - _MOST_LINES, "more lines")
    printed = re.sub(r"\r?\n|\t", " ", steps.patch)
    if steps.is_patch_masked or visible(printed) != printed:
        hidden = "a secret" if steps.is_patch_masked else "an invisible character"
        problem = f"This text hides {hidden}, so git apply will refuse it. The export has the real patch."
        return [line("Change the files."), line((problem, Tone.WARNING)), *shown]
    exact = [replace(each, exact=text) for each, text in zip(shown, texts[:_MOST_LINES], strict=False)]
    return [
        line("Change the files. Save this patch as config.patch."),
        _copy_line(steps.patch, "the patch"),
        *exact,
        *shown[len(exact) :],
        line("Then apply it:"),
        *_command_lines([steps.patch_command]),
    ]


def _by_hand_step(steps: StepsView) -> list[Line]:
    title = line("Make these changes by hand. With --config, tftriage writes the patch.")
    texts = steps.lines_to_paste or list(map(str, steps.by_hand))
    shown = [line((text, Tone.CODE), hang=4) for text in texts[:_MOST_LINES]]
    copy = [_copy_line("\n".join(map(visible, texts)), "the lines")] if steps.lines_to_paste else []
    return [title, *shown, *more_lines(len(texts) - _MOST_LINES, "more marks"), *copy]


def _state_step(steps: StepsView) -> list[Line]:
    if steps.state_commands is not None:
        return [line("Edit the state."), *_command_lines(steps.state_commands)]
    edits = [line(edit, indent=2, hang=2) for edit in steps.state_edits[:_MOST_LINES]]
    how = "The engine has no command for all of these edits. Export the marks, and run tftriage apply-state."
    return [line("Edit the state."), line((how, Tone.WARNING)), *edits]


def _plan_step(marks: MarksView) -> list[Line]:
    hold = marks.hold
    return [
        line("Plan again. Add the arguments that you usually give."),
        *_command_lines([marks.steps.plan_command]),
        *([line(f"{hold_title(hold)}:"), *held_lines(hold)] if hold else []),
    ]


def _step_lines(marks: MarksView) -> list[Line]:
    steps, found = marks.steps, []
    if steps.patch:
        found.append(_patch_step(steps))
    if steps.by_hand:
        found.append(_by_hand_step(steps))
    if steps.state_edits or steps.state_commands:
        found.append(_state_step(steps))
    found.append(_plan_step(marks))
    expected = counts_text(marks.prediction.summary())
    found.append([line("Check that the new plan shows ", strong(expected), ". Apply only the new plan.")])
    lines = []
    for number, (title, *rest) in enumerate(found, 1):
        lines += [BLANK, line(strong(f"Step {number}. "), *title.spans), *rest]
    return lines


def _how_lines(marks: MarksView, role: Role) -> list[Line]:
    if not marks.can_be_exported:
        return [line("Nothing is changed yet. Keep this order, and work in the configuration's folder.")]
    by_hand = line(dim("To do it by hand, keep this order. Work in the configuration's folder."))
    if role is not Role.HOST:
        return [line("Nothing is changed yet. Only the host can verify and export the marks."), by_hand]
    return [
        line("Nothing is changed yet. An export also checks the state, and backs it up."),
        keys.command_line(keys.BY_NAME["verify"]),
        keys.command_line(keys.BY_NAME["export"]),
        by_hand,
    ]


def patch_lines(marks: MarksView, role: Role) -> list[Line]:
    """The first warnings stand above the steps, so that they are read before a command is run."""
    warnings = [*marks.warnings(refusals=False), *marks.refusals(), *caution_texts(marks.cautions())]
    if not marks.count and not warnings:
        return [line(dim("No marks yet. r finds a rescue, and space lists the fixes for a row."))]
    lines = [line(strong("With the marks: "), counts_text(marks.prediction.summary()))]
    if destroyed := marks.outcome.newly_destroyed:
        lines.append(line((f"The marks destroy {listing(destroyed)}. The plan itself does not.", Tone.DANGER)))
    lines += effect_lines(marks.effects())
    ahead, later = warnings[:_MOST_WARNINGS_AHEAD], warnings[_MOST_WARNINGS_AHEAD:]
    lines += caution_lines(ahead, 0)
    if later:
        lines.append(line(dim(f"… {plural(len(later), 'more warning')} at the end")))
    if marks.count:
        lines += [BLANK, *_how_lines(marks, role), *_step_lines(marks)]
    return lines + ([BLANK, *caution_lines(later, 0, most=_MOST_WARNINGS)] if later else [])
