"""Follows the guides as a reader does: saves each file, runs each command, and compares what it prints."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.cli import PATIENCE, own_environment, xiaoer
from tests.support.shop import DEMO, ROOT, write_bot

BLOCK = re.compile(r"(?:`(?P<file>[^`\n]+)`[:：]\n\n)?^```(?P<kind>\w+)\n(?P<text>.*?)^```", re.MULTILINE | re.DOTALL)
NEEDS_THE_NETWORK = ("pip install", "make dev", "make deploy")


class Reader:
    def __init__(self, folder, cleanup):
        self.folder, self.cleanup, self.functions, self.outputs_seen = folder, cleanup, "", 0
        self.environment = own_environment(
            PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", NO_PROXY="127.0.0.1"
        )

    def follow(self, page):
        with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
            ports = {"8000": one.getsockname()[1], "8001": other.getsockname()[1]}
        page = re.sub(r"\b800[01]\b", lambda port: str(ports[port[0]]), page)
        for block in BLOCK.finditer(page):
            if block["kind"] == "console":
                for command, output in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block["text"], re.MULTILINE):
                    self.expect(command, output)
            elif block["kind"] == "sh" and not any(command in block["text"] for command in NEEDS_THE_NETWORK):
                for command in block["text"].splitlines():
                    port = ports["8000"] if "xiaoer dev" in command else "backend.py" in command and ports["8001"]
                    self.start(command, port) if port else self.run(command)
            elif block["file"]:
                write_bot(self.folder, {block["file"]: block["text"]})

    def run(self, command):
        if command.startswith("cd "):
            self.folder /= command.removeprefix("cd ")
            return ""
        if "() {" in command:
            self.functions += f"{command}\n"
        options = {"cwd": self.folder, "env": self.environment, "timeout": PATIENCE, "encoding": "utf-8"}
        ran = subprocess.run(["bash", "-c", self.functions + command], capture_output=True, check=False, **options)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    def expect(self, command, output):
        printed = self.run(command)
        for line in output.splitlines():
            assert re.search(f"(?m)^{re.escape(line).replace('…', '.*')}$", printed), printed
            self.outputs_seen += 1

    def start(self, command, port):
        process = subprocess.Popen(["bash", "-c", command], cwd=self.folder, env=self.environment, process_group=0)
        self.cleanup.callback(process.wait)
        self.cleanup.callback(lambda: process.poll() is None and os.killpg(process.pid, signal.SIGKILL))
        deadline = time.monotonic() + PATIENCE
        while not is_listening(port):
            assert process.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.1)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.exhaustive
@pytest.mark.parametrize(("page", "outputs"), [("tutorial.md", 9), ("quickstart.zh.md", 3)])
def test_a_guide_works_as_written(tmp_path, needs_encoder, page, outputs):
    with ExitStack() as cleanup:
        reader = Reader(tmp_path, cleanup)
        reader.follow((ROOT / "docs" / page).read_text(encoding="utf-8"))
    assert reader.outputs_seen == outputs


def test_the_testing_pages_example_passes_on_the_demo(tmp_path, needs_encoder):
    page = (ROOT / "docs/testing.md").read_text(encoding="utf-8")
    (example,) = [block["text"] for block in BLOCK.finditer(page) if block["kind"] == "yaml"]
    write_bot(shutil.copytree(DEMO, tmp_path / "bot"), {"tests/lost_answer.yaml": example})
    ran = xiaoer("test", "bot", "--only", "lost_answer", cwd=tmp_path)
    assert (ran.code, ran.output[:9]) == (0, "1 passed.")
