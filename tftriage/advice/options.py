"""What can be done about a root, by its cause. Best first, before any is tried out."""

from collections.abc import Iterator

from tftriage.advice.by_hand import steps_by_hand, steps_for_deployment, steps_for_unknown_source
from tftriage.advice.harm import Harm
from tftriage.advice.leftovers import AFTER_FAILURE, steps_after_log, steps_for_leftovers
from tftriage.advice.option import Option
from tftriage.advice.rename_options import RenameOptions
from tftriage.advice.replanning import Replanning
from tftriage.advice.reverts import Reverts
from tftriage.advice.shift_moves import moves_for
from tftriage.advice.undecided import Undecided
from tftriage.causes.finding import Cause, Finding, Reason, Trace
from tftriage.causes.shifts import Shift
from tftriage.common.text import listing, plural
from tftriage.hcl.edits.index import element_calls
from tftriage.marks.cleared_attributes import cleared_attribute
from tftriage.marks.edits.suggested import SourceEdit
from tftriage.marks.kinds.local import HERE
from tftriage.marks.kinds.revert import behind
from tftriage.marks.kinds.table import kind_of
from tftriage.marks.leftovers import too_late_for_marks
from tftriage.marks.mark import Kind, Mark, Marks
from tftriage.marks.source_editor import SourceEditor
from tftriage.marks.traits import Remedy
from tftriage.model.change import Action
from tftriage.origins.origins import Origins
from tftriage.providers.merging import in_argument
from tftriage.values.path import AttrPath, path_text
from tftriage.values.plain import CONCEALED, CONCEALED_NEW, holds
from tftriage.values.trail import Via

FOLLOWING_CAUSES = (Cause.UPSTREAM, Cause.TRIGGERED)
_BETTER_THAN_REVERT = (Cause.TAINTED, Cause.REQUESTED, Cause.RENAMED, Cause.INDEX_SHIFT)
# For any other cause there is a fix that loses nothing, or a question that only a person can answer.
_ACCEPTABLE = (Cause.CONFIG, Cause.DRIFT, Cause.REMOVED, Cause.EXPIRED, Cause.UPSTREAM, Cause.TRIGGERED)
_OWNED_ELSEWHERE = (Reason.AUTOSCALED, Reason.PERHAPS_AUTOSCALED, Reason.STAMPED, Reason.DEPLOYED)
_NOT_EXPLAINED = Option(
    "Read this change in the plan before you apply",
    steps=("tftriage could not explain it, so it suggests no fix. A hold mark leaves it out of the apply.",),
)
_READ_DURING_PLAN = Option(
    "Let the data source be read during the plan",
    steps=("Replace the depends_on with a reference to the one value needed, or apply the root first with -target.",),
)


class Options:
    """The candidate fixes of one plan."""

    def __init__(self, origins: Origins, source: SourceEditor) -> None:
        self._explanation, self._source = origins.explanation, source
        self._reverts = Reverts(origins)
        self._origins = origins
        self._harm, self._too_late = Harm(origins), too_late_for_marks(origins)
        self._renames = RenameOptions(origins.explanation, source.secrets)
        self._undecided = Undecided(origins, source.secrets)
        self._edit_options: dict[object, Option] = {}
        self._shift_moves: dict[Shift, Marks] = {}
        self.replanning = Replanning(origins, source.elsewhere.environments, source.secrets)
        self._hand_overs: dict[str, Option] = {}

    def ignorable(self, finding: Finding, path: AttrPath) -> AttrPath:
        """The path as far as `ignore_changes` surely reaches: it cannot index a set."""
        facts, change = self._explanation.facts, finding.change
        for depth, step in enumerate(path):
            if isinstance(step, int) and not facts.can_index(change.address.type, path[:depth], change.before):
                return path[:depth]
        return path

    def _at_paths(self, kind: Kind, title: str, finding: Finding, traces: list[Trace]) -> Option:
        """An option with one mark for each path of the traces. The paths fill the `{}` in its title."""
        paths = list(dict.fromkeys(self.ignorable(finding, trace.path) for trace in traces))
        marks = tuple(Mark(kind, finding.address, path) for path in paths)
        return Option(title.format(listing([path_text(path) for path in paths])), marks)

    def _accept(self, finding: Finding, title: str) -> Option:
        return Option(title, (Mark(Kind.ACCEPT, finding.address),))

    def may_accept(self, finding: Finding) -> bool:
        """Whether accepting a change is known to be harmless. For a deposed object, nothing may use it any more."""
        if steps_for_leftovers(self._origins, finding) or self._undecided.deployed(finding):
            return False
        return (finding.cause is Cause.DEPOSED and not finding.loses_data) or self._harm.is_harmless(finding)

    def is_false_claim(self, mark: Mark) -> bool:
        """Whether a mark makes the state say what is not so. Clearing the old half of a moved value does not."""
        finding = self._explanation.findings.get(mark.address)
        cleared = cleared_attribute(self._explanation, finding.change, mark.path) if finding else None
        is_move = finding is not None and finding.cause is Cause.MIGRATION
        return mark.kind is Kind.SET and not (is_move and cleared and cleared.lasts)

    def undoes_harmless_edit(self, mark: Mark) -> bool:
        """Whether a mark undoes only edits that would destroy nothing, but for a depends_on or another edit."""
        finding, remedy = self._explanation.findings.get(mark.address), kind_of(mark).remedy
        undone = []
        if finding and remedy is Remedy.REVERTS:
            undone = behind(self._origins, finding, mark.what.removeprefix(f"{HERE}{Kind.REVERT}").lstrip(":"))
        elif finding and remedy is Remedy.COVERS and not finding.change.destroys and not finding.follows:
            undone = self._origins.leading(finding)
        return bool(undone) and all(map(self._harm.destroys_only_indirectly, undone))

    def at_root(self, finding: Finding) -> Iterator[Option]:
        """A root's options: advice by hand, then the fixes. Accepting comes first if it is harmless, and else last."""
        if finding.verdict.reason is Reason.BUG:
            yield _NOT_EXPLAINED
            return
        if finding.address in self._too_late:
            yield steps_after_log(self._origins, finding)
            return
        if replanning := self.replanning.at_root(finding):
            yield replanning
            return
        options = self._undecided.arranged(finding, list(self._by_cause(finding)))
        accepts = [each for each in options if each.marks[:1] == (Mark(Kind.ACCEPT, finding.address),)]
        fixes = [each for each in options if each not in accepts]
        if departure := self._source.elsewhere.departures.of(finding):
            yield self._handing_over(departure.root)
            fixes = []
        elif for_leftovers := steps_for_leftovers(self._origins, finding):
            yield for_leftovers
        elif (deployed := self._undecided.deployed(finding)) and len(deployed) < len(finding.deciding):
            yield steps_for_deployment(deployed)
        elif by_hand := steps_by_hand(self._origins, finding, is_lookup=self._harm.is_lookup(finding)):
            yield by_hand
        elif self._is_best_accepted(finding):
            yield from [AFTER_FAILURE] if self._explanation.plan.applied else accepts
            accepts = []
        yield from self._at_its_links(finding)
        yield from self._with_fixes_at_origin(finding, fixes)
        yield from accepts

    def _at_its_links(self, root: Finding) -> list[Option]:
        """For a root that destroys through a depends_on, or through another edit: what lets it go ahead harmlessly."""
        for follower in self._harm.destroyed_with(root):
            if Via.DEPENDS_ON in follower.via:
                return [*self.at_link(follower), _READ_DURING_PLAN]
            if not root.change.destroys and self._origins.letting_through(follower):
                return self.at_link(follower)
        return []

    def _handing_over(self, root: str) -> Option:
        """Forgets all that went to that root. The same option then serves each of them."""
        departures = self._source.elsewhere.departures
        if root not in self._hand_overs:
            found = ((each, departures.of(each)) for each in self._explanation.findings.values())
            marks = tuple(Mark(Kind.FORGET, each.address) for each, went in found if went and went.root == root)
            step = f"First import the objects in {root}, and apply there. Otherwise that root creates them again."
            self._hand_overs[root] = Option(f"It moved to {root}: import it there, and forget it here", marks, (step,))
        return self._hand_overs[root]

    def _is_best_accepted(self, finding: Finding) -> bool:
        comes_back = finding.recurring or finding.verdict.reason in _OWNED_ELSEWHERE
        comes_back = comes_back or self._undecided.may_return(finding)
        return finding.cause in _ACCEPTABLE and not comes_back and self.may_accept(finding)

    def _with_fixes_at_origin(self, finding: Finding, fixes: list[Option]) -> list[Option]:
        """`fixes`, with the source edits and the revert. Those lead, but for a cause with a better fix."""
        if self._undecided.deployed(finding) and all(each.is_guess for each in self._origins.leading(finding)):
            return fixes  # a guessed revert writes the running version, as a pin does
        edits, reverts = self._edits(finding), list(filter(None, [self._reverts.at_root(finding)]))
        if self._harm.is_lookup(finding):
            return edits + fixes + reverts
        at_origin = edits + reverts
        if finding.cause in _BETTER_THAN_REVERT:
            return fixes[:1] + at_origin + fixes[1:]
        return at_origin + fixes

    def _edits(self, finding: Finding) -> list[Option]:
        edits = self._source.edits.of(finding).values()
        return [self._edit_option(finding, edit) for edit in edits]

    def _edit_option(self, finding: Finding, edit: SourceEdit) -> Option:
        """Every change that is offered the same edit gets the same mark, so that marks can be combined."""
        option = Option(edit.title, (Mark(Kind.EDIT, finding.address, what=edit.what),))
        return self._edit_options.setdefault(frozenset(edit.texts.items()), option)

    def at_link(self, follower: Finding) -> list[Option]:
        """What stops a change from reaching a follower, and lets the change itself go ahead."""
        if follower.address in self._too_late:
            return []
        edits = self._edits(follower) if Via.DEPENDS_ON in follower.via else []
        return edits or list(self._reverts.of_links(follower))

    def _by_cause(self, finding: Finding) -> Iterator[Option]:
        own = [trace for trace in finding.deciding if trace.is_own and self._is_argument(finding, trace)]
        if finding.cause is Cause.TAINTED:
            yield from self._taint(finding)
        elif finding.cause is Cause.REQUESTED:
            yield Option(
                "Plan again without -replace", steps=("Leave -replace for this address out of the next plan.",)
            )
            yield self._accept(finding, "Accept: let it be replaced")
        elif finding.cause is Cause.DEPOSED:
            if not steps_for_leftovers(self._origins, finding):
                yield self._accept(finding, "Accept: destroy the old object that a failed replacement left")
        elif finding.cause is Cause.EXPIRED:
            yield self._accept(finding, "Accept: let it be renewed")
        elif finding.cause is Cause.RENAMED:
            yield from self._renames.at_root(finding)
        elif finding.cause is Cause.INDEX_SHIFT and (shift := self._explanation.shifts.of(finding.address)):
            yield self._shift(shift)
            yield self._accept(finding, "Accept: let the objects be created again at their new indexes")
        elif finding.change.action is Action.DELETE:
            yield self._accept(finding, "Accept: let it be destroyed")
            yield Option("Forget it: stop managing it, and keep it", (Mark(Kind.FORGET, finding.address),))
        elif own and finding.change.action in (Action.UPDATE, Action.REPLACE):
            options = self._by_values(finding, own)
            comes_back = not set(self._undecided.deployed(finding)).isdisjoint(own)  # with the next deployment
            can_pin = not comes_back and all(self._can_pin(finding, trace) for trace in own)
            yield from (each for each in options if can_pin or not any(mark.kind is Kind.PIN for mark in each.marks))
        else:
            yield self._accept(finding, "Accept: let it happen")

    def _is_argument(self, finding: Finding, trace: Trace) -> bool:
        """Whether a difference can be pinned or ignored. What only the provider computes cannot."""
        facts, verdict = self._explanation.facts, finding.own_verdicts.get(trace)
        if verdict and verdict.is_about_no_argument:
            return False
        if in_argument(facts.of(finding.address.type).merges, trace.path) and not holds(trace.difference.after):
            return False  # the provider block gives it
        shape = facts.shape(finding.address.type, trace.path)
        if shape:
            return not shape.is_computed_only
        return finding.cause is not Cause.UNKNOWN or not trace.difference.is_computed

    def _can_pin(self, finding: Finding, trace: Trace) -> bool:
        """To pin a null is to remove the argument. That works only if it is written, and not required."""
        difference = trace.difference
        if finding.recurring and holds([difference.before, difference.after], CONCEALED, CONCEALED_NEW):
            return False  # nobody can see what the API has in its place
        if difference.before is not None:
            return True
        shape = self._explanation.facts.shape(finding.address.type, trace.path)
        is_own_default = finding.cause_of(trace) in (Cause.EQUIVALENT, Cause.REMOTE_DEFAULT)
        is_written = not is_own_default if difference.is_set is None else difference.is_set
        return is_written and not (shape and shape.is_required and len(trace.path) == 1)

    def _taint(self, finding: Finding) -> Iterator[Option]:
        untaint = Option(f"Untaint {finding.address.local}", (Mark(Kind.UNTAINT, finding.address),))
        yield untaint
        yield self._accept(finding, "Accept: the object is broken and should be replaced")
        if own := [trace for trace in finding.deciding if trace.is_own]:
            pins = self._at_paths(Kind.PIN, "Untaint it, and keep {} as it is", finding, own)
            yield pins._replace(marks=untaint.marks + pins.marks)

    def _shift(self, shift: Shift) -> Option:
        if shift not in self._shift_moves:
            self._shift_moves[shift] = tuple(moves_for(self._explanation, shift))
        marks = self._shift_moves[shift]
        later = "Afterwards, change count to for_each so that it cannot happen again."
        return Option(f"Move the objects to their new indexes ({plural(len(marks), 'move')})", marks, (later,))

    def _by_values(self, finding: Finding, own: list[Trace]) -> Iterator[Option]:
        """The options for an update or a replacement that the instance's `own` differences bring about."""
        cause = finding.cause_of(own[0]) if finding.cause in FOLLOWING_CAUSES else finding.cause
        ignore = self._at_paths(Kind.IGNORE, "Ignore changes to {}", finding, own)
        if cause is Cause.MIGRATION and any(map(finding.counterpart_of, own)):
            yield from self._migration(finding, own, ignore)
        elif cause is Cause.CONFLICT or finding.verdict.reason in _OWNED_ELSEWHERE:
            yield ignore
            yield self._accept(finding, "Accept: put it back, until it is changed again")
        elif cause in (Cause.EQUIVALENT, Cause.REMOTE_DEFAULT):
            yield self._at_paths(Kind.PIN, "Pin {}: write it as the API has it", finding, own)
            yield ignore
        elif cause is Cause.CONFIG and finding.recurring and not any(trace.volatile for trace in own):
            yield self._at_paths(
                Kind.PIN, "Pin {}: the API does not keep the change, so write the real value", finding, own
            )
            yield ignore._replace(steps=("To have the change for real, make it through the service's own tools.",))
        elif cause is Cause.DRIFT:
            yield self._at_paths(Kind.PIN, "Pin {}: keep the outside change", finding, own)
            yield ignore
            yield self._accept(finding, "Accept: put it back")
        elif not any(trace.difference.is_set for trace in own) and finding.verdict.reason is Reason.PROVIDER_VALUE:
            yield ignore
            yield self._accept(finding, "Accept: let it happen")
        else:
            pin = self._at_paths(Kind.PIN, "Pin {}: keep the value that it has", finding, own)
            follows_lookup = self._harm.is_lookup(finding) or any(trace.volatile for trace in own)
            # What an import does not read is often required, and the object has it all the same.
            is_unread = finding.change.importing and finding.verdict.reason is Reason.STATE_LACKS_IT
            yield from (ignore, pin) if follows_lookup or is_unread else (pin, ignore)
            yield self._accept(finding, "Accept: let it happen")
        if finding.change.action is Action.REPLACE and self._outlives_refresh(finding, own):
            yield self._at_paths(Kind.SET, "Set {} in the state", finding, own)

    def _outlives_refresh(self, finding: Finding, own: list[Trace]) -> bool:
        """Whether a value that is set in the state would stay, since no API gives the old one back."""
        is_write_only = all(trace.difference.before is None for trace in own)
        return is_write_only or self._explanation.facts.of(finding.address.type).state_only

    def _migration(self, finding: Finding, own: list[Trace], ignore: Option) -> Iterator[Option]:
        """The options for a value that has moved from one attribute to another."""
        trace = next(trace for trace in own if finding.counterpart_of(trace))
        counterpart = finding.counterpart_of(trace) or ()
        here, there = path_text(trace.path), path_text(counterpart)
        if trace.difference.after:
            yield Option(f"Write the value in {there}, by hand", steps=(f"Rename the argument {here} to {there}.",))
            yield ignore
            return
        yield self._finishing_the_move(finding, trace, there)
        both = tuple(Mark(Kind.PIN, finding.address, path) for path in (trace.path, counterpart))
        yield Option(f"Undo the move: keep the value in {here}", both)

    def _finishing_the_move(self, finding: Finding, trace: Trace, there: str) -> Option:
        here, cleared = path_text(trace.path), cleared_attribute(self._explanation, finding.change, trace.path)
        clear = Mark(Kind.SET, finding.address, trace.path)
        if cleared and cleared.lasts:
            return Option(f"Clear {here} in the state, which finishes the move", (clear,))
        keep = f"To keep the object now, put the value back in {here} and take it out of {there}."
        if cleared:
            finish = f"With provider version {cleared.since} or later, the mark {clear} finishes the move."
            return Option("No mark is known to finish this move with this provider", steps=(finish, keep))
        steps = (
            keep,
            "Look for a provider version that makes this move in place; move the value unchanged, and edit it later.",
            "Otherwise reimport the object with the new configuration, or accept the replacement, at a safe time.",
        )
        return Option("No mark is known to finish this move safely", steps=steps)

    def in_place(self, finding: Finding) -> Iterator[Option]:
        """What can be done at a follower itself."""
        if self.replanning.behind(finding) or finding.address in self._too_late:
            return
        following = [trace for trace in finding.deciding if trace.trail]
        if self._explanation.plan.engine.legacy and following:
            paths = self._element_paths(finding, following)
            marks = tuple(Mark(Kind.INDEX, finding.address, path) for path in paths)
            if marks:
                yield Option("Rewrite element() as an index, so each follows only its own", marks)
        if Via.DEPENDS_ON in finding.via:
            yield _READ_DURING_PLAN
        elif finding.cause is Cause.UPSTREAM and not finding.roots:
            yield steps_for_unknown_source(self._origins, finding)
        if finding.cause is Cause.TRIGGERED:
            yield Option(
                "Narrow replace_triggered_by", steps=("Name only the attribute that should trigger the replacement.",)
            )
        elif following:
            yield self._at_paths(Kind.IGNORE, "Ignore changes to {} here only", finding, following)

    def _element_paths(self, finding: Finding, following: list[Trace]) -> list[AttrPath]:
        """The paths that are written with `element()`. 0.11 shows a whole map as unknown, so its keys are tried."""
        paths = []
        for trace in following:
            before = trace.difference.before
            candidates = [trace.path]
            if before and isinstance(before, dict):
                candidates = [(*trace.path, key) for key in before]
            for path in candidates:
                written = self._source.written(self._explanation.config, finding.change, path)
                if written.value.deep and element_calls(written.node):
                    paths.append(path)
        return paths
