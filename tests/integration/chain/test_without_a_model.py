"""With no model and no handler of the bot's own, a passage is quoted and no workflow is paid for."""

from unittest.mock import patch

import pytest

from tests.support.aws_calls import recorded
from xiaoer.knowledge.index import Index


@pytest.mark.parametrize(
    ("question", "more", "answer"),
    [
        ("what is your return policy", {}, "30 days"),
        ("how long is the warranty on kettles", {}, "two years"),
        ("how long is the warranty on kettles", {"agent": "default"}, "two years"),
    ],
    ids=["by an intent", "by the search", "by a named agent"],
)
def test_a_document_question_is_searched_once_and_runs_no_workflow(store, question, more, answer):
    with recorded() as calls, patch.object(Index, "search", autospec=True, side_effect=Index.search) as search:
        result = store.say(question, **more)

    assert answer in result.text
    assert search.call_count == 1
    assert not {"StartSyncExecution", "Invoke"} & {operation for operation, _ in calls}
    ran = [stage["stage"] for stage in result.debug["stages"] if stage["status"] == "ok"]
    assert (len(result.debug["stages"]), ran) == (10, ["Rag", "LlmCall"])
