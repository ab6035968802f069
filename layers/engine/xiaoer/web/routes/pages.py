from pathlib import Path

from fastapi import APIRouter
from starlette.responses import HTMLResponse

router = APIRouter()
_STATIC = Path(__file__).parents[1] / "static"


@router.get("/health", tags=["health"])
def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/", include_in_schema=False)
def chat_page() -> HTMLResponse:
    return HTMLResponse((_STATIC / "chat.html").read_bytes())
