"""Working beside others: who is here, what they write, following one of them, and keeping to the same plan."""

from collections.abc import Awaitable, Callable

from tftriage.common.errors import TriageError
from tftriage.common.text import listing
from tftriage.journal.presence import Presence, Visitor
from tftriage.loading.role import Role
from tftriage.reports.lines import Tone, dim, line
from tftriage.reports.tree import TreeItem
from tftriage.tui.bar import Part, hint
from tftriage.tui.browsing import Browsing
from tftriage.tui.context import AppContext
from tftriage.tui.dialogs import Menu, choices
from tftriage.tui.next_step import MarksProgress

_PROGRESS = {each.value: each for each in MarksProgress}


class Pairing:
    """Looks for colleagues several times a second, and takes a turn only when they have done something."""

    def __init__(
        self,
        context: AppContext,
        browsing: Browsing,
        is_searching: Callable[[], bool],
        reload: Callable[[str], Awaitable[None]],
    ) -> None:
        """`reload` is given the name of the colleague who has loaded a new plan."""
        self._context, self._browsing, self._is_searching, self._reload = context, browsing, is_searching, reload
        session = self._session = context.session
        self._presence = Presence(session.journal_file, session.id) if session.journal_file else None
        self.visitors: list[Visitor] = []
        self.leader: Visitor | None = None  # the colleague whom we follow, as last seen
        self._followed: Visitor | None = None  # where the leader was when we last went there
        self._placed_on: TreeItem | None = None  # and the row that this put us on
        self._announced: Visitor | None = None
        self._journal_problem = ""
        self._heard: set[str] = set()  # the ids of the news that have been told
        self.is_outdated = False
        self._reloaded_for = 0  # the stamp of the last plan that we loaded unasked, or failed to

    def whereabouts(self) -> Visitor:
        session, tree = self._session, self._context.tree
        row = tree.rows.visible[tree.cursor] if tree.item else None
        return Visitor(
            session.id,
            session.author,
            unit=row.item.unit.name if row else "",
            address=row.item.name if row else "",
            tree=self._browsing.grouping,
            with_unchanged=self._browsing.with_unchanged,
            path=row.path if row and not tree.rows.is_flat else (),
            is_host=self._context.role is Role.HOST,
            plan_stamp=self._context.plan_watch.loaded_stamp,
            news=self._context.news,
        )

    def leave(self) -> None:
        if self._presence:
            self._presence.leave()

    def look(self) -> None:
        """Called by a timer, outside any turn. So while a job has the session, it reads nothing that may change."""
        turns = self._context.turns
        self.is_outdated = self._context.plan_watch.is_outdated
        if self.is_outdated and self._session.inputs.is_preview and not self._has_dialog:
            turns.add_background(self._follow_files)
        if self._presence is None:
            return
        if turns.job is None:  # a row's name is masked when it is asked for, and that fills the session's caches
            self._announced = self.whereabouts()
        if self._announced:
            self._presence.announce(self._announced)
        if self._presence.others() != self.visitors:
            turns.add_background(self._see_visitors)
        if self._session.journal_has_changed:
            turns.add_background(self._read_journal)
        if self._has_dialog:
            return
        if self.leader and (self._followed != self.leader or self._placed_on is not self._context.item):
            turns.add_background(self._catch_up)
        if (host := self._host_on_new_plan()) and host.plan_stamp != self._reloaded_for:
            turns.add_background(self._load_new_plan)

    @property
    def _has_dialog(self) -> bool:
        return not self._context.tree.screen.is_active

    async def _read_journal(self) -> None:
        def read() -> str:
            self._session.refresh()
            return ""

        if not self._session.journal_has_changed:
            return  # the timer saw a mark of our own while it was being written
        problem = ""
        try:
            await self._context.change_marks("Reading the journal", read)
        except TriageError as error:
            problem = str(error)
        if problem and problem != self._journal_problem:
            self._context.say(problem, is_error=True)
        self._journal_problem = problem
        await self._hear_news()

    async def _hear_news(self) -> None:
        """News waits until we have the same marks, since a verdict holds for no others."""
        context = self._context
        for visitor in self.visitors:
            news = visitor.news
            if news is None or news.id in self._heard or visitor.plan_stamp != context.plan_watch.loaded_stamp:
                continue
            if news.marks != context.status.marks_digest():
                continue
            self._heard.add(news.id)
            progress = _PROGRESS.get(news.progress)
            # Someone else's export is not ours to follow.
            if progress and not (progress is MarksProgress.EXPORTED and context.role is Role.HOST):
                await context.set_progress(progress)
            context.say(f"{visitor.name} {news.text}", is_error=progress is MarksProgress.REFUTED)

    async def _see_visitors(self) -> None:
        assert self._presence
        was_here = self.leader in self.visitors
        self.visitors = self._presence.others()
        self._session.meet(visitor.session for visitor in self.visitors)
        self._context.tree.relabel()
        await self._hear_news()
        if (leader := self.leader) is None:
            return
        # Someone who starts their app again comes back under the same name, with another session.
        found = [each for each in self.visitors if each.session == leader.session]
        if found := found or [each for each in self.visitors if each.name == leader.name]:
            self.leader = found[0]
            self._catch_up()
        elif was_here:
            self._context.say(f"{leader.name} has left. If they come back you follow them again, unless you move.")

    # Following

    def _catch_up(self) -> None:
        """A search or a dialog pauses following. A move of one's own ends it, so that no mark lands on their row."""
        if self.leader is None or self._has_dialog:
            return
        if self._is_searching():
            self._followed, self._placed_on = None, None
        elif self._placed_on not in (None, self._context.item):
            self._stop_following("You moved, so you no longer follow {}. F follows again.")
        elif self._followed != self.leader:
            self._browsing.go_beside(self.leader)
            self._followed, self._placed_on = self.leader, self._context.item

    def _stop_following(self, message: str) -> None:
        assert self.leader
        self._context.say(message.format(self.leader.name))
        self.leader, self._followed, self._placed_on = None, None, None

    async def follow(self) -> None:
        if self.leader:
            self._stop_following("No longer following {}.")
            return
        if not self.visitors:
            self._context.say("Nobody else has this journal open.")
            return
        chosen: object = self.visitors[0]
        if len(self.visitors) > 1:
            options = [(line(each.name, dim(f"  {each.address}")), each) for each in self.visitors]
            chosen = await self._context.ask(Menu("Follow", choices(options)))
        if isinstance(chosen, Visitor):
            self.leader = next((each for each in self.visitors if each.session == chosen.session), chosen)
            self._catch_up()

    # The plan

    def _host_on_new_plan(self) -> Visitor | None:
        """A colleague at a terminal who has loaded the plan that has taken the place of ours on disk."""
        watch = self._context.plan_watch
        if self._presence is None or not watch.is_outdated:
            return None
        stamp = watch.stamp()
        return next((each for each in self._presence.others() if each.is_host and each.plan_stamp >= stamp), None)

    async def _load_new_plan(self) -> None:
        if not self._has_dialog and (host := self._host_on_new_plan()):
            self._reloaded_for = host.plan_stamp
            await self._reload(host.name)

    async def _follow_files(self) -> None:
        """A preview is made again once for each time that its files are saved."""
        stamp = self._context.plan_watch.stamp()
        if not self._has_dialog and stamp != self._reloaded_for:
            self._reloaded_for = stamp
            await self._reload("")

    def check_plan(self) -> None:
        """Raise if a mark made now would be stale to those who export. A guest's needs a host on the same plan."""
        watch = self._context.plan_watch
        if host := self._host_on_new_plan():
            raise TriageError(f"Nothing was marked: {host.name} has loaded a newer plan. Mark it there, after R.")
        has_host_on_same_plan = any(each.is_host and each.plan_stamp == watch.loaded_stamp for each in self.visitors)
        if watch.is_outdated and self._context.role is not Role.HOST and not has_host_on_same_plan:
            raise TriageError("Nothing was marked: there is a newer plan. R loads it.")

    def parts(self) -> list[Part]:
        """The line about who else is here. It is empty for a host who is alone."""
        role, parts = self._context.role, []
        if role is Role.HOST and not self.visitors and not self.leader:
            return []
        parts.append(Part([dim(f"You are {role.description}")], 2))
        parts.append(Part([dim(f"as {self._session.author}")]))
        if self.visitors:
            parts.append(Part([(f"here: {listing([each.name for each in self.visitors], 2)}", Tone.KEYWORD)], 1))
        if self.leader:
            state = ""
            if self.leader not in self.visitors:
                state = ", who has left"
            elif self._is_searching():
                state = ", after your search"
            parts.append(Part([(f"Following {self.leader.name}{state}", Tone.GOOD)], 3))
            parts.append(hint("F", "stop", self.follow, 1))
        elif self.visitors:
            parts.append(hint("F", "follow", self.follow, 1))
        return parts
