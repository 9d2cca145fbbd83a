"""The guests of one shared plan."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from tftriage.common.errors import TriageError
from tftriage.common.text import visible
from tftriage.journal.store import Journal
from tftriage.loading.inputs import Inputs
from tftriage.loading.plan_watch import PlanWatch
from tftriage.session.views import Progress
from tftriage.share.guest_app import Ending, GuestApp
from tftriage.share.invitation import write_invitation
from tftriage.share.names import author_name, guest_name

MOST_GUESTS = 6
_SECONDS_BETWEEN_LOOKS = 0.3


class Room:
    """Seats each participant at an app of their own. `private` is a folder for their invitations."""

    def __init__(self, inputs: Inputs, private: Path, say: Callable[[str], None], *, read_only: bool) -> None:
        self._inputs, self._private, self._say, self.read_only = inputs, private, say, read_only
        self._guests: dict[str, GuestApp] = {}  # by participant
        self._participants: dict[str, str] = {}  # by browser, for those that were asked who they are
        self._plan_watch = PlanWatch(inputs.plan)

    def participant(self, browser: str, name: str, *, is_returning: bool | None = None) -> str | None:
        """The id in the journal. None if a new browser has the name of a guest who is away, and must be asked.

        `is_returning` is the answer to that: whether it is the same person.
        """
        in_use = self._names_in_use()
        if browser in self._participants or any(owner == browser for _, owner in in_use):
            return self._participants.get(browser, browser)
        owners = [owner for author, owner in in_use if author == guest_name(name)]
        if not owners or any(self._guests[each].is_connected for each in owners if each in self._guests):
            return browser
        if is_returning is not None:
            self._participants[browser] = owners[-1] if is_returning else browser
        return self._participants.get(browser)

    def has_seat_for(self, participant: str) -> bool:
        """A guest whose connection is lost keeps a seat only until somebody else needs it."""
        return participant in self._guests or sum(each.is_connected for each in self._guests.values()) < MOST_GUESTS

    def seat(self, participant: str, name: str) -> GuestApp:
        if participant in self._guests:
            return self._guests[participant]
        if len(self._guests) >= MOST_GUESTS:
            next(each for each in self._guests.values() if not each.is_connected).dismiss()
        author = author_name(name, participant, self._names_in_use())
        guest = self._guests[participant] = GuestApp(self._private / secrets.token_hex(8), author, self._unseat)
        self._invite(participant, guest)
        self._say(visible(f"{author} joined."))
        return guest

    def _names_in_use(self) -> list[tuple[str, str]]:
        in_use = [(guest.name, participant) for participant, guest in self._guests.items()]
        with suppress(TriageError):  # the guest's own app will say what is wrong with the journal
            in_use += [(entry.author, entry.session) for entry in Journal(self._inputs.journal).entries]
        return in_use

    def _invite(self, participant: str, guest: GuestApp) -> None:
        inputs = replace(self._inputs, author=guest.name, participant=participant)
        write_invitation(guest.invitation, inputs, self._plan_watch.loaded_stamp, read_only=self.read_only)

    def _unseat(self, guest: GuestApp) -> None:
        if guest in self._guests.values():
            self._guests = {participant: each for participant, each in self._guests.items() if each is not guest}
            self._say(visible(f"{guest.name} left."))
        guest.invitation.unlink(missing_ok=True)

    async def keep_up_with_plan(self) -> None:
        """Until cancelled. Only an engine can read a saved plan, and guests run none, so a new one is read for them."""
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if self._inputs.shown and self._plan_watch.is_outdated:
                watch = PlanWatch(self._inputs.plan)
                try:
                    await asyncio.to_thread(self._inputs.read_plans, Progress())
                except TriageError:
                    self._say(visible(f"{self._inputs.plan} has changed, and cannot be read now. Open it to see why."))
                self._plan_watch = watch
                for participant, guest in self._guests.items():
                    self._invite(participant, guest)

    async def close(self) -> None:
        await asyncio.gather(*(guest.end(Ending.HOST_STOPPED) for guest in self._guests.values()))
