"""Copying chosen members out of zip and tar archives, within a size limit."""

import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from discosplit.errors import InputError
from discosplit.io.files import MAX_UNPACKED_BYTES, copy_within_limit
from discosplit.io.storage import Location

MAX_MEMBERS = 10_000
_SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz")


class _Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes] | None]


def is_archive(path: str) -> bool:
    return path.lower().endswith(_SUFFIXES)


def unpack(
    archive: Location, choose: Callable[[list[str]], list[str]], folder: Location
) -> tuple[dict[str, Location], list[str]]:
    """Each chosen member's copy, whose folder the archive has no say in; and the rest."""
    copies = {}
    with _open_members(archive) as members:
        chosen = set(choose([member.name for member in members]))
        for index, member in enumerate(members):
            if member.name not in chosen:
                continue
            name = PurePosixPath(member.name.replace("\\", "/")).name
            copies[member.name] = target = folder / f"{index}/{name}"
            if not target.is_file() and (source := member.open()):
                with source:
                    copy_within_limit(source, target, archive.url)
    return copies, [member.name for member in members if member.name not in chosen]


@contextmanager
def _open_members(archive: Location) -> Iterator[list[_Member]]:
    path = archive.url
    try:
        with archive.open() as file:
            if path.lower().endswith(".zip"):
                with zipfile.ZipFile(file) as zipped:
                    yield _within_limits(path, _zip_members(zipped))
            else:
                with tarfile.open(fileobj=file) as tarred:
                    yield _within_limits(path, _tar_members(tarred))
    except (zipfile.BadZipFile, tarfile.TarError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: damaged or cut off ({error}). Fetch it again.") from error
    except RuntimeError as error:  # as zipfile reports both a password and an unknown method
        cause = (
            "has a password"
            if "password" in str(error)
            else "uses a method, such as Deflate64, that cannot be read here"
        )
        raise InputError(f"{path}: this zip {cause}. Unpack it, and give the folder.") from error


def _zip_members(archive: zipfile.ZipFile) -> Iterator[_Member]:
    for info in archive.infolist():
        name = "" if info.is_dir() else info.filename
        yield _Member(name, info.file_size, partial(archive.open, info))


def _tar_members(archive: tarfile.TarFile) -> Iterator[_Member]:
    for info in archive:
        name = info.name if info.isfile() else ""
        yield _Member(name, info.size, partial(archive.extractfile, info))


def _within_limits(path: str, members: Iterator[_Member]) -> list[_Member]:
    """The files among the members. Neither format yields more bytes than a member declares."""
    files, total = [], 0
    for count, member in enumerate(members, 1):
        total += member.size
        if total > MAX_UNPACKED_BYTES or count > MAX_MEMBERS:
            raise InputError(
                f"{path}: over the limit for an archive, which is "
                f"{MAX_UNPACKED_BYTES >> 30} GiB unpacked in {MAX_MEMBERS:,} members."
            )
        if member.name:
            files.append(member)
    return files
