"""How well stages overlap on the local workflow, and how soon a model's first token reaches the client."""

import os
import tempfile
import time
from pathlib import Path
from statistics import median

os.environ.update(AWS_ACCESS_KEY_ID="testing", AWS_SECRET_ACCESS_KEY="testing", POWERTOOLS_LOG_LEVEL="WARNING")

from tests.support.asgi import listening, serving
from tests.support.models import ScriptedModel, chunk, says
from tests.support.servers import Server
from tests.support.shop import Shop, write_bot
from xiaoer.tooling.local.server import LocalServer
from xiaoer.tooling.local.stack import LocalStack

ROUNDS, STREAMS = 7, 40
WORDS = [f"brand{number}x" for number in range(500)] + [f"某{chr(0x4E00 + number)}牌" for number in range(500)]
BOT = f"""
name: Benchmark
rate_limit: 5000
understanding: {{encoder: none}}
models: {{main: {{endpoint: "${{LLM_URL}}", name: scripted}}}}
agents: {{streaming: {{model: main}}}}
content_filter: {{words: [{", ".join(WORDS)}]}}
"""
EXTENSIONS = """
import time
from xiaoer import Handler

class Sleeps(Handler):
    parallel = True
    def applies(self, request):
        return self.order - 50 <= len(request.question) and request.agent_id == "default"
    def handle(self, context):
        time.sleep(1)
""" + "".join(f"class Sleeps{order}(Sleeps): order = {order}\n" for order in range(51, 56))


def fan_out(shop):
    """The length of the question says how many sleeping stages apply."""
    seconds = {1: [], 5: []}
    for round_number in range(ROUNDS + 1):
        for stages, taken in seconds.items():
            started = time.perf_counter()
            result = shop.say("x" * stages, agent="default", sender=f"u{stages}-{round_number}")
            taken.append(time.perf_counter() - started)
            assert sum(stage["ms"] >= 990 for stage in result.debug["stages"] if "Sleeps" in stage["stage"]) == stages
    one, five = (median(taken[1:]) for taken in seconds.values())
    print(f"A whole request with one 1 s stage: {one:.2f} s; with five: {five:.2f} s; ratio {five / one:.2f}")


def first_token(stack, model):
    written, delays = [], []

    def think():
        time.sleep(0.2)

    model.will(says(chunk(role="assistant"), think, lambda: written.append(time.perf_counter()), "Hello", think, "!"))
    with serving(LocalServer(stack)) as url:
        for number in range(STREAMS):
            with listening(url, stack.api_key, sender_id=f"s{number}", text="Hi", agent="streaming") as events:
                assert next(events) == ("text", {"text": "Hello"})
                delays.append((time.perf_counter() - written[-1]) * 1000)
                list(events)
    print(
        f"From the model's first token to the client's first text, {len(WORDS)} words filtered, {STREAMS} streams: "
        f"median {median(delays):.1f} ms, slowest {max(delays):.1f} ms, the process's first {delays[0]:.1f} ms"
    )


def main():
    model = ScriptedModel(Server)
    with tempfile.TemporaryDirectory() as folder, LocalStack() as stack:
        bot = write_bot(Path(folder), {"bot.yaml": BOT, "extensions.py": EXTENSIONS})
        shop = Shop(stack).deploy(bot, LLM_URL=model.url)
        stack.workflows.create()
        fan_out(shop)
        first_token(stack, model)


if __name__ == "__main__":
    main()
