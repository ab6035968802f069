"""What the files in events/ need in order to be accepted. They open no deployed stack and no local route."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from standardwebhooks import Webhook

SAMPLE_KEY = "sample-key"
SAMPLE_SECRET = "whsec_c2FtcGxlLXNlY3JldC1mb3ItdGhlLWV2ZW50cw=="
SIGN_ME = "v1,sample"


def sample_settings(settings: Mapping[str, str]) -> dict[str, str]:
    return {**settings, "CRM_SECRET": SAMPLE_SECRET, "XIAOER_API_KEY": SAMPLE_KEY}


def signed_now(event: Any) -> Any:
    """A webhook's signature lasts five minutes, so no file can hold one: the sample asks for it."""
    match event:
        case {"headers": {"webhook-signature": signature, "webhook-id": str(name)}, "body": str(body)} if (
            signature == SIGN_ME
        ):
            now = datetime.now(UTC)
            signed = {
                "webhook-timestamp": str(int(now.timestamp())),
                "webhook-signature": Webhook(SAMPLE_SECRET).sign(name, now, body),
            }
            headers = {**event["headers"], **signed}
            return {**event, "headers": headers, "multiValueHeaders": {key: [value] for key, value in headers.items()}}
    return event
