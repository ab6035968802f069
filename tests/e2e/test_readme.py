import re
from contextlib import ExitStack

import pytest

from tests.e2e.test_tutorials import BLOCK, Reader
from tests.support.cli import Dev
from tests.support.servers import Response
from tests.support.shop import DEMO, ROOT, Shop, write_bot

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, kind):
    found = BLOCK.finditer((ROOT / page).read_text(encoding="utf-8"))
    return [block["text"] for block in found if block["kind"] == kind]


def files_in(page):
    """The YAML examples that start with their file's name."""
    return {text.split()[1]: text for text in blocks(page, "yaml") if text.startswith("# ")}


def test_the_curl_examples_print_what_they_show(tmp_path, needs_encoder):
    with Dev(DEMO, "--port", 0, cwd=tmp_path) as dev, ExitStack() as cleanup:
        reader = Reader(tmp_path, cleanup)
        reader.environment |= {"URL": dev.url, "KEY": dev.key}
        (session,) = blocks("README.md", "console")
        reader.follow(f"```console\n{session.replace('http://127.0.0.1:8000', dev.url)}```")
        assert "Parcel SF7301001 of order A1001" in reader.run(blocks("docs/http-api.md", "sh")[0])
    assert reader.outputs_seen == 5


@pytest.mark.parametrize("page", ["README.md", "docs/bot-format.md"])
def test_the_example_flow_refunds(stack, serve, tmp_path, page):
    order = {"customer_id": "u1", "total": 5, "id": "R1"}
    backend = serve(lambda _: Response(200, {"code": 0, "data": order}))
    files = {**files_in("docs/bot-format.md"), **files_in(page)}
    files["bot.yaml"] += "understanding: {encoder: none}\n"
    shop = Shop(stack).deploy(write_bot(tmp_path, files), SHOP_URL=backend.url, SHOP_TOKEN="t")
    asked = shop.say("refund A1001")
    assert (asked if asked.buttons else shop.say("too small")).text == "Refund 5 for order A1001?"
    assert "on its way" in shop.say("yes").text
    assert shop.say("how much did I pay").text == "It came to 5."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []
