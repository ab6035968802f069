import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from urllib.parse import urlencode

from xiaoer.actions.calls import NOT_FOUND, Call, Outcome
from xiaoer.actions.config import READINGS
from xiaoer.actions.oauth import NoToken, Tokens
from xiaoer.base import exact_json, http
from xiaoer.base.logs import BotFault, log_failure, logger
from xiaoer.base.secrets import MissingSecret, Secrets, resolve
from xiaoer.templating.templates import evaluate, names_in_template, render_url, render_value

_REFUSALS = (400, 422)
_SHORTEST_TRY = 0.5
Send = Callable[..., http.Response]


@dataclass(eq=False, repr=False)
class HttpCaller:
    secrets: Secrets
    _tokens: Tokens = field(init=False)

    def __post_init__(self) -> None:
        self._tokens = Tokens(self.secrets)

    def __call__(self, call: Call, *, key: str | None, seconds_left: float) -> Outcome:
        backend = call.backend
        assert backend is not None
        if call.action.key_as:
            call = call.model_copy(update={"arguments": {**call.arguments, call.action.key_as: key}})
        try:
            target, body = _target(call), _body(call)
            url, headers = resolve([backend.url, backend.headers], self.secrets)
        except BotFault as fault:
            log_failure("action cannot be sent", fault, action=call.name)
            return Outcome("failed")
        if target is None:
            return NOT_FOUND
        method = call.action.route[0]
        headers = {"Accept": "application/json", **({"Content-Type": "application/json"} if body else {}), **headers}
        if key:
            headers["Idempotency-Key"] = key
        send = partial(http.request, method, url.rstrip("/") + target, body=body)
        try:
            response = self._authorised(call, send, headers, min(backend.timeout, seconds_left))
        except (NoToken, MissingSecret) as fault:
            log_failure("action cannot be sent", fault, action=call.name)
            return Outcome("failed")
        except http.NoAnswer as error:
            logger.warning("backend did not answer", extra={"action": call.name, "cause": str(error)})
            return Outcome("failed" if isinstance(error, http.NotSent) else "unknown")
        return _outcome(call, response)

    def _authorised(self, call: Call, send: Send, headers: dict[str, str], seconds: float) -> http.Response:
        """A token may be revoked before its time. A 401 did nothing, so even a write is sent again with a new one."""
        oauth, deadline = call.backend and call.backend.oauth, time.monotonic() + seconds
        if not oauth:
            return _exchange(call, partial(send, headers=headers), seconds)

        def left() -> float:
            return max(deadline - time.monotonic(), _SHORTEST_TRY)

        for afresh in (False, True):
            token = self._tokens.header(oauth, left(), afresh=afresh)
            response = _exchange(call, partial(send, headers={**headers, **token}), left())
            if response.status != 401:
                break
        return response


def _body(call: Call) -> bytes | None:
    action, scope = call.action, {**call.arguments, "customer": {"id": call.customer_id}}
    values = call.arguments if action.body is None else render_value(action.body, scope)
    if action.graphql is not None:
        values = {"query": action.graphql, "variables": values}
    return None if action.route[0] == "GET" else exact_json.dumps(values).encode()


def _exchange(call: Call, send: Send, seconds: float) -> http.Response:
    """A kept connection may be dead. A read tries again, and a write that has only one try never risks one."""
    deadline = time.monotonic() + seconds
    try:
        return send(timeout=seconds, new_connection=call.action.writes and not call.can_be_repeated)
    except http.Dropped:
        if call.action.writes or (left := deadline - time.monotonic()) <= 0:
            raise
    return send(timeout=left, new_connection=True)


def _target(call: Call) -> str | None:
    """The path and query; None if a value would climb out of its place in the path, or leave it empty."""
    if call.action.graphql is not None:
        return ""
    method, template = call.action.route
    target = render_url(template, {**call.arguments, "customer": {"id": call.customer_id}})
    segments = target.partition("?")[0].split("/")
    if {".", ".."} & set(segments) or segments.count("") > template.partition("?")[0].split("/").count(""):
        return None
    in_path = names_in_template(template)
    rest = {name: _in_query(value) for name, value in call.arguments.items() if name not in in_path}
    if method == "GET" and rest:
        target += ("&" if "?" in target else "?") + urlencode(rest, doseq=True)
    return target if target.startswith(("/", "?")) else f"/{target}"


def _in_query(value: Any) -> Any:
    return [] if value is None else str(value).lower() if isinstance(value, bool) else value


def _outcome(call: Call, response: http.Response) -> Outcome:
    name, status = call.name, response.status
    try:
        body = response.json()
    except ValueError:
        if response.ok:
            logger.warning("backend did not answer with JSON", extra={"action": name})
            return Outcome("unknown", status=status)
        body = None
    if not response.ok:
        logger.warning("backend answered with an error", extra={"action": name, "status": status})
        if not 400 <= status < 500 or status == 408:
            return Outcome("unknown", status=status)
        code = {404: "not_found", 401: "unavailable", 429: "unavailable"}.get(status, "refused")
        return Outcome("refused" if status in _REFUSALS else "failed", body, code, _message(body), status)
    return _read_answer(call, body, status)


def _read_answer(call: Call, body: Any, status: int) -> Outcome:
    """Some backends say "refused", "not tried" and "still running" inside a 200."""
    scope, said_ok = {"body": body, "status": status}, False
    unknown, not_tried, ok, result = map(call.reading, READINGS)
    try:
        if unknown and evaluate(unknown, scope):
            return Outcome("unknown", status=status)
        if not_tried and evaluate(not_tried, scope):
            return Outcome("failed", body, message=_message(body), status=status)
        if call.action.graphql is not None and isinstance(body, dict) and body.get("errors"):
            logger.warning("backend answered with GraphQL errors", extra={"action": call.name})
            return Outcome("unknown", status=status)
        if ok and not evaluate(ok, scope):
            return Outcome("refused", body, "refused", _message(body), status)
        said_ok = ok is not None
        result = result or ("body.data" if call.action.graphql is not None else None)
        return Outcome("done", evaluate(result, scope) if result else body, status=status)
    except BotFault as fault:
        log_failure("backend's answer has another shape", fault, action=call.name)
        return Outcome("done" if said_ok and call.action.writes else "unknown", status=status)


def _message(body: Any) -> str:
    fields = body if isinstance(body, dict) else {}
    found = (fields.get(name) for name in ("message", "msg", "detail", "error"))
    return next((text for text in found if isinstance(text, str)), "")
