"""Signs the pages in, so that nobody types the key on their own machine."""

from typing import Annotated

from fastapi import APIRouter, Body, Request

from xiaoer.base.ids import new_id
from xiaoer.dialogue.messages import Id
from xiaoer.web.routes.tokens import Token

router = APIRouter()


@router.post("/token")
def sign_in(sender_id: Annotated[Id | None, Body(embed=True)] = None) -> Token:
    """For the chat page: a new customer, or the one that it was before a reload."""
    sender_id = sender_id or f"visitor-{new_id()[:8]}"
    return Token.issue(sender_id, sender_id)


@router.post("/key")
def api_key(request: Request) -> dict[str, str]:
    """For the console and the inbox."""
    return {"key": request.app.state.stack.api_key}
