"""
What `xiaoer publish` has sent. Each part is one archive in the bucket, named by its hash and never changed.
One item of the table names the parts that are live, so a switch is one write.
"""

import shutil
import tarfile
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from xiaoer.aws.clients import client
from xiaoer.aws.files import Files
from xiaoer.aws.table import Table

PREFIX = "published/"
LAYOUT = 1  # of the parts' files. Raise it when a function could no longer read what an earlier release wrote
_KEY = {"pk": "PUBLISHED", "sk": "LIVE"}
_FORMAT = 2
_READ_TIMEOUT = 8


class Version(BaseModel):
    parts: dict[str, str]  # the hash of each folder that it has
    encoder: str | None  # whose vectors the index holds
    layout: int = LAYOUT


@dataclass(eq=False, repr=False)
class Published:
    table: Table
    files: Files

    def live(self) -> Version | None:
        item = self.table.get(_KEY)
        return Version.model_validate_json(item["data"]) if item else None

    def switch_to(self, version: Version | None) -> None:
        item = version and {**_KEY, "data": version.model_dump_json(), "format": _FORMAT}
        self.table.write(self.table.put(item) if item else self.table.delete(_KEY))

    def fetch(self, digest: str, into: Path) -> None:
        """Streamed, so that memory does not grow with it. The folder appears whole or not at all."""
        unfinished = into.with_suffix(".part")
        shutil.rmtree(unfinished, ignore_errors=True)
        body = client("s3", _READ_TIMEOUT, 2).get_object(Bucket=self.files.bucket, Key=key_of(digest))["Body"]
        with tarfile.open(fileobj=body, mode="r|", bufsize=2**20) as archive:
            for member in archive:
                target = unfinished.joinpath(*Path(member.name).parts[-2:])
                if (content := archive.extractfile(member)) and target.resolve().is_relative_to(unfinished.resolve()):
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with target.open("wb") as file:
                        shutil.copyfileobj(content, file, 2**20)
        unfinished.rename(into)


def key_of(digest: str) -> str:
    return f"{PREFIX}{digest}.tar"
