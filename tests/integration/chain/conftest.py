from functools import partial
from importlib import import_module

import pytest

from tests.support.asgi import Warehouse, serving
from tests.support.models import Gate, ScriptedModel, deploy_assistant


@pytest.fixture(scope="session", autouse=True)
def _warm(running_stack):
    """On a busy machine, loading these would use up the first turn's time."""
    running_stack.workflows.create()
    for module in ("xiaoer.llm.providers.openai", "openai.resources.chat", "xiaoer.chain.tools.mcp_client"):
        import_module(module)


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
