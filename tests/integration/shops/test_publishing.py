"""`xiaoer publish`, against the local stack's table and bucket."""

import shutil

import pytest
from botocore.exceptions import ClientError

from tests.support.aws_calls import intercepted, recorded
from tests.support.shop import BOTS, Shop, write_bot
from xiaoer import bootstrap
from xiaoer.aws.published import PREFIX, Published, Version
from xiaoer.base.mistakes import Mistakes
from xiaoer.cli.commands import build, publish
from xiaoer.tooling import publishing
from xiaoer.tooling.deployed import DeployedStack

PRICE, POLICY = "how much is the ridge tent", "What is your return policy?"


@pytest.fixture
def bot(tmp_path):
    return shutil.copytree(BOTS / "outdoors", tmp_path / "bot")


@pytest.fixture
def shop(stack, monkeypatch):
    shop = Shop(stack).deploy(BOTS / "outdoors")
    outputs = {"TableName": stack.table.name, "BucketName": bootstrap.files().bucket}
    monkeypatch.setattr(DeployedStack, "output", lambda self, key: outputs[key])
    yield shop
    for key in bootstrap.files().keys(PREFIX):
        bootstrap.files().delete(key)


def change(bot, file, old, new):
    write_bot(bot, {file: (bot / file).read_text().replace(old, new)})


def failing(name):
    def around(operation, parameters, proceed):
        if operation == name:
            raise ClientError({"Error": {"Code": "AccessDenied", "Message": "no"}}, operation)
        return proceed()

    return intercepted(around)


def test_a_new_price_and_a_new_answer_are_live_within_a_minute_and_can_be_undone(shop, bot):
    assert "$199" in shop.say(PRICE).text
    change(bot, "catalog/products.csv", "$199", "$189")
    change(bot, "knowledge/faq.csv", "30 days", "60 days")
    publish.command(bot)
    assert "$199" in shop.say(PRICE).text
    shop.wait(60)
    assert ("$189" in shop.say(PRICE).text, "60 days" in shop.say(POLICY).text) == (True, True)
    publish.command(bot, undo=True)
    shop.wait(60)
    assert "$199" in shop.say(PRICE).text


def test_only_what_changed_is_sent_and_old_versions_are_cleared(shop, bot, capsys):
    publish.command(bot)
    for old, new in [("$199", "$189"), ("$189", "$179")]:
        change(bot, "catalog/products.csv", old, new)
        publish.command(bot)
    publish.command(bot)
    said = [line.partition(".")[0] for line in capsys.readouterr().out.splitlines()]
    assert said == ["Published the catalogue and the index", *["Published the catalogue"] * 2, "Nothing has changed"]
    assert len(bootstrap.files().keys(PREFIX)) == 3


def test_a_publish_that_fails_leaves_the_live_version(shop, bot):
    change(bot, "catalog/products.csv", "$199", "$189")
    publish.command(bot)
    change(bot, "catalog/products.csv", "$189", "ask us")
    with pytest.raises(Mistakes, match="not a price"):
        publish.command(bot)
    change(bot, "catalog/products.csv", "ask us", "$179")
    with failing("PutObject"), pytest.raises(Mistakes):
        publish.command(bot)
    assert "$189" in shop.say(PRICE).text


def test_a_function_that_cannot_fetch_a_version_keeps_the_one_that_it_has(shop, bot):
    for old, new in [("$199", "$189"), ("$189", "$179")]:
        shop.wait(60)
        shop.say(PRICE)
        change(bot, "catalog/products.csv", old, new)
        publish.command(bot)
    shop.wait(60)
    with failing("GetObject"):
        assert "$189" in shop.say(PRICE).text
    shop.wait(60)
    assert "$179" in shop.say(PRICE).text


def test_what_was_built_for_another_encoder_is_not_used(shop):
    Published(bootstrap.table(), bootstrap.files()).switch_to(Version(parts={}, encoder="another"))
    assert "$199" in shop.say(PRICE).text


def test_a_bot_that_has_published_nothing_never_calls_the_bucket(shop, bot):
    publish.command(bot, if_needed=True)
    with recorded() as calls:
        assert "$199" in shop.say(PRICE).text
    assert "GetObject" not in str(calls)
    assert bootstrap.files().keys(PREFIX) == []


def test_files_too_large_for_the_layer_come_from_the_bucket(shop, bot, tmp_path, monkeypatch):
    monkeypatch.setattr(publishing, "ROOM_MB", 0)
    build.command(tmp_path / "layer", bot)
    assert not {"catalogue", "index"} & {path.name for path in (tmp_path / "layer").iterdir()}
    shop.stack.deploy(tmp_path / "layer", {})
    publish.command(bot, if_needed=True)
    assert ("$199" in shop.say(PRICE).text, "30 days" in shop.say(POLICY).text) == (True, True)
