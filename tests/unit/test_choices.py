import pytest

from xiaoer.flows.choices import chosen, offered
from xiaoer.flows.definitions import Collect, Slot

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
