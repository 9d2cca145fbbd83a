"""Serving the app to browsers, one process for each visitor."""

import asyncio
import copy
import getpass
import os
import re
import secrets
import shlex
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web
from textual_serve.server import Server

from tftriage.common.errors import TriageError, os_reason
from tftriage.common.text import visible
from tftriage.share.guard import guard
from tftriage.share.invitation import write_invitation
from tftriage.share.pages import name_page, terminal_page
from tftriage.triage.session import Session

MOST_VISITORS = 6


def _guest_name(text: str) -> str:
    """Marked as a guest's, so that nobody can pass for the host."""
    name = " ".join(re.sub(r"[^\w .'-]", "", text).split())[:24]
    return f"{name} (guest)" if name else ""


class _Site:
    """The pages and the socket. Each socket gets an app of its own, in a new process."""

    def __init__(self, session: Session, private: Path, say: Callable[[str], None], read_only: bool) -> None:
        self._session, self._private, self._say, self._read_only = session, private, say, read_only
        self.token = secrets.token_urlsafe(24)
        self._server = Server("")
        self._visitors = 0

    def application(self) -> web.Application:
        app = web.Application(middlewares=[guard(self.token)])
        app.add_routes(
            [
                web.get("/", self._page),
                web.get("/ws/{token}/{name}", self._socket),
                web.static("/static", self._server.statics_path),
            ]
        )
        return app

    async def _page(self, request: web.Request) -> web.Response:
        name = request.query.get("name", "")
        if not _guest_name(name):
            return web.Response(text=name_page(self.token, read_only=self._read_only), content_type="text/html")
        url = f"ws://{request.host}/ws/{self.token}/{name.encode('utf-8', 'replace').hex()}"
        return web.Response(text=terminal_page(url), content_type="text/html")

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        try:
            name = _guest_name(bytes.fromhex(request.match_info["name"]).decode())
        except ValueError:
            name = ""
        if not name:
            raise web.HTTPBadRequest(text="Give a name.\n")
        if self._visitors >= MOST_VISITORS:
            raise web.HTTPServiceUnavailable(text="The session is full.\n")
        journal, invitation = self._session.journal_file, self._private / secrets.token_hex(8)
        assert journal
        write_invitation(invitation, self._session.inputs, journal, name, read_only=self._read_only)
        # textual-serve starts it through a shell, so nothing that a guest wrote may be part of the command.
        words = [sys.executable, "-P", "-m", "tftriage", "guest", str(invitation)]
        server = copy.copy(self._server)
        server.command = " ".join(f'"{word}"' for word in words) if os.name == "nt" else shlex.join(words)
        self._visitors += 1
        self._say(f"{name} joined.")
        try:
            return await server.handle_websocket(request)
        finally:
            self._visitors -= 1
            invitation.unlink(missing_ok=True)
            self._say(f"{name} left.")


async def _run(site: _Site, listener: socket.socket) -> None:
    runner = web.AppRunner(site.application(), access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        await asyncio.Event().wait()
    finally:
        await runner.cleanup()


def serve(session: Session, port: int, say: Callable[[str], None], *, read_only: bool) -> None:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise TriageError(f"Port {port} cannot be used: {os_reason(error)}. Choose another with --port.") from None
    port = listener.getsockname()[1]
    with listener, TemporaryDirectory(prefix="tftriage-") as private, suppress(KeyboardInterrupt):
        site = _Site(session, Path(private), say, read_only)
        say(f"Link:    http://127.0.0.1:{port}/?token={site.token}")
        say(f"Tunnel:  ssh -N -L {port}:127.0.0.1:{port} {getpass.getuser()}@{socket.gethostname()}")
        say(visible(f"Journal: {session.journal_file}"))
        say(
            f"Anyone with the link can {'look' if read_only else 'look, mark and comment'}. "
            "Open the same plan to join them. Ctrl-C ends it."
        )
        asyncio.run(_run(site, listener))
