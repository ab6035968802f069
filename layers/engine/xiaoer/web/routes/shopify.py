"""Signs a storefront's customer in. Shopify's app proxy says who they are, and signs that with the app's secret."""

import hmac

from fastapi import APIRouter, Request
from starlette.datastructures import QueryParams

from xiaoer.base import clock
from xiaoer.base.refusals import Unauthenticated
from xiaoer.base.secrets import MissingSecret, resolve
from xiaoer.bootstrap import bot, secret
from xiaoer.web.routes.tokens import Token

router = APIRouter(tags=["tokens"])
_GOOD_FOR = 90  # seconds, as in Shopify's own library


@router.get("/v1/shopify/token")
@router.get("/v1/shopify/token/", include_in_schema=False)  # the proxy adds the slash when the path ends at its root
def shopify_token(request: Request) -> Token:
    """A token for the customer who is signed in to the storefront. Only Shopify's app proxy can call it."""
    try:
        settings = resolve(bot().setting("web").get("shopify"), secret)
    except MissingSecret:
        settings = None
    if not settings or not settings["secret"]:
        raise Unauthenticated("This bot has no `web.shopify`, or its secrets are not set.")
    query = request.query_params
    timestamp, customer = (",".join(query.getlist(name)) for name in ("timestamp", "logged_in_customer_id"))
    is_fresh = timestamp.isdecimal() and len(timestamp) < 12 and abs(clock.wall() - int(timestamp)) <= _GOOD_FOR
    if not (_is_signed(query, settings["secret"]) and is_fresh and query.getlist("shop") == [settings["shop"]]):
        raise Unauthenticated("This request was not signed just now by the shop's app proxy.")
    if not (customer.isdecimal() and len(customer) <= 20):
        raise Unauthenticated("Nobody is signed in to the storefront.")
    return Token.issue(f"shopify-{customer}", customer)


def _is_signed(query: QueryParams, key: str) -> bool:
    pairs = sorted(f"{name}={','.join(query.getlist(name))}" for name in query if name != "signature")
    expected = hmac.new(key.encode(), "".join(pairs).encode(), "sha256").hexdigest()
    return hmac.compare_digest(expected.encode(), query.get("signature", "").encode())
