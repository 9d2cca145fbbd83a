"""Serving the app to browsers, one process for each visitor."""

import asyncio
import getpass
import hashlib
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from aiohttp import web
from msgspec.structs import replace
from textual_serve.server import Server

from tftriage.common.errors import TriageError, os_reason
from tftriage.common.text import visible
from tftriage.session.session import Session
from tftriage.share.guard import guard
from tftriage.share.guest_app import Ending, TerminalSize
from tftriage.share.names import checked_name
from tftriage.share.pages import name_page, terminal_page
from tftriage.share.room import Room

_SECONDS_BETWEEN_HEARTBEATS = 15


def _browser_id(seat: str, name: str) -> str:
    """Others can read it in the journal. The seat itself stays in the browser, so they cannot put its guest out."""
    return hashlib.sha256(ascii((seat or secrets.token_hex(8), name)).encode()).hexdigest()[:16]


class _Site:
    """The pages and the socket."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self.token = secrets.token_urlsafe(24)

    def application(self) -> web.Application:
        app = web.Application(middlewares=[guard(self.token)])
        app.add_routes(
            [
                web.get("/", self._page),
                web.get("/ws/{token}/{name}", self._socket),
                web.get("/static/guest.js", self._script),
                web.static("/static", Server("").statics_path),
            ]
        )
        return app

    async def _script(self, request: web.Request) -> web.StreamResponse:
        return web.FileResponse(Path(__file__).with_name("guest.js"), headers={"Cache-Control": "no-cache"})

    async def _page(self, request: web.Request) -> web.Response:
        typed, read_only = request.query.get("name"), self._room.read_only
        if typed is None:
            return web.Response(text=name_page(self.token, read_only=read_only), content_type="text/html")
        try:
            page = terminal_page(f"ws://{request.host}/ws/{self.token}/{checked_name(typed).encode().hex()}")
        except TriageError as error:
            page = name_page(self.token, read_only=read_only, refused=visible(typed), problem=str(error))
        return web.Response(text=page, content_type="text/html")

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        """The page also asks here over plain HTTP, to learn whether a socket would be let in."""
        try:
            name = checked_name(bytes.fromhex(request.match_info["name"]).decode())
            size = msgspec.convert(dict(request.query), TerminalSize, strict=False)
        except (ValueError, TriageError):
            raise web.HTTPBadRequest(text="Give a name.\n") from None
        browser, is_returning = _browser_id(request.query.get("seat", ""), name), request.query.get("returning", "")
        participant = self._room.participant(browser, name, is_returning={"yes": True, "no": False}.get(is_returning))
        if participant and not self._room.has_seat_for(participant):
            raise web.HTTPServiceUnavailable(text="The session is full.\n")
        connection = web.WebSocketResponse(heartbeat=_SECONDS_BETWEEN_HEARTBEATS)
        if not connection.can_prepare(request):
            raise web.HTTPUpgradeRequired(text="There is room. Connect with a WebSocket.\n")
        if participant:
            await self._room.seat(participant, name).serve(request, connection, size)
        else:
            await connection.prepare(request)
            await connection.close(code=Ending.NAME_IS_KNOWN)
        return connection


async def _run(site: _Site, room: Room, listener: socket.socket) -> None:
    runner = web.AppRunner(site.application(), access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        await room.keep_up_with_plan()
    finally:
        await room.close()
        await runner.cleanup()


def serve(session: Session, port: int, say: Callable[[str], None], *, read_only: bool) -> None:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise TriageError(f"Port {port} cannot be used: {os_reason(error)}. Choose another with --port.") from None
    port = listener.getsockname()[1]
    with listener, TemporaryDirectory(prefix="tftriage-") as private, suppress(KeyboardInterrupt):
        room = Room(replace(session.inputs, journal=session.journal_file), Path(private), say, read_only=read_only)
        site = _Site(room)
        say(f"Link:    http://127.0.0.1:{port}/?token={site.token}")
        say(f"Tunnel:  ssh -N -L {port}:127.0.0.1:{port} {getpass.getuser()}@{socket.gethostname()}")
        say(visible(f"Journal: {session.journal_file}"))
        say(
            f"Anyone with the link can {'look' if read_only else 'look, mark and comment'}. "
            "Open the same plan to join them. Ctrl-C ends it."
        )
        asyncio.run(_run(site, room, listener))
