from functools import partial

import pytest

from tests.support.asgi import Warehouse, serving
from tests.support.models import Gate, ScriptedModel, deploy_assistant


@pytest.fixture
def model(serve):
    return ScriptedModel(serve)


@pytest.fixture
def gate():
    yield (gate := Gate())
    gate.open()


@pytest.fixture
def deploy(stack, model, backend, crm):
    return partial(deploy_assistant, stack, model.url, backend, crm)


@pytest.fixture
def shop(deploy):
    """tests/bots/assistant, with its model on, and its MCP server and search off."""
    return deploy()


@pytest.fixture
def warehouse():
    warehouse = Warehouse()
    with serving(warehouse.app, lifespan="on") as url:
        warehouse.url = f"{url}/mcp"
        yield warehouse
