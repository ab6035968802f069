"""The work of picking among choices must not grow with the length of a message times the number of choices."""

from unittest.mock import patch

import pytest
import yaml

from tests.support.shop import Shop, write_bot
from xiaoer.language import picking

TEAS = [f"Tea {chr(97 + n // 26)}{chr(97 + n % 26)}q" for n in range(200)]
FLOW = {
    "examples": ["send me some samples", "I want tea samples"],
    "slots": {"teas": {"type": "choice", "choices": TEAS}},
    "steps": [{"collect": "teas", "ask": "Which teas?", "many": True}, {"say": "Sending {{ teas | join(' + ') }}."}],
}


@pytest.fixture
def asked(stack, tmp_path):
    files = {"bot.yaml": "name: Shop\nunderstanding: {encoder: none}", "flows/samples.yaml": yaml.safe_dump(FLOW)}
    shop = Shop(stack).deploy(write_bot(tmp_path, files))
    assert shop.say("send me some samples").text == "Which teas?"
    return shop


@pytest.mark.parametrize("part", ["x,", "x&", "茶，"])
def test_a_long_message_is_compared_with_each_choice_a_bounded_number_of_times(asked, part):
    with patch.object(picking, "_score", wraps=picking._score) as compared:
        result = asked.say(part * 2000)

    assert result.text.endswith("Which teas?")
    assert 0 < compared.call_count <= 50 * len(TEAS)  # part by part, it would be 2,000 times each
    assert asked.say("tea adq, tea hrq").text == "Sending Tea adq + Tea hrq."
