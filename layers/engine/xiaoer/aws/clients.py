import threading
from functools import cache
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import ClientError, ConnectionError, HTTPClientError

creating = threading.Lock()  # a boto3 session is not thread-safe, though its clients are


@cache
def client(service: str, read_timeout: float = 3, attempts: int = 3) -> Any:
    """boto3's own timeouts and retries would outlast the function."""
    config = Config(
        connect_timeout=1,
        read_timeout=read_timeout,
        retries={"mode": "standard", "total_max_attempts": attempts},
        tcp_keepalive=True,
    )
    with creating:
        return boto3.client(service, config=config)


def is_passing(error: Exception) -> bool:
    """Whether AWS failed in a way that the same call, a little later, should not."""
    if not isinstance(error, ClientError):
        return isinstance(error, ConnectionError | HTTPClientError)
    reasons = [reason.get("Code") for reason in error.response.get("CancellationReasons", ())]
    if "ConditionalCheckFailed" in reasons:
        return False
    code = str([error.response["Error"]["Code"], *reasons])  # a cancelled transaction says why only in its reasons
    is_server_error = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 0) >= 500
    return is_server_error or any(word in code for word in ("Throttl", "Throughput", "RequestLimit", "Conflict"))
