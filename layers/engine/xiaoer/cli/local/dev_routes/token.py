from fastapi import APIRouter

from xiaoer.base.ids import new_id
from xiaoer.web.routes.tokens import Token

router = APIRouter()


@router.post("/token")
def sign_in() -> Token:
    """Lets the chat page be a new customer without asking for the key."""
    sender_id = f"visitor-{new_id()[:8]}"
    return Token.issue(sender_id, sender_id)
