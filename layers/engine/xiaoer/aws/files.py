"""
The stack's one private bucket.

    uploads/<conversation>/<id>         what a browser has posted and nobody has checked; it goes after a day
    attachments/<conversation>/<id>     a checked copy
    published/…                         versions of what the shop publishes
"""

from dataclasses import dataclass
from typing import Any

from botocore.exceptions import ClientError

from xiaoer.aws.clients import client
from xiaoer.base.refusals import Unavailable

_READ_TIMEOUT = 8


class NoBucket(Unavailable):
    def __init__(self) -> None:
        super().__init__("This stack's template.yaml has no bucket. Run `xiaoer init --upgrade`, and deploy again.")


@dataclass(eq=False, repr=False)
class Files:
    bucket: str

    def put(self, key: str, content: bytes, content_type: str = "application/octet-stream") -> None:
        self._s3.put_object(Bucket=self.bucket, Key=key, Body=content, ContentType=content_type)

    def get(self, key: str) -> bytes | None:
        try:
            return bytes(self._s3.get_object(Bucket=self.bucket, Key=key)["Body"].read())
        except ClientError as error:
            if error.response["Error"]["Code"] == "NoSuchKey":
                return None
            raise

    def keys(self, prefix: str) -> list[str]:
        pages = self._s3.get_paginator("list_objects_v2").paginate(Bucket=self.bucket, Prefix=prefix)
        return [entry["Key"] for page in pages for entry in page.get("Contents", ())]

    def delete(self, key: str) -> None:
        self._s3.delete_object(Bucket=self.bucket, Key=key)

    @property
    def _s3(self) -> Any:
        return client("s3", _READ_TIMEOUT, 2)
