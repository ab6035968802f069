import signal
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
import uvicorn

from xiaoer.cli.arguments import Bot
from xiaoer.cli.compiler.build import compiled
from xiaoer.cli.local.server import LocalServer
from xiaoer.cli.local.stack import LocalStack
from xiaoer.cli.project import bot_folder, local_settings
from xiaoer.cli.table_files import load_table, save_table


def command(
    bot: Bot = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    data: Annotated[
        Path | None, typer.Option(dir_okay=False, help="A JSON Lines file to load the table from, and save it to.")
    ] = None,
) -> None:
    """Run the whole stack on this machine, with the chat page."""
    listener = _listen(port)
    if data and not data.parent.is_dir():
        sys.exit(f"{data.parent}: there is no such folder to save the table in.")
    build = compiled(bot_folder(bot))
    with LocalStack() as stack:
        stack.deploy(build, local_settings())
        if data and data.exists():
            load_table(stack.table, data)
        stack.pollers.start()
        threading.Thread(target=stack.workflows.create, daemon=True).start()
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        typer.echo(f"Chat:    {address}\nConsole: {address}console\nInbox:   {address}inbox\nAPI key: {stack.api_key}")
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        config = uvicorn.Config(LocalServer(stack), lifespan="off", log_level="warning", timeout_graceful_shutdown=5)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
        stack.pollers.stop()
        if data:
            typer.echo(f"Saved {save_table(stack.table, data)} items to {data}")


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        sys.exit(f"Port {port} cannot be used ({error.strerror}). Give another with --port.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
