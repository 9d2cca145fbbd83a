"""The blocks that make a backup, find it again and let go of it, from the templates of a restore rule."""

from collections.abc import Iterator
from functools import cached_property, partial
from hashlib import sha256
from itertools import count, groupby

from tftriage.common.text import quote
from tftriage.hcl.config import Configuration
from tftriage.hcl.edits.arguments import set_argument
from tftriage.hcl.edits.splice import INDENT
from tftriage.model.address import Address, BlockId, call_names
from tftriage.model.change import Change
from tftriage.proceed.batching import AddedRows, BlockEdit
from tftriage.proceed.editing import BlockEditor
from tftriage.proceed.route import ConfigEdit
from tftriage.proceed.routes.earlier_backups import LABEL_START, earlier_backups
from tftriage.proceed.routes.prepare import backup_name, preparation
from tftriage.proceed.routes.templates import TemplateFiller
from tftriage.proceed.selecting import key_reference
from tftriage.proceed.situation import Situation
from tftriage.providers.hazard_rules import BlockTemplate, RestoreRule

_NO_INSTANCES = {"count": "0", "for_each": "{}"}
_MARKER = BlockTemplate("terraform_data", {})


def _body(arguments: dict[str, str]) -> list[str]:
    """Lined up as `fmt` does. A dotted name lies in a nested block."""
    plain = {name: value for name, value in arguments.items() if "." not in name}
    width = max(map(len, plain), default=0)
    lines = [f"{name:<{width}} = {value}" for name, value in plain.items()]
    for block, names in groupby((name for name in arguments if "." in name), lambda name: name.partition(".")[0]):
        inner = _body({name.partition(".")[2]: arguments[name] for name in names})
        lines += ["", f"{block} {{", *inner, "}"]
    return [INDENT + line if line else "" for line in lines]


def _set_argument(block: BlockId, name: str, text: str, config: Configuration) -> dict[str, str]:
    declaration = config.declaration(block)
    assert declaration
    return set_argument(declaration, name, lambda _: text)


class Backup:
    """That of one object. Its name follows from the object, so a later run finds what an earlier one made.

    An object whose block has other instances gets a row in a table, and shares blocks that have `for_each` over it.
    """

    def __init__(self, situation: Situation, change: Change, rule: RestoreRule) -> None:
        self._situation, self._change, self._rule = situation, change, rule
        self._editor, self._earlier = BlockEditor(situation, change), earlier_backups(situation)
        self._stem = backup_name(change, "before")
        self._own_label = LABEL_START + self._stem.replace("-", "_")
        changing = {path[0] for path in change.forcing}
        self._made = [each for each in rule.backups if not each.if_changed or changing.intersection(each.if_changed)]
        self._names = list(map(self._name_of, self._made)) or [self._stem]
        self.name = self._names[-1]

    def _name_of(self, template: BlockTemplate) -> str:
        return self._stem + template.ending

    @property
    def _key(self) -> str:
        """Its key in a block with `for_each`."""
        key = self._editor.key_at_home
        return self._change.address.name if key is None else str(key)

    @cached_property
    def _earlier_label(self) -> str | None:
        """The label under which the state has it or its marker, or under which an applied stage has let go of it."""
        home, by_resource = self._editor.home, self._situation.plan.by_resource
        types = [each.type for each in self._made or [_MARKER]]
        own = (by_resource.get(Address(home, "managed", kind, self._own_label), ()) for kind in types)
        if all(any(not each.tainted for each in instances) for instances in own):
            return self._own_label
        found = self._earlier.in_state(home, self.name)
        for label in (each.name for each in found):
            if all(Address(home, "managed", kind, label, self._key) in found for kind in types):
                return label
        if self._rule.lookup is None:
            return None
        # With a `removed` block comes the lookup, so this plan would have failed without the backup.
        released = self._earlier.released(home)
        return released.get(self._own_label) or released.get(self.name)

    @property
    def is_made(self) -> bool:
        """Whether no stage has to make it: an earlier one has, or the destroy will."""
        return not self._made or self._earlier_label is not None

    @cached_property
    def _label(self) -> str:
        if self._earlier_label:
            return self._earlier_label
        return self._new_shared_label() if self._editor.selector().steps else self._own_label

    def _new_shared_label(self) -> str:
        """The same for objects whose blocks read alike, and come and go in the same stages."""
        address, arguments = self._change.address, TemplateFiller(self._situation, self._change, self._names, {})
        blocks = [arguments.of_block(each, self.name) for each in (*self._made, *self._lookups)]
        is_made_earlier = bool(preparation(self._situation, self._change).giving_up)
        block = address.block.calls[len(self._editor.home) :], address.type
        form = repr([block, self._editor.selector().variable, blocks, is_made_earlier])
        labels = (f"{LABEL_START}{address.name}_{sha256(f'{form}{n}'.encode()).hexdigest()[:6]}" for n in count())
        # One `removed` block lets go of all that has a label, so a backup that is still to be made needs another.
        return next(label for label in labels if not self._earlier.has_label(self._editor.home, label))

    @property
    def _has_row(self) -> bool:
        return self._label != self._own_label

    @property
    def _lookups(self) -> list[BlockTemplate]:
        return [self._rule.lookup] if self._rule.lookup else []

    def _repetition(self, template: BlockTemplate) -> tuple[str, str] | None:
        """The `count` or `for_each` of a block, with its expression."""
        variable, table = self._editor.selector().variable, f"local.{self._label}"
        if self._has_row:
            return "for_each", f"try({table}[var.{variable}], {{}})" if variable else table
        if variable:  # its module has got another call since the backup was made
            return "count", f"{self._editor.selector()._replace(key=None).condition} ? 1 : 0"
        return ("count", "1") if self._editor.is_shared or template is _MARKER else None

    def _reference(self, template: BlockTemplate, key: str) -> str:
        """`key` is the expression that picks its instance of a block with `for_each`."""
        if self._has_row:
            return f"{template.type}.{self._label}[{key}]"
        return f"{template.type}.{self._label}" + "[0]" * bool(self._repetition(template))

    def _adding(self, mode: str, template: BlockTemplate, arguments: dict[str, str]) -> Iterator[ConfigEdit]:
        """In shared code, a block comes with no instance. A second edit gives it one in this environment only."""
        editor, repetition = self._editor, self._repetition(template)
        if repetition:
            name, text = repetition
            arguments = {name: _NO_INSTANCES[name] if editor.is_shared else text} | arguments
        heading = f"{'data' if mode == 'data' else 'resource'} {quote(template.type)} {quote(self._label)}"
        yield editor.add_beside([f"{heading} {{", *_body(arguments), "}"], heading)
        if repetition and editor.is_shared:
            block = BlockId(call_names(editor.home), mode, template.type, self._label)
            yield BlockEdit((editor.file_at_home, heading), partial(_set_argument, block, *repetition))

    def _new_row(self) -> tuple[TemplateFiller, tuple[ConfigEdit, ...]]:
        """What fills in its blocks, and the edit that adds the row which they then read."""
        if not self._has_row:
            return TemplateFiller(self._situation, self._change, self._names), ()
        row, selector = {"name": quote(self.name)}, self._editor.selector()
        path = (selector.value, self._key) if selector.variable else (self._key,)
        edit = AddedRows(self._editor.file_at_home, self._label, {path: row})
        return TemplateFiller(self._situation, self._change, self._names, row), (edit,)

    def making(self) -> tuple[ConfigEdit, ...]:
        arguments, edits = self._new_row()
        for template, earlier in zip(self._made, [None, *self._made], strict=False):
            backup = self._reference(earlier, "each.key") if earlier else ""
            edits += (
                *self._adding("managed", template, arguments.of_block(template, self._name_of(template), backup)),
            )
        return edits

    def releasing(self) -> tuple[ConfigEdit, ...]:
        """Stop managing it, so that no later plan can delete it. The lookup fails the plan if it was never made."""
        edits: list[ConfigEdit] = []
        for template in self._made:
            resource = f"{template.type}.{self._label}"
            lines = ["removed {", *_body({"from": resource, "lifecycle.destroy": "false"}), "}"]
            edits.append(self._editor.add_beside(lines, f"removed {resource}"))
        for template in self._lookups:
            arguments, row = self._new_row()
            edits += [*row, *self._adding("data", template, arguments.of_block(template, self.name))]
        return tuple(edits)

    def marking(self) -> tuple[ConfigEdit, ...]:
        """For a backup that the destroy makes. A marker is created once the object has the settings for that."""
        address, home = self._change.address, self._editor.home
        calls = call_names(address.module[len(home) :])
        return self._marker({"depends_on": f"[module.{calls[0]}]" if calls else f"[{address.type}.{address.name}]"})

    def requiring_the_marker(self) -> tuple[ConfigEdit, ...]:
        """A marker that is still to be created has an unknown output, and an unknown count fails the plan."""
        heading = f"resource {quote(_MARKER.type)} {quote(self._label + '_needs_the_stage_before')}"
        guard = [
            "# If the plan fails here, the stage before is not applied. Do not remove this: the data would be lost.",
            f"{heading} {{",
            *_body({"count": f'length([for marker in {_MARKER.type}.{self._label} : marker if marker.output == ""])'}),
            "}",
        ]
        return *self._marker({}), self._editor.add_beside(guard, heading)

    def _marker(self, more: dict[str, str]) -> tuple[ConfigEdit, ...]:
        arguments, row = self._new_row()
        return *row, *self._adding("managed", _MARKER, {"input": arguments.name(self.name)} | more)

    @property
    def marker(self) -> Address:
        return Address(self._editor.home, "managed", _MARKER.type, self._label, self._key if self._has_row else 0)

    def restoring(self) -> dict[str, str]:
        """The expressions that make the new object from it, by dotted argument."""
        key, found = self._editor.key_at_home, ""
        if self._rule.lookup:
            found = "data." + self._reference(
                self._rule.lookup, quote(self._key) if key is None else key_reference(key)
            )
        arguments = TemplateFiller(self._situation, self._change, self._names)
        return {name: arguments.filled(text, self.name, found) for name, text in self._rule.restore.items()}
