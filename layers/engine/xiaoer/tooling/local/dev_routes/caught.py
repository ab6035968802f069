from html import escape
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from xiaoer.base import exact_json
from xiaoer.web.responses import ExactResponse

router = APIRouter()
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Caught</title><style>body {{font: 1rem/1.5 system-ui; margin: 2rem auto; max-width: 44rem; padding: 0 1rem}}
pre {{background: #8882; overflow-wrap: anywhere; padding: 1rem; white-space: pre-wrap}}</style>
<h1>Caught</h1><p>Mail, and posts to channels whose address is not set. Newest first. None of it left this machine.</p>
{}</html>"""


@router.get("/caught")
def list_caught(request: Request) -> Response:
    """A page for a browser, and JSON, oldest first, for anything else."""
    caught = list(request.app.state.stack.catcher.caught)
    if "text/html" not in request.headers.get("accept", ""):
        return ExactResponse({"caught": caught})
    return HTMLResponse(_PAGE.format("".join(map(_section, reversed(caught))) or "<p>Nothing yet.</p>"))


def _section(entry: dict[str, Any]) -> str:
    return (
        f"<h2>{escape(entry['channel'])}, {entry['at']:%H:%M:%S} UTC</h2><pre>{escape(_text(entry['content']))}</pre>"
    )


def _text(content: Any) -> str:
    if isinstance(content, dict):
        return "\n".join(
            f"{key}: {_text(value) if isinstance(value, str) else exact_json.dumps(value)}"
            for key, value in content.items()
        )
    return content if isinstance(content, str) else exact_json.dumps(content)
