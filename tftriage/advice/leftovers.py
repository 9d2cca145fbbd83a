"""Advice around an apply that has run. No mark can undo it, and some would destroy what still works."""

from tftriage.advice.option import Option
from tftriage.apply.deposed import DeposedUse
from tftriage.causes.finding import Finding, Reason
from tftriage.common.text import listing
from tftriage.marks.kinds.revert import place_text
from tftriage.origins.origins import Origins
from tftriage.providers.risk import Risk

_GOING_ON = "To go on, fix what made the apply fail, and apply the whole plan. The engine destroys it only after {}."
_GOING_BACK = (
    "To go back, reverting the edit is not enough: the plan would still destroy it. The mark reinstate:{} makes it "
    "current again. `tftriage rescue --keep` finds all the marks that this takes. "
    "Give it the failed apply's log with --previous."
)
_UNSEEN_USERS = Option(
    "Check that nothing uses it before you apply",
    steps=("This text does not show the unchanged objects. Open the saved plan or its JSON, or give --state.",),
)
AFTER_FAILURE = Option("Deal with what stopped the apply, and plan again")
_COMES_BACK_EMPTY = Option(
    "Restore it from a backup before you apply",
    steps=("It held data. This plan makes a new, empty object in its place.",),
)


def _for_deposed(use: DeposedUse) -> Option:
    users, current = listing(list(use.users or use.suspects)), use.deposed.current
    steps = []
    if users:
        verb = "is still used" if use.users else "may still be used"
        steps.append(f"It {verb} by {users}. Do not destroy it by hand or with -target.")
    if use.unmoved:
        steps.append(f"Do not apply this plan yet. First move {listing(use.unmoved)} to the new object by hand.")
    else:
        steps.append(_GOING_ON.format("its users have changed" if users else "it has made a new one"))
    if use.has_no_successor:
        steps.append(f"Do not untaint {current} unless you have seen that it works.")
    return Option(f"Keep {use.deposed} until nothing needs it", steps=(*steps, _GOING_BACK.format(current)))


def steps_for_leftovers(origins: Origins, finding: Finding) -> Option | None:
    """For a root that an apply has left, or that a deposed object in use is caught up in."""
    explanation, leftovers = origins.explanation, origins.explanation.leftovers
    if leftovers.in_use:
        members = [finding, *explanation.groups.reached_by({finding.address})]
        if use := next(filter(None, (leftovers.use_concerning(each.address) for each in members)), None):
            return _for_deposed(use)
    if finding.address in leftovers.deposed and not leftovers.deposed[finding.address].is_all_seen:
        return _UNSEEN_USERS
    is_restored = finding.verdict.reason is Reason.LEFT_DESTROYED or finding in origins.restored
    if is_restored and explanation.facts.risk(finding.address.type, finding.change.after).value is Risk.HOLDS_DATA:
        return _COMES_BACK_EMPTY
    return None


def steps_after_log(origins: Origins, finding: Finding) -> Option:
    """For a change that the log's apply has carried out, wholly or in part."""
    log = origins.explanation.plan.applied
    edits = listing([place_text(origin) for origin in origins.leading(finding) if origin.is_own_text])
    if log and log.has_succeeded:
        steps = (f"Reverting the edit at {edits} is now a new change. Read its plan first.",) if edits else ()
        return Option("It is applied already", steps=steps)
    return Option("Plan again: the apply has begun this, so only a new plan shows what a fix would do")
