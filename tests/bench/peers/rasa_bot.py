"""The workload on Rasa: the model that `make bench-rasa` trained from rasa/, in one process, with no action server."""

import asyncio
import json
import logging
import sys
import uuid

from rasa.core.agent import Agent
from rasa.utils.log_utils import configure_structlog
from workload import SCRIPT, turn_times, usage

configure_structlog(logging.WARNING)  # as its server does; else every turn writes debug lines
agent, loop = Agent.load(sys.argv[2]), asyncio.new_event_loop()


def new_conversation():
    sender = uuid.uuid4().hex
    return lambda text: " ".join(m["text"] for m in loop.run_until_complete(agent.handle_text(text, sender_id=sender)))


if sys.argv[1] == "cold":
    assert SCRIPT[1][1] in new_conversation()(SCRIPT[1][0])
    print(json.dumps(usage()))
else:
    print(json.dumps(turn_times(new_conversation, long_too=False, samples=9)))
