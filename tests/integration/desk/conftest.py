import pytest

from tests.support.desk import Member
from tests.support.photos import PHOTO_FLOW
from tests.support.shop import changed_store, write_bot


@pytest.fixture(scope="session")
def desk_bots(tmp_path_factory):
    """tests/bots/store with guests, mail and a flow for photos: always staffed, and with office hours."""
    bots = {}
    for name, hours in {"always": "", "office": ", hours: {mon-fri: '09:00-18:00'}"}.items():
        scratch = tmp_path_factory.mktemp(name)
        changed_store(scratch, "bot.yaml", "web: {", "web: {guests: true, ")
        changed_store(scratch, "bot.yaml", "\nchannels:", "\nchannels:\n  mail: {type: email, from: help@shop.example}")
        bots[name] = changed_store(scratch, "bot.yaml", "return_after: 30m", f"return_after: 30m{hours}")
        write_bot(bots[name], {"flows/damage.yaml": PHOTO_FLOW})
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
