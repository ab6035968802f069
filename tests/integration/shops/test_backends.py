"""Tokens that expire, GraphQL, and a Python action's calls to HTTP ones."""

import pytest

from tests.support.servers import HANG_UP, Response
from xiaoer import ActionError, action
from xiaoer.actions.calls import Call
from xiaoer.actions.config import Action, ActionSet
from xiaoer.actions.http import HttpCaller
from xiaoer.actions.python import PythonCaller, declared_action
from xiaoer.base import clock


class Backend:
    def __init__(self, serve):
        self.answers, self.issued, self.revoked, self.gives_tokens = [], 0, 0, True
        self.server = serve(self._respond)
        oauth = {"url": f"{self.server.url}/token", "client_id": "id", "client_secret": "${SECRET}"}
        self.shop = ActionSet.model_validate({
            "backends": {"b": {"url": f"{self.server.url}/api", "oauth": oauth}},
            "actions": {
                "read": {"backend": "b", "graphql": "query ($id: ID!) { thing(id: $id) }"},
                "write": {"backend": "b", "post": "/things/{{ id }}", "body": {"n": "{{ count }}"}, "writes": True},
            },
        })  # fmt: skip
        self.http = HttpCaller({"SECRET": "s"}.get)

    def _respond(self, request):
        if request.path == "/token":
            self.issued += self.gives_tokens
            return (
                Response(200, {"access_token": f"t{self.issued}", "expires_in": 1000})
                if self.gives_tokens
                else Response(400)
            )
        if int(request.headers["authorization"].removeprefix("Bearer t")) <= self.revoked:
            return Response(401)
        return self.answers.pop(0) if self.answers else Response(200, {"data": {"thing": 1}})

    def call(self, name, **arguments):
        return self.http(Call.to(self.shop, name, arguments=arguments, conversation_id="c"), key=None, seconds_left=5)

    def run(self, function):
        call = Call(name="f", action=declared_action(function), conversation_id="c")
        caller = PythonCaller(lambda: {"f": function}, lambda *_: None, {}.get, None, lambda: self.shop, self.http)
        return caller(call, key="k", seconds_left=5)


@pytest.fixture
def api(serve):
    yield Backend(serve)
    clock.reset()


def test_a_token_is_kept_until_it_nearly_expires_or_is_refused(api):
    assert [api.call("read", id=1).result, api.call("read", id=1).result, api.issued] == [{"thing": 1}, {"thing": 1}, 1]
    clock.advance(950)
    assert (api.call("read", id=1).kind, api.issued) == ("done", 2)
    api.revoked = 2
    assert (api.call("write", id=1, count=2).kind, api.issued) == ("done", 3)
    assert (api.server.requests[-1].path, api.server.requests[-1].json) == ("/api/things/1", {"n": 2})
    api.revoked = 99
    assert (api.call("read", id=1).kind, api.issued) == ("failed", 4)


def test_with_no_token_nothing_is_sent(api):
    api.gives_tokens = False
    assert api.call("write", id=1, count=2).kind == "failed"
    assert [request.path for request in api.server.requests] == ["/token"]


def test_graphql_sends_the_arguments_as_variables_and_trusts_no_answer_with_errors(api):
    api.answers = [Response(200, {"data": {"thing": None}, "errors": [{"message": "oops"}]})]
    assert api.call("read", id='"} x {').kind == "unknown"
    assert api.server.requests[-1].json == {
        "query": "query ($id: ID!) { thing(id: $id) }",
        "variables": {"id": '"} x {'},
    }


def test_a_mutation_cannot_pass_for_a_read():
    with pytest.raises(ValueError, match="add `writes: true`"):
        Action(backend="b", graphql="# adds one\nmutation { add }")


@pytest.mark.parametrize(
    ("answers", "kind"),
    [
        ([], "done"),
        ([Response(422)], "refused"),
        ([Response(429)], "failed"),
        ([HANG_UP], "unknown"),
        ([Response(), Response(422)], "unknown"),
    ],
)
def test_a_python_write_is_as_sure_as_its_calls(api, answers, kind):
    @action(writes=True)
    def twice(context):
        return [context.call("write", id=1, count=count) for count in (1, 2)]

    api.answers = list(answers)
    assert api.run(twice).kind == kind
    keys = [request.headers["idempotency-key"] for request in api.server.requests[1:]]
    assert keys == ["k", "k-1"][: len(keys)]


def test_a_python_read_cannot_write_and_can_catch_a_refusal(api):
    @action()
    def sneaks(context):
        context.call("write", id=1, count=1)

    @action()
    def looks(context):
        try:
            return context.call("read", id=1)
        except ActionError as error:
            return error.code

    assert (api.run(sneaks).kind, api.server.requests) == ("unknown", [])
    api.answers = [Response(404)]
    assert api.run(looks).result == "not_found"
