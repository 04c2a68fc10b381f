"""What a file's name says, and opening it under any compression."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from io import BufferedReader
from pathlib import PurePath
from typing import IO, Any

import pyarrow as pa

from discosplit.errors import InputError
from discosplit.io.storage import Location

MAX_UNPACKED_BYTES = 64 << 30
TABLE_SUFFIXES = (
    ".tsv",
    ".csv",
    ".txt",
    ".jsonl",
    ".ndjson",
    ".json",
    ".parquet",
    ".arrow",
    ".xlsx",
)
_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda file: BufferedReader(pa.CompressedInputStream(file, "zstd")),
}
SPLIT_WORDS = {
    **dict.fromkeys(["train", "training", "trainset"], "train"),
    **dict.fromkeys(["dev", "devset", "development", "tune", "val", "valid"], "validation"),
    "validation": "validation",
    **dict.fromkeys(["test", "testing", "testset"], "test"),
}
_SPLIT_FOLDER = re.compile(r"(?:split=)?([a-z]+)(?:[ _.-](?:set|data|split|parquet))?")


def is_compressed(path: str) -> bool:
    return PurePath(path).suffix.lower() in _DECOMPRESSORS


def uncompressed_name(path: str) -> str:
    return PurePath(path).stem if is_compressed(path) else PurePath(path).name


def suffix_of(path: str) -> str:
    """The suffix under any compression suffix: `.tsv` for `train.TSV.gz`."""
    return PurePath(uncompressed_name(path)).suffix.lower()


@contextmanager
def open_decompressed(location: Location, name: str = "") -> Iterator[IO[bytes]]:
    with location.open() as file:
        if not is_compressed(location.name):
            yield file
            return
        try:
            yield _DECOMPRESSORS[PurePath(location.name).suffix.lower()](file)
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            if getattr(error, "errno", None):
                raise
            raise InputError(
                f"{name or location}: damaged or cut off ({error}). Fetch it again."
            ) from error


def copy_within_limit(source: IO[bytes], target: Location, name: str) -> None:
    with target.create() as file:
        size = 0
        while block := source.read(1 << 20):
            size += file.write(block)
            if size > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{name}: unpacks to over {MAX_UNPACKED_BYTES >> 30} GiB, the limit."
                )


def decompressed(file: Location, folder: Location, name: str) -> Location:
    if not is_compressed(file.name):
        return file
    copy = folder / uncompressed_name(file.name)
    with open_decompressed(file, name) as source:
        copy_within_limit(source, copy, name)
    return copy


def split_of(path: str, given_folder: str = "") -> str:
    """The split that a file's name or its folders state, if any.

    `path` is relative to the folder that the user gave, whose name counts if nothing else does.
    """
    *folders, name = PurePath(path).parts
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    stated = {SPLIT_WORDS[word] for word in map(str.lower, words) if word in SPLIT_WORDS}
    stated |= _stated_by(folders)
    if len(stated) > 1:
        raise InputError(f"{path}: its path says both {' and '.join(sorted(stated))}. Rename it.")
    return min(stated or _stated_by([PurePath(given_folder).name]), default="")


def _stated_by(folders: Sequence[str]) -> set[str]:
    matches = filter(None, (_SPLIT_FOLDER.fullmatch(folder.lower()) for folder in folders))
    return {SPLIT_WORDS[found[1]] for found in matches if found[1] in SPLIT_WORDS}
