"""A verification's result: before, predicted and real, side by side."""

from collections import Counter

from tftriage.common.text import plural
from tftriage.export.verification import NOTICE, Verification
from tftriage.model.change import DESTRUCTIVE, Action
from tftriage.model.plan import counts_text
from tftriage.reports.json_report import FORMAT_VERSION, Json, actions
from tftriage.reports.lines import BLANK, Line, Span, Tone, dim, line, strong
from tftriage.triage.session import Session
from tftriage.triage.unit import Unit

_MOST_ROWS = 200


def _cell(action: Action | None) -> Span:
    return f"{action or '—':<10}", Tone.DANGER if action in DESTRUCTIVE else Tone.WARNING if action else Tone.GOOD


def verification_lines(result: Verification) -> list[Line]:
    surprises = set(result.surprises)
    if result.error:
        verdict = ("The re-plan stopped at an error, so it proves nothing where it shows ?.", Tone.DANGER)
    elif surprises:
        verdict = (f"The engine differs from the prediction for {plural(len(surprises), 'instance')}.", Tone.DANGER)
    else:
        verdict = ("The engine agrees with the prediction.", Tone.GOOD)
    before, after = (counts_text(dict(Counter(map(str, side.values())))) for side in (result.planned, result.remaining))
    after += ", before it stopped" if result.error else ""
    lines = [line(verdict), line(f"{before} → ", strong(after)), BLANK, line(dim("  before    predicted real"))]
    addresses = sorted(
        result.planned | result.predicted | result.remaining, key=lambda address: address not in surprises
    )
    for address in addresses[:_MOST_ROWS]:
        real = ("?".ljust(10), Tone.WARNING) if address in result.unreached else _cell(result.remaining.get(address))
        cells = (_cell(result.planned.get(address)), _cell(result.predicted.get(address)), real)
        lines.append(line(("! ", Tone.DANGER) if address in surprises else "  ", *cells, str(address), hang=32))
    lines += [line(dim(f"… {len(addresses) - _MOST_ROWS:,} more"))] if addresses[_MOST_ROWS:] else []
    remarks = [*filter(None, [result.error]), *result.warnings]
    return [*lines, BLANK, *(line(("! ", Tone.WARNING), text, hang=2) for text in remarks), line(dim(NOTICE))]


def verification_report(session: Session, results: dict[Unit, Verification]) -> Json:
    document: Json = {"format_version": FORMAT_VERSION}
    for name in ("planned", "baseline", "predicted", "remaining"):
        parts = (actions(session, unit, getattr(result, name)) for unit, result in results.items())
        document[name] = {address: action for part in parts for address, action in part.items()}
    return document | {
        "as_predicted": not any(result.surprises or result.error for result in results.values()),
        "errors": [result.error for result in results.values() if result.error],
        "warnings": [*session.warnings(), *(text for result in results.values() for text in result.warnings), NOTICE],
    }
