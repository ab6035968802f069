"""A scripted model writes, and the pages show it as it comes."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.models import ASSISTANT, Gate, ScriptedModel, chunk, deploy_assistant, says, streamed, uses

QUESTION = "Can unopened goods be returned?"


@pytest.fixture
def model(stack, serve, backend, crm, tmp_path):
    """The bot waits for it as long as a slow browser may keep the gate shut."""
    config = shutil.copytree(ASSISTANT, tmp_path / "bot") / "bot.yaml"
    config.write_text(config.read_text("utf-8").replace("  main:\n", "  main:\n    timeout: 90s\n"), "utf-8")
    model = ScriptedModel(serve)
    deploy_assistant(stack, model.url, backend, crm, config.parent)
    return model


@pytest.fixture
def gate():
    yield (gate := Gate())
    gate.open()


def test_text_shows_as_it_arrives_with_thinking_folded_and_tools_named(model, gate, visit, local):
    model.will(
        uses("get_order", order_id="A1001"),
        says(chunk(reasoning_content="Let me <i>see</i>."), "Yes", gate, ", within 30 days [1]."),
    )
    console = visit(f"{local}console")

    console.type(QUESTION)
    expect(console.answer).to_have_text("Yes")
    expect(console.turns.last.locator(".tools")).to_contain_text("get_order")
    thought = console.log.get_by_text("Let me <i>see</i>.")
    expect(thought).to_be_hidden()
    console.log.get_by_text("Thinking").click()
    gate.open()

    console.hears("Yes, within 30 days [1].")
    expect(thought).to_be_visible()
    expect(console.answer.locator(".sources li")).to_have_count(1)
    usage = console.page.get_by_role("region", name="Tokens and cost").get_by_role("row", name="This turn")
    expect(usage.get_by_role("cell")).to_have_text(["2", "200", "40", "0.0008"])
    expect(console.page.get_by_role("region", name="Chain")).to_contain_text("LlmCall")


def test_a_draft_that_breaks_off_gives_way_to_the_fallback(model, gate, visit, local):
    model.will(streamed(chunk(content="Certainly not"), gate))
    chat = visit(local)
    chat.type(QUESTION)
    expect(chat.answer).to_contain_text("Certainly")

    gate.open()

    chat.hears("30 days")
    expect(chat.log).not_to_contain_text("Certainly")
    expect(chat.log.get_by_role("alert")).to_have_count(0)
