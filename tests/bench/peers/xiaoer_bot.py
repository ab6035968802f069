"""xiaoer from its built layers: one function that takes an event a line, the engine alone, or the floor process."""

import json
import os
import sys
import time
from importlib.util import find_spec
from pathlib import Path

from long_messages import long_messages
from workload import long_times, one_sample, turn_times, usage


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


def conversations():
    """Starts conversations with the engine alone, of this release or of release 1."""
    from xiaoer.base.ids import new_id
    from xiaoer.dialogue.messages import UserMessage
    from xiaoer.dialogue.state import DialogueState
    from xiaoer.nlp.encoder import Encoder

    # These remember recent messages, and the script repeats itself as customers do not.
    memories = []
    if find_spec("xiaoer.bootstrap"):
        from xiaoer.bootstrap import engine
        from xiaoer.language.utterance import utterance_of
        from xiaoer.products.catalogue import Catalogue

        memories.append(utterance_of)
        note_memory(Catalogue, "read", memories)
        note_memory(Encoder, "read", memories)
    else:
        from xiaoer.service.wiring.turns import engine

        note_memory(Encoder, "layers", memories)

    def new_conversation():
        state = DialogueState(sender_id="u1")

        def say(text):
            for memory in memories:
                memory.cache_clear()
            message = UserMessage(sender_id="u1", message_id=new_id(), received_at=time.time(), text=text)
            return " ".join(answer.text for answer in engine().process_message(state, message).messages)

        return say

    return new_conversation


def note_memory(kind, name, memories):
    make = kind.__init__

    def make_and_note(made, *arguments, **named):
        make(made, *arguments, **named)
        memories.append(getattr(made, name))

    kind.__init__ = make_and_note


def turns():
    print(json.dumps(turn_times(conversations())))


def samples():
    new_conversation = conversations()
    for clauses in sys.stdin:
        print(json.dumps(one_sample(new_conversation, int(clauses))), flush=True)


def long():
    print(json.dumps(long_times(conversations(), long_messages)))


if __name__ == "__main__":
    {"function": function, "floor": floor, "engine": turns, "samples": samples, "long": long}[sys.argv[1]](
        *sys.argv[2:]
    )
