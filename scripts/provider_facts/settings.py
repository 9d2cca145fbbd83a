"""How each provider is configured: dummy credentials, and every endpoint at the mock."""

from pathlib import Path
from typing import Any

from scripts.provider_facts.mock import DUMMY_ID, Mock
from scripts.provider_facts.objects import PRESENT, build
from tftriage.providers.schema import Schema

_NOWHERE = "http://127.0.0.1:9"


def provider_config(name: str, schema: Schema, mock: Mock) -> dict[str, Any]:
    settings: dict[str, dict[str, Any]] = {
        "aws": {
            "region": "us-east-1",
            "access_key": "dummy",
            "secret_key": "dummy",
            "max_retries": 1,
            "skip_credentials_validation": True,
            "skip_requesting_account_id": True,
            "skip_metadata_api_check": "true",
        },
        "google": {
            "project": "alpha",
            "region": "us-east1",
            "zone": "us-east1-b",
            "access_token": "dummy",
            **{each: f"{mock.url}/v1/" for each in schema.members if each.endswith("_custom_endpoint")},
        },
        "azurerm": {
            "features": PRESENT,
            "metadata_host": mock.host,
            "client_secret": "dummy",
            "resource_provider_registrations": "none",
            **dict.fromkeys(("subscription_id", "tenant_id", "client_id"), DUMMY_ID),
            **dict.fromkeys(("use_cli", "use_msi", "use_oidc"), False),
        },
        "kubernetes": {"host": mock.url, "token": "dummy"},
    }
    return build(schema, {(key,): value for key, value in settings.get(name, {}).items()}, {})


def provider_environment(home: Path, mock: Mock) -> dict[str, str]:
    """Nothing is inherited, so no real credential is in reach. A request for any other host meets a closed port."""
    return {
        "HOME": str(home),
        "TMPDIR": str(home),
        "SSL_CERT_FILE": str(mock.certificate),
        "HTTP_PROXY": _NOWHERE,
        "HTTPS_PROXY": _NOWHERE,
        "AWS_ENDPOINT_URL": mock.url,
        "AWS_EC2_METADATA_DISABLED": "true",
        "GCE_METADATA_HOST": "127.0.0.1:9",
        "ARM_PROVIDER_ENHANCED_VALIDATION": "false",
    }
