"""The next plan, foreseen: the evaluator runs again, in a world where the marks have been applied."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from tftriage.causes.explanation import Explanation
from tftriage.fixes.effects import Effects
from tftriage.fixes.replanning import MarkedWorld
from tftriage.model.address import Address, BlockId
from tftriage.model.change import DESTRUCTIVE, Action, Change
from tftriage.model.plan import Plan
from tftriage.values.plain import UNKNOWN

_MOST_ROUNDS = 20


@dataclass
class Prediction:
    plan: Plan
    differs: dict[Address, Action] = field(default_factory=dict)  # only where it is not what the plan says

    def planned(self, address: Address) -> Action:
        change = self.plan.changes.get(address)
        return change.action if change else Action.NOOP

    def action(self, address: Address) -> Action:
        return self.differs.get(address) or self.planned(address)

    def remaining(self) -> dict[Address, Action]:
        actions = {change.address: change.action for change in self.plan.pending} | self.differs
        return {address: action for address, action in actions.items() if action is not Action.NOOP}

    @cached_property
    def _shift(self) -> Counter[Action]:
        counts = Counter(self.differs.values())
        counts.subtract(Counter(map(self.planned, self.differs)))
        return counts

    def summary(self) -> dict[str, int]:
        return {name: count + self._shift[Action(name)] for name, count in self.plan.summary().items()}

    @property
    def spared(self) -> int:
        """How many fewer objects are destroyed."""
        return -sum(self._shift[action] for action in DESTRUCTIVE)

    @property
    def quieted(self) -> int:
        return self._shift[Action.NOOP]

    @cached_property
    def worsened(self) -> list[Address]:
        """The declared instances that the marks themselves disturb."""
        return [
            address
            for address, action in self.differs.items()
            if address in self.plan.changes and self.planned(address) is Action.NOOP and action is not Action.NOOP
        ]


def _touched(explanation: Explanation, effects: Effects) -> tuple[set[Address], set[Address]]:
    """The instances that marks act on, and those among them whose every argument must be looked at again."""
    plan, changing = explanation.plan, explanation.tracer.changing
    blocks = {block for block, _ in effects.ignored} | {pin.block for pin in effects.pinned if pin.only is None}
    touched = {change.address for block in blocks for change in changing.get(block, ())}
    touched |= {pin.only for pin in effects.pinned if pin.only} | {address for address, _ in effects.stated}
    touched |= {change.address for change in effects.untainted} | effects.imported | effects.occupants.keys()
    rewritten = {change.address for block in effects.rewritten for change in plan.by_block.get(block, ())}
    return touched | rewritten, rewritten


def _downstream(explanation: Explanation, addresses: set[Address]) -> set[Address]:
    """Whatever follows an instance shares a root with it or with one of its arguments."""
    roots = set(addresses)
    bulks = set()
    for finding in filter(None, map(explanation.findings.get, addresses)):
        beside = [
            explanation.graph.resolve(driver).roots for driver in finding.drivers if driver.trail and not driver.forces
        ]
        for each in (finding.roots, *beside):
            roots |= each.extra
            bulks.add(each.bulk)
    return {finding.address for finding in explanation.groups.reached_by(roots.union(*bulks))}


def _surprised(explanation: Explanation, world: MarkedWorld) -> set[Address]:
    """The instances that may read a value which is neither what the plan said nor what it left unknown."""
    plan = explanation.plan
    attributes: dict[BlockId, set[str]] = {}
    origins: dict[BlockId, list[Change]] = {}
    for change in dict.fromkeys(world.reconsidered):
        block = change.address.block
        names = explanation.tracer.references.attributes_read(block)
        if names and (planned := change.after) and (after := world.outcome(change).after):
            read = planned if "" in names else names
            if differing := {n for n in read if planned.get(n) is not UNKNOWN and after.get(n) != planned.get(n)}:
                attributes.setdefault(block, set()).update(differing)
                origins.setdefault(block, []).append(change)
    found: set[Address] = set()
    for block, altered in attributes.items():
        for reader in explanation.tracer.references.readers(block, altered):
            modules = {change.address.module for change in origins[block]} if reader.calls == block.calls else None
            readers = plan.by_block.get(reader, ())
            found.update(each.address for each in readers if modules is None or each.address.module in modules)
    return found


def predict(explanation: Explanation, effects: Effects) -> Prediction:
    plan = explanation.plan
    touched, thorough = _touched(explanation, effects)
    prediction = Prediction(plan)
    for _ in range(_MOST_ROUNDS if touched else 0):
        candidates = touched | thorough | _downstream(explanation, touched | thorough)
        world = MarkedWorld(explanation, effects, candidates, touched, thorough)
        prediction = Prediction(plan)
        for address in candidates:
            change = plan.changes.get(address)
            if change is None:  # a place that no block declares
                action = Action.DELETE if effects.occupants.get(address) else Action.NOOP
            else:
                action = world.action(change)
            if address.mode == "managed" and action is not (change.action if change else Action.NOOP):
                prediction.differs[address] = action
        surprised = _surprised(explanation, world)
        if surprised <= thorough:
            break
        thorough |= surprised
    return prediction
