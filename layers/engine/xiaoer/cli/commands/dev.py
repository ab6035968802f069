import os
import signal
import socket
import sys
import threading
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer
import uvicorn

from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.local.aws_endpoint import serving_aws
from xiaoer.tooling.local.reloading import reloading
from xiaoer.tooling.local.saving import saving
from xiaoer.tooling.local.server import LocalServer
from xiaoer.tooling.local.stack import LocalStack
from xiaoer.tooling.project import bot_folder, local_settings
from xiaoer.tooling.table_files import load_table, save_table
from xiaoer.tooling.terminal.arguments import Bot
from xiaoer.tooling.terminal.plain_logs import log_in_words

_PAGES = {"Chat": "", "Console": "console", "Inbox": "inbox", "Reports": "reports", "Caught": "_dev/caught"}


def command(
    bot: Bot = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    data: Annotated[
        Path | None, typer.Option(dir_okay=False, help="A JSON Lines file to load the table from, and save it to.")
    ] = None,
) -> None:
    """Run the whole stack on this machine, with the chat page. The bot reloads when its files change."""
    listener = _listen(port)
    if data and not data.parent.is_dir():
        sys.exit(f"{data.parent}: there is no such folder to save the table in.")
    folder = bot_folder(bot)
    build = compiled(folder)
    if sys.stderr.isatty():  # a log file is left as the deployed stack's is
        log_in_words()
    with LocalStack() as stack, serving_aws(stack):
        stack.deploy(build, local_settings())
        if data and data.exists():
            load_table(stack.table, data)
        stack.pollers.start()
        threading.Thread(target=stack.workflows.create, daemon=True).start()
        with reloading(stack, folder, build), saving(stack.table, data) if data else nullcontext():
            _serve(stack, listener)
        stack.pollers.stop()
        if data:
            typer.echo(f"Saved {save_table(stack.table, data)} items to {data}")


def _serve(stack: LocalStack, listener: socket.socket) -> None:
    """Until it is told to stop. A second signal must not cut short the saving that follows."""
    config = uvicorn.Config(LocalServer(stack), lifespan="off", log_level="warning", timeout_graceful_shutdown=5)
    server = uvicorn.Server(config)
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: setattr(server, "should_exit", True))
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    for name, path in _PAGES.items():
        typer.echo(f"{name + ':':9}{address}{path}")
    typer.echo(f"API key: {stack.api_key}")
    server.run([listener])


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        sys.exit(f"Port {port} cannot be used ({os.strerror(error.errno or 0)}). Give another with --port.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
