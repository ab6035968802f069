"""
Plays the project's hard conversations and replies to a confirmation, with the model named or with none.

The model is reached by LLM_PROVIDER, LLM_URL and LLM_KEY, as the demo's is.
"""

import os
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from tests.support import teaware
from tests.support.servers import Server
from tests.support.shop import BOTS, empty
from xiaoer.tooling.local.stack import LocalStack

WITH_A_MODEL = """
models:
  main: {provider: "${LLM_PROVIDER:-openai}", endpoint: "${LLM_URL:-}", name: "${LLM_MODEL}", api_key: "${LLM_KEY:-}"}
understanding: {model: main}
"""


def measure(name, stack, folder, **settings):
    games = [("conversations", teaware.play_conversation, case) for case in teaware.CONVERSATIONS]
    games += [(f"replies, {reply['label']}", teaware.play_reply, reply) for reply in teaware.REPLIES]
    played, right = Counter(), Counter()
    print(name)
    for kind, play, case in games:
        with ExitStack() as servers:
            shop = teaware.opened(stack, partial(served, servers), folder, **settings)
            played[kind] += 1
            try:
                play(shop, case)
                right[kind] += 1
            except AssertionError:
                print(f"  missed: {case.get('text') or case['turns']}")
        empty(stack)
    for kind, count in played.items():
        print(f"  {kind}: {right[kind]} of {count} right")


def served(servers, respond):
    return servers.enter_context(closing(Server(respond)))


def main(model=None):
    with LocalStack() as stack, tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(BOTS / "teaware", Path(scratch, "bot"))
        with (folder / "bot.yaml").open("a") as config:
            config.write(WITH_A_MODEL)
        settings = {name: value for name, value in os.environ.items() if name.startswith("LLM_")}
        measure(model or "No model", stack, folder, **settings | {"LLM_MODEL": model or ""})


if __name__ == "__main__":
    main(*sys.argv[1:])
