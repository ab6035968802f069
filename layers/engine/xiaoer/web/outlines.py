"""A flow as the console draws it. It has no arguments, addresses or settings."""

from datetime import timedelta
from typing import Any

from xiaoer.flows.definitions import STEPS, Step
from xiaoer.flows.program import branches

_KINDS = {model: kind for kind, model in STEPS.items()}


def outline(flow: str, steps: list[Step], block: str = "steps") -> list[dict[str, Any]]:
    return [_node(flow, step, f"{block}.{index}") for index, step in enumerate(steps)]


def _node(flow: str, step: Step, path: str) -> dict[str, Any]:
    kind = _KINDS[type(step)]
    written = step.model_dump(by_alias=True)
    label = ", ".join(written["set"]) if kind == "set" else written[kind]
    if kind == "wait":
        label = label["event"] if isinstance(label, dict) else str(timedelta(seconds=written["wait"]))
    if kind == "say" and not label:
        label = next((card["title"] for card in (written["card"], *written["cards"]) if card), "")
    return {
        "place": f"{flow}:{path}",
        "kind": kind,
        "label": "" if label is True else label,
        "branches": {name: outline(flow, steps, f"{path}.{name}") for name, steps in branches(step).items() if steps},
    }
