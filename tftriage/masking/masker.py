"""Masking for one configuration, whose own source may spell out secrets."""

from tftriage.hcl.config import Configuration
from tftriage.masking.secrets import Secrets
from tftriage.masking.written import written_secrets
from tftriage.model.change import Change
from tftriage.values.path import AttrPath, path_text
from tftriage.values.plain import Plain


class Masker:
    """Makes text and values fit to show.

    Modules are read on demand, so every method first learns the secrets written in those read since the last call.
    """

    def __init__(self, secrets: Secrets, config: Configuration, var_files: tuple[str, ...] = ()) -> None:
        self._secrets, self._config, self._var_files = secrets, config, var_files
        self._revisions: set[Configuration] = set()
        self._searched: set[tuple[str, ...]] = set()
        self._known()

    def _known(self) -> Secrets:
        modules = self._config.loaded()
        if len(modules) != len(self._searched):
            for calls, module in modules.items():
                if calls not in self._searched:
                    self._secrets.add(list(written_secrets(self._config, calls, module, self._var_files)))
                    self._searched.add(calls)
        return self._secrets

    def learn(self, revision: Configuration) -> None:
        """Take in the secrets that an earlier revision spells out, before any of its text is shown."""
        if revision not in self._revisions:
            self._revisions.add(revision)
            for calls, module in revision.walk():
                self._secrets.add(list(written_secrets(revision, calls, module, self._var_files)))

    def text(self, text: str) -> str:
        return self._known().scrub(text)

    def source(self, text: str) -> str:
        """HCL or a patch. Its line numbers still hold afterwards."""
        return self._known().scrub_source(text)

    def path(self, path: AttrPath) -> str:
        """The path as HCL spells it. A map's key can be a secret too."""
        return self.text(path_text(path))

    def value(self, change: Change, path: AttrPath, value: Plain) -> Plain:
        """A value that an instance has, or will have, at `path`."""
        return self._known().mask(change, path, value)

    def is_secret_at(self, change: Change, path: AttrPath) -> bool:
        """Whether any string at `path` would be masked."""
        return self._known().hides(change, path, "?")
