import pytest

from xiaoer.language import grammar


@pytest.mark.parametrize(
    ("clause", "turned_down"),
    [
        ("I don't want a refund", "a refund"),
        ("don't cancel it", "cancel it"),
        ("not a refund", "a refund"),
        ("我不要退款", "退款"),
        ("别取消订单", "取消订单"),
        ("don't know my order number", None),
        ("not received my parcel", None),
        ("not sure about the refund", None),
        ("别的订单退款", None),
        ("不要了帮我退款", None),
    ],
)
def test_only_a_wish_can_be_negated(clause, turned_down):
    assert grammar.negated(clause) == turned_down
