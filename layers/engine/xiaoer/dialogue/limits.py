"""How much one commit can hold."""

from xiaoer.base import exact_json
from xiaoer.base.logs import BotFault
from xiaoer.dialogue.context import TurnContext

MAX_ITEM_BYTES = 200_000
MAX_REPLIES = 90  # a transaction holds 100 writes
_ROOM_TO_FINISH = 5000  # for what the engine adds once a flow has stopped


def check_room(context: TurnContext) -> None:
    """For work that must not be lost with a refused commit, such as the outcome of a write."""
    state, turn = context.state, context.turn
    if len(turn.sends) + (len(turn.messages) if state.origin else 0) >= MAX_REPLIES:
        raise BotFault(f"one turn sent {MAX_REPLIES} replies or more")
    for name, model in (("state", state), ("turn", turn)):
        if len(exact_json.dumps(model.model_dump(exclude_defaults=True)).encode()) > MAX_ITEM_BYTES - _ROOM_TO_FINISH:
            raise BotFault(f"the {name} is too large to store; have the bot's actions return less")
