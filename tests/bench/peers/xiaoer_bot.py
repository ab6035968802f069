"""xiaoer from its built layers: one function that takes an event a line, the engine alone, or the floor process."""

import json
import os
import sys
import time
from pathlib import Path

from workload import three_clauses, turn_times, usage


class Context:
    def get_remaining_time_in_millis(self):
        return 60_000


def mapped_encoders():
    maps = Path("/proc/self/maps").read_text().splitlines()
    return sorted({line.split("/")[-2] for line in maps if line.endswith("/pieces.npy")})


def function(folder):
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # metrics are log lines too
    sys.path.insert(0, folder)
    import app

    for line in sys.stdin:
        started = time.process_time()
        result = app.handler(json.loads(line), Context())
        spent = (time.process_time() - started) * 1000
        report = {
            "result": result,
            "call_ms": spent,
            **usage(),
            "modules": list(sys.modules),
            "encoders": mapped_encoders(),
        }
        sys.stdout.flush()
        print(json.dumps(report), file=answers, flush=True)


def floor(*encoders):
    """Imports every module but xiaoer's that the function had by its first reply, and loads the same encoders."""
    for name in json.loads(sys.stdin.readline()):
        if name not in sys.modules:
            try:  # noqa: SIM105
                __import__(name)
            except ImportError:  # a name that its library registers by hand
                pass
    from xiaoer.nlp.encoder import Encoder

    for name in encoders:
        Encoder(Path(os.environ["XIAOER_BOT"], name)).encode(["where is my order right now"])
    print(json.dumps(usage()))


def engine():
    from xiaoer import bootstrap
    from xiaoer.base.ids import new_id
    from xiaoer.dialogue.messages import UserMessage
    from xiaoer.dialogue.state import DialogueState
    from xiaoer.nlp.encoder import Encoder

    encoders, load = [], Encoder.__init__

    def load_and_note(encoder, folder):
        load(encoder, folder)
        encoders.append(encoder)

    Encoder.__init__ = load_and_note

    def new_conversation():
        state = DialogueState(sender_id="u1")

        def say(text):
            for encoder in encoders:  # it remembers recent texts, and the script repeats itself as customers do not
                encoder.layers.cache_clear()
            message = UserMessage(sender_id="u1", message_id=new_id(), received_at=time.time(), text=text)
            return " ".join(answer.text for answer in bootstrap.engine().process_message(state, message).messages)

        return say

    print(json.dumps(turn_times(new_conversation) | three_clauses(new_conversation)))


{"function": function, "floor": floor, "engine": engine}[sys.argv[1]](*sys.argv[2:])
