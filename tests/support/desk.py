"""A member of staff and a guest, as the API sees them."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from xiaoer.base import clock


class Member:
    def __init__(self, shop, name, role="agent"):
        added = shop.request("POST", "/v1/staff", {"name": name, "role": role}).json
        self.shop, self.id, self.key = shop, added["id"], added["key"]

    def call(self, method, path, body=None):
        return self.shop.request(method, f"/v1{path}", body, key=self.key)

    def reply(self, text, to="u1", **more):
        return self.call("POST", f"/conversations/{to}/messages", {"text": text, **more})

    def change(self, conversation="u1", **change):
        return self.call("PATCH", f"/conversations/{conversation}", change)

    def rows(self, query=""):
        return self.call("GET", f"/conversations?{query}").json["conversations"]

    def sees(self, query=""):
        return [row["id"] for row in self.rows(query)]


class Guest:
    def __init__(self, shop):
        self.shop, self.token = shop, None
        self.id = self.come()

    def come(self):
        """As the widget does when a page loads."""
        issued = self.shop.request("POST", "/v1/guests", key=self.token).json
        self.token = issued["token"]
        return issued["sender_id"]

    def say(self, text=None, **more):
        body = {"sender_id": self.id, **({"text": text} if text else {}), **more}
        return self.shop.request("POST", "/v1/messages", body, key=self.token)

    def turns(self):
        return self.shop.request("GET", f"/v1/conversations/{self.id}/turns", key=self.token).json["turns"]


def go_to(weekday, hour, timezone="UTC"):
    """Moves the clock on to that hour of a day of next week."""
    now = datetime.fromtimestamp(clock.now(), ZoneInfo(timezone))
    then = (now + timedelta(days=7 + weekday - now.weekday())).replace(hour=hour, minute=0, second=0)
    clock.advance(then.timestamp() - clock.now())
