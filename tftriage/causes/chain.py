"""The way from a change back to its root, as hops that a person can follow."""

from dataclasses import dataclass

from tftriage.causes.evaluation.trail import Hop, Source, Via
from tftriage.causes.explanation import Explanation
from tftriage.causes.finding import Driver, Finding
from tftriage.hcl import syntax as s
from tftriage.model.address import Address, module_text
from tftriage.values.path import AttrPath

_KINDS = {
    Via.LOCAL: "local",
    Via.VARIABLE: "variable",
    Via.OUTPUT: "output",
    Via.DATA: "data",
    Via.TRIGGER: "replace_triggered_by",
    Via.DEPENDS_ON: "depends_on",
}


@dataclass(slots=True)
class ChainHop:
    name: str  # an instance's address, or a local, variable or output
    kind: str
    node: s.Node | None
    instance: Address | None = None
    path: AttrPath = ()
    splat: bool = False
    spread_by: str = ""  # the function that makes one element matter to the whole result
    whole_list: bool = False

    @property
    def source(self) -> s.Node | None:
        return self.node if self.node and self.node.file.name else None


def _definition(explanation: Explanation, address: Address) -> s.Node | None:
    declaration = explanation.config.declaration(address.block)
    return declaration.written[0] if declaration else None


def chain_of(explanation: Explanation, finding: Finding, root: Address | None = None) -> list[ChainHop]:
    hops: list[ChainHop] = []
    for link in explanation.graph.walk(finding, root):
        if isinstance(link, Finding | Source):
            if not hops or hops[-1].instance != link.address:
                hops.append(
                    ChainHop(str(link.address), "instance", _definition(explanation, link.address), link.address)
                )
        elif isinstance(link, Driver):
            hop = hops[-1]
            hop.kind, hop.node, hop.path, hop.whole_list = (
                "attribute",
                link.node or hop.node,
                link.path,
                link.whole_list,
            )
        elif isinstance(link, Hop):
            _add_step(hops, link)
    return hops


def _add_step(hops: list[ChainHop], link: Hop) -> None:
    step, last = link.step, hops[-1]
    if step.kind == Via.SPLAT:
        last.splat = True
    elif step.kind == Via.SPREAD:
        last.spread_by = step.name
    elif step.kind & (Via.DATA | Via.TRIGGER | Via.DEPENDS_ON):
        last.kind, last.node = _KINDS[step.kind], step.node
    elif step.kind in _KINDS:
        hops.append(
            ChainHop(".".join(filter(None, (module_text(step.module), step.name))), _KINDS[step.kind], step.node)
        )
