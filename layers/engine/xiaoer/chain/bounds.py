"""Keeps what the stages gather under the 256 KiB that Step Functions can carry."""

import json
from typing import Any

from xiaoer.base import exact_json
from xiaoer.chain.context import Contribution

PAYLOAD_BYTES = 240 * 1024  # the rest is for the workflow's own keys
REPORT_BYTES = 600  # a stage's name, times and cuts


def carried_size(value: object) -> int:
    """As a JSON string inside ASCII JSON, which is the longest form that it takes on its way."""
    return len(json.dumps(exact_json.dumps(value)))


def fit(contribution: Contribution, allowance: int) -> tuple[Contribution, list[str]]:
    """Shrinks whichever part is largest, until all fit. Also says what was cut."""
    whole = contribution.model_dump(exclude_defaults=True)
    kept = dict(whole)
    while carried_size(kept) > allowance and any(kept.values()):
        largest = max(kept, key=lambda name: carried_size(kept[name]) if kept[name] else 0)
        kept[largest] = _shrunk(largest, kept[largest])
    cuts = [f"{name}: kept {len(kept[name])} of {len(whole[name])}" for name in whole if kept[name] != whole[name]]
    return Contribution.model_validate(kept), cuts


def _shrunk(name: str, part: Any) -> Any:
    keep = len(part) * 7 // 8
    if isinstance(part, dict):
        return dict(sorted(part.items(), key=carried_size)[:keep])
    return part[len(part) - keep :] if name == "messages" else part[:keep]  # the oldest message, the last of others
