import logging
import os
from contextlib import nullcontext

os.environ.update(
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_EC2_METADATA_DISABLED="true",
    POWERTOOLS_LOG_LEVEL="WARNING",
    ORT_DISABLE_TELEMETRY="1",
    OMP_NUM_THREADS="1",
    OPENBLAS_NUM_THREADS="1",
)

import pytest

from tests.support.memory_table import MemoryDynamoDB
from tests.support.servers import Receiver, Server, ShopBackend
from tests.support.shop import BOTS, DEMO, Shop, empty, skipping_empty_queues
from xiaoer.tooling.local.stack import LocalStack

pytest_plugins = ["tests.support.encoder"]
pytest.register_assert_rewrite("tests.support.teaware")


def pytest_addoption(parser):
    parser.addoption("--moto", action="store_true", help="keep every test's table on moto, and none in memory")


def pytest_configure(config):
    config.addinivalue_line("markers", "exhaustive: minutes long, so run only by `-m exhaustive`, as CI does")
    config.option.markexpr = config.option.markexpr or "not exhaustive"


@pytest.fixture(scope="session")
def running_stack():
    with LocalStack() as stack, skipping_empty_queues():
        yield stack


@pytest.fixture
def on_moto():
    """Ask for this to put the stack's table on moto: to test DynamoDB's own ways, or to share it with a process."""


@pytest.fixture
def stack(running_stack, request):
    """The local stack, empty, with its table in memory. Its queues wait for `stack.pollers.drain()` or `.start()`."""
    (declared,) = running_stack.template.resources("AWS::DynamoDB::Table").values()
    wants_moto = "on_moto" in request.fixturenames or request.config.option.moto
    with nullcontext() if wants_moto else MemoryDynamoDB(declared).in_place():
        yield running_stack
        empty(running_stack)


@pytest.fixture
def serve():
    """Starts a loopback server for a function from Request to Response."""
    servers = []

    def start(respond):
        servers.append(Server(respond))
        return servers[-1]

    yield start
    for server in servers:
        server.close()


@pytest.fixture
def log_records():
    records, handler = [], logging.Handler()
    handler.emit = records.append
    levels = {logger: logger.level for logger in map(logging.getLogger, ("xiaoer", "xiaoer-replies"))}
    for logger in levels:
        logger.addHandler(handler)
        logger.setLevel(logging.INFO)
    yield records
    for logger, level in levels.items():
        logger.removeHandler(handler)
        logger.setLevel(level)


@pytest.fixture
def backend(serve):
    return ShopBackend(serve)


@pytest.fixture
def crm(serve):
    return Receiver(serve)


@pytest.fixture
def demo(stack, crm, needs_encoder):
    return Shop(stack).deploy(DEMO, **crm.settings)


@pytest.fixture
def store(stack, backend, crm):
    """tests/bots/store: a bot on an HTTP backend, with a two-way webhook channel."""
    return Shop(stack).deploy(BOTS / "store", SHOP_URL=backend.url, SHOP_TOKEN="shop-token", **crm.settings)
