"""Runs xiaoer's commands: in this process where that will do, and as real ones where signals and pipes matter."""

import io
import os
import queue
import re
import subprocess
import sys
import threading
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

import httpx
import pytest

from xiaoer.cli.main import main

PATIENCE = 180


@dataclass
class Ran:
    code: int
    output: str


def xiaoer(*arguments, cwd):
    """The command line, in this process."""
    shown = io.StringIO()
    with (
        chdir(cwd),
        patch.object(sys, "argv", ["xiaoer", *map(str, arguments)]),
        redirect_stdout(shown),
        redirect_stderr(shown),
        pytest.raises(SystemExit) as stop,
    ):
        main()
    code = stop.value.code
    return Ran(1, shown.getvalue() + code) if isinstance(code, str) else Ran(code or 0, shown.getvalue())


def own_environment(**settings):
    """Without what a local stack in this process has set."""
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith("XIAOER_") or name == "XIAOER_CACHE"
    }
    return {**kept, "PYTHONUTF8": "1", **settings}


def run_process(*arguments, cwd, typed="", **settings):
    command = [sys.executable, "-m", "xiaoer.cli", *map(str, arguments)]
    options = {"cwd": cwd, "env": own_environment(**settings), "timeout": PATIENCE}
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=False, **options)


class Dev:
    """`xiaoer dev`, until the end of a `with`."""

    def __init__(self, *arguments, cwd, **settings):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "xiaoer.cli", "dev", *map(str, arguments)],
            cwd=cwd,
            env=own_environment(**settings),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.output = ""
        self._lines = queue.Queue()
        threading.Thread(target=lambda: [*map(self._lines.put, self.process.stdout), self._lines.put(None)]).start()

    def __enter__(self):
        try:
            self.url = self.wait_for(r"Chat: +(http://\S+)/")[1]
            self.key = self.wait_for(r"API key: (\S+)")[1]
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def wait_for(self, pattern):
        while (line := self._lines.get(timeout=PATIENCE)) is not None:
            self.output += line
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"it ended without printing {pattern}:\n{self.output}")

    def request(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.key}"}
        return httpx.request(method, self.url + path, json=body, headers=headers, timeout=PATIENCE, trust_env=False)

    def say(self, text, sender="u1"):
        response = self.request("POST", "/v1/messages", {"sender_id": sender, "text": text})
        return "\n".join(message["text"] for message in response.raise_for_status().json()["messages"])
