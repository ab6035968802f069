"""Access tokens by OAuth's client-credentials grant. Each function keeps its own, and renews it before it expires."""

from dataclasses import dataclass, field
from urllib.parse import urlencode

from xiaoer.actions.config import OAuth
from xiaoer.base import clock, http
from xiaoer.base.logs import BotFault
from xiaoer.base.secrets import Secrets, resolve

_UNSAID_LIFE = 3600
_SHARE_USED = 0.9  # of its life


class NoToken(BotFault):
    """The backend was not called."""


@dataclass(eq=False, repr=False)
class Tokens:
    secrets: Secrets
    _kept: dict[tuple[str, str], tuple[str, float]] = field(default_factory=dict)

    def header(self, oauth: OAuth, seconds: float, *, afresh: bool = False) -> dict[str, str]:
        url, client_id, secret = resolve([oauth.url, oauth.client_id, oauth.client_secret], self.secrets)
        form = {"grant_type": "client_credentials", "client_id": client_id, "client_secret": secret}
        key = url, urlencode({**form, "scope": oauth.scope} if oauth.scope else form)
        if afresh or key not in self._kept or self._kept[key][1] <= clock.now():
            self._kept[key] = _fetched(*key, seconds)
        token = self._kept[key][0]
        return {oauth.header: f"Bearer {token}" if oauth.header.lower() == "authorization" else token}


def _fetched(url: str, form: str, seconds: float) -> tuple[str, float]:
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
    try:
        response = http.request("POST", url, headers=headers, body=form.encode(), timeout=seconds, new_connection=True)
    except http.NoAnswer as error:
        raise NoToken(f"`oauth.url` did not answer ({error})") from None
    try:
        body = response.json()
        return str(body["access_token"]), clock.now() + _SHARE_USED * float(body.get("expires_in") or _UNSAID_LIFE)
    except (ValueError, KeyError, TypeError):
        raise NoToken(f"`oauth.url` gave no token (status {response.status}): check the client id and secret") from None
