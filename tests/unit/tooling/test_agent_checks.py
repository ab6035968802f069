"""Mistakes in models, agents, skills, handlers and advisors are found when the bot is read."""

import pytest

from tests.support.shop import write_bot
from xiaoer.base.mistakes import Mistakes
from xiaoer.chain.tools.skills import Skills
from xiaoer.tooling.compiler.source import BotSource

BOT = """name: Shop
backends: {shop: {url: "${SHOP_URL}"}}
actions: {refund: {backend: shop, post: /refunds, writes: true}}
"""
SKILL = "skills/gifts/SKILL.md"


def code(text):
    return {"extensions.py": f"from xiaoer import Advisor, Handler\n{text}"}


@pytest.mark.parametrize(
    ("settings", "files", "said"),
    [
        ("agents: {default: {model: mian}}\nmodels: {main: {name: m}}", {}, "bot.yaml:4: unknown model `mian`. Did"),
        ("understanding: {model: main}", {}, "unknown model `main`"),
        ("models: {main: {name: m, provider: deepseek}}", {}, "openai for any compatible API"),
        ("models: {main: {name: m, endpoint: api.example}}", {}, "Start it with https://"),
        ("models: {main: {name: m, daily_cap: {cost: 5}}}", {}, "needs the model's price"),
        ("agents: {default: {tools: [refund]}}", {}, "`refund` writes"),
        ("agents: {default: {tools: [send_crad]}}", {}, "Did you mean `send_card`?"),
        ("agents: {default: {mcp_servers: [stock]}}", {}, "unknown MCP server"),
        ("agents: {default: {skills: [gifts]}}", {}, "unknown skill"),
        ("agents: {default: {web_search: true}}", {}, "no search engine"),
        ("mcp_servers: {stock: {url: 'https://stock.example'}}", {}, "none of its tools would be offered"),
        ("web_search: {provider: tavily}", {}, "needs `api_key`"),
        ("content_filter: {patterns: ['(a']}", {}, "not a regular expression"),
        (r"content_filter: {patterns: ['(a)\1']}", {}, "refers to a group by number"),
        ("", {SKILL: "Wrap it."}, "SKILL.md: it does not start with"),
        ("", {SKILL: "---\nname: gift\ndescription: Gifts\n---\n"}, "Write `name: gifts`"),
        ("", {SKILL: "---\nname: gifts\n---\n"}, "needs a `description`"),
        ("", {SKILL: "---\nname: gifts\ndescription: Use: always\n---\n"}, "needs quotes"),
        ("", {"skills/gifts/skill.md": ""}, "there is no SKILL.md here"),
        ("", code("class A(Advisor): pass"), "`A` has no `order`"),
        ("", code("class A(Handler): order = 80"), "from 1 to 79"),
        ("", code("class A(Handler): order = 25"), "has no `handle`"),
        ("", code("class Rag(Handler): order = 25"), "a built-in stage"),
        ("", code("class A(Advisor):\n order = 45\n def __init__(self, key): pass"), "takes arguments"),
    ],
)
def test_the_mistake_is_named(tmp_path, settings, files, said):
    with pytest.raises(Mistakes) as raised:
        BotSource.read(write_bot(tmp_path, {"bot.yaml": BOT + settings, **files}))

    assert said in str(raised.value)


def test_a_skill_saved_on_windows_is_read(tmp_path):
    write_bot(
        tmp_path, {"bot.yaml": BOT, SKILL: "\ufeff---\r\nname: gifts\r\ndescription: 礼物\r\n---\r\nWrap it.\r\n"}
    )
    BotSource.read(tmp_path)

    skills = Skills(tmp_path / "skills")
    assert (skills.description("gifts"), skills.load("gifts")) == ("礼物", "Wrap it.")
