"""The root module's variables, and where each one's value came from."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

import msgspec

from tftriage.evaluation.constraints import read_constraint
from tftriage.evaluation.provenance import Input, InputKind
from tftriage.hcl import syntax as s
from tftriage.hcl.config import Configuration
from tftriage.values.plain import OPAQUE, Plain
from tftriage.values.recorded import from_plain
from tftriage.values.value import Invalid, Opaque, Value, same

Evaluate: TypeAlias = Callable[[s.Expr], Value]


class Variables(msgspec.Struct, frozen=True, eq=False):
    """What a plan was given.

    A recorded value that a file or a default accounts for follows that text, so an edit of the text changes it.
    Any other came from the command line or the environment, and stays as it is.
    """

    planned_config: Configuration
    recorded: Mapping[str, Plain] | None  # None if the plan does not record them
    files: tuple[str, ...] = ()  # as -var-file named them, relative to the root module
    given: Mapping[str, Plain] = msgspec.field(default_factory=dict)  # these win over all the rest

    def written(self, name: str, config: Configuration) -> s.Expr | None:
        """The assignment that wins in that configuration, or else the default."""
        if assignment := config.assignments(self.files).get(name):
            return assignment.value
        root = config.module(())
        return root.variables[name].body.value("default") if root and name in root.variables else None

    def edited_in(self, config: Configuration) -> Iterable[str]:
        """The variables that another configuration gives other values by other means than a variable file."""
        return ()

    def is_written(self, name: str, evaluate: Evaluate) -> bool:
        """Whether the planned configuration's files account for the value that the plan had."""
        if self.recorded is None or name not in self.recorded:
            return name not in self.given
        expr, root = self.written(name, self.planned_config), self.planned_config.module(())
        if expr is None or root is None or name in self.given:
            return False
        constraint = read_constraint(root.variables[name].body.value("type") if name in root.variables else None)
        try:
            recorded = constraint.apply(from_plain(self.recorded[name]), evaluate)
            return same(constraint.apply(evaluate(expr), evaluate), recorded)
        except Invalid:
            return False

    def value(self, name: str, config: Configuration, evaluate: Evaluate, *, traces_inputs: bool) -> Value | None:
        """Before conversion to its type. None if nothing gives it a value."""
        root = self.planned_config.module(())
        declaration = root.variables.get(name) if root else None
        known = self.given if name in self.given else self.recorded
        if known is not None and name in known:
            if config is self.planned_config and not traces_inputs:
                return from_plain(known[name], name=f"var.{name}")  # no file need be read
            if not self.is_written(name, evaluate):
                node = declaration.written[0] if declaration else None
                origin = Input(InputKind.VARIABLE, node, (), known[name], name) if traces_inputs else None
                return from_plain(known[name], name=f"var.{name}").also(origin)
        elif known is not None and declaration:
            return Value(Opaque(f"var.{name}"))  # an ephemeral variable, which no plan records
        expr = self.written(name, config)
        if expr is None and declaration and traces_inputs:  # plan text does not say what it was given
            return Value(Opaque(f"var.{name}"), Input(InputKind.VARIABLE, declaration.written[0], (), OPAQUE, name))
        return evaluate(expr) if expr else None
