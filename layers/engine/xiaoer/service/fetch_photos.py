"""Copies a message's photos from its platform to the bucket. `webhook` has no time for that, so `turn` does it."""

from xiaoer.base import clock
from xiaoer.base.http import NoAnswer
from xiaoer.base.logs import BotFault, log_failure, logger
from xiaoer.base.refusals import Refusal
from xiaoer.channels.registry import Channels
from xiaoer.dialogue.messages import MAX_ATTACHMENTS, UserMessage
from xiaoer.replies.channel import TwoWayChannel
from xiaoer.service.attachments import Attachments

_SECONDS = 10  # after which no other is begun
_TRIES = 2


def with_photos(message: UserMessage, channels: Channels, attachments: Attachments) -> UserMessage:
    """One that cannot be had stays among the `unread`, and the message is answered all the same."""
    kept, unread, last_start = list[str](), [], clock.wall() + _SECONDS
    for thing, handle in zip(message.unread or (), message.handles, strict=True):
        is_wanted = handle and len(kept) < MAX_ATTACHMENTS and clock.wall() < last_start
        if is_wanted and (attachment_id := _copy(message, handle, channels, attachments)):
            kept.append(attachment_id)
        else:
            unread.append(thing)
    return message.model_copy(update={"attachments": kept or None, "unread": unread or None, "handles": []})


def _copy(message: UserMessage, handle: str, channels: Channels, attachments: Attachments) -> str | None:
    content, cause = _fetch(message, handle, channels), "the platform did not give it"
    try:
        if content:
            return attachments.keep(message.sender_id, content)
    except Refusal as refusal:
        cause = refusal.detail
    logger.warning("a file was not kept", extra={"message_id": message.message_id, "cause": cause})
    return None


def _fetch(message: UserMessage, handle: str, channels: Channels) -> bytes | None:
    for _ in range(_TRIES):
        try:
            channel = channels.open(message.origin.channel) if message.origin else None
            return channel.fetch(handle) if isinstance(channel, TwoWayChannel) else None
        except NoAnswer:
            continue
        except (BotFault, LookupError, TypeError, ValueError, AttributeError) as error:  # an answer of another shape
            log_failure("a file could not be fetched", error, message_id=message.message_id)
            break
    return None
