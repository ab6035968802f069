"""
The stack's one private bucket.

    uploads/<conversation>/<id>         what a browser has posted and nobody has checked; it goes after a day
    attachments/<conversation>/<id>     a checked copy
    published/…                         versions of what the shop publishes
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

import boto3
from botocore.config import Config
from botocore.exceptions import ClientError

from xiaoer.aws.clients import client, creating
from xiaoer.base.refusals import Unavailable

_READ_TIMEOUT = 8


class NoBucket(Unavailable):
    def __init__(self) -> None:
        super().__init__("This stack's template.yaml has no bucket. Run `xiaoer init --upgrade`, and deploy again.")


@dataclass(eq=False, repr=False)
class Files:
    bucket: str
    endpoint: str | None = None  # where browsers reach it, if not at S3's own address

    def put(self, key: str, content: bytes, content_type: str = "application/octet-stream") -> None:
        self._s3.put_object(Bucket=self.bucket, Key=key, Body=content, ContentType=content_type)

    def get(self, key: str) -> bytes | None:
        try:
            return bytes(self._s3.get_object(Bucket=self.bucket, Key=key)["Body"].read())
        except ClientError as error:
            if error.response["Error"]["Code"] == "NoSuchKey":
                return None
            raise

    def has(self, key: str) -> bool:
        return key in self.keys(key)

    def keys(self, prefix: str) -> list[str]:
        pages = self._s3.get_paginator("list_objects_v2").paginate(Bucket=self.bucket, Prefix=prefix)
        return [entry["Key"] for page in pages for entry in page.get("Contents", ())]

    def delete(self, key: str) -> None:
        self._s3.delete_object(Bucket=self.bucket, Key=key)

    def form(self, key: str, content_type: str, most_bytes: int, seconds: int) -> dict[str, Any]:
        """The `url` and `fields` with which a browser may post this one file."""
        typed = {"Content-Type": content_type}
        conditions = [typed, ["content-length-range", 1, most_bytes]]
        return dict(self._signer.generate_presigned_post(self.bucket, key, typed, conditions, seconds))

    def link(self, key: str, content_type: str, disposition: str, seconds: int) -> str:
        served_as = {"ResponseContentType": content_type, "ResponseContentDisposition": disposition}
        return str(
            self._signer.generate_presigned_url("get_object", {"Bucket": self.bucket, "Key": key, **served_as}, seconds)
        )

    @cached_property
    def origin(self) -> str:
        return "{}://{}".format(*urlsplit(self.form("any", "", 1, 1)["url"]))

    @cached_property
    def _signer(self) -> Any:
        """By default, boto3 signs in an old way in some regions, and for the global host, which redirects."""
        config = Config(signature_version="s3v4", s3={"addressing_style": "path" if self.endpoint else "virtual"})
        with creating:
            return boto3.client("s3", endpoint_url=self.endpoint, config=config)

    @property
    def _s3(self) -> Any:
        return client("s3", _READ_TIMEOUT, 2)
