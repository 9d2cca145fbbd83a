"""Filling in the templates of a restore rule with the values of one object."""

import re

from tftriage.common.text import quote
from tftriage.hcl.edits.splice import Unwritable
from tftriage.model.change import Change
from tftriage.proceed.editing import BlockEditor
from tftriage.proceed.situation import Situation
from tftriage.providers.hazard_rules import BlockTemplate
from tftriage.values.plain import holds, lookup, render
from tftriage.values.value import Value

_PLACEHOLDER = re.compile(r"\$(old|new|name|backup)\b(?:\.(\w+))?")
_PER_INSTANCE = frozenset({"count", "each"})


class TemplateFiller:
    """Writes an object's values in place. Given a `row`, it keeps them there instead, and writes `each.value`."""

    def __init__(
        self, situation: Situation, change: Change, names: list[str], row: dict[str, str] | None = None
    ) -> None:
        """`names` are those of the object's backups, in the order in which they are made."""
        self._situation, self._change, self._names, self._row = situation, change, names, row
        self._editor = BlockEditor(situation, change)

    def _own(self, field: str, constant: str) -> str:
        if self._row is None:
            return constant
        self._row[field] = constant
        return f"each.value.{field}"

    def name(self, name: str) -> str:
        """That of the backup, or of one on the way to it."""
        return self._own("name" if name == self._names[-1] else f"name_{self._names.index(name) + 1}", quote(name))

    def _old(self, name: str) -> str:
        value = lookup(self._change.before, (name,))
        if value is None or holds(value) or self._situation.trials.secrets.hides(self._change, (name,), value):
            raise Unwritable(f"its {name} is not known, or is a secret")
        return self._own(f"old_{name}", render(value, source=True))

    def _given(self, name: str) -> Value:
        wanted, change = self._situation.wanted, self._change
        return wanted.written(wanted.evaluator, change.address, change.after).at((name,)).value

    def _new(self, name: str, default: str) -> str:
        """As the block writes it, since it may be known only after apply."""
        expression = None if self._given(name).is_null else self._editor.written(name)
        if expression is None:
            return default or "null"
        if _PER_INSTANCE.isdisjoint(expression.free_names):
            return expression.text
        if holds(value := lookup(self._change.after, (name,))):
            raise Unwritable(f"its new {name} is not known yet, and differs for each instance")
        return self._own(f"new_{name}", render(value, source=True))

    def filled(self, text: str, name: str, backup: str, default: str = "") -> str:
        def meaning(match: re.Match[str]) -> str:
            word, attribute = match.groups()
            if word == "name":
                return self.name(name)
            if word == "backup":
                return f"{backup}.{attribute}"
            return self._old(attribute) if word == "old" else self._new(attribute, default)

        return _PLACEHOLDER.sub(meaning, text)

    def of_block(self, template: BlockTemplate, name: str, backup: str = "") -> dict[str, str]:
        arguments = {}
        if provider := self._editor.provider():
            arguments["provider"] = provider
        if not self._given("region").is_null and self._situation.facts.shape(template.type, ("region",)):
            arguments["region"] = self._old("region")
        for argument, text in template.arguments.items():
            arguments[argument] = self.filled(text, name, backup, template.defaults.get(argument, ""))
        return arguments
