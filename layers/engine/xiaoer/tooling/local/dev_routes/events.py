import json
from typing import Any

from fastapi import APIRouter, Request

from xiaoer.base.refusals import (
    NotFound,
)
from xiaoer.tooling.local.samples import signed_now

router = APIRouter()


@router.get("/events/{name}")
def sample_event(name: str, request: Request) -> Any:
    """A file of events/, signed as of now, to pipe into `sam local invoke --event -`."""
    samples = {path.name: path for path in (request.app.state.stack.template.project / "events").glob("*.json")}
    if name not in samples:
        raise NotFound(f"There is no such sample. Use one of: {', '.join(sorted(samples))}.")
    return signed_now(json.loads(samples[name].read_bytes()))
