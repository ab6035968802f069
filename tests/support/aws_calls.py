"""Watches, and interferes with, the AWS calls that the product makes."""

from contextlib import contextmanager
from unittest.mock import patch

from botocore.client import BaseClient


@contextmanager
def intercepted(around):
    """`around(operation, parameters, proceed)` stands in for every call."""
    original = BaseClient._make_api_call

    def call(client, operation, parameters):
        return around(operation, parameters, lambda: original(client, operation, parameters))

    with patch.object(BaseClient, "_make_api_call", call):
        yield


@contextmanager
def answered(service, answer):
    """`answer(operation, parameters)` stands in for one service."""
    original = BaseClient._make_api_call

    def call(client, operation, parameters):
        if client.meta.service_model.service_name == service:
            return answer(operation, parameters)
        return original(client, operation, parameters)

    with patch.object(BaseClient, "_make_api_call", call):
        yield


@contextmanager
def recorded():
    calls = []

    def record(operation, parameters, proceed):
        calls.append((operation, parameters))
        return proceed()

    with intercepted(record):
        yield calls
