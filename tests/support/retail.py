"""The backend of tests/bots/retail, over any database of users, orders and products, and a guest who talks to it."""

from urllib.parse import parse_qsl, unquote, urlsplit

from tests.support.servers import Response


class RetailBackend:
    def __init__(self, database):
        self.database = database
        self.writes = []

    def __call__(self, request):
        url = urlsplit(request.path)
        kind, key, verb = [*map(unquote, url.path.strip("/").split("/")), None, None][:3]
        record = self._find_user(dict(parse_qsl(url.query))) if key is None else self.database[kind].get(key)
        if record and verb:
            self.writes.append((verb, request.json))
        return Response(200, record) if record else Response(404)

    def _find_user(self, wanted):
        for user in self.database["users"].values():
            known = {"email": user["email"], "zip": user["address"]["zip"], **user["name"]}
            if all(known[name].lower() == value.lower() for name, value in wanted.items()):
                return {"user_id": user["user_id"]}
        return None


class Guest:
    def __init__(self, shop, sender="guest"):
        self.shop, self.sender = shop, sender
        self.token = shop.request("POST", "/v1/tokens", {"sender_id": sender, "guest": True}).json["token"]

    def send(self, **content):
        return self.shop.request("POST", "/v1/messages", {"sender_id": self.sender, **content}, key=self.token)

    def say(self, *texts):
        return [self.send(text=text) for text in texts][-1]
