"""Functions on RFC 3339 timestamps."""

import re
from datetime import datetime, timedelta
from fractions import Fraction

from tftriage.evaluation.functions.signature import scalar
from tftriage.values.types import NUMBER, STRING
from tftriage.values.value import Invalid, NotComputed

_TIMESTAMP = re.compile(r"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[-+](?:[01]\d|2[0-3]):[0-5]\d)", re.ASCII)
_NEARLY_A_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d([.,]\d+)?(Z|[-+]\d\d:\d\d)", re.ASCII)
_SECOND = 10**9
_NANOSECONDS = {"ns": 1, "us": 10**3, "µs": 10**3, "μs": 10**3, "ms": 10**6}
_NANOSECONDS |= {"s": _SECOND, "m": 60 * _SECOND, "h": 3600 * _SECOND}
_TERM = re.compile(rf"([0-9]{{1,30}}(?:\.[0-9]{{0,30}})?|\.[0-9]{{1,30}})({'|'.join(_NANOSECONDS)})")
_DURATION = re.compile(rf"[-+]?(0|(?:{_TERM.pattern})+)")
_FORMAT_TOKEN = re.compile(r"'(?:[^']|'')*+'|([a-zA-Z])\1*|'")
# The names are English whatever the locale, which rules out strftime.
_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


def _instant(text: str) -> tuple[datetime, int]:
    """The whole second, and the nanoseconds after it."""
    match = _TIMESTAMP.fullmatch(text)
    if match is None or text.startswith("0000"):
        raise NotComputed if _NEARLY_A_TIMESTAMP.fullmatch(text) else Invalid
    second, fraction, offset = match.groups("")
    try:
        return datetime.fromisoformat(second + offset), int(fraction[:9].ljust(9, "0"))
    except ValueError:
        raise Invalid from None


def _timeadd(timestamp: str, duration: str) -> str:
    moment, nanoseconds = _instant(timestamp)
    if not _DURATION.fullmatch(duration):
        raise Invalid
    span = sum(int(Fraction(amount) * _NANOSECONDS[unit]) for amount, unit in _TERM.findall(duration))
    if span >= 2**63:
        raise Invalid
    nanoseconds += -span if duration.startswith("-") else span
    try:
        return (moment + timedelta(seconds=nanoseconds // _SECOND)).isoformat().replace("+00:00", "Z")
    except OverflowError:
        raise NotComputed from None


def _timecmp(one: str, other: str) -> int:
    first, second = _instant(one), _instant(other)
    return (first > second) - (first < second)


def _date_fields(moment: datetime) -> dict[str, str]:
    """What each verb of `formatdate` stands for."""
    month, weekday = _MONTHS.split()[moment.month - 1], _WEEKDAYS.split()[moment.weekday()]
    offset, half = moment.isoformat()[-6:], "AM" if moment.hour < 12 else "PM"
    fields = {"YYYY": f"{moment.year:04}", "YY": f"{moment.year % 100:02}", "AA": half, "aa": half.lower()}
    fields |= {"MMMM": month, "MMM": month[:3], "EEEE": weekday, "EEE": weekday[:3]}
    fields |= {"ZZZZZ": offset, "ZZZZ": offset.replace(":", "")}
    if moment.utcoffset():
        fields |= {"ZZZ": fields["ZZZZ"], "Z": offset}
    else:
        fields |= {"ZZZ": "UTC", "Z": "Z"}
    numbers = (moment.month, moment.day, moment.hour, moment.hour % 12 or 12, moment.minute, moment.second)
    for letter, number in zip("MDhHms", numbers, strict=True):
        fields |= {letter: str(number), letter * 2: f"{number:02}"}
    return fields


def _formatdate(layout: str, timestamp: str) -> str:
    fields = _date_fields(_instant(timestamp)[0])

    def meaning(match: re.Match[str]) -> str:
        token = match[0]
        if token.startswith("''") and token != "''":
            raise NotComputed
        if len(token) > 1 and token[0] == "'":
            return token[1:-1].replace("''", "'") or "'"
        if token not in fields:
            raise Invalid
        return fields[token]

    return _FORMAT_TOKEN.sub(meaning, layout)


FUNCTIONS = {
    "formatdate": scalar(_formatdate, STRING, STRING),
    "timeadd": scalar(_timeadd, STRING, STRING, not_null=False),
    "timecmp": scalar(_timecmp, STRING, STRING, returns=NUMBER),
}
