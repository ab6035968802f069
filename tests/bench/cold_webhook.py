"""From a cold process: how long `webhook` takes to answer a handshake, beside `api` and its first message."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import yaml

from tests.support.platforms import Feishu, Slack, WhatsApp
from tests.support.platforms.feishu import TOKEN
from tests.support.samples import sample
from tests.support.shop import BOTS, DEMO, ROOT
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.local.aws_endpoint import AwsEndpoint, env_vars
from xiaoer.tooling.local.stack import LocalStack

ROUNDS, TARGET = 9, 0.5
INVOKE = """
import json, sys, time, types
import app
context = types.SimpleNamespace(get_remaining_time_in_millis=lambda: 29_000, aws_request_id="1", function_name="f")
result = app.handler(json.loads(sys.argv[1]), context)
print("answered", json.dumps([time.process_time(), result]), flush=True)
"""


class EventMaker:
    """In a shop's place, it turns a platform's callback into its API Gateway event."""

    def request(self, method, path, body=b"", key=None, headers=None, query=None):
        route = {"httpMethod": method, "pathParameters": {"channel": path.rpartition("/")[2]}}
        return {**route, "headers": headers, "queryStringParameters": query, "body": body.decode()}


def cases(slack, feishu, api_key, sender):
    maker, api = EventMaker(), sample("api")
    api["headers"]["Authorization"], api["multiValueHeaders"] = f"Bearer {api_key}", {}
    api["body"] = json.dumps({"sender_id": sender, "text": "Where is order A1001?"})
    handshake = {"type": "url_verification", "challenge": "A1001", "token": TOKEN}
    query = {"hub.mode": "subscribe", "hub.verify_token": "verify-me", "hub.challenge": "A1001"}
    return {
        "api, first message": ("api", api),
        "webhook, Slack": ("webhook", slack.call_back(maker, handshake)),
        "webhook, Feishu": ("webhook", feishu.call_back(maker, handshake)),
        "webhook, WhatsApp": ("webhook", maker.request("GET", "/whatsapp", query=query)),
    }


def cold(function, event, environment):
    """Seconds on the wall and of CPU, from before the interpreter starts until the answer."""
    started, command = time.perf_counter(), [sys.executable, "-c", INVOKE, json.dumps(event)]
    with subprocess.Popen(command, cwd=ROOT / "functions" / function, env=environment, stdout=subprocess.PIPE) as child:
        line = next(line for line in child.stdout if line.startswith(b"answered"))
        wall = time.perf_counter() - started
        child.stdout.read()
    cpu, result = json.loads(line.removeprefix(b"answered"))
    assert result["statusCode"] == 200 and "A1001" in result["body"], result
    return wall, cpu


def demo_with(platforms, scratch):
    folder = shutil.copytree(DEMO, scratch / "bot")
    config, ours = (yaml.safe_load((bot / "bot.yaml").read_bytes()) for bot in (DEMO, BOTS / "channels"))
    config["channels"] |= {platform.name: ours["channels"][platform.name] for platform in platforms}
    (folder / "bot.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")
    return compiled(folder)


def measure():
    unused = SimpleNamespace(url="http://127.0.0.1:9")  # a handshake calls no platform
    slack, feishu, _ = platforms = [kind(lambda _: unused) for kind in (Slack, Feishu, WhatsApp)]
    with tempfile.TemporaryDirectory() as scratch:
        build = demo_with(platforms, Path(scratch))
    times = {}
    with LocalStack() as stack, AwsEndpoint() as endpoint:
        threading.Thread(target=endpoint.serve_forever, daemon=True).start()
        settings = {name: value for platform in platforms for name, value in platform.settings.items()}
        stack.deploy(build, {**settings, "XIAOER_API_KEY": "sample-key"})
        environment = {**os.environ, **env_vars(stack, endpoint.url()), "POWERTOOLS_LOG_LEVEL": "WARNING"}
        for name in ("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", "PYTHONDONTWRITEBYTECODE"):
            environment.pop(name, None)
        for number in range(ROUNDS + 1):
            for name, (function, event) in cases(slack, feishu, stack.api_key, f"u{number}").items():
                times.setdefault(name, []).append(cold(function, event, environment))
        endpoint.shutdown()
    # The first round writes the bytecode that a built layer ships with.
    return {name: [statistics.median(kind) for kind in zip(*runs[1:], strict=True)] for name, runs in times.items()}


def main():
    medians = measure()
    api_wall, api_cpu = medians["api, first message"]
    print(f"Median of {ROUNDS} interleaved cold starts\n{'':20}{'wall ms':>9}{'ratio':>7}{'CPU ms':>9}{'ratio':>7}")
    for name, (wall, cpu) in medians.items():
        print(f"{name:20}{wall * 1000:9.0f}{wall / api_wall:7.2f}{cpu * 1000:9.0f}{cpu / api_cpu:7.2f}")
    worst = max(wall for name, (wall, _) in medians.items() if name.startswith("webhook")) / api_wall
    print(f"The slowest handshake takes {worst:.2f} of the first message's time; the target is at most {TARGET}.")


if __name__ == "__main__":
    main()
