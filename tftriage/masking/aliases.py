"""Stand-ins for instance keys that are secrets, so that such an instance can be shown, told apart and typed back."""

import re
from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from tftriage.common.text import QUOTED, quote, unquote
from tftriage.masking.secrets import Secrets
from tftriage.model.address import Address, Key
from tftriage.model.plan import Plan

_ALIAS = re.compile(r"\(sensitive ([1-9][0-9]{0,8})\)")
_KEY_IN_TEXT = re.compile(rf"\[({QUOTED})\]")


def string_keys(address: Address) -> list[str]:
    return [key for key in (*(key for _, key in address.module), address.key) if isinstance(key, str)]


def _with_keys(address: Address, convert: Callable[[Key], Key]) -> Address:
    return replace(
        address, module=tuple((name, convert(key)) for name, key in address.module), key=convert(address.key)
    )


class Aliases:
    """`user["(sensitive 3)"]` has the third key that the plan lists.

    The number tells nothing about the secret, and does not depend on which keys are masked, so journals can store it.
    """

    def __init__(self, secrets: Secrets, plan: Plan) -> None:
        self._secrets, self._plan = secrets, plan

    @cached_property
    def _keys(self) -> list[str]:
        changes = (*self._plan.changes.values(), *self._plan.drift.values())
        addresses = (address for change in changes for address in (change.address, change.state_address))
        return list(dict.fromkeys(key for address in addresses for key in string_keys(address)))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {key: number for number, key in enumerate(self._keys, 1)}

    def _shown_key(self, key: Key) -> Key:
        if not isinstance(key, str) or not self._secrets.is_in(key):
            return key
        if key not in self._numbers:  # of an earlier plan, or a predicted one
            self._keys.append(key)
            self._numbers[key] = len(self._keys)
        return f"(sensitive {self._numbers[key]})"

    def _real_key(self, key: Key) -> Key:
        alias = _ALIAS.fullmatch(key) if isinstance(key, str) else None
        if alias is None or key in self._numbers or int(alias[1]) > len(self._keys):
            return key
        return self._keys[int(alias[1]) - 1]

    def shown(self, address: Address) -> Address:
        # Nearly every address comes back as it is, and a large plan has hundreds of thousands.
        if isinstance(address.key, str) and self._secrets.is_in(address.key):
            return _with_keys(address, self._shown_key)
        for _, key in address.module:
            if isinstance(key, str) and self._secrets.is_in(key):
                return _with_keys(address, self._shown_key)
        return address

    def real(self, address: Address) -> Address:
        """The instance that an address stands for, whether it is a shown one or not."""
        if isinstance(address.key, str) and address.key.startswith("("):
            return _with_keys(address, self._real_key)
        for _, key in address.module:
            if isinstance(key, str) and key.startswith("("):
                return _with_keys(address, self._real_key)
        return address

    def in_text(self, text: str) -> str:
        """The text with the aliases in its addresses. Other secrets are left for the caller to mask."""

        def aliased(match: re.Match[str]) -> str:
            key = unquote(match[1])
            is_aliased = self._secrets.is_in(key) and key in self._numbers
            return f"[{quote(str(self._shown_key(key)))}]" if is_aliased else match[0]

        return _KEY_IN_TEXT.sub(aliased, text) if '["' in text else text
