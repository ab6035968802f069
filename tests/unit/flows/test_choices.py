import pytest

from xiaoer.flows.choices import offered, picker
from xiaoer.flows.definitions import Collect, Slot
from xiaoer.language.utterance import utterance_of


def chosen(words, choices, *, many):
    said = utterance_of(words)
    return [choices[place] for place in picker(choices).answer(said, said.clauses, many=many)]


def mentioned(words, choices):
    said = utterance_of(words)
    return [choices[place] for place in picker(choices).mentioned(said, said.clauses)]


KETTLES = [
    {"id": 1, "options": {"colour": "blue", "corded/cordless": "corded"}},
    {"id": 2, "options": {"colour": "blue", "corded/cordless": "cordless"}},
    {"id": 3, "options": {"colour": "dark green", "corded/cordless": "corded"}},
]
CHOICES = {"from": "kettles", "label": "{{ item.options.values() | join(', ') }}", "value": "item.id"}


@pytest.mark.parametrize(
    ("words", "ids"),
    [
        ("cordless blue", [2]),
        ("the green one please", [3]),
        ("colour green", [3]),
        ("最后一个", [3]),
        ("blue", []),
        ("green cordless", []),
        ("not green", []),
        ("4", []),
    ],
)
def test_words_pick_a_choice_only_if_they_fit_no_other(words, ids):
    choices = offered(Collect(collect="kettle", ask="Which?", choices=CHOICES), Slot(), {"kettles": KETTLES}, "en")
    assert [choice.value for choice in chosen(words, choices, many=False)] == ids


def fixed(*labels):
    return offered(Collect(collect="time", ask="When?", choices=list(labels)), Slot(), {}, "en")


TIMES = ("09:00", "10:30", "12:00", "13:00", "14:00", "14:45")


@pytest.mark.parametrize(
    ("label", "spellings"),
    [
        ("09:00", ["9:00", "9", "at 9", "9am", "9 A.M.", "nine o'clock", "九点", "早上9点吧", "上午９：００"]),
        ("10:30", ["half past ten", "10.30am", "10点半", "十点三十分", "no, 10:30", "2"]),
        ("12:00", ["12pm", "中午十二点"]),
        ("13:00", ["一点", "下午一点", "中午1点", "就一点钟吧", "one in the afternoon"]),
        ("14:00", ["2pm", "2:00", "change it to 2 pm please", "下午两点", "下午2:00", "14点"]),
        ("14:45", ["quarter to three", "两点三刻"]),
        (None, ["10:30 pm", "晚上九点", "3pm", "9点半", "12am", "25:00", "十十点", "早一点", "9am or 2pm"]),
        (None, ["not 2pm", "after 10:30", "ten past 2pm", "两点以后", "九点不行", "差十分两点", "2pm doesn't work"]),
    ],
)
def test_a_time_picks_its_choice_however_it_is_spelt(label, spellings):
    picked = {words: [choice.value for choice in chosen(words, fixed(*TIMES), many=False)] for words in spellings}
    assert picked == {words: [label] if label else [] for words in spellings}


@pytest.mark.parametrize(
    ("labels", "words", "meant"),
    [
        (TIMES, "book Dr. Patel for tomorrow at 2pm", ["14:00"]),
        (TIMES, "我有一点头疼，想挂2号的号", []),
        (("9:00 AM", "2:00 PM"), "14:00", ["2:00 PM"]),
        (("09:00-10:00", "10:00-11:00"), "十点", ["10:00-11:00"]),
        (("09:00", "21:00"), "9:00", ["09:00", "21:00"]),
        (("09:00", "Any time"), "9am, or any time", ["09:00", "Any time"]),
        (("Mon 09:00", "Tue 14:00"), "Tue at 9am", []),
    ],
)
def test_a_time_is_noticed_in_passing(labels, words, meant):
    assert [choice.value for choice in mentioned(words, fixed(*labels))] == meant


GOODS = ("Celadon cup", "Teapot", "Bamboo tray")


@pytest.mark.parametrize(
    "words",
    [
        "refund all my orders but the cup",
        "I want to return everything but the cup",
        "return all of them but the cup",
        "all the items but the cup",
    ],
)
def test_a_request_for_all_but_one_leaves_that_one_out(words):
    assert [choice.value for choice in chosen(words, fixed(*GOODS), many=True)] == ["Teapot", "Bamboo tray"]
    assert mentioned(words, fixed(*GOODS)) == []


@pytest.mark.parametrize(
    "words", ["I got everything but the cup", "all good but the cup is cracked", "all 都到了 but the cup is cracked"]
)
def test_a_report_on_all_but_one_is_about_that_one(words):
    assert [choice.value for choice in mentioned(words, fixed(*GOODS))] == ["Celadon cup"]
