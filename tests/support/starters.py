from xiaoer.cli.commands.init import Platform, copy_bot


def starter(platform, folder):
    """The bot of `xiaoer init --shop`. It goes by spelling alone, which builds in a moment."""
    copy_bot(Platform(platform), folder)
    settings = folder / "bot.yaml"
    text = settings.read_text(encoding="utf-8").replace("{topics: shop}", "{topics: shop, encoder: none}")
    settings.write_text(text, encoding="utf-8")
    return folder


def approve(shop, sender):
    """As a supervisor, what waits for one. Gives all that the bot has said to the customer."""
    for waiting in shop.request("GET", "/v1/approvals").json["approvals"]:
        assert shop.request("POST", f"/v1/approvals/{waiting['id']}", {"approved": True}).status == 200
    return "\n".join(message["text"] for turn in shop.turns(sender) for message in turn["messages"])
