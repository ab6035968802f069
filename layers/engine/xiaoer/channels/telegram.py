"""A Telegram bot: setWebhook's updates in, sendMessage out."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field
from pydantic_core import from_json

from xiaoer.channels.chat import ChatChannel, ChatSettings, disarmed, pressed, quoting, shortened, utf16_length
from xiaoer.channels.common import Url, file_at, post, refusal, require_equal
from xiaoer.channels.contents import Content, Thing, mixed, place, typed, unread
from xiaoer.dialogue.messages import UserMessage
from xiaoer.replies.channel import Callback, ChannelExecutionContext, Outgoing, Rate, Receipt, ReplyResult

_DIRECT_RATE, _GROUP_RATE = Rate(sends=3, per=3), Rate(sends=1, per=3.1)  # a group takes 20 a minute
_MENTION = re.compile(r"(?<![A-Za-z0-9_])@(?=[A-Za-z])")  # Telegram finds @names even in plain text
_LINK = re.compile(r"(\bhttps?://(?:[a-z0-9-]+\.)+[a-z]{2,}/[\w./@-]*)", re.ASCII)  # in which an @ names nobody
_TO_THE_BOT = re.compile(r"(?:^(/\w+)|(?<![\w/.]))@\w+bot\b", re.IGNORECASE | re.ASCII)
_START = re.compile(r"/start\b(.*)", re.DOTALL)
# In this order, as a venue also has a location, and an animation a document. Joins and such are not among them.
_NOT_TEXT = (
    *("photo", "voice", "audio", "video", "video_note", "sticker", "animation", "document", "venue", "location"),
    *("contact", "dice", "poll", "story", "game", "checklist", "paid_media"),
)


class TelegramSettings(ChatSettings):
    bot_token: Annotated[str, Field(pattern=r"^[A-Za-z0-9_:-]+$")]
    secret_token: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,256}$")]
    api_url: Url = "https://api.telegram.org"


class TelegramChannel(ChatChannel):
    code = "telegram"
    description = "Talks with Telegram users, in private chats and groups"
    Settings = TelegramSettings
    max_size = 4096
    max_choices, max_press_bytes = 25, 64

    def size(self, text: str) -> int:
        return utf16_length(_pinging_nobody(text))

    def pace(self, outgoing: Outgoing) -> tuple[str, Rate]:
        chat = self.chat_for(outgoing)
        return f"{self.name} {chat}", self.settings.rate or (_DIRECT_RATE if chat.isdecimal() else _GROUP_RATE)

    def read(self, callback: Callback) -> Receipt:
        presented = callback.headers.get("x-telegram-bot-api-secret-token")
        require_equal(presented, self.settings.secret_token, "The secret token")
        update = from_json(callback.body)
        # Not by `update_id`, which starts afresh after an idle week, while ours are still remembered.
        if press := update.get("callback_query"):
            # The button spins until this is called, and Telegram takes a call as the webhook's answer.
            answer = json.dumps({"method": "answerCallbackQuery", "callback_query_id": press["id"]})
            if not (press.get("message") and press.get("data")):
                return Receipt(body=answer)
            return Receipt(
                [self._from(press["from"], press["message"], f"press-{press['id']}", pressed(press["data"]))],
                body=answer,
            )
        edit = update.get("edited_message")
        message = edit or update.get("message") or {}
        sender, has_words = message.get("from"), "text" in message or "caption" in message
        # A live location is edited every few seconds.
        if not sender or sender.get("is_bot") or not (has_words or (_things(message) and not edit)):
            return Receipt()
        if edit:
            edit_id = f"edit-{message['message_id']}-{update['update_id']}"
            return Receipt([self._from(sender, message, edit_id, {**_content(message), "via": "edit", "handles": []})])
        quoted = message.get("reply_to_message") or {}
        # In a forum, a message that quotes nothing is a reply to the opening of its topic.
        quote = {} if "forum_topic_created" in quoted else quoting(quoted.get("message_id"))
        return Receipt([self._from(sender, message, message["message_id"], {**_content(message), **quote})])

    def fetch(self, handle: str) -> bytes | None:
        bot = f"bot{self.settings.bot_token}"
        path = (post(self.endpoint(f"{bot}/getFile"), {"file_id": handle})[1].get("result") or {}).get("file_path")
        return file_at(self.endpoint(f"file/{bot}/{path}")) if path else None

    def check(self) -> ReplyResult:
        response, answer = post(self.endpoint(f"bot{self.settings.bot_token}/getMe"), {})
        return ReplyResult.sent() if answer.get("ok") is True else refusal(response, answer.get("error_code"))

    def send(self, outgoing: Outgoing, context: ChannelExecutionContext) -> ReplyResult:
        message: dict[str, Any] = {"chat_id": self.chat_for(outgoing), "text": _pinging_nobody(outgoing.text) or "…"}
        if topic := outgoing.address.get("topic"):
            message["message_thread_id"] = topic
        if outgoing.choices:
            rows = [[{"text": shortened(c.title, 64), "callback_data": self.press(c)}] for c in outgoing.choices]
            message["reply_markup"] = {"inline_keyboard": rows}
        response, answer = post(self.endpoint(f"bot{self.settings.bot_token}/sendMessage"), message)
        if response.ok and answer.get("ok") is True:
            return ReplyResult.sent(str(answer["result"]["message_id"]))
        code, wait = answer.get("error_code"), (answer.get("parameters") or {}).get("retry_after")
        return refusal(response, code, retryable=isinstance(code, int) and (code == 429 or code >= 500), wait=wait)

    def _from(
        self, user: Mapping[str, Any], on: Mapping[str, Any], message_id: object, content: Mapping[str, Any]
    ) -> UserMessage:
        chat = str(on["chat"]["id"])
        who = chat if chat == str(user["id"]) else f"{chat}:{user['id']}"
        topic = on.get("message_thread_id") if on.get("is_topic_message") else None
        return self.message(who, message_id, {"to": chat, "topic": topic}, content)


def _pinging_nobody(text: str) -> str:
    return "".join(piece if place % 2 else disarmed(piece, _MENTION) for place, piece in enumerate(_LINK.split(text)))


def _content(message: Mapping[str, Any]) -> Content:
    text = _TO_THE_BOT.sub(lambda found: found[1] or "", _with_links(message))
    if start := _START.match(text):  # what Telegram sends when someone opens the chat, with the link's parameter
        greeting = "你好" if message["from"].get("language_code", "").startswith("zh") else "hello"
        return {**typed(f"{greeting} {start[1].strip()}"), "via": "link"} if start[1].strip() else typed(greeting)
    return mixed(text, _things(message))


def _with_links(message: Mapping[str, Any]) -> str:
    """The address behind a label is not in the text."""
    entities = message.get("entities") or message.get("caption_entities") or ()
    hidden = [entity["url"] for entity in entities if entity["type"] == "text_link"]
    return " ".join([message.get("text") or message.get("caption") or "", *hidden])


def _things(message: Mapping[str, Any]) -> list[Thing]:
    kind = next((kind for kind in _NOT_TEXT if kind in message), None)
    if kind is None:
        return []
    part = message[kind][-1] if kind == "photo" else message[kind]  # a photo's sizes come smallest first
    if kind in ("venue", "location"):
        return [place(part)]
    details = map(part.get, ("first_name", "phone_number", "file_name", "emoji", "question"))
    return [unread(kind, *details, handle=part.get("file_id"))]
