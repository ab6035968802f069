from fastapi import APIRouter

from xiaoer.bootstrap import turns
from xiaoer.dialogue.messages import MessageBody
from xiaoer.web.auth import ShopOrCustomer
from xiaoer.web.incoming import MessageResult, message_from, result_of
from xiaoer.web.responses import ExactResponse

router = APIRouter(tags=["messages"])


@router.post("/v1/messages", response_model=MessageResult)
def send_message(body: MessageBody, caller: ShopOrCustomer, debug: bool = False) -> ExactResponse:
    """Runs one turn. The same `message_id` again returns the same answer, and runs nothing."""
    answer = turns().run(message_from(body, caller, debug=debug))
    return ExactResponse(result_of(answer, debug=debug))
