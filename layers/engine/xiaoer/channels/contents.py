"""What a platform's message holds, as the fields of a `UserMessage`."""

from collections.abc import Sequence
from typing import Any

from xiaoer.base.text import clip
from xiaoer.dialogue.messages import MAX_TEXT, Unread

Content = dict[str, Any]
_MAX_UNREAD, _DETAIL_BYTES = 10, 300
_KINDS = {
    **dict.fromkeys(("image", "img", "photo"), "picture"),
    **dict.fromkeys(("audio",), "voice"),
    **dict.fromkeys(("video_note", "animation", "media", "shortvideo"), "video"),
    **dict.fromkeys(("document", "folder"), "file"),
    **dict.fromkeys(("venue",), "location"),
    **dict.fromkeys(("contacts", "share_user"), "contact"),
}


def typed(text: str) -> Content:
    """A platform cannot be told that a message is too long, so its start is answered."""
    return {"text": text.strip()[:MAX_TEXT] or "…"}


def unread(kind: str, *details: object) -> Unread:
    """`kind` is the platform's word for it."""
    detail = ", ".join(dict.fromkeys(str(each) for each in details if each))
    return Unread(kind=_KINDS.get(kind, kind[:40]), detail=clip(detail, _DETAIL_BYTES))


def mixed(words: str | None, things: Sequence[Unread]) -> Content:
    """Words, things that the bot cannot read, or both."""
    content = typed(words or "") if (words or "").strip() or not things else {}
    return {**content, "unread": list(things[:_MAX_UNREAD])} if things else content


def linked(label: str, address: str) -> str:
    """A platform makes a link of an address that was typed. Any other label must not hide where it leads."""
    address = address.removeprefix("mailto:").removeprefix("tel:")
    if not label or not address or address.partition("://")[2].rstrip("/") == label.rstrip("/") or address == label:
        return label or address
    return f"{label} ( {address} )"  # a bracket that touched the address would be read as part of it


def place(location: dict[str, Any]) -> Unread:
    names = [location.get(key) for key in ("name", "title", "address")]
    return unread("location", *(names if any(names) else (location.get("latitude"), location.get("longitude"))))
