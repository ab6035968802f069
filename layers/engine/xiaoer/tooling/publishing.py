"""Sends a build's catalogue and index to the bucket, and then makes them live."""

import hashlib
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from xiaoer.aws.clients import client
from xiaoer.aws.published import PREFIX, Published, Version, key_of
from xiaoer.base.mistakes import Mistake, Mistakes
from xiaoer.service.shop_data import PARTS, encoder_id
from xiaoer.tooling.packaging.sizes import megabytes

ROOM_MB = 75  # for the bot layer: the 230 MB that a deploy allows, less the engine's layer
MAX_MB = 500  # a function's /tmp holds 1,073, and for a moment it has two versions
_UPLOAD_TIMEOUT = 60


def fits_in_the_layer(build: Path) -> bool:
    return megabytes(build) <= ROOM_MB or not any((build / part).is_dir() for part in PARTS)


def publish(build: Path, published: Published) -> list[str]:
    """Returns the parts that changed. Until its last write, customers get the version that was live."""
    folders = [build / part for part in PARTS if (build / part).is_dir()]
    if (size := sum(map(megabytes, folders))) > MAX_MB:
        problem = f"the catalogue and the index take {size:.0f} MB, over the limit of {MAX_MB}"
        raise Mistakes(Mistake("publish", 0, problem, "Remove some documents."))
    before, stored = published.live(), set(published.files.keys(PREFIX))
    version = Version(parts={folder.name: _digest(folder) for folder in folders}, encoder=encoder_id(build))
    for folder in folders:
        if (key := key_of(version.parts[folder.name])) not in stored:
            _upload(folder, published.files.bucket, key)
    old = before.parts if before else {}
    if version != before:
        published.switch_to(version)
        for key in stored - {key_of(digest) for digest in (*version.parts.values(), *old.values())}:
            published.files.delete(key)  # the version before stays, as functions go by it for another minute
    return [part for part in PARTS if version.parts.get(part) != old.get(part)]


def _digest(folder: Path) -> str:
    digest = hashlib.sha256(folder.name.encode())
    for path in sorted(folder.iterdir()):
        with path.open("rb") as file:
            digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:32]


def _upload(folder: Path, bucket: str, key: str) -> None:
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "part.tar"
        with tarfile.open(path, "w", dereference=True) as archive:
            archive.add(folder, folder.name)
        sending = tqdm(
            total=path.stat().st_size, desc=f"Sending the {folder.name}", unit="B", unit_scale=True, disable=None
        )
        with sending:
            client("s3", _UPLOAD_TIMEOUT).upload_file(str(path), bucket, key, Callback=sending.update)
