"""What an apply did, as its log shows: what is done, what failed and why, and what that has left."""

import re
from collections.abc import Iterator
from functools import cached_property

import msgspec

from tftriage.apply.backup_first import ENOUGH_OTHERS, backup_of_object, with_backup_first
from tftriage.apply.pairing import ErrorPairing, PairedErrors, names_of
from tftriage.model.address import Address
from tftriage.model.apply import ApplyOutcome, ApplyStep, Likelihood, OutcomeSource, StepKind, Stop, StopKind
from tftriage.model.apply_log import ApplyEnding, ApplyLog, HeldLock, LoggedError, StateTrouble
from tftriage.model.change import Action, Change
from tftriage.model.plan import Plan
from tftriage.providers.destroy_risk import DestroyRisk
from tftriage.providers.errors import kind_of_error
from tftriage.providers.facts import ProviderFacts
from tftriage.values.path import AttrPath
from tftriage.values.plain import OPAQUE, lookup

# The first that fits an error counts.
_TROUBLES = {
    StateTrouble.IN_ERRORED_FILE: re.compile(r'written\s+to\s+the\s+file\s+"errored\.tfstate"'),
    StateTrouble.ONLY_IN_LOG: re.compile(r"raw\s+state\s+data\s+is\s+printed"),
    StateTrouble.NOT_SAVED: re.compile(r"Failed to (?:save|persist|serialize) state|Error saving state"),
    StateTrouble.LOCK_NOT_RELEASED: re.compile(r"Error releasing the state lock"),
    StateTrouble.LOCKED: re.compile(r"Error acquiring the state lock"),
}
_LOCK_FIELD = re.compile(r"(?m)^\s*(ID|Who|Created): +(\S.*)$")
_OF_INTERRUPT = re.compile(r"execution halted|operation cancell?ed|Apply cancell?ed", re.IGNORECASE)
_OF_OWN_CODE = re.compile(r"provisioner error|Error running command|Resource p(?:re|ost)condition failed")
_REASONS = {
    StopKind.PROTECTED: "It is protected against deletion.",
    StopKind.NOT_EMPTY: "It is not empty.",
    StopKind.NEEDS_SNAPSHOT: "It must leave a final snapshot, and could not.",
    StopKind.IN_USE: "Something still uses it.",
    StopKind.NAME_TAKEN: "The old object still has the name that the new one needs.",
    StopKind.NAME_HELD: "The service still keeps its name for an object that was deleted.",
    StopKind.NEEDS_STOP: "This update must stop it, and is not allowed to.",
    StopKind.EXISTS_UNMANAGED: "An object with its name exists already, outside this state.",
    StopKind.PROVIDER_BUG: "The provider crashed, or did not keep to its own plan.",
    StopKind.DENIED: "The service refused the credentials, or they lack a permission.",
    StopKind.QUOTA: "A quota, a limit or the service's capacity is used up.",
    StopKind.TIMEOUT: "It took too long. The service may still be working on it.",
}
_REMEDIES = {
    StopKind.PROTECTED: (
        "To keep it, revert the change. To let it go, back it up, and turn the protection off in an apply of its own."
    ),
    StopKind.NOT_EMPTY: "To keep it, revert the change. To let it go, first copy out what it holds.",
    StopKind.NEEDS_SNAPSHOT: (
        "To keep it, revert the change. To go on, set an unused name for the final snapshot in an apply of its own."
    ),
    StopKind.IN_USE: "Move its users to another object first, or set create_before_destroy and give it a new name.",
    StopKind.NAME_TAKEN: "Give the new object another name. Do not import the old one: this state has it already.",
    StopKind.NAME_HELD: "Restore the deleted object and import it, or use another name, or wait for the name.",
    StopKind.NEEDS_STOP: "Allow the stop, and apply at a time when it may be down.",
    StopKind.EXISTS_UNMANAGED: (
        "Check that this is the right state and workspace. If no other state manages the object, import it."
    ),
    StopKind.PROVIDER_BUG: "Plan again, and read that plan. If the error comes back, look for a newer provider.",
    StopKind.DENIED: "Renew the credentials or add the permission. Then plan again.",
    StopKind.QUOTA: "Raise the limit or free some of it. Then plan again.",
    StopKind.TIMEOUT: "Look at the object in the service, and wait until it is ready or gone. Then plan again.",
}


class Aftermath(msgspec.Struct, frozen=True):
    """All that follows from one log. Its texts are not masked yet."""

    outcome: ApplyOutcome
    errors: PairedErrors
    unfinished: tuple[ApplyStep, ...]  # they began, and the log does not show how they ended
    destroyed: tuple[Address, ...]  # every instance whose old object is gone
    tainted: tuple[Address, ...]  # new objects whose provisioners failed
    deposed: tuple[Address, ...]  # old objects that stay beside their new ones
    shows_every_step: bool  # false if one may have run without a line in the log
    troubles: tuple[StateTrouble, ...]
    lock: HeldLock | None

    def errors_of(self, step: ApplyStep) -> list[LoggedError]:
        return self.errors.of_step.get(step, [])


def _trouble(error: LoggedError) -> StateTrouble | None:
    if error.address or error.block:
        return None  # a provisioner may run an engine of its own
    return next((trouble for trouble, pattern in _TROUBLES.items() if pattern.search(error.text)), None)


def _troubles(log: ApplyLog) -> tuple[StateTrouble, ...]:
    found = set(map(_trouble, log.errors))
    if found & {StateTrouble.IN_ERRORED_FILE, StateTrouble.ONLY_IN_LOG}:
        found.discard(StateTrouble.NOT_SAVED)
    return tuple(trouble for trouble in StateTrouble if trouble in found)


def _lock(log: ApplyLog) -> HeldLock | None:
    for error in filter(_trouble, log.errors):
        if "ID" in (fields := dict(_LOCK_FIELD.findall(error.text))):
            return HeldLock(*(fields.get(name, "").strip() for name in ("ID", "Who", "Created")))
    return None


class _LogReading:
    """Works out the aftermath of one plan's log."""

    def __init__(self, plan: Plan, log: ApplyLog, facts: ProviderFacts) -> None:
        self._plan, self._log, self._facts = plan, log, facts
        self._logged = {each.step: each for each in log.steps}
        of_steps = (
            error
            for error in log.errors
            if not _trouble(error) and (error.address or not _OF_INTERRUPT.match(error.summary))
        )
        self._errors = ErrorPairing(plan, log).pair(of_steps)

    def aftermath(self) -> Aftermath:
        log = self._log
        failed = dict.fromkeys([*(each.step for each in log.steps if each.has_failed), *self._errors.of_step])
        position = {step: number for number, step in enumerate(self._logged)}
        stops = tuple(map(self._stop, sorted(failed, key=lambda step: position.get(step, len(position)))))
        tainted = [step for step in failed if step in self._logged and self._logged[step].has_provisioned]
        made = {step.address for step in (*log.done, *tainted) if step.kind is StepKind.CREATE}
        started = {step.address for step in (*self._logged, *failed)}
        replaced = [change.address for change in self._plan.pending if _replaces(change)]
        later = log.done_later or ()
        outcome = ApplyOutcome(
            OutcomeSource.LOG,
            stops,
            done=tuple(step for step in log.done if step not in failed),
            left_destroyed=tuple(
                address
                for address in replaced
                if log.has_destroyed(address) and address not in made
                if ApplyStep(address, StepKind.CREATE) not in later
            ),
            not_reached=tuple(self._not_reached(started)) if self._shows_every_step() else (),
        )
        return Aftermath(
            outcome,
            self._errors,
            unfinished=tuple(step for step in self._logged if step not in log.done and step not in failed),
            destroyed=tuple(step.address for step in log.done if step.kind is StepKind.DESTROY),
            tainted=tuple(step.address for step in tainted if not later),
            deposed=tuple(each for each in replaced if each in made and not log.has_destroyed(each) and not later),
            shows_every_step=self._shows_every_step(),
            troubles=_troubles(log),
            lock=_lock(log),
        )

    def _shows_every_step(self) -> bool:
        """A paste may have the errors of steps, and none of their progress."""
        log = self._log
        if log.ending is ApplyEnding.COMPLETE:
            return not self._plan.gaps
        has_only_errors = not log.steps and any(error.step or error.address is None for error in self._step_errors())
        return log.ending is not ApplyEnding.CUT and not has_only_errors

    def _not_reached(self, started: set[Address]) -> Iterator[Address]:
        for change in self._plan.pending:
            if change.address not in started and change.action is not Action.FORGET:
                yield change.address

    def _step_errors(self) -> list[LoggedError]:
        return [*self._errors.left_over, *(error for own in self._errors.of_step.values() for error in own)]

    def _stop(self, step: ApplyStep) -> Stop:
        errors = self._errors.of_step.get(step, [])
        logged = self._logged.get(step)
        names = names_of(self._plan, step, logged.object_id if logged else "")
        kinds = [
            StopKind.OTHER if _is_of_own_code(each) else kind_of_error(each.text, step.kind, names) for each in errors
        ]
        if step in self._errors.unsure and len(set(kinds)) > 1:
            return Stop(step, StopKind.OTHER, Likelihood.DID, "The log does not show which of these errors is its own.")
        kind = next((each for each in kinds if each is not StopKind.OTHER), StopKind.OTHER)
        if kind is StopKind.EXISTS_UNMANAGED:
            kind = self._whose_name(step.address)
        if kind is StopKind.OTHER:
            return Stop(step, kind, Likelihood.DID, self._other_reason(errors))
        stop = Stop(step, kind, Likelihood.DID, _REASONS[kind], _REMEDIES[kind])
        if kind in (StopKind.IN_USE, StopKind.NAME_TAKEN):  # the old object is still there
            of_object = backup_of_object(self._facts, self._plan.changes[step.address])
            return with_backup_first(stop, of_object, self._data_still_to_go)
        if kind in (StopKind.PROTECTED, StopKind.NOT_EMPTY, StopKind.NEEDS_SNAPSHOT):  # these speak of its own data
            return with_backup_first(stop, "", self._data_still_to_go)
        return stop

    @cached_property
    def _data_still_to_go(self) -> list[Address]:
        """Some objects with data whose destroys a failure has held up."""
        begun = {step.address for step in (*self._logged, *self._errors.of_step) if step.kind is StepKind.DESTROY}
        waiting = (each for each in self._plan.pending if each.destroys and each.address not in begun)
        risks = ((each.address, DestroyRisk(self._facts, each)) for each in waiting)
        return [address for address, risk in risks if risk.holds_data and not risk.leaving_setting][:ENOUGH_OTHERS]

    def _other_reason(self, errors: list[LoggedError]) -> str:
        if self._log.is_interrupted:
            return "The interrupt may be what stopped it."
        if not errors:
            return "The log does not show its error."
        if any("condition failed" in error.summary for error in errors):
            return "A condition in its configuration does not hold."
        return "Its provisioner failed." if any(map(_is_of_own_code, errors)) else "The provider reported an error."

    def _name_path(self, change: Change) -> AttrPath:
        return self._facts.unique_name(change.address.type, change.after).value or ("name",)

    def _whose_name(self, address: Address) -> StopKind:
        """The kind of "already exists": it may be this state's own object that has the name."""
        change = self._plan.changes[address]
        path = self._name_path(change)
        name = lookup(change.after, path)
        old = [change] if change.action is Action.REPLACE and lookup(change.before, path) in (name, OPAQUE) else []
        if isinstance(name, str):
            leaving = (each for each in self._plan.pending if each.destroys and each.address.type == address.type)
            old += [each for each in leaving if lookup(each.before, path) == name]
        if not old:
            return StopKind.EXISTS_UNMANAGED
        # Under another address, the destroy and the create run side by side.
        is_gone = old[0] is change and self._log.has_destroyed(address)
        return StopKind.NAME_HELD if is_gone else StopKind.NAME_TAKEN


def _replaces(change: Change) -> bool:
    return change.action is Action.REPLACE and change.destroys


def _is_of_own_code(error: LoggedError) -> bool:
    """The words of a person's own script or condition say nothing about the provider."""
    return bool(_OF_OWN_CODE.search(error.summary))


def aftermath_of(plan: Plan, log: ApplyLog, facts: ProviderFacts) -> Aftermath:
    return _LogReading(plan, log, facts).aftermath()
