"""Runs what `sam build` made, as Lambda would: with its Python, and nothing on the path but the layers."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

from tests.support.shop import ROOT
from xiaoer.tooling.packaging.bytecode import lambda_python

BUILD = ROOT / ".aws-sam/build"
LIBRARIES = BUILD / "EngineLayer/python"
BOT = BUILD / "BotLayer/bot"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.1)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, port=None, **options):
    """Starts it in a process group of its own, and ends that group."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            until(lambda: not port or process.poll() is not None or is_listening(port))
            assert process.poll() is None, f"{command[0]} exited with {process.returncode}"
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(20)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, 9)


@contextmanager
def dev_server(xiaoer, folder, **variables):
    """Gives the address and the API key that `xiaoer dev` prints."""
    environment = {**os.environ, "PYTHONUNBUFFERED": "1", **variables}
    with running(
        [*xiaoer, "dev", "--port", "0"], cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
    ) as dev:
        printed = ""
        while not (key := re.search(r"API key: (\S+)\n", printed)):
            line = dev.stdout.readline()
            assert line, f"xiaoer dev ended after printing: {printed}"
            printed += line
        yield re.search(r"http://127\.0\.0\.1:\d+", printed)[0], key[1]


def lambda_environment(variables, bot=BOT):
    """`variables` must name a loopback endpoint: without one, boto3 would call AWS itself."""
    endpoint = variables["AWS_ENDPOINT_URL"].replace("host.docker.internal", "127.0.0.1")
    assert endpoint.startswith("http://127.0.0.1:")
    return {
        **variables,
        "AWS_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_REGION": "us-east-1",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "XIAOER_BOT": str(bot),
        "PATH": "/usr/bin:/bin",
        "LANG": "C.UTF-8",
        "PYTHONPATH": str(LIBRARIES),
        "PYTHONDONTWRITEBYTECODE": "1",  # Lambda's files are read-only
    }


def bare_python():
    return [lambda_python(), "-S"]  # without site-packages


def sam_environment(folder):
    """SAM sends telemetry, and asks PyPI about updates unless it did so this week."""
    (folder / "metadata.json").write_text(json.dumps({"lastVersionCheck": time.time()}))
    return {**os.environ, "SAM_CLI_TELEMETRY": "0", "__SAM_CLI_APP_DIR": str(folder)}


THIS_XIAOER = [sys.executable, "-m", "xiaoer.cli"]
