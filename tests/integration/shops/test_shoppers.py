"""Shoppers' own words, to a bot with an English product table, an FAQ sheet and the built-in topics."""

import pytest

from tests.support.shop import BOTS, Shop

BEDS = "show me beds"


@pytest.fixture
def shop(stack):
    return Shop(stack).deploy(BOTS / "pets")


def ids(reply):
    return {card["object"]["id"] for card in reply.cards}


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("cat toys", "wand laser"),
        ("do you have any toys for dogs?", "bone rope"),
        ("anything with memory foam?", "ortho"),
        ("do you have dog leads", "leash"),
        ("a harness for flying", "harness"),
        ("有猫玩具吗", "wand laser"),
        ("有没有狗粮", "rice salmon lamb"),
        ("20美元以下的狗零食", "liver jerky"),
        ("有牵引绳吗", "leash"),
    ],
)
def test_tags_descriptions_and_translations_find_products(shop, words, found):
    assert ids(shop.say(words)) == set(found.split())


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("something for a dog that chews", "bone"),
        ("my dog pulls on the leash, any suggestions?", "harness"),
        ("what's good for itching?", "shampoo"),
        ("which food is best for a sensitive stomach?", "salmon"),
        ("my dog has arthritis, which bed should I get?", "ortho"),
        ("狗狗爱咬东西，有什么推荐", "bone"),
    ],
)
def test_a_need_finds_the_products_that_speak_of_it(shop, words, found):
    reply = shop.say(words)
    assert ids(reply) == {found}
    assert "may suit" in reply.text or "可能适合" in reply.text


@pytest.mark.parametrize(
    ("turns", "found"),
    [
        (["a bed, not the grey one"], "ortho donut"),
        ([BEDS, "not the pink one"], "ortho cave"),
        (["dog food without chicken"], "salmon"),
        (["grain free dog food"], "salmon"),
        (["my dog is allergic to chicken, what food do you have?"], "salmon"),
        (["do you have dog toys, but not the ToughBone"], "rope"),
        (["do you have toys with no rubber or cotton"], "wand laser"),
        (["do you have a no-pull dog harness"], "harness"),
        (["不含鸡肉的狗粮"], "salmon"),
        (["my dog is allergic to beef, chicken and rice. what food do you have?"], "salmon"),
        (["dog food without corn, beef, or chicken"], "salmon"),
        (["dog food for a chicken and rice allergy"], "salmon"),
        (["狗狗对鸡肉、牛肉和大米过敏，有什么狗粮"], "salmon"),
        (["no chicken, dog treats please"], "liver"),
        (["my dog can't have chicken but loves beef, what treats do you have?"], "liver"),
        (["do you have chicken treats for a sick dog?"], "jerky"),
    ],
)
def test_what_is_refused_is_left_out(shop, turns, found):
    assert ids(shop.say(*turns)) == set(found.split())


@pytest.mark.parametrize(
    "words",
    [
        "狗狗对鸡肉和牛肉过敏，有什么零食",
        "do you have treats for a beef, lamb and chicken allergy",
        "my dog is allergic to sweet potato, beef, chicken. what treats do you have?",
        "chicken and beef make my dog sick, what treats do you have?",
    ],
)
def test_a_refusal_holds_for_the_whole_list(shop, words):
    assert not ids(shop.say(words)) & {"liver", "jerky"}


@pytest.mark.parametrize(
    "words",
    [
        "my dog can't have chicken, what do you recommend?",
        "chicken makes my dog sick, any suggestions?",
        "my dog threw up after eating chicken, what do you recommend?",
        "my dog loves chicken but it gives him a rash, any suggestions?",
        "the vet said to keep him off chicken, any suggestions?",
        "my dog hates chicken, any ideas?",
        "狗狗吃不了鸡肉，有什么推荐",
        "狗狗一吃鸡肉就拉肚子，有什么推荐",
        "狗狗鸡肉过敏，有什么推荐",
    ],
)
def test_what_is_spoken_against_is_not_recommended(shop, words):
    assert not ids(shop.say(words)) & {"rice", "lamb", "jerky"}


def test_a_liking_holds_for_the_whole_list(shop):
    assert "left out" not in shop.say("my dog can't sleep, he loves chicken and beef, what treats do you have?").text


def test_silence_is_not_taken_for_a_promise(shop):
    reply = shop.say("treats without chicken")
    assert (ids(reply), "check the label" in reply.text) == ({"liver"}, True)
    assert "check the label" not in shop.say("dog food without chicken").text


@pytest.mark.parametrize(
    "words",
    [
        "do you have toys for parrots",
        "do you have gluten-free treats",
        "do you have anything for fleas",
        "what's good for oily skin?",
        "can you recommend a heat lamp for arthritis",
        "the toy I bought is chewed up, what do you suggest",
        "not helpful",
    ],
)
def test_what_no_product_meets_gets_no_card(shop, words):
    assert shop.say(words).cards == []


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("do you sell sofas", "don't sell “sofas”"),
        ("do you sell cookies", "We do have Cookie Jar"),
        ("有化毛膏吗", "英文"),
        ("do you sell gift cards", "from $10"),
        ("do you sell to businesses", "Trade customers"),
        ("what size bed should I choose?", "nose to tail"),
    ],
)
def test_what_is_not_a_product_is_answered_for_what_it_is(shop, words, said):
    reply = shop.say(words)
    assert (said in reply.text, reply.cards) == (True, [])


@pytest.mark.parametrize(
    ("turns", "said"),
    [
        (["what size is the haven bed?"], "110 x 80 cm"),
        (["how big is the large haven bed?"], "110 x 80 cm"),
        (["what size is the donut bed"], "Snuggle Donut Bed: Calms anxious pets. 55 cm across."),
        (["Haven Orthopedic Bed", "what size should I choose?"], "110 x 80 cm"),
    ],
)
def test_one_products_size_comes_from_its_own_text(shop, turns, said):
    assert said in shop.say(*turns).text


@pytest.mark.parametrize("turns", [[BEDS, "are they washable?"], ["is the donut bed or the haven bed washable?"]])
def test_a_passage_about_one_of_several_stands_under_its_name(shop, turns):
    text = shop.say(*turns).text
    assert "Haven Orthopedic Bed: $79–$99\nThe cover is machine washable." in text
    assert "Snuggle Donut Bed: $45\nIts details say nothing of that." in text


def test_what_a_product_goes_with_does_not_take_its_place(shop):
    assert "Nylon" not in shop.say("No-Pull Harness", "does it work with a short everyday dog leash?").text
