import os
import subprocess
import sys

import pytest

from xiaoer.nlp.encoder import Encoder
from xiaoer.tooling.compiler.encoders.choice import default_encoder

_NO_HUB = 69
_FETCH = f"""
from xiaoer.tooling.compiler.encoders.choice import DownloadFailed, default_encoders
try:
    default_encoders(["en", "zh"])
except DownloadFailed as error:
    print(error)
    raise SystemExit({_NO_HUB})
"""


@pytest.fixture(scope="session")
def needs_encoder():
    """Asked for by every test whose bot uses the default `understanding.encoder`."""
    # In a process of its own, since this one may only reach loopback.
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    fetch = subprocess.run([sys.executable, "-c", _FETCH], env=environment, capture_output=True, text=True)
    if fetch.returncode == _NO_HUB and os.environ.get("CI", "").lower() not in ("true", "1"):
        pytest.skip(fetch.stdout.strip())
    if fetch.returncode:
        pytest.fail(fetch.stdout + fetch.stderr, pytrace=False)


@pytest.fixture(scope="session")
def encoder(needs_encoder):
    return Encoder(default_encoder(["en", "zh"]))
