"""The words for what marks cost."""

from collections.abc import Iterable

from tftriage.common.text import listing, plural
from tftriage.session.session import Session
from tftriage.session.views import Caution, CautionCode, Kind, SuggestionView

_TEXTS = {
    CautionCode.BEING_CREATED: (
        "{address} is being created, so {kind} changes nothing: creation uses the configuration."
    ),
    CautionCode.LEAVING: "{address} is leaving the configuration, so {kind} changes nothing.",
    CautionCode.TAINT_STAYS: "{a_mark} does not stop a taint: {address} is still replaced.",
    CautionCode.REPLACE_FLAG_STAYS: "{a_mark} does not stop -replace: {address} is still replaced.",
    CautionCode.TRIGGER_STAYS: "{a_mark} does not stop replace_triggered_by: {address} is still replaced.",
    CautionCode.ATTRIBUTE_UNCHANGED: "{attribute} of {address} does not change in this plan.",
    CautionCode.LEAVES_UNIT: "{attribute} stops following {names}. Its old value may name nothing now.",
    CautionCode.REFERS_TO_DESTROYED: (
        "This hides a symptom: {attribute} will go on referring to {names}, which is destroyed."
    ),
    CautionCode.HIDES_INDEX_SHIFT: (
        "This hides an index shift: the plan shrinks, but destroys the wrong object. Move them instead."
    ),
    CautionCode.STILL_REPLACED: "{address} is still replaced{because}.",
    CautionCode.OVERRIDES_MODULE: (
        "{place} hides the module's own argument from this unit, also after that is next edited."
    ),
    CautionCode.REACHES_CALLERS: "The edit is in a module, and reaches every caller: {names}.",
    CautionCode.REACHES_INSTANCES: "The edit is on the block, and reaches all {count:,} of its instances.",
    CautionCode.IN_MODULE: "The edit is in a module, and holds for any other configuration that calls it.",
    CautionCode.LOSES_DATA: "{address} holds data, which is lost. Take a backup first.",
    CautionCode.LOSES_OTHER_DATA: "This also loses the data of {names}. Take a backup first.",
    CautionCode.MAY_LOSE_DATA: "This destroys {names}, which may hold data.",
    CautionCode.PREVENT_DESTROY: "prevent_destroy on {address} fails the plan until it is removed.",
    CautionCode.APPLY_FAILS: "The apply will fail at {names}.",
    CautionCode.STILL_USED: "{address} is destroyed while it is still used by {names}.",
    CautionCode.DESTROYS_NEEDED_DEPOSED: "The plan then destroys {names}, which may still be needed.",
    CautionCode.INTERRUPTS: "The update restarts or interrupts {names}.",
    CautionCode.LIFTS_PROTECTION: "This turns off a protection of {names}.",
    CautionCode.UNMANAGED: "{address} goes on existing, and costing, with nothing to manage it.",
    CautionCode.CREATED_AGAIN: "{address} is still declared, so the next plan creates a second one.",
    CautionCode.LEAVES_DEPOSED: "It leaves {deposed_objects} in the state, to be destroyed.",
    CautionCode.NOTHING_TO_HOLD: "With the other marks {address} no longer changes, so there is nothing to hold.",
    CautionCode.ONLY_POSTPONES: "A hold only postpones: any plan without its arguments has the held changes again.",
    CautionCode.HELD_USES_DESTROYED: (
        "What is held back still uses {names}, which this apply destroys. Consider holding that too."
    ),
    CautionCode.DEPENDENCIES_UNKNOWN: (
        "Without all the source, some dependencies are not known. Check that the new plan leaves it out."
    ),
    CautionCode.UNKNOWN_MAP: "ignore_changes cannot hold a map that is wholly unknown, as {attribute} is.",
    CautionCode.IGNORES_MORE: "This ignores all of {attribute}, though only {names} differs.",
    CautionCode.SENT_TWICE: (
        "The plan will look clean, but the apply can fail: {attribute} keeps its value, so it is sent twice, there "
        "and as {names}."
    ),
    CautionCode.HIDES_EDIT: (
        "This hides a real change: the configuration says one thing for {attribute}, and the object stays as it is."
    ),
    CautionCode.HIDES_RECURRING_EDIT: (
        "This hides a real change: the configuration says one thing for {attribute}, and the API keeps what it has."
    ),
    CautionCode.IGNORES_LATER_EDITS: "Later edits of {attribute} will be ignored too.",
    CautionCode.INDEX_INTO_SET: "{attribute} is a set, and the engine refuses an index into one. Ignore it whole.",
    CautionCode.MAY_INDEX_INTO_SET: (
        "{attribute} may be a set, and the engine refuses an index into one. Ignore it whole."
    ),
    CautionCode.ELEMENT_MISSING: "{attribute} is not on both sides, so the engine ignores nothing.",
    CautionCode.INDEX_NOT_NEEDED: (
        "This changes nothing: from Terraform 0.12 on, element() already touches one element only."
    ),
    CautionCode.INDEX_DOES_NOT_WRAP: (
        "Unlike element(), an index does not wrap around: it must stay below the length of the list."
    ),
    CautionCode.NOT_TAINTED: "{address} is not tainted, so this changes nothing.",
    CautionCode.MAY_BE_UNHEALTHY: "Only if {address} is healthy: a taint often means that its creation failed.",
    CautionCode.TAINT_HID_REASON: "{address} is still replaced: the taint was hiding another reason.",
    CautionCode.TAINT_MAY_HIDE_REASON: (
        "Untainting may uncover another reason: {names} changes too, and a taint hides what would force."
    ),
    CautionCode.REPLACED_AT_TARGET: "{address} does not fit {names}, and is replaced there. Is it the same object?",
    CautionCode.CREATED_FIRST_AT_TARGET: "With the move, the new object is made before {address} is destroyed.",
    CautionCode.DESTROYED_AT_TARGET: (
        "The object now at {address} is destroyed. To keep it unmanaged, forget it instead."
    ),
    CautionCode.DATA_LOST_AT_TARGET: (
        "The object now at {address} is destroyed, with its data. To keep it unmanaged, forget it instead."
    ),
    CautionCode.RENAME_INFERRED: "That {address} and {names} are one object is inferred. Compare them first.",
    CautionCode.MUST_MOVE_TOO: "This is half of a fix: {names} must move too.",
    CautionCode.HALF_OF_MOVED_VALUE: (
        "{attribute} is half of a moved value: check that the configuration still states it once, and only once."
    ),
    CautionCode.BECOMES_LITERAL: "{attribute} becomes a literal, and no longer follows what it refers to.",
    CautionCode.REVERTS_CHANGE: "This reverts the change to {attribute}: the object stays as it is.",
    CautionCode.OTHER_CHANGE_STAYS: "The change to {names} stays. If it depends on {attribute}, revert it too.",
    CautionCode.ADOPTS_DRIFT: "This adopts the outside change to {attribute}. Check that it was meant.",
    CautionCode.NOT_IMPORTABLE: "{names} cannot be imported: the next plan will fail.",
    CautionCode.IMPORT_ID_GUESSED: "The object's id is used as its import id. Some types want another form.",
    CautionCode.OLD_ADDRESS_DESTROYED: "{address} seems to be the same object, and is still destroyed. Forget it too.",
    CautionCode.IMPORT_IS_PARTIAL: (
        "An import brings back only what the API returns; a write-only argument may then force a replacement."
    ),
    CautionCode.NEWER_OBJECT_DESTROYED: "The next apply destroys the newer objects, which the failed apply made.",
    CautionCode.NEWER_OBJECT_LEFT: (
        "The newer object of {address} may hold data, so it is forgotten. Copy what it got, and delete it by hand."
    ),
    CautionCode.REINSTATED_DOES_NOT_FIT: (
        "The old object of {address} does not fit the code, so it is destroyed all the same. Revert the edit too."
    ),
    CautionCode.OTHER_ORIGIN_STAYS: "{names} also causes it. That is not an edit, so it cannot be reverted.",
    CautionCode.NEEDS_INIT: (
        "{place} names a version. Run init again; its old code is not here, so nothing is predicted."
    ),
    CautionCode.OLD_TEXT_GUESSED: "The old text of {place} comes from the state, not from history.",
    CautionCode.PARTLY_APPLIED: "Part of the edit has been applied already, and reverting it changes {names} again.",
    CautionCode.CLEARING_LASTS: (
        "This lasts from provider version {version} on. An older one would read {attribute} back at the next refresh."
    ),
    CautionCode.CLEARING_UNDONE: (
        "The next refresh will most likely undo this: before version {version}, the provider reads {attribute} back."
    ),
    CautionCode.CLEARING_MAY_LAST: (
        "This lasts only from provider version {version} on, and yours is not known. Prove it with verify."
    ),
    CautionCode.ALREADY_STORED: (
        "The stored state already holds the planned {attribute}. The refresh changes it, and will again."
    ),
    CautionCode.REFRESH_UNDOES: (
        "The next refresh will most likely undo this: the provider reads the real {attribute} back. It lasts only for"
        " a value that the API does not return. Prove it with verify."
    ),
    CautionCode.STATE_IS_UNTRUE: "The state will claim the new {attribute}, though the real object does not have it.",
    CautionCode.SHARED_FILE: (
        "{place} is shared: the edit also reaches {names}, and may do harm there. Plan there too before you merge it."
    ),
    CautionCode.LEAVES_EXPOSED: "This does not save the same objects in {names}. Plan and fix there too.",
    CautionCode.MAY_LEAVE_EXPOSED: "This may not save the same objects in {names}. Plan there before you apply.",
    CautionCode.MOVED_TO_ROOT: (
        "{address} is now declared in {place}, as {names}. Only one root module may manage it. Either import it"
        " there and forget it here, or remove the block there."
    ),
    CautionCode.MOVES_FIT_ONE_STATE: (
        "The moved blocks fit this state only. Another environment whose list differs, or is at another stage, needs "
        "moves of its own."
    ),
    CautionCode.LISTS_MUST_MATCH: "Any list that is read by the same index must be in the same order.",
    CautionCode.LEAVES_LOOKUP: (
        "It stops following the lookup. Change the value yourself, when you are ready for a replacement."
    ),
    CautionCode.LOSES_ORDER: (
        "Without it, only references order the two. If one must exist before the other, refer to one of its values."
    ),
    CautionCode.DISTURBS: "These marks change objects that the plan does not change: {names}.",
    CautionCode.PLAN_ERRORED: "The plan stopped at an error, so a fix may reveal changes that it never reached.",
    CautionCode.UNCERTAIN: "The real plan may be worse than predicted for {names}. Verify shows what it does.",
}


def caution_text(caution: Caution) -> str:
    names = listing(caution.names, count=caution.count) if caution.names else ""
    return _TEXTS[caution.code].format(
        address=caution.address,
        attribute=caution.attribute,
        place=caution.place,
        kind=caution.kind,
        version=caution.version,
        count=caution.count,
        names=names,
        because=f", because of {names}" if names else "",
        a_mark="ignore_changes" if caution.kind is Kind.IGNORE else f"A {caution.kind} mark",
        deposed_objects=plural(caution.count, "deposed object"),
    )


def caution_texts(cautions: Iterable[Caution]) -> list[str]:
    return list(dict.fromkeys(map(caution_text, cautions)))


def suggestion_warnings(suggestion: SuggestionView) -> list[str]:
    return [*suggestion.refusals, *caution_texts(suggestion.cautions)]


def all_warnings(session: Session) -> list[str]:
    """The session's warnings, and then what its marks cost."""
    found = session.warnings()
    for unit in session.units:
        found += [session.prefix(unit) + text for text in caution_texts(unit.marks.cautions())]
    return found
