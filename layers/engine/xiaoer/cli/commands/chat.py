import json
import sys
from typing import Annotated

import typer

from xiaoer.base import clock
from xiaoer.dialogue.messages import BotMessage
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.local.stack import LocalStack
from xiaoer.tooling.project import bot_folder, local_settings
from xiaoer.tooling.terminal.arguments import Bot
from xiaoer.tooling.terminal.plain_logs import log_in_words
from xiaoer.tooling.terminal.transcripts import lines_of
from xiaoer.tooling.terminal.typed_lines import typed_lines


def command(bot: Bot = None, sender: Annotated[str, typer.Option(help="The customer's id.")] = "you") -> None:
    """Chat in the terminal. Piped, it takes one message a line."""
    build = compiled(bot_folder(bot))
    log_in_words()
    with LocalStack() as stack:
        stack.deploy(build, local_settings())
        stack.pollers.start()
        for text in typed_lines():
            if not sys.stdin.isatty():
                clock.advance(1)  # a file is read faster than any customer types, and would meet the rate limit
            body = json.dumps({"sender_id": sender, "text": text}).encode()
            response = stack.gateway.request("POST", "/v1/messages", {"authorization": f"Bearer {stack.api_key}"}, body)
            result = json.loads(response.body)
            if response.status == 200:
                typer.echo("\n".join(lines_of(map(BotMessage.model_validate, result["messages"]))))
            else:
                typer.echo(result["detail"], err=True)
