from typing import Annotated

from fastapi import APIRouter, Header, Path, Query, Response
from pydantic import BaseModel, Field

from xiaoer.aws.answers import Expecting
from xiaoer.base.refusals import NotFound
from xiaoer.bootstrap import answer_editor, answer_shelf
from xiaoer.knowledge.live_answers import LiveAnswer, Question, Trial, Wording
from xiaoer.web.auth import ShopOrSupervisor

router = APIRouter(prefix="/v1/answers", tags=["answers"])
AnswerId = Annotated[str, Path(pattern=r"^\w[\w.-]{0,63}$")]
Tags = Annotated[str | None, Header(max_length=1000)]
_PAGE_CHARACTERS = 600_000  # a Lambda response holds 6 MB, and escapes what it carries


class AnswerPage(BaseModel):
    answers: list[LiveAnswer]
    cursor: str | None = Field(description="Pass it as `after` for the next page. The last page has none")


class Draft(Wording):
    also: list[Question] = Field([], max_length=5, description="Other messages to try it on")


@router.get("")
def list_answers(caller: ShopOrSupervisor, after: Annotated[str, Query(max_length=64)] = "") -> AnswerPage:
    page, room = list[LiveAnswer](), _PAGE_CHARACTERS
    for answer in answer_shelf().every(after):
        if room <= 0:
            return AnswerPage(answers=page, cursor=page[-1].id)
        page.append(answer)
        room -= len(answer.answer) + sum(map(len, answer.questions))
    return AnswerPage(answers=page, cursor=None)


@router.get("/{answer_id}")
def get_answer(answer_id: AnswerId, caller: ShopOrSupervisor, response: Response) -> LiveAnswer:
    answer = answer_shelf().get(answer_id)
    if answer is None:
        raise NotFound("There is no such answer.")
    return _tagged(answer, response)


@router.put("/{answer_id}")
def put_answer(
    answer_id: AnswerId,
    body: Wording,
    caller: ShopOrSupervisor,
    response: Response,
    if_match: Tags = None,
    if_none_match: Tags = None,
) -> LiveAnswer:
    """It is live within a minute. `If-Match` takes its `ETag`, and `If-None-Match: *` says that it is new."""
    expecting = Expecting(exists=False) if if_none_match == "*" else _expecting(if_match)
    return _tagged(answer_editor().save(answer_id, body, caller.name or "API key", expecting), response)


@router.delete("/{answer_id}", status_code=204)
def delete_answer(answer_id: AnswerId, caller: ShopOrSupervisor, if_match: Tags = None) -> Response:
    answer_editor().delete(answer_id, _expecting(if_match))
    return Response(status_code=204)


@router.post("/{answer_id}/trial")
def try_answer(answer_id: AnswerId, body: Draft, caller: ShopOrSupervisor) -> Trial:
    """What would answer its questions, and whose it would take, if this were saved."""
    return answer_editor().try_out(answer_id, body, body.also)


def _expecting(if_match: str | None) -> Expecting:
    if if_match in (None, "*"):
        return Expecting(exists=True if if_match else None)
    return Expecting(versions=frozenset(tag.strip().removeprefix("W/").strip('"') for tag in str(if_match).split(",")))


def _tagged(answer: LiveAnswer, response: Response) -> LiveAnswer:
    response.headers["ETag"] = f'"{answer.version}"'
    return answer
