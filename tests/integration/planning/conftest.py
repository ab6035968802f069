import pytest

from tests.support.teaware import opened


@pytest.fixture
def teaware(stack, serve, needs_encoder):
    return opened(stack, serve)
