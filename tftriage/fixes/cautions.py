"""What each mark costs: what it hides, whom else it touches, and whether it lasts."""

from collections.abc import Iterator

from tftriage.causes.evaluation.trail import sources
from tftriage.causes.finding import Cause, Driver, Finding
from tftriage.common.text import listing, plural
from tftriage.fixes.marks import Kind, Mark
from tftriage.fixes.prediction import Prediction
from tftriage.fixes.remedy import Remedy
from tftriage.fixes.workbench import Workbench
from tftriage.model.change import DESTRUCTIVE, LEAVING, Action
from tftriage.values.path import overlap, path_text
from tftriage.values.plain import alike, lookup

_NOT_STOPPED = {Cause.TAINTED: "a taint", Cause.REQUESTED: "-replace", Cause.TRIGGERED: "replace_triggered_by"}


class Cautions:
    def __init__(self, bench: Workbench, remedy: Remedy, prediction: Prediction) -> None:
        self._bench, self._remedy, self._prediction = bench, remedy, prediction
        self._explanation, self._plan = bench.explanation, bench.plan

    def all(self) -> list[str]:
        found = [text for step in self._remedy.steps if not step.refusal for text in self.of(step.decision.mark)]
        if worsened := self._prediction.worsened:
            found.append(f"These marks disturb what the plan leaves alone: {listing(sorted(map(str, worsened)))}.")
        if self._plan.errored and any(step.written_as for step in self._remedy.steps):
            found.append("The plan stopped at an error, so a fix may reveal changes that it never reached.")
        return list(dict.fromkeys(found))

    def of(self, mark: Mark) -> list[str]:
        change = self._bench.change_at(mark.address)
        if change is None or mark.kind is Kind.ACCEPT:
            finding = self._explanation.findings.get(change.address) if change else None
            return list(self._accept(finding)) if finding else []
        finding = self._explanation.findings.get(change.address) or Finding(change)
        drivers = [driver for driver in finding.drivers if mark.path and overlap(driver.path, mark.path)]
        return list(getattr(self, f"_{mark.kind}")(mark, finding, drivers))

    def _accept(self, finding: Finding) -> Iterator[str]:
        if finding.loses_data and self._prediction.action(finding.address) in DESTRUCTIVE:
            yield f"{finding.address} holds data, which is lost. Take a backup first."
        if finding.protected:
            yield f"prevent_destroy on {finding.address} fails the plan until it is taken out."

    def _useless(self, mark: Mark, finding: Finding, drivers: list[Driver]) -> str | None:
        if finding.change.action is Action.CREATE:
            return f"{mark.address} is being created, so {mark.kind} changes nothing: creation uses the configuration."
        if finding.change.action in LEAVING:
            return f"{mark.address} is leaving the configuration, so {mark.kind} changes nothing."
        if finding.cause in _NOT_STOPPED and self._prediction.action(finding.address) is Action.REPLACE:
            name = "ignore_changes" if mark.kind is Kind.IGNORE else f"A {mark.kind} mark"
            return f"{name} does not stop {_NOT_STOPPED[finding.cause]}: {mark.address} is still replaced."
        return None if drivers else f"{path_text(mark.path)} of {mark.address} does not change in this plan."

    def _reach(self, mark: Mark) -> Iterator[str]:
        blocks = self._bench.config_marks.sharing(mark.address.block)
        if len(blocks) > 1:
            callers = listing([".".join(f"module.{name}" for name in block.calls) for block in blocks])
            yield f"The edit is in a module, and reaches every caller: {callers}."
        elif (count := len(self._plan.by_block.get(mark.address.block, ()))) > 1:
            yield f"The edit is on the block, and reaches all {count:,} of its instances."
        elif mark.address.module:
            yield "The edit is in a module, and holds for any other configuration that calls it."

    def _consequences(self, mark: Mark, finding: Finding, drivers: list[Driver]) -> Iterator[str]:
        """Of keeping the old value, by whatever means."""
        name = path_text(mark.path)
        upstream = [source for driver in drivers for source in sources(driver.trail, 8) if source.mode == "managed"]
        if doomed := [source for source in upstream if self._prediction.action(source) in DESTRUCTIVE]:
            yield f"This hides a symptom: {name} will go on referring to {listing(doomed)}, which is destroyed."
        if finding.cause is Cause.INDEX_SHIFT:
            yield "This hides an index shift: the plan shrinks, but destroys the wrong object. Move them instead."
        if self._prediction.action(finding.address) is Action.REPLACE and finding.cause not in _NOT_STOPPED:
            others = [path_text(driver.path) for driver in finding.decisive if driver not in drivers]
            yield f"{mark.address} is still replaced" + (f", because of {listing(others)}." if others else ".")

    def _ignore(self, mark: Mark, finding: Finding, drivers: list[Driver]) -> Iterator[str]:
        name = path_text(mark.path)
        yield from filter(None, [self._useless(mark, finding, drivers)])
        if (
            any(driver.unknown_map for driver in drivers)
            and self._prediction.action(finding.address) is not Action.NOOP
        ):
            yield f"ignore_changes cannot hold a map that is wholly unknown, as {name} is."
        yield from self._indexing(mark, finding)
        for driver in drivers:
            if driver.counterpart and driver.diff.after is None:
                yield (
                    f"The plan will look clean, but the apply can fail: {name} keeps its value, "
                    f"so it is sent twice, there and as {path_text(driver.counterpart)}."
                )
        if any(driver.own and driver.cause is Cause.CONFIG and not driver.volatile for driver in drivers):
            left = "the API keeps what it has" if finding.recurring else "the object stays as it is"
            yield f"This hides a real change: the configuration says one thing for {name}, and {left}."
        elif drivers:
            yield f"Later edits of {name} will be ignored too."
        yield from self._consequences(mark, finding, drivers)
        yield from self._reach(mark)

    def _indexing(self, mark: Mark, finding: Finding) -> Iterator[str]:
        change = finding.change
        for depth, step in enumerate(mark.path):
            if not isinstance(step, int) or change.address.type == "terraform_data":
                continue
            container, held = mark.path[:depth], lookup(change.before, mark.path[:depth])
            is_list = self._explanation.forcing.is_list(change.address.type, container)
            is_lone_block = depth == 1 and isinstance(held, list) and len(held) == 1 and isinstance(held[0], dict)
            if is_list is False or (is_list is None and not is_lone_block):
                how = "is a set" if is_list is False else "may be a set"
                yield f"{path_text(container)} {how}, and the engine refuses an index into one. Ignore it whole."
            elif any(lookup(side, mark.path[: depth + 1]) is None for side in (change.before, change.after)):
                yield f"{path_text(mark.path[: depth + 1])} is not on both sides, so the engine ignores nothing."

    def _pin(self, mark: Mark, finding: Finding, drivers: list[Driver]) -> Iterator[str]:
        name = path_text(mark.path)
        yield from filter(None, [self._useless(mark, finding, drivers)])
        if any(driver.counterpart for driver in drivers):
            yield f"{name} is half of a moved value: check that the configuration still states it once, and only once."
        elif any(driver.trail for driver in drivers):
            yield f"{name} becomes a literal, and no longer follows what it refers to."
        elif any(driver.cause is Cause.CONFIG for driver in drivers) and not finding.recurring:
            yield f"This takes back the change to {name}: the object stays as it is."
            pinned = {pin.path for pin in self._remedy.effects.pinned}
            if rest := [path_text(d.path) for d in finding.drivers if d.own and d.is_set and d.path not in pinned]:
                yield f"The change to {listing(rest)} stays. If it depends on {name}, take it back too."
        elif any(driver.cause is Cause.DRIFT for driver in drivers):
            yield f"This adopts the outside change to {name}. Check that it was meant."
        yield from self._consequences(mark, finding, drivers)
        if not any(pin.only == mark.address for pin in self._remedy.effects.pinned) or self._prediction.worsened:
            yield from self._reach(mark)

    def _index(self, mark: Mark, finding: Finding, drivers: list[Driver]) -> Iterator[str]:
        if not self._plan.engine.legacy:
            yield "This changes nothing: from Terraform 0.12 on, element() already touches one element only."
        yield "Unlike element(), an index does not wrap around: it must stay below the length of the list."
        yield from self._reach(mark)

    def _set(self, mark: Mark, finding: Finding, drivers: list[Driver]) -> Iterator[str]:
        change, name = finding.change, path_text(mark.path)
        yield from filter(None, [self._useless(mark, finding, drivers)])
        if drivers and alike(self._plan.stored(change, mark.path), lookup(change.after, mark.path)):
            yield f"The stored state already holds the planned {name}. The refresh changes it, and will again."
        elif not self._explanation.catalogue.of(change.address.type).state_only:
            yield (
                f"The next refresh will most likely undo this: the provider reads the real {name} back. "
                "It lasts only for a value that the API does not return. Prove it with verify."
            )
        elif drivers:
            yield f"The state will claim the new {name}, though nothing was made anew with it."

    def _untaint(self, mark: Mark, finding: Finding, drivers: list[Driver]) -> Iterator[str]:
        if not finding.change.tainted:
            yield f"{mark.address} is not tainted, so this changes nothing."
            return
        yield f"Only if {mark.address} is healthy: a taint often means that its creation failed."
        if self._prediction.action(mark.address) is Action.REPLACE:
            yield f"{mark.address} is still replaced: the taint was hiding another reason."
        elif any(not driver.forces for driver in finding.drivers):
            names = listing([path_text(driver.path) for driver in finding.drivers])
            yield f"Untainting may uncover another reason: {names} changes too, and a taint hides what would force."

    def _move(self, mark: Mark, finding: Finding, drivers: list[Driver]) -> Iterator[str]:
        assert mark.target
        occupants = self._remedy.effects.occupants
        action = self._prediction.action(mark.target) if occupants.get(mark.target) is finding.change else None
        if action is Action.REPLACE:
            yield f"{mark.address} does not fit {mark.target}, and is replaced there. Is it the same object?"
        elif action is Action.DELETE:
            lost = ", with its data" if finding.holds_data else ""
            yield f"The object now at {mark.address} is destroyed{lost}. To keep it unmanaged, forget it instead."
        elif finding.cause is Cause.RENAMED and finding.doubt:
            yield f"That {mark.address} and {mark.target} are one object is inferred. Compare them first."
        if shift := self._explanation.shifts.get(finding.address):
            behind = self._explanation.followers(shift)
            if left := [
                each.series.first.resource for each in behind if each.series.at(next(iter(each.moves))) not in occupants
            ]:
                yield f"Half a fix: {listing(left)} must move in step."

    def _forget(self, mark: Mark, finding: Finding, drivers: list[Driver]) -> Iterator[str]:
        yield f"{mark.address} goes on existing, and costing, with nothing to manage it."
        if self._prediction.action(mark.address) is Action.CREATE:
            yield f"{mark.address} is still declared, so the next plan creates a second one."
        if count := sum(other.address.deposed is not None for other in self._plan.by_resource[mark.address.resource]):
            yield f"It leaves {plural(count, 'deposed object')} in the state, to be destroyed."

    def _reimport(self, mark: Mark, finding: Finding, drivers: list[Driver]) -> Iterator[str]:
        if not self._explanation.catalogue.of(mark.address.type).importable:
            yield f"{mark.address.type} cannot be imported: the next plan will fail."
        elif not mark.import_id:
            yield "The object's id is used as its import id. Some types want another form."
        yield "An import brings back only what the API returns; a write-only argument may then force a replacement."
