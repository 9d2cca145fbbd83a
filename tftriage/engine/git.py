"""Reading a repository's history. Nothing is written to it, and nothing that it configures is run."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tftriage.common.errors import TriageError
from tftriage.common.folders import real_path
from tftriage.common.private_folders import private_folder
from tftriage.engine.process import Finished, run

# Only plumbing is used, which runs no filter, pager or diff driver. These close the remaining ways: a file system
# monitor, hooks, and fetching a missing object through a transport of the repository's choosing.
_OPTIONS = ("--no-pager", "--no-replace-objects", "-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}")
_ENVIRONMENT = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
ATTRIBUTES_FILE = ".gitattributes"
_NOT_SET = ("unspecified", "unset", "")
_REGULAR_FILE = "100"  # how the mode of one starts
# In which a pipeline names the branch that a pull request is for.
_TARGET_VARIABLES = ("GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "BASE_BRANCH_NAME")
_USUAL_BRANCHES = ("main", "master", "trunk", "develop")


class GitFailed(TriageError):
    """git is there, and refused."""


class Commit(NamedTuple):
    id: str
    parents: tuple[str, ...]
    author: str
    date: str  # ISO 8601
    subject: str


class FileChange(NamedTuple):
    path: str  # from the top of the repository
    old_blob: str | None  # None if it was no regular file before
    is_deleted: bool


def _git(folder: Path, *arguments: str, data: bytes = b"", index: Path | None = None) -> Finished:
    """`index` stands in for the repository's own."""
    # A hook or a wrapper may have pointed these at another repository.
    environment = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")}
    options: tuple[str, ...] = _OPTIONS
    if index:
        environment["GIT_INDEX_FILE"] = str(index)
        options += ("-c", "core.splitIndex=false")  # or a part of it would be written into the repository
    return run(["git", *options, *arguments], folder, environment=environment | _ENVIRONMENT, data=data)


def _output(folder: Path, *arguments: str, data: bytes = b"", index: Path | None = None) -> bytes:
    return _checked(_git(folder, *arguments, data=data, index=index), folder, arguments[0])


def _checked(finished: Finished, folder: Path, command: str) -> bytes:
    if finished.code:
        said = finished.errors.decode("utf-8", "replace").strip().partition("\n")[0]
        raise GitFailed(f"git {command} failed in {folder}: {said.removeprefix('fatal: ')}")
    return finished.output


def target_branch() -> str | None:
    """The branch that a pull request is for, if a pipeline names it."""
    return next(filter(None, map(os.environ.get, _TARGET_VARIABLES)), None)


def find_repository(folder: Path) -> Repository | None:
    """The repository that holds a folder. None outside any, or without git."""
    real = real_path(folder)
    ceilings = [Path(name) for name in os.environ.get("GIT_CEILING_DIRECTORIES", "").split(os.pathsep) if name]
    above = takewhile(lambda parent: parent not in ceilings, real.parents)
    top = next((each for each in (real, *above) if (each / ".git").exists()), None)
    return Repository(top) if top and shutil.which("git") else None


def import_history(folder: Path, stream: bytes) -> None:
    """Make a scratch folder a repository with the commits of a `git fast-import` stream."""
    _output(folder, "init", "--quiet", "--template=")
    _output(folder, "symbolic-ref", "HEAD", "refs/heads/main")
    _output(folder, "fast-import", "--quiet", data=stream)


def patched_paths(folder: Path, patch: bytes) -> list[str]:
    """The files that a patch changes, as it names them."""
    entries = os.fsdecode(_output(folder, "apply", "--numstat", "-z", data=patch)).split("\0")
    paths = (entry.rpartition("\t")[2] for entry in entries)
    return [path for path in paths if path]


def apply_patch(folder: Path, patch: bytes) -> None:
    """Patch the files of a scratch folder."""
    _output(folder, "init", "--quiet", "--template=")  # or git would take paths from a repository above it
    _output(folder, "apply", "--whitespace=nowarn", "--ignore-whitespace", data=patch)


class Repository:
    """One repository. Paths are from its top."""

    def __init__(self, top: Path) -> None:
        self.top = top
        self._blobs: dict[str, bytes | None] = {}

    def resolve(self, revision: str) -> str | None:
        """The id of the commit that a name stands for. Raises GitFailed if git will not read the repository."""
        arguments = ("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
        finished = _git(self.top, *arguments)
        if finished.code == 1:
            return None
        return _checked(finished, self.top, "rev-parse").decode().strip()

    @property
    def is_shallow(self) -> bool:
        return _output(self.top, "rev-parse", "--is-shallow-repository").strip() == b"true"

    @property
    def is_on_branch(self) -> bool:
        return _git(self.top, "symbolic-ref", "--quiet", "HEAD").code == 0

    def first_existing(self, references: Sequence[str]) -> str | None:
        """Of these full names, such as `refs/heads/main`."""
        existing = os.fsdecode(_output(self.top, "for-each-ref", "--format=%(refname)", *references)).splitlines()
        return next((name for name in references if name in existing), None)

    def default_branch(self) -> str | None:
        """The branch that work is merged into, as the remote has it if there is one.

        Where a pipeline names it, no other branch stands in for it.
        """
        target = target_branch()
        names = [target] if target else ["HEAD", *_USUAL_BRANCHES]
        candidates = [*(f"refs/remotes/origin/{name}" for name in names), *(f"refs/heads/{name}" for name in names)]
        return self.first_existing(candidates)

    def short_name(self, reference: str) -> str:
        """Such as `origin/main`, also for the `origin/HEAD` that points to it."""
        return os.fsdecode(_output(self.top, "rev-parse", "--abbrev-ref", reference)).strip()

    def is_behind(self, reference: str) -> bool:
        """Whether it has commits that the current one lacks."""
        return _git(self.top, "merge-base", "--is-ancestor", reference, "HEAD").code == 1

    def merge_base(self, reference: str) -> str | None:
        """The last commit that it shares with the current one. None if the history that is here shows none."""
        return _git(self.top, "merge-base", "HEAD", reference).output.decode().strip() or None

    def commits(self, span: Sequence[str], pathspecs: Sequence[str], most: int) -> list[Commit]:
        """The first-parent commits that touch any of the paths, newest first. With no path, all do."""
        layout = "--format=%x00%H%x00%P%x00%an%x00%aI%x00%s%x00"
        arguments = ("rev-list", "--first-parent", "--full-history", f"--max-count={most}", layout, *span, "--")
        fields = _output(self.top, *arguments, *pathspecs).decode("utf-8", "replace").split("\0")
        records = (fields[start : start + 5] for start in range(1, len(fields) - 1, 6))
        return [Commit(id_, tuple(parents.split()), *rest) for id_, parents, *rest in records]

    def changes(self, pairs: Sequence[tuple[str, str]]) -> dict[str, list[FileChange]]:
        """For each commit, what it changed since the earlier one that it is paired with."""
        asked = "".join(f"{commit} {earlier}\n" for commit, earlier in pairs).encode()
        output = _output(
            self.top, "diff-tree", "--stdin", "-r", "-z", "--raw", "--no-renames", "--no-abbrev", data=asked
        )
        found: dict[str, list[FileChange]] = {commit: [] for commit, _ in pairs}
        words = iter(os.fsdecode(output).split("\0"))
        commit = ""
        for word in words:
            if word.startswith(":"):
                old_mode, _, old_blob, _, status = word[1:].split()
                blob = old_blob if old_mode.startswith(_REGULAR_FILE) else None
                found[commit].append(FileChange(next(words), blob, status == "D"))
            elif word:
                commit = word
        return found

    def files(self, commit: str, paths: Iterable[str], *, recursively: bool = False) -> dict[str, str]:
        """The blob of each regular file that is one of the paths, or lies directly in one that ends with a slash."""
        options = ["-z", "-r"] if recursively else ["-z"]
        output = _output(self.top, "--literal-pathspecs", "ls-tree", *options, commit, "--", *paths)
        entries = (entry.partition("\t") for entry in os.fsdecode(output).split("\0") if entry)
        return {path: about.split()[2] for about, _, path in entries if about.startswith(_REGULAR_FILE)}

    def indexed(self, patterns: Sequence[str]) -> list[str]:
        """The files that git has, or is about to have, whose paths match."""
        return sorted(set(os.fsdecode(_output(self.top, "ls-files", "-z", "--", *patterns)).split("\0")) - {""})

    def past_attributes(self, paths: Sequence[str], names: Sequence[str], tip: str) -> Iterator[tuple[str, str, str]]:
        """Like `attributes`, for every commit up to `tip`."""
        files = sorted({str(folder / ATTRIBUTES_FILE) for path in paths for folder in PurePosixPath(path).parents})
        history = ("--literal-pathspecs", "rev-list", "--full-history", "--simplify-merges")
        for commit in _output(self.top, *history, tip, "--", *files).decode().split():
            entries = "".join(f"100644 {blob}\t{path}\0" for path, blob in self.files(commit, files).items())
            with private_folder() as private:  # only since 2.40 can git read attributes straight from a commit
                index = private / "index"
                _output(self.top, "update-index", "-z", "--index-info", data=os.fsencode(entries), index=index)
                yield from self.attributes(paths, names, index)

    def attributes(
        self, paths: Sequence[str], names: Sequence[str], index: Path | None = None
    ) -> list[tuple[str, str, str]]:
        """Each path, name and value of these attributes that is set: in the work tree, or else in `index`."""
        asked, arguments = os.fsencode("\0".join(paths)), ["--cached", *names] if index else names
        output = _output(self.top, "check-attr", "-z", "--stdin", *arguments, data=asked, index=index)
        words = os.fsdecode(output).split("\0")
        found = zip(words[::3], words[1::3], words[2::3], strict=False)
        return [(path, name, value) for path, name, value in found if value not in _NOT_SET]

    def ignored(self, paths: Sequence[str]) -> set[str]:
        if not paths:
            return set()
        finished = _git(self.top, "check-ignore", "--no-index", "-z", "--stdin", data=os.fsencode("\0".join(paths)))
        return set(os.fsdecode(finished.output).split("\0")) - {""}

    def load(self, blobs: Iterable[str]) -> None:
        """Read many blobs in one go, ahead of `read`."""
        wanted = [blob for blob in dict.fromkeys(blobs) if blob not in self._blobs]
        if not wanted:
            return
        output = _output(self.top, "cat-file", "--batch", data="\n".join([*wanted, ""]).encode())
        position = 0
        for blob in wanted:
            start = output.index(b"\n", position) + 1
            header = output[position:start].split()
            if header[1] == b"blob":
                position = start + int(header[2]) + 1
                self._blobs[blob] = output[start : position - 1]
            else:  # a partial clone lacks it
                position = start
                self._blobs[blob] = None

    def read(self, blob: str) -> bytes | None:
        self.load([blob])
        return self._blobs[blob]
