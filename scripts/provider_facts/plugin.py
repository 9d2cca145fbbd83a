"""A provider's binary, started and spoken to as the engine does."""

import subprocess
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from scripts.provider_facts.objects import Names

_HANDSHAKE = {
    "TF_PLUGIN_MAGIC_COOKIE": "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
    "PLUGIN_PROTOCOL_VERSIONS": "5,6",
}
# Logging every call costs more than planning it.
_QUIET = {"TF_LOG": "off", "TF_LOG_SDK": "off", "TF_LOG_SDK_PROTO": "off", "TF_LOG_PROVIDER": "off", "GOGC": "400"}
_NAMES_IN_6 = {
    "Configure": "ConfigureProvider",
    "ValidateResourceTypeConfig": "ValidateResourceConfig",
}
_ERROR = 1
_SECONDS_TO_START = 120
_SECONDS_TO_PLAN = 8


class Crashed(Exception):
    """The provider panicked on what it was given, or hung. The next call starts it again."""


class Problem(NamedTuple):
    """An error that the provider reported."""

    names: Names
    text: str


class Planned(NamedTuple):
    """The provider's answer to one change."""

    after: Any
    forcing: set[Names]
    is_legacy: bool  # whether the older plugin SDK answered


@cache
def _messages() -> Any:
    import grpc

    return grpc.protos("scripts/provider_facts/plugin.proto")


def _value(value: Any) -> Any:
    return _messages().Value(msgpack=msgspec.msgpack.encode(value))


def _names(path: Any) -> Names:
    return tuple(step.attribute for step in path.steps if step.attribute)


def _problems(response: Any) -> list[Problem]:
    errors = [each for each in response.diagnostics if each.severity == _ERROR]
    return [Problem(_names(each.path), f"{each.summary}: {each.detail}") for each in errors]


class Plugin:
    """One provider, configured with `config`. Close it to end its process."""

    def __init__(self, program: Path, config: Any, environment: Mapping[str, str]) -> None:
        self._program, self._config, self._environment = program, config, {**environment, **_HANDSHAKE, **_QUIET}
        self._process: subprocess.Popen[str] | None = None

    def _start(self) -> None:
        import grpc

        self._process = subprocess.Popen(
            [self._program], env=self._environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        assert self._process.stdout
        _, self._protocol, _, socket, *_ = self._process.stdout.readline().split("|")
        options = [("grpc.max_receive_message_length", -1), ("grpc.enable_http_proxy", 0)]
        self._channel = grpc.insecure_channel(f"unix:{socket}", options)
        messages = _messages()
        request = messages.Configure(engine_version="1.15.5", config=_value(self._config))
        if problems := _problems(self._call("Configure", request, messages.Diagnostics, _SECONDS_TO_START)):
            raise SystemExit(f"{self._program.name} refused its configuration: {problems[0].text}")

    def close(self) -> None:
        if self._process:
            self._channel.close()
            self._process.kill()
            self._process.communicate()
            self._process = None

    def _call(self, method: str, request: Any, response: Any, seconds: int = _SECONDS_TO_PLAN) -> Any:
        import grpc

        if self._process is None:
            self._start()
        if self._protocol == "6":
            method = _NAMES_IN_6.get(method, method)
        call = self._channel.unary_unary(f"/tfplugin{self._protocol}.Provider/{method}")
        try:
            return response.FromString(call(request.SerializeToString(), timeout=seconds))
        except grpc.RpcError as error:
            if error.code() not in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED):
                return response(diagnostics=[_messages().Diagnostic(severity=_ERROR, summary=error.details())])
            self.close()
            raise Crashed(error.code().name) from None

    def validate(self, kind: str, config: Any) -> Sequence[Problem]:
        request = _messages().Validate(type=kind, config=_value(config))
        return _problems(self._call("ValidateResourceTypeConfig", request, _messages().Diagnostics))

    def plan(self, kind: str, prior: Any, proposed: Any, config: Any) -> Planned | Problem:
        request = _messages().Plan(type=kind, prior=_value(prior), proposed=_value(proposed), config=_value(config))
        response = self._call("PlanResourceChange", request, _messages().Planned)
        if problems := _problems(response):
            return problems[0]
        after = msgspec.msgpack.decode(response.planned.msgpack)
        return Planned(after, set(map(_names, response.requires_replace)), response.is_legacy)
