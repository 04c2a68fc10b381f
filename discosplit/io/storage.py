"""A file or folder on a disk or in a bucket."""

import glob
import hashlib
import io
import json
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import IO, Any

import pyarrow as pa
import xxhash
from pyarrow import fs

from discosplit.errors import DiscosplitError, InputError
from discosplit.io.buckets import Buckets, resolve

_BLOCK_BYTES = 1 << 20


@dataclass(frozen=True)
class Location:
    url: str  # a local path, s3:// or gs://
    buckets: Buckets = field(default=Buckets(), compare=False)

    @classmethod
    def of(cls, path: "Place") -> "Location":
        return path if isinstance(path, Location) else cls(os.fspath(path))

    def __str__(self) -> str:
        return self.url

    def __truediv__(self, name: str) -> "Location":
        return self.at(f"{self.url.rstrip('/')}/{name}")

    def at(self, url: str) -> "Location":
        """Another location that is reached with the same credentials."""
        return Location(url, self.buckets)

    @property
    def is_remote(self) -> bool:
        return "://" in self.url

    @property
    def name(self) -> str:
        return PurePosixPath(self.url).name

    @property
    def parent(self) -> "Location":
        return self.at(os.path.dirname(self.url.rstrip("/")) or ".")

    def absolute(self) -> "Location":
        if self.is_remote:
            return self.at(self.url.rstrip("/"))
        return self.at(os.path.abspath(os.path.expanduser(self.url)))

    def relative_to(self, folder: "Location") -> str:
        return self.url.removeprefix((folder / "").url)

    def require_utf8_name(self) -> None:
        """Arrow opens no other, and a manifest could not hold it."""
        if re.search("[\udc80-\udcff]", self.url):
            shown = os.fsencode(self.url).decode(errors="backslashreplace")
            raise InputError(f"{shown}: this name is not UTF-8. Rename it.")

    @contextmanager
    def _resolved(self) -> Iterator[tuple[fs.FileSystem, str]]:
        self.require_utf8_name()
        try:
            yield resolve(self.url, self.buckets)
        except (OSError, pa.ArrowException) as error:
            if not self.is_remote or isinstance(error, FileNotFoundError):
                raise
            raise DiscosplitError(f"{self}: {error}") from error

    def is_file(self) -> bool:
        with self._resolved() as (files, path):
            return bool(files.get_file_info(path).is_file)

    def size(self) -> int:
        with self.open_arrow() as file:
            return int(file.size())

    def list_files(self) -> list[str]:
        """Every file under a folder, by relative name. A missing folder has none."""
        if not self.is_remote:
            return sorted(_walk(self.url))
        with self._resolved() as (files, path):
            found = files.get_file_info(fs.FileSelector(path, allow_not_found=True, recursive=True))
        return sorted(info.path.removeprefix(f"{path}/") for info in found if info.is_file)

    def matches(self) -> list["Location"]:
        """What this stands for as a glob."""
        if not self.is_remote:
            return [self.at(path) for path in sorted(glob.glob(self.url, recursive=True))]
        fixed = re.split(r"[*?\[]", self.url)[0]
        if fixed == self.url:
            return []
        folder = self.at(fixed.rpartition("/")[0])
        pattern = PurePosixPath(self.relative_to(folder))
        return [folder / name for name in folder.list_files() if _fits(name, pattern)]

    def open_arrow(self) -> pa.NativeFile:
        with self._resolved() as (files, path):
            return files.open_input_file(path)

    def open(self) -> IO[bytes]:
        # In a bucket every read is a request.
        buffer_bytes = 4 * _BLOCK_BYTES if self.is_remote else io.DEFAULT_BUFFER_SIZE
        return io.BufferedReader(self.open_arrow(), buffer_bytes)

    @contextmanager
    def create(self) -> Iterator[IO[bytes]]:
        """A file that is there, whole, only if the block succeeds."""
        # An object in a bucket appears when it is closed, so it needs no other name until then.
        draft = self if self.is_remote else self.at(f"{self.url}.{uuid.uuid4().hex}.tmp")
        try:
            with draft._open_new() as file:
                if not self.is_remote and os.path.isfile(self.url):
                    shutil.copymode(self.url, draft.url)  # before a private file's text is in it
                yield file
                with self._resolved():
                    file.close()
            if draft != self:
                draft.move(self)
        except BaseException:
            with suppress(OSError, DiscosplitError):
                draft.delete()
            raise

    def _open_new(self) -> pa.NativeFile:
        self._make_parent()
        with self._resolved() as (files, path):
            return files.open_output_stream(path, compression=None)

    def _make_parent(self) -> None:
        if not self.is_remote:
            os.makedirs(self.parent.url, exist_ok=True)

    def move(self, target: "Location") -> None:
        target._make_parent()
        with self._resolved() as (files, path):
            files.move(path, resolve(target.url, target.buckets)[1])

    def copy(self, target: "Location") -> None:
        with self.open() as source, target.create() as file:
            shutil.copyfileobj(source, file, _BLOCK_BYTES)

    def delete(self) -> None:
        with self._resolved() as (files, path), suppress(FileNotFoundError):
            files.delete_file(path)

    def delete_folder(self) -> None:
        with self._resolved() as (files, path), suppress(FileNotFoundError):
            files.delete_dir(path)

    def delete_if_empty(self) -> None:
        if not self.is_remote:
            with suppress(OSError):
                os.rmdir(self.url)

    def content_key(self) -> str:
        """Changes whenever the content does. A bucket's own checksum saves downloading the file."""
        if self.is_remote:
            with self.open_arrow() as file:
                metadata = file.metadata()
            if checksum := metadata.get("ETag") or metadata.get("crc32c"):
                return str(checksum.decode())
        with self.open() as stream:
            return _digest(stream, xxhash.xxh3_128)

    def sha256(self) -> str:
        with self.open() as stream:
            return _digest(stream, hashlib.sha256)

    def read_bytes(self) -> bytes:
        with self.open_arrow() as file, self._resolved():
            return bytes(file.read())

    def write_bytes(self, data: bytes) -> None:
        with self.create() as file:
            file.write(data)

    def read_json(self) -> Any:
        return json.loads(self.read_bytes())

    def write_json(self, value: Any) -> None:
        self.write_bytes((json.dumps(value, indent=2) + "\n").encode())


Place = Location | str | os.PathLike[str]


def _digest(stream: Any, algorithm: Any) -> str:
    return hashlib.file_digest(stream, algorithm).hexdigest()


def _walk(folder: str) -> Iterator[str]:
    """Links are followed, but to no folder that is reached anyway, or was before."""
    top, seen = os.path.join(os.path.realpath(folder), ""), set()
    for root, folders, names in os.walk(folder, followlinks=True):
        real = os.path.join(os.path.realpath(root), "")
        own_place = os.path.join(
            os.path.normpath(os.path.join(top, os.path.relpath(root, folder))), ""
        )
        leads_inside = real != own_place and (real.startswith(top) or top.startswith(real))
        if leads_inside or real in seen:
            folders.clear()
            continue
        seen.add(real)
        folders.sort()
        yield from (os.path.relpath(os.path.join(root, name), folder) for name in names)


def _fits(name: str, pattern: PurePosixPath) -> bool:
    """As in a shell, `*` stays within one folder and `**` crosses any number."""
    parts = PurePosixPath(name).parts
    if "**" in pattern.parts:
        fillers = len(parts) - len(pattern.parts) + 1
        at = pattern.parts.index("**")
        pattern = PurePosixPath(*pattern.parts[:at], *["*"] * fillers, *pattern.parts[at + 1 :])
    # A pattern that names a folder stands for the files in it.
    return bool(pattern.parts) and ("/" / PurePosixPath(*parts[: len(pattern.parts)])).match(
        f"/{pattern}"
    )
