"""One guest's app: a process of its own, which outlives a lost connection."""

import asyncio
import os
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from pathlib import Path

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

UNREADABLE_STATUS = 2  # with which the process exits if it cannot open the plan
_SECONDS_TO_COME_BACK = 60
# A browser closes the socket in the same way for a reload of the page as for the end of its tab.
_SECONDS_BY_CLOSE_CODE: dict[int | None, int] = {WSCloseCode.OK: 0, WSCloseCode.GOING_AWAY: 15}
_SECONDS_TO_QUIT = 3
# What the app tells a terminal once, at its start: the alternate screen, the mouse, no cursor, and bracketed paste.
_TERMINAL_MODES = b"\x1b[?1049h\x1b[?1000h\x1b[?1003h\x1b[?1015h\x1b[?1006h\x1b[?25l\x1b[?2004h"
# A row that is too long, after a resize or where the two ends measure a script differently, must not scroll the screen.
_NO_LINE_WRAP = b"\x1b[?7l"


class Ending(IntEnum):
    """Why the server closed a socket, as its close code. The page has a message for each."""

    HOST_STOPPED = 4000
    QUIT = 4001
    UNREADABLE_PLAN = 4002
    FAILED = 4003
    OPENED_ELSEWHERE = 4004
    NAME_IS_KNOWN = 4005


class TerminalSize(msgspec.Struct):
    width: int = 80
    height: int = 24


def _command(invitation: Path) -> str:
    """textual-serve starts it through a shell, so nothing that a guest wrote may be part of it."""
    words = [sys.executable, "-P", "-m", "tftriage", "guest", str(invitation)]
    if os.name == "nt":
        return " ".join(f'"{word}"' for word in words)
    return f"exec {shlex.join(words)}"


async def _ignore(*text: str) -> None:
    """The app opens no links and sends no files. Its exit status tells how it ended, so its notice is not needed."""


class GuestApp(AppService):
    """Carries the app's screen to whichever socket its guest has now, and their keys back."""

    def __init__(self, invitation: Path, name: str, on_end: Callable[["GuestApp"], None]) -> None:
        super().__init__(
            _command(invitation),
            write_bytes=self._send,
            write_str=_ignore,
            close=_ignore,
            download_manager=DownloadManager(),
        )
        self.invitation, self.name, self._on_end = invitation, name, on_end
        self._socket: web.WebSocketResponse | None = None
        self._starting = asyncio.Lock()
        self._ending: Ending | None = None
        self._wait_for_return: asyncio.TimerHandle | None = None
        self._background_tasks: set[asyncio.Task[object]] = set()
        self.is_connected = True

    async def _send(self, data: bytes) -> None:
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_bytes(data)

    async def run(self) -> None:
        await super().run()
        assert self._process
        status = await self._process.wait()
        if self._ending is None:
            self._ending = {0: Ending.QUIT, UNREADABLE_STATUS: Ending.UNREADABLE_PLAN}.get(status, Ending.FAILED)
        self._on_end(self)
        if self._socket is not None:
            await self._socket.close(code=self._ending)

    async def serve(self, request: web.Request, socket: web.WebSocketResponse, size: TerminalSize) -> None:
        """Until the socket closes. The app then waits a while, so that the guest comes back to it as it was."""
        self.is_connected = True
        if self._wait_for_return:
            self._wait_for_return.cancel()
        try:
            await socket.prepare(request)
            await self._connect(socket, size)
            async for message in socket:
                if message.type is WSMsgType.TEXT:
                    with suppress(msgspec.DecodeError, ConnectionError):
                        await self._handle_message(socket, message.data)
        except asyncio.CancelledError:  # where Ctrl-C is ignored, terminating the server cancels every task at once
            await socket.close(code=Ending.HOST_STOPPED)
            raise
        finally:
            if (self._socket is socket or self._socket is None) and self._ending is None:
                self._socket, self.is_connected = None, False
                seconds = _SECONDS_BY_CLOSE_CODE.get(socket.close_code, _SECONDS_TO_COME_BACK)
                self._wait_for_return = asyncio.get_running_loop().call_later(seconds, self.dismiss)

    async def _connect(self, socket: web.WebSocketResponse, size: TerminalSize) -> None:
        earlier, self._socket = self._socket, socket
        if earlier is not None:  # it may be dead, and never answer
            self._background_tasks.add(asyncio.create_task(earlier.close(code=Ending.OPENED_ELSEWHERE)))
        await self._send(_NO_LINE_WRAP)
        async with self._starting:
            if self._process is None:
                await self.start(size.width, size.height)
                return
        await self._send(_TERMINAL_MODES)
        await self.set_terminal_size(size.width, size.height)
        await self.focus()  # at which the app draws its whole screen

    async def _handle_message(self, socket: web.WebSocketResponse, text: str) -> None:
        """One message of textual-serve's page."""
        match msgspec.json.decode(text):
            case ["stdin", str(typed)]:
                await self.send_bytes(typed.encode())
            case ["resize", {"width": int(width), "height": int(height)}]:
                await self.set_terminal_size(width, height)
            case ["ping", echo]:
                await socket.send_json(["pong", echo])

    def dismiss(self) -> None:
        """Free the seat now, and let the process end in its own time."""
        self._on_end(self)
        self._background_tasks.add(asyncio.create_task(self.end(Ending.QUIT)))

    async def end(self, ending: Ending) -> None:
        self._ending = ending
        if self._socket is not None:
            self._background_tasks.add(asyncio.create_task(self._socket.close(code=ending)))
        if self._process is None:
            return
        await self.send_meta({"type": "quit"})
        try:
            await asyncio.wait_for(self._process.wait(), _SECONDS_TO_QUIT)
        except TimeoutError:
            with suppress(ProcessLookupError):
                self._process.kill()
