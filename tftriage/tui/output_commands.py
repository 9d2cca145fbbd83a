"""The commands that take something out of the app: to the clipboard, an editor, the engine or a folder."""

import os
import shlex
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from textual.app import SuspendNotSupported

from tftriage.common.errors import TriageError
from tftriage.common.text import plural, shorten, visible
from tftriage.model.address import Address
from tftriage.reports.cautions import caution_text
from tftriage.reports.lines import BLANK, Line, Tone, line, strong
from tftriage.reports.verification import verification_lines
from tftriage.reports.why import caution_lines
from tftriage.session.views import (
    VERIFICATION_NOTICE,
    BundleView,
    Progress,
    SecretHandle,
    UnitView,
    VerificationView,
    counts_text,
)
from tftriage.tui.context import AppContext
from tftriage.tui.details import Details
from tftriage.tui.dialogs import Menu, Prompt, Working, choices
from tftriage.tui.editor import editor_command, run_editor
from tftriage.tui.failures import failure_text
from tftriage.tui.marking import Marking
from tftriage.tui.next_step import MarksProgress

_LONGEST_TOLD = 200
_MOST_LEFT_OUT = 10
_VERDICTS = {
    MarksProgress.VERIFIED: "The engine's plan is as predicted.",
    MarksProgress.REFUTED: "The engine's plan is not as predicted.",
    MarksProgress.MARKED: "The engine could prove only a part.",
}


_Verifications = dict[UnitView, VerificationView]


def _progress_after(results: Collection[VerificationView]) -> MarksProgress:
    if not all(each.is_as_predicted for each in results):
        return MarksProgress.REFUTED
    return MarksProgress.VERIFIED if all(each.is_proved for each in results) else MarksProgress.MARKED


def _folder(text: str) -> Path:
    folder = os.path.expanduser(text)
    if folder.startswith("~"):
        raise TriageError(f"{text} names no user's home folder. For one inside yours, write ~/{text[1:]}.")
    return Path(folder)


def _bundle_lines(bundle: BundleView) -> list[Line]:
    lines = [line(("✓ ", Tone.GOOD), strong(bundle.folder), f": {', '.join(bundle.files)}", hang=2)]
    lines += [line("Nothing of yours has changed. In the configuration's folder, run these in order:")]
    lines += [line((command, Tone.CODE), indent=2, hang=4) for command in bundle.commands]
    if bundle.warnings:
        lines += [BLANK, *caution_lines(bundle.warnings, 0)]
    return [*lines, BLANK]


class OutputCommands:
    """Copies, reveals, edits, verifies and exports. `exported` has the folders that were written."""

    def __init__(self, context: AppContext, details: Details, marking: Marking, exported: list[Path]) -> None:
        self._context, self._session, self._details, self._marking = context, context.session, details, marking
        self._exported = exported

    def _chosen_secret(self) -> SecretHandle | None:
        """The one under the pane's cursor or, from the tree, the pane's only one."""
        pane = self._details.pane
        if pane.has_focus:
            return pane.target if isinstance(pane.target, SecretHandle) else None
        secrets = [each.target for each in pane.lines if isinstance(each.target, SecretHandle)]
        return secrets[0] if len(secrets) == 1 else None

    def reveal(self) -> None:
        secret, subject = self._chosen_secret(), self._details.subject
        if secret is None:
            self._context.say("Open Diff or State, press Tab and go to a hidden value. Then press * again.")
        else:
            self._details.set_subject(replace(subject, revealed=None if subject.revealed == secret else secret))

    def _copy(self, *texts: str) -> None:
        self._context.app.copy_to_clipboard("\n".join(map(visible, texts)))
        self._context.say(
            f"Copied {shorten(texts[0], _LONGEST_TOLD) if len(texts) == 1 else plural(len(texts), 'line')}"
        )

    def copy_address(self) -> None:
        if item := self._context.item:
            self._copy(item.instance.address.instance if item.instance else item.name)

    async def copy_command(self) -> None:
        item = self._context.item

        def best_command() -> str:
            offers = item.offers() if item else None
            if item is None or offers is None:
                return ""
            best = next((suggestion for suggestion in offers.fixes() if suggestion.is_fix), None)
            return self._session.shell_line(item.unit, best.marks) if best else ""

        if command := await self._context.work("Trying out the fixes", best_command):
            self._copy(command)
        else:
            self._context.say("There is no fix to copy here.")

    def _open_editor(self, file: Path, line_number: int) -> None:
        command = editor_command(file, line_number)
        try:
            with self._context.app.suspend():
                started = run_editor(command)
        except SuspendNotSupported:
            raise TriageError("This terminal cannot open an editor. Give a patch with --try.") from None
        if not started:
            raise TriageError(f"{shlex.join(command)} did not start. Set $EDITOR.")

    def edit(self) -> None:
        item, place = self._context.item, self._details.subject.place
        folder = item.unit.config_folder if item else None
        if place is None or folder is None:
            raise TriageError("There is no file for this row. Give the configuration with --config.")
        self._open_editor(folder / place.file, place.line)
        self._context.say("After an edit, plan again and reload with R. To try an edit with no new plan, press E.")

    async def try_edit(self) -> None:
        item, place = self._context.item, self._details.subject.place
        if item is None or item.lead is None or place is None:
            raise TriageError(
                "There is no file for this row. Choose a change, and give the configuration with --config."
            )
        mark = self._session.edit_copy(
            item.unit, item.lead.address, place.file, lambda copy: self._open_editor(copy, place.line)
        )
        if mark:
            await self._marking.make(item.unit, [mark])
        else:
            self._context.say("The copy is unchanged. An editor that returns at once needs its wait flag in $EDITOR.")

    def _need_marks(self) -> None:
        if self._session.has_marks:
            return
        if left_out := self._session.left_out():
            raise TriageError(f"Every mark is left out. {left_out[0]}")
        raise TriageError("There are no marks yet. r finds a rescue, and space lists the fixes for a row.")

    def _left_out_lines(self) -> list[Line]:
        texts = self._session.left_out()
        if not texts:
            return []
        return [line(("Some marks are left out", Tone.DANGER)), *caution_lines(texts, 0, _MOST_LEFT_OUT), BLANK]

    async def _write(self, what: str, folder: str, write: Callable[[Path], list[BundleView]]) -> list[BundleView]:
        """Asks for the folder. After a failure it asks again, and says what was wrong."""
        problem = ""
        while folder := await self._context.ask(Prompt(f"Export {what} to this folder", folder, problem)) or "":
            try:
                target = _folder(folder)
                bundles = await self._context.work(f"Writing {what}", partial(write, target))
            except (TriageError, OSError) as error:
                problem = f"Not exported. {failure_text(error)}"
            else:
                self._exported.append(target)
                return bundles
        return []

    async def export(self) -> None:
        self._need_marks()
        folder = str(self._exported[-1]) if self._exported else "tftriage-bundle"
        if bundles := await self._write("the bundle", folder, partial(self._session.export, wording=caution_text)):
            await self._context.tell_colleagues("exported the marks.", MarksProgress.EXPORTED)
            await self._show_bundles(bundles)

    async def export_stages(self, lose: Sequence[Address]) -> None:
        write = partial(self._session.export_stages, lose=lose, wording=caution_text)
        if bundles := await self._write("the stages", "tftriage-stages", write):
            await self._context.tell_colleagues("exported the stages.")
            lines = [line(("✓ ", Tone.GOOD), strong(each.folder), f": {', '.join(each.files)}") for each in bundles]
            lines += [BLANK, line(f"Nothing of yours has changed. Start with {bundles[0].folder / 'README.md'}.")]
            warnings = list(dict.fromkeys(text for bundle in bundles for text in bundle.warnings))
            await self._context.ask(Menu("Exported", [*lines, *caution_lines(warnings, 0)]))

    async def _show_bundles(self, bundles: list[BundleView]) -> None:
        marks = plural(sum(unit.marks.count for unit in self._session.units), "mark")
        lines = [line(f"With {marks}: ", strong(counts_text(self._session.predicted_summary())), " (predicted)"), BLANK]
        lines += self._left_out_lines()
        lines += [each for bundle in bundles for each in _bundle_lines(bundle)]
        if len(bundles) == 1:
            lines += choices([(line("Copy the commands"), bundles[0])])
        self._context.app.clear_notifications()
        if isinstance(chosen := await self._context.ask(Menu("Exported", lines)), BundleView):
            self._copy(*chosen.commands)

    async def verify(self) -> None:
        self._need_marks()
        if results := await self._verify(self._session.verify):
            progress = _progress_after(results.values())
            await self._context.tell_colleagues(f"verified the marks. {_VERDICTS[progress]}", progress)
            await self._show_verifications(results, self._left_out_lines())

    async def verify_stage(self, lose: Sequence[Address]) -> None:
        if results := await self._verify(partial(self._session.verify_stage, lose=lose)):
            verdict = _VERDICTS[_progress_after(results.values())]
            await self._context.tell_colleagues(f"verified the next stage. {verdict}")
            await self._show_verifications(results, [])

    async def _verify(self, run: Callable[[Progress], _Verifications]) -> _Verifications:
        try:
            return await self._context.work_in_dialog(Working("Verifying", VERIFICATION_NOTICE), run)
        except TriageError as error:  # the engine's complaint is too long for a toast
            await self._context.ask(Menu("Not verified", [line((str(error), Tone.WARNING))]))
            return {}

    async def _show_verifications(self, results: _Verifications, lines: list[Line]) -> None:
        """`lines` head the result."""
        for unit, result in results.items():
            if unit.name:
                lines.append(line(strong(unit.name)))
            lines += verification_lines(result)
        await self._context.ask(Menu("Verification", lines))
