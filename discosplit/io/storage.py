"""Files on a disk or in a bucket.

URLs go through Beam's FileSystems. Local paths skip it: importing Beam costs every worker two
seconds, and it reads `[` in a folder's name as a pattern.
"""

import glob
import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import filelock
import platformdirs
import xxhash

from discosplit.errors import DiscosplitError, InputError, require_extra

_EXTRAS = {"s3": ("aws", "boto3"), "gs": ("gcp", "google.cloud.storage")}
_options: dict[str, Any] = {}


def configure(beam_options: Mapping[str, Any]) -> None:
    """Set the Beam options that buckets need, such as `s3_endpoint_url`."""
    _options.clear()
    _options.update(beam_options)


def is_remote(path: str) -> bool:
    return "://" in path


@contextmanager
def _bucket(url: str) -> Iterator[Any]:
    scheme = url.partition("://")[0]
    if scheme not in _EXTRAS:
        raise InputError(f"{url}: only local paths, s3:// and gs:// can be read or written.")
    require_extra(*_EXTRAS[scheme])
    from apache_beam.io.aws.clients.s3.messages import S3ClientError
    from apache_beam.io.filesystem import BeamIOError
    from apache_beam.io.filesystems import FileSystems
    from apache_beam.options.pipeline_options import PipelineOptions

    FileSystems.set_options(PipelineOptions([], **_options))
    try:
        yield FileSystems
    except (BeamIOError, S3ClientError) as error:
        raise DiscosplitError(f"{url}: {error}") from error


def cache_folder(name: str) -> Path:
    root = os.environ.get("DISCOSPLIT_CACHE") or platformdirs.user_cache_dir("discosplit")
    folder = Path(root, name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def exclusive(output: str, lock_file: str = "") -> Iterator[None]:
    """Keeps a second run out. The system frees the lock however this process ends.

    Without a `lock_file` in the output, it holds only among this user's runs on this machine.
    """
    path = lock_file or cache_folder("locks") / xxhash.xxh3_64_hexdigest(os.fsencode(output))
    try:
        lock = filelock.FileLock(path, blocking=False).acquire()
    except filelock.Timeout:
        raise InputError(f"{output}: another run is writing here. Wait for it to end.") from None
    with lock:
        yield


def join(folder: str, *names: str) -> str:
    return "/".join([folder.rstrip("/"), *names])


def is_file(path: str) -> bool:
    if not is_remote(path):
        return os.path.isfile(path)
    with _bucket(path) as files:
        return bool(files.exists(path))


def size(path: str) -> int:
    if not is_remote(path):
        return os.path.getsize(path)
    with _bucket(path) as files:
        return int(files.get_filesystem(path).size(path))


def list_files(folder: str) -> list[str]:
    """Every file under a folder, by relative name. A missing folder has none."""
    if not is_remote(folder):
        walk = os.walk(folder, followlinks=True)
        paths = (Path(root, name) for root, _, names in walk for name in names)
        return sorted(path.relative_to(folder).as_posix() for path in paths)
    return [url.removeprefix(join(folder, "")) for url in match(join(folder, "**"))]


def match(pattern: str) -> list[str]:
    if not is_remote(pattern):
        return sorted(glob.glob(pattern, recursive=True))
    with _bucket(pattern) as files:
        return sorted(found.path for found in files.match([pattern])[0].metadata_list)


def open_read(path: str) -> IO[bytes]:
    if not is_remote(path):
        return open(path, "rb")
    with _bucket(path) as files:
        return files.open(path, compression_type="uncompressed")


@contextmanager
def create(path: str) -> Iterator[IO[bytes]]:
    """A file that appears, whole, only if the block succeeds."""
    temporary = f"{path}.{uuid.uuid4().hex}.tmp"
    try:
        with _open_write(temporary) as file:
            yield file
        rename(temporary, path)
    except BaseException:
        with suppress(OSError, DiscosplitError):
            delete(temporary)
        raise


def _open_write(path: str) -> IO[bytes]:
    if not is_remote(path):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        return open(path, "wb")
    with _bucket(path) as files:
        return files.create(path, compression_type="uncompressed")


def rename(source: str, target: str) -> None:
    if not is_remote(source):
        Path(target).parent.mkdir(parents=True, exist_ok=True)
        os.replace(source, target)
        return
    with _bucket(source) as files:
        files.rename([source], [target])


def delete(path: str) -> None:
    if not is_remote(path):
        os.remove(path)
        return
    with _bucket(path) as files:
        files.delete([path])


def delete_folder(folder: str) -> None:
    if not is_remote(folder):
        shutil.rmtree(folder, ignore_errors=True)
    elif names := list_files(folder):
        with _bucket(folder) as files:
            files.delete([join(folder, name) for name in names])


def delete_if_empty(folder: str) -> None:
    if not is_remote(folder):
        with suppress(OSError):
            os.rmdir(folder)


def content_key(path: str) -> str:
    """Changes whenever the content does. A bucket's own checksum saves downloading the file."""
    if is_remote(path):
        with _bucket(path) as files:
            return str(files.checksum(path))
    digest = xxhash.xxh3_128()
    with open(path, "rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def sha256(path: str) -> str:
    with open_read(path) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]


def read_bytes(path: str) -> bytes:
    with open_read(path) as file:
        return file.read()


def write_bytes(path: str, data: bytes) -> None:
    with create(path) as file:
        file.write(data)


def read_json(path: str) -> Any:
    return json.loads(read_bytes(path))


def write_json(path: str, value: Any) -> None:
    write_bytes(path, (json.dumps(value, indent=2) + "\n").encode())
