"""The two pages that a guest sees. They load nothing from any other host."""

from html import escape

_STYLE = """
@font-face { font-family: "Roboto Mono"; src: url("/static/fonts/RobotoMono-VariableFont_wght.ttf"); }
body { margin: 0; background: #14181d; color: #dbe1e8; font: 16px "Roboto Mono", monospace; }
form, #ended { max-width: 30em; margin: 20vh auto; }
input, button { font: inherit; padding: .4em .8em; }
#ended, .-closed #terminal { display: none; }
.-closed #ended { display: block; }
"""


def _page(head: str, body: str) -> str:
    return (
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>tftriage</title>'
        f'<link rel="icon" href="data:,">{head}<style>{_STYLE}</style></head><body>{body}</body></html>'
    )


def name_page(token: str, *, read_only: bool) -> str:
    may = "You can look around." if read_only else "Your name goes with your marks and notes."
    return _page(
        "",
        f'<form><h1>tftriage</h1><p>{may}</p><input type="hidden" name="token" value="{escape(token)}">'
        '<input name="name" aria-label="Your name" placeholder="Your name" maxlength="24" required autofocus> '
        "<button>Join</button></form>",
    )


def terminal_page(socket_url: str) -> str:
    return _page(
        '<link rel="stylesheet" href="/static/css/xterm.css"><script src="/static/js/textual.js"></script>',
        '<p id="ended">The session has ended, or it is full. Reload the page to join again.</p>'
        '<div id="terminal" class="textual-terminal" data-font-size="15" '
        f'data-session-websocket-url="{escape(socket_url)}"></div>',
    )
