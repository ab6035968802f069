"""A bot's own handlers and advisors, on the template's workflow."""

import json
import random
import threading
from textwrap import dedent

import pytest

from tests.support.aws_calls import recorded
from tests.support.models import bedrock_stream, buffered_events, joined, says
from tests.support.shop import DEMO, Shop, write_bot
from xiaoer.bootstrap import bot

BOT = """
name: Test store
understanding: {encoder: none}
models: {main: {endpoint: "${LLM_URL}", name: scripted}}
agents: {default: {model: main}}
content_filter: {words: [rival]}
"""


@pytest.fixture
def extended(deploy, model, tmp_path):
    def extended(code, **settings):
        imports = "from xiaoer import Advisor, Contribution, Handler, ModelFailed, Passage, Piece\n"
        model.will(says("From the model."))
        return deploy(write_bot(tmp_path, {"bot.yaml": BOT, "extensions.py": imports + dedent(code)}), **settings)

    return extended


def ask(shop, text="Anything?", **more):
    return shop.say(text, agent="default", **more)


def stage(result, name):
    return next(entry for entry in result.debug["stages"] if entry["stage"] == name)


def test_a_handler_sees_all_below_it_and_can_stop_the_chain(extended, model):
    shop = extended(
        """
        class Early(Handler):
            order, parallel = 22, True
            def handle(self, context):
                return Contribution(metadata={"early": self.secret("SHOP_WORD")})

        class Check(Handler):
            order = 25
            def handle(self, context):
                if "stop" in context.question:
                    return Contribution(reply=f"{context.metadata['early']}, {len(context.messages)} messages")
        """,
        SHOP_WORD="Halt",
    )
    assert ask(shop).text == "From the model."

    result = ask(shop, "stop")
    assert result.text == "Halt, 0 messages"
    assert [stage(result, name)["status"] for name in ("Check", "Rag", "LlmCall")] == ["stopped", "skipped", "skipped"]
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    ("applies", "body", "status"),
    [("True", "raise KeyError", "failed"), ("True", "NEVER.wait(20)", "timeout"), ("1 / 0", "pass", "failed")],
)
@pytest.mark.parametrize("required", [True, False])
def test_a_failed_handler_is_left_out_only_if_it_says_so(extended, model, applies, body, status, required):
    shop = extended(
        f"""
        import threading
        NEVER = threading.Event()
        class Check(Handler):
            order, required, timeout = 12, {required}, {0.2 if status == "timeout" else 7}
            def applies(self, request):
                return {applies}
            def handle(self, context):
                {body}
        """
    )
    result = ask(shop)
    bot().extensions["NEVER"].set()

    assert stage(result, "Check")["status"] == status
    assert (result.text == "From the model.") == bool(model.requests) == (not required)


def test_the_order_in_which_stages_finish_never_changes_the_context(extended, model):
    shop = extended(
        """
        QUEUE = {}
        class Waits(Handler):
            parallel = True
            def handle(self, context):
                before, own = QUEUE[self.order]
                assert before.wait(7)
                own.set()
                return Contribution(
                    system_prompt=self.name,
                    passages=[Passage(source=self.name, text=self.name)],
                    model_parameters={"max_tokens": self.order},
                )
        class A(Waits): order = 21
        class B(Waits): order = 33
        class C(Waits): order = 60
        """
    )
    shuffled = random.Random(7)
    for sender in range(5):
        turns = [threading.Event() for _ in range(4)]
        turns[0].set()
        for place, order in enumerate(shuffled.sample([21, 33, 60], 3)):  # each waits for another: they must overlap
            bot().extensions["QUEUE"][order] = turns[place : place + 2]
        assert ask(shop, sender=f"u{sender}").text == "From the model."

    assert all(request == model.requests[0] for request in model.requests)
    assert "A\n\nB\n\nC" in model.system_prompt
    assert model.requests[0]["max_tokens"] == 60


def test_contributions_are_cut_to_what_the_workflow_can_carry_and_the_trace_says_so(extended):
    shop = extended(
        """
        class Greedy(Handler):
            def handle(self, context):
                passages = [Passage(source="a", text='茶"' * 500)] * 300
                notes = {"a": "x" * 999_999, "b": 1}
                return Contribution(system_prompt="😀" * 200_000, passages=passages, metadata=notes)
        class A(Greedy): order = 21
        class B(Greedy): order, parallel = 41, True
        class C(Greedy): order, parallel = 42, True
        class Last(Greedy): order = 79
        """
    )
    with recorded() as calls:
        result = ask(shop, "😀" * 4000)

    assert result.text == "From the model."
    assert max(len(json.dumps(json.loads(sent["Payload"]))) for name, sent in calls if name == "Invoke") < 256 * 1024
    cuts = stage(result, "Last")["cut"]
    assert [cut.split(":")[0] for cut in cuts] == ["system_prompt", "passages", "metadata"]
    assert cuts[2] == "metadata: kept 1 of 2"


def test_the_longest_persona_keeps_its_rules_and_a_long_note_is_clipped(deploy, model, tmp_path):
    config = BOT.replace("{model: main}", f"{{model: main, prompt: {'茶' * 6000}}}")
    code = """
        from xiaoer import Contribution, Handler
        class Wordy(Handler):
            order = 25
            def handle(self, context):
                return Contribution(notes=["x" * 9000])
    """
    model.will(says("From the model."))
    result = ask(deploy(write_bot(tmp_path, {"bot.yaml": config, "extensions.py": dedent(code)})), "茶" * 4000)

    assert "cut" not in stage(result, "SystemPrompt")
    assert "You cannot refund" in model.system_prompt
    assert stage(result, "Wordy")["notes"] == ["x" * 297 + "…"]


def test_advisors_run_up_the_orders_and_back_down_around_the_filter(extended, model):
    shop = extended(
        """
        class Notes(Advisor):
            def before(self, call):
                call.occasion.details.setdefault("seen", []).append([self.order, call.request.messages[-1].content])
            def after(self, call):
                call.occasion.details["seen"].append([self.order, "after"])
        class Inner(Notes):
            order = 45
            def stream(self, call, pieces):
                yield from pieces
                yield Piece("text", " Or a rival.")
        class Outer(Notes): order = 35
        """
    )
    events = buffered_events(shop, "rival?")

    assert events[-1][1]["debug"]["seen"] == [[35, "rival?"], [45, "***?"], [45, "after"], [35, "after"]]
    assert joined(events, "text") == "From the model. Or a ***."


@pytest.mark.parametrize("hook", ["before", "after"])
def test_an_advisor_that_raises_fails_the_call(extended, hook):
    shop = extended(
        f"""
        class Veto(Advisor):
            order = 45
            def {hook}(self, call):
                raise ModelFailed("vetoed")
        """
    )
    result = ask(shop)

    assert "From the model" not in result.text
    assert result.debug["spans"][0]["error"] == "vetoed"


def test_bedrock_answers_under_the_local_stack(deploy, model):
    text = ("contentBlockDelta", {"contentBlockIndex": 0, "delta": {"text": "From Bedrock."}})
    model.will(bedrock_stream(text, ("messageStop", {"stopReason": "end_turn"})))

    assert ask(deploy(LLM_PROVIDER="bedrock", LLM_MODEL="vendor.model-v1")).text == "From Bedrock."
    (request,) = model.server.requests
    assert request.path == "/model/vendor.model-v1/converse-stream"
    assert request.headers["authorization"].startswith("AWS4-HMAC-SHA256")


def test_three_settings_turn_the_demos_model_on(stack, model, needs_encoder):
    shop = Shop(stack).deploy(DEMO, LLM_URL=model.url, LLM_MODEL="scripted", LLM_KEY="key")
    model.will(says("From the model."))

    result = ask(shop)
    assert (result.text, len(result.debug["audit"])) == ("From the model.", 1)
    assert "doctor" in ask(shop, "Does oolong cure diabetes?").text
    assert len(model.requests) == 1
