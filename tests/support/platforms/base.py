"""A platform's side of a channel, on loopback: it refuses what the real one documents that it refuses."""

import itertools
import json
from dataclasses import dataclass, field

from tests.support.servers import Response
from xiaoer.base import clock

numbers = itertools.count(1000)


@dataclass
class Sent:
    text: str
    to: str = ""
    buttons: list = field(default_factory=list)  # of (title, data)
    key: str | None = None  # the idempotency key, if the platform takes one
    pings: bool = False
    raw: object = None
    at: float = field(default_factory=clock.now)


class Refused(Exception):
    pass


def require(condition, rule):
    if not condition:
        raise Refused(rule)


def utf16(text):
    return len(text.encode("utf-16-le")) // 2


def encoded(document):
    return json.dumps(document, ensure_ascii=False).encode()


class Platform:
    """Each function in `faults` answers one send in its place. `broken_rules` must stay empty."""

    name = ""
    rate = None  # (sends, seconds) to one chat
    takes_key = False
    gives_id = True
    files_at = None  # where it says that a file is, if not with itself
    joins = False  # a turn's messages come as one
    limit = None  # about how many bytes of Chinese fill one message
    signature_lasts = None

    def __init__(self, serve):
        self.sent, self.faults, self.broken_rules = [], [], []
        self.file = None  # what every picture holds; None if it is gone
        self.always = None  # answers every send in its place
        self.server = serve(self._respond)
        self.url = self.server.url

    @property
    def texts(self):
        return [text for sent in self.sent for text in (sent.text.split("\n\n") if self.joins else [sent.text])]

    def accept(self, request):
        try:
            sent = self.parse(request)
            if self.rate:
                recent = [s for s in self.sent if s.to == sent.to and s.at > clock.now() - self.rate[1]]
                require(len(recent) < self.rate[0], "rate")
        except (Refused, KeyError) as rule:
            self.broken_rules.append(repr(rule))
            return self.refusal(request)
        self.sent.append(sent)
        return self.success(sent)

    def other_call(self, request):
        """The answer to a call that is not a send, such as one for a token."""

    def file_response(self, is_authorised=True):
        return Response(200, self.file) if self.file and is_authorised else Response(404)

    def outage(self, request):
        return Response(502, b"<html>Bad Gateway</html>", {"Content-Type": "text/html"})

    def throttle(self, seconds):
        return lambda request: Response(429, {}, {"Retry-After": str(seconds)})

    def post(self, shop, body, headers):
        return shop.request("POST", f"/v1/webhooks/{self.name}", body, key=None, headers=headers)

    def write(self, shop, text, user="7", message_id=None, **signing):
        return self.call_back(shop, self.text_event(text, user, message_id or next(numbers)), **signing)

    def press(self, shop, data, user="7"):
        return self.call_back(shop, self.press_event(data, user, next(numbers)))

    def choose(self, shop, title, user="7"):
        """As its user would: by the latest button with this title, or else by its number in the list."""
        for sent in reversed(self.sent):
            for shown, data in sent.buttons:
                if title in shown:
                    return self.press(shop, data, user)
            for line in sent.text.splitlines():
                number, _, shown = line.partition(". ")
                if number.isdecimal() and title in shown:
                    return self.write(shop, number, user)
        raise AssertionError(f"nothing offers {title!r} in {self.sent}")

    def _respond(self, request):
        return self.other_call(request) or (self.always or (self.faults.pop(0) if self.faults else self.accept))(
            request
        )


class Tokens:
    def __init__(self):
        self.issued, self.good = 0, set()

    def issue(self):
        self.issued += 1
        self.good.add(token := f"t-{next(numbers)}")
        return token
