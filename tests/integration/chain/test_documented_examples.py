import re

from tests.support.models import buffered_events, chunk, joined, says, uses
from tests.support.shop import ROOT, write_bot


def examples(page, language):
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL))


def test_the_examples_of_models_and_extending_make_a_bot_that_works(deploy, model, tmp_path):
    settings = (
        examples("models.md", "yaml")
        .replace("https://api.deepseek.com", model.url)
        .replace("{model: main}", "{model: main, encoder: none}")
        .replace("[send_card]", "[send_card, get_points]")
    )
    flow = """
examples: [spend my points]
steps: [confirm: Sure, {action: spend_points, with: {points: 30}, save: left}, say: "{{ left.points }} left"]
"""
    files = {"bot.yaml": f"name: Shop\n{settings}", "extensions.py": examples("extending.md", "python")}
    shop = deploy(write_bot(tmp_path, {**files, "flows/spend.yaml": flow}), LLM_KEY="key")
    model.will(uses("get_points"), says(chunk(reasoning_content="Hm."), "VIP123456 has 70."))

    assert shop.say("spend my points", "yes").text == "70 left"
    events = buffered_events(shop, "My points?")
    assert (joined(events, "thinking"), joined(events, "text")) == ("", "*** has 70.")
    assert model.tool_results == ['{"points":70}']
    assert "can't advise" in shop.say("A lawsuit?", agent="default").text
