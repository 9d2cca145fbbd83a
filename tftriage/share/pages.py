"""The two pages that a guest sees. They load nothing from any other host."""

from html import escape

from tftriage.share.guest_app import Ending
from tftriage.share.room import MOST_GUESTS

_STYLE = """
@font-face { font-family: "Roboto Mono"; src: url("/static/fonts/RobotoMono-VariableFont_wght.ttf"); }
body { margin: 0; background: #14181d; color: #dbe1e8; font: 16px "Roboto Mono", monospace; }
form, #ended p { max-width: 30em; margin: 20vh auto; }
input, button { font: inherit; padding: .4em .8em; }
[role=alert] { color: #e5b95a; }
#terminal { position: fixed; inset: 0; overflow: hidden; }
#terminal .xterm-viewport { overflow: hidden; background: #14181d !important; }
#ended { position: fixed; inset: 0; z-index: 20; padding: 0 1em; background: #14181de8; }
"""
# guest.js shows one: by the socket's close code, or by what it finds when it tries to connect again.
_ENDINGS: dict[int | str, str] = {
    Ending.HOST_STOPPED: "The host has stopped sharing. Your marks and notes are in their journal.",
    Ending.QUIT: "You have left. Reload the page to join again.",
    Ending.UNREADABLE_PLAN: (
        "The plan or its journal cannot be read. The host's terminal says why. Reload the page once it is fixed."
    ),
    Ending.FAILED: "Your app stopped on a bug. Your marks and notes are safe. Reload the page to join again.",
    Ending.OPENED_ELSEWHERE: "Your session has moved to another tab. Reload the page to bring it back here.",
    "full": f"The room is full, with {MOST_GUESTS} guests. You will be let in when one of them leaves.",
    "lost": "The connection is lost. Reconnecting… If it does not come back, check your tunnel.",
    "expired": "This link is no longer valid. Ask the host for the new one.",
}
_IS_IT_YOU = (
    f'<p data-ending="{Ending.NAME_IS_KNOWN}" hidden>A guest with this name was here before, in another browser. '
    'Was that you?<br><br><button data-returning="no">No, I am someone else</button> '
    '<button data-returning="yes">Yes, that was me</button></p>'
)


def _page(head: str, body: str) -> str:
    return (
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>tftriage</title>'
        f'<link rel="icon" href="data:,">{head}<style>{_STYLE}</style></head><body>{body}</body></html>'
    )


def name_page(token: str, *, read_only: bool, refused: str = "", problem: str = "") -> str:
    """`refused` is a name that was not accepted, and `problem` says why."""
    may = "You can look around." if read_only else "Your name goes with your marks and notes."
    return _page(
        "",
        f'<form><h1>tftriage</h1><p>{may}</p><input type="hidden" name="token" value="{escape(token)}">'
        f'<input name="name" value="{escape(refused)}" aria-label="Your name" placeholder="Your name" '
        f'required autofocus> <button>Join</button><p role="alert">{escape(problem)}</p></form>',
    )


def terminal_page(socket_url: str) -> str:
    endings = "".join(f'<p data-ending="{key}" hidden>{escape(text)}</p>' for key, text in _ENDINGS.items())
    return _page(
        '<link rel="stylesheet" href="/static/css/xterm.css">'
        '<script src="/static/js/textual.js"></script><script src="/static/guest.js"></script>',
        f'<div id="ended" role="status" hidden>{endings}{_IS_IT_YOU}</div>'
        '<div id="terminal" class="textual-terminal" data-font-size="15" '
        f'data-session-websocket-url="{escape(socket_url)}"></div>',
    )
