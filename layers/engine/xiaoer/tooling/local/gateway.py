"""API Gateway's part: picks the template's route for a request, and calls its function with a proxy event."""

import base64
import re
import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from xiaoer.tooling.local.functions import Functions
from xiaoer.tooling.local.template import Template, Trigger


@dataclass(frozen=True)
class GatewayResponse:
    status: int
    headers: dict[str, str]
    body: bytes


class Gateway:
    def __init__(self, template: Template, functions: Functions) -> None:
        self._functions = functions
        # As in API Gateway, a literal part beats a parameter, and that beats {proxy+}.
        routes = sorted(
            template.triggers("Api"), key=lambda t: ("+" in t.properties["Path"], "{" in t.properties["Path"])
        )
        self._routes = [(_pattern(trigger.properties["Path"]), trigger) for trigger in routes]

    def route(self, method: str, path: str) -> tuple[Trigger, dict[str, str]] | None:
        for pattern, trigger in self._routes:
            if (match := pattern.fullmatch(path)) and trigger.properties["Method"].upper() in ("ANY", method):
                return trigger, {name: unquote(value) for name, value in match.groupdict().items()}
        return None

    def request(self, method: str, target: str, headers: Mapping[str, str], body: bytes = b"") -> GatewayResponse:
        url = urlsplit(f"http://localhost{target}")
        found = self.route(method, url.path)
        if found is None:
            return GatewayResponse(
                403, {"content-type": "application/json"}, b'{"message":"Missing Authentication Token"}'
            )
        trigger, parameters = found
        query = parse_qs(url.query, keep_blank_values=True)
        event = {
            "resource": trigger.properties["Path"],
            "path": url.path,
            "httpMethod": method,
            "headers": dict(headers),
            "multiValueHeaders": {name: [value] for name, value in headers.items()},
            "queryStringParameters": {name: values[-1] for name, values in query.items()} or None,
            "multiValueQueryStringParameters": query or None,
            "pathParameters": parameters or None,
            "requestContext": {"stage": "live", "requestId": str(uuid.uuid4()), "identity": {"sourceIp": "127.0.0.1"}},
            "body": base64.b64encode(body).decode() if body else None,
            "isBase64Encoded": bool(body),
        }
        return _response(self._functions.invoke(trigger.function, event))


def _pattern(path: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\{(\w+)(\+?)\}", lambda part: f"(?P<{part[1]}>{'.+' if part[2] else '[^/]+'})", path))


def _response(result: dict[str, Any]) -> GatewayResponse:
    several = {name: ", ".join(values) for name, values in result.get("multiValueHeaders", {}).items()}
    headers = {name.lower(): value for name, value in {**result.get("headers", {}), **several}.items()}
    body = result.get("body") or ""
    return GatewayResponse(
        result["statusCode"], headers, base64.b64decode(body) if result.get("isBase64Encoded") else body.encode()
    )
