"""What only the console asks for. These routes change with its pages, so OpenAPI leaves them out."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from xiaoer.base.refusals import (
    Conflict,
)
from xiaoer.bootstrap import bot, conversations, staff_desk
from xiaoer.web.auth import Shop
from xiaoer.web.outlines import outline
from xiaoer.web.saved_tests import as_test, last_session

router = APIRouter(prefix="/v1/console", include_in_schema=False)
_MAX_TURNS = 200


@router.get("/flows")
def list_flows(caller: Shop) -> dict[str, Any]:
    flows = bot().definition.flows
    return {name: {"title": flow.title or name, "steps": outline(name, flow.steps)} for name, flow in flows.items()}


@router.get("/test")
def write_test(conversation_id: Annotated[str, Query(min_length=1, max_length=256)], caller: Shop) -> dict[str, str]:
    """The conversation's last session, as a file for the bot's tests/."""
    state = staff_desk().look(conversation_id)
    session = last_session(conversations().latest(conversation_id, _MAX_TURNS + 1))
    if len(session) > _MAX_TURNS:
        raise Conflict(f"The session has over {_MAX_TURNS} turns, which is too many for one test.")
    return {"yaml": as_test(state, session, bot().definition)}
