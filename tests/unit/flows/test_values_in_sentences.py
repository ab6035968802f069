"""Each type of slot, in both languages. None means that the bot asks again, which is better than a wrong value."""

from datetime import date
from decimal import Decimal

import pytest

from xiaoer.flows.definitions import Slot
from xiaoer.flows.values import Locale, find, read
from xiaoer.language.utterance import utterance_of

WEDNESDAY = Locale(date(2026, 12, 23), "CN")
VALUES = {
    "integer": {
        "2k": 2000,
        "half a dozen": 6,
        "a couple": 2,
        "me and two friends": 3,
        "4 adults and 3 kids": 7,
        "not 4, 6": 6,
        "4, no, 6": 6,
        "a few": None,
        "2-3": None,
        "3pm": None,
        "1.5万": 15000,
        "两千五": 2500,
        "一百零八": 108,
        "兩個": 2,
        "不是三个，是五个": 5,
        "三四个": None,
        "下午三点": None,
    },
    "decimal": {
        "$1,250.50": Decimal("1250.50"),
        "about 80 bucks": 80,
        "2.5k": 2500,
        "three grand": 3000,
        "rmb300": 300,
        "between 100 and 200": None,
        "八百块": 800,
        "九块九": Decimal("9.9"),
        "三块五毛": Decimal("3.5"),
        "预算1.2万元": 12000,
        "两三百": None,
    },
    "date": {
        "today": "2026-12-23",
        "not today, Saturday": "2026-12-26",
        "in two weeks": "2027-01-06",
        "the 28th": "2026-12-28",
        "the 3rd": "2027-01-03",
        "March 2nd": "2027-03-02",
        "next week": None,
        "Monday or Tuesday": None,
        "February 30": None,
        "大后天": "2026-12-26",
        "下下周四": "2027-01-07",
        "下禮拜二": "2026-12-29",
        "今天不行，后天吧": "2026-12-25",
        "两周后": "2027-01-06",
        "明年3月1日": "2027-03-01",
        "下周": None,
        "周一或者周二": None,
    },
    "time": {
        "7pm": "19:00",
        "9:30am": "09:30",
        "19:45": "19:45",
        "10:30": "10:30",
        "noon": "12:00",
        "12am": "00:00",
        "half past two in the afternoon": "14:30",
        "7 in the evening": "19:00",
        "not 3pm, 4pm": "16:00",
        "7": None,
        "after 2pm": None,
        "25:00": None,
        "3pm or 4pm": None,
        "下午三点半": "15:30",
        "晚上七点一刻": "19:15",
        "早上九点二十": "09:20",
        "中午12点": "12:00",
        "晚上８點": "20:00",
        "七点": None,
        "下午三点以前": None,
    },
    "phone": {
        "call me on 139-1234-5678 please": "+8613912345678",
        "+1 212 555 0134": "+12125550134",
        "not 13912345678, 13712345678": "+8613712345678",
        "13912345678 or 13712345678": None,
        "手机号13912345678谢谢": "+8613912345678",
        "幺三九一二三四五六七八": "+8613912345678",
        "1391234": None,
    },
    "email": {
        "it's Mei.Tan@example.org, thanks": "mei.tan@example.org",
        "not a@example.org, b@example.org": "b@example.org",
        "a@example.org or b@example.org": None,
        "发到mei_88@example.cn就行": "mei_88@example.cn",
    },
    "name": {
        "Nora Quill": "Nora Quill",
        "my name is Nora Quill": "Nora Quill",
        "it's nora, thanks": "nora",
        "put it under O'Brien": "O'Brien",
        "why do you ask?": None,
        "I don't know": None,
        "沈知秋": "沈知秋",
        "我叫沈知秋": "沈知秋",
        "我姓欧阳": "欧阳",
        "名字写陈小满就行": "陈小满",
        "为什么要名字": None,
    },
    "address": {
        "Flat 2, 9 Quay Street, Bristol": "Flat 2, 9 Quay Street, Bristol",
        "my office": None,
        "I don't know yet": None,
        "江苏省苏州市姑苏区平江路56号": "江苏省苏州市姑苏区平江路56号",
        "还是原来那个": None,
    },
}


def found_in(sentence, kind):
    said = utterance_of(sentence, WEDNESDAY.today)
    return [each.value for each in find(Slot(type=kind), said, WEDNESDAY, asked=False)]


@pytest.mark.parametrize(("kind", "words"), [(kind, words) for kind, table in VALUES.items() for words in table])
def test_an_answer_gives_its_one_value_or_none(kind, words):
    assert read(Slot(type=kind), words, WEDNESDAY) == VALUES[kind][words]


@pytest.mark.parametrize(
    ("sentence", "address"),
    [
        ("send it to 48 Alder Road, Leeds LS6 2AB please", "48 Alder Road, Leeds LS6 2AB"),
        ("寄到成都市武侯区科华北路18号2栋301，谢谢", "成都市武侯区科华北路18号2栋301"),
    ],
)
def test_an_address_is_cut_out_of_its_sentence_and_its_figures_are_no_counts(sentence, address):
    assert (found_in(sentence, "address"), found_in(sentence, "integer")) == ([address], [])


@pytest.mark.parametrize(
    "sentence", ["6 people on Jan 9 at 4pm, my number is 13912345678", "1月9号下午4点6个人，电话13912345678"]
)
def test_each_type_finds_only_its_own_figures(sentence):
    found = [found_in(sentence, kind) for kind in ("integer", "date", "time", "phone")]
    assert found == [[6], ["2027-01-09"], ["16:00"], ["+8613912345678"]]


@pytest.mark.parametrize(
    ("words", "day"), [("the 4th", "2027-02-04"), ("周五", "2027-02-05"), ("tomorrow", "2026-12-24")]
)
def test_a_day_with_no_month_or_week_counts_from_the_date_before_it(words, day):
    assert read(Slot(type="date"), words, WEDNESDAY, after=date(2027, 2, 2)) == day
