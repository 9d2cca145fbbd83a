"""Every command of the app, once: the bindings, the help and the palette are all made from this table."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.binding import Binding, BindingType

from tftriage.reports.lines import BLANK, Line, Tone, dim, line, strong
from tftriage.tui.role import Role


class Command(NamedTuple):
    """One thing that a person can do in the app."""

    keys: str  # as Textual names them
    shown: str
    action: str
    title: str
    needs: Role = Role.VIEWER
    hint: str = ""  # its word in the bottom line


SECTIONS: dict[str, list[Command]] = {
    "Decide": [
        Command("space", "space", "fix", "Choose a fix for this row, or for its whole group", Role.GUEST, "fix"),
        Command("r", "r", "rescue", "Rescue: keep all that holds data, or what this row destroys", Role.GUEST),
        Command("i", "i", "ignore", "Add an attribute to ignore_changes", Role.GUEST, "ignore"),
        Command("p", "p", "pin", "Pin an attribute to its real value", Role.GUEST),
        Command(
            "s", "s", "state_edit", "Edit the state: untaint, set, move, forget, reimport", Role.GUEST, "state edit"
        ),
        Command("o", "o", "accept", "Accept: reviewed, let it happen", Role.GUEST),
        Command("H", "H", "hold", "Hold: leave this out of the next apply", Role.GUEST),
        Command("M", "M", "type_mark", "Type any mark", Role.GUEST),
        Command("m", "m", "note", "Write a note on this row", Role.GUEST),
        Command("delete,backspace", "Del", "unmark", "Take a mark off this row", Role.GUEST),
        Command("u", "u", "undo", "Undo your last entry", Role.GUEST, "undo"),
        Command("U,ctrl+r", "U", "redo", "Redo", Role.GUEST),
    ],
    "Act": [
        Command("v", "v", "verify", "Verify the marks with the real engine", Role.HOST),
        Command("w", "w", "export", "Export the bundle", Role.HOST, "export"),
        Command("R", "R", "reload", "Reload the plan", Role.HOST),
        Command("e", "e", "edit", "Open $EDITOR at the line", Role.HOST),
        Command("E", "E", "try_edit", "Try an edit: open a private copy in $EDITOR, and predict it", Role.HOST),
        Command("asterisk", "*", "reveal", "Reveal one secret value, here only", Role.HOST),
        Command("y", "y", "copy_address", "Copy the address"),
        Command("Y", "Y", "copy_command", "Copy the command for the best fix"),
    ],
    "Look": [
        Command("c", "c", "next_cause", "Go to the next cause that is not yet reviewed"),
        Command("slash", "/", "search", "Search", hint="search"),
        Command("n", "n", "match(1)", "Go to the next match"),
        Command("N", "N", "match(-1)", "Go to the previous match"),
        Command("f", "f", "filter", "Filter by action, cause, module, data loss or review"),
        Command("t", "t", "next_view", "Switch the tree: by cause, module or action"),
        Command("full_stop", ".", "toggle_unchanged", "Show or hide unchanged resources"),
        Command("right_square_bracket", "]", "step_pane(1)", "Next pane; 1 to 6 go straight to one"),
        Command("left_square_bracket", "[", "step_pane(-1)", "Previous pane"),
        Command("exclamation_mark", "!", "warnings", "Show the inputs, the warnings and the drift"),
        Command("F", "F", "follow", "Follow a colleague's cursor"),
        Command("T", "T", "switch_theme", "Switch between light and dark"),
        Command("question_mark", "?", "help", "Help", hint="help"),
        Command("q", "q", "leave", "Quit; the journal keeps everything", hint="quit"),
    ],
}
COMMANDS = [command for section in SECTIONS.values() for command in section]
NEEDS = {command.action.partition("(")[0]: command.needs for command in COMMANDS}

_MOVING = (
    ("j k", "Down and up; also the arrows, PgUp, PgDn, g and G"),
    ("h l", "Fold and unfold; Enter does either"),
    ("Tab", "Between the tree and the pane. There, Enter follows a hop or takes a fix"),
    ("Esc", "Back to the tree; clear the search"),
    (":", "Command palette"),
)
_SIGNS = "± replace   - destroy   ~ update   + create   . forget   DATA is lost   ↻ recurs   ? only likely   ✓ marked"


def bindings() -> list[BindingType]:
    return [Binding(command.keys, command.action, command.title, show=False) for command in COMMANDS]


def _help_section(name: str, entries: Sequence[tuple[str, str]]) -> list[Line]:
    lines = [line((f"{keys:<7}", Tone.KEYWORD), title, indent=1, hang=7) for keys, title in entries]
    return [BLANK, line(strong(name)), *lines]


def help_lines(role: Role) -> list[Line]:
    lines = [line(dim(_SIGNS)), *_help_section("Move", _MOVING)]
    for name, commands in SECTIONS.items():
        if allowed := [(command.shown, command.title) for command in commands if command.needs <= role]:
            lines += _help_section(name, allowed)
    return lines


def hint_line(role: Role) -> Line:
    spans = []
    for command in COMMANDS:
        if command.hint and command.needs <= role:
            spans += [(f" {command.shown}", Tone.KEYWORD), (f" {command.hint} ", Tone.PLAIN)]
    return line(*spans)
