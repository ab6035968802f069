"""Messages of the greatest length, each full of one thing that the reader looks for."""

from random import Random

LENGTH = 4000
_WORDS = "my the order parcel cup teapot refund not and but please when was late blue two you it for want to no".split()  # noqa: SIM905
_HANZI = "我的订单快递退款不要茶杯什么时候发货还有一个两件请问能吗了和在"


def long_messages(seed):
    """Each seed gives other texts, so that no cache holds them."""
    chance = Random(seed)
    number, pick = chance.randrange, chance.choice
    makers = {
        "digits": lambda: str(number(10)),
        "numbers": lambda: f"{number(1000)} ",
        "amounts": lambda: f"${number(100)}.{number(10, 99)} or {number(999)}元 ",
        "ids": lambda: f"A{number(1000, 9999)} ",
        "commas": lambda: pick(",,，"),
        "short clauses": lambda: f"{pick(_WORDS)}, ",
        "dates": lambda: pick([f"2026-{number(1, 13)}-{number(1, 29)} ", "next Friday ", f"May {number(1, 29)} "]),
        "Chinese dates": lambda: pick(["下周三", "明天下午三点", f"{number(1, 13)}月{number(1, 29)}号"]),
        "Chinese numerals": lambda: pick("一二三四五六七八九十百千万"),
        "repeated Chinese": lambda: "我要退款",
        "Chinese": lambda: pick(_HANZI + "，"),
        "Traditional": lambda: pick("訂單遞發貨還個兩請問嗎時麼"),
        "English": lambda: f"{pick(_WORDS)} ",
        "one word": lambda: pick("abcdefghijklmnopqrstuvwxyz"),
        "emoji": lambda: pick("😀👍🛑🍵❤"),
        "addresses": lambda: f"{number(1, 99)} Elm Road, Apt {number(1, 9)}, Leeds ",
        "Chinese addresses": lambda: f"浙江省杭州市西湖区文三路{number(1, 999)}号{number(1, 9)}室",
        "emails and phones": lambda: f"lin{number(99)}@example.com 138{number(10**7, 10**8)} ",
        "links": lambda: f"https://shop.example/p/{number(999)} ",
    }
    return {name: "".join(make() for _ in range(LENGTH))[:LENGTH] for name, make in makers.items()}
