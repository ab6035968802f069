"""A bot that has a name, a product table and an FAQ, and no example."""

import shutil

import pytest

from tests.support import catalogues
from tests.support.models import ScriptedModel, says, uses
from tests.support.servers import Response
from tests.support.shop import BOTS, Shop, write_bot
from xiaoer.base import exact_json

OUTDOORS = BOTS / "outdoors"
TENTS, SHELL = "do you sell tents", "how much is the stormline"


@pytest.fixture
def shop(stack):
    return Shop(stack).deploy(OUTDOORS)


def with_settings(tmp_path, settings):
    folder = shutil.copytree(OUTDOORS, tmp_path / "bot")
    return write_bot(folder, {"bot.yaml": (folder / "bot.yaml").read_text() + settings})


def ids(reply):
    return [card["object"]["id"] for card in reply.cards]


@pytest.mark.parametrize(
    ("turns", "found"),
    [
        (["a blue rain jacket under 150"], ["J1"]),
        (["do you have raincoats"], ["J1"]),
        (["waterproof jacket"], ["J1"]),
        ([TENTS], ["T1", "T3", "T2"]),
        (["有帳篷嗎"], ["T1", "T3", "T2"]),
        (["两百以内的帐篷"], ["T1"]),
        (["tents between 200 and 300"], ["T3"]),
        (["a two person tent under 2kg"], ["T1"]),
        (["lightest tent"], ["T3", "T1", "T2"]),
        (["I need a backpak"], ["B1"]),
        (["something under 50"], ["A1", "H1"]),
        ([TENTS, "under 250?"], ["T1"]),
        ([TENTS, "what about jackets"], ["J1", "J2"]),
        ([SHELL, "do you have tents"], ["T1", "T3", "T2"]),
    ],
)
def test_products_are_found(shop, turns, found):
    assert ids(shop.say(*turns)) == found


@pytest.mark.parametrize(
    "words",
    [
        "do you sell kayaks",
        "do you sell laptops",
        "do you have tennis boots",
        "a red jacket under 140",
        "any purple tents?",
    ],
)
def test_what_is_not_sold_gets_no_card(shop, words):
    reply = shop.say(words)
    assert ("we don't" in reply.text, reply.cards) == (True, [])


@pytest.mark.parametrize(
    ("turns", "said"),
    [
        (["is the stormline available in large"], "(Blue / L): sold out"),
        ([SHELL, "do you have it in red"], "(Red / XL): 2 in stock"),
        ([SHELL, "does it come in green?"], "doesn't come in green"),
        ([SHELL, "can I machine wash it?"], "Machine wash at 30 degrees."),
        ([SHELL, "is it cheaper than the down jacket"], "cheapest is Stormline Rain Jacket"),
        (["is the down jacket waterproof?"], "Waterproof: no"),
        (["what's the battery life of the headlamp"], "40 hours"),
        ([TENTS, "how heavy is the second one"], "900 g"),
        ([TENTS, "how heavy is the second one", "and the first?"], "1.9 kg"),
        ([TENTS, "the second one", "is it in stock"], "2 in stock"),
        ([TENTS, "how much is the green one"], "$199"),
        ([TENTS, "which is lightest"], "lightest is Solo Ultralight Tent"),
        ([TENTS, "how heavy is it", "the third one"], "4.2 kg"),
        (["ridge or basecamp, which is cheaper?"], "Basecamp 4: $349 (sold out)"),
        (["does the ridge tent come with a footprint?"], "sold separately"),
        ([SHELL, "what is your return policy?"], "within 30 days"),
        ([SHELL, "do you have gift cards"], "from $10"),
    ],
)
def test_a_question_is_answered_from_the_row(shop, turns, said):
    assert said in shop.say(*turns).text


def test_a_topic_that_nothing_serves_leaves_goods_to_the_catalogue(stack, tmp_path):
    folder = shutil.copytree(OUTDOORS, tmp_path / "bot")
    write_bot(folder, {"bot.yaml": "name: Hill\nunderstanding: {encoder: none, topics: shop}"})
    shop = Shop(stack).deploy(folder)
    assert ids(shop.say("can you recommend a tent")) == ["T1", "T3", "T2"]
    assert "5 in stock" in shop.say("the first one", "is this in stock").text


def test_a_products_faq_row_answers_for_no_other(shop):
    question = "Can I pitch it with trekking poles?"
    assert "120 cm" not in shop.say(question).text
    assert "Ridge 2 Tent, $199" in shop.click("product", "T1").text
    assert "120 cm" not in shop.say(question).text
    shop.click("product", "T3")
    assert "120 cm" in shop.say(question).text


def test_a_card_of_an_unknown_product_is_not_described(shop):
    assert "don't sell that" in shop.click("product", "nothing").text


@pytest.mark.parametrize(
    "words", ["my tent arrived broken", "where is my order", "我的帐篷什么时候发货", "thanks", "有发票吗"]
)
def test_other_talk_is_left_alone(shop, words):
    assert shop.say(SHELL, words).debug["intent"] != "catalog"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_skill_on_a_generated_catalogue(stack, tmp_path, language):
    stocked = list(catalogues.items(language, 400))
    catalogues.write(tmp_path / "catalog/p.csv", language, stocked)
    shop = Shop(stack).deploy(write_bot(tmp_path, {"bot.yaml": "name: Hill\nunderstanding: {encoder: none}"}))
    for number, question in enumerate(catalogues.questions(language, stocked, 6)):
        replies = [shop.say(turn, sender=f"u{number}") for turn in question.turns]
        assert question.is_right(*((reply.text, ids(reply)) for reply in replies)), (question, replies[-1].text)
    first = shop.say(catalogues.SHOPS[language]["list"].format(kind=stocked[0].kind))
    more = shop.press(*first.buttons.values())
    assert (len(ids(more)), set(ids(more)) & set(ids(first))) == (5, set())


def test_live_prices_replace_the_files_and_their_absence_is_admitted(stack, tmp_path, serve):
    answers = [Response(200, [{"id": "T1", "price": 260}, {"id": "T3", "price": 180, "stock": 9}]), Response(500)]
    api = serve(lambda request: answers.pop(0))
    settings = (
        f"catalog: {{live: now}}\nbackends: {{b: {{url: '{api.url}'}}}}\nactions: {{now: {{backend: b, get: /now}}}}"
    )
    shop = Shop(stack).deploy(with_settings(tmp_path, settings))
    reply = shop.say("cheapest tent")
    assert (ids(reply), "$180" in reply.text) == (["T3", "T1", "T2"], True)
    assert api.requests[0].path == "/now?product_ids=T1&product_ids=T3&product_ids=T2"
    assert "$199.\nI couldn't check" in shop.say("how much is the ridge tent").text


def test_an_agent_can_search_it(stack, tmp_path, serve):
    model = ScriptedModel(serve)
    settings = f"models: {{m: {{endpoint: '{model.url}', name: m}}}}\nagents: {{default: {{model: m}}}}"
    shop = Shop(stack).deploy(with_settings(tmp_path, settings))
    model.will(uses("search_catalog", query="tent under 200"), says("The Ridge."))
    assert shop.say("what should I sleep in?", agent="default").text == "The Ridge."
    (tent,) = exact_json.loads(model.tool_results[0])["products"]
    assert (tent["id"], tent["variants"][0]["price"], "sold separately" in tent["about"]) == ("T1", 199, True)
