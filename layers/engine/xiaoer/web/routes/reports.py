from datetime import date
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Path, Query, Response
from pydantic import BaseModel, ConfigDict, Field

from xiaoer.bootstrap import bot, reporter
from xiaoer.reports.examples import ExampleView, Unanswered
from xiaoer.reports.figures import Report, as_csv, day_rows, report_of
from xiaoer.web.auth import Caller, ShopOrCustomer, ShopOrSupervisor
from xiaoer.web.responses import ExactResponse

router = APIRouter(prefix="/v1", tags=["reports"])


class NewRating(BaseModel):
    model_config = ConfigDict(extra="forbid")

    score: int = Field(ge=1, le=5, strict=True)
    comment: str | None = Field(None, max_length=1000)


class Examples(BaseModel):
    examples: list[ExampleView]


class UnansweredGroups(BaseModel):
    groups: list[Unanswered]


def _period(
    caller: ShopOrSupervisor,
    first: Annotated[date | None, Query(alias="from", description="By default, 29 days before `to`")] = None,
    last: Annotated[date | None, Query(alias="to", description="By default, today in the bot's time zone")] = None,
) -> tuple[date, date]:
    return reporter().period(first, last)


Period = Annotated[tuple[date, date], Depends(_period)]
ConversationId = Annotated[str, Path(min_length=1, max_length=256)]


def _owner(conversation_id: ConversationId, caller: ShopOrCustomer) -> Caller:
    caller.require_own(conversation_id)
    return caller


@router.post("/conversations/{conversation_id:path}/rating")
def rate(conversation_id: ConversationId, body: NewRating, caller: Annotated[Caller, Depends(_owner)]) -> NewRating:
    """For the latest session. A second rating replaces the first."""
    reporter().rate(conversation_id, body.score, (body.comment or "").strip(), caller.may_read)
    return body


@router.get("/reports", response_model=Report)
def get_report(period: Period) -> Response:
    """A session is counted when it closes, on the day when it began."""
    return ExactResponse(report_of(reporter().days(period)).model_dump())


@router.get("/reports/titles", include_in_schema=False)
def list_titles(caller: ShopOrSupervisor) -> dict[str, Any]:
    """What the page calls flows, their slots and intents."""
    flows, intents = bot().definition.flows, bot().definition.intents
    slots = {f"{flow}.{name}": slot.title for flow in flows for name, slot in flows[flow].slots.items()}
    titles = slots | {name: each.title for name, each in intents.items()} | {name: flows[name].title for name in flows}
    return {name: title for name, title in titles.items() if title}


@router.get("/reports/examples")
def list_examples(period: Period, figure: Annotated[str, Query(max_length=200)]) -> Examples:
    """Recent conversations behind a figure, such as `unresolved`, `ratings`, `topic:refund` or `left:refund`."""
    return Examples(examples=reporter().examples(figure, period))


@router.get("/reports/unanswered")
def list_unanswered(period: Period) -> UnansweredGroups:
    """The latest 1,000 questions that got no answer, in groups, commonest first."""
    return UnansweredGroups(groups=reporter().unanswered(period))


@router.get("/reports/{table}.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
def export(table: Literal["days", "unanswered", "ratings"], period: Period) -> Response:
    if table == "days":
        rows = day_rows(reporter().days(period))
        header = list(rows[0])
    elif table == "ratings":
        rows = [{**dict(view), "comment": view.text} for view in reporter().ratings(period)]
        header = ["at", "conversation_id", "score", "comment"]
    else:
        groups = reporter().unanswered(period)
        rows = [
            {**dict(each), "question": each.questions[0], "wordings": "\n".join(each.questions[1:])} for each in groups
        ]
        header = ["count", "question", "wordings", "conversation_id", "answer_id"]
    saved_as = f'attachment; filename="{table}-{period[0]}-{period[1]}.csv"'
    return Response(as_csv(header, rows), media_type="text/csv", headers={"Content-Disposition": saved_as})
