from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, ConfigDict, Field

from xiaoer.bootstrap import attachments
from xiaoer.desk.attachments import kind_of
from xiaoer.dialogue.messages import ATTACHMENT_ID
from xiaoer.web.auth import Anyone

router = APIRouter(prefix="/v1/attachments", tags=["attachments"])


class UploadRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    sender_id: str = Field(min_length=1, max_length=256, description="The conversation's id")
    content_type: str = Field(max_length=128)
    size: int = Field(ge=1, strict=True, description="In bytes")


class UploadForm(BaseModel):
    id: str = Field(description="Name it among a message's `attachments` once the file is uploaded")
    url: str
    fields: dict[str, str] = Field(description="Post these to `url` as multipart/form-data, and then `file`")


class AttachmentView(BaseModel):
    id: str
    content_type: str
    url: str = Field(description="It lasts 15 minutes")

    @classmethod
    def of(cls, conversation_id: str, attachment_id: str) -> "AttachmentView":
        url = attachments().link(conversation_id, attachment_id)
        return cls(id=attachment_id, content_type=kind_of(attachment_id).content_type, url=url)


@router.post("")
def begin_upload(body: UploadRequest, caller: Anyone) -> UploadForm:
    caller.require_own(body.sender_id)
    return UploadForm(**attachments().invite(body.sender_id, body.content_type, body.size))


@router.get("/{attachment_id}")
def get_link(
    attachment_id: Annotated[str, Path(pattern=ATTACHMENT_ID)],
    conversation_id: Annotated[str, Query(min_length=1, max_length=256)],
    caller: Anyone,
) -> AttachmentView:
    caller.require_own(conversation_id)
    attachments().require(conversation_id, attachment_id)
    return AttachmentView.of(conversation_id, attachment_id)
