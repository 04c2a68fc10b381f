"""Finding input files, and what their names say."""

import bz2
import gzip
import lzma
import os
import re
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader
from pathlib import PurePath
from typing import IO, Any

import pyarrow as pa
from w3lib.encoding import read_bom

from discosplit.errors import InputError
from discosplit.io.storage import Location

MAX_UNPACKED_BYTES = 64 << 30
TABLE_SUFFIXES = (".tsv", ".csv", ".txt", ".jsonl", ".ndjson", ".json", ".parquet")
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
_NOT_DATA = re.compile(r"readme|licen[cs]e|manifest|dataset_info", re.IGNORECASE)


@dataclass(frozen=True)
class InputFile:
    location: Location
    named: bool = False  # typed out by the user, not found in a folder or by a pattern
    companions: tuple[Location, ...] = ()  # files that are read together with it

    @property
    def path(self) -> str:
        return self.location.url

    @property
    def name(self) -> str:
        return self.location.name


def find_inputs(inputs: Iterable[Location], suffixes: Collection[str]) -> list[InputFile]:
    """The files that some paths, folders and patterns stand for, each once, in order."""
    found: dict[Location, InputFile] = {}
    for given in inputs:
        given = given.at(os.path.expanduser(given.url))
        named = given.is_file()
        for file in [given] if named else _search(given, suffixes):
            found.setdefault(file.absolute(), InputFile(file.absolute(), named))
    return list(found.values())


def _search(given: Location, suffixes: Collection[str]) -> list[Location]:
    files = _data_files(given, suffixes)
    if not files and os.path.isdir(given.url):
        raise InputError(f"{given}: this folder holds no file ending in {', '.join(suffixes)}.")
    for match in [] if files else given.matches():
        files += [match] if match.is_remote or match.is_file() else _data_files(match, suffixes)
    if not files:
        raise InputError(f"{given}: no such file or folder. Pipes and devices cannot be read.")
    return files


def _data_files(folder: Location, suffixes: Collection[str]) -> list[Location]:
    return [folder / name for name in folder.list_files() if is_data_file(name, suffixes)]


def is_data_file(relative_name: str, suffixes: Collection[str]) -> bool:
    path = PurePath(relative_name)
    hidden = any(part.startswith((".", "__MACOSX")) and part != ".." for part in path.parts)
    return suffix_of(relative_name) in suffixes and not hidden and not _NOT_DATA.match(path.name)


def copy_within_limit(source: IO[bytes], target: Location, name: str) -> None:
    with target.create() as file:
        size = 0
        while block := source.read(1 << 20):
            size += file.write(block)
            if size > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{name}: unpacks to over {MAX_UNPACKED_BYTES >> 30} GiB, the limit."
                )


def is_compressed(path: str) -> bool:
    return PurePath(path).suffix.lower() in _DECOMPRESSORS


def suffix_of(path: str) -> str:
    """The suffix under any compression suffix: `.tsv` for `train.TSV.gz`."""
    name = PurePath(path).stem if is_compressed(path) else path
    return PurePath(name).suffix.lower()


@contextmanager
def open_decompressed(location: Location) -> Iterator[IO[bytes]]:
    path = location.url
    with location.open() as file:
        if not is_compressed(path):
            yield file
            return
        try:
            yield _DECOMPRESSORS[PurePath(path).suffix.lower()](file)
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            if getattr(error, "errno", None):
                raise
            raise InputError(f"{path}: damaged or cut off ({error}). Fetch it again.") from error


def encoding_of(head: bytes) -> str:
    return read_bom(head)[0] or "utf-8"


def split_of(path: str) -> str:
    file = PurePath(path)
    # The Hub's converted files are named test/0000.parquet.
    name = file.parent.name if file.name.partition(".")[0].isdigit() else file.name
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    splits = {SPLIT_WORDS[word] for word in map(str.lower, words) if word in SPLIT_WORDS}
    if len(splits) > 1:
        raise InputError(f"{path}: its name says both {' and '.join(sorted(splits))}. Rename it.")
    return splits.pop() if splits else "train"
