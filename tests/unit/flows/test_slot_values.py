from datetime import date
from decimal import Decimal

import pytest

from xiaoer.flows.definitions import Slot
from xiaoer.flows.values import Locale, read
from xiaoer.language.utterance import utterance_of

WEDNESDAY = Locale(date(2026, 12, 23), "CN")


@pytest.mark.parametrize(
    ("kind", "words", "value"),
    [
        ("integer", "两件", 2),
        ("integer", "１２", 12),
        ("integer", "十二个", 12),
        ("integer", "一", 1),
        ("integer", "一共三件", 3),
        ("integer", "一百二十", 120),
        ("integer", "3万", 30000),
        ("integer", "twenty one please", 21),
        ("integer", "one hundred and five", 105),
        ("integer", "just one", 1),
        ("integer", "1,200", 1200),
        ("integer", "x2", 2),
        ("integer", "零", 0),
        ("integer", "2.5", None),
        ("integer", "2 or 3", None),
        ("integer", "等一下", None),
        ("integer", "the blue one", None),
        ("decimal", "¥19.90", Decimal("19.90")),
        ("decimal", "三点五", Decimal("3.5")),
        ("decimal", "19,90", None),
        ("date", "next Friday", "2027-01-01"),
        ("date", "on friday please", "2026-12-25"),
        ("date", "the day after tomorrow", "2026-12-25"),
        ("date", "in 3 days", "2026-12-26"),
        ("date", "3rd of January 2027", "2027-01-03"),
        ("date", "Jan 5", "2027-01-05"),
        ("date", "下周一", "2026-12-28"),
        ("date", "这周日", "2026-12-27"),
        ("date", "星期一", "2026-12-28"),
        ("date", "后天吧", "2026-12-25"),
        ("date", "三天后", "2026-12-26"),
        ("date", "一月五号", "2027-01-05"),
        ("date", "下个月3号", "2027-01-03"),
        ("date", "２０２７年２月１日", "2027-02-01"),
        ("date", "25/12", "2026-12-25"),
        ("date", "01/02/2027", None),
        ("date", "2027-02-31", None),
        ("date", "I may go", None),
        ("phone", "138 0013 8000", "+8613800138000"),
        ("phone", "电话是１３８－００１３－８０００", "+8613800138000"),
        ("phone", "+44 20 7946 0958", "+442079460958"),
        ("phone", "(415) 555-2671", "+14155552671"),
        ("phone", "12345", None),
        ("email", "邮箱是A.b+c＠Example.com。", "a.b+c@example.com"),
        ("email", "a@b", None),
        ("boolean", "好的", True),
        ("boolean", "不要", False),
        ("boolean", "maybe", None),
    ],
)
def test_a_value_is_read_as_people_type_it(kind, words, value):
    found = read(Slot(type=kind), words, WEDNESDAY)
    assert (found, str(found)) == (value, str(value))


@pytest.mark.parametrize("words", ["帮我查一下", "the red one", "order A1001", "第二个", "下周一"])
def test_a_number_that_was_not_asked_for_must_look_like_one(words):
    assert [span for span in utterance_of(words).spans if span.kind == "number"] == []
