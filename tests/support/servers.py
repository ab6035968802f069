"""Real HTTP servers on loopback, in the parts of the shop's backend and of a webhook's receiver."""

import base64
import contextlib
import threading
from dataclasses import dataclass, field
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from standardwebhooks import Webhook

from xiaoer.base import exact_json

WEBHOOK_SECRET = "whsec_" + base64.b64encode(b"a secret for the tests' webhooks").decode()


@dataclass
class Request:
    method: str
    path: str
    headers: dict  # names in lower case
    body: bytes

    @property
    def json(self):
        return exact_json.loads(self.body)


@dataclass
class Response:
    status: int = 200
    body: object = None  # bytes; an iterator of bytes, to stream; or plain data, for JSON
    headers: dict = field(default_factory=dict)


HANG_UP = Response(0)


class Server:
    def __init__(self, respond):
        self.requests = []
        requests = self.requests

        class Handler(BaseHTTPRequestHandler):
            def answer(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                request = Request(self.command, self.path, {k.lower(): v for k, v in self.headers.items()}, body)
                requests.append(request)
                response = respond(request)
                if response is not HANG_UP:
                    with contextlib.suppress(ConnectionError):
                        _write(self, response)

            do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

            def log_message(self, *_):
                pass

        ThreadingHTTPServer.request_queue_size = 128
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


def _write(handler, response):
    body = response.body
    if not isinstance(body, bytes) and not hasattr(body, "__next__"):
        body = exact_json.dumps({} if body is None else body).encode()
    handler.send_response(response.status)
    for name, value in {"Content-Type": "application/json", **response.headers}.items():
        handler.send_header(name, value)
    handler.end_headers()
    for chunk in [body] if isinstance(body, bytes) else body:
        handler.wfile.write(chunk)
        handler.wfile.flush()


class Receiver:
    """Takes signed replies. Each function in `faults` answers one request in its place."""

    def __init__(self, serve):
        self.faults = []
        self.accepted = []
        self.server = serve(self._respond)
        self.settings = {"CRM_URL": self.server.url, "CRM_SECRET": WEBHOOK_SECRET}

    def accept(self, request):
        Webhook(WEBHOOK_SECRET).verify(request.body, request.headers)
        self.accepted.append(request)
        return Response(200)

    @property
    def texts(self):
        return [request.json["message"]["text"] for request in self.accepted if "sender_id" in request.json]

    def _respond(self, request):
        return (self.faults.pop(0) if self.faults else self.accept)(request)


class ShopBackend:
    """Honours Idempotency-Key and nothing else: asked twice under two keys, it refunds twice."""

    def __init__(self, serve):
        self.orders = {
            "A1001": {"customer_id": "u1", "status": "paid", "total": Decimal("19.90"), "parcel": "in Shanghai"},
            "A1002": {"customer_id": "u1", "status": "paid", "total": Decimal("250.00"), "parcel": "in Hangzhou"},
            "A1003": {"customer_id": "u1", "status": "refunded", "total": Decimal("5.00"), "parcel": "delivered"},
            "A2001": {"customer_id": "u2", "status": "paid", "total": Decimal("77.00"), "parcel": "in Suzhou"},
        }
        self._lock = threading.Lock()
        self.server = serve(self._respond)
        self.url = self.server.url
        self.reset()

    def reset(self):
        self.refunds = []
        self.faults = []  # each answers one write in its place
        self._by_key = {}
        self.server.requests.clear()

    @property
    def writes(self):
        return [request for request in self.server.requests if request.method != "GET"]

    def refund(self, request):
        with self._lock:
            key = request.headers.get("idempotency-key") or object()
            if key not in self._by_key:
                self.refunds.append(request.json)
                self._by_key[key] = {"id": f"R{len(self.refunds)}"}
            return Response(200, self._by_key[key])

    def _respond(self, request):
        if request.method != "GET":
            return (self.faults.pop(0) if self.faults else self.refund)(request)
        order = self.orders.get(unquote(request.path.removeprefix("/orders/")))
        return Response(200, order) if order else Response(404, {"message": "no such order"})
