from typing import Annotated, Literal

from fastapi import APIRouter, Path, Response
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from xiaoer.base.refusals import NotFound
from xiaoer.bootstrap import roster
from xiaoer.desk.staff import StaffRole, new_member
from xiaoer.web.auth import Shop, ShopOrStaff

router = APIRouter(prefix="/v1/staff", tags=["staff"])


class NewMember(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Annotated[str, StringConstraints(strip_whitespace=True, max_length=64, pattern=r"^[^\x00-\x1f\x7f]+$")]
    role: StaffRole = "agent"


class MemberView(BaseModel):
    id: str
    name: str
    role: StaffRole


class AddedMember(MemberView):
    key: str = Field(description="Shown this once")


class You(BaseModel):
    id: str | None
    name: str | None
    role: Literal[StaffRole, "shop"]


class StaffList(BaseModel):
    staff: list[MemberView]
    you: You


@router.post("")
def add_member(body: NewMember, caller: Shop) -> AddedMember:
    member, key = new_member(body.name, body.role)
    roster().add(member)
    return AddedMember(id=member.id, name=member.name, role=member.role, key=key)


@router.get("")
def list_staff(caller: ShopOrStaff) -> StaffList:
    staff = [MemberView(id=member.id, name=member.name, role=member.role) for member in roster().members()]
    role = "agent" if caller.role == "staff" else caller.role
    return StaffList(staff=staff, you=You(id=caller.staff_id, name=caller.name, role=role))


@router.delete("/{member_id}", status_code=204)
def remove_member(member_id: Annotated[str, Path(max_length=64)], caller: Shop) -> Response:
    """Their key stops working at once. What they wrote keeps their name."""
    if roster().member(member_id) is None:
        raise NotFound("There is no such member of staff.")
    roster().remove(member_id)
    return Response(status_code=204)
