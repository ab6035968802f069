"""Customers who name the goods and not the order, in a shop that also sells those goods."""

import pytest


@pytest.mark.parametrize("words", ["please cancel the green tea", "把绿茶那单取消掉"])
def test_of_two_orders_of_the_same_goods_the_live_one_is_meant(demo, words):
    assert "A1003" in demo.say(words).messages[-1]["text"]
    assert demo.conversation()["active_task"]["slots"] == {"order_id": "A1003"}


@pytest.mark.parametrize("words", ["refund the cup and tell me where the teapot is", "杯子要退款，顺便看看茶壶的物流"])
def test_each_of_two_requests_keeps_its_own_goods(demo, words):
    assert "SF7301001" in demo.say(words).messages[0]["text"]
    assert demo.conversation()["active_task"]["slots"] == {"order_id": "A1002"}


def test_a_person_is_offered_when_the_answer_would_only_be_the_same_again(demo):
    first, second = demo.say("茶壶到哪了"), demo.say("都好几天了还在那")
    assert (first.buttons, list(second.buttons)) == ({}, ["转人工"])
    assert demo.say("要").debug["track"] == "human"


def test_goods_that_are_taken_back_in_the_same_breath_are_not_picked(demo):
    demo.say("我要退款", "茶壶，哦不对是杯子")
    assert demo.conversation()["active_task"]["slots"] == {"order_id": "A1002"}
