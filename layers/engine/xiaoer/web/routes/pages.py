"""The chat page, the console, the staff inbox and the widget. Their links are relative, to work under any stage."""

import gzip
from functools import cache
from pathlib import Path, PurePosixPath

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from xiaoer.base.ids import digest
from xiaoer.base.refusals import (
    NotFound,
)
from xiaoer.bootstrap import adapters
from xiaoer.web import bundle

router = APIRouter()
_STATIC = Path(__file__).parents[1] / "static"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self' $BUCKET; img-src 'self' https: http:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_PAGE_HEADERS = {"Referrer-Policy": "no-referrer", "Cache-Control": "no-cache"}
# Browsers fetch modules with CORS. These files are public; `web.origins` guards the API.
_ASSET_HEADERS = {"Access-Control-Allow-Origin": "*", "X-Content-Type-Options": "nosniff"}


@router.get("/health", tags=["health"])
def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/", include_in_schema=False)
def chat_page(request: Request) -> Response:
    # API Gateway also serves /live/ as /live, where relative links would lose the stage.
    asked_for = request.scope.get("aws.event", {}).get("requestContext", {}).get("path", "/")
    return _page("chat") if asked_for.endswith("/") else RedirectResponse(f"./{PurePosixPath(asked_for).name}/")


@router.get("/console", include_in_schema=False)
def console_page() -> Response:
    return _page("console")


@router.get("/inbox", include_in_schema=False)
def inbox_page() -> Response:
    return _page("inbox")


@router.get("/staff", include_in_schema=False)
def staff_page() -> Response:
    return _page("staff")


@router.get("/reports", include_in_schema=False)
def reports_page() -> Response:
    return _page("reports")


@router.get("/widget.js", include_in_schema=False)
def widget_script(request: Request) -> Response:
    headers = {**_ASSET_HEADERS, "Cache-Control": "max-age=86400", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(_zipped_widget(), 200, {**headers, "Content-Encoding": "gzip"}, _MEDIA_TYPES[".js"])
    return Response(_widget(), 200, headers, _MEDIA_TYPES[".js"])


@router.get("/static/{version}/{name:path}", include_in_schema=False)
def asset(version: str, name: str) -> Response:
    """The address changes with the content, so a browser asks for each file once and never mixes two releases."""
    media_type = _MEDIA_TYPES.get(PurePosixPath(name).suffix)
    if name not in _files() or not media_type:
        raise NotFound("There is no such file.")
    caching = "max-age=31536000, immutable" if version == _version() else "no-store"
    return Response(_files()[name], media_type=media_type, headers={**_ASSET_HEADERS, "Cache-Control": caching})


def _page(name: str) -> Response:
    bucket = adapters().files
    headers = {**_PAGE_HEADERS, "Content-Security-Policy": _POLICY.replace("$BUCKET", bucket.origin if bucket else "")}
    return HTMLResponse(_with_version("page.html").replace("$PAGE", name), headers=headers)


def _with_version(name: str) -> str:
    return _files()[name].replace("$VERSION", _version())


@cache
def _widget() -> str:
    styles = bundle.styles(_files(), "base/theme.css", "chat/chat.css", "widget/widget.css")
    script = _with_version("widget.js").replace("$STYLES", styles)
    return script.replace("$MODULES", bundle.modules(_files(), "widget/mount.js"))


@cache
def _zipped_widget() -> bytes:
    return gzip.compress(_widget().encode())


@cache
def _files() -> dict[str, str]:
    paths = sorted(path for path in _STATIC.rglob("[!.]*") if path.is_file())
    return {path.relative_to(_STATIC).as_posix(): path.read_text(encoding="utf-8") for path in paths}


@cache
def _version() -> str:
    return digest(_files(), 10)
