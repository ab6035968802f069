from email.utils import formatdate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xiaoer.base import clock, http
from xiaoer.channels.chat import utf16_length
from xiaoer.channels.common import is_under, refusal
from xiaoer.dialogue.messages import BotMessage
from xiaoer.replies.rendering import as_text, choices_in, split


def in_bytes(text):
    return len(text.encode())


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("ab 中😀。.\n,", max_size=300), st.integers(4, 60), st.sampled_from([in_bytes, utf16_length]))
def test_parts_fit_and_lose_nothing_but_spaces(text, limit, size):
    parts = list(split(text, limit, size))
    assert all(part and size(part) <= limit for part in parts)
    assert "".join("".join(parts).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("It costs 19.90 now. Order it today.", ["It costs 19.90 now.", "Order it today."]),
        ("他说：“好。”我们就走了。", ["他说：“好。”", "我们就走了。"]),
        ("no full stop at all in these many words", ["no full stop at all in these", "many words"]),
        ("Pick a tea:\n1. Green\n12. Oolong from Fujian", ["Pick a tea:\n1. Green", "12. Oolong from Fujian"]),
        ("x" * 31, ["x" * 30, "x"]),
        ("x" * 30, ["x" * 30]),
    ],
)
def test_the_best_break_is_taken(text, parts):
    assert list(split(text, 30, in_bytes)) == parts


def test_a_card_reads_as_text_with_the_engines_numbers():
    card = {"title": "A1002", "content": "¥5", "url": "https://shop.example/a", "object": {"type": "order", "id": "1"}}
    message = BotMessage(text="Which?", card=card, buttons=[{"title": "None", "payload": "p"}])
    assert as_text(message, choices_in(message, [2, 5])) == "Which?\n2. A1002\n¥5\nhttps://shop.example/a\n5. None"
    assert as_text(message, choices_in(message, [])).endswith("\n- None")


def test_retry_after_is_read_as_seconds_or_as_a_date():
    def wait(header):
        return refusal(http.Response(429, {"Retry-After": header}, b"")).retry_after

    assert [wait(header) for header in ("120", "1.5", "soon", "-1", "nan")] == [120, 1.5, None, None, None]
    assert wait(formatdate(clock.wall() + 7200, usegmt=True)) == pytest.approx(7200, abs=600)


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://Shop.example/hooks", True),
        ("https://shop.example/hooks/7?a=b", True),
        ("http://shop.example/hooks", False),
        ("https://shop.example.else.example/hooks", False),
        ("https://shop.example@else.example/hooks", False),
        ("https://else.example\\@shop.example/hooks", False),
        ("https://shop.example:8443/hooks", False),
        ("https://shop.example/hooks/..%2Fadmin", False),
        ("https://[", False),
    ],
)
def test_an_allowed_address_covers_only_what_is_under_it(url, allowed):
    assert is_under(url, "https://shop.example/hooks/") == allowed


@pytest.mark.parametrize(
    ("rest", "allowed"),
    [("?key=ours", True), ("/7?a=b&key=ours", True), ("", False), ("?key=else", False), ("?key=else&key=ours", False)],
)
def test_an_allowed_address_with_a_query_covers_only_that_query(rest, allowed):
    assert is_under(f"https://chat.example/send{rest}", "https://chat.example/send?key=ours") == allowed
