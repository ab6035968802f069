"""Run in a project: calls each of its functions on its own sample events, and prints the answers as JSON."""

import json
import sys
from pathlib import Path

from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.local.samples import sample_settings, signed_now
from xiaoer.tooling.local.stack import LocalStack

FUNCTIONS = {"deliver-chat": "DeliverChatFunction", "deliver-email": "DeliverEmailFunction"}


def answers(stack):
    events = {path.stem: json.loads(path.read_bytes()) for path in sorted(Path("events").iterdir())}
    for name, event in events.items():
        function = stack.functions.named(FUNCTIONS.get(name, name.partition("-")[0]))
        yield name, stack.functions.invoke(function, signed_now(event))
    elsewhere = {**events["webhook"], "pathParameters": {"channel": "nowhere"}}
    empty = signed_now({**events["webhook"], "body": "{}"})
    for name, event in {"unsigned": events["webhook"], "no channel": elsewhere, "empty": empty}.items():
        yield name, stack.functions.invoke("WebhookFunction", event)


if __name__ == "__main__":
    with LocalStack() as local:
        assert local.template.project == Path.cwd()
        local.deploy(compiled(Path(sys.argv[1])), sample_settings({}))
        Path(sys.argv[2]).write_text(json.dumps(dict(answers(local))))
