"""A real Medusa and its PostgreSQL, on loopback. Its stock and orders are made through its own API."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx

from tests.support.servers import HANG_UP, Response
from xiaoer.base import exact_json

_ADMIN = {"email": "admin@example.com", "password": "for-tests"}
_STARTS_WITHIN = 300
_PRICES = {"Teapot": 30, "Mug": 9.45}
ADDRESS = {
    "first_name": "Ann", "last_name": "Lee", "phone": "+1 775 555 0107", "address_1": "1 Old Rd", "address_2": "Flat 2",
    "city": "Reno", "province": "NV", "postal_code": "89501", "country_code": "us",
}  # fmt: skip


@contextmanager
def running(installed):
    """`installed` is the folder that `make test-medusa` fills. The database is new each time."""
    programs, port = installed / "programs/bin", _free_port()
    with ExitStack() as cleanup:
        scratch = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        environment = {
            "PATH": f"{programs}{os.pathsep}{os.defpath}",
            "HOME": str(scratch),
            "DATABASE_URL": _postgres(programs, cleanup),
            "MEDUSA_DISABLE_TELEMETRY": "true",
            "NODE_ENV": "production",
            "LOG_LEVEL": "warn",
        }
        medusa, how = installed / "node_modules/.bin/medusa", {"cwd": installed, "env": environment}
        subprocess.run([medusa, "db:migrate"], check=True, **how)
        subprocess.run(
            [medusa, "user", "--email", _ADMIN["email"], "--password", _ADMIN["password"]], check=True, **how
        )
        server = _start([medusa, "start", "--host", "127.0.0.1", "--port", str(port)], cleanup, **how)
        api = cleanup.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False))
        _wait_for(server, lambda: api.get("/health").is_success)
        yield Medusa(api)


def _postgres(programs, cleanup):
    data, port, how = cleanup.enter_context(tempfile.TemporaryDirectory()), str(_free_port()), {}
    if os.geteuid() == 0:  # as whom PostgreSQL will not run
        shutil.chown(data, "nobody")
        how = {"user": "nobody", "cwd": data}
    subprocess.run([programs / "initdb", "-D", data, "-U", "medusa", "-E", "UTF8", "--no-sync"], check=True, **how)
    server = _start([programs / "postgres", "-D", data, "-h", "127.0.0.1", "-p", port, "-k", "", "-F"], cleanup, **how)
    ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", port, "-U", "medusa", "-d", "postgres"]
    _wait_for(server, lambda: subprocess.run(ready).returncode == 0)
    return f"postgres://medusa@127.0.0.1:{port}/postgres?sslmode=disable"


def _start(command, cleanup, **how):
    process = cleanup.enter_context(subprocess.Popen(command, **how))
    cleanup.callback(process.terminate)
    return process


def _wait_for(process, is_ready):
    deadline = time.monotonic() + _STARTS_WITHIN
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if is_ready():
                return
        time.sleep(0.3)
    raise RuntimeError(f"{process.args[0]} did not start")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Medusa:
    """What a shop's staff and its storefront do."""

    def __init__(self, api):
        self.api = api
        api.headers["Authorization"] = f"Bearer {self.post('/auth/user/emailpass', **_ADMIN)['token']}"
        self.key = self._make("api-keys", title="Bot", type="secret")["token"]
        self.region = self._make(
            "regions", name="US", currency_code="usd", countries=["us"], payment_providers=["pp_system_default"]
        )["id"]
        channel = self.get("/admin/sales-channels")["sales_channels"][0]["id"]
        storefront = self._make("api-keys", title="Storefront", type="publishable")
        self.post(f"/admin/api-keys/{storefront['id']}/sales-channels", add=[channel])
        api.headers["x-publishable-api-key"] = storefront["token"]
        profile = self._make("shipping-profiles", name="Parcels", type="default")["id"]
        self.shipping = self._shipping(channel, profile)
        self.variants = {name: self._variant(name, price, channel, profile) for name, price in _PRICES.items()}

    def get(self, path, **query):
        return _read(self.api.get(path, params=query))

    def post(self, path, /, **body):
        return _read(self.api.post(path, json=body))

    def _make(self, kind, /, **body):
        (made,) = self.post(f"/admin/{kind}", **body).values()
        return made

    def _shipping(self, channel, profile):
        place = f"/admin/stock-locations/{self._make('stock-locations', name='Warehouse')['id']}"
        self.post(f"{place}/sales-channels", add=[channel])
        self.post(f"{place}/fulfillment-providers", add=["manual_manual"])
        self.post(f"{place}/fulfillment-sets", name="Delivery", type="shipping")
        (delivery,) = self.get(place, fields="*fulfillment_sets")["stock_location"]["fulfillment_sets"]
        country = {"type": "country", "country_code": "us"}
        zoned = self._make(f"fulfillment-sets/{delivery['id']}/service-zones", name="US", geo_zones=[country])
        return self._make(
            "shipping-options",
            name="Post",
            service_zone_id=zoned["service_zones"][0]["id"],
            shipping_profile_id=profile,
            provider_id="manual_manual",
            price_type="flat",
            type={"label": "Post", "description": "By post", "code": "post"},
            prices=[{"currency_code": "usd", "amount": 5}],
        )["id"]

    def _variant(self, name, price, channel, profile):
        variant = {"title": "Blue", "options": {"Colour": "Blue"}, "manage_inventory": False}
        return self._make(
            "products",
            title=name,
            status="published",
            sales_channels=[{"id": channel}],
            shipping_profile_id=profile,
            options=[{"title": "Colour", "values": ["Blue"]}],
            variants=[{**variant, "prices": [{"currency_code": "usd", "amount": price}]}],
        )["variants"][0]["id"]

    def buy(self, email, *, captured=True, **cart):
        """A teapot and two mugs."""
        items = [{"variant_id": self.variants[name], "quantity": count} for name, count in [("Teapot", 1), ("Mug", 2)]]
        cart = {"region_id": self.region, "email": email, "items": items, "shipping_address": ADDRESS, **cart}
        cart_id = self._in_the_store("carts", **cart)["cart"]["id"]
        self._in_the_store(f"carts/{cart_id}/shipping-methods", option_id=self.shipping)
        collection = self._in_the_store("payment-collections", cart_id=cart_id)["payment_collection"]["id"]
        self._in_the_store(f"payment-collections/{collection}/payment-sessions", provider_id="pp_system_default")
        order = Order(self, self._in_the_store(f"carts/{cart_id}/complete")["order"]["id"])
        if captured:
            self.post(f"/admin/payments/{order.payment['id']}/capture")
        return order

    def _in_the_store(self, path, /, **body):
        return _read(self.api.post(f"/store/{path}", json=body, headers={"Authorization": ""}))


class Order:
    """Each property is read from Medusa afresh."""

    def __init__(self, medusa, ref):
        self.medusa, self.ref, self.path = medusa, ref, f"/admin/orders/{ref}"
        self.number, self.customer = str(self["display_id"]), self["customer_id"]

    def __getitem__(self, key):
        return self.medusa.get(self.path, fields="+customer_id,+email")["order"][key]

    @property
    def payment(self):
        return self["payment_collections"][0]["payments"][0]

    @property
    def refunds(self):
        return [refund["amount"] for refund in self.payment["refunds"]]

    @property
    def returns(self):
        return self.medusa.get("/admin/returns", order_id=self.ref, fields="id,status,*items")["returns"]

    def pack(self, *names):
        self.medusa.post(f"{self.path}/fulfillments", items=self.lines(*names))
        return f"{self.path}/fulfillments/{self['fulfillments'][0]['id']}"

    def ship(self, *names):
        label = {"tracking_number": f"1Z{self.number}", "tracking_url": "https://post.example/1Z", "label_url": "#"}
        self.medusa.post(f"{self.pack(*names)}/shipments", items=self.lines(*names), labels=[label])
        return self

    def deliver(self):
        self.medusa.post(f"{self.path}/fulfillments/{self['fulfillments'][0]['id']}/mark-as-delivered")
        return self

    def send_back(self, name):
        """One of them, which the shop then receives."""
        path = f"/admin/returns/{self.medusa.post('/admin/returns', order_id=self.ref)['return']['id']}"
        one = {"items": [{**self.lines(name)[0], "quantity": 1}]}
        steps = {"request-items": one, "request": {}, "receive": {}, "receive-items": one, "receive/confirm": {}}
        for step, body in steps.items():
            self.medusa.post(f"{path}/{step}", **body)

    def lines(self, *names):
        """With no name, all."""
        chosen = (item for item in self["items"] if not names or item["title"] in names)
        return [{"id": item["id"], "quantity": item["quantity"]} for item in chosen]


class Line:
    """Carries the bot's requests to Medusa. It can lose the next write, or its answer."""

    def __init__(self, serve, medusa):
        self.loses = None  # "request" or "answer"
        self.writes = []  # the paths that reached Medusa
        self._api = medusa.api
        self.settings = {"MEDUSA_URL": serve(self._carry).url, "MEDUSA_KEY": medusa.key}

    def _carry(self, request):
        lost = None
        if request.method != "GET":
            lost, self.loses = self.loses, None
            if lost == "request":
                return HANG_UP
            self.writes.append(request.path)
        url = f"{self._api.base_url}{request.path}"
        answer = self._api.send(httpx.Request(request.method, url, headers=request.headers, content=request.body))
        return HANG_UP if lost else Response(answer.status_code, answer.content)


def _read(response):
    assert response.is_success, f"{response.request.url.path}: {response.text}"
    return exact_json.loads(response.content)
