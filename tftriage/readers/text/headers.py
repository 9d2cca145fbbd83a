"""The comment lines that open each change in plan text, from 0.12 on."""

import re
from typing import NamedTuple

from tftriage.model.address import Address, scan_address
from tftriage.model.change import Action, Change

_COMMENT = re.compile(r"[\s!+~-]{0,80}# ")
_DRIFT = "drift"
_WORDINGS = (
    (r"is tainted, so (it )?must be replaced", Action.REPLACE, "replace_because_tainted"),
    (r"will be replaced, as requested", Action.REPLACE, "replace_by_request"),
    (r"will be replaced due to changes in replace_triggered_by", Action.REPLACE, "replace_by_triggers"),
    (r"(must|will) be replaced", Action.REPLACE, ""),
    (r"will be created", Action.CREATE, ""),
    (r"will be updated in.place", Action.UPDATE, ""),
    (r"will be (destroyed|deleted)", Action.DELETE, ""),
    (r"will be read during apply", Action.READ, ""),
    (r"will no longer be managed|will be removed from (the )?\w+ state", Action.FORGET, ""),
    (r"will be imported|has moved to ", Action.NOOP, ""),
    (r"has (been )?changed", Action.UPDATE, _DRIFT),
    (r"has been deleted", Action.DELETE, _DRIFT),
    (r"(will|must) be \w+", Action.OTHER, ""),
)
_REASONS = (
    (r"out of range for count", "delete_because_count_index"),
    (r"not in for_each map", "delete_because_each_key"),
    (r"uses count or for_each|does not use (count|for_each)", "delete_because_wrong_repetition"),
    (r"was moved to", "delete_because_no_move_target"),
    (r"is not in configuration", "delete_because_no_resource_config"),
    (r"enabled is false", "delete_because_enabled_false"),
    (r"values not yet known", "read_because_config_unknown"),
    (r"changes pending", "read_because_dependency_pending"),
)


class Header(NamedTuple):
    """What the line `# ADDRESS will be ...` says."""

    address: Address
    action: Action
    reason: str = ""  # as the plan JSON's `action_reason` would have it
    wording: str = ""

    @property
    def is_drift(self) -> bool:
        """Whether it reports a change that was made outside, and not one that is planned."""
        return self.reason == _DRIFT


def read_header(line: str) -> Header | None:
    comment = _COMMENT.match(line)
    found = scan_address(line, comment.end()) if comment else None
    if found is None:
        return None
    wording = line[found[1] :].strip()
    for pattern, action, reason in _WORDINGS:
        if re.match(pattern, wording):
            return Header(found[0], action, reason, wording)
    return None


def annotate(change: Change, header: Header, remarks: list[str]) -> None:
    """Record what the header and the `# (...)` lines under it say."""
    change.reason = header.reason
    change.tainted = header.reason == "replace_because_tainted"
    change.keeps_old_object = "not be destroyed" in header.wording
    change.importing = any("imported" in text for text in (header.wording, *remarks))
    change.unknown_action = header.wording if header.action is Action.OTHER else ""
    if header.wording.startswith("has moved to ") and (target := scan_address(header.wording, len("has moved to "))):
        change.moved_from, change.address = change.address, target[0]
    for remark in remarks:
        if (moved := re.search(r"\(moved from ", remark)) and (source := scan_address(remark, moved.end())):
            change.moved_from = source[0]
        change.reason = change.reason or next((reason for text, reason in _REASONS if re.search(text, remark)), "")
