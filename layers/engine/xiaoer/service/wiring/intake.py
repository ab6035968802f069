from dataclasses import dataclass

from xiaoer import bootstrap
from xiaoer.base.refusals import Refusal
from xiaoer.replies.channel import Callback
from xiaoer.web.errors import as_problem, status_of


@dataclass(frozen=True)
class _Response:
    status: int
    content_type: str
    body: str


class _Intake:
    """Release 1's `webhook` expects a status, and answers 503 to any error but a Problem."""

    def receive(self, name: str, callback: Callback) -> _Response:
        try:
            receipt = bootstrap.intake().receive(name, callback)
        except Refusal as refusal:
            raise as_problem(refusal) from None
        return _Response(status_of(receipt), receipt.content_type, receipt.body)


intake = _Intake
