from dataclasses import dataclass
from functools import cached_property
from typing import Any

from aws_lambda_powertools.utilities.parameters import GetParameterError, SecretsProvider

from xiaoer.aws.clients import client

_FRESH_FOR = 60


@dataclass(eq=False, repr=False)
class StackSecret:
    """The stack's one secret: a JSON object of names and values."""

    secret_id: str

    def __call__(self, name: str) -> str | None:
        try:
            values: Any = self._provider.get(self.secret_id, max_age=_FRESH_FOR, transform="json")
        except GetParameterError as error:
            raise error.__context__ or error from None  # AWS's own error says whether to try again
        value = values.get(name)
        return None if value in (None, "") else str(value)

    @cached_property
    def _provider(self) -> SecretsProvider:
        return SecretsProvider(boto3_client=client("secretsmanager"))
