from dataclasses import asdict
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from xiaoer.bootstrap import doctor
from xiaoer.web.auth import Shop

router = APIRouter(tags=["health"])


class FindingView(BaseModel):
    what: str
    status: Literal["ok", "note", "failed"]
    detail: str
    mend: str


class Examination(BaseModel):
    findings: list[FindingView]


@router.get("/v1/doctor")
def examine(caller: Shop) -> Examination:
    """Tries the secret, the table, the workflow, and each backend, model and channel. It changes nothing."""
    return Examination(findings=[FindingView(**asdict(finding)) for finding in doctor().examine()])
