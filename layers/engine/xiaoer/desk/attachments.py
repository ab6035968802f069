"""The kinds of file that may be sent. An attachment's id ends in its kind, so an id alone says how to serve it."""

import re
from typing import NamedTuple

MAX_BYTES = 10 * 1024 * 1024
TAKEN = "JPEG, PNG, WebP, HEIC and PDF"


class Kind(NamedTuple):
    content_type: str
    start: re.Pattern[bytes]
    is_shown: bool  # by every browser, as a picture. The others are served as downloads


KINDS = {
    "jpg": Kind("image/jpeg", re.compile(rb"\xff\xd8\xff"), True),
    "png": Kind("image/png", re.compile(rb"\x89PNG\r\n\x1a\n"), True),
    "webp": Kind("image/webp", re.compile(rb"RIFF.{4}WEBP", re.DOTALL), True),
    "heic": Kind("image/heic", re.compile(rb".{4}ftyp(?:he[iv][cxms]|m(?:if|sf)1)", re.DOTALL), False),
    "pdf": Kind("application/pdf", re.compile(rb"%PDF-"), False),
}
_OTHER_NAMES = {"image/jpg": "jpg", "image/heif": "heic"}


def ending_for(content_type: str) -> str | None:
    endings = {kind.content_type: ending for ending, kind in KINDS.items()} | _OTHER_NAMES
    return endings.get(content_type.partition(";")[0].strip().lower())


def ending_of(content: bytes) -> str | None:
    return next((ending for ending, kind in KINDS.items() if kind.start.match(content)), None)


def kind_of(attachment_id: str) -> Kind:
    return KINDS[attachment_id.rpartition(".")[2]]
