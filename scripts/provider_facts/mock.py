"""A stand-in for every cloud, on loopback. It signs the Azure provider in, and refuses nearly all else at once."""

import base64
import json
import ssl
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

DUMMY_ID = "00000000-0000-4000-8000-000000000000"


class Mock(NamedTuple):
    """Where the mock listens, and the certificate that a provider must trust."""

    host: str
    certificate: Path

    @property
    def url(self) -> str:
        return f"https://{self.host}"


def _azure_environment(url: str) -> dict[str, Any]:
    services = ("storage", "keyVaultDns", "mhsmDns", "sqlServerHostname", "acrLoginServer", "synapseAnalytics")
    return {
        "name": "Mock",
        "resourceManager": url,
        "microsoftGraphResourceId": url,
        "authentication": {"loginEndpoint": url, "audiences": [url], "tenant": "common", "identityProvider": "AAD"},
        "suffixes": dict.fromkeys(services, "mock.invalid"),
    }


def _azure_token() -> dict[str, Any]:
    claims = base64.urlsafe_b64encode(json.dumps(dict.fromkeys(("oid", "tid", "appid"), DUMMY_ID)).encode())
    return {"access_token": f"e30.{claims.decode().rstrip('=')}.e30", "token_type": "Bearer", "expires_in": 86400}


class _Handler(BaseHTTPRequestHandler):
    def _answer(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path.startswith("/metadata/endpoints"):
            status, answer = 200, _azure_environment(f"https://{self.headers['Host']}")
        elif self.path.endswith("/token"):
            status, answer = 200, _azure_token()
        elif self.headers.get("X-Amz-Target", "").endswith(".DescribeTable"):  # planning any DynamoDB table asks
            status, answer = 200, {"Table": {"TableStatus": "ACTIVE"}}
        else:
            status, answer = 400, {}  # no SDK retries this one
        body = json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = _answer

    def log_message(self, format: str, *arguments: Any) -> None:
        """Requests are not worth showing."""


@contextmanager
def running_mock(folder: Path) -> Iterator[Mock]:
    certificate, key = folder / "mock.crt", folder / "mock.key"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mock -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Mock(f"127.0.0.1:{server.server_port}", certificate)
        finally:
            server.shutdown()
