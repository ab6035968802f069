"""What a platform's message holds, as the fields of a `UserMessage`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from xiaoer.base.text import clip
from xiaoer.dialogue.messages import MAX_TEXT, Unread

Content = dict[str, Any]
_MAX_UNREAD, _DETAIL_BYTES = 10, 300
_KEPT_FILES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".pdf")
_KINDS = {
    **dict.fromkeys(("image", "img", "photo"), "picture"),
    "audio": "voice",
    **dict.fromkeys(("video_note", "animation", "media", "shortvideo"), "video"),
    **dict.fromkeys(("document", "folder"), "file"),
    "venue": "location",
    **dict.fromkeys(("contacts", "share_user"), "contact"),
}


def typed(text: str) -> Content:
    """A platform cannot be told that a message is too long, so its start is answered."""
    return {"text": text.strip()[:MAX_TEXT] or "…"}


class Thing(NamedTuple):
    unread: Unread
    handle: str  # by which its file can be fetched, if it is a kind that is kept


def unread(kind: str, *details: object, handle: str | None = None) -> Thing:
    """`kind` is the platform's word for it."""
    kind, detail = _KINDS.get(kind, kind[:40]), ", ".join(dict.fromkeys(str(each) for each in details if each))
    is_kept = kind == "picture" or (kind == "file" and detail.lower().endswith(_KEPT_FILES))
    return Thing(Unread(kind=kind, detail=clip(detail, _DETAIL_BYTES)), handle if handle and is_kept else "")


def mixed(words: str | None, things: Sequence[Thing]) -> Content:
    """Words, things that the bot cannot read, or both."""
    if not things:
        return typed(words or "")
    named, handles = zip(*things[:_MAX_UNREAD], strict=True)
    return {**(typed(words) if words and words.strip() else {}), "unread": named, "handles": handles}


def linked(label: str, address: str) -> str:
    """A platform makes a link of an address that was typed. Any other label must not hide where it leads."""
    address = address.removeprefix("mailto:").removeprefix("tel:")
    if not label or not address or address.partition("://")[2].rstrip("/") == label.rstrip("/") or address == label:
        return label or address
    return f"{label} ( {address} )"  # a bracket that touched the address would be read as part of it


def place(location: dict[str, Any]) -> Thing:
    names = [location.get(key) for key in ("name", "title", "address")]
    return unread("location", *(names if any(names) else (location.get("latitude"), location.get("longitude"))))
