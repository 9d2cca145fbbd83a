"""What one side of a move names, as the engine reads a `moved` block."""

from typing import NamedTuple

from msgspec.structs import replace

from tftriage.model.address import Address, module_address


class Extent(NamedTuple):
    """A resource or a module call, with all its instances or with one."""

    address: Address
    is_whole: bool  # all instances, whatever their keys

    def around(self) -> list["Extent"]:
        """The wider extents that it lies in, outermost first."""
        module, found = self.address.module, []
        for depth, (name, _) in enumerate(module):
            found.append(Extent(module_address((*module[:depth], (name, None))), is_whole=True))
            found.append(Extent(module_address(module[: depth + 1]), is_whole=False))
        if not self.address.is_module:
            found.append(Extent(self.address.resource, is_whole=True))
        return found[: found.index(self)] if self in found else found


def extents_around(instance: Address) -> list[Extent]:
    return Extent(instance, is_whole=False).around()


def _has_key(address: Address) -> bool:
    return (address.module[-1][1] if address.is_module else address.key) is not None


class Relocation(NamedTuple):
    """The two sides of a move: both modules, or both resources."""

    source: Extent
    target: Extent

    @classmethod
    def of(cls, source: Address, target: Address) -> "Relocation":
        """With no key on either side, all instances move and keep their keys. Otherwise each side is one instance."""
        is_whole = not _has_key(source) and not _has_key(target)
        return cls(Extent(source, is_whole), Extent(target, is_whole))

    def destination(self, instance: Address) -> Address:
        """Where it takes an instance that lies in its source."""
        target, is_whole = self.target
        if not target.is_module:
            return target.with_key(instance.key) if is_whole else target
        depth = len(self.source.address.module)
        name, key = target.module[-1]
        if is_whole:
            key = instance.module[depth - 1][1]
        return replace(instance, module=(*target.module[:-1], (name, key), *instance.module[depth:]))
