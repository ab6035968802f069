import pytest

from tests.support.desk import Member
from tests.support.shop import changed_store


@pytest.fixture(scope="session")
def desk_bots(tmp_path_factory):
    """tests/bots/store with guests and mail: always staffed, and with office hours."""
    bots = {}
    for name, hours in {"always": "", "office": ", hours: {mon-fri: '09:00-18:00'}"}.items():
        scratch = tmp_path_factory.mktemp(name)
        changed_store(scratch, "bot.yaml", "web: {", "web: {guests: true, ")
        changed_store(scratch, "bot.yaml", "\nchannels:", "\nchannels:\n  mail: {type: email, from: help@shop.example}")
        bots[name] = changed_store(scratch, "bot.yaml", "return_after: 30m", f"return_after: 30m{hours}")
    return bots


@pytest.fixture
def shop(store, desk_bots):
    store.stack.catcher.caught.clear()
    return store.deploy(desk_bots["always"])


@pytest.fixture
def office(shop, desk_bots):
    return shop.deploy(desk_bots["office"])


@pytest.fixture
def ann(store):
    return Member(store, "Ann")


@pytest.fixture
def bo(store):
    return Member(store, "Bo")
