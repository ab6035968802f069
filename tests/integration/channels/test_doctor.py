import pytest

from tests.support.platforms import CHAT

pytestmark = pytest.mark.parametrize("platform", CHAT, indirect=True, ids=lambda kind: kind.name)


def test_a_platforms_credentials_are_tried_and_nothing_is_sent(shop, platform):
    def status():
        findings = shop.request("GET", "/v1/doctor").json["findings"]
        return next(finding["status"] for finding in findings if finding["what"] == f"channel {platform.name}")

    assert status() == "ok"
    shop.deploy(shop.folder, **{f"{platform.name.upper()}_{name}": "wrong" for name in ("TOKEN", "SECRET")})
    assert (status(), platform.sent) == ("failed", [])
