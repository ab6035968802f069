import json
from dataclasses import dataclass, field

from xiaoer.aws.clients import client
from xiaoer.base import clock

_FRESH_FOR = 60


@dataclass
class StackSecret:
    """The stack's one secret: a JSON object of names and values."""

    secret_id: str
    _values: dict[str, object] = field(default_factory=dict, repr=False)
    _stale_at: float = 0

    def __call__(self, name: str) -> str | None:
        if clock.wall() >= self._stale_at:
            self._values = json.loads(
                client("secretsmanager").get_secret_value(SecretId=self.secret_id)["SecretString"]
            )
            self._stale_at = clock.wall() + _FRESH_FOR
        value = self._values.get(name)
        return None if value in (None, "") else str(value)
