"""From each day's counts to a report."""

import csv
import io
from collections import Counter
from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from pydantic import BaseModel, Field

from xiaoer.base.spreadsheets import as_text
from xiaoer.reports.tally import MILLIONTHS


class Rating(BaseModel):
    count: int
    mean: float | None


class FirstStaffReply(BaseModel):
    count: int
    mean_seconds: int | None


class Writes(BaseModel):
    done: int
    failed: int
    unknown: int = Field(description="Given to staff to settle")


class ModelUse(BaseModel):
    calls: int
    tokens: int
    cost: Decimal = Field(description="At the prices in bot.yaml")


class TaskFigures(BaseModel):
    started: int
    finished: int
    cancelled: int
    left_at: dict[str, int] = Field(description="By the slot that was asked for, or `confirm`")


class Figures(BaseModel):
    sessions: int
    resolved: int
    handed_over: int
    unresolved: int
    rating: Rating
    first_staff_reply: FirstStaffReply
    writes: Writes
    model: ModelUse

    @classmethod
    def of(cls, counts: Counter[str]) -> "Figures":
        ratings, replies = counts["ratings"], counts["staff_replies"]
        return cls(
            **{name: counts[name] for name in ("sessions", "resolved", "handed_over", "unresolved")},
            rating=Rating(count=ratings, mean=round(counts["rating_points"] / ratings, 2) if ratings else None),
            first_staff_reply=FirstStaffReply(
                count=replies, mean_seconds=round(counts["staff_seconds"] / replies) if replies else None
            ),
            writes=Writes(**{name: _named(counts, f"write_{name}").total() for name in Writes.model_fields}),
            model=ModelUse(
                calls=counts["model_calls"],
                tokens=counts["model_tokens"],
                cost=Decimal(counts["model_cost"]) / MILLIONTHS,
            ),
        )


class Day(Figures):
    date: date


class Report(Figures):
    topics: dict[str, int] = Field(description="Sessions in which each came up, commonest first")
    tasks: dict[str, TaskFigures]
    actions: dict[str, Writes] = Field(description="The writes, by action")
    days: list[Day]


def report_of(days: Mapping[date, Counter[str]]) -> Report:
    counts = sum(days.values(), Counter[str]())
    flows = sum((_named(counts, kind) for kind in ("started", "finished", "cancelled")), Counter[str]())
    actions = sum((_named(counts, f"write_{name}") for name in Writes.model_fields), Counter[str]())
    return Report(
        **dict(Figures.of(counts)),
        topics=dict(_named(counts, "topic").most_common()),
        tasks={flow: _task(counts, flow) for flow, _ in flows.most_common()},
        actions={each: Writes(**{n: counts[f"write_{n}:{each}"] for n in Writes.model_fields}) for each in actions},
        days=[Day(date=day, **dict(Figures.of(own))) for day, own in days.items()],
    )


def _task(counts: Counter[str], flow: str) -> TaskFigures:
    steps = {kind: counts[f"{kind}:{flow}"] for kind in ("started", "finished", "cancelled")}
    return TaskFigures(**steps, left_at=dict(_named(counts, f"left:{flow}").most_common()))


def _named(counts: Counter[str], kind: str) -> Counter[str]:
    return Counter({name.removeprefix(f"{kind}:"): n for name, n in counts.items() if name.startswith(f"{kind}:")})


def day_rows(days: Mapping[date, Counter[str]]) -> list[dict[str, object]]:
    """A column for each figure, and for each topic, task and write."""
    names = sorted({name for counts in days.values() for name in counts if ":" in name})
    rows = []
    for day, counts in days.items():
        row: dict[str, object] = {"date": day}
        for name, figure in Figures.of(counts):
            row |= (
                {f"{name}_{part}": value for part, value in figure} if isinstance(figure, BaseModel) else {name: figure}
            )
        rows.append(row | {name: counts[name] for name in names})
    return rows


def as_csv(header: list[str], rows: list[dict[str, object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows([as_text(cell) if isinstance(cell := row[name], str) else cell for name in header] for row in rows)
    return "\ufeff" + text.getvalue()  # Excel needs the BOM to read it as UTF-8
