"""The workload on LangGraph: three nodes that match keywords. Tuned, it saves once a turn, and keeps 20 messages."""

import json
import re
import sys
import uuid

from langchain_core.messages import AIMessage, RemoveMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from workload import SCRIPT, play_round, turn_times, usage


class State(MessagesState):
    intent: str
    answer: str


def understand(state):
    text = state["messages"][-1].content
    if state.get("intent") == "ask" and re.fullmatch(r"A\d{4}", text):
        return {"intent": "look_up"}
    return {"intent": "ask" if "order" in text else "thanks" if "thanks" in text else "greet"}


def act(state):
    found = f"Order {state['messages'][-1].content} is on its way."
    answers = {"ask": "What is the order number?", "look_up": found, "thanks": "You're welcome.", "greet": "Hello!"}
    return {"answer": answers[state["intent"]]}


def conversations(saver, *, tuned):
    def respond(state):
        old = [RemoveMessage(id=message.id) for message in state["messages"][:-19]] if tuned else []
        return {"messages": [*old, AIMessage(state["answer"])]}

    graph = StateGraph(State).add_sequence([understand, act, respond]).add_edge(START, "understand").compile(saver)
    options = {"durability": "exit"} if tuned else {}

    def new_conversation():
        config = {"configurable": {"thread_id": uuid.uuid4().hex}}
        return lambda text: graph.invoke({"messages": [("user", text)]}, config, **options)["messages"][-1].content

    return new_conversation


def dynamodb_saver():
    from langgraph_checkpoint_aws import DynamoDBSaver

    return DynamoDBSaver(table_name="langgraph")


def main(what):
    if what in ("cold", "cold-dynamodb"):
        saver = InMemorySaver() if what == "cold" else dynamodb_saver()
        assert SCRIPT[1][1] in conversations(saver, tuned=True)()(SCRIPT[1][0])
        return usage()
    if what == "dynamodb":  # rounds of the script, one for each line read
        say = conversations(dynamodb_saver(), tuned=True)()
        for _ in sys.stdin:
            print(play_round(say), flush=True)
        return None
    return turn_times(conversations(InMemorySaver(), tuned=what == "tuned"), long_too=what == "tuned")


print(json.dumps(main(sys.argv[1])))
