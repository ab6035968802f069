"""The payloads of the bot's buttons. They come back from the client, so they are checked like any plan."""

RESUME = "/resume"
CANCEL = "/cancel"
HUMAN = "/human"
WITHDRAW = "/withdraw"


def ask_for(name: str) -> str:
    """Starts a flow, or answers an intent."""
    return f"/do:{name}"


def choose(token: str) -> str:
    return f"/choose:{token}"


def withdraw(case_id: str) -> str:
    return f"{WITHDRAW}:{case_id}"


def consent(consent_id: str, *, granted: bool) -> str:
    return f"/{'yes' if granted else 'no'}:{consent_id}"


def is_consent(payload: str | None) -> bool:
    return bool(payload and payload.startswith(("/yes:", "/no:")))


def parse(payload: str) -> tuple[str, str]:
    verb, _, argument = payload.partition(":")
    return verb, argument
