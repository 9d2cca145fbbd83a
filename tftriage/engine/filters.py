"""The files that git does not store as they are in the work tree: encrypted, in LFS, or in another encoding."""

import os
import re
from collections.abc import Iterable
from enum import IntEnum
from pathlib import Path

from tftriage.common.folders import real_path
from tftriage.engine.git import ATTRIBUTES_FILE, GitFailed, Repository, find_repository

# git-crypt, OpenSSL as transcrypt uses it, Ansible Vault, age and PGP; and a value of SOPS.
_CIPHER_START = re.compile(
    rb"\0GITCRYPT|Salted__|U2FsdGVkX1|\$ANSIBLE_VAULT;|age-encryption\.org/|-----BEGIN (?:AGE ENCRYPTED|PGP MESSAGE)"
)
_CIPHER_VALUE = re.compile(rb"ENC\[AES256_GCM,data:[^,]*,iv:")
_ATTRIBUTES = ("filter", "working-tree-encoding")
_LFS_POINTER = b"version https://git-lfs."
_SETS_A_CIPHER = re.compile(rb"\bfilter=(?!lfs\b)")
_CIPHER_WORDS = ("enc", "encrypted", "sops", "secret", "gpg", "age")  # in the name of a file's encrypted twin


class StoredAs(IntEnum):
    """How git stores a file. Of two forms that it has had, the higher counts."""

    PLAIN = 0
    CONVERTED = 1  # no secret, but its blob is not its text
    ENCRYPTED = 2  # or by a filter that we do not know


def form_of_content(content: bytes) -> StoredAs:
    if _CIPHER_START.match(content) or _CIPHER_VALUE.search(content):
        return StoredAs.ENCRYPTED
    return StoredAs.CONVERTED if content.startswith(_LFS_POINTER) else StoredAs.PLAIN


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes() if file.is_file() else b""
    except (OSError, ValueError):
        return b""


def _has_encrypted_twin(file: Path) -> bool:
    """Whether it is the decrypted copy of a file beside it, as `prod.tfvars` is of `prod.enc.tfvars`."""
    stem = re.sub(r"\.(dec|decrypted|plain)$", "", file.stem)
    names = (name for word in _CIPHER_WORDS for name in (f"{stem}{file.suffix}.{word}", f"{stem}.{word}{file.suffix}"))
    for twin in (file.with_name(name) for name in names):
        is_binary_cipher = twin.suffix in (".gpg", ".secret") and os.path.isfile(twin)  # PGP's packets have no mark
        if is_binary_cipher or form_of_content(_read(twin)) is StoredAs.ENCRYPTED:
            return True
    return False


class FilteredFiles:
    """Tells how git stores the files in and around a folder. No filter is run."""

    def __init__(self, root: Path | None) -> None:
        self._root = root
        self._forms: dict[str, StoredAs] = {}
        self._newly_filtered: set[str] = set()  # no commit has been through their filter yet

    def stored_as(self, name: str) -> StoredAs:
        if name not in self._forms:
            self.look_up([name])
        return self._forms.get(name, StoredAs.PLAIN)

    def is_filtered(self, name: str) -> bool:
        """If so, `git apply` cannot patch it."""
        return self.stored_as(name) is not StoredAs.PLAIN

    def has_plain_blobs(self, name: str) -> bool:
        """Whether what git has of it can be compared with it."""
        return not self.is_filtered(name) or name in self._newly_filtered

    def is_encrypted(self, name: str) -> bool:
        return self.stored_as(name) is StoredAs.ENCRYPTED

    def look_up(self, names: Iterable[str]) -> None:
        """Ask about many files in one go. A file may lie in a submodule, which has attributes of its own."""
        if self._root is None:
            return
        by_top: dict[Path, dict[str, str]] = {}
        for name in {name for name in names if name and name not in self._forms}:
            file = real_path(self._root / name)
            self._forms[name] = StoredAs.ENCRYPTED if _has_encrypted_twin(file) else form_of_content(_read(file))
            if repository := find_repository(file.parent):
                by_top.setdefault(repository.top, {})[name] = file.relative_to(repository.top).as_posix()
            elif _may_be_encrypted(file):
                self._forms[name] = StoredAs.ENCRYPTED
        for top, paths in by_top.items():
            try:
                self._ask(Repository(top), paths)
            except GitFailed:
                doubtful = (name for name, path in paths.items() if _may_be_encrypted(top / path))
                self._forms |= dict.fromkeys(doubtful, StoredAs.ENCRYPTED)

    def _ask(self, repository: Repository, paths: dict[str, str]) -> None:
        """Judge files by the attributes that each has or ever had, and by what was last committed."""
        asked, head = sorted(set(paths.values())), repository.resolve("HEAD")
        today = _forms_by_path(repository.attributes(asked, _ATTRIBUTES))
        past = _forms_by_path(repository.past_attributes(asked, _ATTRIBUTES, head) if head else ())
        blobs = repository.files(head, asked) if head else {}
        repository.load(blobs.values())
        for name, path in paths.items():
            committed = repository.read(blobs[path]) if path in blobs else None
            stored = max(past.get(path, StoredAs.PLAIN), form_of_content(committed or b""))
            if path in today and stored is StoredAs.PLAIN and committed == _read(repository.top / path):
                self._newly_filtered.add(name)
            self._forms[name] = max(self._forms[name], stored, today.get(path, StoredAs.PLAIN))


def _forms_by_path(attributes: Iterable[tuple[str, str, str]]) -> dict[str, StoredAs]:
    forms: dict[str, StoredAs] = {}
    for path, name, value in attributes:
        form = StoredAs.ENCRYPTED if name == "filter" and value != "lfs" else StoredAs.CONVERTED
        forms[path] = max(form, forms.get(path, form))
    return forms


def _may_be_encrypted(file: Path) -> bool:
    """Where git is missing or will not answer: whether its checkout encrypts any file on the way down to it."""
    top = next((folder for folder in file.parents if os.path.exists(folder / ".git")), None)
    folders = (folder for folder in file.parents if top and folder.is_relative_to(top))
    return any(_SETS_A_CIPHER.search(_read(folder / ATTRIBUTES_FILE)) for folder in folders)
