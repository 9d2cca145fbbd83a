"""What a function may ask of the evaluator that calls it."""

from typing import Protocol

from tftriage.evaluation.provenance import Place
from tftriage.model.plan import EngineId
from tftriage.values.trail import Via
from tftriage.values.value import Value


class CallContext(Protocol):
    """One call. Paths are relative to the root module, as `path.module` gives them."""

    @property
    def engine(self) -> EngineId: ...

    def place(self, kind: Via) -> Place:
        """This call, as a step of a trail."""

    def read_file(self, path: str) -> Value | None:
        """The file as a string whose bytes `encode_source` gives back; None if there is no such file.

        Raises NotComputed if we cannot tell: the folder is not at hand, or the path is absolute.
        """

    def list_files(self, folder: str) -> Value:
        """A list of the files in and below a folder, relative to it. Raises NotComputed if we cannot tell."""

    def render(self, name: str, text: Value, variables: dict[str, Value]) -> Value:
        """The result of a template. `name` is its file's, or empty."""
