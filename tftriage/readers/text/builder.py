"""One plan while its text is read: its changes, and what the lines around them say."""

import re
from functools import partial

from msgspec.structs import replace

from tftriage.common.errors import TriageError
from tftriage.common.limits import MAX_INSTANCES
from tftriage.common.text import listing
from tftriage.model.address import Address, scan_address
from tftriage.model.change import Action, Change, Values
from tftriage.model.gap import Gap
from tftriage.model.plan import Plan
from tftriage.readers.invocations import check_invocation_count
from tftriage.readers.plan_json import targeted_warning
from tftriage.readers.text.entry import PrintedChange
from tftriage.readers.text.flaws import Flaw
from tftriage.readers.text.grammar import REFRESH, SUMMARY
from tftriage.readers.text.invocations import InvocationReader
from tftriage.values.plain import ELIDED, OPAQUE, Plain

_NOTHING_TO_DO = re.compile(r"\s*(No changes\.|Changes to Outputs:|This plan does nothing|This is a refresh-only plan)")
_ERRORED = re.compile(r"but then encountered a problem|^\W{0,4}Error: ")
_TARGETED = re.compile(r"\W{0,4}Warning: Resource targeting is in effect")
_DEFERRED = re.compile(r"\s*(?:Note: This is a partial plan|# \S.* was deferred$)")
_PLANNING = re.compile(r"\s*(?:Terraform|OpenTofu) (?:will perform the(?! actions described)|used the selected)")
# `Changes to Outputs:` is no such line: it also follows the Plan: line, where a log may have been cut.
_NO_ACTIONS = re.compile(
    r"\s*(?:No changes\.|This plan does nothing|This is a refresh-only|You can apply this plan to)"
)
_TO_INVOKE = re.compile(r"Actions: ([0-9]{1,9}) to invoke")
_APPLYING = re.compile(r": (?:Creating|Modifying|Destroying)\.\.\.")
_READ = re.compile(r": Read complete after \w+ \[id=(.{4,})\]")
_END_OF_RUN = re.compile(r"\s*(?:Apply complete|Destroy complete|No changes\.)")
_START_OF_ACTIONS = re.compile(r"\s*(?:Terraform|OpenTofu) will perform the(?! actions described)")
_START_OF_DRIFT = re.compile(r"\s*(?:Terraform|OpenTofu) detected the following")
_END_OF_DRIFT = re.compile(r"\s*(?:Unless you have made equivalent|This is a refresh-only plan)")
_INSIDE_CHANGE = re.compile(r"\s*(?:[}\])],?(?: -> .*)?$|#? ?\(\d+ unchanged|\S+ +=\s)")
_NO_HEADING = {Flaw.UNNAMED, Flaw.HEADLESS}
_UNKNOWN_ADDRESS = {*_NO_HEADING, Flaw.BLOTTED_ADDRESS}


def _counts(plan: Plan) -> dict[str, int]:
    """The numbers that the Plan: line would give for these changes."""
    found = plan.summary()
    kept = sum(change.keeps_old_object and change.action is Action.REPLACE for change in plan.pending)
    destroyed = found["delete"] + found["replace"] - kept
    return {"add": found["create"] + found["replace"], "change": found["update"], "destroy": destroyed}


def _begins_run(line: str) -> bool:
    return bool(_PLANNING.match(line) or REFRESH.search(line))


def note_broken_run(plan: Plan) -> None:
    plan.add_gap(Gap.CUT, f"{plan.name} is partial: a further run in it ends before its plan.")


class PlanBuilder:
    """Collects the entries and other lines of one plan, and checks them against each other at the end."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.is_recognised = False  # it has a line that says what the plan does, or that it does nothing
        self._summaries: list[str] = []
        self._flaws: dict[Change, set[Flaw]] = {}
        self._repeats: dict[Address, int] = {}
        self._refreshed: dict[Address, str | None] = {}  # the id of each object that the refresh looked for
        self._has_lines = False
        self._has_stray_lines = False  # the rest of a change, with nothing to read it by
        self._is_in_drift = False
        self._is_past_changes = False  # what follows shows outputs or the apply, in lines like those of a change
        self._is_applying = False
        self._is_planning = False  # a run has begun, and has not yet shown what it will do
        self._has_no_actions = False
        self._invocations = InvocationReader()
        self._stated_invocations = 0

    @property
    def is_broken_off(self) -> bool:
        """Whether a run in it fails or ends before it shows a change."""
        return self._is_planning or self.plan.errored

    @property
    def is_empty(self) -> bool:
        return self.has_only_drift and not self.plan.drift

    @property
    def has_only_drift(self) -> bool:
        return not (self.plan.changes or self._invocations.found or self.is_recognised)

    def ends_before(self, line: str, entry: PrintedChange | None) -> bool:
        """Whether a further plan starts here. Some bots put a plan's summary above its changes too."""
        if not self.plan.changes:
            return False
        if entry is None:
            return bool(_START_OF_ACTIONS.match(line) or (self._summaries and _begins_run(line)))
        return bool(self._summaries) and entry.change is not None and Flaw.UNNAMED not in entry.flaws

    def note(self, line: str) -> None:
        """Take in a line that belongs to no change."""
        if not self._has_lines and line.strip() and not line.startswith("```"):
            self._has_lines = True
            self._has_stray_lines = bool(_INSIDE_CHANGE.match(line))
        if summary := SUMMARY.match(line):
            self._summaries.append(summary[1])
            if stated := _TO_INVOKE.search(line):
                self._stated_invocations = int(stated[1])
        elif refresh := REFRESH.search(line):
            self._note_refresh(line[: refresh.start()].strip(), refresh[1] or refresh[2])
        elif (read := _READ.search(line)) and (found := scan_address(line[: read.start()].strip())):
            self.plan.data_ids[read[1]] = found[0]
        elif _END_OF_DRIFT.match(line):
            self._end_drift()
        elif _START_OF_DRIFT.match(line):
            self._is_in_drift = True
        elif _START_OF_ACTIONS.match(line):
            self._is_in_drift = self._is_past_changes = False
        elif _END_OF_RUN.match(line) and not self.plan.changes:
            self._refreshed.clear()  # they were of an earlier command
        self._invocations.note(line)
        self._note_extent(line, has_ended=bool(summary))
        self.is_recognised |= bool(summary or _NOTHING_TO_DO.match(line))
        self._is_applying |= bool(self.plan.changes and _APPLYING.search(line))
        self._is_past_changes |= self._is_applying or line.lstrip().startswith("Changes to Outputs:")
        self.plan.errored |= not self._is_applying and bool(_ERRORED.search(line))

    def _note_extent(self, line: str, *, has_ended: bool) -> None:
        """Take in what a line says of how much was planned."""
        plan = self.plan
        if _NO_ACTIONS.match(line):
            self._has_no_actions = has_ended = True
        if has_ended or _END_OF_RUN.match(line) or _APPLYING.search(line):
            self._is_planning = False
        elif _begins_run(line):
            self._is_planning = True
        elif _TARGETED.match(line) and Gap.TARGETED not in plan.noted_gaps:
            plan.add_gap(Gap.TARGETED, targeted_warning(plan.name))
        elif _DEFERRED.match(line) and Gap.DEFERRED not in plan.noted_gaps:
            plan.add_gap(Gap.DEFERRED, f"{plan.name} is partial (changes were deferred): a full plan may change more.")

    def _note_refresh(self, text: str, identity: str | None) -> None:
        found = scan_address(text)
        if found and found[1] == len(text) and found[0].mode == "managed":
            self._refreshed[found[0]] = identity

    def _end_drift(self) -> None:
        """Where a paste starts in the middle of the drift, what has been read so far was not planned."""
        self._is_in_drift = False
        for change in list(self.plan.changes.values()):
            if self._flaws[change] & _NO_HEADING:
                self.plan.drift[change.address] = self.plan.changes.pop(change.address)

    def add(self, entry: PrintedChange) -> None:
        """Take in a change, as planned or as drift."""
        self._has_lines = True
        change = entry.change
        if change is None:
            self._has_stray_lines |= bool(entry.flaws) and not self._is_past_changes
            return
        if self._is_past_changes and Flaw.UNNAMED in entry.flaws:
            return
        is_drift = entry.is_drift or (self._is_in_drift and entry.flaws & _NO_HEADING)
        changes = self.plan.drift if is_drift else self.plan.changes
        if earlier := changes.get(change.address):
            is_same = earlier.action is change.action and earlier.values == change.values
            if is_same and not entry.flaws & _UNKNOWN_ADDRESS:
                return  # it is quoted twice
            number = self._repeats[change.address] = self._repeats.get(change.address, 1) + 1
            change.address = replace(change.address, name=f"{change.address.name}-{number}")
            entry.flaws.add(Flaw.REPEATED)
        changes[change.address] = change
        self._invocations.follow(change.address)
        if not is_drift:
            self._is_planning = False
        self._flaws[change] = entry.flaws
        if len(changes) > MAX_INSTANCES:
            raise TriageError(
                f"{self.plan.name} has more than the limit of {MAX_INSTANCES:,} instances. Plan a part with -target."
            )

    def finish(self, *, is_rejoined: bool) -> Plan:
        """The plan, with a warning for each flaw. `is_rejoined` says that line breaks were repaired by guess."""
        plan = self.plan
        plan.refreshed = set(self._refreshed)
        self._add_vanished()
        plan.invocations = self._invocations.found
        self._check_summary()
        check_invocation_count(plan, self._stated_invocations)
        if self._has_stray_lines:
            plan.partial = True
            plan.warnings.append(f"{plan.name} is partial: it has the last lines of a change, and they are left out.")
        if is_rejoined:
            for flaws in self._flaws.values():
                flaws.add(Flaw.REJOINED)
        self._report_flaws()
        return plan

    def _report_flaws(self) -> None:
        plan = self.plan
        by_flaw: dict[Flaw, dict[Address, None]] = {}
        for change, flaws in self._flaws.items():
            change.is_damaged = bool(flaws)
            change.is_cut = bool(flaws & {Flaw.CUT, Flaw.UNNAMED, Flaw.UNREAD})
            change.has_guessed_text = bool(flaws & {Flaw.REJOINED, Flaw.NO_HASHES})
            for flaw in flaws:
                by_flaw.setdefault(flaw, {})[change.address] = None
        plan.partial |= Flaw.CUT in by_flaw or Flaw.UNNAMED in by_flaw
        plan.warnings += [flaw.value.format(listing(list(by_flaw[flaw]))) for flaw in Flaw if flaw in by_flaw]

    def _add_vanished(self) -> None:
        """An object that the refresh looked for and the plan creates was not found. The text need not say so."""
        plan = self.plan
        if plan.engine.legacy and any(address.module for address in plan.changes):
            return  # 0.11 leaves the module out of these lines
        for address, identity in self._refreshed.items():
            change = plan.changes.get(address)
            if change and change.action is Action.CREATE and address not in plan.drift:
                before: dict[str, Plain] = {"id": identity or OPAQUE, ELIDED: OPAQUE}
                plan.drift[address] = Change(address, Action.DELETE, partial(Values, before, None))

    def _check_summary(self) -> None:
        plan, read = self.plan, _counts(self.plan)
        for summary in dict.fromkeys(self._summaries):
            stated = {word: int(number) for number, word in re.findall(r"([0-9]+) to (\w+)", summary)}
            if any(stated.get(word, 0) != count for word, count in read.items()):
                plan.partial = True
                shown = ", ".join(f"{count} to {word}" for word, count in read.items())
                plan.warnings.append(
                    f"{plan.name} is partial or was misread: its Plan: line says {summary.strip(' .')}, but the text "
                    f"shows {shown}. Try the saved plan."
                )
                return
        if not self._summaries and (plan.pending or not self._has_no_actions):
            plan.partial = True
            plan.warnings.append(f"{plan.name} is partial: it has no Plan: line, so changes may be missing.")
        elif self._is_planning:
            note_broken_run(plan)
