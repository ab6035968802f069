"""A Shopify on loopback: Shopify's own schema, executed over a few orders."""

import gzip
import json
import re
from decimal import Decimal
from functools import cache
from urllib.parse import parse_qs

from graphql import build_client_schema, execute_sync, parse, validate

from tests.support.servers import HANG_UP, Response

SHOP, CLIENT_ID, CLIENT_SECRET = "hill.myshopify.com", "app-id", "app-secret"


@cache
def schema(path):
    with gzip.open(path) as file:
        return build_client_schema(json.load(file)["data"], assume_valid=True)


def _money(amount):
    return {"presentmentMoney": {"amount": str(amount), "currencyCode": "USD"}}


def _order(number, customer, email, *, sent):
    lines = [
        {
            "id": f"gid://shopify/LineItem/{number}{n}",
            "name": name,
            "refundableQuantity": count,
            "price": Decimal(price),
        }
        for n, (name, count, price) in enumerate([("Teapot", 1, "30.0"), ("Mug", 2, "9.5")])
    ]
    tracking = [{"company": "UPS", "number": f"1Z{number}", "url": None}]

    def suggest(info, refundLineItems, **_):
        prices = {line["id"]: line["price"] for line in lines}
        amount = sum(prices[each["lineItemId"]] * each["quantity"] for each in refundLineItems)
        parent = {"id": "gid://shopify/OrderTransaction/1"}
        return {
            "suggestedTransactions": [{"gateway": "card", "parentTransaction": parent, "amountSet": _money(amount)}]
        }

    return {
        "id": f"gid://shopify/Order/{number}", "name": f"#{number}",
            "email": email, "createdAt": "2026-11-02T10:00:00Z",
        "customer": {"id": f"gid://shopify/Customer/{customer}"}, "totalPriceSet": _money("49.0"), "cancelledAt": None,
        "displayFinancialStatus": "PAID", "displayFulfillmentStatus": "FULFILLED" if sent else "UNFULFILLED",
        "shippingAddress": {"firstName": "Ann", "lastName": "Lee", "address1": "1 Old Rd", "address2": "Flat 2",
            "city": "Reno",
                            "provinceCode": "NV", "zip": "89501", "countryCodeV2": "US",
                                "phone": f"+1 775 555 01{customer:02}"},
        "lineItems": {"nodes": lines}, "refunds": [], "returns": {"nodes": []}, "suggestedRefund": suggest,
        "fulfillments": [{"status": "SUCCESS", "deliveredAt": "2026-11-05T10:00:00Z", "trackingInfo": tracking}] * sent,
    }  # fmt: skip


class Shopify:
    def __init__(self, serve, schema_path):
        self.schema = schema(schema_path)
        made = [
            _order(1001, 7, "ann@example.com", sent=True),
            _order(1002, 7, "ann@example.com", sent=False),
            _order(10010, 8, "bob@example.com", sent=False),
        ]
        self.orders = {order["id"]: order for order in made}
        self.tokens, self.issued, self.mutations = set(), 0, []
        self.next_mutation = None  # "lost" runs it and hangs up; "throttled" and "broken" do not run it
        self.server = serve(self._respond)
        self.settings = {
            "SHOPIFY_URL": self.server.url,
            "SHOPIFY_SHOP": SHOP,
            "SHOPIFY_CLIENT_ID": CLIENT_ID,
            "SHOPIFY_CLIENT_SECRET": CLIENT_SECRET,
        }

    def record(self, number):
        return self.orders[f"gid://shopify/Order/{number}"]

    def _respond(self, request):
        if request.path == "/admin/oauth/access_token":
            return self._token(parse_qs(request.body.decode()))
        if request.headers.get("x-shopify-access-token") not in self.tokens:
            return Response(401, {"errors": "Invalid API key or access token"})
        sent, fault = json.loads(request.body), None
        document = parse(sent["query"])
        assert not validate(self.schema, document)
        if sent["query"].startswith("mutation"):
            fault, self.next_mutation = self.next_mutation, None
        if code := {"throttled": "THROTTLED", "broken": "INTERNAL_SERVER_ERROR"}.get(fault):
            return Response(200, {"errors": [{"message": code, "extensions": {"code": code}}]})
        root = {name[1:]: getattr(self, name) for name in dir(self) if name[1:] in _FIELDS}
        result = execute_sync(self.schema, document, root, variable_values=sent["variables"])
        return HANG_UP if fault == "lost" else Response(200, result.formatted)

    def _token(self, form):
        if form != {"grant_type": ["client_credentials"], "client_id": [CLIENT_ID], "client_secret": [CLIENT_SECRET]}:
            return Response(400, {"error": "invalid_client"})
        self.issued += 1
        self.tokens.add(token := f"token-{self.issued}")
        return Response(200, {"access_token": token, "expires_in": 86399})

    def _orders(self, info, query, **_):
        """As loose as a search may be: whatever is asked for, every order is found."""
        return {"nodes": list(reversed(self.orders.values()))}

    def _order(self, info, id):
        return self.orders[id]

    def _products(self, info, query, **_):
        variants = [
            {"sku": f"SHELL-{size}", "price": "99.00", "inventoryQuantity": left, "availableForSale": left > 0,
             "selectedOptions": [{"value": size}]}
            for size, left in [("M", 0), ("L", 17)]
        ]  # fmt: skip
        handles = re.findall(r'handle:"(.*?)"', query)
        return {
            "nodes": [{"handle": handle, "status": "ACTIVE", "variants": {"nodes": variants}} for handle in handles]
        }

    def _returnableFulfillments(self, info, orderId, **_):
        items = [
            {
                "quantity": line["refundableQuantity"],
                "fulfillmentLineItem": {"id": f"{line['id']}-sent", "lineItem": line},
            }
            for line in self.orders[orderId]["lineItems"]["nodes"]
        ]
        return {"nodes": [{"returnableFulfillmentLineItems": {"nodes": items}}]}

    def _orderCancel(self, info, orderId, **options):
        order = self.orders[orderId]
        if order["cancelledAt"] or order["fulfillments"] or order["returns"]["nodes"]:
            return {"orderCancelUserErrors": [{"code": "INVALID", "message": "Cannot cancel"}]}
        order["cancelledAt"] = "2026-11-03T10:00:00Z"
        self.mutations.append(("cancel", options))
        return {"job": {"id": "gid://shopify/Job/1"}, "orderCancelUserErrors": []}

    def _orderUpdate(self, info, input):
        self.mutations.append(("update", input))
        return {"userErrors": []}

    def _refundCreate(self, info, input):
        assert [directive.name.value for directive in info.field_nodes[0].directives] == ["idempotent"]
        order = self.orders[input["orderId"]]
        for each in input["refundLineItems"]:
            line = next(line for line in order["lineItems"]["nodes"] if line["id"] == each["lineItemId"])
            line["refundableQuantity"] -= each["quantity"]
        paid = [{"status": "SUCCESS", "amountSet": _money(each["amount"])} for each in input["transactions"]]
        order["refunds"].append(
            {"note": input["note"], "createdAt": "2026-11-06T10:00:00Z", "transactions": {"nodes": paid}}
        )
        self.mutations.append(("refund", input))
        return {"refund": order["refunds"][-1], "userErrors": []}

    def _returnRequest(self, info, input):
        self.orders[input["orderId"]]["returns"]["nodes"].append(
            {"id": "gid://shopify/Return/1", "status": "REQUESTED"}
        )
        self.mutations.append(("return", input))
        return {"userErrors": []}


_FIELDS = (
    "orders",
    "order",
    "products",
    "returnableFulfillments",
    "orderCancel",
    "orderUpdate",
    "refundCreate",
    "returnRequest",
)
