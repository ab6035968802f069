"""The classifier's labels that are not a bot's own."""

CHITCHAT = "chitchat:"
HUMAN = ":human"
OUT_OF_SCOPE = ":out_of_scope"


def is_own(label: str) -> bool:
    """One of the bot's flows or intents, whose names never hold a colon."""
    return ":" not in label
