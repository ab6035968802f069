"""
`POST /v1/messages` from a shop's server, answered without FastAPI, whose import is much of a cold start.

It takes only a request that is plainly in order. The app gets every other, so each refusal of one is worded once.
"""

from collections.abc import Mapping
from typing import Any

from xiaoer.base import exact_json
from xiaoer.base.bodies import read_body
from xiaoer.base.refusals import Refusal
from xiaoer.bootstrap import turns
from xiaoer.dialogue.messages import MessageBody
from xiaoer.web.callers import caller_of
from xiaoer.web.errors import gateway_problem
from xiaoer.web.incoming import message_from, result_of

_DEBUG = {None: False, "false": False, "true": True}


def answer_message(headers: Mapping[str, str], query: Mapping[str, str], body: bytes) -> dict[str, Any] | None:
    """API Gateway's response, or None if the request is left to the app. Nothing has happened then."""
    scheme, _, key = headers.get("authorization", "").partition(" ")
    if "origin" in headers or scheme != "Bearer" or query.get("debug") not in _DEBUG:
        return None
    debug = _DEBUG[query.get("debug")]
    try:
        caller = caller_of(key)
        caller.require_role("shop", "customer")
        message = message_from(read_body(body, MessageBody), caller, debug=debug)
    except Refusal:
        return None
    except Exception as error:
        return gateway_problem(error)
    try:
        result = exact_json.dumps(result_of(turns().run(message), debug=debug))
    except Exception as error:
        return gateway_problem(error)
    return {"statusCode": 200, "headers": {"Content-Type": "application/json"}, "body": result}
