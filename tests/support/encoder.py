import pytest


@pytest.fixture(scope="session")
def needs_encoder():
    """Asked for by every test whose bot uses the default `understanding.encoder`."""
