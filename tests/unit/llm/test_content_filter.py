import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xiaoer.llm.config import FilterConfig
from xiaoer.llm.sensitive import Sensitive

WORDS = ["ass", "Rival Mart", "rival", "某宝", "某宝网", "c++", "Macy's"]
DEFAULT = Sensitive(FilterConfig(words=WORDS))
EVERYTHING = Sensitive(
    FilterConfig(
        words=WORDS,
        personal_data=["phone", "id_card", "bank_card", "email"],
        patterns=[r"VIP\d{2}(-\d{2})?", r"会员号：（\d+）"],
    )
)


@pytest.mark.parametrize(
    "secret",
    [
        "13812345678",
        "+86 138-1234-5678",
        "0086 138 123 45678",
        "138.1234.5678",
        "138\u20111234\u20115678",
        "138\u00a01234\u202f5678",
        "021-61234567",
        "021 6123 4567",
        "（0571）87654321",
        "+44 20 7946 0958",
        "(415) 555-0132",
        "11010519491231002X",
        "4111 1111 1111 1111",
        "4111111111111111",
        "4111 1111 1111 1111 123",
        "6222 0212 3456 7890 128",
        "3782 822463 10005",
        "2223003122003222",
        "110105 19491231 002X",
        "li.lei+shop@mail.example.com",
        "ＲＩＶＡＬ mart",
        "某宝网",
        "C++",
        "Macy’s",
        "vip12-34",
        "会员号：（7）",
        "会员号:(7)",
    ],
)
@pytest.mark.parametrize("frame", ["{}", "It is {}, yes.", "是{}吗"])
def test_it_is_masked_in_either_script(secret, frame):
    assert EVERYTHING.mask(frame.format(secret)) == frame.format("***")


@pytest.mark.parametrize(
    "text",
    [
        "first class",
        "assorted",
        "A1001，共 19.90 元",
        "139.00–1299.00",
        "order 2026122513812345678",
        "4111111111111112",
        "4111 1111 1111 1112 123",
        "2026-12-25",
    ],
)
def test_what_only_resembles_it_is_left_as_written(text):
    assert EVERYTHING.mask(text) == text


def test_a_word_that_starts_a_line_is_found_in_json():
    assert DEFAULT.mask(r'{"note":"Seen at\nRival Mart"}') == r'{"note":"Seen at\n***"}'


@pytest.mark.parametrize(
    ("piece", "passed"),
    [
        ("Hello", "Hello"),
        ("您好", "您好"),
        ("within 7 days", "within 7 days"),
        ("Call 138", "Call "),
        ("去某", "去"),
        ("the riv", "the "),
        ("the river", "the river"),
        ("a cla", "a cla"),
    ],
)
def test_only_the_beginning_of_a_possible_match_is_held_back(piece, passed):
    assert DEFAULT.masker().feed(piece) == passed


FRAGMENTS = [*WORDS, "138", "1234", "5678", "4111", "1111", "+86", "010-", "VIP12", "-34", "a@b.c", *" -.x1某@\n\\"]


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join), st.integers(1, 7))
def test_a_text_in_pieces_gives_what_it_gives_whole(text, size):
    for sensitive in (DEFAULT, EVERYTHING):
        masker = sensitive.masker()
        pieces = [masker.feed(text[at : at + size]) for at in range(0, len(text), size)]
        assert "".join(pieces) + masker.feed("", last=True) == sensitive.mask(text)
