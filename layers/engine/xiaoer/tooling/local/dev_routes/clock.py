from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Body, Request

from xiaoer.base import clock

router = APIRouter()
_TEN_YEARS = 10 * 365 * 86400


@router.post("/clock")
def advance(
    request: Request, advance_seconds: Annotated[float, Body(embed=True, ge=0, le=_TEN_YEARS)]
) -> dict[str, str]:
    request.app.state.stack.advance_clock(advance_seconds)
    return {"now": datetime.fromtimestamp(clock.now(), UTC).isoformat()}
