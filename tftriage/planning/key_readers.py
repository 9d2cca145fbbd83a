"""The readers of a collection in the real plan, by the key that each of their instances looks up."""

from collections.abc import Collection, Iterator
from typing import TypeAlias

import msgspec

from tftriage.common.caches import plan_cache
from tftriage.evaluation.scope import Scope
from tftriage.graph.dependencies import WHOLE_MODULE
from tftriage.graph.lookups import Lookup, is_whole, lookups_in
from tftriage.graph.readers import Reader, expressions_of
from tftriage.hcl.module import Module, Name
from tftriage.model.address import Address, BlockId, Key, ModulePath
from tftriage.planning.recorded import RecordedPlan
from tftriage.values.value import Elements

# A reader, with the key of one of its instances. With None, it is the reader as a whole.
InstanceReader: TypeAlias = tuple[Reader, Key]


class KeyReaders(msgspec.Struct):
    """Those of one collection, in one module instance."""

    of_all: list[Reader] = msgspec.field(default_factory=list)  # they may read any element
    repeating: list[Reader] = msgspec.field(default_factory=list)  # their `for_each` is the collection itself
    by_key: dict[Key, list[InstanceReader]] = msgspec.field(default_factory=dict)
    key_types: set[type] = msgspec.field(default_factory=set)

    def of(self, keys: Collection[Key] | None) -> Iterator[InstanceReader]:
        """Those that look up one of the keys, or with None any."""
        # The engine converts a key to the type that the collection needs, so two spellings may mean one element.
        if keys is None or any(self.key_types != {type(key)} for key in keys):
            keys = self.by_key
        return (reader for key in keys for reader in self.by_key.get(key, ()))


def _name_of(node: BlockId) -> Name:
    if node.mode in ("output", WHOLE_MODULE):
        return "module", node.calls[-1]
    return node.resource_key if node.type else (node.mode, node.name)


def _lookups(module: Module, reader: Reader, name: Name) -> list[Lookup] | None:
    if reader.name[0] == "local":
        return lookups_in(expressions_of(module, reader), name)
    declaration = module.declared(reader.name) if reader.name[0] in ("managed", "module", "output") else None
    if declaration is None or reader.argument in ("depends_on", "lifecycle"):
        return None
    if reader.argument not in declaration.body.attributes and "iterator" in declaration.texts[reader.argument]:
        return None  # it may give `each` or `count` another meaning
    return lookups_in(expressions_of(module, reader), name)


def _scopes(recorded: RecordedPlan, path: ModulePath, module: Module, reader: Reader) -> list[Scope]:
    """One for each instance of a reader. Empty if we cannot tell which there are."""
    inside, (kind, name) = recorded.evaluator.module(path), reader.name[:2]
    declaration = module.declared(reader.name) if kind in ("managed", "module") else None
    if declaration is None or reader.argument not in declaration.arguments:
        return [inside.scope]
    if kind == "module":
        expansion = recorded.of_call(path, name)
    else:
        expansion = recorded.of_resource(Address(path, kind, name, reader.name[2]))
    return [Scope(inside, declaration, key) for key in expansion.keys] if expansion else []


def _has_no_instance(recorded: RecordedPlan, path: ModulePath, reader: Reader) -> bool:
    if reader.name[0] != "managed":
        return False
    expansion = recorded.of_resource(Address(path, "managed", reader.name[1], reader.name[2]))
    return expansion is not None and not expansion.keys


def _key(recorded: RecordedPlan, lookup: Lookup, scope: Scope) -> Key:
    """None if we cannot tell."""
    key = lookup.key if isinstance(lookup.key, str) else recorded.evaluator.value(lookup.key, scope).data
    if lookup.wraps_at is None:
        return key if isinstance(key, (int, str)) and not isinstance(key, bool) else None
    elements = recorded.evaluator.value(lookup.wraps_at, scope).data
    return key % len(elements.items) if type(key) is int and isinstance(elements, Elements) and elements.items else None


@plan_cache(maxsize=256)
def key_readers(recorded: RecordedPlan, path: ModulePath, node: BlockId) -> KeyReaders:
    """Those in the module instance at `path` of a local, a variable, a resource, a call or one of a call's outputs."""
    found, module, name = KeyReaders(), recorded.evaluator.module(path).module, _name_of(node)
    if module is None:
        return found
    readers = recorded.readers.of_call(node.calls) if node.mode == WHOLE_MODULE else recorded.readers.of(node)
    for reader in dict.fromkeys(readers):
        if reader.argument == "for_each" and all(is_whole(each, name) for each in expressions_of(module, reader)):
            found.repeating.append(reader)
            continue
        if _has_no_instance(recorded, path, reader):  # most blocks of a public module, and not worth parsing
            found.of_all.append(reader)
            continue
        lookups = _lookups(module, reader, name) or ()
        scopes = _scopes(recorded, path, module, reader) if lookups else ()
        keys = [(_key(recorded, lookup, scope), scope.key) for scope in scopes for lookup in lookups]
        if not keys or any(key is None for key, _ in keys):
            found.of_all.append(reader)
            continue
        for key, own_key in keys:
            found.by_key.setdefault(key, []).append((reader, own_key))
            found.key_types.add(type(key))
    return found
