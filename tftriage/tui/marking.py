"""The commands that write to the journal."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial

from tftriage.common.errors import TriageError
from tftriage.common.text import listing, plural
from tftriage.loading.role import Role
from tftriage.reports.cautions import caution_texts, suggestion_warnings
from tftriage.reports.hold import hold_title
from tftriage.reports.lines import BLANK, Line, Tone, dim, line, more_lines, strong
from tftriage.reports.tree import TreeItem
from tftriage.reports.why import caution_lines, difference_line, saving_span
from tftriage.session.views import (
    DESTRUCTIVE,
    Kind,
    Mark,
    Offer,
    Offers,
    Remedy,
    SecondFix,
    StepView,
    SuggestionView,
    UnitView,
    counts_text,
    kind_of,
    parse_mark,
)
from tftriage.tui.context import AppContext
from tftriage.tui.dialogs import Menu, Prompt, choice, choices
from tftriage.tui.keys import BY_NAME, Command
from tftriage.tui.pane_texts import FixButton, fix_lines
from tftriage.tui.status import subject_text

_MOST_TO_REMOVE = 30
_MOST_EARLIER = 4
_MOST_TOLD = 2
_OFFER_TITLES = {
    Kind.UNTAINT: "Untaint",
    Kind.SET: "Set ",
    Kind.FORGET: "Forget: stop managing it, and keep it",
    Kind.MOVE: "Move to another address…",
    Kind.REIMPORT: "Reimport…",
}


def _offer_lines(number: int, offer: Offer) -> list[Line]:
    """A choice, with what it saves and what it costs."""
    spans = line(_OFFER_TITLES.get(offer.kind, "")).spans
    if offer.difference:
        spans += difference_line(offer.difference).spans
    if offer.suggestion is None:
        return [choice(number, line(*spans), offer.draft)]
    text = line(*spans, saving_span(offer.suggestion))
    return [choice(number, text, offer.suggestion), *caution_lines(suggestion_warnings(offer.suggestion), 2, most=3)]


def _step_text(done: str, step: StepView | None) -> str:
    if step is None:
        return f"Nothing of yours can be {done.lower()}."
    what = subject_text(step.entry)
    if step.kept_by:
        return f"Your {what} no longer counts, but the same mark by {listing(step.kept_by)} stays. Del removes it."
    if step.stays_off:
        return f"Your {what} has no effect: the mark was removed later. Mark it again to bring it back."
    return f"{done}: {what}"


def _marked_text(unit: UnitView, marks: Sequence[Mark]) -> str:
    """Only a mark that will be exported is called marked."""
    active = {str(decision.mark) for decision in unit.marks.decisions()}
    if left_out := [mark for mark in marks if str(mark) not in active]:
        return f"{listing(left_out, 1)} conflicts with a colleague's mark. Both are left out until one is removed."
    if all(kind_of(mark).remedy is Remedy.POSTPONES for mark in marks):
        held = unit.marks.hold
        if held is None:
            return "With the other marks this no longer changes, so there is nothing to hold."
        return f"{hold_title(held)}. The Patch pane has the command for the rest."
    done = f"Marked {marks[0].kind} {marks[0].address.local}." if len(marks) == 1 else f"Added {len(marks):,} marks."
    accepts = (mark for mark in marks if kind_of(mark).remedy is Remedy.ACCEPTS)
    losses = caution_texts(each for mark in accepts for each in unit.marks.cautions_of(mark))
    more = [f"And {plural(len(losses) - _MOST_TOLD, 'more warning')}."] if len(losses) > _MOST_TOLD else []
    return " ".join([done, *losses[:_MOST_TOLD], *more])


class _WithEarlier(Enum):
    REPLACE = auto()
    KEEP = auto()


def _destroyed(summary: dict[str, int]) -> int:
    return sum(summary.get(action, 0) for action in DESTRUCTIVE)


def _second_fix_lines(second: SecondFix, marks: Sequence[Mark], author: str) -> list[Line]:
    """The marks on each side, and the choices with the plan that each gives."""
    earlier = second.earlier[:_MOST_EARLIER]
    lines = [line(strong("Now  "), (str(each.mark), Tone.CODE), dim(f"  {each.author}"), hang=5) for each in earlier]
    lines += more_lines(len(second.earlier) - len(earlier), "more marks", indent=5)
    lines.append(line(strong("New  "), (listing(marks, 2), Tone.CODE), hang=5))
    options = [
        (line(strong("Replace it with the new one"), f"  → {counts_text(second.instead)}"), _WithEarlier.REPLACE)
    ]
    if second.together is not None:
        # Enter takes the first choice, which must not be the one that destroys more.
        position = 0 if _destroyed(second.together) < _destroyed(second.instead) else 1
        options.insert(position, (line("Keep both", f"  → {counts_text(second.together)}"), _WithEarlier.KEEP))
    elif all(maker.author != author for each in second.earlier for maker in each.makers):
        options.append((line("Disagree", dim("  marks that conflict are left out of an export")), _WithEarlier.KEEP))
    return [*lines, BLANK, *choices(options)]


class Marking:
    """Makes, removes and undoes marks and notes."""

    def __init__(self, context: AppContext, check_plan: Callable[[], None], run: Callable[[Command], None]) -> None:
        """`check_plan` raises if marks would be made for a plan that the others have left."""
        self._context, self._session, self._check_plan, self._run = context, context.session, check_plan, run

    async def _write(self, act: Callable[[], str]) -> None:
        """Every write to the journal passes here. `act` makes it on another thread, and returns what to tell."""
        if self._context.role < Role.GUEST:
            raise TriageError("This link is read-only, so you cannot mark. Ask the host for another.")

        def act_and_check() -> str:
            """A new mark, or removing one, can keep another from having its effect. Most often that is a hold."""
            before = set(self._refusals())
            done = act()
            return " ".join([done, *[text for text in self._refusals() if text not in before][:_MOST_TOLD]])

        await self._context.change_marks("Predicting the next plan", act_and_check)

    def _refusals(self) -> list[str]:
        return [text for unit in self._session.units for text in unit.marks.refusals()]

    async def make(self, unit: UnitView, marks: Sequence[Mark], in_place_of: Sequence[Mark] = ()) -> None:
        def act() -> str:
            if not self._session.mark(unit, marks, in_place_of):
                return "You have made that mark already. u undoes it, and Del removes it."
            return f"{_marked_text(unit, marks)} With the marks: {counts_text(self._session.predicted_summary())}."

        self._check_plan()
        await self._write(act)

    async def decide(self, item: TreeItem, marks: Sequence[Mark]) -> None:
        """Make marks for a row. If it has a fix already, the person chooses whether they replace that."""
        unit, second = item.unit, None
        if unit.marks.count and self._context.role >= Role.GUEST and (offers := item.offers()):
            compare = partial(unit.marks.second_fix, marks, offers.changes)
            second = await self._context.work("Comparing the fixes", compare)
        if second is None:
            await self.make(unit, marks)
            return
        self._context.turns.drop_keys()  # they were typed for a screen without this question
        lines = _second_fix_lines(second, marks, self._session.author)
        chosen = await self._context.ask(Menu("This row has a fix already", lines))
        if chosen is not None:
            replaced = [each.mark for each in second.earlier] if chosen is _WithEarlier.REPLACE else []
            await self.make(unit, marks, replaced)

    async def take(self, item: TreeItem, suggestion: SuggestionView) -> None:
        if suggestion.marks:
            await self.decide(item, suggestion.marks)
        elif suggestion.is_way_forward:
            self._run(BY_NAME["proceed"])
        else:
            self._context.say("That one is done by hand, so there is nothing to mark.")

    def _row(self) -> tuple[TreeItem, Offers]:
        item = self._context.item
        offers = item.offers() if item else None
        if item is None or offers is None:
            raise TriageError("Nothing changes here. Move to a change, or type a mark with M.")
        return item, offers

    async def fix(self) -> None:
        item, offers = self._row()
        title = f"Fixes for {item.name}"
        if len(offers.changes) > 1:
            title += f" ×{len(offers.changes):,}"
        lines = await self._context.work(
            "Trying out the fixes", lambda: fix_lines(item, self._context.role, as_menu=True)
        )
        self._context.turns.drop_keys("space")  # pressed again while waiting, it would take the first fix unread
        chosen = await self._context.ask(Menu(title, lines))
        if isinstance(chosen, FixButton):
            await self.take(chosen.item, chosen.suggestion)
        elif isinstance(chosen, Command):
            self._run(chosen)

    async def _choose_among(self, title: str, pick: Callable[[Offers], list[Offer]]) -> None:
        item, offers = self._row()

        def compute() -> list[Line]:
            return [each for number, offer in enumerate(pick(offers), 1) for each in _offer_lines(number, offer)]

        lines = await self._context.work("Trying out the marks", compute)
        if not lines:
            self._context.say(
                "No attribute that the configuration sets differs here. Space lists the fixes that do work."
            )
            return
        chosen = await self._context.ask(Menu(f"{title}: {item.name}", lines))
        if isinstance(chosen, SuggestionView):
            await self.take(item, chosen)
        elif isinstance(chosen, str):
            await self.type_mark(chosen)

    async def ignore(self) -> None:
        await self._choose_among("Ignore changes", Offers.ignores)

    async def pin(self) -> None:
        await self._choose_among("Pin the real value", Offers.pins)

    async def state_edit(self) -> None:
        await self._choose_among("Edit the state", Offers.state_edits)

    async def accept(self) -> None:
        item, offers = self._row()
        await self.decide(item, offers.accepts())

    async def hold(self) -> None:
        item, offers = self._row()
        if marks := offers.holds():
            await self.decide(item, marks)
        else:
            self._context.say("A deposed object cannot be held by itself.")

    async def type_mark(self, draft: str = "") -> None:
        """A mark that is refused comes back to be corrected."""
        item, problem = self._context.item, ""
        unit = item.unit if item else self._session.units[0]
        if not draft and item and item.instance:
            draft = f"{Kind.IGNORE}:{item.instance.address}:"
        while draft := await self._context.ask(Prompt("Mark: KIND:ADDRESS[:ARGUMENT]", draft, problem)) or "":
            try:
                await self.make(unit, [parse_mark(draft)])
                return
            except TriageError as error:
                problem = str(error)

    async def note(self) -> None:
        """A note that cannot be written comes back, so that its text is not lost."""
        item, text, problem = self._context.item, "", ""
        if item is None:
            raise TriageError("There is no row to write a note on.")

        def act() -> str:
            self._session.note(item.unit, item.name, text, [member.address for member in item.members])
            return "Noted."

        while text := await self._context.ask(Prompt(f"Note on {item.name}", text, problem)) or "":
            try:
                await self._write(act)
                return
            except TriageError as error:
                problem = str(error)

    async def unmark(self) -> None:
        item = self._context.item
        decisions = item.unit.marks.decisions_on(instance.address for instance in item.instances) if item else []
        if item is None or not decisions:
            self._context.say("There is no mark on this row.")
            return
        options: list[tuple[Line, object]] = []
        if len(decisions) > 1:
            authors = list(dict.fromkeys(maker.author for each in decisions for maker in each.makers))
            options.append(
                (line(f"All {len(decisions):,}", dim(f"  {listing(authors)}")), [each.mark for each in decisions])
            )
        for each in decisions[:_MOST_TO_REMOVE]:
            makers = listing([maker.author for maker in each.makers])
            options.append((line(str(each.mark), dim(f"  {makers} {each.trouble or ''}")), [each.mark]))
        marks = await self._context.ask(Menu("Remove a mark", choices(options)))
        if isinstance(marks, list):
            await self._write(lambda: f"Removed {plural(len(self._session.unmark(item.unit, marks)), 'mark')}.")

    async def undo(self) -> None:
        await self._write(lambda: _step_text("Undone", self._session.undo()))

    async def redo(self) -> None:
        await self._write(lambda: _step_text("Redone", self._session.redo()))
