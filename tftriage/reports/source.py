"""Source files and patches, highlighted and masked."""

import re
from functools import lru_cache

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Literal, Name

from tftriage.common.text import visible
from tftriage.export.commands import state_commands
from tftriage.export.patch import make_patch
from tftriage.model.plan import counts_text
from tftriage.reports.lines import BLANK, Line, Span, Tone, dim, line, strong
from tftriage.reports.why import caution_lines
from tftriage.triage.unit import Unit

_TONES = ((Comment, Tone.DIM), (Keyword, Tone.KEYWORD), (Literal, Tone.STRING), (Name.Function, Tone.CODE))
_LONGEST_HIGHLIGHTED = 200_000
_AROUND = 300
_MOST_PATCH_LINES = 1500


@lru_cache(maxsize=16)
def _highlighted(text: str, is_json: bool) -> list[list[Span]]:
    rows: list[list[Span]] = [[]]
    lexer = get_lexer_by_name("text" if len(text) > _LONGEST_HIGHLIGHTED else "json" if is_json else "terraform")
    for _, token, content in lexer.get_tokens_unprocessed(text):
        tone = next((tone for kind, tone in _TONES if token[: len(kind)] == kind), Tone.PLAIN)
        for position, piece in enumerate(content.split("\n")):
            rows += [[]] if position else []
            rows[-1] += [(visible(piece.expandtabs(4)), tone)] if piece else []
    # The lexer may add or drop text around a heredoc, and then the line numbers would lie.
    plain = text.split("\n")
    return rows if len(rows) == len(plain) else [[(visible(row.expandtabs(4)), Tone.PLAIN)] for row in plain]


def source_lines(unit: Unit, file: str, number: int) -> list[Line]:
    unit.learn_written_secrets()
    text = unit.config.read(file)
    if text is None:
        return [line(dim("There is no source for it. Give the configuration with --config."))]
    rows = _highlighted(
        unit.secrets.scrub_source(text).replace("\r\n", "\n").removeprefix("\ufeff"), file.endswith(".json")
    )
    width, lines = len(str(len(rows))), []
    for position in range(max(0, number - _AROUND), min(len(rows), number + _AROUND)):
        is_focus = position + 1 == number
        gutter = (f"{'▶' if is_focus else ' '}{position + 1:>{width}} ", Tone.FORCING if is_focus else Tone.DIM)
        lines.append(Line([gutter, *rows[position]], hang=width + 4, focus=is_focus))
    return lines


def patch_lines(unit: Unit, warnings: list[str]) -> list[Line]:
    """What `export` would write now."""
    remedy = unit.remedy
    if not remedy.steps and not warnings:
        return [line(dim("No marks yet. Space takes the best fix, and the Fixes pane lists them all."))]
    lines = [line(strong("With the marks: "), counts_text(unit.prediction.summary()))]
    if commands := state_commands(remedy, unit.plan.engine):
        lines += [
            BLANK,
            line(strong("State")),
            *(line((text, Tone.CODE), hang=4) for text in commands[:_MOST_PATCH_LINES]),
        ]
    patch = make_patch(unit.bench.config, remedy.config.edited, unit.secrets).text
    for text in re.split(r"\r?\n", unit.secrets.scrub_source(patch))[:_MOST_PATCH_LINES]:
        if text.startswith("+++ "):
            lines += [BLANK, line(strong(text[4:].replace("b/", "", 1)))]
        elif text and not text.startswith(("diff --git", "--- ", "new file")):
            tone = {"+": Tone.ADDED, "-": Tone.REMOVED, "@": Tone.DIM}.get(text[0], Tone.PLAIN)
            lines.append(line((text.expandtabs(4), tone), hang=4))
    return lines + ([BLANK, *caution_lines(unit, warnings, 0, most=40)] if warnings else [])
