"""
xiaoer's built layers beside release 1's, LangGraph and Rasa, in one run, against the targets of docs/performance.md.
Times are CPU times, and the contenders take turns, so that a busy machine slows them alike. Run by `make bench`.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median
from unittest.mock import patch

import yaml

from tests.bench import costs, page, web_chat
from tests.bench.chart import svg
from tests.bench.metering import PEERS, BuiltFunctions, Meter
from tests.bench.peers.workload import SCRIPT
from tests.support.built import BOT, bare_python
from tests.support.samples import sample
from tests.support.servers import Response, Server
from tests.support.shop import ROOT, Shop
from xiaoer.aws.clients import client
from xiaoer.base.logs import logger
from xiaoer.tooling.compiler.build import compiled
from xiaoer.tooling.local.samples import SAMPLE_KEY, SAMPLE_SECRET
from xiaoer.tooling.local.stack import LocalStack
from xiaoer.tooling.local.template import FUNCTION

STARTER = ROOT / "layers/engine/xiaoer/tooling/starters/plain"
RELEASE_1 = ROOT / ".venv-release-1"
BUILD_1, STARTER_1 = RELEASE_1 / ".aws-sam/build", RELEASE_1 / "layers/engine/xiaoer/cli/starter/bot"
LANGGRAPH = [ROOT / ".venv-langgraph/bin/python", PEERS / "langgraph_bot.py"]
RASA, RASA_MODEL = [ROOT / ".venv-rasa/bin/python", PEERS / "rasa_bot.py"], ROOT / ".venv-rasa/bench.tar.gz"
XIAOER = [*bare_python(), PEERS / "xiaoer_bot.py"]
NO_EXAMPLE = "where is my order right now"  # one of a bot's own examples is recognised without the classifier
NO_ENCODER = "xiaoer, no encoder"
PRIVATE = {"LANGSMITH_TRACING": "false", "RASA_TELEMETRY_ENABLED": "false", "TF_CPP_MIN_LOG_LEVEL": "3"}


def report_of(command, environment=None, given=None):
    environment = environment or {**os.environ, **PRIVATE}
    done = subprocess.run(command, env=environment, input=given, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def peer_environment(functions):
    return {**functions.environment, **PRIVATE, "PYTHONPATH": ""}


def medians(reports):
    return {key: median(report[key] for report in reports) for key, value in reports[0].items() if type(value) is float}


def compiled_by_release_1(folder):
    out = RELEASE_1 / "starter"
    shutil.rmtree(out, ignore_errors=True)
    subprocess.run([RELEASE_1 / ".venv/bin/xiaoer", "build", folder, "--out", out], check=True, capture_output=True)
    return out


def starter_bot(encoder=None, origin=None, *, of_release_1=False):
    """The bot of `xiaoer init`, less the example that is in the script, so that its classifier has to run."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(STARTER_1 if of_release_1 else STARTER, Path(scratch, "bot"))
        if encoder:
            with (folder / "bot.yaml").open("a") as settings:
                settings.write(f"understanding: {{encoder: {encoder}}}\n")
        if origin:
            settings = yaml.safe_load((folder / "bot.yaml").read_bytes()) | {
                "web": {"origins": [origin], "guests": True}
            }
            (folder / "bot.yaml").write_text(yaml.safe_dump(settings))
        flow = folder / "flows/order_status.yaml"
        reworded = flow.read_text().replace(SCRIPT[1][0], "where has my order got to")
        flow.write_text(reworded.replace(", object: order", ""))  # like the peers, it asks for the number each time
        return compiled_by_release_1(folder) if of_release_1 else compiled(folder, exact=True)


def first_reply(functions, sender):
    with functions:
        body = json.dumps({"sender_id": sender, "text": NO_EXAMPLE})
        assert "A1001" in functions.invoke("ApiFunction", {**sample("api"), "body": body})["body"]
    assert functions.last["encoders"]
    return functions.last


def cold_starts(stack, meter, rounds):
    """The demo shop as built, from a new process to its answer to a message that takes the encoder."""
    reports = {"xiaoer": [], "release 1": [], "floor": [], "LangGraph": [], "LangGraph, stored": []}
    for number in range(rounds):
        earlier = BuiltFunctions(stack, meter, BUILD_1 / "BotLayer/bot", BUILD_1)
        reports["release 1"].append(first_reply(earlier, f"earlier-{number}"))
        reports["xiaoer"].append(first_reply(functions := BuiltFunctions(stack, meter, BOT), f"cold-{number}"))
        libraries = [name for name in functions.last["modules"] if not name.startswith(("xiaoer", "app"))]
        reports["floor"].append(
            report_of([*XIAOER, "floor", *functions.last["encoders"]], functions.environment, json.dumps(libraries))
        )
        reports["LangGraph"].append(report_of([*LANGGRAPH, "cold"]))
        reports["LangGraph, stored"].append(report_of([*LANGGRAPH, "cold-dynamodb"], peer_environment(functions)))
        if RASA_MODEL.exists() and number % 4 == 0:
            reports.setdefault("Rasa", []).append(report_of([*RASA, "cold", RASA_MODEL]))
    return {name: medians(runs) for name, runs in reports.items()}


def engine_times(stack, meter, rounds):
    """The peers match keywords, so the bot with no encoder is their like. The default is what a shop gets."""
    contenders = {}
    for name, encoder in (("xiaoer", None), (NO_ENCODER, "none")):
        with BuiltFunctions(stack, meter, starter_bot(encoder)) as functions:
            contenders[name] = ([*XIAOER, "engine"], functions.environment)
    contenders |= {"LangGraph, tuned": ([*LANGGRAPH, "tuned"],), "LangGraph": ([*LANGGRAPH, "default"],)}
    runs = [{name: report_of(*how) for name, how in contenders.items()} for _ in range(rounds)]
    times = {name: medians([run[name] for run in runs]) for name in contenders}
    return times | ({"Rasa": report_of([*RASA, "turns", RASA_MODEL])} if RASA_MODEL.exists() else {})


def beside_release_1(stack, meter, samples=40):
    """A shared machine's speed drifts within seconds, so both engines stay running and take each sample in turn."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        BuiltFunctions(stack, meter, starter_bot()) as ours,
        BuiltFunctions(stack, meter, starter_bot(of_release_1=True), BUILD_1) as earlier,
        subprocess.Popen([*XIAOER, "samples"], env=ours.environment, **pipes) as this,
        subprocess.Popen([*XIAOER, "samples"], env=earlier.environment, **pipes) as that,
    ):

        def ask(engine, clauses):
            print(clauses, file=engine.stdin, flush=True)
            return json.loads(engine.stdout.readline())

        def ratio(clauses):
            (took, answered), (took_earlier, _) = ask(this, clauses), ask(that, clauses)
            assert answered == clauses, "skipping a clause would be quicker"
            return took / took_earlier

        return {clauses: median(ratio(clauses) for _ in range(samples)) for clauses in range(4)}


def release_1_targets(ratios):
    yield "Engine at turn 10 / release 1's", ratios[0], 1.5
    for count in (1, 2, 3):
        yield f"A message of {count} clause{'s' * (count > 1)} / release 1's", ratios[count], 1.5


def long_message_times(stack, meter):
    with BuiltFunctions(stack, meter, BOT) as functions:
        return report_of([*XIAOER, "long"], functions.environment)


def counted(meter, work, messages):
    """For one message. The first time through warms the functions."""
    work("warm")
    meter.counts.clear()
    for number in range(5):
        work(f"u{number}")
    assert not meter.counts["errors"], "a function logged an error"
    return Counter({name: total / 5 / messages for name, total in meter.counts.items()})


def turn_counts(stack, meter):
    """The starter bot with the encoder, in new conversations of one round; and one long conversation."""
    shop, receiver = Shop(stack), Server(lambda _: Response())
    stack.deploy(bot := starter_bot("multilingual"), {"CRM_URL": receiver.url, "XIAOER_API_KEY": SAMPLE_KEY})

    def task(sender):
        assert all(wanted in shop.say(text, sender=sender).text for text, wanted in SCRIPT)

    def knowledge(sender):
        assert "30 days" in shop.say("how long do I have to return an item", sender=f"asker-{sender}").text

    def webhook(sender):
        for text, wanted in SCRIPT:
            assert shop.webhook({"sender_id": sender, "text": text}, secret=SAMPLE_SECRET).status == 202
            stack.pollers.drain()
            assert wanted in receiver.requests[-1].json["message"]["text"]

    with BuiltFunctions(stack, meter, bot) as functions, patch.object(stack.functions, "invoke", functions.invoke):
        stack.workflows.create()
        for _ in range(5):  # on a busy machine, a cold stage outlasts its time
            functions.invoke("StageFunction", sample("stage"))
        idle = counted(meter, lambda _: stack.pollers.run_schedule(), 1)
        counts = {"task": counted(meter, task, 4), "knowledge": counted(meter, knowledge, 1)}
        counts["webhook"] = counted(meter, webhook, 4)
        task("long")
        plain = counted(meter, lambda _: task("long"), 4)
    receiver.close()
    return counts, plain, idle


def web_chat_costs(stack, message_dollars, sizes):
    site = web_chat.site()
    stack.deploy(starter_bot("none", site.url), {})
    made = web_chat.requests_made(stack, site)
    site.close()
    return {
        stage: {"requests": len(requests), "dollars": web_chat.dollars(requests, message_dollars, sizes)}
        for stage, requests in made.items()
    }


def warm_memory(stack, meter):
    with BuiltFunctions(stack, meter, BOT) as functions:
        for number, (text, _) in enumerate([*SCRIPT, (NO_EXAMPLE, "")] * 20):
            body = json.dumps({"sender_id": f"warm-{number // 20}", "text": text})
            assert functions.invoke("ApiFunction", {**sample("api"), "body": body})["statusCode"] == 200
    assert "onnxruntime" in functions.last["modules"]
    return functions.last["mib"]


def langgraph_counts(stack, meter):
    keys = {"PK": "HASH", "SK": "RANGE"}
    client("dynamodb").create_table(
        TableName="langgraph",
        BillingMode="PAY_PER_REQUEST",
        KeySchema=[{"AttributeName": name, "KeyType": kind} for name, kind in keys.items()],
        AttributeDefinitions=[{"AttributeName": name, "AttributeType": "S"} for name in keys],
    )
    with BuiltFunctions(stack, meter, BOT) as functions:
        environment = peer_environment(functions)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*LANGGRAPH, "dynamodb"], env=environment, **pipes) as peer:

        def one_round(_):
            print(file=peer.stdin, flush=True)
            assert peer.stdout.readline()

        one_round("first")
        counts = counted(meter, one_round, 4)
        peer.communicate()
    return counts


def targets(cold, times, long, counts, memory, task_cost):
    """Each is (what, measured, at most). A figure with no target has None."""
    ours, fastest = cold["xiaoer"]["cpu_ms"], min(times[name]["turn_10"] for name in times if "LangGraph" in name)
    yield "Cold start / release 1's", ours / cold["release 1"]["cpu_ms"], 1.1
    yield "Cold start / the floor's", ours / cold["floor"]["cpu_ms"], 1.25
    yield "Cold start / LangGraph's", ours / cold["LangGraph"]["cpu_ms"], 1.24
    yield "Cold start / LangGraph's with its DynamoDB saver", ours / cold["LangGraph, stored"]["cpu_ms"], None
    if "Rasa" in cold:
        yield "Cold start / Rasa's", ours / cold["Rasa"]["cpu_ms"], 0.1
    default, bare = times["xiaoer"], times[NO_ENCODER]
    yield "Engine at turn 10 / LangGraph's faster setting", default["turn_10"] / fastest, None
    yield "The same, with no encoder", bare["turn_10"] / fastest, 0.25
    slowest = max(long, key=long.get)
    yield f"4,000 characters ({slowest}) / an ordinary message", long[slowest] / long["ordinary"], 20
    yield "Engine at turn 1,000 / at turn 10, with no encoder", bare["turn_1000"] / bare["turn_10"], 1.2
    plain, question = counts["long conversation"], counts["knowledge"]
    yield "DynamoDB calls for a document question", question["dynamodb calls"], 4  # release 1 made 5
    yield "Workflows for a document question", question["StartSyncExecution"], 0
    yield "DynamoDB calls for a plain turn", plain["dynamodb calls"], 3
    yield "KB written for a plain turn", plain["bytes written"] / 1024, 4
    yield "MiB of a warm api", memory, 545 / 2
    yield "Dollars for a million task messages", task_cost, 15


def web_targets(web):
    yield "Requests of a passing visitor", web["passing visitor"]["requests"], 1
    yield "The same, once cached", web["the same, again"]["requests"], 0
    yield "Requests of four messages in two minutes", web["four messages"]["requests"], 12
    yield "Dollars for a million messages by the widget", web["four messages"]["dollars"] / 4, 20


def show(title, rows):
    print(f"\n{title}")
    for name, figures in rows.items():
        print(f"  {name:18}", ", ".join(f"{key} {value:,.2f}" for key, value in figures.items() if value))


def measure(stack, meter, rounds):
    """Prints the figures, and returns the targets, the page's tables and the chart's panels."""
    stack.deploy(BOT, {"XIAOER_API_KEY": SAMPLE_KEY})
    sizes = {name: function["MemorySize"] for name, function in stack.template.resources(FUNCTION).items()}
    counts, plain, idle = turn_counts(stack, meter)
    show("For one message", {**counts, "long conversation": plain, "LangGraph, tuned": langgraph_counts(stack, meter)})
    prices = {name: {k: v * 1e6 for k, v in costs.dollars(each, sizes).items()} for name, each in counts.items()}
    slow = {name: sum(costs.dollars(each, sizes, slowness=3).values()) * 1e6 for name, each in counts.items()}
    prices["idle month"] = costs.idle_month(idle, sizes, stack.template)
    totals = {name: {**parts, "in all": sum(parts.values())} for name, parts in prices.items()}
    show("Dollars for a million", {**totals, "with waits tripled": slow})
    show("CPU ms a turn, state in memory", times := engine_times(stack, meter, max(rounds // 3, 1)))
    show("CPU ms for 4,000 characters", {"demo shop": (long := long_message_times(stack, meter))})
    show("Start to first reply", cold := cold_starts(stack, meter, rounds))
    memory, task_cost = warm_memory(stack, meter), totals["task"]["in all"]
    show("The widget, for a million visits", web := web_chat_costs(stack, task_cost, sizes))
    results = [
        *targets(cold, times, long, {**counts, "long conversation": plain}, memory, task_cost),
        *release_1_targets(beside_release_1(stack, meter)),
        *web_targets(web),
    ]
    tables = {"targets": page.targets(results), "cost": page.dollars(totals, slow), "visits": page.visits(web)}
    tables["idle"] = page.idle_month(totals["idle month"])
    panels = {
        "Start to first reply (CPU ms)": {name: figures["cpu_ms"] for name, figures in cold.items()},
        "Turn 10, state in memory (CPU ms)": {name: figures["turn_10"] for name, figures in times.items()},
        "Peak memory at first reply (MiB)": {name: figures["mib"] for name, figures in cold.items()},
        "A million task messages ($)": {"xiaoer": task_cost, "Amazon Lex": 750},
    }
    return results, tables, panels


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--chart", type=Path, help="an SVG file to draw the results in")
    parser.add_argument("--page", type=Path, help="a Markdown file whose tables are to be replaced")
    options = parser.parse_args()
    logger.setLevel("WARNING")
    with LocalStack() as stack, Meter() as meter:
        results, tables, panels = measure(stack, meter, options.rounds)
        meter.shutdown()
    print("\nTargets" + ("" if RASA_MODEL.exists() else " (`make bench-rasa` adds Rasa)"))
    for what, measured, most in results:
        verdict = "" if most is None else f"at most {most:<6g} {'met' if measured <= most else 'MISSED'}"
        print(f"  {what:60} {measured:8.2f}  {verdict}")
    if options.chart:
        options.chart.write_text(svg(panels))
    if options.page:
        page.fill(options.page, tables)


if __name__ == "__main__":
    main()
